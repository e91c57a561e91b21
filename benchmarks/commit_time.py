"""`scan --since` on a repository's last commits to one source file, each after a run for its parent."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer

from benchmarks.timing import cold_parse, seconds
from np_core.system.languages import is_code, is_header

_COMMAND = (Path(sys.executable).with_name("np-cli"), "scan", "--since", "HEAD~1", "--format", "json")


def main(repository: Path, commits: int = 15) -> None:
    """It works in a clone. The time includes the interpreter's start."""
    with TemporaryDirectory() as name:
        clone = Path(name)

        def run(*command: str | Path) -> str:
            return subprocess.run(command, cwd=clone, check=True, capture_output=True, text=True).stdout

        run("git", "clone", str(repository.resolve()), ".")
        log = run(
            "git",
            "log",
            "--first-parent",
            "--no-merges",
            "--name-only",
            "--diff-filter=AM",
            "--format=%x00%H",
        )
        changes = [
            (commit, [*filter(is_code, map(Path, paths))])
            for commit, *paths in map(str.split, log.split("\0")[1:])
        ]
        chosen = [
            (commit, paths[0]) for commit, paths in changes if len(paths) == 1 and not is_header(paths[0])
        ]
        times = []
        for commit, path in reversed(chosen[:commits]):
            run("git", "checkout", f"{commit}~1")
            run(*_COMMAND)
            run("git", "checkout", commit)
            times.append((seconds(partial(run, *_COMMAND))[0], seconds(partial(cold_parse, clone / path))[0]))
    ratios = sorted(round(check / parse, 1) for check, parse in times)
    report = {"median, s": round(median(it for it, _ in times), 2)}
    print(json.dumps(report | {"median, in cold parses": round(median(ratios), 1), "each": ratios}))


if __name__ == "__main__":
    typer.run(main)
