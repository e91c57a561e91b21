"""Whether programs that were written to trip a fix still build and behave as before."""

import json
import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import np_core
from np_core.system.serialization import from_json

_SECONDS = 60


@dataclass(frozen=True)
class Case:
    path: str
    flags: tuple[str, ...]
    input: str
    command: str = "fix"
    build: tuple[str, ...] = ()  # of a folder
    check: str | None = None  # a script that takes the place of building and running it
    git: bool = False
    edited_by: tuple[str, ...] | None = None  # the commands that change it, where a test pins that


def read_cases(folder: Path) -> list[Case]:
    return from_json((folder / "cases.json").read_bytes(), list[Case])


def copy_of(case: Case, cases: Path, work: Path) -> Path:
    """The folder to build in. The one above it holds nothing else, but for a script that lies outside."""
    folder = work / "case"
    if (cases / case.path).is_dir():
        shutil.copytree(cases / case.path, folder, symlinks=True)
    else:
        folder.mkdir(parents=True)
        shutil.copy(cases / case.path, folder)
    for path in (folder, *folder.rglob("*")):
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
    if case.check and case.check.startswith("../"):
        shutil.copyfile(cases / case.path / case.check, folder / case.check)
    if case.git:
        subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    return folder


def behaviour(case: Case, folder: Path) -> tuple[int | str, bytes]:
    """Its exit status and its output."""
    if not case.check:
        command = ["g++", *case.flags, *(case.build or [case.path]), "-o", "program"]
        if (built := subprocess.run(command, cwd=folder, capture_output=True, check=False)).returncode:
            return "does not build", built.stderr
    try:
        run = subprocess.run(
            ["bash", case.check] if case.check else ["./program"],
            cwd=folder,
            input=case.input.encode(),
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return "does not end", b""
    return run.returncode, run.stdout + run.stderr


def outcomes(case: Case, cases: Path, work: Path) -> dict[str, str]:
    """For `fix` and `fix --hide`: harmed, changed, left or skipped."""
    found, expected = {}, None
    for name, hide in (("fix", False), ("hide", True)):
        folder = copy_of(case, cases, work / name)
        files = np_core.fix(folder, hide=hide, settings=np_core.Settings(jobs=1)).files
        if not any(file.fixes for file in files):
            found[name] = "skipped" if all(file.reason for file in files) else "left"
            continue
        expected = expected or behaviour(case, copy_of(case, cases, work / "original"))
        assert isinstance(expected[0], int), f"{case.path} {expected[0]} as it is"
        found[name] = "changed" if behaviour(case, folder) == expected else "harmed"
    return found


def main(cases: Path, keep_in: Path | None = None) -> None:
    """Run it outside a git repository, or the fixes go by a model of its history."""
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(np_core.Settings().workers) as threads:
        every, work = read_cases(cases), keep_in or Path(scratch)
        results = list(threads.map(lambda case: outcomes(case, cases, work / case.path), every))
    report: dict[str, dict[str, list[str]]] = {}
    for case, result in zip(every, results, strict=True):
        for command, outcome in result.items():
            report.setdefault(command, {}).setdefault(outcome, []).append(case.path)
    for command, by_outcome in report.items():
        counts = {outcome: len(paths) for outcome, paths in by_outcome.items()}
        print(
            command,
            json.dumps(counts),
            *(f"\n  {it}: {' '.join(by_outcome[it])}" for it in ("harmed", "skipped") if it in by_outcome),
        )


if __name__ == "__main__":
    typer.run(main)
