"""The language server's features, through the real process."""

import json
import re
import shutil
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled
from pygls.uris import to_fs_path
from pytest_lsp import client_capabilities

import np_core
from tests.editing import capabilities, until
from tests.exposure.test_fix import AFTER, BEFORE
from tests.model_files import card_with, rewritten
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, QUESTIONED, normal_form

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
        (it.code, it.message, it.range.start.line + 1, it.range.start.character + 1) for it in diagnostics
    ] == [
        (it.rule, f"{it.message} ({it.depth})", it.line, it.column)
        for it in np_core.scan(path, model=model).files[0].findings
    ]
    assert (await buffer.lens()).startswith("Points to contest 9")
    hover = await buffer.hover(coded(diagnostics, "macro").range.start)
    assert "In 6 of contest's 6 files" in hover
    assert "Surface habit" in hover
    assert await buffer.hover(types.Position(8, 0)) is None

    buffer.change(MODERN)
    assert "macro" not in [found.code for found in await buffer.pushed()]
    assert "toward modern" in await buffer.lens()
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


@pytest.mark.parametrize("lazy", [True, False])
async def test_fix_all_makes_small_edits_that_keep_line_ends(connect, tmp_path, lazy):
    session = await connect(tmp_path, abilities=capabilities(lazy=lazy))
    buffer = session.open(tmp_path / "a.cpp", "\ufeff" + BEFORE.replace("\n", "\r\n"))
    assert "% of library files" in (await buffer.pushed())[0].message
    assert (await buffer.lens()).startswith("No model")
    (action,) = await buffer.actions(only=["source.fixAll"])
    edits = await buffer.apply(action)
    assert buffer.text == "\ufeff" + AFTER.replace("\n", "\r\n")
    assert not any("main" in edit.new_text or "caf" in edit.new_text for edit in edits)
    assert not await buffer.actions(only=["source.fixAll"])


async def test_fix_for_an_older_version_is_refused_and_a_habit_can_be_silenced(connect, tmp_path):
    buffer = (await connect(tmp_path)).open(tmp_path / "a.cpp", BEFORE)
    actions = await buffer.actions(coded(await buffer.pushed(), "macro").range)
    await buffer.apply(titled(actions, "Ignore macro"))
    assert "macro" not in [found.code for found in await buffer.pushed()]
    with pytest.raises(JsonRpcException, match="buffer has changed"):
        await buffer.apply(titled(actions, "Expand"))


async def test_normal_form_and_attack_work_on_the_buffer(connect, workspace):
    session = await connect(workspace)
    buffer = session.open("untitled:Untitled-1", CONTEST)
    await session.command("np.showNormalForm", buffer.uri)
    shown = await until(lambda: session.client.shown_documents)
    assert Path(to_fs_path(shown[0].uri)).read_text() == normal_form(CONTEST)

    result = await session.command("np.attack", buffer.uri, {"form": "raw"})
    assert (result["success"], result["before"], result["original"]) == (True, "contest", CONTEST)
    assert "does not make the code anonymous" in await session.told("The attack moved")
    assert "\n-#define rep" in Path(to_fs_path(result["uri"])).read_text()
    with pytest.raises(JsonRpcException, match="budget"):
        await session.command("np.attack", buffer.uri, {"budget": 0})
    with pytest.raises(JsonRpcException, match="Open a C"):
        await session.command("np.showNormalForm")


@pytest.mark.parametrize("way", ["progress bar", "request"])
async def test_attack_reports_progress_and_can_be_cancelled(connect, workspace, way):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", CONTEST)
    options = {"form": "standard", "mode": "matched", "budget": 10**9}
    attack = session.command("np.attack", buffer.uri, options, request_id="attack")
    token = await session.progress_token("Attacking")
    steps = session.client.progress_reports[token]
    await until(lambda: len(steps) > 1)
    buffer.change(MODERN)
    assert "toward modern" in await buffer.lens()
    workers = len(session.workers())
    if way == "request":
        session.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams("attack"))
    else:
        session.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    with pytest.raises(JsonRpcRequestCancelled):
        await attack
    await until(lambda: steps[-1].kind == "end" and len(session.workers()) < workers)


async def test_history_is_learned_in_the_background(connect, tmp_path):
    repository = Repository.create(tmp_path)
    for style in (EXAMPLES / "corpus").iterdir():
        repository.commit(style.name, {f"{style.name}-{it.name}": it.read_text() for it in style.iterdir()})
    repository.git("config", "user.name", "modern")
    session = await connect(tmp_path)
    buffer = session.open(tmp_path / "new.cpp", MODERN)
    assert "toward" not in (await buffer.pushed())[0].message
    assert "toward you" in await buffer.lens_with("Points to modern")
    assert "of your 6 files" in (await buffer.pushed())[0].message
    assert [steps[0].title for steps in session.client.progress_reports.values()] == ["Learning authors"]


async def test_training_can_be_cancelled_and_started_again(connect, tmp_path):
    shutil.copytree(EXAMPLES / "corpus", tmp_path, dirs_exist_ok=True)
    session = await connect(tmp_path)
    training = session.command("np.train")
    token = await session.progress_token("Learning")
    session.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    with pytest.raises(JsonRpcRequestCancelled):
        await training
    buffer = session.open("untitled:Untitled-1", MODERN)
    assert (await buffer.lens()).startswith("No model")
    assert (await session.command("np.train", buffer.uri))["authors"] == 5
    assert "always guessing the main author gets 20.0%" in await session.told("Model: 5 authors")
    assert "Points to modern" in await buffer.lens()


