"""What is shown while someone types."""

import pytest

import np_core
from tests.editing import until
from tests.lsp.test_server import CONTEST, MODERN, coded


def marked(buffer, diagnostics):
    return [(it.message, buffer.under(it.range)) for it in diagnostics]


@pytest.mark.parametrize("header", ["", '#include "absent.h"\n'])
async def test_findings_move_with_the_text_while_it_is_broken(connect, workspace, header):
    session = await connect(workspace, settings={"max-findings": 40})
    text = (header + CONTEST).replace("\n", "\r\n")
    buffer = session.open(workspace / "a.cpp", text)
    before, lens = marked(buffer, await buffer.pushed()), await buffer.lens()
    assert any(message.startswith("The name") for message, _ in before)
    for typed in ("void f() {\r\n\r\n", "void f() {\r\n\r\n if (", "/* 😀\r\n"):
        buffer.change(text.replace("#define rep", typed + "\r\n#define rep"))
        assert marked(buffer, await buffer.pushed()) == before
        assert await buffer.lens() == lens.rpartition(" | ")[0] + " | As before the error"
    buffer.change("/*" + text)
    assert marked(buffer, found := await buffer.pushed()) == before
    session.configure(**{"max-findings": 41})
    await buffer.lens()
    assert marked(buffer, await buffer.pushed()) == before
    assert "Macros for loops" in await buffer.hover(coded(found, "macro").range.start)

    buffer.change("// someone@example.org\r\n{" + text)
    assert marked(buffer, await buffer.pushed())[1:] == before
    assert buffer.under(coded(await buffer.pushed(), "identity").range) == "someone@example.org"
    buffer.change(text.replace("rep(", "each("))
    assert any("(each)" in it.message for it in await buffer.pushed())


@pytest.mark.parametrize("header", ["", '#include "absent.h"\n'])
async def test_broken_lines_with_paired_brackets_take_no_finding_away(connect, workspace, header):
    buffer = (await connect(workspace)).open(workspace / "a.cpp", header + CONTEST)
    before = marked(buffer, await buffer.pushed())
    draft = "".join(f"\tint half_typed_{n} = not_yet_written(first, second) +\n" for n in range(3))
    buffer.change(buffer.text.replace("main(){\n", "main(){\n" + draft))
    assert marked(buffer, await buffer.pushed()) == before
    assert (await buffer.lens()).endswith("As before the error")


@pytest.mark.parametrize(("comments", "workers"), [(0, 1), (400, 2)], ids=["short", "long"])
async def test_after_a_pause_the_findings_are_those_of_scan(connect, workspace, model, comments, workers):
    """A long file gets them from a second worker, so that the first is free for the next edit."""
    path = workspace / "a.cpp"
    text = CONTEST + "// one more line of remarks\n" * comments
    buffer = (await connect(workspace)).open(path, text)
    await buffer.pushed()
    buffer.change(text.replace("main(){", 'main() { for (double x = 0; x < 9; x += .5) puts("");'))
    assert buffer.text != text
    await buffer.lens()
    assert len(buffer.session.workers()) == workers
    path.write_text(buffer.text)
    scanned = np_core.scan(path, model=model).files[0]
    explained = await buffer.explained()
    assert f"{min(scanned.exposure.views['strict'], 99):.0f} by its structure alone" in explained
    expected = [it.message for it in scanned.findings]
    await until(
        lambda: (
            [it.message.rpartition(". ")[0] for it in buffer.session.published[-1].diagnostics] == expected
        )
    )


async def test_a_header_that_stays_missing_does_not_freeze_the_findings(connect, workspace):
    buffer = (await connect(workspace)).open(workspace / "a.cpp", MODERN)
    await buffer.pushed()
    buffer.change('#include "absent.h"\n' + MODERN)
    assert (await buffer.lens()).endswith("As before the error")
    buffer.change(buffer.text + "".join(f"int added{n}(int a) {{ return a + {n}; }}\n" for n in range(5)))
    assert (await buffer.lens()).endswith("Has errors")


async def test_a_half_typed_statement_keeps_the_findings_and_marks_a_new_address(connect, workspace):
    buffer = (await connect(workspace, settings={"max-findings": 40})).open(workspace / "a.cpp", CONTEST)
    before = marked(buffer, await buffer.pushed())
    buffer.change(CONTEST + "int added // someone@example.org\n")
    found = await buffer.pushed()
    assert buffer.under(coded(found, "identity").range) == "someone@example.org"
    assert marked(buffer, found)[1:] == before
    assert (await buffer.lens()).endswith("As before the error")
    buffer.change(CONTEST + "int added; // someone@example.org\n")
    assert buffer.under(coded(await buffer.pushed(), "identity").range) == "someone@example.org"
    assert "error" not in await buffer.lens()
