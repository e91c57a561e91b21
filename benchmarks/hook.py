"""A warm `np-robustness` hook on commits of three files of about 100 lines: its time, and what it flips."""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import typer

from benchmarks.code_jam import source_files
from benchmarks.rates import rate
from benchmarks.timing import cold_parse, seconds
from np_core.system.cache import cache_folder

_LINES = range(90, 111)
_FILES_IN_A_COMMIT = 3


def main(data: Path, model: Path, commits: int = 30, seed: int = 0, budget: int | None = None) -> None:
    """Times the whole command, from the interpreter's start. Each file is scored by a fold that lacks it."""
    files = [file for file in source_files(data) if file.read_bytes().count(b"\n") in _LINES]
    random.Random(seed).shuffle(files)
    command: list[str | Path] = [Path(sys.executable).with_name("np-cli"), "robustness", "--hook"]
    command += ["--model", model, "--format", "json", *[f"--budget={budget}"] * bool(budget)]
    shutil.rmtree(cache_folder() / "results", ignore_errors=True)  # each commit's files must be new
    subprocess.check_output([*command, files[-1]])  # warms the caches
    walls, colds, processor = [], [], []
    results: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number in range(commits):
        staged = files[number * _FILES_IN_A_COMMIT :][:_FILES_IN_A_COMMIT]
        colds.append(statistics.fmean(seconds(partial(cold_parse, file))[0] for file in staged))
        before = os.times()
        wall, output = seconds(partial(subprocess.check_output, [*command, *staged]))
        walls.append(wall)
        processor.append(sum(os.times()[2:4]) - sum(before[2:4]))
        for file in json.loads(output)["files"]:
            for form, view in file["views"].items():
                results[form][view["result"]] += 1
    ratios = [wall / cold for wall, cold in zip(walls, colds, strict=True)]
    report = {
        "budget": json.loads(output)["budget"],
        "cold parse, s": round(statistics.fmean(colds), 2),
        "hook, s": round(statistics.fmean(walls), 2),
        "cold parses": round(sum(walls) / sum(colds), 1),
        "cold parses of processor time": round(sum(processor) / sum(colds), 1),
        "cold parses, each commit": sorted(round(ratio, 1) for ratio in ratios),
        "flipped": {form: rate(it["flipped"], it["flipped"] + it["held"]) for form, it in results.items()},
    }
    print(json.dumps(report))


if __name__ == "__main__":
    typer.run(main)
