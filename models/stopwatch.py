"""Processor time of this process and all its workers, added up over the runs that a step takes."""

from contextlib import suppress
from pathlib import Path

import psutil

from np_core.system.atomic import replacing


def _processor_seconds() -> float:
    own, total = psutil.Process(), 0.0
    for process in (own, *own.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # its own, and that of its children that have ended
    return total


class Stopwatch:
    """Each report of progress saves the time so far. Once stopped, it keeps that time."""

    def __init__(self, path: Path) -> None:
        self._path, self._mark = path, path.with_name(f"{path.name}.stopped")
        self._seconds = float(path.read_text()) if path.exists() else 0.0
        self._zero = _processor_seconds() - self._seconds

    def __call__(self, *_: object) -> None:
        if not self._mark.exists():
            self._seconds = _processor_seconds() - self._zero
            with replacing(self._path) as temporary:
                temporary.write_text(str(self._seconds))

    def stop(self) -> float:
        self()
        self._mark.touch()
        return self._seconds
