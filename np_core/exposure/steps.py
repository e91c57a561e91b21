"""The steps of a fix, and what is reported of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from np_core.habits.catalog import HABITS
from np_core.habits.draft import Draft
from np_core.habits.habit import FixRequest, Patch, Refusal, Remedy
from np_core.rewrite.queries.syntax import grouped


class EditName(NamedTuple):
    """Tells one edit from the others, in every version of a file."""

    rule: str
    subject: str  # the macro, name or include; or else the habit


@dataclass(frozen=True)
class FixMade:
    rule: str
    habit: str
    description: str
    safety: str
    may_change: str | None = None  # if it is lossy
    changes: tuple[str, ...] = ()  # the macros, aliases, includes or names concerned

    @property
    def edits(self) -> list[EditName]:
        return [EditName(self.rule, subject) for subject in self.changes or [self.habit]]


@dataclass(frozen=True)
class FixLeft:
    rule: str
    habit: str
    reason: str
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class KeptComment:
    """One that hiding did not delete."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True, eq=False)
class FixStep:
    rule: str
    habit: str
    description: str
    patches: Callable[[Draft], Iterable[Patch | Refusal]]
    may_change: str | None = None
    edits_comments: bool = False
    must_gain: bool = False  # even in hiding, it is kept only if it lowers the exposure

    @classmethod
    def of(cls, request: FixRequest) -> "FixStep":
        habit = HABITS[request.key.rule]
        remedy = habit.remedy
        assert remedy, "only a habit with a remedy can be fixed"
        patches = partial(_of_request, remedy, request)
        title = habit.title(request.key.variant)
        return cls(habit.id, title, remedy.description, patches, remedy.may_change, remedy.edits_comments)

    def made(self, changes: Iterable[str]) -> FixMade:
        safety = "lossy" if self.may_change else "safe"
        shown = tuple(filter(None, dict.fromkeys(changes)))
        return FixMade(self.rule, self.habit, self.description, safety, self.may_change, shown)

    def left(self, refusals: Iterable[Refusal]) -> list[FixLeft]:
        by_reason = grouped((reason, shown) for shown, reason in dict.fromkeys(refusals))
        return [
            FixLeft(self.rule, self.habit, why, tuple(filter(None, its))) for why, its in by_reason.items()
        ]


def _of_request(remedy: Remedy, request: FixRequest, draft: Draft) -> Iterable[Patch | Refusal]:
    return remedy.patches(draft, request)


# Steps that are kept or dropped together.
Stage = Sequence[FixStep]


def stages_of(requests: Iterable[FixRequest]) -> list[Stage]:
    """One for each rule; but each name must earn its change by itself."""
    keyed = (
        (request.key if HABITS[request.key.rule].is_open else request.key.rule, FixStep.of(request))
        for request in requests
    )
    return list(grouped(keyed).values())


def merged(fixes: Iterable[FixMade]) -> tuple[FixMade, ...]:
    by_fix = grouped((replace(made, changes=()), made.changes) for made in fixes)
    return tuple(replace(made, changes=tuple(dict.fromkeys(chain(*each)))) for made, each in by_fix.items())
