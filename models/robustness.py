"""Accuracy on Code Jam when one view alone is attacked. Each attack is kept, so a run can resume."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import typer

from benchmarks.held_out import SETTINGS, HeldOut
from benchmarks.rates import rate
from np_core.analysis.analyser import Source, analyse
from np_core.attacks.campaign import Outcome
from np_core.attacks.modes import Mode
from np_core.attacks.search import Strategy
from np_core.model.verdicts import answer
from np_core.rewrite.forms import Form
from np_core.system.errors import Unanalysable
from np_core.system.text import encode
from np_core.training.fold_attacks import Trial, attack_held_out, has_held, sampled_rows

Outcomes = dict[int, Outcome | Unanalysable]  # by row of the data set


@dataclass(frozen=True)
class Cell:
    form: Form
    trial: Trial
    files: int = 100

    @property
    def name(self) -> str:
        trial = self.trial
        marks = ["impersonation"] * trial.impersonate + [trial.strategy] * (
            trial.strategy is not Strategy.TREE
        )
        return "-".join([self.form, trial.mode, *marks, str(trial.queries)])


CELLS = (
    *(
        Cell(form, Trial(mode, 500, shortens=form is Form.STANDARD))
        for form in Form
        for mode in Mode
        if mode is not Mode.FORGE
    ),
    *(Cell(Form.STANDARD, Trial(Mode.FULL, 500, strategy=it)) for it in (Strategy.GREEDY, Strategy.RANDOM)),
    *(Cell(form, Trial(Mode.WIDE, 500, impersonate=True)) for form in Form),
    Cell(Form.RAW, Trial(Mode.FULL, 1)),  # the one query is the printed program
)


def outcomes_of(cell: Cell, held_out: HeldOut, seed: int) -> Outcomes:
    dataset, model = held_out.default_model()
    rows, scorers = sampled_rows(dataset, cell.files, seed).tolist(), model.scorers[cell.form]
    attacks = attack_held_out(dataset, {cell.form: scorers}, rows, cell.trial, held_out.settings)
    return dict(zip(rows, attacks, strict=True))


def _verdicts(held_out: HeldOut, done: dict[int, Outcome]) -> dict[str, Any]:
    """What `scan` says of the attacked programs."""
    dataset, model = held_out.default_model()
    sources = [Source(dataset.samples[row].path, encode(outcome.text)) for row, outcome in done.items()]
    counts: Counter[str] = Counter()
    for row, analysis in zip(done, analyse(sources, model.card.wanted, SETTINGS), strict=True):
        prediction, writer = model.predict(analysis, int(dataset.folds[row])), dataset.samples[row].author
        verdict = answer(model.card, prediction, analysis)
        counts["writer first"] += verdict.candidates[0].author == writer
        counts["writer named"] += verdict.author == writer
        counts["marked"] += prediction.possibly_disguised
        counts["wrong name, unmarked"] += (
            verdict.author not in (writer, None) and not prediction.possibly_disguised
        )
    return {name: rate(count, len(done)) for name, count in counts.items()}


def summary(cell: Cell, held_out: HeldOut, outcomes: Outcomes) -> dict[str, Any]:
    labels = held_out.default_model()[0].labels
    done = {row: outcome for row, outcome in outcomes.items() if isinstance(outcome, Outcome)}
    right = [row for row, outcome in done.items() if outcome.before.argmax() == labels[row]]
    successes = [outcome for outcome in done.values() if outcome.success]
    if cell.trial.impersonate:
        headline = {"impersonated": rate(len(successes), len(outcomes))}
    else:
        headline = {"under attack": rate(sum(map(has_held, done.values())), len(outcomes))}
    return {
        "clean": rate(len(right), len(outcomes)),
        **headline,
        "verdict": _verdicts(held_out, done),
        "verdict, where the view flipped": _verdicts(
            held_out, {row: it for row, it in done.items() if it.success}
        ),
        "rejected by the front end": sum(outcome.rejected for outcome in done.values()),
        "not carried out": [str(outcome) for row, outcome in outcomes.items() if row not in done],
    }


def main(data: Path, work_folder: Path, only: str = "", files: int = 100, seed: int = 0) -> None:
    """`only` is a regular expression for the cells' names, and `files` the most that any of them attacks."""
    held_out = HeldOut(data, work_folder)
    for cell in (replace(it, files=min(it.files, files)) for it in CELLS):
        if re.search(only, cell.name):
            found = summary(cell, held_out, outcomes_of(cell, held_out, seed))
            print(json.dumps({"cell": cell.name, **found}), flush=True)


if __name__ == "__main__":
    typer.run(main)
