"""Sets an attack on one of our models: on its verdict, or on one view."""

from np_core.attacks.goals import Goal, Stage, VerdictGoal
from np_core.attacks.opponents import AllViews, View
from np_core.attacks.report_parts import Aim
from np_core.attacks.rivals import view_of
from np_core.model.model import Model
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form


def opponent_for(model: Model, aim: Aim, fold: int) -> View | AllViews:
    if isinstance(aim, Form):
        return view_of(model, aim, fold)
    assert model.card.weighing
    return AllViews.of({name: model.scorers[name][fold] for name in model.channels}, model.card.weighing)


def goal_for(goal: Goal, weighing: Weighing | None, enough: Stage = Stage.NAMED) -> Goal:
    """With a weighing, the same goal against the verdict."""
    return VerdictGoal(goal.author, goal.target, enough, weighing=weighing) if weighing else goal
