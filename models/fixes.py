"""What `fix` does to held-out Code Jam files: to each view's accuracy, to behaviour, and when run again."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer

from benchmarks.behaviour import compare, tally
from benchmarks.held_out import SETTINGS, HeldOut, without_fold
from benchmarks.rates import rate
from benchmarks.running import Runner
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.cpp.flags import Flags
from np_core.exposure.fixer import FileFix, Fixer, Reach
from np_core.exposure.viewer import Viewer
from np_core.model.verdicts import verdicts
from np_core.rewrite.forms import Form
from np_core.system.cache import digest
from np_core.system.store import Store
from np_core.system.text import decode
from np_core.system.workers import isolated
from np_core.training.fold_attacks import sampled_rows


@dataclass(frozen=True)
class Fixed:
    result: FileFix
    content: bytes
    is_stable: bool


def fix_twice(fixer: Fixer, path: Path) -> Fixed:
    first = fixer.fix_content(Source(path, path.read_bytes()), Flags())
    second = fixer.fix_content(Source(path, first.content), Flags())
    return Fixed(first.result, first.content, not second.changes_it)


def main(
    data: Path, work_folder: Path, runs_folder: Path, sample: int = 300, seed: int = 0, unsafe: bool = False
) -> None:
    """Each file is fixed by its true author, with the model of its fold."""
    dataset, model = HeldOut(data, work_folder).default_model()
    models = [without_fold(dataset, model, fold) for fold in range(model.card.folds)]
    rows, runner = list(sampled_rows(dataset, sample, seed)), Runner(runs_folder)
    paths = [dataset.samples[row].path for row in rows]
    store = Store(work_folder / "fixes")

    with (
        ThreadPoolExecutor(SETTINGS.workers) as threads,
        isolated(SETTINGS.timeout, SETTINGS.workers) as call,
    ):

        def fix_row(row: int) -> Fixed:
            path, writer = dataset.samples[row].path, dataset.samples[row].author
            fixer = Fixer(call, models[dataset.folds[row]], Viewer((writer,), writer), Reach(unsafe))
            return store.remembered(
                digest(model.identity, row, unsafe), Fixed, lambda: fix_twice(fixer, path)
            )

        fixed = list(threads.map(fix_row, rows))
        runs = list(threads.map(lambda at, it: compare(runner, data, at, decode(it.content)), paths, fixed))

    def accuracy(sources: list[Source]) -> dict[str, object]:
        counts: Counter[str] = Counter()
        for row, analysis in zip(rows, analyse(sources, Wanted(tuple(Form)), SETTINGS), strict=True):
            prediction, writer = models[dataset.folds[row]].predict(analysis), dataset.samples[row].author
            for form, verdict in verdicts(model.card, prediction, analysis).items():
                counts[f"{form}, best candidate"] += verdict.candidates[0].author == writer
                counts[f"{form}, named"] += verdict.author == writer
        return {name: rate(count, len(rows)) for name, count in sorted(counts.items())}

    exposures = [(it.result.before, it.result.after) for it in fixed]
    scores = [(before.score, after.score) for before, after in exposures if before and after]
    report = {
        "status": Counter(it.result.status for it in fixed),
        "changed": sum(bool(it.result.fixes) for it in fixed),
        "files by rule": Counter(rule for it in fixed for rule in {made.rule for made in it.result.fixes}),
        "changed by a second fix": [it.result.path for it in fixed if not it.is_stable],
        "behaviour": tally(runs),
        "mean exposure before and after": np.mean(scores, axis=0).round(1).tolist(),
        "before": accuracy([Source(path) for path in paths]),
        "after": accuracy([Source(path, it.content) for path, it in zip(paths, fixed, strict=True)]),
    }
    print(json.dumps(report, indent=1, ensure_ascii=False))


if __name__ == "__main__":
    typer.run(main)
