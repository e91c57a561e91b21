"""Findings and the exposure score, as `scan` gives them."""

import codecs
import re
from dataclasses import replace
from pathlib import Path

import pytest

import np_core
from np_core import Settings
from np_core.habits.habit import Key
from np_core.habits.subject import Subject
from np_core.habits.survey import spot_habits
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, QUESTIONED, ROOT, cli, cli_json, parsed

CONTEST = (EXAMPLES / "corpus" / "contest" / "brackets.cpp").read_text()
ODD = "bool either(bool a, bool b) { return a or b; }\nbool seen = either(1, 0);\n"
ALL = Settings(max_findings=1000)
PRINTS = '#include <cstdio>\nint main() {\n  puts("a");%s\n  return puts("b") and 0;\n}\n'


@pytest.fixture
def scanned(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def scan(content, model=None, settings=ALL):
        Path("a.cpp").write_bytes(content.encode() if isinstance(content, str) else content)
        return np_core.scan("a.cpp", model=model, settings=settings).files[0]

    return scan


def rules(file):
    return [finding.rule for finding in file.findings]


def finding(file, start):
    return next(found for found in file.findings if found.habit.startswith(start))


def test_finding_has_its_range_evidence_and_depth(scanned, model):
    file = scanned(CONTEST, model, replace(ALL, author="contest"))
    loops = finding(file, "Macros for loops")
    assert (loops.line, loops.column, loops.end_line, loops.end_column) == (3, 9, 3, 12)
    assert (loops.depth, loops.fix, loops.places) == ("surface", "safe", 3)
    assert loops.message == (
        "Macros for loops (rep): in 6 of your 6 files, 0% of other authors' and 18% of contest programs; "
        f"adds {int(loops.points)} points toward you"
    )
    assert (finding(file, "The name MX").depth, finding(file, "The name MX").fix) == ("deep", None)


def test_strongest_few_come_first_and_share_the_score(scanned, model):
    file = scanned(CONTEST, model, Settings(max_findings=4))
    points = [found.points for found in file.findings]
    assert len(points) == 4
    assert points == sorted(points, reverse=True)
    assert 0 < sum(points) <= file.exposure.score
    assert file.exposure.readers["as-written"] == max(file.exposure.views.values()) > 80
    assert file.exposure.score == max(file.exposure.readers.values())


def test_exposure_is_toward_the_user_or_says_why_not(tmp_path, model_file):
    repository = Repository.create(tmp_path)
    (tmp_path / "a.cpp").write_text(CONTEST)

    def exposure(*options):
        return cli_json("scan", "--model", model_file, *options, cwd=tmp_path)["files"][0]["exposure"]

    repository.git("config", "user.name", "Modern")
    own = exposure()
    assert (own["author"], own["is_user"], own["note"]) == ("modern", True, None)
    assert own["score"] < 10
    other = exposure("--author", "author-z")
    assert (other["author"], other["is_user"]) == ("contest", False)
    assert "author-z is not in the model" in other["note"]


def test_without_a_model_the_background_is_named(scanned):
    file = scanned(CONTEST, settings=Settings())
    assert file.exposure is None
    assert "macro" in rules(file)
    assert all("% of contest programs" in it.message for it in file.findings)


def test_model_that_counted_no_habits_borrows_the_background():
    old = np_core.load_model(ROOT / "tests" / "released" / "format-1.npz")
    (file,) = np_core.scan(QUESTIONED / "modern.cpp", model=old).files
    assert file.exposure.author == "modern"
    assert re.match(r"in (under )?\d+% of \w+ \w+;", file.findings[0].evidence)


def test_finding_points_at_the_macro_s_use_in_characters(scanned):
    found = finding(
        scanned('#include <cstdio>\n#define SHOW(it) puts(it)\nvoid f() { /* 😀 */ SHOW("a"); }'),
        "C-style output",
    )
    assert (found.line, found.column, found.end_line, found.end_column) == (3, 20, 3, 29)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("// mail someone@example.org please", "someone@example.org"),
        ("/* @author Author Z */", "@author Author Z"),
        ('auto path = "/home/author-z/in.txt";', "/home/author-z"),
        ("// see github.com/author-z", "github.com/author-z"),
        ("// tuned for Author_Y once", "Author_Y"),
    ],
)
def test_names_and_addresses_come_first(scanned, text, shown):
    first = scanned(f"{text}\n{CONTEST}", settings=Settings(author="author y")).findings[0]
    assert (first.rule, text[first.column - 1 : first.end_column - 1]) == ("identity", shown)


