"""Spreads work over a Dask cluster, through joblib. Without one, the same calls use this machine's cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from np_core.system.errors import NpError, require_extra
from np_core.system.programs import IS_WINDOWS
from np_core.system.start_methods import safe_path

_Result = TypeVar("_Result")

_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 60  # joblib waits on all its workers at once, and Windows limits such a wait
_QUEUED = 256  # more than most clusters have workers, as some may join later

_client: ContextVar[Any] = ContextVar("client", default=None)


def is_on_cluster() -> bool:
    return _client.get() is not None


def in_parallel(calls: Iterable[Callable[[], _Result]], local_jobs: int) -> Iterator[_Result]:
    """The results in order."""
    from joblib import Parallel, delayed, parallel_config  # a scan has no need of it

    # A call carries its arguments. Joblib would send those ahead, and they would be lost with their worker.
    tasks = (delayed(call)() for call in calls)
    if not is_on_cluster():
        jobs = min(local_jobs, _MOST_ON_WINDOWS) if IS_WINDOWS else local_jobs
        parallel = Parallel(jobs, return_as="generator")
    else:
        with parallel_config("dask", client=_client.get()):
            parallel = Parallel(_QUEUED, pre_dispatch="n_jobs", batch_size=1, return_as="generator")
    with safe_path():
        yield from parallel(tasks)


@contextmanager
def on_cluster(scheduler: str | None, source: Path) -> Iterator[None]:
    """Within this, analyses, fits and attacks run on that scheduler's workers, which must see `source`."""
    if scheduler is None:
        yield
        return
    require_extra("distributed", "dask", "--scheduler")
    from distributed import Client
    from pebble import concurrent

    # Dask would wait forever for a port that opens but says nothing.
    connect: Callable[..., Future[Any]] = concurrent.thread(Client)
    connecting = connect(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    unreachable = f"Cannot reach a Dask scheduler at {scheduler}"
    if not wait([connecting], _CONNECT_SECONDS + 2).done:
        raise NpError(f"{unreachable}: something else is listening there, and does not answer.")
    try:
        client = connecting.result()
    except (OSError, ValueError) as error:
        raise NpError(f"{unreachable}: {error}") from error
    with client:
        _require_alike(client, source.resolve())
        token = _client.set(client)
        try:
            yield
        finally:
            _client.reset(token)


def _require_alike(client: Any, source: Path) -> None:
    """A worker that differs would give other results, and say nothing."""
    from importlib.metadata import version  # slow to import

    try:
        releases = client.run(version, "normalize-and-predict")
    except ImportError as error:
        raise NpError("A Dask worker lacks normalize-and-predict; install it on each.") from error
    if not releases:
        raise NpError("The Dask scheduler has no workers; start some with `dask worker`.")
    sees_source = client.run(os.path.exists, source)
    for worker, release in releases.items():
        if release != version("normalize-and-predict"):
            raise NpError(f"The Dask worker {worker} has another release, {release}; install this one.")
        if not sees_source.get(worker, True):
            raise NpError(f"The Dask worker {worker} cannot see {source}; each needs it at that path.")
