"""Whether the first screen of `scan PROJECT --mine OTHERS` names the owner of personal repositories.

A list has the columns `owner`, `repo`, `commit` and `path`, and the clones lie in `OWNER/REPO`. The owner is
known here by their account, and by the names and addresses under which they added the listed files.
"""

import csv
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from np_cli.formats.text import render
from np_core import Settings
from np_core.corpus.spellings import folded
from np_core.publishing.disclosure import names_in
from np_core.publishing.ownership import user_of
from np_core.scanning.report import Command, Report
from np_core.system.files import find_sources

_SCREEN = 24  # lines
_SHORTEST_SPELLING = 4  # letters; a shorter one, such as Jan, is in many files by chance
_FOR_WARNINGS = 6  # of those, where the command itself is not run


class Shape(StrEnum):
    CLONED = "cloned"
    EXPORTED = "exported"  # the scanned project has no .git, and the others keep theirs


@dataclass(frozen=True)
class Project:
    owner: str
    name: str
    commit: str


def _git(folder: Path, *arguments: str | Path) -> str:
    result = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False)
    if result.returncode > 1:
        raise SystemExit(result.stderr.decode(errors="replace"))
    return result.stdout.decode(errors="replace")


def _clone(project: Project, clones: Path, desk: Path) -> None:
    folder = desk / project.name
    _git(desk, "clone", "--shared", "--no-checkout", clones / project.owner / project.name, folder)
    _git(folder, "checkout", "--detach", project.commit)
    _git(folder, "remote", "set-url", "origin", f"https://github.com/{project.owner}/{project.name}.git")


def _spellings(paths: dict[Project, list[str]], desk: Path) -> set[str]:
    spellings = {project.owner for project in paths}
    for project, listed in paths.items():
        for path in listed:
            added = _git(desk / project.name, "log", "--diff-filter=A", "--format=%an%n%ae", "--", path)
            spellings.update(word for word in added.splitlines()[-2:] if len(word) >= _SHORTEST_SPELLING)
    return spellings


def _is_in_files(folder: Path, spellings: set[str]) -> bool:
    return bool(_git(folder, "grep", "-I", "-i", "-l", "-w", "-F", *(f"-e{word}" for word in spellings)))


def _first_screen(project: Path, mine: Path, runs_command: bool) -> list[str]:
    if runs_command:
        command = [sys.executable, "-c", "from np_cli.launch import main; main()", "scan", f"--mine={mine}"]
        result = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8", check=True)
        rows = [row for line in result.stderr.splitlines() for row in re.findall(".{1,100}", line)]
        return [*rows, *result.stdout.splitlines()][:_SCREEN]
    others = [file for file in find_sources([mine]) if not file.is_relative_to(project)]
    with chdir(project):
        found = names_in([Path()], Settings(), user_of(mine, others)).disclosure
    report = Report(Command.SCAN, None, None, (), disclosure=replace(found, leads=True))
    return render(report).splitlines()[: _SCREEN - _FOR_WARNINGS]


def _owners_lines(screen: Sequence[str]) -> list[str]:
    """Gives the heading that names the owner and the items below it."""
    for number, line in enumerate(screen):
        if line.startswith(("It names you", "It names its owner")):
            below = takewhile(lambda item: item.startswith(("- ", "  ")), screen[number + 1 :])
            return " ".join([line, *below]).split(" - ")
    return []


def _names_any(line: str, spellings: set[str]) -> bool:
    return any(folded(spelling) in folded(line) for spelling in spellings)


def main(listing: Path, clones: Path, shape: Shape = Shape.CLONED, command_every: int = 0) -> None:
    """Prints each miss, and each line that has none of the owner's known spellings, for a reader to judge.

    Only the search for names is run, except that the whole command is on every so-manyth project.
    """
    by_owner: defaultdict[str, defaultdict[Project, list[str]]] = defaultdict(lambda: defaultdict(list))
    with listing.open(newline="") as table:
        for row in csv.DictReader(table):
            by_owner[row["owner"]][Project(row["owner"], row["repo"], row["commit"])].append(row["path"])
    counts: Counter[str] = Counter()
    for paths in by_owner.values():
        with TemporaryDirectory() as name:
            desk = Path(name, "code").resolve()
            desk.mkdir()
            for project in paths:
                _clone(project, clones.resolve(), desk)
            spellings = _spellings(paths, desk)
            for project in paths:
                counts["projects"] += 1
                runs_command = command_every > 0 and counts["projects"] % command_every == 0
                counts.update(_measured(project, desk, spellings, shape, runs_command))
    print(json.dumps(counts))


def _measured(
    project: Project, desk: Path, spellings: set[str], shape: Shape, runs_command: bool
) -> Counter[str]:
    folder = desk / project.name
    is_named = shape is Shape.CLONED or _is_in_files(folder, spellings)
    aside = desk.parent / "git"
    if shape is Shape.EXPORTED:
        (folder / ".git").rename(aside)
    lines = _owners_lines(_first_screen(folder, desk, runs_command))
    if shape is Shape.EXPORTED:
        aside.rename(folder / ".git")
    is_said = any(_names_any(line, spellings) for line in lines)
    doubtful = [line for line in lines if not _names_any(line, spellings)]
    if is_named and not is_said:
        print(f"{project.owner}/{project.name}: missed")
    for line in doubtful:
        print(f"{project.owner}/{project.name}: {line}")
    return Counter(
        {
            "by the whole command": int(runs_command),
            "name their owner": int(is_named),
            "say so": int(is_named and is_said),
            "lines on the owner": len(lines),
            "of those, without a known spelling": len(doubtful),
        }
    )


if __name__ == "__main__":
    typer.run(main)
