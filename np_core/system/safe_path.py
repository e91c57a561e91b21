"""A new Python process imports from the working folder first, and that may be an untrusted repository."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing import resource_tracker

from joblib.externals.loky.backend import resource_tracker as loky_tracker
from joblib.externals.loky.backend.context import LokyContext
from joblib.externals.loky.backend.process import LokyProcess

_VARIABLE = "PYTHONSAFEPATH"


class SafeContext(LokyContext):  # type: ignore[misc]
    """Unlike "spawn", this context does not import the caller's main script again."""

    Process = staticmethod(partial(LokyProcess, env={_VARIABLE: "1"}))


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


def start_trackers() -> None:
    """The first worker would start these helpers, unsafely, and that would also unblock interrupts."""
    with safe_path():
        loky_tracker.ensure_running()
        if os.name == "posix":
            resource_tracker.ensure_running()
