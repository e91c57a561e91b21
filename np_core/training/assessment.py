"""A model's accuracy, probabilities and thresholds, from the scores of files that it had not seen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from np_core.features.extraction import Learner
from np_core.model.background.crowd import background
from np_core.model.calibration import (
    accusing_probability,
    accusing_ratio,
    calibrate,
    thresholds,
)
from np_core.model.common.odds import joint_log_ratios
from np_core.model.common.scores import Scores
from np_core.model.disguise import ByView, Marks, gloss_bar, suspicion_bar
from np_core.model.model import Confusion, VerdictCard, ViewCard, weighing_of
from np_core.model.shortlist import shortlist_bar
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Indices
from np_core.training.dataset import Dataset
from np_core.training.guarding import strongest_guard

_MOST_CALIBRATING = 5_000  # files

ByFile = Mapping[Form, Sequence[Scores]]


@dataclass(frozen=True)
class ModelAssessment:
    views: dict[Form, ViewCard]
    joint: VerdictCard | None
    disguised_above: float | None
    shortlist_from: float | None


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
        form: background(dataset.main_language).odds(form, dataset.library_share, parts * (authors > 1))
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

    views = {form: view_card(form) for form in scores}
    own_files = [_by_author(file) for file, _ in honest]
    writers, bar = np.array([author for _, author in honest], np.intp), None
    if strict := views.get(Form.STRICT):
        bar = shortlist_bar(
            [strict.calibration.probabilities(file[Form.STRICT])[author] for file, author in honest]
        )
    disguised_above = suspicion_bar(own_files, [*map(_by_author, others)])
    if not has_profiles or len(views) < len(Form):
        return ModelAssessment(views, None, disguised_above, bar)
    plain = weighing_of(views)
    accusing = joint_log_ratios({form: accusing_ratio(plain.odds[form], priors[form]) for form in views})

    def highest(weighing: Weighing) -> list[float]:
        return [float(weighing.probabilities(_by_author(file)).max()) for file in others]

    own = [plain.probabilities(file)[author] for file, author in zip(own_files, writers, strict=True)]
    name_above, mismatch_below = thresholds(own, highest(plain), accusing_probability(accusing, authors))
    weighing = replace(plain, name_above=name_above)
    rows_of = {form: np.array([file[form] for file in own_files]) for form in views}
    if authors > 1 and (guard := strongest_guard(weighing, rows_of, writers)):
        weighing = weighing.guarded(guard)
        name_above = max(weighing.name_above, thresholds(own, highest(weighing), 0)[0])
    marks = None
    if disguised_above is not None:
        marks = Marks(disguised_above, gloss_bar([*map(plain.log_ratios, own_files)]))
    accuracy, confusion = tested([weighing.probabilities(_by_author(file)) for file in files])
    joint = VerdictCard(accuracy, name_above, mismatch_below, confusion, weighing.guard, marks)
    return ModelAssessment(views, joint, None, bar)


def _by_author(file: Mapping[Form, Scores]) -> ByView:
    return {form: scores.by_author for form, scores in file.items()}


def is_right(by_author: Floats, author: int) -> bool:
    """A model that learned no one has every author first, and is right for none."""
    return bool(by_author.argmax() == author and by_author[author] > by_author.min())


def struck(dataset: Dataset, rows: Indices, scores: Sequence[Scores]) -> list[Scores]:
    """The scores of profiles as if each file's writer had none. They stand in for strangers'."""
    is_writer = (np.arange(len(dataset.authors)) == author for author in dataset.labels[rows])
    return [Scores(np.where(own, -np.inf, it.by_author)) for own, it in zip(is_writer, scores, strict=False)]


def _by_file(by_view: ByFile) -> list[dict[Form, Scores]]:
    return [dict(zip(by_view, scores, strict=True)) for scores in zip(*by_view.values(), strict=True)]
