"""Whether Code Jam programs still compile, and print the same, in their normal form."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import typer

import np_core
from benchmarks.code_jam import inputs_for, source_files
from benchmarks.running import Runner
from np_core.system.text import encode

_ORIGINAL_SECONDS = 5
# Without optimization a vector is several times slower than an array.
_NORMAL_SECONDS = 100


@dataclass(frozen=True)
class Comparison:
    name: str
    excluded: str | None = None  # why the original is no yardstick
    compiles: bool = True
    difference: str | None = None


def compare(runner: Runner, data: Path, path: Path, rewritten: str) -> Comparison:
    for test_input in inputs_for(data, path):
        original = runner.outcome(path.read_bytes(), test_input, _ORIGINAL_SECONDS, runs=2)
        if original.failure is None:
            normal = runner.outcome(encode(rewritten), test_input, _NORMAL_SECONDS)
            difference = normal.failure or (None if normal == original else "prints something else")
            return Comparison(path.name, None, normal.compiled, difference)
    return Comparison(path.name, original.failure if original.compiled else "does not compile")


def compare_all(data: Path, files: list[Path], work_folder: Path) -> list[Comparison]:
    runner, forms = Runner(work_folder), np_core.normalize(files)
    with ThreadPoolExecutor(np_core.Settings().workers) as pool:
        return list(pool.map(lambda form: compare(runner, data, form.path, form.text or ""), forms))


def tally(results: list[Comparison]) -> dict[str, object]:
    tested = [result for result in results if not result.excluded]
    return {
        "originals left out": Counter(result.excluded for result in results if result.excluded),
        "tested": len(tested),
        "compile": sum(result.compiles for result in tested),
        "print the same": sum(result.difference is None for result in tested),
        "differences": {result.name: result.difference for result in tested if result.difference},
    }


def main(data: Path, work_folder: Path, sample: int | None = None, seed: int = 0) -> None:
    results = compare_all(data, source_files(data, sample, seed), work_folder)
    print(json.dumps(tally(results), indent=1, ensure_ascii=False))


if __name__ == "__main__":
    typer.run(main)
