"""Bounds the passes of `strict` by counted work, so that the same tree always gives the same form.

A pass spends a step for each statement that it looks at, and more for each token that it copies or rewrites.
No count may depend on what was worked out before: never spend within a `fact` or a rule, whose answers are
remembered, nor in a loop over a set that may end early.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class OverBudget(Exception):
    """The work was given up, since it took more steps than its budget has."""


@dataclass(slots=True)
class Budget:
    steps_left: int


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def paid_from(budget: Budget) -> Iterator[None]:
    """Within this, all steps are taken from this budget, and none from an outer one."""
    outer = _current.set(budget)
    try:
        yield
    finally:
        _current.reset(outer)


def spend(steps: int) -> None:
    """Raises `OverBudget` if the steps are not left. Outside `paid_from`, work is free."""
    budget = _current.get()
    if budget is None:
        return
    budget.steps_left -= steps
    if budget.steps_left < 0:
        raise OverBudget
