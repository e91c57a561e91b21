import json

import pytest

import np_core
from np_core.cpp.flag_finder import FlagFinder
from np_core.cpp.flags import Flags, sift
from tests.repositories import write_files
from tests.support import QUESTIONED, cli, cli_json

NEEDS_FLAGS = '#include "lib.h"\n#if LEVEL == 2\ndouble chosen = from_lib;\n#endif\n'


def project(root, **extra):
    return write_files(
        root,
        {"src/a.cpp": NEEDS_FLAGS, "src/a.h": NEEDS_FLAGS, "lib/lib.h": "extern double from_lib;", **extra},
    )


def database(root, command):
    return json.dumps([{"directory": str(root / "build"), "file": "../src/a.cpp", "command": command}])


def test_database_in_build_serves_sources_and_their_headers(tmp_path):
    project(
        tmp_path,
        **{"build/compile_commands.json": database(tmp_path, "c++ -I../lib -D LEVEL=2 -c ../src/a.cpp")},
    )
    for form in np_core.normalize(tmp_path / "src"):
        assert (form.status, form.text) == ("ok", '#include "lib.h"\ndouble chosen = from_lib;\n')


def test_compile_flags_as_windows_saves_them(tmp_path):
    project(tmp_path, **{"compile_flags.txt": "\ufeff-I\r\nlib\r\n\r\n-DLEVEL=2\r\n"})
    assert "chosen" in np_core.normalize(tmp_path / "src" / "a.cpp")[0].text


def test_flags_from_the_command_line(tmp_path):
    project(tmp_path, **{"elsewhere/compile_flags.txt": "-I../lib"})
    result = cli(
        "normalize", "src/a.cpp", "-p", "elsewhere", "--std", "c++14", "--extra-arg=-DLEVEL=2", cwd=tmp_path
    )
    assert ("chosen" in result.stdout, result.stderr) == (True, "")
    assert "holds neither" in cli("normalize", "src/a.cpp", "-p", "lib", cwd=tmp_path, status=2).stderr


def test_forced_include_is_read_as_text(tmp_path):
    files = {
        "a.cpp": "double x = forced;",
        "f.h": "const int forced = 1;",
        "f.h.pch": "junk",
        "compile_flags.txt": "-include\nf.h",
    }
    assert np_core.normalize(write_files(tmp_path, files) / "a.cpp")[0].status == "ok"


def test_only_listed_flags_pass(tmp_path):
    hostile = "-fplugin=x.so -Xclang -load -Xclang -Ix.so -MF out.d -o out @more -include-pch x.pch -fmodules"
    flags, _ = sift([*hostile.split(), "-std=c++17", "-Iinc", "-DA=1"], tmp_path)
    assert flags == Flags(("-std=c++17",), ("-I", str(tmp_path / "inc"), "-DA=1"))


def test_nothing_that_a_database_names_is_run_or_written(tmp_path):
    written = tmp_path / "written"
    command = f"{tmp_path}/c++ -I../lib -MD -MF {written} -serialize-diagnostics {written} ../src/a.cpp"
    project(
        tmp_path,
        **{
            "build/compile_commands.json": database(tmp_path, command),
            "c++": f"#!/bin/sh\n: > {tmp_path}/ran\n",
        },
    )
    (tmp_path / "c++").chmod(0o755)
    before = set(tmp_path.rglob("*"))
    assert cli("normalize", "src/a.cpp", cwd=tmp_path, PATH=".:/usr/bin:/bin").stderr == ""
    assert set(tmp_path.rglob("*")) == before


def test_broken_database_is_named(tmp_path):
    project(tmp_path, **{"compile_commands.json": '[{"file": 3}]'})
    with pytest.raises(np_core.NpError, match=r"compile_commands\.json is not a compile database"):
        FlagFinder().flags_for(tmp_path / "src" / "a.cpp")


@pytest.mark.parametrize(("name", "header"), [("np.toml", "\ufeff"), ("pyproject.toml", "[tool.np]\r\n")])
def test_settings_are_found_upward(tmp_path, name, header):
    write_files(
        tmp_path,
        {name: header + 'model = "m.npz"\r\nextra-args = ["-Iinc"]\r\n', "a/pyproject.toml": "[tool.other]"},
    )
    expected = np_core.Settings(model=tmp_path / "m.npz", extra_args=("-I", str(tmp_path / "inc")))
    assert np_core.load_settings(tmp_path / "a") == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('output = "x"', "output: there is no such setting"),
        ('compiler = "./x"', "compiler: there is no such setting"),
        ('extra-args = ["-fplugin=x.so"]', "may not hold '-fplugin=x.so'"),
        ("jobs = 0", "jobs: Expected `int` >= 1"),
        ("max-exposure = nan", "max-exposure: Expected"),
        ("max_findings = 3", "max_findings: there is no such setting"),
        ("base-code = [1]", "base-code: Expected `str`"),
        ("model = ", "not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_bad_settings_are_named(tmp_path, content, cause):
    with pytest.raises(np_core.NpError, match=cause):
        np_core.load_settings(write_files(tmp_path, {"np.toml": content}))


def test_flags_win_over_settings(tmp_path, model_file):
    write_files(
        tmp_path, {"np.toml": 'model = "absent.npz"', "a.cpp": (QUESTIONED / "modern.cpp").read_text()}
    )
    assert "absent.npz" in cli("scan", cwd=tmp_path, status=2).stderr
    assert cli_json("scan", "--model", model_file, cwd=tmp_path)["files"][0]["author"] == "modern"
