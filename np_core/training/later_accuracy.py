"""Tests a model of git history as it will be used: on work that is later than all that it learned."""

import numpy as np

from np_core.analysis.settings import Settings
from np_core.features.extraction import Learner
from np_core.model.later_work import LaterWork
from np_core.model.model import weighing_of
from np_core.rewrite.forms import verdict_form
from np_core.system.errors import NpError
from np_core.training.assessment import ModelAssessment, is_right
from np_core.training.dataset import Dataset
from np_core.training.fold_fitting import fit_each


def tested_on_later_work(dataset: Dataset, found: ModelAssessment, settings: Settings) -> LaterWork | None:
    """The verdict for each period's files, by a model of those before. Other learners are too slow for it."""
    if dataset.learner is not Learner.LINEAR or len(dataset.authors) < 2:
        return None
    try:
        later = dataset.by_time()
    except NpError:  # no file is later than the second author's first
        return LaterWork(0, 0, 0)
    folds = [fold for fold in range(len(later.fold_names)) if len(later.held_out(fold))]
    rows = [row for fold in folds for row in later.held_out(fold)]
    scores = {
        form: [
            scorer.score(features[row]).by_author
            for fold, scorer in zip(
                folds, fit_each(later, form, [*map(later.trained_on, folds)], settings, None), strict=True
            )
            for row in later.held_out(fold)
        ]
        for form, features in later.features.items()
    }
    answers = scores[verdict_form(tuple(found.views))]
    if found.joint:
        weighing = weighing_of(found.views, found.joint)
        answers = [
            weighing.probabilities(dict(zip(scores, by_channel, strict=True)))
            for by_channel in zip(*scores.values(), strict=True)
        ]
    labels = later.labels[rows]
    return LaterWork(len(rows), sum(map(is_right, answers, labels)), int(np.bincount(labels).max(initial=0)))
