"""One person's known files against questioned ones, with nothing but the background."""

import codecs
import csv
import re
from pathlib import Path

import pytest

import np_core
from np_core import Settings
from np_core.model.common.odds import LINE_UP
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED, cli, cli_json, example

CORPUS = EXAMPLES / "corpus"
CONTEST = CORPUS / "contest"
STARTER = """#include <vector>
struct Fenwick {
    std::vector<long long> tree;
    explicit Fenwick(int size) : tree(size + 1, 0) {}
    void add(int index, long long delta) {
        for (++index; index < (int)tree.size(); index += index & -index) tree[index] += delta;
    }
    long long prefix(int index) const {
        long long total = 0;
        for (++index; index > 0; index -= index & -index) total += tree[index];
        return total;
    }
    long long range(int first, int last) const { return prefix(last) - prefix(first - 1); }
};
"""
OTHER_CONTESTANT = """#include <iostream>
#include <algorithm>
using namespace std;

#define int long long
#define all(v) v.begin() , v.end()

signed main ()
{
  ios_base :: sync_with_stdio (0) ; cin.tie (0) ;
  int q ; cin >> q ;
  while (q --)
  {
    int l , r ; cin >> l >> r ;
    if (l > r) swap (l , r) ;
    if (l * 2 > r) cout << -1 << " " << -1 << endl ;
    else cout << l << " " << l * 2 << endl ;
  }
}
"""


def text(name):
    return (CONTEST / f"{name}.cpp").read_text()


@pytest.fixture
def compared(tmp_path):
    def compare(known, questioned, **settings):
        write_files(tmp_path, {"known.cpp": known, "asked.cpp": questioned})
        found = np_core.compare(tmp_path / "known.cpp", tmp_path / "asked.cpp", settings=Settings(**settings))
        assert (found.conclusion, found.log10_ratio) == (
            found.files[0].conclusion,
            found.files[0].log10_ratio,
        )
        return found.files[0]

    return compare


def test_one_known_file_is_enough_and_each_habit_has_both_its_lines():
    known, asked = CONTEST / "brackets.cpp", CONTEST / "gcd_list.cpp"
    report = cli_json("compare", known, asked)
    (file,) = report["files"]
    assert (report["conclusion"], file["conclusion"], file["status"]) == ("same", "same", "ok")
    assert list(file["views"]) == ["raw", "standard", "strict"] and report["log10_ratio"] > 2
    assert "Macros for loops" in [habit["habit"] for habit in file["shared_habits"]]
    for habit in file["shared_habits"]:
        for line, path in ((habit["known"], known), (habit["questioned"], asked)):
            assert (line["path"], line["text"]) == (str(path), path.read_text().split("\n")[line["line"] - 1])


def test_a_stranger_is_different_and_the_missing_habits_are_shown(tmp_path):
    write_files(tmp_path, {"a.cpp": OTHER_CONTESTANT})
    (file,) = np_core.compare(CONTEST, tmp_path / "a.cpp").files
    assert file.conclusion == "different"
    assert ("Indenting with tabs", "Indenting with 2 spaces") in [
        (it.habit, it.instead) for it in file.missing_habits
    ]
    shown = cli("compare", CONTEST, tmp_path / "a.cpp").stdout
    assert "different people" in shown and "as likely from someone else" in " ".join(shown.split())
    assert max(map(len, shown.splitlines())) <= 100


def test_no_style_passes_for_another_on_the_same_task():
    for style in CORPUS.iterdir():
        others = [it / "brackets.cpp" for it in CORPUS.iterdir() if it != style]
        assert "same" not in [
            file.conclusion for file in np_core.compare(style / "brackets.cpp", others).files
        ]


@pytest.mark.parametrize("name", ["disguised", "modern", "stranger"])
def test_compare_and_mine_give_one_ratio(name):
    asked = QUESTIONED / f"{name}.cpp"
    (scanned,) = np_core.scan(asked, settings=Settings(mine=CONTEST)).files
    probability = scanned.candidates[0].probability
    ratio = (LINE_UP - 1) * probability / (1 - probability)
    assert 10 ** np_core.compare(CONTEST, asked).log10_ratio == pytest.approx(ratio, rel=0.02)


def test_shared_starter_code_is_no_shared_style_and_hides_none(compared):
    stranger = compared(STARTER + text("brackets"), STARTER + OTHER_CONTESTANT)
    assert stranger.conclusion != "same" and "word for word" in stranger.notes[0]
    assert not any(habit.questioned.line <= STARTER.count("\n") for habit in stranger.shared_habits)
    assert compared(STARTER + text("brackets"), STARTER + text("gcd_list")).conclusion == "same"


