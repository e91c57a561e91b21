"""Gives each program of a batch its cohort: others' work on the same task, or else the rest of the batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.features.channels import Lexical
from np_core.features.tasks import LEAST_WRITERS, NO_TASK, find_tasks, is_by_many
from np_core.model.background.crowd import background
from np_core.model.background.kinds import main_language
from np_core.model.evidence.cohorts import Cohort
from np_core.model.evidence.combination import ByChannel
from np_core.model.model import Model
from np_core.model.verdicts import may_be_judged
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes
from np_core.system.languages import Language


@dataclass(frozen=True)
class Reading:
    """What a program adds to a cohort. It has no scores if it cannot be judged."""

    scores: dict[str, Floats]
    standard: Hashes  # its features in that form
    language: Language
    best: str  # its best candidate when it is judged alone

    @classmethod
    def of(cls, analysis: Analysis, model: Model) -> "Reading":
        if set(model.channels) <= set(analysis.channels):
            prediction = model.predict(analysis)
            if may_be_judged(prediction, analysis):
                best = model.card.authors[int(prediction.at_face_value.argmax())]
                scores = model.scores(analysis, prediction.scorer)
                by_name = {str(channel): found.by_author for channel, found in scores.items()}
                return cls(by_name, analysis.features[Form.STANDARD], analysis.language, best)
        return cls({}, np.zeros(0, np.uint32), analysis.language, "")


def may_have_cohorts(model: Model, programs: int) -> bool:
    return Lexical.NAMES in model.scorers and min(len(model.card.authors), programs) >= LEAST_WRITERS


def with_cohorts(model: Model, readings: Sequence[Reading], claimed: Sequence[str | None]) -> list[Model]:
    """Gives the model that judges each program. One person's files are never a cohort."""
    models = [model] * len(readings)
    rows = [row for row, reading in enumerate(readings) if reading.scores]
    _, writers = np.unique([claimed[row] or readings[row].best for row in rows], return_inverse=True)
    _, lookalikes = np.unique([readings[row].best for row in rows], return_inverse=True)
    crowd = background(main_language([readings[row].language for row in rows]))
    tasks = find_tasks([readings[row].standard for row in rows], writers, crowd.task_weights)
    for task in np.unique(tasks):
        is_judged = tasks == task
        is_member = is_judged | (task == NO_TASK)
        if is_by_many(writers[is_member]) and is_by_many(lookalikes[is_member]):
            members = [(readings[row], claimed[row]) for row in compress(rows, is_member)]
            cohort = Cohort.BATCH if task == NO_TASK else Cohort.TASK
            refined = model.with_cohort(_strangers_scores(model, members), cohort)
            for row in compress(rows, is_judged):
                models[row] = refined
    return models


def _strangers_scores(model: Model, members: Sequence[tuple[Reading, str | None]]) -> ByChannel:
    is_own = np.array([np.array(model.card.authors) == claimed for _, claimed in members])
    return {
        channel: np.where(is_own, -np.inf, [reading.scores[channel] for reading, _ in members])
        for channel in model.channels
    }
