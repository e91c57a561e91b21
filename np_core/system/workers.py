"""Runs work in processes that may crash or hang without ending the run."""

from __future__ import annotations

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from np_core.system.cluster import in_parallel, is_on_cluster
from np_core.system.errors import NpError, Unanalysable
from np_core.system.start_methods import may_fork, worker_context

if TYPE_CHECKING:
    from pebble import ProcessPool  # only a run that needs a worker imports pebble

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_RECURSION_LIMIT = 30_000  # several frames for each level that the front end allows
_ALLOCATIONS_BETWEEN_COLLECTIONS = 300_000  # trees are many small objects that live for one file
_TASKS_BETWEEN_FULL_COLLECTIONS = 30
_QUEUED_PER_WORKER = 16
_SECONDS_BETWEEN_POLLS = 0.02

_shared_pool: ContextVar[Callable[[], ProcessPool] | None] = ContextVar("shared_pool", default=None)
_dask_thread = threading.local()


class WorkersLost(NpError):
    """A worker that dies between tasks takes its pool with it."""

    def __init__(self) -> None:
        super().__init__("A worker process was ended from outside, perhaps for lack of memory.")


def run_isolated(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task], workers: int, timeout: float
) -> Iterator[_Result | Unanalysable]:
    """The results in order. A task that crashes its worker or runs too long gives the reason instead."""
    if is_on_cluster():
        yield from in_parallel(
            (partial(_run_beside_dask, function, task, timeout) for task in tasks), workers
        )
        return
    pending: deque[Future[_Result]] = deque()
    shared = _shared_pool.get()
    with nullcontext(shared()) if shared else worker_pool(workers) as pool:
        for task in tasks:
            pending.append(_scheduled(pool, partial(_then_collect, function), task, timeout))
            if len(pending) > workers * _QUEUED_PER_WORKER:
                yield _outcome(pending.popleft(), timeout)
        while pending:
            yield _outcome(pending.popleft(), timeout)


def _then_collect(function: Callable[[_Task], _Result], task: _Task) -> _Result:
    """A task's garbage is found much faster while it is still in the processor's cache."""
    _, collections, _ = gc.get_count()
    try:
        return function(task)
    finally:
        # If the collector ran during the task, some of the task's objects have become old.
        is_all_young = gc.get_count()[1] == collections < _TASKS_BETWEEN_FULL_COLLECTIONS
        gc.collect(0 if is_all_young else 2)


def _run_beside_dask(
    function: Callable[[_Task], _Result], task: _Task, timeout: float
) -> _Result | Unanalysable:
    """Each thread of a Dask worker keeps a process of its own, so a crash costs one file there too."""
    if not hasattr(_dask_thread, "pool"):
        multiprocessing.current_process().daemon = False  # a daemon may have no child; ours ends with it
        _dask_thread.pool = _new_pool(1)
    return _outcome(_scheduled(_dask_thread.pool, function, task, timeout), timeout)


@contextmanager
def shared_workers(workers: int) -> Iterator[None]:
    """Within this, each `run_isolated` uses the same workers, which start when the first one needs them."""
    with ExitStack() as lifetime:
        token = _shared_pool.set(cache(lambda: lifetime.enter_context(worker_pool(workers))))
        try:
            yield
        finally:
            _shared_pool.reset(token)


class Call(Protocol):
    def __call__(self, function: Callable[[_Task], _Result], task: _Task) -> _Result | Unanalysable: ...


@contextmanager
def isolated(timeout: float, workers: int = 1) -> Iterator[Call]:
    """Workers for tasks that come one by one, from any thread. Leaving cancels those that still wait."""
    with worker_pool(workers) as pool:
        caller = Caller(pool, timeout)
        try:
            yield caller
        finally:
            caller.cancel()


class Caller:
    """Calls functions in a pool, until it is cancelled. That ends the worker of a call that is running."""

    def __init__(self, pool: ProcessPool, timeout: float) -> None:
        self._pool = pool
        self._timeout = timeout
        self._waiting: set[Future[Any]] = set()
        self._is_cancelled = False

    def __call__(self, function: Callable[[_Task], _Result], task: _Task) -> _Result | Unanalysable:
        if self._is_cancelled:
            raise CancelledError
        future = _scheduled(self._pool, function, task, self._timeout)
        self._waiting.add(future)
        try:
            if self._is_cancelled:
                future.cancel()
            return _outcome(future, self._timeout)
        finally:
            self._waiting.discard(future)

    def cancel(self) -> None:
        self._is_cancelled = True
        for future in self._waiting.copy():
            future.cancel()


@contextmanager
def room_for_trees() -> Iterator[None]:
    """Lets this process walk trees as deep as a worker can."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def _new_pool(workers: int) -> ProcessPool:
    from pebble import CONSTS, ProcessPool

    if may_fork.get():  # the program is our own, and a short run would spend a tenth of its time polling
        CONSTS.sleep_unit = _SECONDS_BETWEEN_POLLS
    pool = ProcessPool(workers, initializer=_start_worker, initargs=[os.getpid()], context=worker_context())
    with _interrupts_held(), suppress(BrokenProcessPool):
        if pool.active:  # asking starts it
            return pool
    raise WorkersLost


@contextmanager
def worker_pool(workers: int) -> Iterator[ProcessPool]:
    pool = _new_pool(workers)
    try:
        yield pool
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        # Results that were left half read end up here at exit, when the pool's threads can no longer run.
        if not sys.is_finalizing():
            pool.join()


def _start_worker(parent: int) -> None:
    def leave_with_parent() -> None:
        if sys.platform != "win32":
            while os.getppid() == parent:
                time.sleep(1)
        elif process := multiprocessing.parent_process():  # an orphan keeps its parent's id there
            process.join()
        os._exit(1)

    # A worker that is busy in libclang would not notice that its parent was killed.
    threading.Thread(target=leave_with_parent, daemon=True).start()
    prepare_worker()


def prepare_worker() -> None:
    sys.setrecursionlimit(_RECURSION_LIMIT)
    faulthandler.disable()
    gc.freeze()  # what is imported never becomes garbage
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def _scheduled(
    pool: ProcessPool, function: Callable[[_Task], _Result], task: _Task, timeout: float
) -> Future[_Result]:
    try:
        return pool.schedule(function, [task], timeout=timeout)
    except RuntimeError as error:
        raise WorkersLost from error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers that start meanwhile inherit this, and so do not answer Ctrl-C with a traceback each."""
    with ExitStack() as stack:
        if sys.platform != "win32" and hasattr(signal, "pthread_sigmask"):
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
        yield


def _outcome(future: Future[_Result], timeout: float) -> _Result | Unanalysable:
    from pebble import ProcessExpired

    try:
        return future.result()
    except TimeoutError:
        return Unanalysable(f"its analysis took longer than {timeout:g} seconds")
    except ProcessExpired:
        return Unanalysable("libclang crashed on it")
    except BrokenProcessPool as error:
        raise WorkersLost from error
    except Unanalysable as reason:
        return reason
