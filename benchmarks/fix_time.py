"""`fix` and `fix --hide` with `--mine`, beside a cold parse of the same file, in turn and on one core."""

import json
import statistics
from functools import partial
from pathlib import Path

import typer

from benchmarks.code_jam import source_files
from benchmarks.own_files import AUTHOR, model_of_other_files
from benchmarks.timing import cold_parse, seconds
from np_core.analysis.analyser import Source
from np_core.cpp.flags import Flags
from np_core.exposure.fixer import Fixer, Reach
from np_core.exposure.projects import ProjectFinder
from np_core.system.workers import isolated

_COLD, _REACHES = "cold parse", {"fix": Reach(), "fix --hide": Reach(hide=True)}


def main(data: Path, sample: int = 60, seed: int = 0) -> None:
    """The start of the process, and learning the model, are left out."""
    files = source_files(data, sample, seed)
    models, projects, rows = [*map(model_of_other_files, files)], ProjectFinder(), []
    with isolated(120) as call:
        for path, model in zip([files[0], *files], [models[0], *models], strict=True):
            fixers = {name: Fixer(call, model, AUTHOR, reach, projects) for name, reach in _REACHES.items()}
            times = {
                name: seconds(partial(it.fix_file, Source(path), Flags()))[0] for name, it in fixers.items()
            }
            rows.append(times | {_COLD: seconds(partial(cold_parse, path))[0]})
    del rows[0]  # it warmed the worker
    cold = statistics.fmean(row[_COLD] for row in rows)
    report = {
        name: {
            "cold parses, over all files": round(statistics.fmean(row[name] for row in rows) / cold, 2),
            "the median file": round(statistics.median(row[name] / row[_COLD] for row in rows), 2),
        }
        for name in _REACHES
    }
    print(json.dumps({"files": len(rows), "cold parse, s": round(cold, 2), **report}, indent=1))


if __name__ == "__main__":
    typer.run(main)
