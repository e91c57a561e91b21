"""Accuracy under attack, on a sample of the held-out files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.settings import Settings
from np_core.attacks.campaign import Outcome
from np_core.attacks.modes import Mode
from np_core.features.channels import Channel
from np_core.features.extraction import Features
from np_core.model.evidence.combination import ByChannel
from np_core.model.learners import Scorer
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form
from np_core.system.arrays import Indices
from np_core.system.progress import Progress
from np_core.system.text import encode
from np_core.training.dataset import Dataset
from np_core.training.fold_attacks import Trial, attack_held_out, has_held


@dataclass(frozen=True)
class UnderAttack:
    """On a sample of the held-out files. One that was wrong beforehand counts as a failure."""

    mode: Mode
    budget: int
    files: int
    clean_accuracy: float
    accuracy: float
    interval: tuple[float, float]
    misnamed: float | None = None  # of the verdict: the share given a wrong name and no mark


@dataclass(frozen=True)
class SampleAttacker:
    dataset: Dataset
    scorers: Mapping[Channel, Sequence[Scorer]]  # by fold
    sample: Indices
    settings: Settings
    progress: Progress | None = None

    def on_view(self, form: Form, is_first: NDArray[np.bool_], trial: Trial) -> UnderAttack:
        right = self.sample[is_first[self.sample]].tolist()
        outcomes = attack_held_out(
            self.dataset, {form: self.scorers[form]}, right, trial, self.settings, self.progress
        )
        return self._figures(trial, len(right), sum(map(has_held, outcomes)))

    def on_verdict(
        self, weighing: Weighing, is_first: NDArray[np.bool_], trial: Trial
    ) -> tuple[UnderAttack, dict[Form, UnderAttack]]:
        """With the figures of the forms that undo the mode's moves, from the same programs."""
        labels = self.dataset.labels
        right = self.sample[is_first[self.sample]].tolist()
        outcomes = attack_held_out(
            self.dataset, self.scorers, right, trial, self.settings, self.progress, weighing
        )
        done = {
            row: outcome for row, outcome in zip(right, outcomes, strict=True) if isinstance(outcome, Outcome)
        }
        before = {
            row: self.scores(row, {scorer: self.dataset.features[scorer][row] for scorer in self.scorers})
            for row in self.sample
        }
        after = {row: before[row] for row in self.sample if not is_first[row]} | self.rescored(done)
        answers = {row: weighing.probabilities(scores) for row, scores in after.items()}
        misnamed = sum(
            answer.argmax() != labels[row]
            and answer.max() > weighing.name_above
            and not weighing.is_suspect(after[row])
            for row, answer in answers.items()
        )
        verdict = self._figures(trial, len(right), sum(map(has_held, done.values())))

        def of_form(form: Form) -> UnderAttack:
            first = [row for row in self.sample if before[row][form].argmax() == labels[row]]
            held = sum(row in after and after[row][form].argmax() == labels[row] for row in first)
            return self._figures(trial, len(first), int(held))

        forms = {form: of_form(form) for form in trial.mode.undone_by}
        return replace(verdict, misnamed=int(misnamed) / len(self.sample)), forms

    def rescored(self, outcomes: Mapping[int, Outcome]) -> dict[int, ByChannel]:
        """Each attack's last program, as `scan` would see it."""
        sources = [
            Source(self.dataset.samples[row].path, encode(outcome.text)) for row, outcome in outcomes.items()
        ]
        analyses = zip(outcomes, analyse(sources, Wanted(tuple(Form)), self.settings), strict=True)
        return {
            row: self.scores(row, analysis.channels)
            for row, analysis in analyses
            if len(analysis.features) == len(Form)
        }

    def scores(self, row: int, features: Mapping[Channel, Features]) -> ByChannel:
        fold = self.dataset.folds[row]
        return {form: self.scorers[form][fold].score(features[form]).by_author for form in self.scorers}

    def _figures(self, trial: Trial, right: int, held: int) -> UnderAttack:
        files = len(self.sample)
        return UnderAttack(
            trial.mode, trial.queries, files, right / files, held / files, wilson_interval(held, files)
        )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return float(low), float(high)
