"""How many queries a search makes against `standard` in the time of a cold parse, on one core."""

import json
import statistics
from functools import partial
from pathlib import Path

import typer

from benchmarks.held_out import HeldOut
from benchmarks.timing import cold_parse, seconds
from np_core.analysis.analyser import Source
from np_core.attacks.campaign import Plan, Task, run_task
from np_core.attacks.goals import Goal
from np_core.attacks.modes import Mode
from np_core.attacks.opponents import View
from np_core.cpp.flags import Flags
from np_core.features.extraction import Learner
from np_core.rewrite.forms import Form
from np_core.system.workers import prepare_worker
from np_core.training.fold_attacks import sampled_rows


def main(data: Path, work_folder: Path, sample: int = 20, budget: int = 500, seed: int = 0) -> None:
    """Whole attacks are timed: the first parse, the moves, the search itself and every confirmation."""
    dataset, model = HeldOut(data, work_folder).default_model()
    prepare_worker()
    for mode in (Mode.MATCHED, Mode.FULL):
        cold, spent, queries = [], 0.0, 0
        for row in sampled_rows(dataset, sample, seed):
            path = dataset.samples[row].path
            view = View(Form.STANDARD, Learner.LINEAR, model.scorers[Form.STANDARD][dataset.folds[row]])
            plan = Plan(Goal(int(dataset.labels[row])), mode, model.templates, budget, seed=seed)
            cold.append(seconds(partial(cold_parse, path))[0])
            elapsed, outcome = seconds(partial(run_task, Task(Source(path), Flags(), view, plan)))
            spent, queries = spent + elapsed, queries + outcome.queries
        report = {
            "mode": mode,
            "cold parse, ms": round(statistics.fmean(cold) * 1000),
            "query, ms": round(spent / queries * 1000, 1),
            "queries in a cold parse": round(statistics.fmean(cold) * queries / spent),
        }
        print(json.dumps(report), flush=True)


if __name__ == "__main__":
    typer.run(main)
