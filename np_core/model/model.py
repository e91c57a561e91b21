"""A trained model: a view for each form, and what it takes to score a file fairly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from np_core.analysis.analyser import Analysis, Wanted
from np_core.analysis.settings import Labels
from np_core.features.channels import Channel, Lexical
from np_core.features.extraction import Learner
from np_core.features.fingerprints import Fingerprints
from np_core.features.ngrams import FEATURE_VERSION, MIN_SHINGLES
from np_core.model.background.crowd import background_identity
from np_core.model.background.project_signs import ProjectSigns
from np_core.model.calibration import Calibration, RatioCalibration
from np_core.model.common.scores import Scores
from np_core.model.disguise import Marks, misleads_standard
from np_core.model.evidence.cohorts import Cohort
from np_core.model.evidence.combination import ByChannel, Combination
from np_core.model.known_files import KnownFile
from np_core.model.later_work import LaterWork
from np_core.model.learners import Scorer
from np_core.model.linear.centroids import Centroids
from np_core.model.linear.profiles import Profiles
from np_core.model.past_work import PastWork
from np_core.model.prevalence import Prevalence
from np_core.model.weighing import Guard, Weighing
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.arrays import Floats, Hashes, without
from np_core.system.languages import Language
from np_core.system.programs import join_command
from np_core.system.serialization import UNIT_INTERVAL, content_digest

_Number = Annotated[int, Meta(ge=0)]
_Count = Annotated[int, Meta(ge=1)]


_Share = Annotated[float, UNIT_INTERVAL]
Confusion = tuple[tuple[_Number, _Number, _Count], ...]  # the writer, the best candidate, and how many files


@dataclass(frozen=True, kw_only=True)
class ViewCard:
    learner: Learner = Learner.LINEAR
    accuracy: _Share | None  # top-1, on held-out files; None if no file could be tested against a rival
    calibration: Calibration
    confusion: Confusion = ()  # for those files. Early models lack it.


@dataclass(frozen=True)
class VerdictCard:
    """The same for the answer that a model gives."""

    accuracy: _Share | None
    name_above: _Share
    mismatch_below: _Share
    confusion: Confusion
    guard: Guard | None = None
    marks: Marks | None = None
    combination: Combination | None = None  # where all channels give the answer together
    among_colleagues: Combination | None = None  # for a lone author, and a file from one of their projects
    is_for_new_subjects: bool = False  # whether its figures are for a later homework or another project


@dataclass(frozen=True)
class ModelCard:
    """Everything in a model but its arrays."""

    normalizer_version: int
    feature_version: int
    training_arguments: tuple[str, ...]  # of `np-cli train`, without the output
    labels: Labels
    authors: Annotated[tuple[str, ...], Meta(min_length=1)]
    files: _Count
    folds: Annotated[int, Meta(ge=1, le=255)]
    main_author_share: Annotated[float, UNIT_INTERVAL]
    verdict: Form  # the view for single functions; without `joint`, it alone gives the answer
    views: dict[Form, ViewCard]
    disguised_above: Annotated[float, Meta(ge=0, le=1e6)] | None = None  # only without `joint`
    habits: tuple[str, ...] = ()  # the rules whose habits were counted
    background: str | None = None  # the identity of the one that its profiles started from
    joint: VerdictCard | None = None  # where all views give the answer together
    shortlist_from: _Share | None = None  # of `strict`; None if too few files were held out
    later_work: LaterWork | None = None  # only from git history
    # The authors who have files in each. A model without this has only C++.
    languages: dict[Language, tuple[_Number, ...]] = field(default_factory=dict)
    lexical: tuple[Lexical, ...] = ()  # the channels that it has besides its views
    hidden: RatioCalibration | None = (
        None  # of its profiles of files as hiding would leave them, if it has any
    )

    def has_seen(self, author: str, language: Language) -> bool:
        """Whether they have known work in a language. Their work in the other tells too little."""
        writers = self.languages or {Language.CPP: tuple(range(len(self.authors)))}
        return author in self.authors and self.authors.index(author) in writers.get(language, ())

    @property
    def answer(self) -> VerdictCard:
        view = self.views[self.verdict]
        bars = view.calibration.name_above, view.calibration.mismatch_below
        return self.joint or VerdictCard(view.accuracy, *bars, view.confusion)

    @property
    def is_no_better_than_guessing(self) -> bool:
        """Such a model names and accuses no one."""
        return self.later_work is not None and self.later_work.is_no_better_than_guessing

    @property
    def learner(self) -> Learner:
        return self.views[self.verdict].learner

    @property
    def wanted(self) -> Wanted:
        """What an analysis must hold for a prediction."""
        return Wanted(tuple(self.views), self.learner)

    @property
    def is_stale(self) -> bool:
        versions = self.normalizer_version, self.feature_version
        is_background_new = self.background is None or self.background == background_identity(self.languages)
        return versions != (NORMALIZER_VERSION, FEATURE_VERSION) or not is_background_new

    def warnings(self, path: Path | None = None) -> tuple[str, ...]:
        """`path` is the model's file."""
        command = join_command(
            ["np-cli", "train", *self.training_arguments, "--output", str(path or "MODEL")]
        )
        warning = (
            "This model was made with other rules, features or background than this release has, so its "
            f"stored accuracy is stale and its predictions may be worse. Retrain it with: {command}"
        )
        return (warning,) if self.is_stale else ()

    @cached_property
    def weighing(self) -> Weighing | None:
        return weighing_of(self.views, self.joint) if self.joint else None

    def is_suspect(self, scores: Mapping[Channel, Scores]) -> bool:
        by_view = _by_author(scores)
        if self.weighing:
            return self.weighing.is_suspect(by_view)
        if self.disguised_above is None or len(scores) < len(Form):
            return False
        calibration = self.views[Form.STANDARD].calibration
        is_named = calibration.probabilities(scores[Form.STANDARD]).max() > calibration.name_above
        return misleads_standard(by_view, self.disguised_above, bool(is_named))


