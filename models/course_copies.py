"""How well `scan` ranks the copies that a course's teachers listed, beside copydetect's fingerprints.

It needs `pip install copydetect`.
"""

import io
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean

import copydetect
import typer

import np_core
from benchmarks.course_files import cleaned_files, listed_pairs, write_class
from np_core.analysis.settings import Labels
from np_core.system.text import decode

Pair = frozenset[str]

_NOISE, _WINDOW = 25, 1  # copydetect's defaults
_MIN_SHARE = 0.05


def _average_precision(ranking: Sequence[Pair], listed: set[Pair]) -> float:
    """A listed pair that the ranking lacks counts 0."""
    ranks = [rank for rank, pair in enumerate(ranking, 1) if pair in listed]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(listed)


def _by_copydetect(files: Mapping[Path, bytes]) -> list[Pair]:
    """Ranks every pair by the Jaccard index of its fingerprints."""
    prints = {}
    for path, content in files.items():
        text = io.StringIO(decode(content, "replace"))
        prints[path.stem] = copydetect.CodeFingerprint(str(path), _NOISE, _WINDOW, fp=text).hashes
    likeness = {}
    for (one, hashes), (other, other_hashes) in combinations(prints.items(), 2):
        shared = len(hashes & other_hashes)
        likeness[frozenset((one, other))] = shared / max(len(hashes) + len(other_hashes) - shared, 1)
    return sorted(likeness, key=likeness.__getitem__, reverse=True)


def _by_scan(files: Mapping[Path, bytes], folder: Path) -> dict[Pair, bool]:
    """Gives the pairs in their order, each with whether it is flagged."""
    write_class(folder, {f"{path.stem}/main{path.suffix}": content for path, content in files.items()})
    found = np_core.scan(folder, settings=np_core.Settings(labels=Labels.FOLDERS, min_share=_MIN_SHARE))
    return {frozenset(map(str, copy.claimed)): copy.is_flagged for copy in found.copies}


def _measured(files: Mapping[Path, bytes], cases: set[Pair], folder: Path) -> dict[str, float]:
    contents = {path.stem: content for path, content in files.items()}

    def counts(pair: Pair) -> bool:
        return pair <= contents.keys() and len({contents[student] for student in pair}) == 2

    listed = set(filter(counts, cases))
    if not listed:
        return {}
    ours = {pair: is_flagged for pair, is_flagged in _by_scan(files, folder).items() if counts(pair)}
    flagged = {pair for pair in ours if ours[pair]}
    return {
        "students": len(files),
        "listed": len(listed),
        "flagged": len(flagged),
        "flagged and listed": len(flagged & listed),
        "ours": round(_average_precision(list(ours), listed), 3),
        "copydetect": round(_average_precision(list(filter(counts, _by_copydetect(files))), listed), 3),
    }


def main(course: Path, work_folder: Path) -> None:
    """`course` is a folder such as `src/A2016`. Identical files are in no count."""
    by_task: defaultdict[str, dict[Path, bytes]] = defaultdict(dict)
    for path, content in cleaned_files(course).items():
        by_task[path.parent.relative_to(course).as_posix()][path] = content
    cases, rows = listed_pairs(course), []
    for task, files in by_task.items():
        if row := _measured(files, cases.get(task, set()), work_folder / course.name / task):
            rows.append(row)
            print(json.dumps({"task": task, **row}), flush=True)
    means = {name: round(mean(row[name] for row in rows), 3) for name in ("ours", "copydetect")}
    print(
        json.dumps(
            {"ahead in": sum(row["ours"] > row["copydetect"] for row in rows), "of": len(rows), **means}
        )
    )


if __name__ == "__main__":
    typer.run(main)
