"""A case in the HTML report, as a teacher takes it to a hearing: in Chromium, and in Firefox."""

import re

import pytest

from tests.browsers import Chromium, Firefox
from tests.classes import STYLES, TASKS, past_work, troubled_class, with_pasted, work
from tests.repositories import write_files
from tests.support import cli

ACCUSED = "Blathix Omn"
OTHERS = re.compile("quorv|z.phlin|wumbric|oxlet|jorvexa|tull", re.IGNORECASE)
LUMINANCE = """(selector, property) => {
  const [r, g, b] = getComputedStyle(document.querySelector(selector))[property].match(/[\\d.]+/g);
  return (0.21 * r + 0.72 * g + 0.07 * b) / 255;
}"""


@pytest.fixture(scope="module")
def hearing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hearing")
    write_files(folder / "past", past_work()), write_files(folder / "in", troubled_class())
    cli("scan", "in", "--train-on", "past", "--format=html", "--sample=0", "-o", "report.html", cwd=folder)
    return folder / "report.html"


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def engine(request, tmp_path_factory):
    started = request.param(tmp_path_factory.mktemp("downloads"))
    yield started
    started.close()


@pytest.fixture
def page(engine, hearing):
    engine.open(hearing)
    return engine


def case(person):
    return f".case[data-person='{person}']"


def texts(page, selector):
    return page.run(f'Array.from(document.querySelectorAll("{selector}"), it => it.textContent)')


def test_each_habit_has_a_line_of_past_work_beside_it(page):
    assert texts(page, f"{case(ACCUSED)} h4")[:2] == [
        f"Unusual for {ACCUSED}",
        "Their habits that are missing",
    ]
    unusual, missing = (f"{case(ACCUSED)} .habits:nth-of-type({n}) tbody td" for n in (1, 2))
    assert all("in 0 of 5 past files" in cell for cell in texts(page, f"{unusual}:first-child"))
    assert all(re.search("in [45] of 5", cell) for cell in texts(page, f"{missing}:first-child"))
    places, quotes = (
        texts(page, f"{case(ACCUSED)} .habits td:last-child {it}") for it in (".path", ".quote")
    )
    assert len(places) >= 6
    for place, quote in zip(places, quotes, strict=True):
        task, line = re.fullmatch(rf"{ACCUSED}/(\w+)\.cpp:(\d+)", place).groups()
        assert task in TASKS and work(ACCUSED, task).split("\n")[int(line) - 1] == quote


def test_another_person_is_named_only_by_the_verdict(page):
    assert "It resembles Quorv Zéphlin's past work" in " ".join(texts(page, case(ACCUSED))[0].split())
    stranger = texts(page, case("Wumbric Oxlet"))[0]
    assert "Mismatch." in stranger and [name for name in STYLES if name in stranger] == ["Wumbric Oxlet"]


def test_a_copy_stands_beside_its_original_and_a_passage_is_marked(page):
    lefts = page.run(
        f'Array.from(document.querySelectorAll("{case(ACCUSED)} .copy ol"), it => it.offsetLeft)'
    )
    assert len(lefts) == 2 and lefts[1] > lefts[0] + 300
    own, other = (texts(page, f"{case(ACCUSED)} .copy .columns > :nth-child({n}) .marked") for n in (1, 2))
    assert own == other and len(own) > 10
    text, (first, last) = with_pasted(work("classic-c"))
    assert texts(page, f"{case('Jorvexa Tull')} .marked") == text.split("\n")[first - 1 : last]


def test_terms_are_explained_and_bytes_are_marked(page):
    shown = page.run("document.body.innerText")
    assert "4 analysed in full" in shown
    assert not re.search(r"\d ok\b", shown) and "does not show that the work is honest" in shown
    assert "caf\ufffd" in shown and "udce9" not in shown
    assert texts(page, ".matrix .axis") == ["Best candidate", "Written by"]


@pytest.mark.parametrize("how", ["choose", "type"])
def test_a_printed_case_has_no_one_else_in_it(page, how):
    assert OTHERS.search(page.printed())
    page.choose("#person", ACCUSED) if how == "choose" else page.type("#filter", "blathix")
    printed = page.printed()
    assert OTHERS.findall(printed) == []
    assert all(words in printed for words in (ACCUSED, "another student", "Unusual for", "It does not show"))


def test_a_filter_goes_by_a_persons_own_name_and_not_by_a_mention(page):
    page.type("#filter", "quorv")
    assert texts(page, "#overview tbody tr:not([hidden]) .path") == ["in/Quorv Zéphlin/main.cpp"]
    assert page.run("document.querySelectorAll('.case:not([hidden])').length") == 1


def test_a_saved_case_has_no_one_else_in_it(page):
    saved = page.download(f"{case(ACCUSED)} [data-action=save]")
    assert OTHERS.findall(re.sub("</?i[^>]*>", "", saved.read_text())) == []
    page.open(saved)
    assert "Unusual for" in page.run("document.body.innerText")
    assert page.run("getComputedStyle(document.querySelector('.quote')).display") == "block"


def test_back_returns_the_focus_to_the_link(page):
    page.enter("#people tbody tr:nth-child(2) a")
    page.wait_for("document.activeElement.matches('.person')")
    page.back()
    page.wait_for("document.activeElement.matches('#people tbody tr:nth-child(2) a')")


def test_it_reads_on_a_phone_in_the_dark(engine, hearing):
    engine.open(hearing, width=390, is_dark=True)
    assert engine.run("innerWidth") == 390 and engine.run("document.documentElement.scrollWidth") <= 390
    boxes = "Array.from(document.querySelectorAll('.scrolls, .exhibit'))"
    assert not engine.run(f"{boxes}.some(it => it.scrollWidth > it.clientWidth)")
    assert engine.run(f"({LUMINANCE})('body', 'backgroundColor')") < 0.15
    assert engine.run(f"({LUMINANCE})('.marked', 'backgroundColor')") < 0.25
    for selector in ("body", ".quiet", ".k", ".c", ".badge.mismatch", "a"):
        assert engine.run(f"({LUMINANCE})('{selector}', 'color')") > 0.6
