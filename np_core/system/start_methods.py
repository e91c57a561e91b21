"""How processes start. A new Python imports from the working folder first, which may be untrusted."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

_VARIABLE = "PYTHONSAFEPATH"

# A fork saves each worker our imports, but takes along all else: only a program of our own may allow it.
may_fork: ContextVar[bool] = ContextVar("may_fork", default=False)


def worker_context() -> Any:
    """For `multiprocessing`. Its workers must start before this process starts a thread."""
    if may_fork.get() and sys.platform == "linux" and threading.active_count() == 1:
        return multiprocessing.get_context("fork")
    from multiprocessing import resource_tracker

    from loky.backend import resource_tracker as loky_tracker
    from loky.backend.context import LokyContext

    # The first worker would start these helpers, unsafely, and that would also unblock interrupts.
    with safe_path():
        loky_tracker.ensure_running()
        if os.name == "posix":
            resource_tracker.ensure_running()
    context = LokyContext()  # unlike "spawn", it does not run the caller's main script again
    context.Process = partial(context.Process, env={_VARIABLE: "1"})
    return context


@contextmanager
def safe_path() -> Iterator[None]:
    """For the processes that libraries start by themselves."""
    is_ours = not os.environ.get(_VARIABLE)
    if is_ours:
        os.environ[_VARIABLE] = "1"
    try:
        yield
    finally:
        if is_ours:
            os.environ.pop(_VARIABLE, None)
