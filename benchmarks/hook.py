"""A warm `np-robustness` hook on commits of three files of about 100 lines: its time, and what it flips."""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import typer

from benchmarks.code_jam import source_files
from benchmarks.rates import rate
from benchmarks.timing import cold_parse, seconds
from np_core.system.cache import cache_folder

_LINES = range(90, 111)
_FILES_IN_A_COMMIT = 3


@dataclass
class _Runs:
    """What the hook did with one budget."""

    budget: int = 0
    walls: list[float] = field(default_factory=list)
    processor_seconds: float = 0
    # By what was attacked, whether each tested file flipped.
    flips: defaultdict[str, dict[str, bool]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, wall: float, report: dict[str, Any]) -> None:
        self.budget = report["budget"]
        self.walls.append(wall)
        for file in report["files"]:
            for aim, attack in {"verdict": file["verdict"], **file["views"]}.items():
                if attack and attack["result"] != "untested":
                    self.flips[aim][file["path"]] = attack["result"] == "flipped"


def _processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _run_hook(model: Path, commits: Sequence[list[Path]], warm_up: Path, budget: int | None) -> _Runs:
    command: list[str | Path] = [Path(sys.executable).with_name("np-cli"), "robustness", "--hook"]
    command += ["--model", model, "--format", "json"]
    if budget:
        command.append(f"--budget={budget}")
    shutil.rmtree(cache_folder() / "results", ignore_errors=True)  # each commit's files must be new
    subprocess.check_output([*command, warm_up])
    runs = _Runs()
    before = _processor_seconds()
    for staged in commits:
        wall, output = seconds(partial(subprocess.check_output, [*command, *staged]))
        runs.add(wall, json.loads(output))
    runs.processor_seconds = _processor_seconds() - before
    return runs


def _summary(runs: _Runs, colds: Sequence[float]) -> dict[str, Any]:
    ratios = [wall / cold for wall, cold in zip(runs.walls, colds, strict=True)]
    return {
        "budget": runs.budget,
        "cold parse, s": round(statistics.fmean(colds), 2),
        "hook, s": round(statistics.fmean(runs.walls), 2),
        "processor time, s": round(runs.processor_seconds / len(colds), 2),
        "cold parses": round(sum(runs.walls) / sum(colds), 1),
        "cold parses of processor time": round(runs.processor_seconds / sum(colds), 1),
        "cold parses, each commit": sorted(round(ratio, 1) for ratio in ratios),
        "flipped": {aim: rate(sum(flips.values()), len(flips)) for aim, flips in runs.flips.items()},
    }


def _flipped_only_by(runs: _Runs, other: _Runs) -> dict[str, int]:
    return {
        aim: sum(is_flipped and not other.flips[aim].get(path) for path, is_flipped in flips.items())
        for aim, flips in runs.flips.items()
    }


def main(
    data: Path,
    model: Path,
    commits: int = 30,
    seed: int = 0,
    budget: int | None = None,
    beside_budget: int | None = None,
) -> None:
    """Times the whole command, from the interpreter's start. Each file is scored by a fold that lacks it.

    With `beside_budget`, the same commits get that budget too, and it counts what only one flips.
    """
    files = [file for file in source_files(data) if file.read_bytes().count(b"\n") in _LINES]
    random.Random(seed).shuffle(files)
    staged = [files[number * _FILES_IN_A_COMMIT :][:_FILES_IN_A_COMMIT] for number in range(commits)]
    colds = [statistics.fmean(seconds(partial(cold_parse, file))[0] for file in commit) for commit in staged]
    runs = _run_hook(model, staged, files[-1], budget)
    print(json.dumps(_summary(runs, colds)), flush=True)
    if beside_budget:
        other = _run_hook(model, staged, files[-1], beside_budget)
        print(json.dumps(_summary(other, colds)))
        gains = {
            f"flipped only with {runs.budget}": _flipped_only_by(runs, other),
            f"flipped only with {other.budget}": _flipped_only_by(other, runs),
        }
        print(json.dumps(gains))


if __name__ == "__main__":
    typer.run(main)
