"""One recipe on one corpus: its fold models, and each measurement of them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.rates import rate
from models.recipes import Recipe
from models.stopwatch import Stopwatch
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.attacks.campaign import Outcome
from np_core.attacks.modes import Mode
from np_core.corpus.loading import load_corpus
from np_core.features.extraction import Features, Learner
from np_core.model.forest.scorer import Forest
from np_core.model.learners import Scorer
from np_core.model.lstm.scorer import Network
from np_core.rewrite.forms import Form
from np_core.system.errors import Unanalysable
from np_core.system.text import encode
from np_core.training.dataset import Dataset, analyse_corpus, make_dataset
from np_core.training.fold_attacks import Trial, attack_held_out, has_held, sampled_rows
from np_core.training.fold_fitting import fold_training_sets
from np_core.training.hardening import fit_defended
from np_core.training.white_box import white_box_test

Figures = dict[str, Any]


@dataclass(frozen=True)
class Study:
    corpus: Path
    work_folder: Path
    settings: Settings
    files: int  # attacked, for each figure
    queries: int

    def dataset(self, learner: Learner) -> Dataset:
        return _dataset(self.corpus, learner, self.settings)


@cache
def _dataset(folder: Path, learner: Learner, settings: Settings) -> Dataset:
    corpus, forms = (
        load_corpus(folder),
        tuple(Form) if learner is Learner.LINEAR else (Form.RAW, Form.STANDARD),
    )
    return make_dataset(
        corpus, analyse_corpus(corpus, forms, settings, None, learner), forms, settings, learner
    )


@dataclass
class Experiment:
    recipe: Recipe
    study: Study

    @cached_property
    def _dataset(self) -> Dataset:
        return self.study.dataset(self.recipe.learner)

    @cached_property
    def _fitted(self) -> tuple[list[Scorer], float]:
        recipe, settings = self.recipe, self.study.settings
        sets = fold_training_sets(self._dataset)[: 1 if recipe.has_one_fold else None]
        stopwatch = Stopwatch(self.study.work_folder / "times" / recipe.name)
        scorers = list(fit_defended(recipe.defence, self._dataset, recipe.form, sets, settings, stopwatch))
        return scorers, stopwatch.stop() / len(sets)

    @cached_property
    def _rows(self) -> NDArray[np.intp]:
        """The held-out files, in a seeded order."""
        rows = sampled_rows(self._dataset, len(self._dataset.samples), self.study.settings.seed)
        return rows[self._dataset.folds[rows] < len(self._fitted[0])]

    def _scorer(self, row: int) -> Scorer:
        return self._fitted[0][int(self._dataset.folds[row])]

    def _right(self, rows: NDArray[np.intp]) -> list[int]:
        features, labels = self._dataset.features[self.recipe.form], self._dataset.labels
        return [
            row
            for row in rows.tolist()
            if self._scorer(row).score(features[row]).by_author.argmax() == labels[row]
        ]

    def _outcomes(self, rows: Sequence[int], trial: Trial) -> list[Outcome | Unanalysable]:
        form, settings = self.recipe.form, self.study.settings
        trial = replace(trial, shortens=bool(self.recipe.perturbation))
        return list(attack_held_out(self._dataset, {form: self._fitted[0]}, rows, trial, settings))

    def clean(self) -> Figures:
        scorers, seconds = self._fitted
        right = rate(len(self._right(self._rows)), len(self._rows))
        return {**right, "folds": len(scorers), "seconds for a fold": round(seconds)}

    def attacked(self, mode: Mode, moves: tuple[str, ...] = ()) -> Figures:
        sample = self._rows[: self.study.files]
        outcomes = self._outcomes(self._right(sample), Trial(mode, self.study.queries, moves=moves))
        return {
            **rate(sum(map(has_held, outcomes)), len(sample)),
            "queries": self.study.queries,
            "right beforehand": len(outcomes),
            "not carried out": sum(not isinstance(outcome, Outcome) for outcome in outcomes),
        }

    def perturbation(self) -> Figures:
        """How far the `full` attack's last program, a success or the nearest miss, is from the file."""
        dataset, form, rows = self._dataset, self.recipe.form, self._right(self._rows[: self.study.files])
        outcomes = zip(rows, self._outcomes(rows, Trial(Mode.FULL, self.study.queries)), strict=True)
        sources = {
            row: Source(dataset.samples[row].path, encode(outcome.text))
            for row, outcome in outcomes
            if isinstance(outcome, Outcome)
        }
        lengths = []
        analyses = analyse(list(sources.values()), Wanted((form,), dataset.learner), self.study.settings)
        for row, analysis in zip(sources, analyses, strict=True):
            before = _vector(self._scorer(row), dataset.features[form][row])
            change = _vector(self._scorer(row), analysis.features[form]) - before
            lengths.append([np.linalg.norm(before), np.linalg.norm(change)])
        length, changed = np.array(lengths, float).T
        means = {"length": length.mean(), "change": changed.mean(), "ratio": (changed / length).mean()}
        return {"files": len(lengths)} | {name: round(float(mean), 3) for name, mean in means.items()}

    def white_box(self) -> Figures:
        rows = self._rows[self._dataset.folds[self._rows] == 0]  # which every recipe has a model for
        settings = replace(self.study.settings, jobs=1)
        results = white_box_test(self._dataset, self.recipe.form, self._fitted[0], rows, settings)
        return {"clean": rate(len(self._right(rows)), len(rows)), "attacks": list(map(asdict, results))}


def _vector(scorer: Scorer, features: Features) -> NDArray[np.float32]:
    assert isinstance(scorer, Forest | Network)
    return scorer.row(features) if isinstance(scorer, Forest) else scorer.inputs.row(features)
