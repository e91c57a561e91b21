"""What builds pass and what compilers take."""

import json

import pytest

import np_core
from tests.repositories import write_files
from tests.support import cli, cli_json

NEEDS_FLAGS = '#include <lib.h>\nstatic_assert(LEVEL == 2 && __cplusplus > 201703L && forced, "");\n'
FILES = {"a.cpp": NEEDS_FLAGS, "my inc/lib.h": "", "forced.h": "const int forced = 1;"}
COMMANDS = {
    "response": "c++ @more.rsp -c a.cpp",
    "long": "c++ --std=c++20 --include-directory='my inc' --define-macro LEVEL=2 --include forced.h a.cpp",
    "cmake": "clang++ -std=c++20 -I'my inc' -Wp,-DLEVEL=2 -Xclang -include-pch -Xclang x.pch "
    "-Xclang -include -Xclang forced.h a.cpp",
    "prefixed": "c++ -std=c++20 -iprefix my -iwithprefixbefore ' inc' -Wp,-include,forced.h -DLEVEL=2 a.cpp",
    "joined": "clang++ -std=c++20 -Xclang '-Imy inc' -Xpreprocessor -DLEVEL=2 -includeforced.h a.cpp",
    "msvc": r'C:\VC\bin\cl.exe /nologo /I".\my inc" /DLEVEL=2 /std:c++20 /FIforced.h /W4 /c a.cpp',
    "clang-cl": r'sccache clang-cl -imsvc "my inc" /D LEVEL#2 -std:c++latest /FI forced.h -c -- a.cpp',
}
RESPONSES = {
    "more.rsp": '\ufeff-I"my inc"\r\n@inner.rsp @more.rsp\r\n'.encode("utf-16-le"),
    "inner.rsp": "-DLEVEL=2 -std=c++20 -include forced.h",
}


def with_command(root, command, files):
    entry = {"directory": str(root), "file": "a.cpp", "command": command}
    return write_files(root, files | {"compile_commands.json": json.dumps([entry])})


def reason(path):
    return np_core.normalize(path)[0].reason


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_other_spellings_of_flags(command, tmp_path):
    assert reason(with_command(tmp_path, command, FILES | RESPONSES) / "a.cpp") is None


@pytest.mark.parametrize(
    "flag", ["-imacros m.h", "--imacros=m.h", "-Wp,-imacros,m.h", "-Xclang -imacros -Xclang m.h"]
)
def test_imacros_gives_a_headers_macros_and_none_of_its_code(flag, tmp_path):
    files = {"a.cpp": '#include <vector>\nint twice;\nstatic_assert(LEVEL == 2, "");'}
    files["m.h"] = "#define LEVEL 2\nvoid twice();\n"
    path = with_command(tmp_path, f"c++ {flag} a.cpp", files) / "a.cpp"
    assert reason(path) is None
    (tmp_path / "m.h").write_text("#define LEVEL 3\n")
    assert "static assertion failed" in reason(path)


def test_doctor_shows_what_was_kept_and_dropped(tmp_path):
    files = {"a.cpp": "int a = LEVEL;", "more.rsp": "-DLEVEL=2 -fplugin=evil.so"}
    with_command(tmp_path, "c++ @more.rsp @gone.rsp -O2 a.cpp", files)
    checks = {it["subject"]: it["detail"] for it in cli_json("doctor", "a.cpp", cwd=tmp_path)["checks"]}
    assert (checks["flags kept"], checks["flags dropped"]) == ("-DLEVEL=2", "-fplugin=evil.so @gone.rsp -O2")
    assert (checks["language"], checks["file"]) == ("C++", "a.cpp is ok")


def test_a_project_s_system_folder_comes_first(tmp_path):
    files = {
        "a.cpp": "#include <cmath>\n#include <glob.h>\nint a = ours;",
        "own/glob.h": "const int ours = 1;",
    }
    assert (
        reason(with_command(tmp_path, "c++ -isystem /usr/include -isystem own a.cpp", files) / "a.cpp")
        is None
    )


def utf16(text):
    return text.encode("utf-16")


BOX = "namespace n {\ntemplate <class T> struct Box { T twice(T value);\n%s };\n%s}\n"
TAKEN = {
    "openmp": {"a.cpp": "#include <omp.h>\nint main() { return omp_get_thread_num(); }"},
    "variable length": {"a.cpp": "int f(int n) { int z[n] = {0}; return z[0]; }"},
    "__int64": {"a.cpp": "unsigned __int64 f(__int64 n) { return n; }"},
    "__int64 in a header": {"a.cpp": '#include "a.h"\nbig n;', "a.h": "typedef unsigned __int64 big;"},
    "own __int64": {"a.cpp": "typedef long long __int64; __int64 n;"},
    "utf-16": {
        "a.cpp": utf16('#include "a.h"\nint b = a;'),
        "a.h": utf16('#include "b.h"'),
        "b.h": utf16("int a;"),
    },
    "a header's macro undefined": {
        "a.c": '#include "a.h"\n#undef next\nint next(int n) { return n + 1; }',
        "a.h": "#define next(n) ((n) + 1)",
    },
    "other case": {"a.cpp": '#include "Graph.h"\nint b = a;', "graph.h": "int a;"},
    "in a namespace": {
        "a.tpp": "#ifndef BOX\n#error\n#endif\n"
        "template <class T> T Box<T>::twice(T value) { return 2 * value; }",
        "box.h": "#define BOX\n" + BOX % ("", '#include "a.tpp"\n'),
    },
    **{
        f"a template's body in a {suffix}": {
            f"box_impl{suffix}": "#pragma once\ntemplate <class T> T Box<T>::twice(T v) { return v; }",
            "box.hpp": BOX % ("", f'#include "box_impl{suffix}"\n'),
        }
        for suffix in (".h", ".hpp", ".hxx")
    },
    "a header that needs its source's earlier lines": {
        "a.hpp": "inline Size one() { return 1; }",
        "a.cpp": 'using Size = int;\n#include "a.hpp"\n',
    },
    "in a class": {
        "a.inl": "T thrice(T value) { return value + twice(value); }",
        "box.h": BOX % ('#include "a.inl"\n', ""),
    },
}


@pytest.mark.parametrize("files", TAKEN.values(), ids=TAKEN)
def test_what_compilers_take_is_ok(files, tmp_path):
    assert reason(write_files(tmp_path, files) / next(iter(files))) is None


def test_a_fragment_gets_its_symbols_and_follows_its_includer(tmp_path):
    path = write_files(tmp_path, TAKEN["in a class"]) / "a.inl"
    assert "parameter1 + twice(parameter1)" in np_core.normalize(path, form="strict")[0].text
    (tmp_path / "box.h").write_text('struct Box {\n#include "a.inl"\n};')
    assert "unknown type name 'T'" in reason(path)


def test_a_file_that_includes_itself(tmp_path):
    write_files(tmp_path, {"a.cpp": '#include "a.cpp"\n', "b.h": '#pragma once\n#include "b.h"\nint b;'})
    assert (reason(tmp_path / "a.cpp"), reason(tmp_path / "b.h")) == (
        "line 1: it includes itself without end",
        None,
    )


def test_damaged_utf16_costs_only_that_file(tmp_path):
    write_files(tmp_path, {"a.c": "int main(void) { return 0; }", "bad.h": b"\xff\xfea\x00\x00\xd8b\x00"})
    assert [it["status"] for it in cli_json("scan", cwd=tmp_path)["files"]] == ["ok", "skipped"]
    assert "UTF-16" in cli("fix", ".", "--hide", cwd=tmp_path).stderr
