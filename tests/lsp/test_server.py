"""The language server's features, through the real process."""

import json

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities

import np_core
from tests.editing import capabilities, until
from tests.exposure.test_fix import BEFORE
from tests.model_files import card_with, rewritten
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED

CONTEST = (EXAMPLES / "corpus" / "contest" / "brackets.cpp").read_text()
MODERN = (QUESTIONED / "modern.cpp").read_text()


def titled(actions, words):
    return next(action for action in actions if words in action.title)


def coded(diagnostics, rule):
    return next(found for found in diagnostics if found.code == rule)


async def test_unsaved_buffer_gets_the_findings_of_scan(connect, workspace, model):
    path = workspace / "a.cpp"
    path.write_text(MODERN)
    buffer = (await connect(workspace)).open(path, CONTEST)
    diagnostics = await buffer.pushed()
    path.write_text(CONTEST)
    assert [
        (it.code, it.message.rpartition(". ")[0], it.range.start.line + 1, it.range.start.character + 1)
        for it in diagnostics
    ] == [
        (it.rule, it.message, it.line, it.column) for it in np_core.scan(path, model=model).files[0].findings
    ]
    assert (await buffer.lens()).startswith("Likely author: contest")
    hover = await buffer.hover(coded(diagnostics, "macro").range.start)
    assert "In 6 of contest's 6 files" in hover
    assert "evens out layout, macros and spellings no longer sees it" in hover
    assert await buffer.hover(types.Position(8, 0)) is None

    buffer.change(MODERN)
    assert "macro" not in [found.code for found in await buffer.pushed()]
    assert "Likely author: modern" in await buffer.lens()
    buffer.session.client.text_document_did_close(types.DidCloseTextDocumentParams(buffer.id))
    await until(lambda: not buffer.session.published[-1].diagnostics)


async def test_editor_that_pulls_is_not_pushed_to(connect, workspace):
    session = await connect(workspace, abilities=capabilities(pull=True))
    buffer = session.open(workspace / "a.cpp", CONTEST)
    assert "toward contest" in coded(await buffer.pulled(), "macro").message
    write_files(workspace, {"np.toml": 'model = "model.npz"\nauthor = "contest"'})
    await until(lambda: session.client.diagnostic_refresh_count)
    assert "toward you" in coded(await buffer.pulled(), "macro").message
    assert session.offers.diagnostic_provider
    assert session.published == []


@pytest.mark.parametrize("editor", ["emacs", "neovim@v0.10.0", "neovim", "visual_studio_code"])
async def test_real_editors_get_diagnostics_one_way_and_a_fix(connect, tmp_path, editor):
    abilities = client_capabilities(editor)
    session = await connect(tmp_path, abilities=abilities)
    pulls = bool(abilities.text_document.diagnostic and session.offers.diagnostic_provider)
    buffer = session.open(tmp_path / "a.cpp", BEFORE)
    diagnostics = await (buffer.pulled() if pulls else buffer.pushed())
    assert bool(session.published) != pulls
    await buffer.apply(titled(await buffer.actions(coded(diagnostics, "macro").range), "Expand"))
    assert "\tfor (int k = 0; k < 3; k++) sum+=k;" in buffer.text


async def test_model_settings_and_database_are_reloaded(connect, workspace, model, model_file):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", '#include "extra.h"\n' + MODERN)
    assert "Has errors" in await buffer.lens()

    entry = {"directory": str(workspace), "file": "a.cpp", "arguments": ["c++", "-Iinc", "a.cpp"]}
    write_files(workspace, {"inc/extra.h": "", "build/compile_commands.json": json.dumps([entry])})
    await buffer.lens_with("(by structure) | Exposure 99 of 100 | Try a disguise")

    renamed = card_with(authors=[name.upper() for name in model.card.authors], feature_version=0)
    rewritten(model_file, workspace / "new.npz", renamed).replace(workspace / "model.npz")
    await buffer.lens_with("Likely author: MODERN")
    assert "np-cli train" in await session.told("stale")

    session.configure(**{"author": "author-z", "max-findings": 1, "model": ""})
    await until(lambda: len(session.published[-1].diagnostics) == 1)
    assert "author-z is not in the model" in await buffer.explained()


async def test_each_workspace_folder_has_its_own_settings(connect, workspace, tmp_path_factory):
    other = write_files(tmp_path_factory.mktemp("other"), {"np.toml": 'ignore = ["macro"]'})
    session = await connect(workspace, settings={"max-findings": 5})
    event = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(other.as_uri(), "other")], [])
    session.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
    one, two = (session.open(folder / "a.cpp", CONTEST) for folder in (workspace, other))
    assert "toward contest" in coded(await one.pushed(), "macro").message
    assert len(await one.pushed()) == 5
    assert "Compare with my other code" in await two.lens()
    assert "macro" not in [found.code for found in await two.pushed()]


async def test_authors_names_stay_text(connect, workspace, model, model_file):
    hostile = "[x](command:run) $(zap) <b>\x1b"
    authors = [hostile if name == "contest" else name for name in model.card.authors]
    rewritten(model_file, workspace / "model.npz", card_with(authors=authors))
    buffer = (await connect(workspace)).open(workspace / "a.cpp", CONTEST)
    hover = await buffer.hover(coded(await buffer.pushed(), "macro").range.start)
    assert r"\[x\] (command\:run) \$ (zap) \<b\>\\x1b" in hover
    assert "Likely author: [x] (command:run) $ (… " in await buffer.lens()
    assert r"$(zap) <b>\x1b" in await buffer.explained()


async def test_a_disguise_is_marked_as_scan_marks_it(connect, workspace, model):
    theirs = EXAMPLES / "corpus" / "contest"
    attack = np_core.attack(QUESTIONED / "modern.cpp", model=model, mode="forge", imitate=theirs, budget=60)
    (workspace / "a.cpp").write_text(attack.text)
    assert np_core.scan(workspace / "a.cpp", model=model).files[0].possibly_disguised
    buffer = (await connect(workspace)).open(workspace / "a.cpp", attack.text)
    assert "(possibly disguised)" in await buffer.lens()
    buffer.change(attack.original)
    assert "disguised" not in await buffer.lens()
