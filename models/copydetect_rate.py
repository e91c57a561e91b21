"""copydetect on the classes and copies of `models.classes`. It needs `pip install copydetect`."""

import json
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any

import copydetect
import numpy as np
import typer

from benchmarks.class_rounds import rounds
from benchmarks.rates import rate
from models.classes import COPIES
from np_core import Settings

_NOISE, _WINDOW = 25, 1  # its defaults
_JOINED: dict[str, Callable[..., Any]] = {"larger": max, "mean": np.mean, "smaller": min}


def _fingerprint(path: Path) -> object:
    with path.open(encoding="utf-8", errors="replace") as file:
        return copydetect.CodeFingerprint(str(path), _NOISE, _WINDOW, fp=file)


def _likeness(one: object, other: object) -> list[float]:
    """It gives a share for each of the two files. Any of these may serve it best."""
    shares = copydetect.compare_files(one, other)[1]
    return [float(joined(shares)) for joined in _JOINED.values()]


def main(data: Path, work_folder: Path, false_rate: float) -> None:
    """Its threshold lets that share of the honest files through. It is spared the past work."""
    honest, copies = [], {mode: list[list[float]]() for mode in COPIES.values()}
    for course in rounds(data):
        prints = [_fingerprint(sample.path) for sample in course.handed_in]
        table = np.zeros((len(prints), len(prints), len(_JOINED)))
        for one, other in combinations(range(len(prints)), 2):
            table[one, other] = table[other, one] = _likeness(prints[one], prints[other])
        honest += table.max(axis=1).tolist()
        for cheat, mode in COPIES.items():
            copy = _fingerprint(course.disguised_copy(cheat, mode, work_folder, Settings()))
            copies[mode].append(_likeness(copy, prints[cheat + 1]))
    bars = np.quantile(honest, 1 - false_rate, axis=0, method="lower")
    for number, name in enumerate(_JOINED):
        groups = {"honest": honest, **{str(mode): own for mode, own in copies.items()}}
        found = {
            kind: rate(sum(bool(it[number] > bars[number]) for it in own), len(own))
            for kind, own in groups.items()
        }
        print(json.dumps({"share": name, **found}))


if __name__ == "__main__":
    typer.run(main)
