"""C from end to end: forms, moves and fixes are compiled as C, and run."""

import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

import np_core
from benchmarks.moves import random_sequence
from np_core.attacks.modes import Mode
from np_core.cpp.printer import print_tree
from np_core.exposure.checks.checker import Checker
from np_core.habits.draft import Draft
from np_core.habits.first_draft import first_draft
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import tree_in
from np_core.rewrite.queries.program import Program
from tests.repositories import write_files
from tests.support import EXAMPLES, by_name, cli, cli_json, example, parsed

FOLDER = Path(__file__).parent / "programs"
PROGRAMS = {path.name: path.read_text() for path in sorted(FOLDER.glob("*.c"))}
TIDY = ("list.c", "runs.c", "sorting.c")  # by one writer, in C89
INPUT = "6\n3 1 4 5 9 2\n"
STRICTLY = ("-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types")


def printed(text, folder, *flags):
    program = folder / "program"
    built = subprocess.run(
        ["gcc", *STRICTLY, *flags, "-xc", "-", "-o", program], input=text, capture_output=True, text=True
    )
    assert built.returncode == 0, built.stderr + text
    return subprocess.run([program], input=INPUT, capture_output=True, text=True, timeout=10).stdout


@pytest.mark.parametrize("name", PROGRAMS)
def test_forms_are_c_and_print_the_same(name, tmp_path):
    found, expected = parsed(PROGRAMS[name], name), printed(PROGRAMS[name], tmp_path)
    assert found.problem is None and expected
    for form in (Form.STANDARD, Form.STRICT):
        assert printed(print_tree(tree_in(form, found.tree)), tmp_path) == expected


@pytest.mark.parametrize("name", PROGRAMS)
def test_moves_keep_c_even_with_a_template_in_cpp(name, tmp_path):
    tree, expected = parsed(PROGRAMS[name], name).tree, printed(PROGRAMS[name], tmp_path)
    template, random = Template.of(parsed(example("disguised")).tree), Random(0)
    for _ in range(12):
        moves, changed = random_sequence(tree, Mode.WIDE, template, random)
        text = print_tree(changed)
        is_redirected = "freopen" in text
        assert printed(text, tmp_path) == expected or is_redirected, moves


def test_an_extracted_block_gets_pointers_and_strict_undoes_it(tmp_path):
    tree = parsed(PROGRAMS["stranger.c"], "a.c").tree
    texts = {print_tree(MOVES["extract-block"].apply(Program(tree), seed, Template())) for seed in range(4)}
    assert any("int *ans" in text and "&ans" in text for text in texts)
    for text in texts:
        assert printed(text, tmp_path) == printed(PROGRAMS["stranger.c"], tmp_path)
        assert print_tree(tree_in(Form.STRICT, parsed(text, "a.c").tree)) == print_tree(
            tree_in(Form.STRICT, tree)
        )


@pytest.mark.parametrize("move", ["extract-block", "add-typedef"])
def test_moves_mind_a_bare_macro_and_a_split_type(move, tmp_path):
    write_files(tmp_path, {"a.h": "struct box { int n; };\n#define FILL(b) (b->n = 7)\n"})
    code = """#include <stdio.h>
#include "a.h"
int main(void) {
    struct box one, *at = &one;
    unsigned const char step = 1;
    unsigned total = 0;
    if (step) { FILL(at); at = at + 0; }
    printf("%u", total + one.n + step);
    return 0;
}"""
    tree = parsed(code, tmp_path / "a.c").tree
    for seed in range(4):
        text = print_tree(MOVES[move].apply(Program(tree), seed, Template()) or tree)
        assert printed(text, tmp_path, f"-I{tmp_path}") == "8"


@pytest.mark.parametrize("flags", [("-std=gnu89",), ("-std=c89", "-pedantic-errors")])
def test_moves_keep_to_c89(flags, tmp_path):
    tree = parsed(
        PROGRAMS["runs.c"], "a.c", np_core.Settings(std=flags[0][5:]).flag_finder().flags_for(Path("a.c"))
    ).tree
    for seed in range(8):
        changed = random_sequence(tree, Mode.WIDE, Template(), Random(seed))[1]
        assert printed(print_tree(changed), tmp_path, *flags) or "freopen" in print_tree(changed)


def test_a_wider_variable_and_other_output_calls_have_the_same_form():
    one = '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); puts("a"); return n > 1; }'
    other = one.replace("int n", "long long n").replace("%d", "%lld").replace('puts("a")', 'printf("a\\n")')
    forms = {print_tree(tree_in(Form.STANDARD, parsed(code, "a.c").tree)) for code in (one, other)}
    assert len(forms) == 1


@pytest.mark.parametrize("options", [(), ("--hide",)])
def test_fixes_stay_within_c89(options, tmp_path):
    write_files(
        tmp_path, {f"{'mine' if name != 'list.c' else 'new'}/{name}": PROGRAMS[name] for name in TIDY}
    )
    cli("fix", "new/list.c", "--mine", "mine", "--std", "c89", *options, cwd=tmp_path)
    fixed, strictly = (
        (tmp_path / "new" / "list.c").read_text(),
        ("-std=c89", "-pedantic-errors", "-Wall", "-Werror"),
    )
    assert "EACH" not in fixed or "time.h" not in fixed
    assert printed(fixed, tmp_path, *strictly) == printed(PROGRAMS["list.c"], tmp_path, *strictly)


