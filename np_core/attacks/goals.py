"""What an attack is after, and how far some scores are from it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.features.channels import Channel, Lexical
from np_core.model.common.odds import log_crowd
from np_core.model.evidence.combination import ByChannel
from np_core.model.weighing import FOR_A_NAME, FOR_THE_LEAD, STEEPNESS, Weighing
from np_core.rewrite.forms import Form

AuthorScores = NDArray[np.float64]  # by author; higher is likelier. For a verdict, a row for each view.

_FAINT = 0.3  # the worth of a view where the verdict does not feel it yet
_FAR = 100.0


class Stage(IntEnum):
    """How far an attack has got. From `FLIPPED` on, it is a success."""

    HELD = 0
    UNNAMED = 1  # the author is still the best candidate, but too weakly to be named
    FLIPPED = 2  # the best candidate is the one that is wanted
    UNMARKED = 3  # and the file is not marked as possibly disguised
    NAMED = 4  # and that candidate is given as the author


class Standing(NamedTuple):
    """Where some scores stand on the way to a goal."""

    stage: Stage
    pull: AuthorScores  # what the search goes by, which must answer to every move that helps
    distance: float


@dataclass(frozen=True)
class Goal:
    """Against one row of scores."""

    author: int
    target: int | None = None  # None is evasion
    enough: Stage = Stage.FLIPPED

    def by_author(self, scores: AuthorScores) -> AuthorScores:
        return scores

    def standing(self, scores: AuthorScores) -> Standing:
        stage = Stage.FLIPPED if self.is_reached(scores) else Stage.HELD
        return Standing(stage, scores, self.shortfall(scores))

    def distance(self, scores: AuthorScores) -> float:
        return self.standing(scores).distance

    def is_reached(self, scores: AuthorScores) -> bool:
        return self._is_wanted(int(self.by_author(scores).argmax()))

    def _is_wanted(self, best: int) -> bool:
        return best != self.author if self.target is None else best == self.target

    def shortfall(self, pull: AuthorScores) -> float:
        """Gives the author's lead over the best rival, or how far the target trails them."""
        one = self.author if self.target is None else self.target
        lead = float(pull[one] - np.delete(pull, one).max())
        return lead if self.target is None else -lead


@dataclass(frozen=True, kw_only=True)
class VerdictGoal(Goal):
    """Against the answer that all the views give together."""

    weighing: Weighing

    def by_author(self, scores: AuthorScores) -> AuthorScores:
        """A lone author's rival is the crowd."""
        probabilities = self.weighing.probabilities(_by_view(scores))
        if len(probabilities) == 1:
            return np.append(probabilities, 1 - probabilities[0])
        return probabilities

    def standing(self, scores: AuthorScores) -> Standing:
        stage = self._stage(scores)
        is_flipped = stage >= Stage.FLIPPED
        pull = self.pull(scores, is_flipped)
        distance = self.shortfall(pull)
        if is_flipped:  # what is won is not given up for the next stage
            distance -= _FAR
        return Standing(stage, pull, distance)

    def pull(self, scores: AuthorScores, is_flipped: bool) -> AuthorScores:
        """The verdict is flat below its levels, so the search goes by the views behind it.

        With `strict` added in, the nearest rivals are its runners-up.
        """
        ratios = self.weighing.log_ratios(_by_view(scores))
        raw, standard, strict = (ratios[form].clip(-_FAR) for form in Form)
        if self.weighing.guard is None:
            uncapped = replace(self.weighing.combination, most=np.inf)
            pull = uncapped.log_ratios(_by_view(scores)).clip(-_FAR) + _FAINT * (raw + standard + strict)
        else:
            ramp, slope = (FOR_A_NAME, FOR_THE_LEAD.worth) if is_flipped else (FOR_THE_LEAD, _FAINT)
            support = self.weighing.support(ratios, ramp) + slope * (raw - ramp.start).clip(max=0)
            if self.target is None and not is_flipped:  # below nothing, taking more away does not help
                support[self.author] = max(self.weighing.support(ratios, FOR_THE_LEAD)[self.author], 0)
            pull = strict + STEEPNESS * support
        if self.weighing.marks:
            pull -= STEEPNESS * (raw - np.maximum(standard, strict) - self.weighing.marks.gloss_above).clip(0)
        return np.append(pull, log_crowd(1)) if len(pull) == 1 else pull

    def _stage(self, scores: AuthorScores) -> Stage:
        probabilities = self.by_author(scores)
        best = int(probabilities.argmax())
        is_named = probabilities[best] > self.weighing.name_above
        if not self._is_wanted(best):
            return Stage.UNNAMED if best == self.author and not is_named else Stage.HELD
        if self.weighing.is_suspect(_by_view(scores)):
            return Stage.FLIPPED
        return Stage.NAMED if is_named or len(scores[0]) == 1 else Stage.UNMARKED


def _by_view(scores: AuthorScores) -> ByChannel:
    """The forms come first. Of the lexical channels, layout is the one that may be missing."""
    lexical = len(scores) - len(Form)
    channels: list[Channel] = [*Form, *list(Lexical)[len(Lexical) - lexical :]]
    return dict(zip(channels, scores, strict=True))
