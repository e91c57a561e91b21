"""Results, cancelling, refusals and explanations, through the real server."""

import asyncio
import re
import stat

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled

from tests.editing import until
from tests.lsp.test_server import CONTEST, MODERN, coded
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED, normal_form

ENDLESS = {"form": "standard", "mode": "matched", "budget": 10**9}


async def test_results_say_what_they_are_and_leave_the_focus(connect, workspace):
    session = await connect(workspace)
    buffer = session.open("untitled:Untitled-1", CONTEST)
    result = await session.command("np.showNormalForm")
    await until(lambda: session.client.shown_documents)
    note, _, text = session.shown().read_text().partition("\n\n")
    assert text == result["text"] == normal_form(CONTEST)
    assert max(map(len, note.splitlines())) <= 43  # as fits beside the file in 1,400 pixels
    assert "so is code that nothing uses" in " ".join(note.replace("//", "").split())

    result = await session.command("np.attack", buffer.uri, {"form": "raw"})
    assert (result["success"], result["before"], result["original"]) == (True, "contest", CONTEST)
    assert "no disguise makes code anonymous" in await session.told("A disguise was found")
    assert "\n-#define rep" in session.shown().read_text()
    assert not session.shown().stat().st_mode & stat.S_IWUSR
    assert [it.take_focus for it in session.client.shown_documents] == [False, False]


async def test_a_double_click_starts_one_attack(connect, workspace):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", CONTEST)
    one, two = await asyncio.gather(
        *(session.command("np.attack", buffer.uri, {"form": "raw"}) for _ in "12")
    )
    assert one == two and one["success"]
    assert len(session.client.progress_reports) == len(session.client.shown_documents) == 1


@pytest.mark.parametrize("way", ["progress bar", "request", "off switch"])
async def test_an_attack_reports_progress_and_is_cancelled_quietly(connect, workspace, way):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", CONTEST)
    attack = session.command("np.attack", buffer.uri, ENDLESS, request_id="attack")
    token = await session.progress_token("Attacking")
    steps = session.client.progress_reports[token]
    await until(lambda: len(steps) > 1)
    buffer.change(MODERN)
    assert "Likely author: modern" in await buffer.lens()
    workers = len(session.workers())
    if way == "request":
        session.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams("attack"))
        with pytest.raises(JsonRpcRequestCancelled):
            await attack
    else:
        if way == "off switch":
            session.configure(enable=False)
        else:
            session.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        assert await attack is None
    await until(lambda: steps[-1].kind == "end" and len(session.workers()) < workers)
    assert session.messages == []


async def test_a_refusal_is_one_sentence_with_the_next_step(connect, tmp_path):
    session = await connect(write_files(tmp_path, {"a.cpp": CONTEST, "empty/notes.txt": ""}))
    buffer, broken = session.open(tmp_path / "a.cpp", CONTEST), session.open(tmp_path / "b.cpp", "int f( {")
    for step, *command in [
        ("Open a C or C++ file", "np.showNormalForm", None),
        ("run np.compare first", "np.attack", buffer.uri),
        ("run np.compare instead", "np.train", buffer.uri),
        ("pick a folder of code", "np.compare", buffer.uri, {"mine": "empty"}),
        ("put right what is wrong (line 1", "np.hide", broken.uri),
        ("No disguise can be tried until b.cpp compiles", "np.attack", broken.uri),
    ]:
        message = await session.refusal(*command)
        assert step in message and ". " not in message
    with pytest.raises(JsonRpcException, match="budget"):
        await session.command("np.attack", buffer.uri, {"budget": 0})


async def test_the_lens_is_short_and_a_click_explains_its_number(connect, workspace):
    session = await connect(workspace, settings={"author": "modern"})
    for path in sorted(QUESTIONED.glob("*.cpp")):
        buffer = session.open(workspace / path.name, path.read_text())
        lens = await buffer.lens()
        (score,) = re.findall(r"\d+(?: of 100|%)", lens)
        assert len(lens) <= 100
        text = " ".join((await buffer.click("Exposure"))["text"].split())
        assert (
            f"Exposure: {score} toward you" in text and "how strongly this file's style points to you" in text
        )
        assert "can be lower than the exposure" in text and "how the program is built" in text
    assert session.shown().suffix == ".md"


async def test_findings_name_what_they_mark_and_leave_common_names(connect, tmp_path):
    code = """#include <bitset>
#include <cstdio>
int main() {
    int zork = NUMBER;
    std::bitset<8> bits;
    for (int i = 0; i < 3; i++) bits.flip(i);
    while (zork > 0) { --zork; bits.flip(zork % 8); }
    return bits.none();
}
"""
    write_files(tmp_path, {f"mine/{n}.cpp": code.replace("NUMBER", f"{n}" + " + zork" * n) for n in range(4)})
    session = await connect(tmp_path, settings={"mine": "mine", "max-findings": 40})
    buffer = session.open(tmp_path / "a.cpp", code.replace("NUMBER", "9"))
    await buffer.lens_with("Exposure")
    found = {it.message.partition(":")[0]: buffer.under(it.range) for it in await buffer.pushed()}
    assert found["Using .flip() from the library"] == "flip" and found["The name zork"] == "zork"
    assert "The name i" not in found

    buffer = session.open(tmp_path / "b.cpp", (EXAMPLES / "corpus" / "contest" / "brackets.cpp").read_text())
    assert {it.severity for it in await buffer.pushed()} <= {types.DiagnosticSeverity.Hint}
    buffer.change(buffer.text + "// Write to someone@example.org\n")
    assert coded(await buffer.pushed(), "identity").severity == types.DiagnosticSeverity.Warning
