"""`np-cli compare` on two files, from an empty cache and an empty folder, beside cold parses of them."""

import json
import os
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import typer

from benchmarks.code_jam import source_files
from benchmarks.timing import cold_parse, seconds


def main(data: Path, program: Path, pairs: int = 15, seed: int = 0) -> None:
    """`program` is the np-cli of an installed wheel."""
    files, times, cold = source_files(data.resolve(), 2 * pairs, seed), [], []
    for pair in zip(files[::2], files[1::2], strict=True):
        with tempfile.TemporaryDirectory() as folder:
            command, environment = (
                [program.resolve(), "compare", *pair],
                os.environ | {"NP_CACHE_DIR": folder},
            )
            times.append(seconds(partial(subprocess.check_output, command, cwd=folder, env=environment))[0])
        cold += [seconds(partial(cold_parse, path))[0] for path in pair]
    answer, parse = statistics.fmean(times), statistics.fmean(cold)
    report = {"answer, s": answer, "slowest, s": max(times), "cold parse, s": parse, "ratio": answer / parse}
    print(json.dumps({name: round(value, 2) for name, value in report.items()}))


if __name__ == "__main__":
    typer.run(main)