def test_declared_starter_code_counts_for_nothing(compared, tmp_path):
    base = (write_files(tmp_path, {"base.cpp": STARTER}) / "base.cpp",)
    file = compared(STARTER + text("brackets"), STARTER + OTHER_CONTESTANT, base_code=base)
    assert file.log10_ratio < 0 and (file.shared_code, file.shared_habits) == (0, ())


@pytest.mark.parametrize(
    "change",
    [str, lambda it: re.sub(r"\btc\b", "round", it).replace("\t", "  "), lambda it: it + "int more;\n"],
)
def test_copies_are_said_to_be_and_give_no_ratio(compared, change):
    file = compared(text("brackets"), change(text("brackets")))
    assert (file.conclusion, file.log10_ratio, Path(file.copy_of).name) == ("inconclusive", None, "known.cpp")
    assert "are copies" in file.notes[0]


def test_a_file_among_the_known_ones_is_compared_with_the_others_alone():
    others = [it for it in CONTEST.iterdir() if it.name != "brackets.cpp"]
    (among,), (apart,) = (np_core.compare(it, CONTEST / "brackets.cpp").files for it in (CONTEST, others))
    assert among.copy_of.endswith("brackets.cpp") and apart.copy_of is None
    assert among.log10_ratio == pytest.approx(apart.log10_ratio, abs=0.01)


def test_own_files_do_not_carry_a_stranger_s(tmp_path):
    write_files(tmp_path, {"a.cpp": text("gcd_list"), "b.cpp": text("grid_paths")})
    own = np_core.compare(CONTEST / "brackets.cpp", tmp_path)
    assert own.conclusion == "same" and own.log10_ratio >= max(file.log10_ratio for file in own.files)
    mixed = np_core.compare(CONTEST / "brackets.cpp", write_files(tmp_path, {"c.cpp": OTHER_CONTESTANT}))
    assert mixed.conclusion == "inconclusive" and "both ways" in mixed.notes[0]


def test_another_kind_of_code_is_never_different(compared):
    file = compared(OTHER_CONTESTANT, example("modern"))
    assert file.conclusion == "inconclusive" and "another kind" in file.notes[0]


def test_file_as_people_save_it_has_the_same_ratio(compared):
    expected, windows = compared(text("brackets"), text("gcd_list")), text("gcd_list").replace("\n", "\r\n")
    for saved in (codecs.BOM_UTF8 + windows.encode(), windows.encode("utf-16")):
        assert compared(text("brackets"), saved) == expected


def test_what_cannot_be_compared_is_named_with_its_reason(tmp_path):
    write_files(
        tmp_path, {"in/=tiny.cpp": "int main() {}", "in/junk.cpp": b"\0\1", "in/a.cpp": text("gcd_list")}
    )
    result = cli("compare", CONTEST / "brackets.cpp", ".", "--format=csv", cwd=tmp_path / "in")
    assert [
        (it["path"], it["conclusion"], it["reason"]) for it in csv.DictReader(result.stdout.splitlines())
    ] == [
        ("'=tiny.cpp", "inconclusive", "it has too little code of its own"),
        ("a.cpp", "same", ""),
        ("junk.cpp", "inconclusive", "it is binary, not text"),
    ]
    assert "junk.cpp is left out: it is binary" in cli("compare", tmp_path / "in", QUESTIONED).stderr
    assert "it is binary" in cli("compare", CONTEST, tmp_path / "in/junk.cpp", status=2).stdout
    assert "no known file" in cli("compare", tmp_path / "in/junk.cpp", CONTEST, status=2).stderr


BANNER = "/* Algorithms 101, autumn term. Write your own solution below this line, and do not share it. */\n"
CHECKS = """bool valid(long long value, long long low, long long high) {
    if (value < low || value > high) { return false; }
    return (value - low) % 1 == 0 && high - low < 1000000007LL;
}
"""


@pytest.mark.parametrize("given", [BANNER, CHECKS])
def test_a_course_s_banner_or_a_few_given_lines_make_no_one_the_same(compared, given):
    assert compared(given + text("brackets"), given + OTHER_CONTESTANT).conclusion != "same"


def test_a_backup_among_the_known_files_changes_nothing(tmp_path):
    write_files(tmp_path, {"a.cpp": text("brackets"), "backup.cpp": text("brackets")})
    once, twice = (np_core.compare(it, CONTEST / "gcd_list.cpp") for it in (tmp_path / "a.cpp", tmp_path))
    assert once.log10_ratio == twice.log10_ratio
    scans = (
        np_core.scan(CONTEST / "gcd_list.cpp", settings=Settings(mine=it))
        for it in (tmp_path / "a.cpp", tmp_path)
    )
    assert len({scan.files[0].exposure.score for scan in scans}) == 1
