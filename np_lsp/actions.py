"""Quick fixes, fix-all, and silencing a habit."""

import re
from collections.abc import Iterable
from functools import partial

from lsprotocol import types
from msgspec import Struct
from pygls.exceptions import JsonRpcContentModified

from np_core.analysis.analyser import Status
from np_core.exposure.fixing import Fixer
from np_core.exposure.patching import FixTask, apply_fixes
from np_core.habits.catalog import HABITS
from np_core.system.errors import NpError, Unanalysable
from np_core.system.serialization import from_plain, to_plain
from np_core.system.workers import Call
from np_lsp.buffer_state import BufferState
from np_lsp.buffers import Snapshot
from np_lsp.documents import Documents
from np_lsp.editor import Editor
from np_lsp.presentation import diagnostic, inert, shown_at
from np_lsp.worker_queue import WorkerQueue

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.np"


class _Ticket(Struct):
    """Stands for a fix until the editor asks for its edit."""

    uri: str
    version: int
    habit: str | None  # None is fix-all


class Actions:
    def __init__(self, editor: Editor, documents: Documents) -> None:
        self._editor, self._documents = editor, documents
        self._worker = WorkerQueue()  # its own, so that a full parse never holds up diagnostics

    async def offer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        state = await self._documents.fresh(params.text_document.uri)
        if state is None:
            return []

        def is_asked_for(kind: str) -> bool:
            return not params.context.only or any(
                f"{kind}.".startswith(f"{it}.") for it in params.context.only
            )

        numbers = list(shown_at(state, params.range)) if is_asked_for(QUICK_FIX) else []
        fixes = [await self._quick_fix(state, number) for number in numbers]
        rules = dict.fromkeys(state.scanned.findings[number].finding.rule for number in numbers)
        fix_all = await self._fix_all(state) if is_asked_for(FIX_ALL) else None
        silencers = (self._silencer(state.snapshot, rule) for rule in rules)
        return [action for action in (*fixes, fix_all, *silencers) if action]

    async def resolve(self, action: types.CodeAction) -> types.CodeAction:
        if action.edit or action.data is None:
            return action
        ticket = from_plain(action.data, _Ticket)
        state = await self._documents.fresh(ticket.uri)
        numbers: dict[str | None, int | None] = {None: None}
        numbers |= {
            str(shown.sighting.key): number
            for number, shown in enumerate(state.scanned.findings if state else ())
        }
        if state is None or state.snapshot.version != ticket.version or ticket.habit not in numbers:
            raise JsonRpcContentModified("The buffer has changed since this fix was offered.")
        text = await self._fixed(state, numbers[ticket.habit], is_preview=False)
        if text == state.snapshot.text and ticket.habit:
            self._editor.tell("The fix was not made: a full parse found that it would break the file.")
        action.edit = self._edit(state.snapshot, state.snapshot.edits_to(text))
        return action

    @property
    def _is_lazy(self) -> bool:
        ability = self._editor.capability("text_document.code_action.resolve_support.properties")
        return "edit" in (ability or ())

    async def _quick_fix(self, state: BufferState, number: int) -> types.CodeAction | None:
        shown = state.scanned.findings[number]
        remedy = HABITS[shown.finding.rule].remedy
        if (
            not (shown.request and remedy)
            or await self._fixed(state, number, self._is_lazy) == state.snapshot.text
        ):
            return None
        action = types.CodeAction(
            inert(f"{remedy.description}{' (lossy)' * remedy.lossy}: {shown.finding.habit}"),
            QUICK_FIX,
            [diagnostic(shown, state.snapshot)],
            is_preferred=not remedy.lossy,
        )
        return await self._completed(action, state, number)

    async def _fix_all(self, state: BufferState) -> types.CodeAction | None:
        if state.analysis.status is not Status.OK or not state.has_safe_fixes:
            return None
        if not self._is_lazy and await self._fixed(state, None, False) == state.snapshot.text:
            return None
        return await self._completed(types.CodeAction("Make all safe fixes for habits", FIX_ALL), state, None)

    async def _completed(
        self, action: types.CodeAction, state: BufferState, number: int | None
    ) -> types.CodeAction:
        snapshot = state.snapshot
        if self._is_lazy:
            habit = None if number is None else str(state.scanned.findings[number].sighting.key)
            action.data = to_plain(_Ticket(snapshot.uri, snapshot.version, habit))
        else:
            action.edit = self._edit(snapshot, snapshot.edits_to(await self._fixed(state, number, False)))
        return action

    async def _fixed(self, state: BufferState, number: int | None, is_preview: bool) -> str:
        if state.analysis.status is not Status.OK:
            return state.snapshot.text
        if (number, is_preview) not in state.fixed:
            work = partial(_fix, state, number, is_preview)
            try:
                content = await self._worker.run(work, state.question.setup.settings.timeout)
            except NpError as error:
                self._editor.warn_once(f"{state.snapshot.path.name} cannot be fixed: {error}")
                content = state.snapshot.content
            state.fixed[number, is_preview] = content.decode()
        return state.fixed[number, is_preview]

    def _silencer(self, snapshot: Snapshot, rule: str) -> types.CodeAction:
        line_end = (re.search("\r\n?|\n", snapshot.text) or "\n")[0]
        comment = types.TextEdit(snapshot.range_of((0, 0)), f"// np: ignore[{rule}]{line_end}")
        return types.CodeAction(
            f"Ignore {rule} in this file", QUICK_FIX, edit=self._edit(snapshot, [comment])
        )

    def _edit(self, snapshot: Snapshot, edits: Iterable[types.TextEdit]) -> types.WorkspaceEdit:
        if not self._editor.supports("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={snapshot.uri: list(edits)})
        document = types.OptionalVersionedTextDocumentIdentifier(uri=snapshot.uri, version=snapshot.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, list(edits))])


def _fix(state: BufferState, number: int | None, is_preview: bool, call: Call) -> bytes:
    question, snapshot = state.question, state.snapshot
    if number is None:
        fixer = Fixer(call, question.model, question.viewer)
        return fixer.fix_content(snapshot.path, snapshot.content, question.setup.flags)[1]
    fix_requests = [request] if (request := state.scanned.findings[number].request) else []
    patched = call(
        apply_fixes, FixTask(snapshot.path, snapshot.content, question.setup.flags, fix_requests, is_preview)
    )
    if isinstance(patched, Unanalysable):
        raise patched
    return patched.content