async def test_model_settings_and_database_are_reloaded(connect, workspace, model, model_file):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", '#include "extra.h"\n' + MODERN)
    assert "from code with errors" in await buffer.lens()

    entry = {"directory": str(workspace), "file": "a.cpp", "arguments": ["c++", "-Iinc", "a.cpp"]}
    write_files(workspace, {"inc/extra.h": "", "build/compile_commands.json": json.dumps([entry])})
    await buffer.lens_with("%, by its structure |")

    renamed = card_with(authors=[name.upper() for name in model.card.authors], feature_version=0)
    rewritten(model_file, workspace / "new.npz", renamed).replace(workspace / "model.npz")
    await buffer.lens_with("Points to MODERN")
    assert "np-cli train" in await session.told("stale")

    change = types.DidChangeConfigurationParams(
        {"np": {"author": "author-z", "max-findings": 1, "model": ""}}
    )
    session.client.workspace_did_change_configuration(change)
    await buffer.lens_with("you are not in the model")
    assert len(await buffer.pushed()) == 1


async def test_each_workspace_folder_has_its_own_settings(connect, workspace, tmp_path_factory):
    other = write_files(tmp_path_factory.mktemp("other"), {"np.toml": 'ignore = ["macro"]'})
    session = await connect(workspace, settings={"max-findings": 5})
    event = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(other.as_uri(), "other")], [])
    session.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
    one, two = (session.open(folder / "a.cpp", CONTEST) for folder in (workspace, other))
    assert "toward contest" in coded(await one.pushed(), "macro").message
    assert len(await one.pushed()) == 5
    assert (await two.lens()).startswith("No model")
    assert "macro" not in [found.code for found in await two.pushed()]


async def test_authors_names_stay_text(connect, workspace, model, model_file):
    hostile = "[x](command:run) $(zap) <b>\x1b"
    authors = [hostile if name == "contest" else name for name in model.card.authors]
    rewritten(model_file, workspace / "model.npz", card_with(authors=authors))
    buffer = (await connect(workspace)).open(workspace / "a.cpp", CONTEST)
    hover = await buffer.hover(coded(await buffer.pushed(), "macro").range.start)
    assert r"\[x\] (command\:run) \$ (zap) \<b\>\\x1b" in hover
    assert r"Points to [x] (command:run) $ (zap) <b>\x1b" in await buffer.lens()


async def test_a_disguise_is_marked_as_scan_marks_it(connect, workspace, model):
    theirs = EXAMPLES / "corpus" / "contest"
    attack = np_core.attack(QUESTIONED / "modern.cpp", model=model, mode="forge", imitate=theirs, budget=60)
    (workspace / "a.cpp").write_text(attack.text)
    assert np_core.scan(workspace / "a.cpp", model=model).files[0].possibly_disguised
    buffer = (await connect(workspace)).open(workspace / "a.cpp", attack.text)
    assert "(possibly disguised)" in await buffer.lens()
    buffer.change(attack.original)
    assert "disguised" not in await buffer.lens()


async def test_no_fix_all_is_offered_that_would_edit_nothing(connect, tmp_path):
    code = "#define rep(i, n) for (int i = 0; i < n; i++)\nvoid f(int *a) { rep(k, 3) a[k] = 0; }\n"
    write_files(tmp_path, {"main.cpp": '#include "a.cpp"\n', "a.cpp": code})
    buffer = (await connect(tmp_path)).open(tmp_path / "a.cpp", code)
    assert not await buffer.actions(only=["source.fixAll"])


async def test_one_name_can_be_renamed_and_the_whole_file_hidden(connect, tmp_path):
    session = await connect(
        tmp_path, settings={"mine": str(EXAMPLES / "corpus" / "contest"), "max-findings": 40}
    )
    buffer, edits = session.open(tmp_path / "a.cpp", CONTEST), []
    await until(
        lambda: session.published and any(it.code == "name" for it in session.published[-1].diagnostics)
    )
    actions = await buffer.actions()
    old, new = titled(actions, " to ").title.removeprefix("Rename ").split(",")[0].split(" to ")
    await buffer.apply(titled(actions, f"Rename {old} to"))
    assert buffer.text != CONTEST and re.sub(rf"\b{new}\b", old, buffer.text) == re.sub(
        rf"\b{new}\b", old, CONTEST
    )

    def apply(params):
        edits.append(params.edit)
        return types.ApplyWorkspaceEditResult(True)

    session.client.protocol.fm.features[types.WORKSPACE_APPLY_EDIT] = apply
    offered = await session.client.code_action_resolve_async(
        titled(await buffer.actions(only=["refactor"]), "Hide")
    )
    result = await session.command("np.hide", buffer.uri)
    assert edits == [offered.edit]
    await buffer.apply(types.CodeAction("", edit=edits[0]))
    assert buffer.text == result["text"] and "#define" not in buffer.text
    assert "only you can change" in await session.told("Exposure toward")
