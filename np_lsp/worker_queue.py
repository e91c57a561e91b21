"""A lasting worker process, for the event loop."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from pebble import ProcessPool

from np_core.system.workers import Call, Caller, WorkersLost, worker_pool
from np_lsp.editor import in_thread

_Result = TypeVar("_Result")


class WorkerQueue:
    """Work is done in turn. Work that is cancelled before its turn is never started."""

    def __init__(self, grace_seconds: float) -> None:
        """Cancelled work that is running has that long to finish, since ending it costs a new worker."""
        self._grace_seconds = grace_seconds
        self._lifetime = ExitStack()
        self._pool: ProcessPool | None = None
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[Call], _Result], timeout: float) -> _Result:
        try:
            return await self._run(work, timeout)
        except WorkersLost:
            return await self._run(work, timeout)

    async def rest(self) -> None:
        """Ends the worker. More work starts another."""
        async with self._turn:
            self._pool = None
            await in_thread(self._lifetime.pop_all().close)

    async def _run(self, work: Callable[[Call], _Result], timeout: float) -> _Result:
        await self._turn.acquire()
        try:
            caller = Caller(self._live_pool(), timeout)
        except WorkersLost:
            self._turn.release()
            raise
        running = in_thread(lambda: work(caller))
        running.add_done_callback(lambda _: self._turn.release())
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(self._grace_seconds, caller.cancel)
            raise

    def _live_pool(self) -> ProcessPool:
        if self._pool is None or not self._pool.active:
            in_thread(self._lifetime.pop_all().close)
            self._pool = self._lifetime.enter_context(worker_pool(1))
        return self._pool
