"""Works out a buffer's fixes. They pass the same check as those of `np-cli fix`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from np_core.analysis.analyser import Source, Status
from np_core.exposure.findings import LocatedFinding
from np_core.exposure.fix_choice import in_fixing_order
from np_core.exposure.fixer import FileFix, Fixer, Reach
from np_core.habits.habit import FixRequest
from np_core.system.errors import NpError
from np_core.system.workers import Call
from np_lsp.buffer_state import BufferState, Fixing
from np_lsp.editor import Editor
from np_lsp.worker_queue import WorkerQueue

_GRACE_SECONDS = 20


class FixActions:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.worker = WorkerQueue(_GRACE_SECONDS)  # its own, so that a full parse never holds up diagnostics

    async def of_finding(self, state: BufferState, shown: LocatedFinding) -> FileFix | None:
        """Whoever asks for one name to go gets what hiding would do with it, if no plain fix does."""
        fixed = await self._requested(state, shown)
        if shown.finding.rule == "name" and not (fixed and fixed.fixes):
            request = FixRequest(shown.sighting.key)
            return await self._fixed(state, Fixing(Reach(hide=True), (request,), is_quick=True))
        return fixed

    async def of_all(self, state: BufferState, findings: Iterable[LocatedFinding]) -> FileFix | None:
        """The safe quick fixes of these findings together, and no other edit."""
        requests = [
            shown.request
            for shown in findings
            if shown.request and shown.finding.fix == "safe"
            if (fixed := await self._requested(state, shown)) and fixed.fixes
        ]
        ordered = tuple(in_fixing_order(requests))
        return await self._fixed(state, Fixing(Reach(), ordered)) if requests else None

    async def hiding(self, state: BufferState) -> FileFix:
        return await self._fixed(state, Fixing(Reach(hide=True)))

    async def _requested(self, state: BufferState, shown: LocatedFinding) -> FileFix | None:
        if shown.request is None:
            return None
        reach = Reach(unsafe=shown.finding.fix == "lossy")
        return await self._fixed(state, Fixing(reach, (shown.request,), is_quick=True))

    async def _fixed(self, state: BufferState, fixing: Fixing) -> FileFix:
        path = state.snapshot.path
        if state.analysis.status is not Status.OK:
            return FileFix(path.as_posix(), state.analysis.status, state.analysis.reason)
        if fixing not in state.fixed:
            try:
                await self.worker.run(partial(_fix, state, fixing), state.question.setup.settings.timeout)
            except NpError as error:
                self._editor.warn_once(f"{path.name} cannot be fixed: {error}")
                state.fixed[fixing] = FileFix(path.as_posix(), Status.SKIPPED, str(error))
        return state.fixed[fixing]


def _fix(state: BufferState, fixing: Fixing, call: Call) -> None:
    """It is kept even if the request was cancelled, as editors do at each move of the cursor."""
    if fixing not in state.fixed:
        question = state.question
        source = Source(state.snapshot.path, state.snapshot.content)
        fixer = Fixer(
            call, question.model, question.viewer, fixing.reach, state.projects, not fixing.is_quick
        )
        proposal = fixer.fix_content(source, question.setup.flags, fixing.only, state.analysis)
        # With the buffer's own line ends.
        state.fixed[fixing] = replace(
            proposal.result, original=state.snapshot.text, text=proposal.content.decode()
        )
