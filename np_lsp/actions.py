"""Quick fixes, fix-all, hiding, and silencing a habit."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from lsprotocol import types
from msgspec import Struct
from pygls.exceptions import JsonRpcContentModified

from np_core.analysis.analyser import Source, Status
from np_core.exposure.findings import LocatedFinding
from np_core.exposure.fixing import FileFix, Fixer, Reach
from np_core.habits.habit import FixRequest
from np_core.reporting.fix_words import fix_summary
from np_core.system.errors import NpError
from np_core.system.serialization import from_plain, to_plain
from np_core.system.workers import Call
from np_lsp.buffer_state import BufferState, Fixing
from np_lsp.buffers import Snapshot
from np_lsp.documents import Documents
from np_lsp.editor import Editor
from np_lsp.presentation import diagnostic, inert, shown_at
from np_lsp.worker_queue import WorkerQueue

# Hiding is no source action, since editors can be set to run those on every save.
QUICK_FIX, FIX_ALL, HIDING = "quickfix", "source.fixAll.np", "refactor.rewrite.np"

_HIDE = Fixing(Reach(hide=True))


class _Ticket(Struct):
    """Stands for a fix until the editor asks for its edit."""

    uri: str
    version: int
    habit: str | None  # or HIDING; None is fix-all


class Actions:
    def __init__(self, editor: Editor, documents: Documents) -> None:
        self._editor, self._documents = editor, documents
        self._worker = WorkerQueue()  # its own, so that a full parse never holds up diagnostics

    async def offer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        state, context = await self._documents.fresh(params.text_document.uri), params.context
        if state is None:
            return []

        def is_asked_for(kind: str) -> bool:
            return not context.only or any(f"{kind}.".startswith(f"{it}.") for it in context.only)

        here = [state.scanned.findings[number] for number in shown_at(state, params.range)]
        found = here if is_asked_for(QUICK_FIX) else []
        fixes = [await self._quick_fix(state, shown) for shown in found]
        # Editors ask at every move of the cursor, but show no source action then.
        is_deliberate = bool(context.only) or context.trigger_kind != types.CodeActionTriggerKind.Automatic
        fix_all = await self._fix_all(state) if is_asked_for(FIX_ALL) and is_deliberate else None
        may_hide = is_asked_for(HIDING) and (is_deliberate or (bool(here) and self._is_lazy))
        hiding = await self._hiding(state) if may_hide else None
        silencers = (
            self._silencer(state.snapshot, it) for it in dict.fromkeys(it.finding.rule for it in found)
        )
        return [action for action in (*fixes, fix_all, hiding, *silencers) if action]

    async def resolve(self, action: types.CodeAction) -> types.CodeAction:
        if action.edit or action.data is None:
            return action
        ticket = from_plain(action.data, _Ticket)
        state = await self._documents.fresh(ticket.uri)
        fixings: dict[str | None, Fixing | None] = {None: Fixing(Reach()), HIDING: _HIDE}
        fixings |= {str(it.sighting.key): _fixing(it) for it in (state.scanned.findings if state else ())}
        if (
            state is None
            or state.snapshot.version != ticket.version
            or not (fixing := fixings.get(ticket.habit))
        ):
            raise JsonRpcContentModified("The buffer has changed since this fix was offered.")
        fixed = await self._fixed(state, fixing)
        if fixing is _HIDE and not fixed.reason:
            self._editor.tell(fix_summary(fixed))
        action.edit = self._edit_for(state, fixed)
        return action

    async def hide(self, state: BufferState) -> FileFix:
        fixed = await self._fixed(state, _HIDE)
        if fixed.reason:
            raise NpError(f"{state.snapshot.path.name} is left alone: {fixed.reason}.")
        if fixed.fixes:
            latest = self._documents.latest(state.snapshot.uri)
            if latest is None or latest[1].version != state.snapshot.version:
                raise NpError("The buffer changed meanwhile, so nothing was edited. Run the command again.")
            request = types.ApplyWorkspaceEditParams(self._edit_for(state, fixed), "Hide who wrote this file")
            if not (await self._editor.server.workspace_apply_edit_async(request)).applied:
                raise NpError("The editor did not apply the edit.")
        return fixed

    @property
    def _is_lazy(self) -> bool:
        ability = self._editor.capability("text_document.code_action.resolve_support.properties")
        return "edit" in (ability or ())

    async def _quick_fix(self, state: BufferState, shown: LocatedFinding) -> types.CodeAction | None:
        if not (fixing := _fixing(shown)) or not (fixed := await self._fixed(state, fixing)).fixes:
            return None
        made = fixed.fixes[0]
        risk = f" (lossy: it may change {made.may_change})" * bool(made.may_change)
        title = f"{made.description}{risk}: {shown.finding.habit}"
        action = types.CodeAction(
            inert(f"Rename {', '.join(made.changes)}" if made.rule == "name" else title),
            QUICK_FIX,
            [diagnostic(shown, state.snapshot)],
            is_preferred=not made.may_change,
        )
        return self._completed(action, state, fixed, str(shown.sighting.key))

    async def _fix_all(self, state: BufferState) -> types.CodeAction | None:
        fixed = await self._fixed(state, Fixing(Reach()))
        action = types.CodeAction("Make all safe fixes for habits", FIX_ALL)
        return self._completed(action, state, fixed, None) if fixed.fixes else None

    async def _hiding(self, state: BufferState) -> types.CodeAction | None:
        """It takes seconds, so it is worked out only once it is chosen, if the editor allows that."""
        action = types.CodeAction("Hide who wrote this file: reformat, rename, and delete comments", HIDING)
        if self._is_lazy:
            action.data = to_plain(_Ticket(state.snapshot.uri, state.snapshot.version, HIDING))
            return action if state.analysis.status is Status.OK else None
        fixed = await self._fixed(state, _HIDE)
        return self._completed(action, state, fixed, HIDING) if fixed.fixes else None

    def _completed(
        self, action: types.CodeAction, state: BufferState, fixed: FileFix, habit: str | None
    ) -> types.CodeAction:
        if self._is_lazy:
            action.data = to_plain(_Ticket(state.snapshot.uri, state.snapshot.version, habit))
        else:
            action.edit = self._edit_for(state, fixed)
        return action

    async def _fixed(self, state: BufferState, fixing: Fixing) -> FileFix:
        path = state.snapshot.path
        if state.analysis.status is not Status.OK:
            return FileFix(path.as_posix(), state.analysis.status, f"it has errors ({state.analysis.reason})")
        if fixing not in state.fixed:
            try:
                work = partial(_fix, state, fixing)
                state.fixed[fixing] = await self._worker.run(work, state.question.setup.settings.timeout)
            except NpError as error:
                self._editor.warn_once(f"{path.name} cannot be fixed: {error}")
                state.fixed[fixing] = FileFix(path.as_posix(), Status.SKIPPED, str(error))
        return state.fixed[fixing]

    def _edit_for(self, state: BufferState, fixed: FileFix) -> types.WorkspaceEdit:
        snapshot = state.snapshot
        return self._edit(snapshot, snapshot.edits_to(fixed.text) if fixed.text is not None else ())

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


def _fixing(shown: LocatedFinding) -> Fixing | None:
    """Whoever asks for one name to go gets what hiding would do with it."""
    if shown.finding.rule == "name":
        return Fixing(Reach(hide=True), FixRequest(shown.sighting.key))
    return Fixing(Reach(unsafe=shown.finding.fix == "lossy"), shown.request) if shown.request else None


def _fix(state: BufferState, fixing: Fixing, call: Call) -> FileFix:
    """Its text has the buffer's own line ends."""
    question, source = state.question, Source(state.snapshot.path, state.snapshot.content)
    fixer = Fixer(call, question.model, question.viewer, fixing.reach)
    fixed, content = fixer.fix_content(source, question.setup.flags, fixing.only, state.analysis)
    return replace(fixed, text=content.decode())
