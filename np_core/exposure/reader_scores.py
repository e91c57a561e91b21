"""What each kind of reader would make of a file. No file is formatted or hidden to find that out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from np_core.habits.sightings import Ingredient, Survey, Traces
from np_core.model.calibration import Calibration
from np_core.model.linear.machines import Machines
from np_core.model.linear.profiles import Profiles
from np_core.model.model import Model, Prediction
from np_core.rewrite.forms import Form

# A profile does not say which of its features are layout. This share of what it expects is not.
_BESIDES_LAYOUT = 0.4


class Reader(StrEnum):
    """What someone does to this file and to the known ones before comparing them, the least first."""

    AS_WRITTEN = "as-written"
    FORMATS = "formats-both"
    HIDES = "hides-both"


@dataclass(frozen=True)
class Link:
    """How strongly one way of reading a file links it to an author, and what it goes by."""

    score: float  # out of 100
    scorer: Profiles | Machines | None = None  # None if its weights cannot be traced to the file
    traces: Traces | None = None
    form: Form | None = None  # if it is one of the model's views


@dataclass(frozen=True)
class StandIns:
    """The scorers that stand in for a reader who formats or hides. They are small enough for a worker."""

    scorers: Mapping[Reader, tuple[Profiles, Calibration]]
    author: int

    @classmethod
    def of(cls, model: Model, fold: int, author: int) -> "StandIns":
        scorers: dict[Reader, tuple[Profiles, Calibration]] = {}
        raw = model.scorers[Form.RAW][fold] if Form.RAW in model.card.views else None
        if isinstance(raw, Profiles):
            unformatted = replace(raw, absences=raw.absences * _BESIDES_LAYOUT)
            scorers[Reader.FORMATS] = unformatted, model.card.views[Form.RAW].calibration
        if model.hidden_scorers and model.card.hidden:
            scorers[Reader.HIDES] = model.hidden_scorers[fold], model.card.hidden
        return cls(scorers, author)

    def links(self, survey: Survey) -> dict[Reader, Link]:
        raw = survey.traces.get(Form.RAW)
        seen = {Reader.FORMATS: raw and raw.without(Ingredient.LAYOUT), Reader.HIDES: survey.as_hidden}
        found = {}
        for reader, (scorer, calibration) in self.scorers.items():
            if traces := seen[reader]:
                probabilities = calibration.probabilities(scorer.score(traces.features))
                found[reader] = Link(_points(probabilities[self.author]), scorer, traces)
        return found


def links(survey: Survey, model: Model, prediction: Prediction, author: int) -> dict[Reader, Link]:
    """Returns the strongest link for each reader of whom this model can tell."""
    views = []
    for form, probabilities in prediction.probabilities.items():
        scorer = model.scorers[form][prediction.scorer]
        link = Link(_points(probabilities[author]), form=form)
        if isinstance(scorer, Profiles | Machines):
            link = replace(link, scorer=scorer, traces=survey.traces.get(form))
        views.append(link)
    estimates = StandIns.of(model, prediction.scorer, author).links(survey)
    blind_to_layout = [
        link for link in views if not (link.form and model.card.learner.reads_layout(link.form))
    ]
    by_reader = {Reader.AS_WRITTEN: views, Reader.FORMATS: blind_to_layout}
    if Reader.HIDES in estimates:
        by_reader[Reader.HIDES] = [link for link in views if link.form is Form.STRICT]
    # All channels together may say more than any one view. It is explained by the view that says most.
    together = _points(prediction.at_face_value[author])
    by_reader[Reader.AS_WRITTEN] = [*views, replace(max(views, key=lambda link: link.score), score=together)]
    for reader, estimate in estimates.items():
        by_reader[reader].insert(0, estimate)
    return {reader: max(found, key=lambda link: link.score) for reader, found in by_reader.items() if found}


def _points(probability: float) -> float:
    return round(100 * float(probability), 1)
