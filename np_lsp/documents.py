"""Keeps each open buffer's state fresh: after edits, and after its settings, flags or model change."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.uris import to_fs_path

from np_core.analysis.analyser import Status
from np_core.analysis.editing import collect_garbage
from np_core.exposure.viewer import find_viewer
from np_core.features.extraction import Features
from np_core.rewrite.forms import Form
from np_core.system.errors import NpError
from np_core.system.git import repository_root
from np_core.system.workers import Call
from np_lsp.buffer_state import BufferState, Question, analyse_buffer
from np_lsp.buffers import Snapshot, changes_between, edited_length
from np_lsp.carrying import carried, fallback_for
from np_lsp.editor import Editor, in_thread
from np_lsp.jobs import Jobs
from np_lsp.model_store import Learning, ModelStore
from np_lsp.setups import Setup, find_setup
from np_lsp.wording.findings import diagnostics
from np_lsp.worker_queue import WorkerQueue

DEBOUNCE_SECONDS = 0.05  # the changes of one keystroke or one command come within this

_PAUSE_SECONDS = 0.4
_IDLE_SECONDS = 1.5
_POLL_SECONDS = 1
_GRACE_SECONDS = 5
_SMALL_EDIT = 200  # characters
_SHORT_TEXT = 8_000  # characters; all forms of one take about a tenth of a second


@dataclass
class _Document:
    snapshot: Snapshot
    task: "asyncio.Task[None] | None" = None
    is_fresh: asyncio.Event = field(default_factory=asyncio.Event)
    is_exact: asyncio.Event = field(default_factory=asyncio.Event)
    place: tuple[Setup, Path] | None = None  # with its repository or workspace folder
    state: BufferState | None = None
    was_published: bool = False


class Documents:
    def __init__(self, editor: Editor, jobs: Jobs, other_worker: WorkerQueue) -> None:
        self._editor = editor
        self._server = editor.server
        self._jobs = jobs
        self._open: dict[str, _Document] = {}
        self._worker = WorkerQueue(_GRACE_SECONDS)
        self._other_worker = other_worker
        self._watcher: asyncio.Task[None] | None = None
        self._stopper: asyncio.Task[None] | None = None
        self.models = ModelStore(editor, jobs, self.renew_all, self._places)
        self.editor_settings: dict[str, Any] = {}

    def open(self, uri: str, version: int, text: str) -> None:
        snapshot = Snapshot(uri, self.path_of(uri), version, text, self._server.workspace.position_codec)
        self._open.setdefault(uri, _Document(snapshot)).snapshot = snapshot
        self.renew(uri)
        self._watcher = self._watcher or asyncio.create_task(self._watch())

    def change(self, uri: str, version: int, text: str) -> None:
        if document := self._open.get(uri):
            document.snapshot = replace(document.snapshot, version=version, written=text)
            self._open[uri] = self._open.pop(uri)
            self._restart(document, is_edit=True)

    def close(self, uri: str) -> None:
        if document := self._open.pop(uri, None):
            if document.task:
                document.task.cancel()
            document.is_fresh.set()
            document.is_exact.set()
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def renew(self, uri: str) -> None:
        if document := self._open.get(uri):
            self._restart(document, is_edit=False)

    def renew_all(self) -> None:
        for uri in self._open:
            self.renew(uri)

    def settings_changed(self) -> None:
        self.renew_all()
        self._stopper = asyncio.create_task(self._stop_where_off())

    def last_used(self) -> str | None:
        return next(reversed(self._open), None)

    def latest(self, uri: str) -> tuple[BufferState, Snapshot] | None:
        """Without waiting: the last state, perhaps of an earlier version, and the buffer as it is now."""
        document = self._open.get(uri)
        return (document.state, document.snapshot) if document and document.state else None

    def is_current(self, snapshot: Snapshot) -> bool:
        document = self._open.get(snapshot.uri)
        return document is not None and document.snapshot == snapshot

    def learning(self, uri: str) -> Learning:
        place = document.place if (document := self._open.get(uri)) else None
        return self.models.learning(*place) if place else Learning.IDLE

    async def exact(self, uri: str) -> BufferState | None:
        while (document := self._open.get(uri)) and not document.is_exact.is_set():
            await document.is_exact.wait()
        return document.state if document else None

    async def demanded(self, uri: str) -> BufferState | None:
        """For a command, which works even where nothing is shown unasked."""
        if (state := await self.exact(uri)) or not (document := self._open.get(uri)):
            return state
        return await self._state(await self._question(document, None), None)

    async def fresh(self, uri: str) -> BufferState | None:
        """It may be an estimate."""
        while (document := self._open.get(uri)) and not document.is_fresh.is_set():
            await document.is_fresh.wait()
        return document.state if document else None

    def path_of(self, uri: str) -> Path:
        """A buffer with no file is taken to lie in the first workspace folder."""
        path = to_fs_path(uri) if uri.startswith("file:") else None
        return Path(path) if path else self.folder_of(None) / f"untitled.{'c' if self._is_c(uri) else 'cpp'}"

    def _is_c(self, uri: str) -> bool:
        document = self._server.workspace.text_documents.get(uri)
        return document is not None and document.language_id == "c"

    def folder_of(self, path: Path | None) -> Path:
        folders = self._folders()
        if path is None:
            return folders[0] if folders else Path.cwd()
        return max(
            filter(path.is_relative_to, folders), key=lambda folder: len(folder.parts), default=path.parent
        )

    def _folders(self) -> list[Path]:
        workspace = self._server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        return [Path(found) for uri in uris if (found := to_fs_path(uri))]

    def _places(self) -> list[tuple[Setup, Path]]:
        return [document.place for document in self._open.values() if document.place]

    async def place_of(self, path: Path) -> tuple[Setup, Path]:
        setup = await self._setup_of(path)
        for problem in setup.problems:
            self._editor.warn_once(problem)
        try:
            root = await in_thread(lambda: repository_root(path) or repository_root(setup.folder))
        except NpError:
            root = None  # learning will give the cause
        return setup, root or setup.folder

    def _setup_of(self, path: Path) -> "asyncio.Future[Setup]":
        """What was chosen for the workspace also holds for a file from elsewhere."""
        folder = self.folder_of(path)
        folders = self._folders()
        workspace = folders[0] if folders and folder not in folders else folder
        return in_thread(partial(find_setup, path, folder, workspace, self.editor_settings))

    async def _watch(self) -> None:
        """Polling needs no help from the editor, and sees files outside the workspace."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for uri, document in list(self._open.items()):
                if (place := document.place) and place[0] != await self._setup_of(document.snapshot.path):
                    self.renew(uri)

    def _restart(self, document: _Document, is_edit: bool) -> None:
        if document.task:
            document.task.cancel()
        if not is_edit:
            document.place = None
        document.is_fresh.clear()
        document.is_exact.clear()
        document.task = asyncio.create_task(self._analyse(document, is_edit))

    async def _analyse(self, document: _Document, is_edit: bool) -> None:
        await asyncio.sleep(DEBOUNCE_SECONDS if is_edit else 0)
        is_placed = document.place is not None
        setup, home = document.place = document.place or await self.place_of(document.snapshot.path)
        if not setup.switches.show_anything:
            self._publish(document, None, is_expected=is_placed)
            if not is_placed:
                await self._stop_work(setup, home)
            return
        question = await self._question(document, document.state if is_placed else None)
        earlier = document.state if document.state and _asks_the_same(document.state, question) else None
        if not earlier and document.state and (sound := document.state.carried_from):
            earlier = await self._state(replace(question, snapshot=sound.snapshot), None)
        # Code in mid-edit is mostly broken. Other standards are tried on it only once the typing has stopped.
        attempt = earlier.analysis.attempt if earlier and is_placed else None
        strict = _lasting_strict(earlier, question) if earlier and is_placed else None
        state = await self._state(question, earlier, attempt, strict)
        self._publish(document, state, is_expected=is_edit and is_placed)
        with suppress(NpError):  # the next analysis will give the cause
            await self._worker.run(lambda call: call(collect_garbage, None), setup.settings.timeout)
        if not document.is_exact.is_set():
            await asyncio.sleep(_PAUSE_SECONDS)
            self._publish(document, await self._settled(question, earlier), is_correction=True)
        elif attempt is not None and (attempt or state.analysis.status is Status.PARTIAL):
            await asyncio.sleep(_IDLE_SECONDS)
            settled = await self._settled(question, earlier)
            if settled.analysis.attempt != attempt:
                self._publish(document, settled)

    async def _settled(self, question: Question, earlier: BufferState | None) -> BufferState:
        """Analyses a text afresh. A long one goes to the other worker, or the next edit would wait for it."""
        is_short = len(question.snapshot.text) <= _SHORT_TEXT
        return await self._state(question, earlier, worker=self._worker if is_short else self._other_worker)

    async def _stop_where_off(self) -> None:
        """Work may go on for a file that has been closed."""
        for folder in self._folders():
            setup, home = await self.place_of(folder / "untitled.cpp")
            if not setup.switches.show_anything:
                await self._stop_work(setup, home)

    async def _stop_work(self, setup: Setup, home: Path) -> None:
        if not setup.switches.enable:
            self.models.drop_all(setup.workspace)
            self._jobs.stop_all(setup.workspace)
        elif self.models.learning(setup, home) is Learning.RUNNING:
            self.models.drop(setup, home)
        if not any(place_setup.switches.show_anything for place_setup, _ in self._places()):
            await asyncio.shield(asyncio.gather(self._worker.rest(), self._other_worker.rest()))

    async def _question(self, document: _Document, earlier: BufferState | None) -> Question:
        snapshot = document.snapshot
        setup, home = document.place or await self.place_of(snapshot.path)
        model = await self.models.model_for(setup, home)
        if earlier and earlier.question.model is model and earlier.question.setup is setup:
            return replace(earlier.question, snapshot=snapshot)
        viewer = await in_thread(lambda: find_viewer(snapshot.path, model, setup.settings))
        return Question(snapshot, setup, model, viewer)

    async def _state(
        self,
        question: Question,
        earlier: BufferState | None,
        attempt: int | None = None,
        strict: Features | None = None,
        worker: WorkerQueue | None = None,
    ) -> BufferState:
        def work(call: Call) -> BufferState:
            fallback = fallback_for(question.snapshot, earlier)
            state = analyse_buffer(question, attempt, strict, fallback, call)
            return carried(state, earlier, fallback is not None)

        try:
            state = await (worker or self._worker).run(work, question.setup.settings.timeout)
        except Exception as error:
            if not isinstance(error, NpError):
                logging.exception("The analysis failed")
            self._editor.warn_once(str(error))
            return BufferState.of(question, NpError(error))
        if not state.analysis.has_standard_library:
            self._editor.warn_once(f"No one can be named, since {state.analysis.reason}.")
        return state

    def _publish(
        self,
        document: _Document,
        state: BufferState | None,
        is_expected: bool = False,
        is_correction: bool = False,
    ) -> None:
        """An editor that pulls asks by itself after an edit, and when it opens a file."""
        is_first = not document.was_published
        is_same = is_correction and diagnostics(state) == diagnostics(document.state)
        document.state = state
        document.was_published = True
        document.is_fresh.set()
        if not (state and state.is_estimate and not state.is_carried):
            document.is_exact.set()
        if not (self._editor.pulls or is_same):
            snapshot = document.snapshot
            found = types.PublishDiagnosticsParams(snapshot.uri, diagnostics(state), snapshot.version)
            self._server.text_document_publish_diagnostics(found)
        if not (is_first or is_expected or is_same):
            self._editor.refresh_diagnostics()
        if not (is_first or is_expected or is_correction):
            self._editor.refresh_lenses()


def _asks_the_same(earlier: BufferState, question: Question) -> bool:
    return earlier.question.setup == question.setup and earlier.question.model is question.model


def _lasting_strict(earlier: BufferState, question: Question) -> Features | None:
    """A small edit hardly moves them, so they serve until the typing pauses."""
    features = earlier.analysis.features
    is_small = edited_length(changes_between(earlier.snapshot.text, question.snapshot.text)) <= _SMALL_EDIT
    return features.get(Form.STRICT) if is_small and len(features) > 1 else None
