"""Keeps each open buffer's state fresh: after edits, and after its settings, flags or model change."""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from np_core.analysis.analyser import Status
from np_core.exposure.viewer import find_viewer
from np_core.system.errors import NpError
from np_core.system.git import repository_root
from np_lsp.buffer_state import BufferState, Question, analyse_buffer
from np_lsp.buffers import Snapshot
from np_lsp.editor import Editor, in_thread
from np_lsp.model_store import ModelStore
from np_lsp.presentation import diagnostics
from np_lsp.setups import Setup, find_setup
from np_lsp.worker_queue import WorkerQueue

DEBOUNCE_SECONDS = 0.2

_IDLE_SECONDS = 1.5
_POLL_SECONDS = 1


@dataclass
class _Document:
    snapshot: Snapshot
    task: "asyncio.Task[None] | None" = None
    is_fresh: asyncio.Event = field(default_factory=asyncio.Event)
    place: tuple[Setup, Path] | None = None  # with its repository or workspace folder
    state: BufferState | None = None


class Documents:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._server = editor, editor.server
        self._open: dict[str, _Document] = {}
        self._worker = WorkerQueue()
        self._watcher: asyncio.Task[None] | None = None
        self.models = ModelStore(editor, self.renew_all)
        self.editor_settings: object = {}

    def open(self, uri: str, version: int, text: str) -> None:
        snapshot = Snapshot(uri, self.path_of(uri), version, text, self._server.workspace.position_codec)
        self._open.setdefault(uri, _Document(snapshot)).snapshot = snapshot
        self.renew(uri)
        self._watcher = self._watcher or asyncio.create_task(self._watch())

    def change(self, uri: str, version: int, text: str) -> None:
        if document := self._open.get(uri):
            document.snapshot = replace(document.snapshot, version=version, written=text)
            self._restart(document, is_edit=True)

    def close(self, uri: str) -> None:
        if document := self._open.pop(uri, None):
            if document.task:
                document.task.cancel()
            document.is_fresh.set()
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def renew(self, uri: str) -> None:
        if document := self._open.get(uri):
            self._restart(document, is_edit=False)

    def renew_all(self) -> None:
        for uri in self._open:
            self.renew(uri)

    def latest(self, uri: str) -> tuple[BufferState, Snapshot] | None:
        """Without waiting: the last state, perhaps of an earlier version, and the buffer as it is now."""
        document = self._open.get(uri)
        return (document.state, document.snapshot) if document and document.state else None

    async def fresh(self, uri: str) -> BufferState | None:
        while (document := self._open.get(uri)) and not document.is_fresh.is_set():
            await document.is_fresh.wait()
        return document.state if document else None

    def path_of(self, uri: str) -> Path:
        """A buffer with no file is taken to lie in the first workspace folder."""
        path = to_fs_path(uri) if uri.startswith("file:") else None
        return Path(path) if path else self.folder_of(None) / "untitled.cpp"

    def folder_of(self, path: Path | None) -> Path:
        workspace = self._server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        folders = [Path(found) for uri in uris if (found := to_fs_path(uri))]
        if path is None:
            return folders[0] if folders else Path.cwd()
        return max(
            filter(path.is_relative_to, folders), key=lambda folder: len(folder.parts), default=path.parent
        )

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
        return in_thread(partial(find_setup, path, self.folder_of(path), self.editor_settings))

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
        document.task = asyncio.create_task(self._analyse(document, is_edit))

    async def _analyse(self, document: _Document, is_edit: bool) -> None:
        await asyncio.sleep(DEBOUNCE_SECONDS * is_edit)
        earlier = document.state if document.place else None
        question = await self._question(document, earlier)
        # Code in mid-edit is mostly broken. Other standards are tried on it only once the typing has stopped.
        attempt = earlier.analysis.attempt if earlier and earlier.question.setup == question.setup else None
        state = await self._state(question, attempt)
        self._publish(document, state, is_expected=is_edit and earlier is not None)
        if attempt is not None and (attempt or state.analysis.status is Status.PARTIAL):
            await asyncio.sleep(_IDLE_SECONDS)
            settled = await self._state(question, None)
            if settled.analysis.attempt != attempt:
                self._publish(document, settled, is_expected=False)

    async def _question(self, document: _Document, earlier: BufferState | None) -> Question:
        snapshot = document.snapshot
        setup, home = document.place = document.place or await self.place_of(snapshot.path)
        model = await self.models.model_for(setup, home)
        if earlier and earlier.question.model is model and earlier.question.setup is setup:
            return replace(earlier.question, snapshot=snapshot)
        viewer = await in_thread(lambda: find_viewer(snapshot.path, model, setup.settings))
        return Question(snapshot, setup, model, viewer)

    async def _state(self, question: Question, attempt: int | None) -> BufferState:
        try:
            state = await self._worker.run(
                partial(analyse_buffer, question, attempt), question.setup.settings.timeout
            )
        except Exception as error:
            if not isinstance(error, NpError):
                logging.exception("The analysis failed")
            self._editor.warn_once(str(error))
            return BufferState.of(question, NpError(error))
        if not state.analysis.has_standard_library:
            self._editor.warn_once(f"No one can be named, since {state.analysis.reason}.")
        return state

    def _publish(self, document: _Document, state: BufferState, is_expected: bool) -> None:
        is_news = document.state is not None and not is_expected
        document.state = state
        document.is_fresh.set()
        if not self._editor.pulls:
            found = types.PublishDiagnosticsParams(
                state.snapshot.uri, diagnostics(state), state.snapshot.version
            )
            self._server.text_document_publish_diagnostics(found)
        if is_news:
            self._editor.refresh()
