"""The HTML report, in a real browser that has no network."""

from dataclasses import replace
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from np_cli.formats import listings, render
from np_core.scanning.report import Command
from np_core.system.text import printable
from tests.browsers import CUT_OFF, launch_chromium
from tests.reports import NAMES, ODD_FILE, SCRIPT, SUBMISSIONS


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report. Any console message, error, dialog or request fails the test."""
    events, contexts, file = [], [], tmp_path / "report.html"

    def open_report(report, **options):
        file.write_text(render(report, "html"), "utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))
        page.on("request", lambda request: request.url == file.as_uri() or events.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert events == []


def paths(page):
    return page.locator("#overview tbody tr:not([hidden]) .path").all_text_contents()


def test_overview_starts_with_mismatches_and_sorts_and_filters(opened, reports):
    page = opened(reports[Command.SCAN])
    assert paths(page)[0] == printable(f"{NAMES['textbook']}/{ODD_FILE}")
    overview = page.locator("#overview")
    overview.get_by_role("button", name="File").click()
    ascending = paths(page)
    overview.get_by_role("button", name="File").click()
    assert paths(page) == ascending[::-1] and sorted(ascending) == sorted(map(printable, SUBMISSIONS))
    page.get_by_role("searchbox").fill("HONEST")
    assert paths(page) == ["=1+2/honest.cpp"]


def test_every_part_is_there_and_code_stays_text(opened, reports):
    page = opened(reports[Command.SCAN])
    expect(page.locator("#limits")).to_contain_text("It does not show")
    expect(page.locator("#skipped")).to_contain_text("it is binary")
    assert page.locator("table.matrix td.right").all_text_contents() == ["6"] * len(NAMES)
    assert page.locator(".plot .curve").count() == 4
    page.locator("#overview").get_by_role("link", name="honest.cpp").click()
    file = page.locator("details:target")
    source = file.locator("ol.code")
    assert source.locator("li").all_text_contents() == SUBMISSIONS["=1+2/honest.cpp"].splitlines()
    assert SCRIPT in source.text_content()
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


def test_a_file_that_no_one_claims_shows_its_habits_and_its_normal_form(opened, reports):
    page = opened(reports[Command.ROBUSTNESS])
    page.get_by_role("link", name="honest.cpp").click()
    source, normal_form = page.locator("details:target ol.code").all()
    expect(source.locator("mark").first).to_be_visible()
    expect(normal_form).to_contain_text("while (")


def test_an_attack_that_flipped_a_verdict_shows_its_diff(opened, reports):
    page = opened(reports[Command.ROBUSTNESS])
    expect(page.locator(".alert.failed")).to_contain_text("--min-robust")
    expect(page.locator("#file-1 details[open] .added").first).to_be_visible()


@pytest.mark.parametrize("command", Command)
def test_nothing_spills_off_a_phone(opened, reports, command):
    page = opened(reports[command], viewport={"width": 380, "height": 700})
    assert page.locator("html").evaluate("it => it.scrollWidth") <= 380
    assert page.evaluate(CUT_OFF) == []


def test_thousands_of_pairs_that_chance_could_give_add_little(reports):
    report = reports[Command.SCAN]
    (copy, *_) = report.copies
    pairs = (replace(copy, is_flagged=False),) * 20_000
    page = render(replace(report, copies=report.copies + pairs), "html")
    assert "19,500 more pairs" in page and len(page) < len(render(report, "html")) + 300_000


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_long_report_builds_a_file_when_it_is_opened(opened, reports, has_scripts, monkeypatch):
    colour = listings.source_lines  # the files are all alike, and colouring each would take most of the time
    coloured = cache(lambda text: list(colour(text)))
    monkeypatch.setattr(listings, "source_lines", lambda text, *_: coloured(text))
    report = reports[Command.SCAN]
    (entry,) = (entry for entry in report.entries if entry.result.path.endswith("honest.cpp"))
    count = 2_000 if has_scripts else 102
    entries = tuple(replace(entry, result=replace(entry.result, path=f"{n}.cpp")) for n in range(count))
    page = opened(replace(report, entries=entries, copies=()), java_script_enabled=has_scripts)
    last = page.locator(f"#file-{count}")
    if has_scripts:
        assert page.locator("ol.code").count() == 100
        page.locator(f"a[href='#file-{count}']").click()
    else:
        last.locator("summary").first.click()
    expect(last.locator("ol.code li").first).to_have_text(f"// {SCRIPT}")
    expect(last.locator("ol.code").first).to_be_visible()
