"""copydetect on the classes and copies of `models.classes`. It needs `pip install copydetect`."""

import json
from itertools import combinations
from pathlib import Path

import copydetect
import numpy as np
import typer

from benchmarks.class_rounds import rounds
from benchmarks.rates import rate
from models.classes import COPIES
from np_core import Settings

_NOISE, _WINDOW = 25, 1  # its defaults


def _fingerprint(path: Path) -> object:
    with path.open(encoding="utf-8", errors="replace") as file:
        return copydetect.CodeFingerprint(str(path), _NOISE, _WINDOW, fp=file)


def _likeness(one: object, other: object) -> float:
    return float(max(copydetect.compare_files(one, other)[1]))


def main(data: Path, work_folder: Path, false_rate: float) -> None:
    """Its threshold lets that share of the honest files through. It is spared the past work."""
    honest, copies = [], {mode: list[float]() for mode in COPIES.values()}
    for course in rounds(data):
        prints = [_fingerprint(sample.path) for sample in course.handed_in]
        table = np.zeros((len(prints), len(prints)))
        for one, other in combinations(range(len(prints)), 2):
            table[one, other] = table[other, one] = _likeness(prints[one], prints[other])
        honest += table.max(axis=1).tolist()
        for cheat, mode in COPIES.items():
            copy = _fingerprint(course.disguised_copy(cheat, mode, work_folder, Settings()))
            copies[mode].append(_likeness(copy, prints[cheat + 1]))
    bar = float(np.quantile(honest, 1 - false_rate, method="lower"))
    found = {str(mode): rate(sum(it > bar for it in own), len(own)) for mode, own in copies.items()}
    print(
        json.dumps({"threshold": bar, "honest": rate(sum(it > bar for it in honest), len(honest)), **found})
    )


if __name__ == "__main__":
    typer.run(main)
