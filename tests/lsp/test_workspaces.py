"""Comparing, learning and the off switches, through the real server."""

import re
import shutil

import pytest
from lsprotocol import types

from tests.editing import until
from tests.lsp.test_server import CONTEST, MODERN
from tests.repositories import write_files
from tests.support import EXAMPLES


@pytest.fixture
def history(repository):
    repository.git("config", "user.name", "modern")
    return repository.root


async def test_one_file_gets_an_exposure_against_other_code(connect, tmp_path):
    text = CONTEST
    session = await connect(write_files(tmp_path, {"a.cpp": text}))
    buffer = session.open(tmp_path / "a.cpp", text)
    assert (await buffer.lens()).endswith("clues to the author marked | Compare with my other code...")
    assert "What works already" in (await buffer.click("clues"))["text"]
    await session.command("np.compare", buffer.uri, {"mine": str(EXAMPLES / "corpus" / "contest")})
    assert re.match(r"Exposure \d+ of 100 against your other code", await buffer.lens_with("Exposure"))
    assert [it.name for it in tmp_path.iterdir()] == ["a.cpp"]

    again = await connect(tmp_path)
    buffer = again.open(tmp_path / "a.cpp", text)
    await buffer.lens_with("Exposure")
    assert "np.stopComparing first" in await again.refusal("np.train", buffer.uri)
    await again.command("np.stopComparing", buffer.uri)
    assert "Compare with my other code" in await buffer.lens()


async def test_a_folder_to_learn_from_may_come_later(connect, tmp_path):
    session = await connect(write_files(tmp_path, {"np.toml": 'train-on = "corpus"'}))
    buffer = session.open(tmp_path / "a.cpp", MODERN)
    await session.told("corpus")
    (tmp_path / "corpus").mkdir()
    shutil.copytree(EXAMPLES / "corpus", tmp_path / "corpus", dirs_exist_ok=True)
    await session.progress_token("Learning")
    await buffer.lens_with("Likely author: modern")


async def test_a_repository_is_learned_once_the_user_agrees(connect, history):
    session = await connect(history)
    session.answer = "Learn"
    buffer = session.open(history / "new.cpp", MODERN)
    assert await buffer.lens_with("learning") == "N&P: learning who wrote what..."
    await buffer.lens_with("Likely author: you")
    assert "of your 6 files" in (await buffer.pushed())[0].message
    assert len(session.questions) == 1

    again = await connect(history)
    await again.open(history / "new.cpp", MODERN).lens_with("Likely author: you")
    assert again.questions == []


@pytest.mark.parametrize("answer", ["Not here", None])
async def test_a_repository_is_not_learned_unasked_and_the_question_is_put_once(connect, history, answer):
    for questions in (1, 0):
        session = await connect(history)
        session.answer = answer
        for name in ("a.cpp", "b.cpp"):
            assert (await session.open(history / name, MODERN).lens()).endswith("| Learn the authors")
        assert (len(session.questions), session.client.progress_reports) == (questions, {})


async def test_learning_can_be_cancelled_and_started_again(connect, tmp_path):
    shutil.copytree(EXAMPLES / "corpus", tmp_path, dirs_exist_ok=True)
    session = await connect(tmp_path)
    training = session.command("np.train")
    token = await session.progress_token("Learning")
    session.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert await training is None and session.messages == []
    buffer = session.open("untitled:Untitled-1", MODERN)
    assert (await buffer.click("Learn the authors"))["authors"] == 5
    assert "always guessing the main author gets 20.0%" in await session.told("Model: 5 authors")
    assert "Likely author: modern" in await buffer.lens()


async def test_turning_off_stops_the_learning_and_the_workers_and_lasts(connect, history):
    session = await connect(history)
    session.answer = "Learn"
    buffer = session.open(history / "new.cpp", CONTEST)
    steps = session.client.progress_reports[await session.progress_token("Learning")]
    session.client.text_document_did_close(types.DidCloseTextDocumentParams(buffer.id))
    await session.command("np.turnOff")
    await until(lambda: steps[-1].kind == "end" and not session.workers())

    again = await connect(history, settings={"learn": "maybe"})
    for path in (history.parent / "elsewhere.cpp", history / "new.cpp"):
        buffer = again.open(path, CONTEST)
        assert (await buffer.pushed(), await buffer.lens(), await buffer.actions()) == ([], "", [])
    assert "run np.turnOn first" in await again.refusal("np.explain", buffer.uri)
    assert again.workers() == []
    await again.command("np.turnOn", buffer.uri)
    await again.progress_token("Learning")
    assert await buffer.lens() and again.questions == []


async def test_files_with_different_settings_do_not_restart_each_others_learning(connect, tmp_path):
    write_files(tmp_path, {"sub/np.toml": 'std = "c++17"'})
    session = await connect(tmp_path, settings={"mine": str(EXAMPLES / "corpus" / "contest")})
    for buffer in [session.open(tmp_path / name, MODERN) for name in ("a.cpp", "sub/b.cpp")]:
        await buffer.lens_with("Exposure")
    assert len(session.client.progress_reports) == 2


async def test_the_lens_and_the_findings_have_switches_of_their_own(connect, workspace):
    session = await connect(workspace, settings={"lens": False})
    buffer = session.open(workspace / "a.cpp", CONTEST)
    place = (await buffer.pushed())[0].range.start
    assert await buffer.lens() == ""
    await session.command("np.toggleFindings", buffer.uri)
    await until(lambda: not session.published[-1].diagnostics and not session.workers())
    await session.command("np.turnOff", buffer.uri)
    await session.command("np.turnOn", buffer.uri)
    await session.told("shows nothing until you run np.toggleLens or np.toggleFindings")
    assert (await buffer.pushed(), await buffer.lens()) == ([], "")
    explained = await buffer.explained()
    assert "Likely author: contest" in explained and "not marked in the code until you run" in explained
    assert await buffer.actions(only=["source.fixAll.np"]) == []
    assert await session.command("np.fixAll", buffer.uri) is None
    assert session.questions[-1].startswith("Apply this to a.cpp?")
    await session.command("np.toggleLens", buffer.uri)
    assert "Likely author: contest" in await buffer.lens()
    assert (await buffer.pushed(), await buffer.hover(place)) == ([], None)

    session.configure(findings=True)
    await until(lambda: session.published[-1].diagnostics)
