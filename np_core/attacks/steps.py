"""The parts that reports of attacks share."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from np_core.attacks.campaign import Outcome
from np_core.rewrite.moves.catalog import MOVES
from np_core.system.errors import NpError

NOT_NEEDED = "not-needed"


class AnswerStatus(StrEnum):
    """What `scan` answers for an attacked program."""

    NAMED = "named"  # the same author still
    UNKNOWN = "unknown"
    OTHER = "other"
    UNTESTED = "untested"


def answer_status(author: str | None, answer: str | None) -> AnswerStatus:
    return (
        AnswerStatus.UNKNOWN
        if answer is None
        else AnswerStatus.NAMED
        if answer == author
        else AnswerStatus.OTHER
    )


@dataclass(frozen=True)
class StepTaken:
    move: str
    description: str
    lossy: bool
    template: str | None  # the author whose habits it borrowed


def steps_taken(outcome: Outcome, authors: Sequence[str]) -> tuple[StepTaken, ...]:
    moves = ((MOVES[move], authors[lender]) for move, lender in outcome.moves)
    return tuple(
        StepTaken(move.id, move.description, move.lossy, lender if move.uses_template else None)
        for move, lender in moves
    )


def require_limits(budget: int, time_limit: float | None) -> None:
    if budget < 1:
        raise NpError(f"The budget must be at least 1 query, not {budget}.")
    if time_limit is not None and not time_limit > 0:
        raise NpError(f"The time limit must be above 0 seconds, not {time_limit}.")
