"""Copies by their kind, groups, known solutions, and the pairs that chance could give."""

import re

import numpy as np
import pytest

from np_core.features.overlaps import overlaps
from np_core.system.arrays import union
from tests.classes import PASTED, STYLES, TASKS, work, zipped
from tests.repositories import write_files
from tests.support import cli, cli_json

HONEST = {f"{style}/main.cpp": work(style) for style in (*STYLES.values(), "object-oriented")}
PROGRAM = f"#include <bits/stdc++.h>\n{PASTED}int main() {{ return dijkstra({{{{}}}}, 0)[0]; }}\n"

GREEDY = """\
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> talks(n);
    for (int i = 0; i < n; i++) {
        cin >> talks[i].second >> talks[i].first;
    }
    sort(talks.begin(), talks.end());
    int count = 0;
    int end = -1;
    int busy = 0;
    for (int i = 0; i < n; i++) {
        if (talks[i].second >= end) {
            count++;
            busy += talks[i].first - talks[i].second;
            end = talks[i].first;
        }
    }
    cout << count << " " << busy << endl;
    return 0;
}
"""
ALSO_GREEDY = """\
#include <bits/stdc++.h>

int main()
{
  int Total; std::cin >> Total;
  std::vector<std::pair<int,int> > Slots(Total);
  int K = 0;
  while (K < Total)
  {
    std::cin >> Slots[K].second;
    std::cin >> Slots[K].first;
    ++K;
  }
  std::sort(Slots.begin(), Slots.end());
  int Taken = 0, Free = 0, Used = 0;
  for (int J = 0; J < Total; ++J)
    if (Slots[J].second >= Free)
    {
      Taken += 1;
      Used = Used + Slots[J].first - Slots[J].second;
      Free = Slots[J].first;
    }
  std::cout << Used << "\\n" << Taken << "\\n";
}
"""


@pytest.fixture
def scan(tmp_path):
    def run(files, *options):
        write_files(tmp_path / "in", files)
        return cli_json("scan", "in", "--labels=folders", *options, cwd=tmp_path)

    return run


def renamed(text, mark):
    return re.sub(r"\b([A-Z][a-z]+)_([A-Z][a-z]+)\b", rf"\g<2>{mark}", text.replace("\t", "  "))


def test_each_copy_has_its_kind(scan):
    files = {"a/main.cpp": PROGRAM, "b/main.cpp": renamed(PROGRAM, 1), "c/main.cpp": work("modern")}
    kinds = {tuple(copy["claimed"]): copy["kind"] for copy in scan(HONEST | files)["copies"]}
    assert kinds == {("a", "b"): "written", ("c", "modern"): "identical"}


def test_copied_code_that_is_not_called_yet_is_found(scan):
    unused = f"#include <bits/stdc++.h>\n{PASTED}int main() {{ return 0; }}\n"
    (copy,) = scan(HONEST | {"a/main.cpp": unused, "b/main.cpp": renamed(unused, 1)})["copies"]
    assert copy["claimed"] == ["a", "b"]


def test_two_obvious_solutions_are_no_copy_but_may_be_listed(scan):
    assert scan(HONEST | {"a/main.cpp": GREEDY, "b/main.cpp": ALSO_GREEDY})["copies"] == []
    listed = scan({}, "--min-share=0.1")["copies"]
    assert ["a", "b"] in [copy["claimed"] for copy in listed]
    assert not any(copy["is_flagged"] for copy in listed)
    shares = [copy["share"] for copy in listed]
    assert shares == sorted(shares, reverse=True) and min(shares) >= 0.1


def test_a_listed_pair_is_no_flag_in_any_format(scan, tmp_path):
    scan(HONEST | {"a/main.cpp": GREEDY, "b/main.cpp": ALSO_GREEDY})
    command = "scan", "in", "--labels=folders", "--min-share=0.1"
    text = cli(*command, cwd=tmp_path).stdout
    assert "No copy was found" in text and "Also alike" in text
    assert "copied-code" not in cli(*command, "--format=github", cwd=tmp_path).stdout


def test_five_students_with_one_solution_are_one_item(scan, tmp_path):
    others = {
        f"{style}-{task}/main.cpp": work(style, task) for style in STYLES.values() for task in TASKS[:2]
    }
    ring = {f"s{number}/main.cpp": renamed(PROGRAM, number) for number in range(5)}
    (group,) = scan(others | ring)["groups"]
    assert group["paths"] == [f"in/{name}" for name in ring]
    text = " ".join(cli("scan", "in", "--labels=folders", cwd=tmp_path).stdout.split())
    assert "To look at: 1 group of copies." in text and text.count("in/s3/main.cpp") == 1


