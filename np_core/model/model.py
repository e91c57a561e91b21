"""A trained model: a view for each form, and what it takes to score a file fairly."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from np_core.analysis.analyser import Analysis, Wanted
from np_core.analysis.settings import Labels
from np_core.features.extraction import Learner
from np_core.features.fingerprints import Fingerprints
from np_core.features.ngrams import FEATURE_VERSION, MIN_SHINGLES
from np_core.model.background.crowd import background_card
from np_core.model.calibration import Calibration, RatioCalibration
from np_core.model.common.odds import joint_log_ratios, posterior
from np_core.model.disguise import ByView, looks_disguised
from np_core.model.learners import Scorer
from np_core.model.prevalence import Prevalence
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.arrays import Floats, Hashes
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

    @cached_property
    def proven_accuracy(self) -> float:
        """With two imagined mistakes, since a few files prove little."""
        tested = sum(count for *_, count in self.confusion)
        return (self.accuracy or 0) * tested / (tested + 2)


@dataclass(frozen=True)
class VerdictCard:
    """The same for the answer that a model gives."""

    accuracy: _Share | None
    name_above: _Share
    mismatch_below: _Share
    confusion: Confusion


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
    verdict: Form  # the view that attacks go for; without `joint`, it alone gives the answer
    views: dict[Form, ViewCard]
    disguised_above: Annotated[float, Meta(ge=0, le=1e6)] | None = None  # None without all three views
    habits: tuple[str, ...] = ()  # the rules whose habits were counted
    background: str | None = None  # the identity of the one that its profiles started from
    joint: VerdictCard | None = None  # where all views give the answer together

    @property
    def answer(self) -> VerdictCard:
        view = self.views[self.verdict]
        bars = view.calibration.name_above, view.calibration.mismatch_below
        return self.joint or VerdictCard(view.accuracy, *bars, view.confusion)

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
        is_background_new = self.background is None or self.background == background_card().identity
        return versions != (NORMALIZER_VERSION, FEATURE_VERSION) or not is_background_new

    def warnings(self, path: Path | None = None) -> tuple[str, ...]:
        """`path` is the model's file."""
        command = shlex.join(["np-cli", "train", *self.training_arguments, "--output", str(path or "MODEL")])
        warning = (
            "This model was made with other rules, features or background than this release has, so its "
            f"stored accuracy is stale and its predictions may be worse. Retrain it with: {command}"
        )
        return (warning,) * self.is_stale

    def probabilities(self, scores: ByView) -> Floats:
        """Those that the answer goes by."""
        if self.joint is None:
            return self.views[self.verdict].calibration.probabilities(scores[self.verdict])
        return joint_probabilities(self.views, scores)

    def is_suspect(self, scores: ByView) -> bool:
        if self.disguised_above is None or len(scores) < len(Form):
            return False
        calibration = self.views[Form.STANDARD].calibration
        best = float(calibration.probabilities(scores[Form.STANDARD]).max())
        # A formatter leaves a profile of `raw` little to go by, so it takes more than a rival in front.
        backed_within = 1 if self.background is None else max(len(self.authors) // 10, 1)
        return looks_disguised(scores, self.disguised_above, best > calibration.name_above, backed_within)


def joint_probabilities(views: Mapping[Form, ViewCard], scores: ByView) -> Floats:
    ratios = {
        form: calibration.odds.log_ratios(found.by_author)
        for form, found in scores.items()
        if isinstance(calibration := views[form].calibration, RatioCalibration)
    }
    return posterior(joint_log_ratios(ratios, {form: views[form].proven_accuracy for form in ratios}))


@dataclass(frozen=True)
class Prediction:
    verdict: Floats  # 0 for an author that the scorers lack
    probabilities: dict[Form, Floats]
    seen_in_training: bool  # if so, it was scored by the model of its fold
    has_enough_code: bool
    possibly_disguised: bool
    scorer: int  # which of each view's scorers was used


@dataclass(frozen=True)
class Model:
    card: ModelCard
    # For each view: the model that lacks fold 0, fold 1, ..., then the one fitted on every file.
    scorers: Mapping[Form, Sequence[Scorer]]
    fingerprints: Fingerprints
    folds: NDArray[np.uint8]
    base_shingles: Hashes
    templates: tuple[Template, ...]  # by author
    prevalence: Prevalence

    @cached_property
    def identity(self) -> str:
        """Equal for models that say the same of every file."""
        scorers = [[*view] for view in self.scorers.values()]
        parts = self.card, scorers, self.fingerprints, self.folds, self.base_shingles, self.prevalence
        return content_digest(parts)

    def predict(self, analysis: Analysis, which: int | None = None) -> Prediction:
        """`which` picks the scorers, for a file that is known to come from one that they did not see."""
        shingles = np.setdiff1d(analysis.shingles, self.base_shingles, assume_unique=True)
        original = self.fingerprints.original_of(shingles)
        if which is None:
            which = -1 if original is None else int(self.folds[original])
        views = {form: view for form, view in self.card.views.items() if form in analysis.features}
        scores = {form: self.scorers[form][which].score(analysis.features[form]) for form in views}
        probabilities = {form: view.calibration.probabilities(scores[form]) for form, view in views.items()}
        has_enough_code = len(shingles) >= MIN_SHINGLES
        is_suspect = has_enough_code and self.card.is_suspect(scores)
        verdict = self.card.probabilities(scores) if scores else np.zeros(len(self.card.authors))
        return Prediction(verdict, probabilities, original is not None, has_enough_code, is_suspect, which)
