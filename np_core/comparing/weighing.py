"""The likelihood ratio of one file, given one person's known files."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.analysis.base_code import BaseCode
from np_core.comparing.passages import Text, features_as_written
from np_core.features.fingerprints import fingerprint
from np_core.model.background.crowd import background
from np_core.model.common.odds import joint_log_ratios
from np_core.model.linear.fitting import Prior, fit_profiles
from np_core.model.linear.profiles import Profiles
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, union, without

SAME_FROM, DIFFERENT_FROM = 50, 10  # times as likely

_LONE_COPY = 0.6  # a single known file cannot show what is template, so a copy of it must share more
_LONG_PASSAGES = 100  # tokens in all; less is a turn of phrase
_DIRECTIVE_TOKEN = 1 / 3  # the odds already allow for the includes and macros that people borrow
_LEAST_OWN_TOKENS = 40
_WORTH_OF_PASSAGES = 50  # times as likely, at most
_OTHER_KIND = 0.6  # a difference in the probability of being library code
_UNCERTAIN_WORTH = 0.1  # of the evidence in a likeness that a style guide could explain
_CORRELATION = 0.5  # of the evidence in one person's files


class Conclusion(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    INCONCLUSIVE = "inconclusive"


def conclusion_of(log10_ratio: float | None, may_differ: bool = True) -> Conclusion:
    if log10_ratio is not None and log10_ratio >= np.log10(SAME_FROM):
        return Conclusion.SAME
    if log10_ratio is not None and log10_ratio <= -np.log10(DIFFERENT_FROM) and may_differ:
        return Conclusion.DIFFERENT
    return Conclusion.INCONCLUSIVE


def together(log10_ratios: Sequence[float]) -> float:
    """Files are not independent, so however many there are, they count for no more than two."""
    return sum(log10_ratios) / (1 + (len(log10_ratios) - 1) * _CORRELATION)


@dataclass(frozen=True)
class Work:
    """A file that can be compared."""

    path: str
    analysis: Analysis
    text: Text

    @cached_property
    def library_share(self) -> float:
        return background().library_share(self.analysis.habits, self.analysis.is_program)


@dataclass(frozen=True)
class Weighing:
    log10_ratio: float | None  # None if it has nothing of its own
    views: dict[Form, float]
    copy_of: Work | None
    against: tuple[Work, ...]  # the known files that it is no copy of
    shared_runs: Hashes  # of long passages that it shares with those
    is_other_kind: bool = False  # then a difference in style says little of the writer
    may_follow_a_guide: bool = False  # then a likeness does

    @property
    def conclusion(self) -> Conclusion:
        return conclusion_of(self.log10_ratio, may_differ=not self.is_other_kind)


@dataclass(frozen=True)
class _Caution:
    """With no one else's files, a style guide that both writers follow looks like one person's style."""

    library_share: float
    program_share: float

    def log_ratios(self, form: Form, scores: Floats) -> Floats:
        odds = background().odds(form, self.library_share, 1 - self.program_share)
        guide = background().card.style_guide[form] * self.library_share * self.program_share
        if_free, if_guided = odds.log_ratios(scores), odds.log_ratios(scores - guide)
        ratios: Floats = np.maximum(if_guided, np.minimum(if_free, _UNCERTAIN_WORTH * if_free))
        return ratios


class KnownWork:
    def __init__(self, files: Sequence[Work], base: BaseCode) -> None:
        self._files, self._base = files, base
        shingles = [without(file.analysis.shingles, base.shingles) for file in files]
        self._fingerprints, _ = fingerprint(shingles, [""] * len(files))
        self._library_share = float(np.mean([file.library_share for file in files]))
        self._program_share = float(np.mean([file.analysis.is_program for file in files]))
        self._fitted: dict[tuple[str, ...], dict[Form, Profiles]] = {}

    def weigh(self, questioned: Work) -> Weighing:
        shingles = without(questioned.analysis.shingles, self._base.shingles)
        likeness = self._fingerprints.likeness(shingles, _LONE_COPY if len(self._files) == 1 else None)
        copy_of = self._files[int(likeness.argmax())] if likeness.any() else None
        against = tuple(file for file, overlap in zip(self._files, likeness, strict=True) if not overlap)
        runs = union(file.text.run_set for file in against)
        is_shared = questioned.text.shared_with(runs)
        has_passages = (
            is_shared @ np.where(questioned.text.is_directive, _DIRECTIVE_TOKEN, 1) >= _LONG_PASSAGES
        )
        if not against or (has_passages and (~is_shared).sum() < _LEAST_OWN_TOKENS):
            nearest = max(self._files, key=lambda it: questioned.text.shared_with(it.text.run_set).sum())
            return Weighing(None, {}, copy_of or nearest, (), union([]))
        # Where the two sides differ in kind, the more cautious odds hold.
        library_share = max(self._library_share, questioned.library_share)
        caution = _Caution(library_share, min(self._program_share, questioned.analysis.is_program))
        views = {
            form: caution.log_ratios(form, profiles.score(questioned.analysis.features[form]).by_author)
            for form, profiles in self._profiles(against).items()
        }
        joint = joint_log_ratios(views)
        if has_passages:
            # They may be the person's own template, or anyone's starter code. The rest must tell which.
            rest = self._apart_from_passages(questioned.text, against, runs)
            most = caution.log_ratios(Form.RAW, rest) + np.log(_WORTH_OF_PASSAGES)
            joint, views = np.minimum(joint, most), {form: np.minimum(it, most) for form, it in views.items()}
        return Weighing(
            float(joint[0] / np.log(10)),
            {form: float(it[0] / np.log(10)) for form, it in views.items()},
            copy_of,
            against,
            runs if has_passages else union([]),
            abs(self._library_share - questioned.library_share) > _OTHER_KIND,
            library_share > 0.5,
        )

    def _profiles(self, files: Sequence[Work]) -> dict[Form, Profiles]:
        if (paths := tuple(file.path for file in files)) not in self._fitted:
            self._fitted[paths] = {
                form: self._fit(form, [file.analysis.features[form] for file in files]) for form in Form
            }
        return self._fitted[paths]

    def _fit(self, form: Form, files: Sequence[Hashes]) -> Profiles:
        prior = Prior(form, background().views[form], self._library_share, self._base.features[form])
        rows = np.arange(len(files))
        return fit_profiles(prior, [self._base.removed_from(form, it) for it in files], rows, rows * 0, 1)

    def _apart_from_passages(self, text: Text, known: Sequence[Work], runs: Hashes) -> Floats:
        comments = {comment for file in known for comment in file.text.comments}
        theirs = [features_as_written(file.text.outside(text.run_set, text.comments)) for file in known]
        return self._fit(Form.RAW, theirs).score(features_as_written(text.outside(runs, comments))).by_author
