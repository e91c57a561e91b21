"""Our stages on a new file, beside a cold parse of it, in turn and on one core."""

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
from np_core.analysis.analyser import Source, Wanted, analyse_parsed, parse_here
from np_core.cpp.flags import Flags
from np_core.model.model import Model
from np_core.scanning.judging import judge
from np_core.system.workers import prepare_worker

_COLD, _PREDICTED, _SCANNED = "cold parse", "normalize and predict", "with findings"


def _our_times(path: Path, model: Model) -> dict[str, float]:
    """These calls bypass the cache of results, so every file is met as new."""
    source, forms = Source(path), tuple(model.card.views)
    parsing, parsed = seconds(partial(parse_here, source, Flags()))
    normalizing, analysis = seconds(partial(analyse_parsed, parsed, Wanted(forms)))
    predicting, _ = seconds(partial(model.predict, analysis))
    scanning, _ = seconds(lambda: judge(source, analyse_parsed(parsed, Wanted(forms, findings=True)), model))
    return {
        "front end": parsing,
        "three forms and their features": normalizing,
        "three predictions": predicting,
        _PREDICTED: parsing + normalizing + predicting,
        _SCANNED: parsing + scanning,
    }


def _megabytes(folder: str) -> float:
    return round(sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file()) / 1e6, 1)


def main(data: Path, model_file: Path, sample: int = 200, seed: int = 0) -> None:
    files, model = source_files(data, sample, seed), np_core.load_model(model_file)
    prepare_worker()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NP_CACHE_DIR"] = cache
        first, first_size = _our_times(files[0], model)[_SCANNED], _megabytes(cache)
        rest, size = sum(_our_times(path, model)[_SCANNED] for path in files[1:]), _megabytes(cache)
        rows = [{_COLD: seconds(partial(cold_parse, path))[0]} | _our_times(path, model) for path in files]
    means = {name: statistics.fmean(row[name] for row in rows) for name in rows[0]}
    report = {
        "files": len(files),
        "from an empty cache": {
            "first file, s": round(first, 1),
            "cache after it, MB": first_size,
            "all files, s": round(first + rest, 1),
            "cache after all, MB": size,
        },
        "mean, ms": {name: round(mean * 1000, 1) for name, mean in means.items()},
        "in a cold parse": {ours: round(means[_COLD] / means[ours], 1) for ours in (_PREDICTED, _SCANNED)},
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