@pytest.mark.parametrize("known", ["old", "old.zip", "old/2019/paths.cpp"])
def test_a_copy_of_a_known_solution_is_found_with_no_past_work(scan, tmp_path, known):
    old = {"2019/paths.cpp": PROGRAM, "2020/paths.cpp": work("modern", "brackets"), "2021/b.cpp": GREEDY}
    write_files(tmp_path, {"old.zip": zipped(old | {"2022/b.cpp": GREEDY})})
    write_files(tmp_path / "old", old)
    report = scan(HONEST | {"a/main.cpp": renamed(PROGRAM, 1)}, "--known", known)
    (copy,) = report["copies"]
    assert (
        copy["claimed"] == ["a", None] and copy["is_of_known"] and copy["paths"][1].endswith("2019/paths.cpp")
    )
    assert all(file["path"].startswith("in/") for file in report["files"])


def test_a_lone_file_is_set_against_the_known_solutions(tmp_path):
    write_files(tmp_path, {"a.cpp": renamed(PROGRAM, 1), "old/b.cpp": PROGRAM})
    (copy,) = cli_json("scan", "a.cpp", "--known=old", cwd=tmp_path)["copies"]
    assert copy["paths"] == ["a.cpp", "old/b.cpp"]


@pytest.mark.parametrize(
    ("known", "cause"), [("gone", "do not exist"), ("notes", "no C or C++ files"), ("in", "the very files")]
)
def test_known_solutions_that_cannot_serve_are_an_error(tmp_path, known, cause):
    write_files(tmp_path, {"notes/a.txt": "", "in/a.cpp": PROGRAM})
    assert cause in " ".join(cli("scan", "in", "--known", known, cwd=tmp_path, status=2).stderr.split())


def test_a_newcomer_who_copies_past_work_is_not_taken_for_its_author(scan, tmp_path):
    write_files(tmp_path / "past", {"old/main.cpp": PROGRAM, "older/main.cpp": GREEDY})
    copied = PROGRAM.replace("return dijkstra", 'std::puts("Distance:"); return 1 + dijkstra')
    (copy,) = scan(HONEST | {"a/main.cpp": copied}, "--train-on=past")["copies"]
    assert copy["claimed"] == ["a", "old"] and copy["is_of_past_work"]


def test_the_index_gives_what_comparing_every_pair_would():
    random = np.random.default_rng(0)
    files = [union([random.integers(0, 900, 120).astype(np.uint32)]) for _ in range(40)]
    holders = np.bincount(np.concatenate(files))
    weights = np.where(holders < 8, np.maximum(holders - 1, 1) ** -0.5, 0)
    shares = {}
    for second in range(len(files)):
        for first in range(second):
            shared = weights[np.intersect1d(files[first], files[second])].sum()
            if shared > 4.001:
                shares[first, second] = shared / np.sqrt(
                    weights[files[first]].sum() * weights[files[second]].sum()
                )
    found = overlaps(files, [], np.arange(40), common_from=8)
    indexed = found.of_pairs(found.pairs(found.weights > 4.001))
    assert len(shares) > 100
    assert {pair: overlap.share for pair, overlap in indexed.items()} == pytest.approx(shares, rel=1e-4)


def test_a_known_solution_that_half_of_the_class_copied_is_no_starter_code(scan, tmp_path):
    write_files(tmp_path, {"old/paths.cpp": PROGRAM})
    ring = {f"s{number}/main.cpp": f"// Student {number}\n{PROGRAM}" for number in range(7)}
    report = scan(HONEST | ring, "--known=old")
    assert sorted(copy["claimed"][0] for copy in report["copies"] if copy["is_of_known"]) == [
        f"s{number}" for number in range(7)
    ]


def test_a_copy_that_is_split_over_files_is_found(scan):
    pieces = [
        "int gcd(int a, int b) {\n while (b != 0) { int r = a % b; a = b; b = r; }\n"
        " return a < 0 ? -a : a;\n}\n",
        "int digits(long n) {\n int sum = 0;\n do { sum += n % 10 * 3 - 1; } while ((n /= 10) > 7);\n"
        " return sum;\n}\n",
        "int up(char *s) {\n int k = 0;\n for (; *s; ++s) if (*s > 96) { *s -= 32; k |= 2; }\n"
        " return k;\n}\n",
    ]
    split = {f"a/part{number}.c": piece for number, piece in enumerate(pieces)}
    copies = scan(HONEST | split | {"b/all.c": "".join(pieces)})["copies"]
    assert [copy["claimed"] for copy in copies] == [["a", "b"]] * 3