def test_file_as_people_save_it_has_the_same_findings(scanned, model):
    windows = CONTEST.replace("\n", "\r\n")
    expected = scanned(CONTEST, model).findings
    for saved in (windows, codecs.BOM_UTF8 + windows.encode(), windows.encode("utf-16")):
        assert scanned(saved, model).findings == expected


@pytest.mark.parametrize(
    ("code", "is_shown"),
    [
        (PRINTS % "", True),
        (PRINTS % " // np: ignore[macro, operator-word]", True),
        (
            PRINTS.replace("0;", "0;%s").replace('");%s', '");') % " // np: ignore[macro, operator-word]",
            False,
        ),
        ("// np: ignore[operator-word]\n" + PRINTS % "", False),
        ("// np: ignore[macro]\n" + PRINTS % "", True),
        ("/* np: ignore */\n" + PRINTS % "", False),
        (PRINTS % ' puts("// np: ignore");', True),
    ],
)
def test_comment_silences_its_line_or_its_file(scanned, code, is_shown):
    assert ("operator-word" in rules(scanned(code))) == is_shown


def test_settings_silence_and_limit(tmp_path):
    (tmp_path / "a.cpp").write_text(CONTEST + "signed f(register int a) { return a or 1; }\n")
    (tmp_path / "np.toml").write_text('ignore = ["macro"]\nmax-findings = 2')
    findings = cli_json("scan", cwd=tmp_path)["files"][0]["findings"]
    assert len(findings) == 2
    assert "macro" not in [found["rule"] for found in findings]
    assert "no habit 'macros'" in cli("scan", "--ignore", "macros", cwd=tmp_path, status=2).stderr


BANNERS = [
    "// Copyright (c) 2020 The Example Authors.\n//\n// Licensed under the Example\n// License;\n//\n"
    "//    http://example.org/licenses/1.0\n\n",
    "/*\n * This program is free software, under the terms of the Example\n * Public License;\n */\n",
    "// SPDX-License-Identifier: MIT\n\n// Copyright 2020 Example, Inc.\n\n\n",
]


def _without_line_numbers(exposure):
    reasons = [
        (reason.channel, reason.points, [(line.text, line.points) for line in reason.lines])
        for reason in exposure.reasons
    ]
    return replace(exposure, reasons=()), reasons


@pytest.mark.parametrize("banner", BANNERS)
def test_a_licence_banner_changes_no_answer_and_no_habit(scanned, model, banner):
    plain, licensed = (scanned(text, model) for text in (CONTEST, banner + CONTEST))
    assert licensed.views == plain.views
    assert _without_line_numbers(licensed.exposure) == _without_line_numbers(plain.exposure)
    assert [found.message for found in licensed.findings] == [found.message for found in plain.findings]


def test_a_banner_hides_neither_a_person_nor_the_comment_after_it(scanned):
    text = "// Copyright 2020 author-a\n//\n// int unused;\nint main() {}\n"
    assert finding(scanned(text), "An author's").line == 1
    (commented_out,) = spot_habits(Subject(parsed(text)))[Key("comment", "code")]
    assert text[commented_out.start : commented_out.end] == "// int unused;"


LIBRARY = """#include <cstddef>
#include <string>
#include <vector>

namespace text
{
// Splits a line at each separator.
std::vector<std::string> splitFields(const std::string& inputLine, char separator)
{
    std::vector<std::string> fields(1);
    for (std::size_t i = 0; i < inputLine.size(); ++i)
    {
        if (inputLine[i] == separator)
        {
            fields.emplace_back();
            continue;
        }
        fields.back() += inputLine[i];
    }
    return fields;
}
}  // namespace text
"""


def test_a_clean_conventional_file_has_no_finding(scanned):
    assert rules(scanned(LIBRARY)) == []
    assert rules(scanned(LIBRARY.replace("== separator", "== separator and i"))) == ["operator-word"]


def test_what_the_project_s_other_authors_do_too_is_no_finding(scanned, tmp_path):
    for style in ("contest", "classic-c"):
        files = (EXAMPLES / "corpus" / style).iterdir()
        write_files(tmp_path / "past" / style, {it.name: it.read_text() + ODD for it in files})
    assert "operator-word" in rules(scanned(CONTEST + ODD))
    assert "operator-word" not in rules(scanned(CONTEST + ODD, np_core.train(tmp_path / "past").model))


def test_points_never_add_up_to_more_than_the_score(model):
    for file in np_core.scan([QUESTIONED, EXAMPLES / "corpus"], model=model, settings=ALL).files:
        assert sum(found.points or 0 for found in file.findings) <= file.exposure.score
