"""Gives each program of a batch its cohort: others' work on the same task, or else the rest of the batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.features.channels import Channel, Lexical
from np_core.features.tasks import LEAST_WRITERS, NO_TASK, find_tasks, is_by_many
from np_core.model.background.crowd import background
from np_core.model.background.kinds import main_language
from np_core.model.evidence.cohorts import Cohort
from np_core.model.evidence.combination import ByChannel
from np_core.model.model import Model, Scored
from np_core.model.verdicts import may_be_judged
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, Indices
from np_core.system.languages import Language
from np_core.system.serialization import content_digest
from np_core.system.store import cached_results


@dataclass(frozen=True)
class CohortMember:
    """What a program adds to a cohort. It has no scores if it cannot be judged."""

    scored: Scored | None
    standard: Hashes  # its features in that form
    language: Language
    best: str  # its best candidate when it is judged alone

    @classmethod
    def of(cls, analysis: Analysis, model: Model) -> "CohortMember":
        if set(model.channels) <= set(analysis.channels):
            scored = model.scored(analysis)
            prediction = model.weigh(analysis, scored)
            if may_be_judged(prediction, analysis):
                best = model.card.authors[int(prediction.at_face_value.argmax())]
                return cls(scored, analysis.features[Form.STANDARD], analysis.language, best)
        return cls(None, np.zeros(0, np.uint32), analysis.language, "")

    def scores_in(self, channel: Channel) -> Floats:
        assert self.scored
        return self.scored.scores[channel].by_author


def may_have_cohorts(model: Model, programs: int) -> bool:
    return Lexical.NAMES in model.scorers and min(len(model.card.authors), programs) >= LEAST_WRITERS


def with_cohorts(
    model: Model, readings: Sequence[CohortMember], claimed: Sequence[str | None]
) -> list[Model]:
    """Gives the model that judges each program. One person's files are never a cohort."""
    models = [model] * len(readings)
    rows = [row for row, reading in enumerate(readings) if reading.scored]
    _, writers = np.unique([claimed[row] or readings[row].best for row in rows], return_inverse=True)
    _, lookalikes = np.unique([readings[row].best for row in rows], return_inverse=True)
    language = main_language([readings[row].language for row in rows])
    tasks = _tasks([readings[row].standard for row in rows], writers, language)
    for task in sorted(set(tasks.tolist())):
        is_judged = tasks == task
        is_member = is_judged | (task == NO_TASK)
        if is_by_many(writers[is_member]) and is_by_many(lookalikes[is_member]):
            members = [(readings[row], claimed[row]) for row in compress(rows, is_member)]
            cohort = Cohort.BATCH if task == NO_TASK else Cohort.TASK
            refined = model.with_cohort(_strangers_scores(model, members), cohort)
            for row in compress(rows, is_judged):
                models[row] = refined
    return models


def _tasks(files: Sequence[Hashes], writers: Indices, language: Language) -> Indices:
    """They are kept, so that a scan of the same files need not wait for SciPy's import."""
    key = content_digest(("tasks", files, writers, language))
    return cached_results().remembered(
        key, np.ndarray, lambda: find_tasks(files, writers, background(language).task_weights)
    )


def _strangers_scores(model: Model, members: Sequence[tuple[CohortMember, str | None]]) -> ByChannel:
    authors = np.array(model.card.authors)
    is_own = np.array([authors == claimed for _, claimed in members])
    return {
        channel: np.where(is_own, -np.inf, [reading.scores_in(channel) for reading, _ in members])
        for channel in model.channels
    }
