"""Learns to tell contest programs, coursework and projects apart by their habits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from models.background_counts import Counts
from models.background_sources import Community
from np_core.model.background.experience import Strangers
from np_core.model.background.rates import Mixture
from np_core.system.arrays import Floats, Hashes, places_in, repeated, union

MIXTURES = {
    Strangers.CONTESTANTS: Mixture(),
    Strangers.CLASSMATES: Mixture(coursework=1),
    Strangers.OTHER_PROJECTS: Mixture(project=1),
    Strangers.COLLEAGUES: Mixture(project=1),
}

_SEEN_ELSEWHERE = 0.002  # of another kind's files; a habit of the courses alone is a word of their language
_LEAST_PROGRAMMERS = 3


@dataclass(frozen=True)
class KindClassifier:
    weights: Floats  # for each habit, one for each kind
    offsets: Floats  # for part of a project and for a whole program, one for each kind


def learn_kinds(communities: Sequence[Community], habits: Counts) -> KindClassifier:
    contest, _, project = habits.shares
    is_used = np.maximum(contest, project) >= _SEEN_ELSEWHERE
    rows, kinds = [], []
    for community in communities:
        for file in community.files:
            places, _ = places_in(habits.keys, file.analysis.habits)
            rows.append(np.append(places[is_used[places]], len(habits.keys) + file.analysis.is_program))
            kinds.append(MIXTURES[community.strangers].shares.argmax())
    columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    table = csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), len(habits.keys) + 2))
    fitted = LogisticRegression(C=0.1, class_weight="balanced", max_iter=1_000).fit(table, kinds)
    return KindClassifier(fitted.coef_.T[:-2], np.round(fitted.coef_.T[-2:] + fitted.intercept_, 4))


def common_marks(communities: Sequence[Community]) -> Hashes:
    """Gives the namespaces and headers that several lone programmers use."""
    people = (it.people.values() for it in communities if it.strangers is Strangers.OTHER_PROJECTS)
    marks = (union(file.analysis.project_marks for file in files) for own in people for files in own)
    return repeated(marks, _LEAST_PROGRAMMERS)
