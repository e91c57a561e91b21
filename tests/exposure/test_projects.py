"""What `fix` may change in a lone program, in a project, and with `--check`."""

import subprocess

import pytest

import np_core
from np_core import NpError, Settings
from np_core.exposure.projects import ProjectFinder
from np_core.exposure.user_check import passing_part
from tests.repositories import write_files
from tests.support import cli, unwrapped

MAIN = """#include <stdio.h>
#define RELEASE 14
#define rep(i, n) for (int i = 0; i < n; i++)
typedef long big;
static big spare(void) { return 1; }
int
main(void) {
  // We add up the first three numbers.
  big sum=0;
  rep(i, 3) sum += i;
  if (sum) printf("%ld\\n", sum);
  return 0;
}
"""
OUTSIDE = ("RELEASE", "#define rep", "typedef", "spare")
PROGRAM = "int main(void) { return 0; }\n"
BUILD = "gcc main.c -o program"


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "top" / "work", {"main.c": MAIN}))
    return tmp_path / "top" / "work"


def still_there(text):
    return [part for part in OUTSIDE if part in text]


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"other.cpp": PROGRAM, "round 2/c.c": PROGRAM},
        {"in.txt": "3\n1 2 3\n", "1.out": "6", "input": "(())", "README.md": "Run `gcc main.c`."},
        {"main.o": b"\x7fELF\0", "a.out": b"\x7fELF\0", ".vscode/tasks.json": '{"command": "gcc "}'},
        {"../unrelated/Makefile": "all:", "../notes.sh": "echo hello"},
    ],
)
def test_a_program_among_programs_data_and_prose_stands_alone(work, files):
    write_files(work, files)
    assert ProjectFinder().project_of(work / "main.c") is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Makefile", "all: main"),
        ("../CMakeLists.txt", ""),
        ("../build.sh", "gcc work/*.c"),
        ("a build system of tomorrow.xyz", "target main"),
        ("scripts/go", "#!/bin/sh\n"),
        (".github/workflows/ci.yml", "on: push"),
        ("part.c", "int part;"),
        ("prefix.h", ""),
        ("test.c", '#include "main.c"\n' + PROGRAM),
        ("board.o", b"\x7fELF\0"),
        ("board.txt", "void tick(void) { handler(); }"),
        ("README.md", "    gcc -shared main.c\n"),
        ("README.md", "    xgettext -kText main.c\n"),
        ("other.c", "int hook(void) __attribute__((weak));\n" + PROGRAM),
    ],
)
def test_anything_else_makes_it_part_of_a_project(work, name, content):
    write_files(work, {name: content})
    assert ProjectFinder().project_of(work / "main.c").sign.startswith(f"{name} ")


@pytest.mark.parametrize(
    ("files", "reader", "needs_every_byte"),
    [
        ({"Makefile": "S = main.c\nall: $(S)\n\tgcc $(S)\ntags:\n\tgrep x notes"}, None, False),
        ({"Makefile": "S = main.c\nproto.h: $(S)\n\tawk -f proto.awk $^"}, "Makefile", False),
        ({"list.py": "for name in glob('*.c'):\n    open(name)"}, "list.py", False),
        ({"list.py": "print('domain.c')"}, None, False),
        ({"list.py": "open(sys.argv[1])"}, "list.py", False),
        ({"Makefile": "docs: main.c\n\ttool-of-tomorrow $<"}, "Makefile", False),
        ({"Makefile": "L = $(if $(findstring math,$(file <$(PROG).c)),-lm)"}, "Makefile", False),
        ({"Makefile": "help: main.c mkhelp\n\t./mkhelp $< > $@"}, "Makefile", False),
        ({"Makefile": "all: main.c\n\t@$(CC) -o app $^ && ./app < in | grep ok; $(RM) app"}, None, False),
        ({"notes.sh": "exec 3<main.c"}, "notes.sh", False),
        ({"pyproject.toml": "input = 'main.c'"}, "pyproject.toml", False),
        ({"CMakeLists.txt": "file(STRINGS ${item} found)"}, "CMakeLists.txt", False),
        ({"CMakeLists.txt": "add_executable(app main.c)"}, None, False),
        ({".ci/test.yml": "- run: make ${{ matrix.goal }}\n- run: gem install x"}, None, False),
        ({".ci/test.yml": "- run: |\n    make\n    fgrep -r later"}, ".ci/test.yml", False),
        ({"Makefile": "all: main.c read.c node.o\n\tgcc $^"}, None, False),
        ({"pack.py": "for file in folder.iterdir():\n    print(file.read_text())"}, "pack.py", False),
        ({"help.mk": "help:\n\tsed -n 's|^// ||p' $(PROG).$(EXT)"}, "help.mk", False),
        ({"test.sh": "./main | grep -q ok\ngrep -c ok out.txt\nsed s/a/b/ main.pc.in > $FILE"}, None, False),
        ({"suppressions.txt": "strtokCalled:main.c:12"}, "suppressions.txt", True),
        ({"port/wider": "*** a/main.c\n--- b/main.c\n"}, "port/wider", True),
        ({"doc/index.rst": ".. literalinclude:: ../main.c"}, "doc/index.rst", False),
        ({"build.sh": "xxd -i main.c"}, "build.sh", True),
        ({"patches/one.patch": "--- a/main.c\n+++ b/main.c\n"}, "patches/one.patch", True),
    ],
)
def test_a_script_that_reads_the_file_as_text_is_found(work, files, reader, needs_every_byte):
    write_files(work, files)
    project = ProjectFinder().project_of(work / "main.c")
    assert (project.reader, project.needs_every_byte) == (reader, needs_every_byte)


def test_a_lone_program_changes_throughout_even_beside_the_users_other_work(work):
    write_files(work, {"mine/Makefile": "all:", "mine/old.c": MAIN.replace("sum", "total")})
    (fixed,) = np_core.fix("main.c", hide=True, settings=Settings(mine=work / "mine")).files
    assert (still_there(fixed.text), fixed.project) == ([], None)


@pytest.mark.parametrize(
    "change",
    [
        ("main", "start"),
        ("<stdio.h>", "<stdio.h>\n#include <libintl.h>"),
        ("typedef", "extern int n;\ntypedef"),
    ],
)
def test_a_file_that_is_not_whole_keeps_its_file_scope(work, change):
    (work / "main.c").write_text(MAIN.replace(*change))
    (fixed,) = np_core.fix("main.c", hide=True).files
    assert still_there(fixed.text) == list(OUTSIDE) and fixed.fixes


def test_in_a_project_only_functions_layout_and_prose_change(work):
    write_files(work, {"Makefile": f"all:\n\t{BUILD}"})
    report = unwrapped(cli("fix", ".", "--hide").stdout)
    text = unwrapped((work / "main.c").read_text())
    assert still_there(text) == list(OUTSIDE) and "We add" not in text
    assert "big sum = 0; rep(i, 3) sum += i; if (sum) {" in text
    assert "since Makefile may be part of the same project" in report and "give --check" in report


def test_a_file_that_a_script_reads_changes_only_inside_its_functions(work):
    write_files(work, {"names.sh": "grep '^main' main.c"})
    (fixed,) = np_core.fix(".", hide=True).files
    assert "}\nint\nmain(void) {\n" in fixed.text and "if (sum) {" in fixed.text
    assert [kept.text for kept in fixed.comments_kept] == ["// We add up the first three numbers."]
    write_files(work, {"names.sh": "sha256sum main.c", "main.c": MAIN})
    (fixed,) = np_core.fix(".", hide=True).files
    assert fixed.text == MAIN and "names.sh needs its exact text" in {it.reason for it in fixed.not_fixed}


def test_with_a_check_only_the_edits_that_fail_it_are_dropped(work):
    write_files(work, {"Makefile": "all:", "other.c": MAIN})
    check = f"{BUILD} && grep -q RELEASE main.c"
    fixed, other = np_core.fix(".", hide=True, check=check).files
    assert (still_there(fixed.text), still_there(other.text)) == (["RELEASE"], [])
    assert [(it.names, it.reason) for it in fixed.not_fixed] == [
        (("RELEASE",), "your --check command fails with it")
    ]
    assert (work / "main.c").read_text() == fixed.text
    subprocess.run(check, shell=True, check=True)
    np_core.undo_fix(".")
    assert (work / "main.c").read_text() == (work / "other.c").read_text() == MAIN


def test_a_check_that_no_edit_passes_leaves_the_file_and_nothing_to_undo(work):
    write_files(work, {"main.orig": MAIN})
    (fixed,) = np_core.fix(".", check="cmp main.c main.orig").files
    assert ((work / "main.c").read_text(), fixed.text, fixed.fixes) == (MAIN, MAIN, ())
    with pytest.raises(NpError, match="no fix to undo"):
        np_core.undo_fix(".")


def test_a_check_must_pass_before_any_edit(work):
    error = unwrapped(cli("fix", ".", "--check", "echo no rule for it; exit 3", status=2).stderr)
    assert "fails before any edit, with status 3" in error and "no rule for it" in error
    assert (work / "main.c").read_text() == MAIN


@pytest.mark.parametrize("option", [["--diff"], ["--output-dir", "../public"]])
def test_a_check_sees_the_edits_even_where_the_files_are_to_stay(work, option):
    write_files(work, {"Makefile": "all:"})
    report = cli("fix", ".", "--check", "grep -q RELEASE main.c", *option)
    assert "Write the aliases out" in report.stdout + report.stderr
    assert "(RELEASE): your --check command fails" in unwrapped(report.stdout + report.stderr)
    assert (work / "main.c").read_text() == MAIN


def test_halving_keeps_all_that_pass_together_and_ends_with_its_tries():
    def passes(items):
        return 3 not in items and not {1, 6} <= set(items)

    kept = passing_part(range(8), passes, 16)
    assert len(kept) == 6 and passes(kept)
    assert passing_part(range(8), passes, 2) == []


@pytest.mark.parametrize(
    ("standard", "code"),
    [
        (
            "c++14",
            "#include <functional>\n#include <queue>\n"
            "int main() { std::function<int()> f = [] { return 0; }; return std::vector<int>{f()}[0]; }\n",
        ),
        (
            "c++98",
            "#include <vector>\ntypedef std::vector<int> vi;\nint to_string(int n) { return n; }\n"
            "int main() { return to_string(std::vector<vi>().size()); }\n",
        ),
        ("c++20", "#include <numbers>\n#include <deque>\nint main() { int n = 0; n += 1; return n; }\n"),
    ],
)
def test_an_edit_holds_under_a_standard_that_no_flag_names(work, standard, code):
    (work / "a.cpp").write_text(code)
    assert np_core.fix("a.cpp", hide=True).files[0].fixes
    subprocess.run(["g++", f"-std={standard}", "-fsyntax-only", "a.cpp"], check=True)
