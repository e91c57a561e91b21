"""What trials on the background's people showed, for each kind of stranger that a person is told from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from np_core.model.common.odds import Odds
from np_core.model.evidence.cohorts import CrowdNorm
from np_core.model.evidence.combination import Combination, Condition
from np_core.system.serialization import from_plain, to_plain

_Part = TypeVar("_Part")


class Strangers(StrEnum):
    CONTESTANTS = "contestants"
    CLASSMATES = "classmates"
    OTHER_PROJECTS = "other-projects"
    COLLEAGUES = "colleagues"  # who write parts of one project, with its style guide and vocabulary


@dataclass(frozen=True)
class Drift:
    """What becomes of a writer's own score from a file of the same homework or project to one of the next."""

    factor: float
    offset: float


@dataclass(frozen=True)
class TrialFindings:
    """Of the trials with one known person, or of those with many."""

    conditions: tuple[Condition, ...]
    most: float
    correlation: float
    low: float  # the threshold for a mismatch, as the log-odds of the claimed author


@dataclass(frozen=True)
class Experience:
    odds: dict[str, Odds]  # of each channel by itself
    crowd_norms: dict[str, CrowdNorm]
    alone: TrialFindings
    among_many: TrialFindings
    drifts: tuple[Drift, ...]  # for each condition

    def outcome(self, trust: float) -> TrialFindings:
        """`trust` says how far the other authors serve as a cohort."""
        return blended([self.alone, self.among_many], [1 - trust, trust], TrialFindings)

    def combination(self, trust: float) -> Combination:
        outcome = self.outcome(trust)
        return Combination(outcome.conditions, self.crowd_norms, {}, outcome.most, outcome.correlation)


def blended(parts: Sequence[_Part], shares: Sequence[float], kind: type[_Part]) -> _Part:
    """Gives the weighted mean of each number in them."""

    def mean(values: Sequence[Any]) -> Any:
        if isinstance(values[0], Mapping):
            return {key: mean([value[key] for value in values]) for key in values[0]}
        if isinstance(values[0], Sequence):
            return [mean(items) for items in zip(*values, strict=True)]
        return round(sum(share * value for share, value in zip(shares, values, strict=True)), 4)

    return from_plain(mean([to_plain(part) for part in parts]), kind)