def test_old_c_parses_and_keeps_the_library_s_names():
    code = (
        'twice(n) int n; { return 2 * n; }\nmain() { printf("%d", twice(later())); }\nlater() { return 1; }'
    )
    found = parsed(code, "a.c")
    strict = print_tree(tree_in(Form.STRICT, found.tree))
    assert found.problem is None and "printf(" in strict and "later()" in strict


ODD = {
    "own truth values": "enum { false, true }; typedef enum { NO, YES } bool; "
    "int f(void) { bool b = YES; return b + true; }",
    "bytes by number": "int f(void) { int *p = malloc(4 * 99), i; "
    "for (i = 0; i < 99; i++) p[i] = i; free(p); return i; }",
    "no prototype": "int g(); int f(void) { return g(-2); } int g(int v) { return v < 0; }",
    "listed parameters": "int f(void) { return g(-2); } int g(v) int v; { return v < 0; }",
    "generic": "int f(void) { int n = 0; return _Generic(n, int: 1, long: 2); }",
    "a name of the library's": "int index = 3; int f(void) { return index++; }",
    "byte fill": "int f(void) { int d[5], e = 7; memset(d, 0x7f, 5 * sizeof(int)); return d[4] % 100 + e; }",
}


@pytest.mark.parametrize("code", ODD.values(), ids=ODD)
def test_odd_c_keeps_its_meaning(code, tmp_path):
    headers = "".join(f"#include <{it}.h>\n" for it in ("stdio", "stdlib", *["string"] * ("memset" in code)))
    found = parsed(f'{headers}{code}\nint main(void) {{ printf("%d", f()); }}', "a.c")
    flags = ("-Wno-implicit-function-declaration", "-fsanitize=address", "-std=gnu17")
    expected = printed(found.text, tmp_path, *flags)
    assert found.problem is None and expected
    for form in (Form.STANDARD, Form.STRICT):
        assert printed(print_tree(tree_in(form, found.tree)), tmp_path, *flags) == expected


def test_a_forgotten_standard_include_is_no_error():
    assert parsed("bool f(int *p) { return p != NULL && *p < INT_MAX; }", "a.c").problem is None


@pytest.fixture
def mixed(tmp_path):
    shutil.copytree(EXAMPLES / "corpus", tmp_path / "past")
    return write_files(tmp_path, {f"past/tidy/{name}": PROGRAMS[name] for name in TIDY[:2]})


def test_one_model_serves_both_languages_and_c_alone_names_no_one(mixed):
    write_files(
        mixed,
        {f"new/{name}": PROGRAMS[name] for name in ("sorting.c", "stranger.c")}
        | {"new/m.cpp": example("modern")},
    )
    files = by_name(cli_json("scan", "new", "--train-on", "past", cwd=mixed))
    assert {name: file["author"] for name, file in files.items()} == {
        "sorting.c": "tidy",
        "stranger.c": None,
        "m.cpp": "modern",
    }
    assert not {"c-output", "c-input", "header-kind"} & {it["rule"] for it in files["sorting.c"]["findings"]}


def test_a_first_file_in_another_language_is_no_mismatch(mixed):
    write_files(mixed, {"new/modern/a.c": PROGRAMS["stranger.c"], "new/contest/b.cpp": example("modern")})
    files = by_name(cli_json("scan", "new", "--train-on", "past", cwd=mixed))
    assert (files["a.c"]["check"], files["b.cpp"]["check"]) == ("inconclusive", "mismatch")
    assert "another language" in " ".join(files["a.c"]["notes"])


def test_compare_goes_by_style_and_not_by_language():
    known = [FOLDER / name for name in TIDY[:2]]
    others = [FOLDER / "sorting.c", FOLDER / "stranger.c", EXAMPLES / "questioned" / "modern.cpp"]
    own, stranger, in_cpp = (file.conclusion for file in np_core.compare(known, others).files)
    assert own == "same" and stranger != "same" and in_cpp == "inconclusive"


def test_attack_runs_its_result_as_c(mixed):
    write_files(mixed, {"a.c": PROGRAMS["sorting.c"], "input": INPUT})
    cli("train", "past", "--output", "m.npz", cwd=mixed)
    result = cli_json(
        "attack", "a.c", "-m", "m.npz", "--budget", "30", "--run-with", "input", "--output", "b.c", cwd=mixed
    )
    assert result["run"]["same_output"] is True


def test_a_lone_c_file_can_be_held_out(tmp_path):
    shutil.copytree(EXAMPLES / "corpus", tmp_path, dirs_exist_ok=True)
    card = np_core.train(write_files(tmp_path, {"contest/a.c": PROGRAMS["stranger.c"]})).model.card
    assert [card.authors[it] for it in card.languages["c"]] == ["contest"] and not card.is_stale


def test_a_fix_leaves_a_header_of_both_languages_fit_for_c(tmp_path):
    header = "static inline int f(int n) { int *p = &n; return *p; }\n"
    write_files(tmp_path, {"a.c": '#include "a.h"', "b.cpp": '#include "a.h"', "a.h": header})
    path = tmp_path / "a.h"
    old = first_draft(header.encode(), path, np_core.Settings().flag_finder().flags_for(path), 0, None)
    renamed = {
        name: Draft(header.replace("*p", f"*{name}").encode(), old.place) for name in ("at", "restrict")
    }
    assert Checker().objection(old, renamed["at"]) is None
    assert "C includes it too" in Checker().objection(old, renamed["restrict"])
