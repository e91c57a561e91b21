"""Whether every file of a course is analysed, in processor time that fits its number of tokens."""

import json
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median
from typing import Any

import typer

from benchmarks.course_files import all_files, cleaned_files, long_files, one_id_each
from benchmarks.file_time import scan_task, timed_analysis
from np_core.analysis.analyser import Status
from np_core.analysis.settings import Settings
from np_core.cpp.lexer import lex
from np_core.system.errors import Unanalysable
from np_core.system.text import decode
from np_core.system.workers import run_isolated

_COURSES = ("A2017", "B2017")
_MOST_TIMES_THE_MEDIAN = 10
_WORST_SHOWN = 10


@dataclass(frozen=True)
class Timing:
    path: str  # below the data's folder
    tokens: int
    seconds: float | None  # None if the worker crashed or was stopped
    status: str
    reason: str | None
    failed_views: int = 0
    start_seconds: float = 0  # what the worker that took it had spent on starting


def _timings(files: Mapping[Path, bytes], data: Path, log: Path) -> list[Timing]:
    """Times the files that the log lacks, in one worker, and adds them to it."""
    lines = log.read_text().splitlines() if log.exists() else []
    timings = {data / entry["path"]: Timing(**entry) for entry in map(json.loads, lines)}
    missing = [path for path in files if path not in timings]
    tasks = (scan_task(path, files[path]) for path in missing)
    with log.open("a", buffering=1) as output:
        for path, outcome in zip(
            missing, run_isolated(timed_analysis, tasks, 1, Settings().timeout), strict=True
        ):
            name = path.relative_to(data).as_posix()
            tokens = len(lex(decode(files[path], "replace")))
            if isinstance(outcome, Unanalysable):
                timings[path] = Timing(name, tokens, None, Status.SKIPPED, str(outcome))
            else:
                timings[path] = Timing(name, tokens, **outcome)
            output.write(json.dumps(asdict(timings[path])) + "\n")
    return [timings[path] for path in files]


def _per_token(timing: Timing) -> float:
    return (timing.seconds or 0) / max(timing.tokens, 1)


def _summary(timings: Sequence[Timing], usual: float) -> dict[str, Any]:
    """`usual` is the median time for a token."""
    stopped = [str(timing.reason) for timing in timings if timing.seconds is None]
    timeouts = sum(1 for reason in stopped if "seconds" in reason)
    ranked = sorted(timings, key=_per_token, reverse=True)
    slow = [timing for timing in ranked if _per_token(timing) > _MOST_TIMES_THE_MEDIAN * usual]
    sound = [timing for timing in ranked if timing.status == Status.OK]

    def described(timing: Timing) -> str:
        ratio = _per_token(timing) / usual
        spent = f"{timing.seconds or 0:.2f} s for {timing.tokens} tokens"
        return f"{ratio:.1f}: {timing.path} ({timing.status}), {spent}"

    return {
        "files": len(timings),
        "timeouts": timeouts,
        "crashes": len(stopped) - timeouts,
        "skipped": Counter(timing.reason for timing in timings if timing.status == Status.SKIPPED),
        "partial": sum(1 for timing in timings if timing.status == Status.PARTIAL),
        "failed views": sum(timing.failed_views for timing in timings),
        "longest, s": round(max((timing.seconds or 0 for timing in timings), default=0), 2),
        "over ten times the median": Counter(timing.status for timing in slow),
        "worst ratios": [described(timing) for timing in ranked[:_WORST_SHOWN]],
        "worst ratio without errors": [described(timing) for timing in sound[:1]],
    }


def _distinct(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    first_paths: dict[bytes, Path] = {}
    for path, content in files.items():
        first_paths.setdefault(content, path)
    return {path: content for content, path in first_paths.items()}


def _course(data: Path, course: str, work: Path) -> dict[str, Any]:
    """The files that cleaning drops are analysed too, and reported apart."""
    every = all_files(data / course)
    cleaned = one_id_each(long_files(every))
    timings = _timings(_distinct(cleaned | every), data, work / f"{course}.jsonl")
    kept = [timing for timing in timings if data / timing.path in cleaned]
    dropped = [timing for timing in timings if data / timing.path not in cleaned]
    usual = median(_per_token(timing) for timing in kept if timing.seconds is not None)
    return {
        "students": len({path.stem for path in cleaned}),
        "median for a token, microseconds": round(usual * 1e6),
        "start of a worker, s": round(max(timing.start_seconds for timing in timings), 2),
        "cleaned": _summary(kept, usual),
        "dropped by cleaning": _summary(dropped, usual),
    }


def _scan(assignment: Path, past_homework: str) -> dict[str, Any]:
    """Runs the command on one task's files, with another homework of the same students as past work."""
    course = assignment.parent.parent
    with tempfile.TemporaryDirectory() as folder:
        for path, content in cleaned_files(course).items():
            homework, task = path.parts[-3:-1]
            if path.parent != assignment and homework != past_homework:
                continue
            side = "new" if path.parent == assignment else "past"
            copy = Path(folder, side, path.stem, f"{homework}-{task}{path.suffix}")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        command = [sys.executable, "-c", "from np_cli.launch import main; main()", "scan", "new"]
        command += ["--train-on=past", "--jobs=1", "--format=json"]
        before = _seconds_in_children()
        result = subprocess.run(command, cwd=folder, capture_output=True, check=True)
        past_files = len(list(Path(folder, "past").glob("*/*")))
    return {
        "past files": past_files,
        "files": Counter(file["status"] for file in json.loads(result.stdout)["files"]),
        "processor time, s": round(_seconds_in_children() - before),
    }


def _seconds_in_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(data: Path, work: Path, assignment: str = "A2017/Z1/Z1", past_homework: str = "Z2") -> None:
    """`data` is the set's `src` folder. `work` keeps the times, so empty it after a change to the code."""
    work.mkdir(parents=True, exist_ok=True)
    report = {course: _course(data, course, work) for course in _COURSES}
    report[f"scan of {assignment}"] = _scan(data / assignment, past_homework)
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
