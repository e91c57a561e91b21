"""A model's accuracy, probabilities and thresholds, from the scores of files that it had not seen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from np_core.features.extraction import Learner
from np_core.model.background.crowd import background
from np_core.model.calibration import (
    RatioCalibration,
    accusing_probability,
    accusing_ratio,
    calibrate,
    thresholds,
)
from np_core.model.common.odds import joint_log_ratios
from np_core.model.common.scores import Scores
from np_core.model.disguise import ByView, suspicion_bar
from np_core.model.model import Confusion, VerdictCard, ViewCard, joint_probabilities
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Indices
from np_core.training.dataset import Dataset

_MOST_CALIBRATING = 5_000  # files

ByFile = Mapping[Form, Sequence[Scores]]


@dataclass(frozen=True)
class ModelAssessment:
    views: dict[Form, ViewCard]
    joint: VerdictCard | None
    disguised_above: float | None


def assess(dataset: Dataset, rows: Indices, scores: ByFile, strangers: ByFile) -> ModelAssessment:
    """`scores` are of those rows. Every view has the same strangers' files."""
    labels, files, others = dataset.labels[rows].tolist(), _by_file(scores), _by_file(strangers)
    first, has_profiles = next(iter(scores)), dataset.learner is Learner.LINEAR
    # A file says nothing of thresholds if its fold lacked its author, or if it is taken for mislabelled.
    honest = [
        (file, author)
        for file, author, row in zip(files, labels, rows, strict=True)
        if np.isfinite(file[first].by_author[author]) and dataset.is_learned[row]
    ]
    honest = honest[:: 1 + len(honest) // (_MOST_CALIBRATING + 1)]

    def tested(by_author: Sequence[Floats]) -> tuple[float | None, Confusion]:
        if len(dataset.authors) < 2 or not labels:
            return None, ()
        answers = Counter(zip(labels, (int(it.argmax()) for it in by_author), strict=True))
        right = sum(map(is_right, by_author, labels))
        return right / len(labels), tuple((*pair, count) for pair, count in sorted(answers.items()))

    # Other authors' files show what a style guide makes common, but not which parts belong together.
    authors, parts = len(dataset.authors), 1 - float(dataset.is_program.mean())
    priors = {
        form: background().odds(form, dataset.library_share, parts * (authors > 1))
        for form in scores
        if has_profiles
    }

    def view_card(form: Form) -> ViewCard:
        own = [(file[form], author) for file, author in honest]
        calibration = calibrate(own, strangers[form], priors.get(form), authors)
        accuracy, confusion = tested([it.by_author for it in scores[form]])
        return ViewCard(
            learner=dataset.learner, accuracy=accuracy, calibration=calibration, confusion=confusion
        )

    views, joint = {form: view_card(form) for form in scores}, None
    if has_profiles and len(views) > 1:
        own = [joint_probabilities(views, file)[author] for file, author in honest]
        accusing = {
            form: accusing_ratio(view.calibration.odds, priors[form])
            for form, view in views.items()
            if isinstance(view.calibration, RatioCalibration)
        }
        highest = [joint_probabilities(views, file).max() for file in others]
        bars = thresholds(own, highest, accusing_probability(joint_log_ratios(accusing), authors))
        accuracy, confusion = tested([joint_probabilities(views, file) for file in files])
        joint = VerdictCard(accuracy, *bars, confusion)
    return ModelAssessment(views, joint, suspicion_bar([file for file, _ in honest], others))


def is_right(by_author: Floats, author: int) -> bool:
    """A model that learned no one has every author first, and is right for none."""
    return bool(by_author.argmax() == author and by_author[author] > by_author.min())


def struck(dataset: Dataset, rows: Indices, scores: Sequence[Scores]) -> list[Scores]:
    """The scores of profiles as if each file's writer had none. They stand in for strangers'."""
    is_writer = (np.arange(len(dataset.authors)) == author for author in dataset.labels[rows])
    return [Scores(np.where(own, -np.inf, it.by_author)) for own, it in zip(is_writer, scores, strict=False)]


def _by_file(by_view: ByFile) -> list[ByView]:
    return [dict(zip(by_view, scores, strict=True)) for scores in zip(*by_view.values(), strict=True)]
