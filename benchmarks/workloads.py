"""What users wait for. Each workload runs commands of one installation, and yields what each one cost."""

import csv
import json
import random
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from benchmarks import ai_soco, code_jam
from benchmarks.course_files import cleaned_files, write_class
from benchmarks.installations import Cost, Installation
from np_core.system.files import find_sources
from np_core.system.languages import is_code, is_header

_REPEATS = 5  # of a short command, whose median counts
_EARLIER_FILES = 12  # that a model has met before a workload starts
_PAST_FILES = 4  # of each student
_FILES_OF_AN_AUTHOR = 50  # in AI-SOCO
# The error makes libclang try every standard, and so build each precompiled header.
_WARM_UP = b"#include <stdio.h>\nint main() { return undeclared; }\n"


@dataclass(frozen=True)
class Row:
    title: str
    cost: Cost
    files: Sequence[Path]  # that the command is about
    are_new: bool = False  # whether it read them all for the first time, as clang-tidy does
    queries: int = 0


@dataclass(frozen=True)
class Inputs:
    paths: dict[str, Path | None]  # by option
    files: int | None = None  # in place of each workload's usual number

    def path(self, option: str) -> Path:
        path = self.paths[option]
        if path is None:
            raise SystemExit(f"This workload needs --{option}.")
        return path.resolve()

    def programs(self, count: int | None) -> list[Path]:
        """Gives Code Jam files in a seeded order, so that a smaller sample is part of a larger one."""
        files = code_jam.source_files(self.path("code-jam"))
        return random.Random(0).sample(files, len(files))[:count]

    @cached_property
    def coursework(self) -> dict[Path, bytes]:
        return cleaned_files(self.path("course"))


Workload = Callable[[Installation, Inputs], Iterator[Row]]


def _start_afresh(np: Installation, *options: object) -> None:
    """Leaves the cache as an earlier run on other files would."""
    np.forget()
    files = {"warm.cpp": _WARM_UP, "warm.c": _WARM_UP}
    np.run("scan", write_class(np.empty_folder("warm-up"), files), *options)


def _start_with_model(np: Installation, inputs: Inputs) -> None:
    if not np.model.exists():
        np.run("train", code_jam.corpus_folder(inputs.path("code-jam")), "--output", np.model)
    _start_afresh(np, "--model", np.model)
    np.run("scan", *inputs.programs(None)[-_EARLIER_FILES:], "--model", np.model)


def _repeated(np: Installation, *arguments: object, folder: Path | None = None) -> Cost:
    return Cost.median_of([np.run(*arguments, folder=folder) for _ in range(_REPEATS)])


def _scans(np: Installation, files: Sequence[Path], kind: str) -> Iterator[Row]:
    command = ("scan", *files, "--model", np.model, "--format=json")
    yield Row(f"scan of {len(files)} new {kind} files", np.run(*command), files, are_new=True)
    yield Row("the same again", _repeated(np, *command), files)


