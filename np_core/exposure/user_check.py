"""Runs the user's own build or tests, and finds the edits that leave them passing."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from np_core.system.errors import NpError
from np_core.system.text import decode

_Item = TypeVar("_Item")

# An edit that makes the command hang has failed it.
_LEAST_SECONDS = 600  # the first run may find nothing to build
_TIMES_THE_FIRST_RUN = 10
_LINES_SHOWN = 5


class UserCheck:
    """Making one runs the command on the files as they are, and it must pass."""

    def __init__(self, command: str) -> None:
        if not command.strip():
            raise NpError("--check takes a command that builds or tests the project, such as 'make test'.")
        self._command = command
        start = time.monotonic()
        status, output = self._run(None)
        if status != 0:
            ending = " / ".join(output.strip().splitlines()[-_LINES_SHOWN:])
            raise NpError(
                f"The --check command fails before any edit, with status {status}, so nothing was changed."
                + (f" It ends: {ending}" if ending else "")
            )
        self._seconds = max(_LEAST_SECONDS, _TIMES_THE_FIRST_RUN * (time.monotonic() - start))

    def passes(self) -> bool:
        try:
            return self._run(self._seconds)[0] == 0
        except subprocess.TimeoutExpired:
            return False

    def _run(self, seconds: float | None) -> tuple[int, str]:
        """Its exit status and its output. That goes to a file, since a server that it starts holds a pipe."""
        with tempfile.TemporaryFile() as output:
            process = subprocess.Popen(
                self._command,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            try:
                status = process.wait(seconds)
            except BaseException:
                _stop(process)
                raise
            output.seek(0)
            return status, decode(output.read(), "replace")


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def passing_part(items: Sequence[_Item], passes: Callable[[list[_Item]], bool], tries: int) -> list[_Item]:
    """As many as pass together, found by halving. What the `tries` do not reach is left out."""
    kept: list[_Item] = []
    waiting = [list(items)] if items else []
    for _ in range(tries):
        if not waiting:
            break
        group = waiting.pop(0)
        if passes([*kept, *group]):
            kept += group
        elif len(group) > 1:
            middle = len(group) // 2
            waiting += [group[:middle], group[middle:]]
    return kept
