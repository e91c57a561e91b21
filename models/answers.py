"""What the default `scan` answers after an attack that goes on until someone else is given as the name."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import cast

import numpy as np

import np_core
from benchmarks.rates import rate
from models.experiment import Figures, Study
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.attacks.campaign import Outcome
from np_core.attacks.modes import Mode
from np_core.features.extraction import Features, Learner
from np_core.model.calibration import Calibration
from np_core.model.common.scores import Scores
from np_core.model.learners import Scorer
from np_core.model.model import Model
from np_core.model.verdicts import answer
from np_core.rewrite.forms import Form
from np_core.system.text import encode
from np_core.training.fold_attacks import Opponent, Trial, attack_rows, sampled_rows

ANSWERS = RIGHT, UNKNOWN, MARKED, SILENT = "right", "unknown", "possibly disguised", "silently wrong"


@dataclass(frozen=True)
class Naming:
    """Scores in which the author has the place of "unknown": another leads only by being named."""

    scorer: Scorer
    calibration: Calibration
    author: int

    def score(self, features: Features) -> Scores:
        scores = self.scorer.score(features)
        probabilities = self.calibration.probabilities(scores)
        probabilities[self.author] = self.calibration.name_above
        return replace(scores, by_author=np.log(probabilities.clip(np.finfo(float).tiny)))


@cache
def _default_model(corpus: Path, settings: Settings) -> Model:
    return np_core.train(corpus, settings=settings).model


def measure(study: Study, mode: Mode) -> Figures:
    dataset, settings = study.dataset(Learner.LINEAR), study.settings
    model = _default_model(study.corpus, settings)
    card, rows = model.card, sampled_rows(dataset, study.files, settings.seed).tolist()
    templates = {
        fold: dataset.author_templates(dataset.trained_on(fold)) for fold in set(dataset.folds[rows])
    }

    def opponent(row: int) -> Opponent:
        fold, calibration = dataset.folds[row], card.views[card.verdict].calibration
        naming = Naming(model.scorers[card.verdict][fold], calibration, int(dataset.labels[row]))
        return Opponent(cast("Scorer", naming), templates[fold])

    matches = [(row, opponent(row)) for row in rows]
    outcomes = attack_rows(dataset, card.verdict, matches, Trial(mode, study.queries), settings)
    sources = {
        row: Source(dataset.samples[row].path, encode(outcome.text))
        for row, outcome in zip(rows, outcomes, strict=True)
        if isinstance(outcome, Outcome)
    }
    counts: Counter[str] = Counter()
    for row, analysis in zip(
        sources, analyse([*sources.values()], Wanted(tuple(Form)), settings), strict=True
    ):
        prediction = model.predict(analysis, int(dataset.folds[row]))
        name = answer(card, prediction, analysis).author
        given = {None: UNKNOWN, dataset.samples[row].author: RIGHT}.get(name, SILENT)
        counts[MARKED if prediction.possibly_disguised else given] += 1
    return {
        **{it: rate(counts[it], len(sources)) for it in ANSWERS},
        "queries": study.queries,
        "not carried out": len(rows) - len(sources),
    }
