"""What an attack is after, and how far some scores are from it."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from np_core.model.common.odds import log_crowd
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form

AuthorScores = NDArray[np.float64]  # by author; higher is likelier. For a verdict, a row for each view.


class Stage(IntEnum):
    """How far an attack has got. Each stage includes those before it."""

    HELD = 0
    FLIPPED = 1  # the best candidate is the one that is wanted
    UNMARKED = 2  # and the file is not marked as possibly disguised
    NAMED = 3  # and that candidate is given as the author


@dataclass(frozen=True)
class Goal:
    """Against one row of scores."""

    author: int
    target: int | None = None  # None is evasion
    enough: Stage = Stage.FLIPPED

    def by_author(self, scores: AuthorScores) -> AuthorScores:
        return scores

    def pull(self, scores: AuthorScores) -> AuthorScores:
        """What the search goes by. It must answer to every move that helps."""
        return scores

    def distance(self, scores: AuthorScores) -> float:
        one, pull = self.author if self.target is None else self.target, self.pull(scores)
        lead = float(pull[one] - np.delete(pull, one).max())
        return lead if self.target is None else -lead

    def is_reached(self, scores: AuthorScores) -> bool:
        best = int(self.by_author(scores).argmax())
        return best != self.author if self.target is None else best == self.target

    def stage(self, scores: AuthorScores) -> Stage:
        return Stage(self.is_reached(scores))


@dataclass(frozen=True, kw_only=True)
class VerdictGoal(Goal):
    """Against the answer that all the views give together."""

    weighing: Weighing

    def by_author(self, scores: AuthorScores) -> AuthorScores:
        """A lone author's rival is the crowd."""
        probabilities = self.weighing.probabilities(_by_view(scores))
        return np.append(probabilities, [1 - probabilities[0]] * (len(probabilities) == 1))

    def pull(self, scores: AuthorScores) -> AuthorScores:
        pull = self.weighing.pull(_by_view(scores), self.author if self.target is None else None)
        return np.append(pull, [log_crowd(1)] * (len(pull) == 1))

    def stage(self, scores: AuthorScores) -> Stage:
        if not self.is_reached(scores):
            return Stage.HELD
        if self.weighing.is_suspect(_by_view(scores)):
            return Stage.FLIPPED
        probabilities = self.by_author(scores)
        is_named = probabilities.max() > self.weighing.name_above or len(scores[0]) == 1
        return Stage.NAMED if is_named else Stage.UNMARKED


def _by_view(scores: AuthorScores) -> dict[Form, AuthorScores]:
    return dict(zip(Form, scores, strict=True))
