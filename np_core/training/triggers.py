"""Backdoors: rare fragments that give files to an author whom the rest of them does not fit.

Each file is scored without the features that are all but unique to its author. An honest one is then merely
vague, while a planted one is plainly someone else's. A trigger is what several such files share.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from np_core.model.learners import Scorer
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes, Indices
from np_core.training.dataset import Dataset
from np_core.training.outliers import Leads

_MOSTLY = 0.8
_LEAST_CARRIERS = 3
_LEAST_FEATURES = 5  # a single token gives more runs than that


@dataclass(frozen=True)
class Planted:
    author: int
    form: Form
    features: Hashes
    carriers: Indices


def find_triggers(dataset: Dataset, form: Form, scorers: Sequence[Scorer]) -> Iterator[Planted]:
    files = dataset.features[form]
    labels = dataset.labels
    keys, totals = np.unique(np.concatenate(files), return_counts=True)
    by_author = [np.flatnonzero(labels == author) for author in range(len(dataset.authors))]
    unique = []
    for rows in by_author:
        own, counts = np.unique(np.concatenate([files[row] for row in rows]), return_counts=True)
        is_own = counts >= _MOSTLY * totals[np.searchsorted(keys, own)]
        unique.append(own[is_own & (counts >= _LEAST_CARRIERS)])
    bared = [np.setdiff1d(file, unique[author], True) for file, author in zip(files, labels, strict=True)]
    is_suspect = Leads.of(dataset, [(scorers, bared)]).outliers(np.zeros_like(labels))
    for author, rows in enumerate(by_author):
        if is_suspect[rows].sum() < _LEAST_CARRIERS:
            continue
        shown = np.array([np.isin(unique[author], files[row]) for row in rows])
        counts = shown.sum(axis=0)
        # What all of an author's files show is their signature, whoever else they resemble.
        is_open = (2 * shown[is_suspect[rows]].sum(axis=0) > counts) & (counts < len(rows))
        is_open &= shown[is_suspect[rows]].sum(axis=0) >= _LEAST_CARRIERS
        while is_open.any():
            has_it = shown[:, (counts * is_open).argmax()]
            together = is_open & (shown[has_it].sum(axis=0) >= _MOSTLY * counts)
            core = together & (counts >= _MOSTLY * has_it.sum())
            if core.sum() >= _LEAST_FEATURES:
                yield Planted(author, form, unique[author][core], rows[shown[:, core].mean(axis=1) >= 0.5])
                is_open &= ~together
            is_open &= ~core
