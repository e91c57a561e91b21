"""Every count and quoted line of 100 seeded cases, as a browser shows it, against the files."""

from collections import Counter

import pytest

from tests.browsers import Chromium
from tests.by_eye import lines_showing
from tests.classes import PASTED
from tests.random_work import Writer
from tests.repositories import write_files
from tests.support import cli

STUDENTS, PAST_FILES, ROUNDS = 20, 3, 5
STARTER = Writer("teacher").function("given", statements=6)
CASES = """Array.from(document.querySelectorAll(".case"), (one) => {
  const texts = (part, selector) => Array.from(part.querySelectorAll(selector), (found) => found.textContent);
  const cell = (part) => Object.fromEntries(
    ["title", "count", "path", "quote"].map((name) => [name, texts(part, `.${name}:not(.path *)`)]));
  const styles = Array.from(one.querySelector("ol.code").children, (line) => line.className);
  const lines = (style) => styles.flatMap((found, place) => (found.includes(style) ? [place + 1] : []));
  const rows = Array.from(one.querySelectorAll(".habits tbody tr"), (row) => (
    [row.closest("table").dataset.kind, ...Array.from(row.cells, cell)]));
  return { person: one.dataset.person, marked: lines("marked"), starter: lines("starter"), rows };
})"""


@pytest.fixture
def browser(tmp_path):
    started = Chromium(tmp_path)
    yield started
    started.close()


def hand_in(writers, number, round_number):
    """Some are a classmate's work, some have a paste, and in every other round all have starter code."""
    trouble = (number + round_number) % 5
    writer = writers[number - 1] if trouble == 0 else writers[number]
    inserted = PASTED if trouble == 1 and number < 10 else ""
    return writer.program(inserted=inserted + (STARTER if round_number % 2 else ""))[0]


def past_count(title, texts):
    counts = [len(lines_showing(title, text)) for text in texts]
    files = f"in {len(counts) - counts.count(0)} of {len(counts)} past files"
    return f"on {lines(sum(counts))}, {files}" if any(counts) else files


def lines(count):
    return f"{count} line" if count == 1 else f"{count} lines"


def check_quote(cell, title, text):
    number = int(cell["path"][0].rpartition(":")[2])
    assert cell["quote"] == [text.split("\n")[number - 1]]
    assert number in lines_showing(title, text)
    return number


def check_row(row, case, text, past):
    kind, habit, here, there = row
    (title,) = habit["title"]
    shown = lines_showing(title, text)
    if kind == "missing":
        assert here["count"] == ["nowhere"] and not shown
    else:
        counted = shown & set(case["marked"]) if kind == "passage" else shown - set(case["marked"])
        counted -= set(case["starter"])
        assert here["count"] == [f"on {lines(len(counted))}"]
        assert check_quote(here, title, text) in counted
    path = there["path"][0].rpartition(":")[0]
    owner = path.partition("/")[0]
    assert (owner != case["person"]) == (kind == "resemblance")
    theirs = [old for name, old in past.items() if name.startswith(f"{owner}/")]
    titles = [title, *there["title"]]
    assert there["count"] == [past_count(title, theirs) for title in titles]
    check_quote(there, titles[-1], past[path])
    # What each table's own sentence says.
    assert sum(bool(lines_showing(titles[-1], old)) for old in theirs) > len(theirs) / 2
    assert kind != "unusual" or there["count"][0].startswith("in 0 of")


def test_each_count_and_quoted_line_is_true_of_the_files(browser, tmp_path):
    writers = [Writer(seed) for seed in range(STUDENTS)]
    names = [f"Pupil {chr(ord('A') + number) * 3}" for number in range(STUDENTS)]
    past = {
        f"{name}/{task}.cpp": writer.program()[0]
        for name, writer in zip(names, writers, strict=True)
        for task in range(PAST_FILES)
    }
    cli("train", write_files(tmp_path / "past", past), "-o", "class.npz", cwd=tmp_path)
    seen = Counter()
    for round_number in range(ROUNDS):
        new = {name: hand_in(writers, number, round_number) for number, name in enumerate(names)}
        folder = write_files(
            tmp_path / f"in{round_number}", {f"{name}/main.cpp": new[name] for name in names}
        )
        cli("scan", folder.name, "-m", "class.npz", "--format=html", "-o", "report.html", cwd=tmp_path)
        browser.open(tmp_path / "report.html")
        for case in browser.run(CASES):
            assert case["rows"]
            assert bool(case["starter"]) or not round_number % 2
            seen["case"] += 1
            for row in case["rows"]:
                check_row(row, case, new[case["person"]], past)
                seen[row[0]] += 1
    assert seen.pop("case") == 100
    assert set(seen) == {"passage", "unusual", "changed", "missing", "usual", "resemblance"}
