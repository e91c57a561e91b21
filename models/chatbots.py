"""What `scan` flags of model-written hand-ins in a real class, with and without a chatbot's other answers."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import Path
from random import Random

import typer

import np_core
from benchmarks.course_files import all_files, honest_files, long_files, write_class
from np_core.scanning.claims import Check
from np_core.scanning.results import Scan

_WRITTEN = Path(__file__).with_name("chatbot")
_PAST, _STUDENTS = "Z1", 100


def _flags(scan: Scan, students: Collection[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for file in scan.files:
        if file.claimed not in students:
            continue
        copies = [copy for copy in scan.copies if file.path in copy.handed_in]
        flags = {
            "mismatch": file.check is Check.MISMATCH,
            "passage": bool(file.passages),
            "possibly disguised": file.possibly_disguised,
            "copy of a hand-in": any(not copy.is_of_known for copy in copies),
            "copy of a known answer": any(copy.is_of_known for copy in copies),
        }
        counts.update({"files": 1, "any flag": int(any(flags.values()))})
        counts.update(name for name in flags if flags[name])
        counts["consistent"] += file.check is Check.CONSISTENT
    return counts


def _measure(kind: str, rows: list[dict[str, str]], course: Path, written: Path, folder: Path) -> None:
    """A fifth of the class hands in this kind. The classmates whose work was paraphrased are in it too."""
    real, task = long_files(all_files(course)), course / rows[0]["task"]
    cheats = [row["student"] for row in rows]
    sources = [Path(row["source"]).stem for row in rows if kind == "paraphrased"]
    others = {path.stem for path in honest_files(course) if path.parent == task} - {*cheats, *sources}
    honest = Random(0).sample(sorted(others), _STUDENTS - len(cheats) - len(sources))
    students = {*cheats, *sources, *honest}
    past = {
        f"{path.stem}/{path.parent.name}.c": content
        for path, content in real.items()
        if path.parts[-3] == _PAST and path.stem in students
    }
    new = {f"{student}/main.c": real[task / f"{student}.c"] for student in (*sources, *honest)}
    new |= {f"{student}/main.c": (written / kind / f"{student}.c").read_bytes() for student in cheats}
    model = np_core.train(write_class(folder / "past", past)).model
    for known in ((), (written / "known",)):
        scan = np_core.scan(
            write_class(folder / "new", new), model=model, settings=np_core.Settings(known=known)
        )
        found = {"model-written": _flags(scan, cheats), "the others": _flags(scan, honest)}
        print(json.dumps({"kind": kind, "with known answers": bool(known), **found}), flush=True)


def main(course: Path, work_folder: Path, written: Path = _WRITTEN) -> None:
    """`course` is the homework set's `src/A2016`. A kind with no folder in `written` is passed over."""
    by_kind = defaultdict(list)
    with (written / "hand-ins.csv").open(newline="") as table:
        for row in csv.DictReader(table):
            by_kind[row["kind"]].append(row)
    for kind, rows in by_kind.items():
        if (written / kind).is_dir():
            _measure(kind, rows, course, written, work_folder / kind)


if __name__ == "__main__":
    typer.run(main)
