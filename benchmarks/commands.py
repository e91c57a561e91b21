"""Whole `np-cli` processes on one core, beside cold parses and clang-tidy in the same run."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import typer

from benchmarks.code_jam import source_files
from benchmarks.timing import cold_parse, seconds
from np_core.system.files import find_sources

# Those nearest to our rules for aliases, loops, arrays and braces.
_TIDY_CHECKS = (
    "-*,modernize-use-using,modernize-loop-convert,modernize-avoid-c-arrays,"
    "readability-braces-around-statements"
)
_NEW_FILES, _SINGLE_FILES, _ATTACKED_FILES, _RESCANS = 120, 20, 12, 9


def _run(program: Path, *arguments: object, folder: Path | None = None) -> tuple[float, Any]:
    command = [program, *map(str, arguments), "--jobs=1", "--format=json"]
    elapsed, output = seconds(
        partial(subprocess.check_output, command, cwd=folder, stderr=subprocess.DEVNULL)
    )
    return elapsed, json.loads(output)


def _cold(files: Sequence[Path]) -> float:
    return statistics.fmean(seconds(partial(cold_parse, path))[0] for path in files)


def _figures(program: Path, model: Path, parts: list[list[Path]], repository: Path) -> dict[str, float]:
    """No file is met twice, but for the repository's."""
    warm_up, new, single, attacked = parts
    _run(program, "scan", *warm_up, "-m", model)
    elapsed, attacks = _run(program, "robustness", *attacked, "-m", model)
    queries = sum(view["queries"] for file in attacks["files"] for view in file["views"].values())
    if attacks["model"].get("joint"):
        queries += sum(file["verdict"]["queries"] for file in attacks["files"] if file.get("verdict"))
    first, *again = (_run(program, "scan", folder=repository) for _ in range(1 + _RESCANS))
    assert all(report == first[1] for _, report in again), "a rescan changed the report"
    return {
        "new files, s": _run(program, "scan", *new, "-m", model)[0],
        "one new file, s": statistics.fmean(_run(program, "scan", path, "-m", model)[0] for path in single),
        "first scan of the repository, s": first[0],
        "rescan, s": statistics.median(elapsed for elapsed, _ in again),
        "queries": queries,
        "queries a second": queries / elapsed,
    }


def main(data: Path, model: Path, repository: Path, clang_tidy: Path, beside: Path | None = None) -> None:
    """Give clang-tidy's own binary, as a launcher would count against it. `beside` is another np-cli."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    files = source_files(data)
    files = random.Random(0).sample(files, len(files))
    sizes = (_SINGLE_FILES, _NEW_FILES, _SINGLE_FILES, _ATTACKED_FILES)
    parts = [[files.pop() for _ in range(size)] for size in sizes]
    tidy = [clang_tidy, f"--checks={_TIDY_CHECKS}", "--quiet", *parts[1], "--", "-std=gnu++17"]
    tidy_seconds, _ = seconds(partial(subprocess.run, tidy, capture_output=True, check=False))
    one, whole = _cold(parts[2]), _cold(find_sources([repository]))
    print(json.dumps({"clang-tidy, s": tidy_seconds, "cold parse, s": one, "in the repository, s": whole}))
    for program in filter(None, (Path(sys.executable).with_name("np-cli"), beside)):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["NP_CACHE_DIR"] = cache
            found = _figures(program, model, parts, repository)
        found["times as fast as clang-tidy"] = tidy_seconds / found["new files, s"]
        found["one new file, in cold parses"] = found["one new file, s"] / one
        found["rescan, in cold parses"] = found["rescan, s"] / one
        found["rescan, in the repository's own"] = found["rescan, s"] / whole
        print(program, json.dumps({name: round(value, 2) for name, value in found.items()}), flush=True)


if __name__ == "__main__":
    typer.run(main)
