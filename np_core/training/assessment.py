"""A model's accuracy, probabilities and thresholds, from the scores of files that it had not seen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from np_core.features.channels import Channel, Lexical
from np_core.features.extraction import Learner
from np_core.features.tasks import LEAST_WRITERS
from np_core.model.background.experience import Drift
from np_core.model.calibration import calibrate, fit_odds, mismatch_threshold, name_threshold
from np_core.model.common.odds import against_outsiders, posterior, probability_at
from np_core.model.common.scores import Scores
from np_core.model.disguise import Marks, gloss_bar, suspicion_bar
from np_core.model.evidence.cohorts import Cohort, trust_in
from np_core.model.evidence.combination import ByChannel, Combination, earned_share
from np_core.model.model import Confusion, VerdictCard, ViewCard, weighing_of
from np_core.model.shortlist import shortlist_bar
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Indices
from np_core.training.dataset import Dataset
from np_core.training.guarding import strongest_guard

_MOST_CALIBRATING = 5_000  # files

ByFile = Mapping[Channel, Sequence[Scores]]


@dataclass(frozen=True)
class ModelAssessment:
    views: dict[Form, ViewCard]
    joint: VerdictCard | None
    disguised_above: float | None
    shortlist_from: float | None


@dataclass(frozen=True)
class _HeldOut:
    """Each table has a row for each file, and a column for each author."""

    scores: ByChannel
    writers: Indices
    honest: Indices  # the rows that thresholds may go by
    strangers: ByChannel

    @cached_property
    def honest_scores(self) -> ByChannel:
        if len(self.honest) == len(self.writers):  # as usual, and a copy would be large
            return self.scores
        return {channel: table[self.honest] for channel, table in self.scores.items()}


def assess(dataset: Dataset, rows: Indices, scores: ByFile, strangers: ByFile) -> ModelAssessment:
    """`scores` are of those rows. Every channel has the same strangers' files."""
    authors = len(dataset.authors)
    writers = dataset.labels[rows]
    tables = _tables(scores, authors)
    # A file says nothing of thresholds if its fold lacked its author, or if it is taken for mislabelled.
    was_learned = np.isfinite(_own(next(iter(tables.values())), writers))
    honest = np.flatnonzero(was_learned & dataset.is_learned[rows])
    honest = honest[:: 1 + len(honest) // (_MOST_CALIBRATING + 1)]
    held_out = _HeldOut(tables, writers, honest, _tables(strangers, authors))

    def view_card(form: Form) -> ViewCard:
        own = [(scores[form][row], int(writers[row])) for row in honest.tolist()]
        prior = dataset.experience.odds[form] if dataset.learner is Learner.LINEAR else None
        calibration = calibrate(own, strangers[form], prior, authors)
        accuracy, confusion = _tested(tables[form], writers)
        return ViewCard(
            learner=dataset.learner, accuracy=accuracy, calibration=calibration, confusion=confusion
        )

    views = {form: view_card(form) for form in Form if form in scores}
    shortlist_from = None
    if strict := views.get(Form.STRICT):
        each = {row: strict.calibration.probabilities(scores[Form.STRICT][row]) for row in honest.tolist()}
        shortlist_from = shortlist_bar([found[writers[row]] for row, found in each.items()])
    own_files = _by_file(held_out.honest_scores)
    disguised_above = suspicion_bar(own_files, _by_file(held_out.strangers))
    if Lexical.LAYOUT not in scores:
        return ModelAssessment(views, None, disguised_above, shortlist_from)
    joint = _verdict_card(dataset, views, held_out)
    if disguised_above is not None:
        weighing = weighing_of(views, joint)
        marks = Marks(disguised_above, gloss_bar([weighing.log_ratios(file) for file in own_files]))
        joint = replace(joint, marks=marks)
    return ModelAssessment(views, joint, None, shortlist_from)


def _verdict_card(dataset: Dataset, views: Mapping[Form, ViewCard], held_out: _HeldOut) -> VerdictCard:
    """Its figures are for new work, which is further from the known files than the held-out ones are."""
    authors = len(dataset.authors)
    writers = held_out.writers
    honest = held_out.honest
    trust = float(trust_in(authors - 1))
    combination = dataset.experience.combination(trust)
    if authors >= LEAST_WRITERS:
        combination = combination.with_cohort(held_out.strangers, Cohort.CORPUS)
    each = zip(combination.condition_scores(held_out.scores), dataset.experience.drifts, strict=True)
    later = [_drift(table, writers, drift) for table, drift in each if table is not None]
    low = dataset.experience.outcome(trust).low
    if not dataset.is_expected_to_drift:
        calibrated = _calibrated(combination, later, held_out)
        # A small corpus's odds also hold that most files are by its authors. Threshold and cap must follow.
        pairs = zip(calibrated.conditions, combination.conditions, strict=True)
        shift = min(new.odds.offset - old.odds.offset for new, old in pairs)
        combination = replace(calibrated, most=combination.most + max(shift, 0))
        low += shift
    probabilities = posterior(combination.of_conditions(later))
    own = _own(against_outsiders(probabilities), writers)[honest]
    by_background = probability_at(low)
    mismatch_below = mismatch_threshold(own, by_background)
    if dataset.is_expected_to_drift:  # no one changes their editor within one homework
        mismatch_below = min(mismatch_below, by_background)
    strangers = posterior(combination.log_ratios(held_out.strangers))
    accuracy, confusion = _tested(probabilities, writers)
    card = VerdictCard(
        accuracy=accuracy,
        name_above=name_threshold(strangers.max(axis=1)),
        mismatch_below=mismatch_below,
        confusion=confusion,
        combination=combination,
        among_colleagues=dataset.kind.experience(are_colleagues=True).combination(trust)
        if authors == 1
        else None,
        is_for_new_subjects=dataset.is_expected_to_drift,
    )
    # Held-out files flatter the normal forms, so they vouch for a guard only where new work is like them.
    if authors == 1 or dataset.is_expected_to_drift:
        return card
    return _guarded(card, weighing_of(views, card), held_out)


def _drift(table: Floats, writers: Indices, drift: Drift) -> Floats:
    """Changes each writer's own score in the table, and gives the table."""
    table[np.arange(len(writers)), writers] = drift.factor * _own(table, writers) + drift.offset
    return table


def _calibrated(combination: Combination, tables: Sequence[Floats], held_out: _HeldOut) -> Combination:
    """`tables` has each condition's scores of the held-out files."""
    conditions = []
    of_strangers = combination.condition_scores(held_out.strangers)
    for condition, table, strangers in zip(combination.conditions, tables, of_strangers, strict=True):
        assert strangers is not None
        odds = fit_odds(table[held_out.honest], held_out.writers[held_out.honest], strangers, condition.odds)
        right = sum(map(is_right, table, held_out.writers)) if table.shape[1] > 1 else 0
        share = max(condition.share, earned_share(right, len(table)))
        conditions.append(replace(condition, share=share, odds=odds))
    return replace(combination, conditions=tuple(conditions))


def _guarded(card: VerdictCard, plain: Weighing, held_out: _HeldOut) -> VerdictCard:
    guard = strongest_guard(plain, held_out.honest_scores, held_out.writers[held_out.honest])
    if guard is None:
        return card
    weighing = plain.guarded(guard)
    for_strangers = name_threshold(weighing.probabilities(held_out.strangers).max(axis=1))
    accuracy, confusion = _tested(weighing.probabilities(held_out.scores), held_out.writers)
    name_above = max(weighing.name_above, for_strangers)
    return replace(card, accuracy=accuracy, name_above=name_above, confusion=confusion, guard=guard)


def _tested(table: Floats, writers: Indices) -> tuple[float | None, Confusion]:
    if table.shape[1] < 2 or not len(writers):
        return None, ()
    answers = Counter(zip(writers.tolist(), table.argmax(axis=1).tolist(), strict=True))
    right = sum(map(is_right, table, writers))
    return right / len(writers), tuple((*pair, count) for pair, count in sorted(answers.items()))


def is_right(by_author: Floats, author: int) -> bool:
    """A model that learned no one has every author first, and is right for none."""
    return bool(by_author.argmax() == author and by_author[author] > by_author.min())


def struck(dataset: Dataset, rows: Indices, scores: Sequence[Scores]) -> list[Scores]:
    """The scores of profiles as if each file's writer had none. They stand in for strangers'."""
    is_writer = (np.arange(len(dataset.authors)) == author for author in dataset.labels[rows])
    return [
        Scores(np.where(own, -np.inf, file.by_author)) for own, file in zip(is_writer, scores, strict=False)
    ]


def _tables(scores: ByFile, authors: int) -> ByChannel:
    return {
        name: np.array([file.by_author for file in files]).reshape(-1, authors)
        for name, files in scores.items()
    }


def _own(table: Floats, writers: Indices) -> Floats:
    own: Floats = table[np.arange(len(writers)), writers]
    return own


def _by_file(tables: ByChannel) -> list[ByChannel]:
    return [dict(zip(tables, rows, strict=True)) for rows in zip(*tables.values(), strict=True)]
