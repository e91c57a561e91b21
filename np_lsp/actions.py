"""Quick fixes, fix-all, and silencing a habit."""

import re
from collections.abc import Iterable
from functools import partial

from lsprotocol import types
from pydantic import BaseModel
from pygls.exceptions import JsonRpcContentModified

from np_core.analysis.analyser import Status
from np_core.exposure.fixing import Fixer
from np_core.exposure.patching import FixTask, apply_fixes
from np_core.habits.catalog import HABITS
from np_core.system.errors import NpError, Unanalysable
from np_core.system.workers import Call
from np_lsp.buffers import Snapshot
from np_lsp.documents import Documents
from np_lsp.editor import Editor
from np_lsp.presentation import diagnostic, inert, shown_at
from np_lsp.reports import Report
from np_lsp.worker_queue import WorkerQueue

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.np"


class _Ticket(BaseModel):
    """Stands for a fix until the editor asks for its edit."""

    uri: str
    version: int
    habit: str | None  # None is fix-all


class Actions:
    def __init__(self, editor: Editor, documents: Documents) -> None:
        self._editor, self._documents = editor, documents
        self._worker = WorkerQueue()  # its own, so that a full parse never holds up diagnostics

    async def offer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        report = await self._documents.fresh(params.text_document.uri)
        if report is None:
            return []

        def is_asked_for(kind: str) -> bool:
            return not params.context.only or any(
                f"{kind}.".startswith(f"{it}.") for it in params.context.only
            )

        numbers = list(shown_at(report, params.range)) if is_asked_for(QUICK_FIX) else []
        fixes = [await self._quick_fix(report, number) for number in numbers]
        rules = dict.fromkeys(report.shown[number].finding.rule for number in numbers)
        fix_all = await self._fix_all(report) if is_asked_for(FIX_ALL) else None
        silencers = (self._silencer(report.snapshot, rule) for rule in rules)
        return [action for action in (*fixes, fix_all, *silencers) if action]

    async def resolve(self, action: types.CodeAction) -> types.CodeAction:
        if action.edit or action.data is None:
            return action
        ticket = _Ticket.model_validate(action.data)
        report = await self._documents.fresh(ticket.uri)
        numbers: dict[str | None, int | None] = {None: None}
        numbers |= {
            str(shown.sighting.key): number for number, shown in enumerate(report.shown if report else ())
        }
        if report is None or report.snapshot.version != ticket.version or ticket.habit not in numbers:
            raise JsonRpcContentModified("The buffer has changed since this fix was offered.")
        text = await self._fixed(report, numbers[ticket.habit], is_preview=False)
        if text == report.snapshot.text and ticket.habit:
            self._editor.tell("The fix was not made: a full parse found that it would break the file.")
        action.edit = self._edit(report.snapshot, report.snapshot.edits_to(text))
        return action

    @property
    def _is_lazy(self) -> bool:
        ability = self._editor.capability("text_document.code_action.resolve_support.properties")
        return "edit" in (ability or ())

    async def _quick_fix(self, report: Report, number: int) -> types.CodeAction | None:
        shown = report.shown[number]
        remedy = HABITS[shown.finding.rule].remedy
        if (
            not (shown.request and remedy)
            or await self._fixed(report, number, self._is_lazy) == report.snapshot.text
        ):
            return None
        action = types.CodeAction(
            inert(f"{remedy.description}{' (lossy)' * remedy.lossy}: {shown.finding.habit}"),
            QUICK_FIX,
            [diagnostic(shown, report.snapshot)],
            is_preferred=not remedy.lossy,
        )
        return await self._completed(action, report, number)

    async def _fix_all(self, report: Report) -> types.CodeAction | None:
        if report.analysis.status is not Status.OK or not report.has_safe_fixes:
            return None
        if not self._is_lazy and await self._fixed(report, None, False) == report.snapshot.text:
            return None
        return await self._completed(
            types.CodeAction("Make all safe fixes for habits", FIX_ALL), report, None
        )

    async def _completed(
        self, action: types.CodeAction, report: Report, number: int | None
    ) -> types.CodeAction:
        snapshot = report.snapshot
        if self._is_lazy:
            habit = None if number is None else str(report.shown[number].sighting.key)
            action.data = _Ticket(uri=snapshot.uri, version=snapshot.version, habit=habit).model_dump()
        else:
            action.edit = self._edit(snapshot, snapshot.edits_to(await self._fixed(report, number, False)))
        return action

    async def _fixed(self, report: Report, number: int | None, is_preview: bool) -> str:
        if report.analysis.status is not Status.OK:
            return report.snapshot.text
        if (number, is_preview) not in report.fixed:
            work = partial(_fix, report, number, is_preview)
            try:
                content = await self._worker.run(work, report.question.setup.settings.timeout)
            except NpError as error:
                self._editor.warn_once(f"{report.snapshot.path.name} cannot be fixed: {error}")
                content = report.snapshot.content
            report.fixed[number, is_preview] = content.decode()
        return report.fixed[number, is_preview]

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


def _fix(report: Report, number: int | None, is_preview: bool, call: Call) -> bytes:
    question, snapshot = report.question, report.snapshot
    if number is None:
        fixer = Fixer(call, question.model, question.viewer)
        return fixer.fix_content(snapshot.path, snapshot.content, question.setup.flags)[1]
    fix_requests = [request] if (request := report.shown[number].request) else []
    patched = call(
        apply_fixes, FixTask(snapshot.path, snapshot.content, question.setup.flags, fix_requests, is_preview)
    )
    if isinstance(patched, Unanalysable):
        raise patched
    return patched.content
