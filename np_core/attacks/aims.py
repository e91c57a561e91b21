"""Sets an attack on one of our models: on its verdict, or on one view."""

from typing import Final, Literal

from np_core.attacks.goals import Goal, Stage, VerdictGoal
from np_core.attacks.opponents import AllViews, View
from np_core.attacks.rivals import view_of
from np_core.model.model import Model, ModelCard
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form, chosen_forms
from np_core.system.errors import NpError

VERDICT: Final = "verdict"
Aim = Form | Literal["verdict"]


def chosen_aim(card: ModelCard, form: Form | str | None) -> Aim:
    """Where one view alone gives the verdict, that view."""
    if form is None:
        return VERDICT if card.joint else card.verdict
    (chosen,) = chosen_forms(form)
    if chosen not in card.views:
        raise NpError(f"This model has no {chosen} view; it has {', '.join(card.views)}.")
    return chosen


def opponent_for(model: Model, aim: Aim, fold: int) -> View | AllViews:
    if isinstance(aim, Form):
        return view_of(model, aim, fold)
    assert model.card.weighing
    return AllViews.of({name: model.scorers[name][fold] for name in model.channels}, model.card.weighing)


def goal_for(goal: Goal, weighing: Weighing | None, enough: Stage = Stage.NAMED) -> Goal:
    """With a weighing, the same goal against the verdict."""
    return VerdictGoal(goal.author, goal.target, enough, weighing=weighing) if weighing else goal
