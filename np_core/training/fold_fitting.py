"""Fits several models on parts of a data set, in parallel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from np_core.analysis.settings import Settings
from np_core.corpus.samples import TooLittleData
from np_core.features.extraction import Features, Learner
from np_core.model.learners import SCORERS, Scorer
from np_core.rewrite.forms import Form
from np_core.system.arrays import Indices
from np_core.system.cluster import in_parallel
from np_core.system.progress import Progress
from np_core.system.serialization import content_digest
from np_core.system.store import Store
from np_core.training.dataset import Dataset

_WORTH_PROCESSES = 300  # files; below that, starting workers costs more than it saves
_ENTRIES_AT_ONCE = 100_000_000  # of files by features, in all workers: each fit copies them several times


@dataclass(frozen=True)
class Augmentation:
    """What a fit must withstand besides its files as they are."""

    variants: tuple[tuple[int, Features], ...] = ()  # attacked files, each with its original's row
    pgd: float = 0  # the radius of gradient attacks, for the LSTM


def fold_training_sets(dataset: Dataset) -> list[Indices]:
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
    training_sets: Sequence[Indices],
    settings: Settings,
    progress: Progress | None,
    augmentation: Augmentation | None = None,
) -> Iterator[Scorer]:
    """A variant is learned only by the fits that have its original."""
    augmentation = augmentation or Augmentation()
    files = [*dataset.features[form], *(features for _, features in augmentation.variants)]
    origins = np.array([*range(len(dataset.samples)), *(row for row, _ in augmentation.variants)], np.intp)
    given = dataset.labels[origins], len(dataset.authors), settings.seed
    is_long = len(files) >= _WORTH_PROCESSES or dataset.learner is Learner.LSTM

    def run(numbers: Sequence[int]) -> Iterator[Scorer]:
        fit = _fitter(dataset.learner, form, files, origins, augmentation.pgd)
        calls = (partial(fit, np.flatnonzero(np.isin(origins, training_sets[n])), *given) for n in numbers)
        room = max(_ENTRIES_AT_ONCE // (sum(map(len, files)) or 1), 1)
        return in_parallel(calls, min(settings.workers, len(numbers), room) if is_long else 1)

    folder = settings.checkpoints and settings.checkpoints / "fits"
    shared = folder and content_digest((dataset.learner, form, files, origins, augmentation.pgd, given))
    keys = [content_digest((shared, rows)) for rows in training_sets]
    for done, fitted in enumerate(Store(folder).completed(keys, SCORERS[dataset.learner], run), 1):
        if progress:
            progress(f"Learning the {form} form", done, len(training_sets))
        yield fitted


def _fitter(
    learner: Learner, form: Form, files: Sequence[Features], origins: Indices, pgd: float
) -> Callable[..., Scorer]:
    if learner is Learner.LSTM:
        return partial(_fit_network, files, origins=origins, pgd=pgd)
    # Predicting must not pay for importing scikit-learn.
    from np_core.model.forest.fitting import fit_forest
    from np_core.model.linear.fitting import Table, fit_linear

    if learner is Learner.FOREST:
        return partial(fit_forest, files)
    return partial(fit_linear, Table.of(files), by_odds=form is Form.STRICT, origins=origins)


def _fit_network(*arguments: Any, **options: Any) -> Scorer:
    """Only a process that fits one imports TensorFlow."""
    from np_core.model.lstm.fitting import fit_network

    return fit_network(*arguments, **options)
