"""One likelihood ratio from the scores of all channels. It never falls when a channel's evidence rises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.features.channels import Channel
from np_core.model.common.odds import Odds
from np_core.model.evidence.cohorts import AuthorNorms, Cohort, CrowdNorm, standardized
from np_core.system.arrays import Floats
from np_core.system.serialization import UNIT_INTERVAL

_MOST_EARNED, _STEEPNESS = 0.9, 12  # an accuracy of 80% earns next to nothing

ByChannel = Mapping[Channel, Floats]  # for one file a value for each author, or a row of those for each file


@dataclass(frozen=True)
class Condition:
    """A state that a file may be in, such as reformatted, with the channels that show its writer then."""

    share: Annotated[float, Meta(gt=0, le=1)]  # how likely it is beforehand
    weights: dict[str, Annotated[float, UNIT_INTERVAL]]  # by channel
    odds: Odds

    def score(self, normalized: ByChannel) -> Floats | None:
        """Gives None if none of its channels is there."""
        names = [name for name in normalized if self.weights.get(name)]
        return reduce(np.add, (self.weights[name] * normalized[name] for name in names)) if names else None


@dataclass(frozen=True)
class Combination:
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1)]
    crowd_norms: dict[str, CrowdNorm] = field(default_factory=dict)  # a channel without one stays as it is
    author_norms: dict[str, AuthorNorms] = field(default_factory=dict)
    most: Annotated[float, Meta(gt=0, le=1e3)] = (
        1e3  # the largest log-ratio that the calibration can bear out
    )
    correlation: Annotated[float, UNIT_INTERVAL] = 1  # of the evidence in one person's files
    cohort: Cohort = Cohort.CROWD  # the nearest that the norms are from

    def standardized(self, scores: ByChannel) -> ByChannel:
        """Sets each file's scores against those that it gets from the other authors."""
        norms = self.crowd_norms
        names = [name for name in scores if name in norms]
        if names and scores[names[0]].ndim == 1:  # one file's channels make one table, which is much faster
            rows = standardized(np.array([scores[name] for name in names]), [norms[name] for name in names])
            return {**scores, **dict(zip(names, rows, strict=True))}
        return {**scores, **{name: standardized(scores[name], [norms[name]]) for name in names}}

    def normalized(self, scores: ByChannel) -> ByChannel:
        rows = dict(self.standardized(scores))
        for name in rows:
            if name in self.author_norms:
                rows[name] = self.author_norms[name].standardized(rows[name])
        return rows

    def with_cohort(self, scores: ByChannel, cohort: Cohort) -> "Combination":
        """`scores` has a row for each file of a cohort, with minus infinity for its writer."""
        norms = dict(self.author_norms)
        for name, table in self.standardized(scores).items():
            norms[name] = norms.get(name, AuthorNorms.plain(table.shape[1])).refined(table)
        return replace(self, author_norms=norms, cohort=cohort)

    def condition_scores(self, scores: ByChannel) -> list[Floats | None]:
        normalized = self.normalized(scores)
        return [condition.score(normalized) for condition in self.conditions]

    def log_ratios(self, scores: ByChannel) -> Floats:
        """In nats: how much likelier the file is from each author than from a stranger."""
        return self.of_conditions(self.condition_scores(scores))

    def of_conditions(self, scores: Sequence[Floats | None]) -> Floats:
        """Mixes the conditions, so that a spoiled channel cannot veto the others."""
        pairs = [
            (condition, score)
            for condition, score in zip(self.conditions, scores, strict=True)
            if score is not None
        ]
        total = sum(condition.share for condition, _ in pairs)
        each = (
            condition.odds.log_ratios(score) + np.log(condition.share / total) for condition, score in pairs
        )
        return self._capped(reduce(np.logaddexp, each))

    def pooled(self, log_ratios: Sequence[Floats]) -> Floats:
        """Of several files by one person."""
        return self._capped(pooled(log_ratios, self.correlation))

    def _capped(self, log_ratios: Floats) -> Floats:
        """All authors' ratios fall alike, so that their order stays."""
        excess = (log_ratios.max(axis=-1, keepdims=True) - self.most).clip(0)
        capped: Floats = log_ratios - excess
        return capped


def earned_share(right: float, tested: int) -> float:
    """Gives the share that a condition earns by being nearly always right on held-out files."""
    return _MOST_EARNED * (right / (tested + 2)) ** _STEEPNESS


def pooled(log_ratios: Sequence[Floats], correlation: float = 1) -> Floats:
    """Files are not independent: however many there are, they count for no more than 1 / `correlation`."""
    together: Floats = np.add.reduce(log_ratios) / (1 + (len(log_ratios) - 1) * correlation)
    return together
