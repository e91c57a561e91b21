"""Starting processes would be most of the tests' time, so tests share real workers and call `np-cli` here."""

import io
import os
import sys
from contextlib import chdir, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from subprocess import CompletedProcess
from unittest.mock import patch

from np_cli.main import main
from np_core import Settings
from np_core.system import workers


def _as_if_started_in(folder, environment, function, task):
    with chdir(folder), patch.dict(os.environ, environment, clear=True):
        return function(task)


@contextmanager
def lasting_workers():
    """A request for more workers than there are cores still starts its own."""
    fresh_pool, scheduled, count = workers.worker_pool, workers._scheduled, Settings().workers

    def scheduled_from_here(pool, function, *rest):
        return scheduled(pool, partial(_as_if_started_in, Path.cwd(), dict(os.environ), function), *rest)

    with (
        fresh_pool(count) as pool,
        patch.object(workers, "worker_pool", lambda n: nullcontext(pool) if n <= count else fresh_pool(n)),
        patch.object(workers, "_scheduled", scheduled_from_here),
    ):
        yield


def run_here(arguments, folder):
    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        chdir(folder or "."),
        patch.object(sys, "argv", ["np-cli", *map(str, arguments)]),
        redirect_stdout(output),
        redirect_stderr(errors),
    ):
        try:
            main()
        except SystemExit as ending:
            output.seek(0), errors.seek(0)
            return CompletedProcess(sys.argv, ending.code or 0, output.read(), errors.read())
