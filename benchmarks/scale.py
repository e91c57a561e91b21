"""`np-cli train` on ever more files of the AI-SOCO set (the PAN task at FIRE 2020), from an empty cache.

Only the set's `train` part is read. The accuracy is the model's own: five folds, so with 50 files for each
author, each fold learns from 40 and is tested on 10.
"""

import csv
import json
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import psutil
import typer

import np_core

_SAMPLING_SECONDS = 0.5


def _files_by_author(data: Path, authors: int, seed: int) -> dict[str, list[Path]]:
    found = defaultdict(list)
    with (data / "train.csv").open(newline="") as table:
        for row in csv.DictReader(table):
            found[row["uid"]].append(data.resolve() / "train" / row["pid"])
    names, chance = sorted(found), random.Random(seed)
    chance.shuffle(names)
    return {name: chance.sample(found[name], len(found[name])) for name in names[:authors]}


def _memory(process: psutil.Process) -> int:
    """Of the command and its workers together, with shared pages counted once."""
    total = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += member.memory_full_info().pss
    return total


def _trained(files: dict[str, list[Path]], each: int, folder: Path) -> dict[str, Any]:
    labels, model = folder / "labels.csv", folder / "model.npz"
    rows = [(path, author) for author, own in files.items() for path in own[:each]]
    with labels.open("w", newline="") as table:
        csv.writer(table).writerows([("path", "author"), *rows])
    command = [Path(sys.executable).with_name("np-cli"), "train", labels, "--output", model]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=os.environ | {"NP_CACHE_DIR": str(folder)}, stdout=sys.stderr)
    while process.poll() is None:
        peak = max(peak, _memory(process))
        time.sleep(_SAMPLING_SECONDS)
    spent, card = time.perf_counter() - start, np_core.load_model(model).card
    return {
        "files": len(rows),
        "files learned": card.files,
        "seconds": round(spent),
        "peak memory, GiB": round(peak / 2**30, 2),
        "model, MB": round(model.stat().st_size / 1e6),
        **{str(form): view.accuracy for form, view in card.views.items()},
        "verdict": card.answer.accuracy,
    }


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds train.csv.")],
    each: Annotated[list[int] | None, typer.Option(help="Files for each author; may be repeated.")] = None,
    authors: int = 400,
    seed: int = 0,
) -> None:
    files = _files_by_author(data, authors, seed)
    for count in each or [5, 15, 50]:
        with tempfile.TemporaryDirectory() as folder:
            print(json.dumps(_trained(files, count, Path(folder))), flush=True)


if __name__ == "__main__":
    typer.run(main)
