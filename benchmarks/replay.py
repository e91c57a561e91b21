"""A repository's latest commits, made again through the three hooks by their own authors."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer

from benchmarks.rates import rate
from np_core.corpus.people import read_log
from np_core.system import git
from np_core.system.files import is_own_source
from np_core.system.git_history import Commit, open_history
from np_core.system.text import decode

_REGULAR_FROM = 5  # earlier commits
_HOOKS = ("fix", "scan", "robustness")
_NOTHING_TESTED = "Nothing was tested"


@dataclass(frozen=True)
class Replayed:
    is_regular: bool
    printed: dict[str, list[str]]  # by hook
    is_edited: bool
    seconds: float

    @property
    def lines(self) -> int:
        return sum(map(len, self.printed.values()))

    @property
    def is_tested(self) -> bool:
        return not any(line.startswith(_NOTHING_TESTED) for line in self.printed["robustness"])


def _git(folder: Path, *arguments: str) -> str:
    return decode(subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True).stdout)


def _sources_of(clone: Path, commit: Commit) -> list[str]:
    options = ("--no-commit-id", "--name-only", "--diff-filter=AMR", "-r", "-z")
    names = _git(clone, "diff-tree", *options, commit.id).split("\0")
    return [name for name in names if name and is_own_source(Path(name))]


def _latest(clone: Path, count: int) -> list[tuple[Commit, bool]]:
    """Lists the latest commits that change a source, oldest first, each with whether it is a regular's."""
    head = str(git.head_commit(clone))
    with open_history(clone, head) as history:
        log = read_log(history, clone, git.tree_entries(clone, head))
    commits = [commit for commit in log.commits if not commit.is_merge and commit.id in log.writers]
    writers = [log.writers[commit.id] for commit in commits]
    found: list[tuple[Commit, bool]] = []
    for number in range(len(commits) - 1, 0, -1):
        if len(found) < count and _sources_of(clone, commits[number]):
            found.append((commits[number], writers[:number].count(writers[number]) >= _REGULAR_FROM))
    return found[::-1]


def _replayed(clone: Path, cache: Path, commit: Commit, is_regular: bool) -> Replayed:
    _git(clone, "checkout", "--quiet", "--force", "--detach", commit.id)
    _git(clone, "reset", "--quiet", "--soft", "HEAD^")
    name, address = commit.author
    given = {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": address, "NP_CACHE_DIR": str(cache)}
    files = _sources_of(clone, commit)
    printed = {}
    is_edited = False
    start = time.monotonic()
    for hook in _HOOKS:
        run = subprocess.run(
            [Path(sys.executable).with_name("np-cli"), hook, "--hook", *files],
            cwd=clone,
            env=os.environ | given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        printed[hook] = decode(run.stdout).splitlines()
        if _git(clone, "diff", "--name-only"):
            is_edited = True
            _git(clone, "checkout", "--quiet", "--", ".")
    return Replayed(is_regular, printed, is_edited, time.monotonic() - start)


def main(repositories: list[Path], commits: int = 30, transcript: bool = False) -> None:
    """With --transcript, all that the hooks print goes to standard error, to be read against the commits."""
    for repository in repositories:
        results = []
        with TemporaryDirectory() as folder:
            clone = Path(folder, "clone")
            _git(Path(folder), "clone", "--quiet", "--shared", str(repository.resolve()), str(clone))
            for commit, is_regular in _latest(clone, commits):
                results.append(result := _replayed(clone, Path(folder, "cache"), commit, is_regular))
                if transcript:
                    lines = (f"{hook}: {line}" for hook, own in result.printed.items() for line in own)
                    heading = f"# {commit.id[:10]} {commit.author[0]}, {'a' if is_regular else 'no'} regular"
                    print(heading, *lines, sep="\n", file=sys.stderr, flush=True)
        regulars = [result for result in results if result.is_regular]
        figures = {
            "repository": repository.resolve().name,
            "regulars' commits tested": rate(sum(result.is_tested for result in regulars), len(regulars)),
            "median lines": median(result.lines for result in results),
            "most lines": max(result.lines for result in results),
            "edited": rate(sum(result.is_edited for result in results), len(results)),
            "first seconds": round(results[0].seconds, 1),
            "median seconds": round(median(result.seconds for result in results), 1),
        }
        print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    typer.run(main)
