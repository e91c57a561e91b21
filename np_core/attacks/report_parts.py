"""The parts that reports of attacks share. Reading a report needs no search, so none is imported."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final, Literal

from np_core.model.model import ModelCard
from np_core.rewrite.forms import Form, chosen_forms
from np_core.system.errors import NpError

NOT_NEEDED = "not-needed"
CROWD = "the crowd"
VERDICT: Final = "verdict"
Aim = Form | Literal["verdict"]


class Ending(StrEnum):
    SUCCESS = "success"
    BUDGET = "budget"
    TIME = "time"
    CANCELLED = "cancelled"
    NO_MOVES = "no-moves"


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


def chosen_aim(card: ModelCard, form: Form | str | None) -> Aim:
    """Where one view alone gives the verdict, that view."""
    if form is None:
        return VERDICT if card.joint else card.verdict
    (chosen,) = chosen_forms(form)
    if chosen not in card.views:
        raise NpError(f"This model has no {chosen} view; it has {', '.join(card.views)}.")
    return chosen


def require_limits(budget: int, time_limit: float | None) -> None:
    if budget < 1:
        raise NpError(f"The budget must be at least 1 query, not {budget}.")
    if time_limit is not None and not time_limit > 0:
        raise NpError(f"The time limit must be above 0 seconds, not {time_limit}.")
