"""The commands that work on one buffer."""

from functools import partial

from lsprotocol import types

import np_core
from np_core.analysis.analyser import Source, Status, Wanted, analyse
from np_core.exposure.fixer import FileFix
from np_core.rewrite.forms import Form
from np_core.system.errors import NpError
from np_core.system.serialization import to_plain
from np_lsp.buffer_state import BufferState
from np_lsp.command_names import EditorCommand
from np_lsp.commands import Handler, Options
from np_lsp.documents import Documents
from np_lsp.editor import Editor, in_thread
from np_lsp.fixes import FixActions
from np_lsp.jobs import Jobs
from np_lsp.model_store import Learning
from np_lsp.results import Results
from np_lsp.wording import fixes as fix_words
from np_lsp.wording import pages
from np_lsp.wording.blocks import as_html, as_markdown
from np_lsp.wording.explanation import explanation

_NO_EDIT = "No edit can be checked"


class FileCommands:
    def __init__(
        self, editor: Editor, jobs: Jobs, documents: Documents, fixes: FixActions, results: Results
    ) -> None:
        self._editor = editor
        self._documents = documents
        self._fixes = fixes
        self._results = results
        self._jobs = jobs
        self.handlers: dict[EditorCommand, Handler] = {
            EditorCommand.EXPLAIN: self._explain,
            EditorCommand.SHOW_NORMAL_FORM: self._show_normal_form,
            EditorCommand.ATTACK: self._attack,
            EditorCommand.FIX_ALL: self._fix_all,
            EditorCommand.HIDE: self._hide,
            EditorCommand.REPORT_FIX: self._report_fix,
        }

    async def _state(self, uri: str | None) -> BufferState:
        if not uri or (state := await self._documents.demanded(uri)) is None:
            raise NpError("Open a C or C++ file and click into it, then run the command again.")
        return state

    async def _explain(self, uri: str | None, _: Options) -> object:
        state = await self._state(uri)
        page = partial(explanation, state, self._documents.learning(state.snapshot.uri), self._editor.named)
        text = page(as_markdown)
        return {"text": text, "uri": self._results.show_page(state.snapshot, text, page(as_html))}

    async def _show_normal_form(self, uri: str | None, options: Options) -> object:
        question = (await self._state(uri)).question
        form = options.form or Form.STANDARD
        path = question.snapshot.path
        wanted = Wanted(texts=(form,))
        sources = [Source(path, question.snapshot.content)]
        (analysis,) = await in_thread(lambda: list(analyse(sources, wanted, question.setup.settings)))
        if form not in analysis.texts:
            cause = analysis.failed_views.get(form, analysis.reason)
            raise NpError(f"{path.name} has no normal form, since {cause}: try another file.")
        note = pages.normal_form_note(path.name, form)
        if analysis.reason:
            note.append(f"The file has errors ({analysis.reason}), so parts stay as written.")
        text = analysis.texts[form]
        shown = self._results.show(f"{path.stem}.{form}{path.suffix}", pages.as_comment(note) + text)
        return {"form": form, "text": text, "uri": shown}

    async def _attack(self, uri: str | None, options: Options) -> object:
        state = _compiling(await self._state(uri), "No disguise can be tried")
        snapshot = state.snapshot
        model = state.question.model
        settings = state.question.setup.settings
        if model is None and self._documents.learning(snapshot.uri) is Learning.RUNNING:
            raise NpError("The authors are still being learned: try again when that is done.")
        if model is None:
            compare = self._editor.named(EditorCommand.COMPARE)
            raise NpError(
                f"This file is not linked to anyone yet, so there is no link to break: run {compare} first."
            )
        if state.names_no_one:
            raise NpError(
                "The model names no author for this file, so there is no answer to mislead: "
                f"{self._editor.named(EditorCommand.HIDE)} removes what can give you away."
            )
        attack = await self._jobs.in_thread(
            f"Attacking {state.name}",
            snapshot.path,
            lambda progress: np_core.attack(
                snapshot.path,
                model=model,
                text=snapshot.text,
                target=options.target,
                mode=options.mode,
                budget=options.budget,
                form=options.form,
                imitate=options.imitate,
                settings=settings,
                progress=progress,
            ),
        )
        self._editor.tell(summary := pages.attack_summary(attack, len(model.card.authors)))
        note = pages.attack_note(attack, summary)
        shown = self._results.show_changes(snapshot, "attack", attack.original, attack.text, note)
        return {**to_plain(attack), "uri": shown}

    async def _fix_all(self, uri: str | None, options: Options) -> object:
        state = _compiling(await self._state(uri), _NO_EDIT)
        findings = state.scanned.findings  # marked or not: the user has asked, and gets a preview
        fixed = await self._jobs.run(
            f"Checking fixes for {state.name}",
            state.snapshot.path,
            lambda _: self._fixes.of_all(state, findings),
        )
        if not (fixed and fixed.fixes):
            hide = self._editor.named(EditorCommand.HIDE)
            self._editor.tell(f"No finding in {state.name} has a safe fix; {hide} goes further.")
            return None
        return await self._apply(state, fixed, options)

    async def _hide(self, uri: str | None, options: Options) -> object:
        state = _compiling(await self._state(uri), _NO_EDIT)
        fixed = await self._jobs.run(
            f"Checking edits to {state.name}", state.snapshot.path, lambda _: self._fixes.hiding(state)
        )
        if fixed.fixes:
            return await self._apply(state, fixed, options)
        if not fixed.reason:
            self._editor.tell(
                f"No checked edit hides more of {state.name}: only you can change its structure."
            )
        return fixed

    async def _apply(self, state: BufferState, fixed: FileFix, options: Options) -> FileFix | None:
        assert fixed.text is not None, "it has fixes"
        snapshot = state.snapshot
        question = fix_words.question(state, fixed)
        if options.preview and not await self._results.is_accepted(snapshot, fixed.text, question):
            return None
        if not self._documents.is_current(snapshot):
            raise NpError(
                f"{state.name} has changed meanwhile, so nothing was edited: run the command again."
            )
        request = types.ApplyWorkspaceEditParams(
            self._editor.edit_of(snapshot, snapshot.edits_to(fixed.text))
        )
        if not (await self._editor.server.workspace_apply_edit_async(request)).applied:
            raise NpError(f"The editor did not make the edit: see that {state.name} is not read-only.")
        self._editor.tell(fix_words.summary(state, fixed))
        return fixed

    async def _report_fix(self, _: str | None, options: Options) -> None:
        """An editor runs this once it has made a code action's edit."""
        self._editor.tell(options.text)


def _compiling(state: BufferState, refusal: str) -> BufferState:
    if state.analysis.status is not Status.OK:
        raise NpError(
            f"{refusal} until {state.name} compiles: put right what is wrong ({state.analysis.reason})."
        )
    return state
