"""Which language a file is in, and which files count."""

import json
import re
import zipfile

import pytest
import yaml

import np_core
from np_core.system.languages import DIALECT_SUFFIXES, SUFFIXES
from tests.c.test_c import PROGRAMS
from tests.repositories import write_files
from tests.support import ROOT, cli, cli_json, example

ONLY_C = "static inline int *first(void *class) { return class; }\n"


def languages(root, *names, **settings):
    finder = np_core.Settings(**settings).flag_finder()
    return [finder.flags_for(root / name).language for name in names]


def test_a_header_is_c_if_only_c_includes_it(tmp_path):
    files = {
        "src/a.c": '#include "lib/own.h"\n#include "both.h"\n',
        "src/b.cpp": '#include "both.h"\n',
        "include/lib/own.h": '#include "deep.h"\n',
        "include/lib/deep.h": ONLY_C,
        "src/both.h": "int both(void);\n",
        "src/old.C": "",
    }
    (write_files(tmp_path, files) / ".git").mkdir()
    assert languages(tmp_path, *files) == ["c", "c++", "c", "c", "c++", "c++"]


def test_students_namesakes_do_not_decide_for_each_other(tmp_path):
    files = {
        "a/main.c": '#include "list.h"',
        "a/list.h": ONLY_C,
        "b/main.cpp": '#include "list.h"',
        "b/list.h": "",
    }
    (write_files(tmp_path, files) / ".git").mkdir()
    assert languages(tmp_path, "a/list.h", "b/list.h") == ["c", "c++"]


def test_a_standard_counts_only_for_its_language(tmp_path):
    write_files(tmp_path, {"a.c": "", "b.cpp": "", "lone/c.h": ONLY_C})
    finder = np_core.Settings(std="c11").flag_finder()
    assert [finder.flags_for(tmp_path / name).standard for name in ("a.c", "b.cpp", "lone/c.h")] == [
        "c11",
        "",
        "c11",
    ]


def test_a_database_may_compile_a_c_file_as_cpp(tmp_path):
    commands = {"a.c": "g++ -c a.c", "b.c": "cc -x c++ -c b.c", "c.c": "cc -c c.c"}
    entries = [{"directory": str(tmp_path), "file": name, "command": it} for name, it in commands.items()]
    write_files(tmp_path, {"compile_commands.json": json.dumps(entries)})
    assert languages(tmp_path, *commands, "new.c") == ["c++", "c++", "c", "c"]


def test_the_hooks_and_editors_share_the_list():
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        listed = re.search(r"\.\((.*)\)\$", hook["files"])[1].replace("\\", "").split("|")
        assert {f".{it}" for it in listed} == SUFFIXES | DIALECT_SUFFIXES
    (language,) = json.loads((ROOT / "editors/vscode/package.json").read_text())["contributes"]["languages"]
    assert {*language["extensions"], ".c", ".h"} == SUFFIXES


@pytest.mark.parametrize("command", [("scan",), ("normalize",), ("fix", "--diff"), ("compare", "new/a.cpp")])
def test_files_passed_over_are_counted(command, tmp_path):
    write_files(
        tmp_path, {"new/a.cpp": example("modern"), "new/k.cu": "", "new/l.cu": "", "new/notes.txt": ""}
    )
    result = cli(*command, "new", cwd=tmp_path)
    assert re.search(r"Passed over 3 files .*for their suffix: \.cu \(2\), \.txt \(1\)", result.stderr)


def test_they_are_counted_in_a_zip_a_corpus_and_an_error(tmp_path):
    write_files(tmp_path, {"past/a/x.cpp": example("modern"), "past/a/s.ino": "", "only/s.ino": ""})
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("a/x.c", PROGRAMS["runs.c"])
        archive.writestr("a/s.ino", "")
    assert ".ino (1)" in cli("train", "past", "--output", "m.npz", cwd=tmp_path).stderr
    assert ".ino (1)" in cli("scan", "class.zip", "-m", "m.npz", cwd=tmp_path).stderr
    assert ".ino (1)" in cli("scan", "only", cwd=tmp_path, status=2).stderr


def test_a_change_counts_only_its_own_code(repository):
    repository.commit("modern", {"old.cu": "int a;"})
    repository.commit("modern", {"new.cu": "int b;", "README.md": "words"})
    warnings = cli_json("scan", "--since", "HEAD~1", cwd=repository.root)["warnings"]
    assert any(it.startswith("Passed over 1 file for its suffix: .cu (1).") for it in warnings)


async def test_the_server_reads_c_and_its_headers(connect, tmp_path):
    write_files(tmp_path, {"a.c": '#include "a.h"\n', "a.h": ONLY_C})
    session = await connect(tmp_path)
    source, header = (
        session.open(tmp_path / "b.c", PROGRAMS["list.c"]),
        session.open(tmp_path / "a.h", ONLY_C),
    )
    assert "unused-include" in {it.code for it in await source.pushed()}
    assert await header.pushed() == []
