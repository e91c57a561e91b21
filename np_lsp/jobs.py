"""Work that takes a while, with a progress bar from which it can be cancelled."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from np_core.system.errors import NpError
from np_core.system.progress import Progress
from np_lsp.editor import Editor, in_thread
from np_lsp.markup import inert

_Result = TypeVar("_Result")

_SECONDS_BETWEEN_REPORTS = 0.2


class Stopped(NpError):
    """The user cancelled a job."""


class Jobs:
    """Each is `about` a file or a folder, and stops when the workspace of that is turned off."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._running: dict[asyncio.Future[None], Path] = {}  # by what is cancelled to stop it

    def stop_all(self, folder: Path) -> None:
        for wish, about in self._running.items():
            if about.is_relative_to(folder) or folder.is_relative_to(about):
                wish.cancel()

    async def in_thread(self, title: str, about: Path, work: Callable[[Progress], _Result]) -> _Result:
        """Once it is stopped, the thread is left to end at its next report."""
        loop = asyncio.get_running_loop()
        has_ended = threading.Event()
        last_report = 0.0

        def start(show: Progress) -> Awaitable[_Result]:
            def progress(stage: str, done: int, total: int) -> None:
                nonlocal last_report
                if has_ended.is_set():
                    raise Stopped
                if time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                    last_report = time.monotonic()
                    loop.call_soon_threadsafe(show, stage, done, total)

            return in_thread(lambda: work(progress))

        try:
            return await self.run(title, about, start)
        finally:
            has_ended.set()

    async def run(self, title: str, about: Path, start: Callable[[Progress], Awaitable[_Result]]) -> _Result:
        wish: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._running[wish] = about
        try:
            async with self._bar(title, wish) as show:
                running = asyncio.ensure_future(start(show))
                wish.add_done_callback(lambda _: running.cancel())
                return await running
        except asyncio.CancelledError:
            if wish.cancelled() and not ((task := asyncio.current_task()) and task.cancelling()):
                raise Stopped from None
            raise
        finally:
            del self._running[wish]
            wish.cancel()

    @asynccontextmanager
    async def _bar(self, title: str, wish: "asyncio.Future[None]") -> AsyncIterator[Progress]:
        bars = self._editor.server.work_done_progress
        token = uuid4().hex
        if self._editor.supports("window.work_done_progress"):
            with suppress(JsonRpcException):
                await bars.create_async(token)
        if token not in bars.tokens:
            yield lambda *_: None
            return

        def show(stage: str, done: int, total: int) -> None:
            if not wish.done():
                share = 100 * done // max(total, 1)
                bars.report(token, types.WorkDoneProgressReport(message=stage, percentage=share))

        bars.begin(token, types.WorkDoneProgressBegin(inert(title), cancellable=True, percentage=0))
        bars.tokens[token].add_done_callback(lambda future: future.cancelled() and wish.cancel())
        try:
            yield show
        finally:
            bars.end(token, types.WorkDoneProgressEnd())
