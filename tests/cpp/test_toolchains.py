"""Other standard libraries, libclang releases and compilers. docs/architecture.md has their variables."""

import os
from pathlib import Path

import pytest

from benchmarks.toolchains import Setup, answers
from np_core.cpp import libclang_choice
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED, ROOT, cli, cli_json

SAMPLE = [
    *sorted(EXAMPLES.glob("corpus/*/brackets.cpp")),
    *sorted(QUESTIONED.glob("*.cpp")),
    *sorted(ROOT.glob("tests/rewrite/disguises/*/*/original.cpp"))[::3],
    ROOT / "np_core" / "cpp" / "trials" / "trial.cpp",
    Path(__file__).with_name("templates.cpp"),
    ROOT / "tests" / "c" / "programs" / "list.c",
]


def named(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


def with_headers(variable):
    folders = named(variable).split(os.pathsep)
    return " ".join(["g++ -nostdinc++", *(f"-isystem {folder}" for folder in folders)])


@pytest.fixture(scope="module")
def usual(model_file):
    return answers(SAMPLE, model_file, Setup("g++", "bundled"))


@pytest.mark.parametrize("library", ["bundled", "NP_NEW_LIBCLANG"])
@pytest.mark.parametrize("headers", [None, "NP_NEW_LIBSTDCXX", "NP_NEW_LIBCXX"])
def test_forms_features_and_answers_are_the_same(library, headers, usual, model_file):
    setup = Setup(
        with_headers(headers) if headers else "g++", named(library) if library.isupper() else library
    )
    found = answers(SAMPLE, model_file, setup)
    assert [it.reason for it in found] == [None] * len(SAMPLE)
    assert found == usual


@pytest.mark.parametrize("headers", ["NP_NEW_LIBSTDCXX", "NP_NEW_LIBCXX"])
def test_fixes_are_checked_with_a_new_library(headers, tmp_path):
    path = tmp_path / "a.cpp"
    path.write_text((EXAMPLES / "corpus" / "contest" / "max_subarray.cpp").read_text())
    expected = cli("fix", path, "--diff", cwd=tmp_path).stdout
    assert "-#define" in expected
    assert cli("fix", path, "--diff", cwd=tmp_path, CXX=with_headers(headers)).stdout == expected


def test_doctor_names_the_library():
    checks = cli_json("doctor", NP_LIBCLANG=named("NP_NEW_LIBCLANG"))["checks"]
    assert "version 18" not in checks[0]["detail"] and "libclang" in checks[0]["detail"]


@pytest.mark.parametrize(("content", "cause"), [(None, "there is no libclang"), ("junk", "cannot be used")])
def test_a_named_library_that_is_none(content, cause, tmp_path):
    write_files(tmp_path, {"libclang.so": content} if content else {})
    assert cause in cli("normalize", QUESTIONED / "modern.cpp", status=2, NP_LIBCLANG=str(tmp_path)).stderr


def test_the_newest_installed_library_is_chosen(tmp_path, monkeypatch):
    names = ["conda/lib/libclang.so.13", "conda/lib/libclang-cpp.so.99.1", "old/lib/libclang-14.so.1"]
    write_files(tmp_path, dict.fromkeys(names, "junk"))
    monkeypatch.delenv("NP_LIBCLANG")
    monkeypatch.setenv("CONDA_PREFIX", str(tmp_path / "conda"))
    assert libclang_choice.chosen_library() == tmp_path / names[0]
    assert "does not load" in cli_json("doctor", NP_LIBCLANG="")["checks"][0]["detail"]
    monkeypatch.setenv("CONDA_PREFIX", str(tmp_path / "old"))
    assert libclang_choice.chosen_library() != tmp_path / names[2]


BROKEN = """inline int broken() { return no_such_builtin(); }
template <class T> struct Bag { typename T::no a; };"""


def test_an_error_in_a_system_header_counts_only_if_code_is_lost(tmp_path):
    files = {
        "system/new.h": BROKEN,
        "whole.cpp": "#include <new.h>\nint main() { int n = broken(); return n; }",
        "lost.cpp": "#include <new.h>\nint main() { Bag<int> bag; return bag.a; }",
    }
    write_files(tmp_path, files)
    report = cli_json("scan", "whole.cpp", "lost.cpp", cwd=tmp_path, CXX=f"g++ -isystem {tmp_path}/system")
    assert {it["path"]: it["status"] for it in report["files"]} == {"whole.cpp": "ok", "lost.cpp": "partial"}


def test_doctor_finds_a_library_that_is_too_new_and_gives_the_cure(tmp_path):
    write_files(
        tmp_path, {"bitset": "namespace std { template <int N> struct bitset : no_such_builtin<N> {}; }"}
    )
    checks = cli_json("doctor", status=2, CXX=f"g++ -isystem {tmp_path}")["checks"]
    (failed,) = [it for it in checks if not it["ok"]]
    assert failed["subject"] == "parsing" and "NP_LIBCLANG" in failed["detail"]


@pytest.mark.parametrize("name", ["modern.cpp", "list.c"])
def test_programs_run_with_clang(name, model_file, tmp_path):
    clang, path = named("NP_CLANG"), next(it for it in SAMPLE if it.name == name)
    (tmp_path / "input").write_text("3\n1 2 3\n")
    compilers = {"CXX": f"{clang} --driver-mode=g++", "CC": clang}
    result = cli_json(
        "attack", path, "-m", model_file, "--budget", "3", "--run-with", tmp_path / "input", **compilers
    )
    assert result["run"]["same_output"] is True, result["run"]
