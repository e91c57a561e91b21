"""The time to normalize and predict a new file, beside a cold parse of it, in one process on one core."""

import json
import os
import statistics
import tempfile
from functools import partial
from pathlib import Path

import typer

import np_core
from benchmarks.code_jam import source_files
from benchmarks.timing import cold_parse, seconds
from np_core.analysis import Source, Wanted, analyse_here
from np_core.cpp.flags import Flags
from np_core.learn.model import Model
from np_core.scanning import judge
from np_core.workers import prepare_worker


def _scan(path: Path, model: Model) -> None:
    """All that `scan` does for a file: every view, and its habits."""
    source = Source(path)
    judge(source, analyse_here(source, Flags(), Wanted(tuple(model.card.views), findings=True)), model)


def _megabytes(folder: str) -> float:
    return round(sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file()) / 1e6, 1)


def main(data: Path, model_file: Path, sample: int = 200, seed: int = 0) -> None:
    files, model = source_files(data, sample, seed), np_core.load_model(model_file)
    prepare_worker()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NP_CACHE_DIR"] = cache
        first = seconds(partial(_scan, files[0], model))[0]
        first_size = _megabytes(cache)
        rest = sum(seconds(partial(_scan, path, model))[0] for path in files[1:])
        size = _megabytes(cache)
        # These calls bypass the cache of results, so a second pass meets every file as new.
        pairs = [
            (seconds(partial(cold_parse, path))[0], seconds(partial(_scan, path, model))[0]) for path in files
        ]
    cold, ours = zip(*pairs, strict=True)
    report = {
        "files": len(files),
        "from an empty cache": {
            "first file, s": round(first, 1),
            "cache after it, MB": first_size,
            "all files, s": round(first + rest, 1),
            "cache after all, MB": size,
        },
        **{
            name: {
                "cold parse, ms": round(average(cold) * 1000),
                "normalize and predict, ms": round(average(ours) * 1000),
                "times faster": round(average(cold) / average(ours), 1),
            }
            for name, average in (("mean", statistics.fmean), ("median", statistics.median))
        },
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
