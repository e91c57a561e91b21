"""Fits several models on parts of a data set, in parallel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from np_core.analysis.settings import Settings
from np_core.corpus.samples import TooLittleData
from np_core.features.channels import Channel, Lexical
from np_core.features.extraction import Features, Learner
from np_core.model.fitting import ChannelFitter
from np_core.model.learners import SCORERS, Scorer
from np_core.model.linear.centroids import Centroids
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
        if dataset.learner is not Learner.LINEAR and len(set(dataset.labels[rows])) < 2:
            raise TooLittleData(
                f"With fold {name} and its copies held out, fewer than 2 authors are left to learn."
            )
    return sets


def fit_each(
    dataset: Dataset,
    channel: Channel,
    training_sets: Sequence[Indices],
    settings: Settings,
    progress: Progress | None,
    augmentation: Augmentation | None = None,
) -> Iterator[Scorer]:
    """A variant is learned only by the fits that have its original."""
    augmentation = augmentation or Augmentation()
    files = [*dataset.features[channel], *(features for _, features in augmentation.variants)]
    origins = np.array([*range(len(dataset.samples)), *(row for row, _ in augmentation.variants)], np.intp)
    given = dataset.labels[origins], len(dataset.authors), settings.seed
    # Counting takes less time than sending the files to another process would.
    is_long = {Learner.FOREST: len(files) >= _WORTH_PROCESSES, Learner.LSTM: True}.get(dataset.learner)

    def run(numbers: Sequence[int]) -> Iterator[Scorer]:
        fit = _fitter(dataset, channel, files, origins, augmentation.pgd)
        calls = (partial(fit, np.flatnonzero(np.isin(origins, training_sets[n])), *given) for n in numbers)
        room = max(_ENTRIES_AT_ONCE // (sum(map(len, files)) or 1), 1)
        return in_parallel(calls, min(settings.workers, len(numbers), room) if is_long else 1)

    folder = settings.checkpoints and settings.checkpoints / "fits"
    known = dataset.learner, dataset.base, dataset.kind, dataset.is_history, dataset.duplicate_groups
    shared = folder and content_digest(
        (known, dataset.languages, channel, files, origins, augmentation.pgd, given)
    )
    keys = [content_digest((shared, rows)) for rows in training_sets]
    kind: type[Scorer] = Centroids if channel is Lexical.LAYOUT else SCORERS[dataset.learner]
    for done, fitted in enumerate(Store(folder).completed(keys, kind, run), 1):
        if progress:
            progress(
                f"Learning the {channel} form" if isinstance(channel, Form) else f"Learning {channel}",
                done,
                len(training_sets),
            )
        yield fitted


def _fitter(
    dataset: Dataset, channel: Channel, files: Sequence[Features], origins: Indices, pgd: float
) -> Callable[..., Scorer]:
    if dataset.learner is Learner.LSTM:
        return partial(_fit_network, files, origins=origins, pgd=pgd)
    if dataset.learner is Learner.LINEAR:
        languages = [dataset.languages[row] for row in origins]
        groups = dataset.duplicate_groups[origins]
        mixture = dataset.kind.mixture
        base = dataset.base.features[channel]
        return ChannelFitter(channel, files, languages, groups, mixture, base, dataset.is_history).fit
    from np_core.model.forest.fitting import fit_forest  # the others must not pay for scikit-learn

    return partial(fit_forest, files)


def _fit_network(*arguments: Any, **options: Any) -> Scorer:
    """Only a process that fits one imports TensorFlow."""
    from np_core.model.lstm.fitting import fit_network

    return fit_network(*arguments, **options)