def weighing_of(views: Mapping[Form, ViewCard], joint: VerdictCard) -> Weighing:
    """Of views that are profiles."""
    odds = {
        form: card.calibration.odds
        for form, card in views.items()
        if isinstance(card.calibration, RatioCalibration)
    }
    assert joint.combination
    return Weighing(odds, joint.combination, joint.guard, joint.name_above, joint.marks)


@dataclass(frozen=True)
class Scored:
    """What a model's scorers say of a file. No cohort changes it."""

    scores: dict[str, Scores]  # by channel
    scorer: int  # which of each channel's scorers was used
    seen_in_training: bool
    has_enough_code: bool


@dataclass(frozen=True)
class Prediction:
    verdict: Floats  # 0 for an author that the scorers lack
    at_face_value: Floats  # the same if nothing is forged, which is what an accusation must go by
    probabilities: dict[Form, Floats]
    seen_in_training: bool  # if so, it was scored by the model of its fold
    has_enough_code: bool
    possibly_disguised: bool
    scorer: int  # which of each channel's scorers was used
    cohort: Cohort | None = None  # None where no channels are combined


@dataclass(frozen=True)
class Model:
    card: ModelCard
    # For each channel: the model that lacks fold 0, fold 1, ..., then the one fitted on every file.
    scorers: Mapping[Channel, Sequence[Scorer]]
    fingerprints: Fingerprints
    folds: NDArray[np.uint8]
    base_shingles: Hashes
    templates: tuple[Template, ...]  # by author
    prevalence: Prevalence
    past_work: PastWork | None = None  # not from git history, a very large corpus or an early model file
    project_signs: ProjectSigns = field(default_factory=ProjectSigns)  # of a lone author's files
    hidden_scorers: Sequence[Profiles] = ()  # by fold, like a channel's. Only exposure goes by them.
    known_files: Sequence[tuple[KnownFile, ...]] = ()  # by author; only if it was learned for a scan

    @cached_property
    def identity(self) -> str:
        """Equal for models that say the same of every file."""
        scorers = [[*view] for view in self.scorers.values()]
        parts = self.card, scorers, self.fingerprints, self.folds, self.base_shingles, self.prevalence
        return content_digest((parts, self.project_signs, [*self.hidden_scorers]))

    @property
    def channels(self) -> tuple[Channel, ...]:
        """Layout is left out once the background has another projection than its vectors are from."""
        layout = self.scorers[Lexical.LAYOUT][-1] if Lexical.LAYOUT in self.scorers else None
        is_outdated = isinstance(layout, Centroids) and not layout.is_usable
        return tuple(name for name in self.scorers if name is not Lexical.LAYOUT or not is_outdated)

    def with_cohort(self, scores: ByChannel, cohort: Cohort) -> "Model":
        joint = self.card.joint
        assert joint and joint.combination
        joint = replace(joint, combination=joint.combination.with_cohort(scores, cohort))
        return replace(self, card=replace(self.card, joint=joint))

    def scores(self, analysis: Analysis, which: int) -> dict[Channel, Scores]:
        shown = analysis.channels
        return {name: self.scorers[name][which].score(shown[name]) for name in self.channels if name in shown}

    def weighing_for(self, analysis: Analysis) -> Weighing | None:
        weighing = self.card.weighing
        cautious = self.card.answer.among_colleagues
        if weighing and cautious and self.project_signs.are_in(analysis):
            return replace(weighing, combination=cautious)
        return weighing

    def predict(self, analysis: Analysis, which: int | None = None) -> Prediction:
        """`which` picks the scorers, for a file that is known to come from one that they did not see."""
        return self.weigh(analysis, self.scored(analysis, which))

    def scored(self, analysis: Analysis, which: int | None = None) -> Scored:
        shingles = without(analysis.shingles, self.base_shingles)
        original = self.fingerprints.original_of(shingles)
        if which is None:
            which = -1 if original is None else int(self.folds[original])
        by_name = {str(channel): scores for channel, scores in self.scores(analysis, which).items()}
        return Scored(by_name, which, original is not None, len(shingles) >= MIN_SHINGLES)

    def weigh(self, analysis: Analysis, scored: Scored) -> Prediction:
        views = {form: view for form, view in self.card.views.items() if form in analysis.features}
        scores = {channel: scored.scores[channel] for channel in self.scorers if channel in scored.scores}
        probabilities = {form: view.calibration.probabilities(scores[form]) for form, view in views.items()}
        has_enough_code = scored.has_enough_code
        is_suspect = (
            has_enough_code and self.card.is_suspect(scores) and not self.card.is_no_better_than_guessing
        )
        verdict = plain = probabilities.get(self.card.verdict, np.zeros(len(self.card.authors)))
        cohort = None
        if views and (weighing := self.weighing_for(analysis)):
            plain = weighing.at_face_value(_by_author(scores))
            verdict = weighing.probabilities(_by_author(scores)) if weighing.guard else plain
            cohort = weighing.combination.cohort
        return Prediction(
            verdict,
            plain,
            probabilities,
            scored.seen_in_training,
            has_enough_code,
            is_suspect,
            scored.scorer,
            cohort,
        )


def _by_author(scores: Mapping[Channel, Scores]) -> ByChannel:
    return {channel: found.by_author for channel, found in scores.items()}
