"""Whom an attack on one of our models can give a file to. A lone author's rival is the crowd."""

from np_core.attacks.opponents import View
from np_core.attacks.report_parts import CROWD
from np_core.model.calibration import RatioCalibration
from np_core.model.common.odds import log_crowd
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template

CONVENTIONAL = Template(
    locals=(
        "i",
        "j",
        "k",
        "n",
        "m",
        "x",
        "y",
        "a",
        "b",
        "t",
        "s",
        "ans",
        "res",
        "cnt",
        "sum",
        "result",
        "value",
    ),
    globals=("n", "m", "k", "a", "b", "v", "s", "dp", "ans", "arr"),
    functions=("solve", "check", "init", "f", "calc", "get", "add", "run"),
    includes=("iostream", "vector", "algorithm", "string", "cstdio", "cmath", "map", "set"),
    typedefs=("long long ll", "pair < int , int > pii", "vector < int > vi"),
    constants=("int MOD = 1e9 + 7", "int INF = 1e9"),
)


def contenders(model: Model) -> tuple[tuple[str, ...], tuple[Template, ...]]:
    """The names and templates behind the scores of `view_of`."""
    templates = model.templates
    if not model.card.habits:  # a history whose files were not parsed has none of its own
        templates = tuple(CONVENTIONAL if template == Template() else template for template in templates)
    if len(model.card.authors) > 1:
        return model.card.authors, templates
    return (*model.card.authors, CROWD), (*templates, CONVENTIONAL)


def view_of(model: Model, form: Form, fold: int) -> View:
    """The crowd leads once the author's probability is under one half."""
    calibration = model.card.views[form].calibration
    crowd = None
    if len(model.card.authors) == 1 and isinstance(calibration, RatioCalibration):
        crowd = calibration.odds.score_at(log_crowd(1))
    return View(form, model.card.learner, model.scorers[form][fold], crowd)
