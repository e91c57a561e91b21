"""Runs a program as a whole process on one core, and measures what that costs."""

import os
import select
import shutil
import statistics
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

_LEAST_PAUSE, _LONGEST_PAUSE = 0.05, 0.5  # seconds between samples of memory
_FAILURE = 2  # np-cli's exit status; 1 only says that there are findings
_KEPT_WORK = ("results", "models", "scorers")  # the rest of the cache is precompiled headers


class Failed(Exception):
    """The argument is the last thing that the program said."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float  # with those of its workers
    peak_bytes: int  # of the program and its workers together, with shared pages counted once
    output: bytes

    @classmethod
    def median_of(cls, costs: Sequence["Cost"]) -> "Cost":
        return replace(
            costs[-1],
            seconds=statistics.median(cost.seconds for cost in costs),
            processor_seconds=statistics.median(cost.processor_seconds for cost in costs),
            peak_bytes=max(cost.peak_bytes for cost in costs),
        )


def run_on_one_core(
    command: Sequence[object], folder: Path, environment: Mapping[str, str] | None = None
) -> Cost:
    """Memory is sampled from another core, if there is one."""
    core = min(os.sched_getaffinity(0))
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        before, start = os.times(), time.perf_counter()
        process = psutil.Popen(
            [str(part) for part in command],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=errors,
            preexec_fn=lambda: os.sched_setaffinity(0, [core]),
        )
        peak_bytes = _peak_until_exit(process)
        seconds = time.perf_counter() - start
        after = os.times()
        if not 0 <= process.returncode < _FAILURE:
            errors.seek(0)
            raise Failed(errors.read().decode(errors="replace").strip().rpartition("\n")[2])
        output.seek(0)
        user = after.children_user - before.children_user
        system = after.children_system - before.children_system
        return Cost(seconds, user + system, peak_bytes, output.read())


def _pause(elapsed: float) -> float:
    """A short run needs many samples, and a long one must not be slowed by them."""
    return min(max(elapsed / 20, _LEAST_PAUSE), _LONGEST_PAUSE)


def _peak_until_exit(process: psutil.Popen) -> int:
    peak = 0
    start = time.monotonic()
    ending = os.pidfd_open(process.pid)  # which is readable as soon as the process ends
    while not select.select([ending], [], [], _pause(time.monotonic() - start))[0]:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
    os.close(ending)
    process.wait()
    return peak


@dataclass(frozen=True)
class Installation:
    """An `np-cli`, with a folder of its own for its cache and for the files that it may change."""

    program: Path
    home: Path
    model: Path  # which need not exist yet

    def run(self, *arguments: object, folder: Path | None = None) -> Cost:
        self.home.mkdir(parents=True, exist_ok=True)
        places = {"NP_CACHE_DIR": str(self.home / "cache"), "NP_STATE_DIR": str(self.home / "state")}
        environment = os.environ | places
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile every module
        return run_on_one_core([self.program, *arguments, "--jobs=1"], folder or self.home, environment)

    def forget(self) -> None:
        """Makes every file new again. Precompiled headers stay."""
        for name in _KEPT_WORK:
            shutil.rmtree(self.home / "cache" / name, ignore_errors=True)

    def empty_folder(self, name: str) -> Path:
        folder = self.home / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder
