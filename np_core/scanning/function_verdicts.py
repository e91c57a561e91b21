"""Who wrote each function of a file."""

from dataclasses import dataclass, replace

from np_core.analysis.analyser import Analysis
from np_core.analysis.excerpts import Function
from np_core.model.model import Model, Prediction
from np_core.model.verdicts import Candidate, Verdict, verdict
from np_core.system.arrays import Floats


@dataclass(frozen=True)
class FunctionResult:
    """There is no `check`: the threshold for a mismatch holds for whole files only."""

    name: str
    line: int
    end_line: int
    author: str | None
    candidates: tuple[Candidate, ...]
    claimed: str | None


def judge_functions(analysis: Analysis, model: Model, whole: Prediction) -> tuple[FunctionResult, ...]:
    form = model.card.verdict

    def judged(function: Function) -> FunctionResult:
        alone = replace(analysis, features=function.features, shingles=function.shingles, lexical={})
        prediction = model.predict(alone, whole.scorer)
        found = Verdict()
        if function.features and prediction.has_enough_code:
            own = prediction.probabilities[form]
            weighed = _in_context(own, whole.verdict)
            # The file may reorder the candidates, but a name must rest on the function itself.
            is_own_answer = own[weighed.argmax()] > model.card.views[form].calibration.name_above
            found = verdict(model.card, form, weighed, is_own_answer and analysis.has_standard_library)
        place = function.name, function.line, function.end_line
        return FunctionResult(*place, found.author, found.candidates, function.writer)

    return tuple(map(judged, analysis.functions))


def _in_context(own: Floats, file: Floats) -> Floats:
    """Beforehand, a function is as likely to be by whoever the file points to as by anyone at all."""
    weighed: Floats = own * (file + file.mean())
    return weighed * float(own.sum() / (weighed.sum() or 1))
