"""`np-cli scan` on one core from an empty cache, and then again with nothing changed."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import typer

from benchmarks.timing import seconds


def main(path: Path, model: Path | None = None) -> None:
    """Times the whole command. Without a model, the first scan also learns from git history."""
    command = [str(Path(sys.executable).with_name("np-cli")), "scan", str(path), "--jobs=1", "--format=json"]
    command += [f"--model={model}"] * bool(model)
    with tempfile.TemporaryDirectory() as cache:
        scan = partial(subprocess.check_output, command, env=os.environ | {"NP_CACHE_DIR": cache})
        (first, report), (second, again) = seconds(scan), seconds(scan)
        size = sum(file.stat().st_size for file in Path(cache, "results").rglob("*") if file.is_file())
    figures = {
        "files": len(json.loads(report)["files"]),
        "first scan, s": round(first, 1),
        "second scan, s": round(second, 1),
        "times faster": round(first / second, 1),
        "same report": report == again,
        "results kept, MB": round(size / 1e6, 1),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    typer.run(main)
