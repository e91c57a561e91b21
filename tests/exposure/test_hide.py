"""`fix --hide`."""

import re
import shutil

import pytest

import np_core
from np_core import NpError, Settings
from tests.exposure.test_fix import SAVED_AS, output_of
from tests.repositories import write_files
from tests.support import EXAMPLES, ROOT, cli, cli_json

CONTEST = EXAMPLES / "corpus" / "contest"
BEFORE = """// Copyright 2020 The Example Authors. Licensed under the MIT License.

// Written by someone@example.org
#include<stdio.h>
#include<deque>
#include<vector>
#define rep(i,n) for(int (i)=0;(i)<(n);++(i))
#ifdef LOCAL
#define dbg(x) fprintf(stderr,#x)
#endif
typedef long long int ll;
const double PIE=3.14159;
template<class T> void upto(T&a,T b){if(a<b)a=b;}
struct Spare{int a;};
int Tcas;
signed main(void){
\tscanf("%d",&Tcas); // caf\u00e9
\tfor(int zz=1;zz<=Tcas;zz+=1){
\t\tint options;scanf("%d",&options);
\t\tstd::vector<ll> Row_Sums(options);
\t\trep(i,options)if(i>1 and i%2)Row_Sums[0]+=i,Row_Sums[1]--;
\t\tswitch(options){case 4:options++; // fall through
\t\tdefault:printf("%d %lld\\n",zz,Row_Sums[0]);}
\t}
}
"""
AFTER = """// Copyright 2020 The Example Authors. Licensed under the MIT License.

#include <cstdio>
#include <vector>

using namespace std;

#ifdef LOCAL
#define dbg(x) fprintf(stderr,#x)
#endif

int Tcas;

int main() {
    scanf("%d", &Tcas);
    for (int zz = 1; zz <= Tcas; zz++) {
        int options;
        scanf("%d", &options);
        vector<long long> Row_Sums(options);
        for (int i = 0; i < options; i++) {
            if (i > 1 && i % 2) {
                Row_Sums[0] += i;
                Row_Sums[1]--;
            }
        }
        switch (options) {
            case 4:
                options++;  // fall through
            default:
                printf("%d %lld\\n", zz, Row_Sums[0]);
        }
    }
    return 0;
}
"""
ANOTHERS_CODE = """
// counts the words of each length
int main(){
\tmap<size_t,unsigned> lengths;
\tfor(string word;getline(cin,word,' ');)++lengths[word.length()];
\tfor(const auto&[length,count]:lengths)cerr<<setw(3)<<length<<string(count,'*')<<endl;
}
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path / "work" / "new", {"a.cpp": BEFORE}) / "a.cpp"


def test_hiding_leaves_a_plain_program_that_prints_the_same(source):
    expected = output_of(source, "2 4 6")
    report = cli("fix", source, "--hide").stdout
    assert source.read_text() == AFTER
    assert output_of(source, "2 4 6") == expected == "1 3\n2 8\n"
    assert "Deleted 2 comments." in report and "only you can change" in " ".join(report.split())
    assert max(len(line) for line in report.splitlines() if line.startswith(" ")) <= 100
    assert cli_json("fix", source, "--hide")["files"][0]["fixes"] == []


@pytest.mark.parametrize("saved", ["windows", "latin-1", "utf-16"])
def test_hiding_keeps_the_encoding_and_the_line_ends(source, saved):
    source.write_bytes(SAVED_AS[saved](BEFORE))
    np_core.fix(source, hide=True)
    assert source.read_bytes() == SAVED_AS[saved](AFTER)


@pytest.mark.parametrize("main", ["int main() {}", "int main ()\n{\n\treturn 0;\n}"])
def test_homework_beside_a_main_that_does_nothing_is_kept(source, main):
    source.write_text(f"int twice(int n){{return 2*n;}}\n{main}\n")
    np_core.fix(source, hide=True)
    assert "int twice(int n) {\n    return 2 * n;\n}" in source.read_text()


def test_a_projects_style_is_honoured_but_moves_no_include(source):
    style = "IndentWidth: 3\nBreakBeforeBraces: Allman\nSortIncludes: CaseSensitive\n"
    code = '#include "z.h"\n#include "a.h"\nint main() { int n = A; return n; }\n'
    write_files(
        source.parent,
        {"../.clang-format": style, "z.h": "#define Z 1\n", "a.h": "const int A = Z;\n", "a.cpp": code},
    )
    (fixed,) = np_core.fix(source, hide=True).files
    assert fixed.text == '#include "z.h"\n#include "a.h"\nint main()\n{\n   int n = A;\n   return n;\n}\n'


def test_a_bad_style_file_is_named_and_the_rest_is_done(source):
    write_files(source.parent, {".clang-format": "IndentWidth: wide\n"})
    (fixed,) = np_core.fix(source, hide=True).files
    assert "typedef" not in fixed.text
    assert any(".clang-format" in left.reason for left in fixed.not_fixed)


def test_until_fails_while_a_reader_who_hides_both_sides_gets_more(source, tmp_path):
    mine = shutil.copytree(CONTEST, tmp_path / "mine")
    (mine / "brackets.cpp").replace(source)
    result = cli("fix", source, "--hide", "--until=75", "--mine", mine, status=1)
    report = " ".join(result.stdout.split())
    assert "still above --until 75" in result.stderr and "raw 99 -> 0" in report
    assert "hides the style of both this file and the known ones would get about 9" in report


def test_until_stops_early_where_only_the_surface_links(source):
    template = (CONTEST / "brackets.cpp").read_text().partition("\n\n")[0]
    source.write_text(f"{template}\n{ANOTHERS_CODE}")
    options = {"hide": True, "write": False, "settings": Settings(mine=CONTEST)}
    (whole,) = np_core.fix(source, **options).files
    (part,) = np_core.fix(source, until=50, **options).files
    assert whole.before.score > 90 and part.after.score <= 50
    assert 0 < len(part.fixes) < len(whole.fixes)


def test_the_authors_habit_stays_where_it_is_the_most_common(source, tmp_path):
    habitual = {f"{n}.cpp": AFTER.replace("case 4", f"case 4{' + 1' * 30 * n}") for n in range(1, 4)}
    settings = Settings(mine=write_files(tmp_path / "mine", habitual))
    (fixed,) = np_core.fix(source, hide=True, write=False, settings=settings).files
    assert "\n        for (int i = 0; i < options; i++) {\n" in fixed.text


def test_until_needs_hide_and_an_exposure(source):
    with pytest.raises(NpError, match="goes with --hide"):
        np_core.fix(source, until=50)
    assert "Give --mine" in cli("fix", source, "--hide", "--until=50", status=2).stderr
    assert source.read_text() == BEFORE


def test_what_is_silenced_is_not_hidden(source):
    source.write_text("// np: ignore[macro]\n" + BEFORE)
    (fixed,) = np_core.fix(source, hide=True, settings=Settings(ignore=("type-alias",))).files
    assert (
        all(kept in fixed.text for kept in ("np: ignore", "#define rep", "typedef"))
        and "Spare" not in fixed.text
    )


@pytest.mark.parametrize(
    "option",
    [
        "EnumTrailingComma: Insert",
        "InsertBraces: true",
        "IntegerLiteralSeparator: {Decimal: 3}",
        "OptionOfALaterRelease: true",
    ],
)
def test_a_style_that_changes_tokens_still_gives_its_white_space(source, option):
    code = "enum Tint {red,green};\nint   main(){\nreturn red+green+1000000;}\n"
    write_files(source.parent, {".clang-format": f"BasedOnStyle: LLVM\n{option}\n", "a.cpp": code})
    (fixed,) = np_core.fix(source, hide=True).files
    assert "".join(fixed.text.split()) == "".join(code.split())
    assert "enum Tint { red, green };" in fixed.text
    assert "int main() { return red + green + 1000000; }" in fixed.text


def test_the_oldest_clang_format_that_is_allowed_has_what_layout_imports():
    (floor,) = re.findall(r"clang-format>=([\d.]+)", (ROOT / "pyproject.toml").read_text())
    assert tuple(map(int, floor.split("."))) >= (20, 1, 8)  # earlier ones lack get_executable


def test_an_inactive_branch_stays_byte_for_byte(source):
    branch = "\n  int   x ;   // set when we debug it\n\n\n#  define  SPARE   1\n\tif(x)n+=1;\n   "
    source.write_text(f"int main(){{int n=0;\n#ifdef LOCAL{branch}#else\nn  =  2;\n#endif\nreturn n;}}\n")
    (fixed,) = np_core.fix(source, hide=True).files
    assert f"#ifdef LOCAL{branch}#else\n    n = 2;\n" in fixed.text
    assert [(it.line, it.text) for it in fixed.comments_kept] == [(4, "// set when we debug it")]
