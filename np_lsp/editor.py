"""The editor at the other end: what it supports, and how to tell it things."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from np_core.system.errors import NpError
from np_core.system.progress import Progress
from np_lsp.presentation import inert

_Result = TypeVar("_Result")

_SECONDS_BETWEEN_REPORTS = 0.2
# Not the loop's own threads, for which it would wait at the end.
_THREADS = ThreadPoolExecutor(64)


class Stopped(NpError):
    """The user cancelled a long job."""


def in_thread(work: Callable[[], _Result]) -> "asyncio.Future[_Result]":
    return asyncio.get_running_loop().run_in_executor(_THREADS, work)


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self._told: set[str] = set()

    def capability(self, name: str) -> Any:
        found: object = self.server.client_capabilities
        for part in name.split("."):
            found = getattr(found, part, None)
        return found

    def supports(self, name: str) -> bool:
        return bool(self.capability(name))

    @property
    def pulls(self) -> bool:
        """One that cannot be asked to pull again would miss a model that comes later, so it is pushed to."""
        return self.supports("text_document.diagnostic") and self.supports(
            "workspace.diagnostics.refresh_support"
        )

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, inert(message)))

    def warn_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.tell(message, types.MessageType.Warning)

    def log(self, message: str) -> None:
        self.server.window_log_message(types.LogMessageParams(types.MessageType.Info, message))

    def refresh(self) -> None:
        """For results that changed without an edit."""
        if self.pulls:
            self.server.workspace_diagnostic_refresh(None)
        if self.supports("workspace.code_lens.refresh_support"):
            self.server.workspace_code_lens_refresh(None)

    async def long_job(self, title: str, work: Callable[[Progress], _Result]) -> _Result:
        """Runs in a thread, with a progress bar. Once it is cancelled, its next report raises `Stopped`."""
        loop, bars, token = asyncio.get_running_loop(), self.server.work_done_progress, uuid4().hex
        stop, last_report = threading.Event(), 0.0
        if self.supports("window.work_done_progress"):
            with suppress(JsonRpcException):
                await bars.create_async(token)
        if is_shown := token in bars.tokens:
            bars.begin(token, types.WorkDoneProgressBegin(title, cancellable=True, percentage=0))
            bars.tokens[token].add_done_callback(lambda _: stop.set())

        def show(stage: str, done: int, total: int) -> None:
            if not stop.is_set():
                share = 100 * done // max(total, 1)
                bars.report(token, types.WorkDoneProgressReport(message=stage, percentage=share))

        def progress(stage: str, done: int, total: int) -> None:
            nonlocal last_report
            if stop.is_set():
                raise Stopped
            if is_shown and time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                last_report = time.monotonic()
                loop.call_soon_threadsafe(show, stage, done, total)

        try:
            return await in_thread(lambda: work(progress))
        finally:
            stop.set()
            if is_shown:
                bars.end(token, types.WorkDoneProgressEnd())