def scan(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_with_model(np, inputs)
    yield from _scans(np, inputs.programs(inputs.files or 120), "Code Jam")


def coursework(np: Installation, inputs: Inputs) -> Iterator[Row]:
    """Scans files of any task and student with the Code Jam model."""
    _start_with_model(np, inputs)
    chosen = random.Random(0).sample(sorted(inputs.coursework), inputs.files or 120)
    files = {f"{number}{path.suffix}": inputs.coursework[path] for number, path in enumerate(chosen)}
    yield from _scans(np, find_sources([write_class(np.empty_folder("coursework"), files)]), "coursework")


def one_file(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_with_model(np, inputs)
    files = inputs.programs(inputs.files or 9)
    costs = [np.run("scan", file, "--model", np.model) for file in files]
    yield Row(f"scan of one new file, median of {len(files)}", Cost.median_of(costs), files[:1])


def long_file(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_with_model(np, inputs)
    file = inputs.path("long-file")
    yield Row("scan of the long file", np.run("scan", file, "--model", np.model), [file], are_new=True)
    yield Row("normalize --form strict of it", np.run("normalize", file, "--form=strict"), [file])
    yield Row("fix --diff of it", np.run("fix", file, "--diff", "--model", np.model), [file])


def robustness(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_with_model(np, inputs)
    files = inputs.programs(inputs.files or 12)
    cost = np.run("robustness", *files, "--model", np.model, "--format=json")
    report = json.loads(cost.output)
    attacks = [view for file in report["files"] for view in file["views"].values()]
    if report["model"].get("joint"):
        attacks += [file["verdict"] for file in report["files"] if file.get("verdict")]
    queries = sum(attack["queries"] for attack in attacks)
    yield Row(f"robustness of {len(files)} files", cost, files, queries=queries)


def attack(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_with_model(np, inputs)
    (file,) = inputs.programs(1)
    cost = np.run("attack", file, "--model", np.model, "--budget=200", "--format=json")
    yield Row("attack on one file", cost, [file], queries=json.loads(cost.output)["queries"])


def normalize(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_afresh(np)
    files = inputs.programs(inputs.files or 30)
    cost = np.run("normalize", *files, "--form=strict", "--output-dir", np.empty_folder("forms"))
    yield Row(f"normalize --form strict of {len(files)} files", cost, files, are_new=True)


def compare(np: Installation, inputs: Inputs) -> Iterator[Row]:
    first, second, third, fourth = inputs.programs(4)
    newcomer = replace(np, home=np.empty_folder("newcomer"))
    yield Row("compare of two files, empty cache", newcomer.run("compare", first, second), [first, second])
    yield Row("compare of two new files", newcomer.run("compare", third, fourth), [third, fourth])


def fix(np: Installation, inputs: Inputs) -> Iterator[Row]:
    """An author's other files are learned by the first command, and kept for the others."""
    _start_afresh(np)
    (original,) = inputs.programs(1)
    mine = shutil.copytree(original.parent, np.empty_folder("mine"), dirs_exist_ok=True)
    file = (mine / original.name).rename(np.empty_folder("published") / original.name)
    yield Row("scan --mine, learning included", np.run("scan", file, "--mine", mine), [original])
    yield Row("fix --diff", np.run("fix", file, "--mine", mine, "--diff"), [original])
    yield Row("fix --diff --hide", np.run("fix", file, "--mine", mine, "--diff", "--hide"), [original])


def course(np: Installation, inputs: Inputs) -> Iterator[Row]:
    """Checks the first task of the second homework against four tasks of the first."""
    _start_afresh(np)
    folder = _class_in(np.empty_folder("course"), inputs)
    past, new = folder / "past", folder / "new"
    files, handed_in = find_sources([folder]), find_sources([new])
    command = ("scan", new, "--train-on", past)
    yield Row(f"scan of a course of {len(files)}, learning included", np.run(*command), files, are_new=True)
    yield Row("the same again", _repeated(np, *command), handed_in)
    page = np.home / "course.html"
    yield Row("the same as HTML", np.run(*command, "--format=html", "--output", page), handed_in)


def _class_in(folder: Path, inputs: Inputs) -> Path:
    first, second, *_ = sorted({path.parent.parent for path in inputs.coursework})
    task = min(path.parent for path in inputs.coursework if path.parent.parent == second)
    past: defaultdict[str, list[Path]] = defaultdict(list)
    for path in inputs.coursework:
        if path.parent.parent == first:
            past[path.stem].append(path)
    new = [path for path in inputs.coursework if path.parent == task and len(past[path.stem]) >= _PAST_FILES]
    files = {}
    for path in new[: (inputs.files or 400) // (_PAST_FILES + 1)]:
        files[f"new/{path.stem}/main{path.suffix}"] = inputs.coursework[path]
        for earlier in past[path.stem][:_PAST_FILES]:
            files[f"past/{path.stem}/{earlier.parent.name}{path.suffix}"] = inputs.coursework[earlier]
    return write_class(folder, files)


def project(np: Installation, inputs: Inputs) -> Iterator[Row]:
    """Works in a clone, from just before the last commit that changed one source file and no other code."""
    _start_afresh(np)
    clone = np.empty_folder("project")
    _git(clone, "clone", str(inputs.path("project")), ".")
    commit, changed = _last_small_commit(clone)
    _git(clone, "checkout", f"{commit}~1")
    files = find_sources([clone])
    yield Row(f"first scan of a project of {len(files)} files", np.run("scan", folder=clone), files)
    yield Row("the same again", _repeated(np, "scan", folder=clone), files)
    _git(clone, "checkout", commit, "--", changed)
    edited = [clone / changed]
    yield Row("hook np-exposure on a staged file", np.run("scan", "--hook", changed, folder=clone), edited)
    yield Row("hook np-robustness", np.run("robustness", "--hook", changed, folder=clone), edited)
    yield Row("hook np-fix", np.run("fix", "--hook", changed, folder=clone), edited)
    _git(clone, "checkout", "--force", commit)
    yield Row("scan --since of that commit", np.run("scan", "--since=HEAD~1", folder=clone), edited)


def _git(repository: Path, *arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=repository, check=True, capture_output=True, text=True
    ).stdout


def _last_small_commit(repository: Path) -> tuple[str, str]:
    """Gives the commit and the file that it changed."""
    options = ("--first-parent", "--no-merges", "--name-only", "--diff-filter=M", "--format=%x00%H")
    for entry in _git(repository, "log", *options).split("\0")[1:]:
        commit, *paths = entry.splitlines()
        code = [path for path in paths if is_code(Path(path))]
        if len(code) == 1 and not is_header(Path(code[0])):
            return commit, code[0]
    raise SystemExit("No commit of the project changes just one source file.")


def _corpus(np: Installation, inputs: Inputs, files: int) -> tuple[Path, list[Path]]:
    """Gives a CSV file of labels for AI-SOCO's first authors, and their files."""
    authors = range(files // _FILES_OF_AN_AUTHOR)
    samples = ai_soco.corpus_of(inputs.path("ai-soco"), authors, _FILES_OF_AN_AUTHOR).samples
    labels = np.empty_folder("corpus") / "labels.csv"
    with labels.open("w", newline="") as table:
        csv.writer(table).writerows([("path", "author"), *((one.path, one.author) for one in samples)])
    return labels, [sample.path for sample in samples]


def train(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_afresh(np)
    labels, files = _corpus(np, inputs, inputs.files or 20_000)
    cost = np.run("train", labels, "--output", labels.with_name("model.npz"))
    yield Row(f"train on {len(files)} AI-SOCO files", cost, files)


def research(np: Installation, inputs: Inputs) -> Iterator[Row]:
    _start_afresh(np)
    labels, files = _corpus(np, inputs, inputs.files or 200)
    yield Row(f"evaluate on {len(files)} AI-SOCO files", np.run("evaluate", labels), files)
    yield Row("audit of them", np.run("audit", labels), files)


WORKLOADS: dict[str, Workload] = {
    workload.__name__.replace("_", "-"): workload
    for workload in (
        *(scan, coursework, one_file, long_file, robustness, attack, normalize),
        *(compare, fix, course, project, train, research),
    )
}
