"""Fits several models on parts of a data set, in parallel."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from np_core.forms import Form
from np_core.learn.dataset import Dataset, TooLittleData
from np_core.learn.learners import Learner, Scorer
from np_core.learn.samples import Progress
from np_core.settings import Settings

_WORTH_PROCESSES = 300  # files; below that, starting workers costs more than it saves


def fold_training_sets(dataset: Dataset) -> list[NDArray[np.intp]]:
    sets = [dataset.trained_on(fold) for fold in range(len(dataset.fold_names))]
    for name, rows in zip(dataset.fold_names, sets, strict=True):
        if len(set(dataset.labels[rows])) < 2:
            raise TooLittleData(
                f"With fold {name} and its duplicates held out, fewer than 2 authors are left to learn."
            )
    return sets


def fit_each(
    dataset: Dataset,
    form: Form,
    training_sets: Sequence[NDArray[np.intp]],
    settings: Settings,
    progress: Progress | None,
) -> Iterator[Scorer]:
    # Predicting must not pay for importing scikit-learn.
    from np_core.learn.fitting import Table, fit_linear
    from np_core.learn.forest_fitting import fit_forest

    if dataset.learner is Learner.FOREST:
        fit: Callable[..., Scorer] = partial(fit_forest, dataset.features[form])
    else:
        fit = partial(fit_linear, Table.of(dataset.features[form]), by_odds=form is Form.STRICT)
    jobs = min(settings.workers, len(training_sets)) if len(dataset.samples) >= _WORTH_PROCESSES else 1
    tasks = (
        delayed(fit)(rows, dataset.labels, len(dataset.authors), settings.seed) for rows in training_sets
    )
    for done, fitted in enumerate(Parallel(jobs, return_as="generator")(tasks), 1):
        if progress:
            progress(f"Learning the {form} form", done, len(training_sets))
        yield fitted
