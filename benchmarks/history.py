"""`scan` with no set-up on a git repository, from an empty cache and then again."""

import json
import os
import tempfile
import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import typer

import np_core


def main(repository: Path) -> None:
    seconds = []
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NP_CACHE_DIR"] = cache
        for _ in range(2):
            start = time.perf_counter()
            scan = np_core.scan(repository)
            seconds.append(round(time.perf_counter() - start))
    report = {
        "model": asdict(scan.model) if scan.model else None,
        "status": Counter(file.status for file in scan.files),
        "checks of trained files": Counter(file.check for file in scan.files if file.seen_in_training),
        "checks of other files": Counter(file.check for file in scan.files if not file.seen_in_training),
        "first and second scan, s": seconds,
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
