"""Our stages on a new file, beside a cold parse of it and clang-tidy, in turn and on one core."""

import json
import os
import statistics
import subprocess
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

# Those nearest to our rules: aliases, loops, arrays, integers, booleans, braces, output and unused code.
_TIDY_CHECKS = (
    "modernize-use-using",
    "modernize-loop-convert",
    "modernize-avoid-c-arrays",
    "google-runtime-int",
    "readability-implicit-bool-conversion",
    "readability-simplify-boolean-expr",
    "readability-braces-around-statements",
    "modernize-use-std-print",
    "misc-unused-using-decls",
)
_COLD, _TIDY, _PREDICTED, _SCANNED = "cold parse", "clang-tidy", "normalize and predict", "with findings"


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


def _tidy(program: Path, path: Path, folder: str) -> None:
    options = [f"--checks=-*,{','.join(_TIDY_CHECKS)}", f"--export-fixes={folder}/fixes.yaml", "--quiet"]
    subprocess.run([program, *options, path, "--", "-std=gnu++17"], capture_output=True, check=False)


def _megabytes(folder: str) -> float:
    return round(sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file()) / 1e6, 1)


def main(
    data: Path, model_file: Path, clang_tidy: Path | None = None, sample: int = 200, seed: int = 0
) -> None:
    """Give clang-tidy's own binary: a launcher's start would count against it."""
    files, model = source_files(data, sample, seed), np_core.load_model(model_file)
    prepare_worker()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NP_CACHE_DIR"] = cache
        first, first_size = _our_times(files[0], model)[_SCANNED], _megabytes(cache)
        rest, size = sum(_our_times(path, model)[_SCANNED] for path in files[1:]), _megabytes(cache)
        others = {_COLD: cold_parse} | (
            {_TIDY: partial(_tidy, clang_tidy, folder=cache)} if clang_tidy else {}
        )
        rows = [
            {name: seconds(partial(work, path))[0] for name, work in others.items()} | _our_times(path, model)
            for path in files
        ]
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
        **{
            f"times faster than {other}": {
                ours: round(means[other] / means[ours], 1) for ours in (_PREDICTED, _SCANNED)
            }
            for other in others
        },
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
