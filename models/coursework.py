"""How well a class is checked, on the two courses of 2016, which the background lacks."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

import typer

import np_core
from benchmarks.course_files import honest_files, write_class
from benchmarks.rates import rate
from np_core.scanning.claims import Check
from np_core.scanning.results import FileResult, Scan

_PAST = "Z1"
_OUTSIDERS = 0.15  # of a class
_DISHONEST_ROUNDS = 4

Work = Mapping[str, bytes]  # one student's files, by homework and task


@dataclass(frozen=True)
class Setting:
    course: str
    task: str
    students: int
    past_files: int  # at least
    classes: int = 1


_SETTINGS = (
    Setting("B2016", "Z2/Z3", 100, 4),
    Setting("B2016", "Z4/Z1", 100, 4),
    *(Setting("A2016", f"Z2/Z{task}", 30, 3, classes=3) for task in range(1, 5)),
)


def _work_by_student(course: Path) -> dict[str, Work]:
    work: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    for path, content in honest_files(course).items():
        work[path.stem]["/".join(path.parts[-3:-1])] = content
    return dict(work)


def _tally(counts: Counter[str], name: str, files: Sequence[FileResult], writers: Sequence[str]) -> None:
    for file, writer in zip(files, writers, strict=True):
        counts[f"{name}: files"] += 1
        counts[f"{name}: top-1"] += bool(file.candidates) and file.candidates[0].author == writer
        counts[f"{name}: named rightly"] += file.author == writer
        counts[f"{name}: named wrongly"] += file.author not in (writer, None)
        if file.claimed:
            counts[f"{name}: mismatch"] += file.check is Check.MISMATCH
            counts[f"{name}: consistent"] += file.check is Check.CONSISTENT
            counts[f"{name}: a passage"] += bool(file.passages)


def _measure(setting: Setting, work: Mapping[str, Work], suffix: str, folder: Path) -> dict[str, Any]:
    """A file is named by its place alone, so that nothing tells its task."""
    past = {name: [own[task] for task in sorted(own) if task.startswith(_PAST)] for name, own in work.items()}
    solvers = sorted(name for name, own in work.items() if setting.task in own)
    able = [name for name in solvers if len(past[name]) >= setting.past_files]
    draw, counts, stated = Random(0), Counter[str](), []
    draw.shuffle(able)
    for number in range(setting.classes):
        students = sorted(able[number * setting.students :][: setting.students])
        known = {f"{name}/{place}{suffix}": it for name in students for place, it in enumerate(past[name])}
        model = np_core.train(write_class(folder / f"{number}/past", known)).model

        def scanned(round_name: str, writers: Mapping[str, str]) -> Scan:
            new = {f"{name}/main{suffix}": work[writer][setting.task] for name, writer in writers.items()}
            return np_core.scan(write_class(folder / f"{number}/{round_name}", new), model=model)  # noqa: B023

        honest = scanned("honest", dict(zip(students, students, strict=True)))
        assert model.card.answer.accuracy is not None
        stated.append(model.card.answer.accuracy)
        _tally(counts, "honest", honest.files, students)
        lone = [np_core.scan(file.path, model=model).files[0] for file in honest.files]
        _tally(counts, "lone", lone, students)
        for turn in range(_DISHONEST_ROUNDS):
            cheats = draw.sample(students, round(_OUTSIDERS * len(students)))
            outsiders = draw.sample(sorted(set(solvers) - set(students)), len(cheats))
            writers = dict(zip([*students, *cheats], [*students, *outsiders], strict=True))
            files = scanned(f"round-{turn}", writers).files
            for name, file in zip(students, files, strict=True):
                _tally(counts, "outsiders" if name in cheats else "beside them", [file], [writers[name]])
    rates = {
        name: rate(count, counts[f"{name.partition(':')[0]}: files"])
        for name, count in counts.items()
        if not name.endswith("files")
    }
    return {"accuracy that train states": round(mean(stated), 3), **rates}


def main(data: Path, work_folder: Path) -> None:
    """`data` is the homework set's `src` folder. Keep `work_folder` outside any git repository."""
    work = {course: _work_by_student(data / course) for course in {it.course for it in _SETTINGS}}
    for setting in _SETTINGS:
        suffix = ".c" if setting.course.startswith("A") else ".cpp"
        folder = work_folder / setting.course / setting.task
        figures = _measure(setting, work[setting.course], suffix, folder)
        print(json.dumps({"case": f"{setting.course}/{setting.task}", **figures}), flush=True)


if __name__ == "__main__":
    typer.run(main)
