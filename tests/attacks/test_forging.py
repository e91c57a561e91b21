"""Forging: what it copies, that the program still runs, and what the verdict makes of it."""

import subprocess

import pytest

from np_core.cpp.lexer import lex
from np_core.rewrite.moves import forging
from np_core.rewrite.moves.costume import as_text
from np_core.rewrite.moves.macro_uses import with_macros
from np_core.rewrite.moves.specimen import specimen_of
from np_core.rewrite.queries.program import Program
from tests.support import EXAMPLES, QUESTIONED, cli, cli_json, parsed

THEIRS = """// my library
#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
#define total sum
using namespace std;
const int MOD = 1e9 + 7;
int noisy = puts("hello");
int power(int a, int b)
{
\treturn b?a*power(a,b-1)%MOD:1;
}
int main()
{
\tint sum=0;
\trep(k,3) sum+=k;
\tcout<<sum<<@;
}
"""
MINE = """#include <iostream>
using namespace std;
int main() { int total = 0; for (int j = 0; j < 5; j++) total += j; cout << total; }
"""


def test_each_part_is_taken_on_and_the_program_prints_the_same(tmp_path):
    specimen, tree = specimen_of([parsed(THEIRS.replace("@", it)) for it in "12"]), parsed(MINE).tree
    for move in forging.MOVES:
        tree = move.apply(Program(tree), 0, specimen)
    live, dead = as_text(tree).split("#if 0\n")
    assert live.startswith("// my library\n#include <bits/stdc++.h>\n#define rep(i, n)")
    assert all(
        part in live for part in ("int power(", "int main()\n{\n\tint total", "\n\trep(j,5) total+=j;")
    )
    assert "noisy" not in live and "#define total" not in live and "noisy" in dead
    subprocess.run(
        ["g++", "-xc++", "-", "-o", tmp_path / "program"], input=as_text(tree).encode(), check=True
    )
    assert subprocess.run([tmp_path / "program"], capture_output=True).stdout == b"10"


@pytest.mark.parametrize(
    ("definition", "code", "expected"),
    [
        ("#define pb push_back", "v.push_back(1);", "v . pb ( 1 ) ;"),
        ("#define all(x) x.begin(), x.end()", "f(a.begin(), b.end());", None),
        ("#define twice(x) (2 * (x))", "c = (2 * a);", "c = twice ( a ) ;"),
        ("#define twice(x) (2 * (x))", "c = (2 * a + 1);", None),
        ("#define upto(n) i < (n);", "i < a & b;", None),
    ],
)
def test_a_macro_is_used_only_where_it_gives_the_same_program(definition, code, expected):
    tokens, _ = with_macros(lex(code), [definition])
    assert [it.text for it in tokens] == [it.text for it in lex(expected or code)]


def test_a_forgery_gets_no_wrong_name_without_a_mark(model_file, tmp_path):
    forged, theirs = tmp_path / "forged.cpp", EXAMPLES / "corpus" / "contest"
    options = "--model", model_file, "--mode", "forge", "--imitate", theirs, "--budget", "40"
    report = cli_json("attack", QUESTIONED / "textbook.cpp", *options, "--output", forged)
    assert (report["target"], report["joint"]) == ("contest", True)
    assert any(step["move"].startswith("forge-") for step in report["steps"])
    before, after = cli_json("scan", QUESTIONED / "textbook.cpp", forged, "--model", model_file)["files"]
    assert after["author"] != "contest" or after["possibly_disguised"]
    assert after["shortlist"] == before["shortlist"] == ["textbook"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--mode", "forge"], "needs --imitate"),
        (["--imitate", EXAMPLES], "is for --mode forge"),
        (["--mode", "forge", "--imitate", "nowhere"], "nowhere"),
    ],
)
@pytest.mark.parametrize("command", ["attack", "robustness"])
def test_a_mode_and_its_files_must_go_together(model_file, command, options, cause):
    assert cause in cli(command, QUESTIONED / "modern.cpp", "--model", model_file, *options, status=2).stderr
