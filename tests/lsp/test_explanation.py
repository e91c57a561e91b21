"""The page that explains the number, and the words of hovers."""

import re
from pathlib import Path

from pygls.uris import to_fs_path

from np_core.habits.catalog import HABITS
from np_lsp.wording.blocks import Heading, Hyperlink, ListItem, QuotedPair, as_html, as_markdown
from np_lsp.wording.findings import in_editor_terms
from tests.lsp.test_server import CONTEST, coded
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES


async def test_each_mark_is_listed_with_a_link_to_its_line(connect, workspace):
    session = await connect(workspace, settings={"max-findings": 40})
    text = f"// one@example.org\n{CONTEST}// two@example.org\n".replace("\n", "\r\n")
    buffer = session.open(workspace / "a b.cpp", text)
    for _ in ("sound", "broken"):
        marks = await buffer.pushed()
        page = (await session.command("np.explain", buffer.uri))["text"]
        listed = re.findall(r"^- \[Line (\d+)\]\((\S+)\): (.*)$", page.partition("# Findings")[2], re.M)
        assert len(listed) == len(marks) > 2
        for (line, target, words), mark in zip(listed, marks, strict=True):
            assert int(line) == mark.range.start.line + 1 and target == f"{buffer.uri}#L{line}"
            assert mark.message.startswith(words)
        buffer.change("void f() {\r\n\r\n" + text)


async def test_a_hover_names_the_editors_command(connect, tmp_path):
    text = (
        "int g(int ,int);\nint f(int a ,int b) {\n"
        + "    a += g(a ,b) + g(b ,a);\n" * 6
        + "    return a;\n}\n"
    )
    buffer = (await connect(tmp_path)).open(tmp_path / "a.cpp", text)
    hover = await buffer.hover(coded(await buffer.pushed(), "comma-spacing").range.start)
    assert "np.hide" in hover and "np-cli" not in hover


def test_no_advice_speaks_of_the_terminal():
    for habit in HABITS.values():
        assert not re.search(r"np-cli|--[a-z]{2}", in_editor_terms(habit.advice, str)), habit.id


def test_users_text_stays_text_on_a_page():
    hostile = '<a href="command:run">x</a> [y](command:run) `\x1b'
    link = Hyperlink(hostile, "file:///a.cpp", 3, hostile)
    blocks = [Heading(hostile), hostile, [ListItem(hostile, link), QuotedPair(link, link)]]
    html = as_html(blocks)
    assert re.findall(r'<a href="(command:[\w.-]+)\?[\w%.-]+">', html) == ["command:np-lsp.goTo"] * 3
    assert html.count("<a ") == 3 and "\x1b" not in html
    assert re.findall(r"(?<!\\)\]\((.*?)\)", as_markdown(blocks)) == ["file:///a.cpp#L3"] * 3


async def test_a_high_number_has_its_reasons_with_a_link_to_both_sides(connect, tmp_path):
    known = EXAMPLES / "corpus" / "contest"
    mine = {f"mine/{file.name}": file.read_text() for file in known.glob("*.cpp") if file.stem != "brackets"}
    session = await connect(write_files(tmp_path, mine), settings={"mine": "mine", "ignore": list(HABITS)})
    buffer = session.open(tmp_path / "a.cpp", CONTEST.replace("\n", "\r\n"))
    score = int(re.search(r"\d+", await buffer.lens_with("Exposure"))[0])
    for _ in ("sound", "broken"):
        marks = await buffer.pushed()
        page = (await session.command("np.explain", buffer.uri))["text"]
        points = [int(number) for number in re.findall(r"^## .*: (\d+) points?$", page, re.M)]
        assert score > 50 and abs(sum(points) - score) <= 3 and "To lower it" in page
        quotes = re.findall(r"\]\((\S+)#L(\d+)\): ` (.*) `$", page, re.M)
        assert {uri == buffer.uri for uri, _, _ in quotes} == {True, False}
        for uri, line, code in quotes:
            text = buffer.text if uri == buffer.uri else Path(to_fs_path(uri)).read_text()
            assert text.split("\n")[int(line) - 1].strip() == code
        assert marks and {mark.code for mark in marks} == {"exposure"}
        for mark in marks:
            code = buffer.under(mark.range)
            assert (buffer.uri, str(mark.range.start.line + 1), code) in quotes
        buffer.change("void f() {\r\n\r\n" + buffer.text)


async def test_a_history_that_tells_no_one_apart_shows_no_third_person(connect, tmp_path):
    """Everyone writes in every style here."""
    repository = Repository.create(tmp_path / "project")
    people = ["author-a", "author-b", "author-c"]
    files = sorted((EXAMPLES / "corpus").glob("*/*.cpp"), key=lambda file: (file.name, file.parent))
    for number, file in enumerate(files):
        added = {f"{file.parent.name}-{file.name}": file.read_text()}
        repository.commit(people[number % 3], added, date=f"2020-01-01T00:{number:02}:00")
    session = await connect(repository.root, settings={"learn": "never", "author": "author-z"})
    buffer = session.open(repository.root / "new.cpp", CONTEST)
    await buffer.click("Learn the authors")
    for user in ("author-z", "author-a"):
        session.configure(learn="never", author=user)
        lens = await buffer.lens()
        page = await buffer.explained()
        marks = await buffer.pushed()
        hovers = [await buffer.hover(mark.range.start) or "" for mark in marks]
        assert "names no author" in await session.refusal("np.attack", buffer.uri)
        shown = [lens, page, *hovers, *(mark.message for mark in marks), *session.messages]
        assert "author-" not in " ".join(shown) and "disguise" not in lens
        assert "Author unknown" in page and "only known file" not in page
        assert ("Exposure" in lens) == ("of 100 toward you" in page) == (user in people)
