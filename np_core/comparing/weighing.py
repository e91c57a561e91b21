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
from np_core.system.languages import Language

SAME_FROM, DIFFERENT_FROM = 30, 10  # times as likely

_LONE_COPY = 0.6  # a single known file cannot show what is template, so a copy of it must share more
_NOTABLE_PASSAGES, _LONG_PASSAGES = 40, 100  # tokens in all
# From each size on, the most by which shared passages can multiply the ratio of the rest.
_WORTH_OF_PASSAGES = ((_LONG_PASSAGES, 30), (_NOTABLE_PASSAGES, 60), (1, 150))
_LEAST_OWN_TOKENS = 40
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
        return background(self.analysis.language).library_share(
            self.analysis.habits, self.analysis.is_program
        )


@dataclass(frozen=True)
class Weighing:
    log10_ratio: float | None  # None if it has nothing of its own
    views: dict[Form, float]
    copy_of: Work | None
    against: tuple[Work, ...]  # the known files that it is no copy of
    shared_runs: Hashes  # of notable passages that it shares with those, or with the base code
    shared_code: float = 0  # the share of its tokens that are in the former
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
    language: Language

    def log_ratios(self, form: Form, scores: Floats) -> Floats:
        odds = background(self.language).odds(form, self.library_share, 1 - self.program_share)
        guide = background(self.language).card.style_guide[form] * self.library_share * self.program_share
        if_free, if_guided = odds.log_ratios(scores), odds.log_ratios(scores - guide)
        ratios: Floats = np.maximum(if_guided, np.minimum(if_free, _UNCERTAIN_WORTH * if_free))
        return ratios


class KnownWork:
    def __init__(self, files: Sequence[Work], base: BaseCode) -> None:
        self._files, self._base, self._base_texts = files, base, [*map(Text, base.texts)]
        shingles = [without(file.analysis.shingles, base.shingles) for file in files]
        self._fingerprints, groups = fingerprint(shingles, [""] * len(files))
        self._groups = {file.path: group for file, group in zip(files, groups, strict=True)}
        self._library_share = float(np.mean([file.library_share for file in files]))
        self._program_share = float(np.mean([file.analysis.is_program for file in files]))
        self._languages = {file.analysis.language for file in files}
        self._language = (
            Language.C if Language.C in self._languages else Language.CPP
        )  # C's shares cover both
        self._fitted: dict[tuple[str, ...], dict[Form, Profiles]] = {}

    def weigh(self, questioned: Work) -> Weighing:
        shingles = without(questioned.analysis.shingles, self._base.shingles)
        likeness = self._fingerprints.likeness(shingles, _LONE_COPY if len(self._files) == 1 else None)
        copy_of = self._files[int(likeness.argmax())] if likeness.any() else None
        against = tuple(file for file, overlap in zip(self._files, likeness, strict=True) if not overlap)
        text, base_runs = questioned.text, union(it.run_set for it in self._base_texts)
        runs = union(file.text.run_set for file in against)
        comments = {comment for file in against for comment in file.text.comments}
        undeclared = without(runs, base_runs)
        size = text.shared_size(undeclared, comments.difference(*(it.comments for it in self._base_texts)))
        if not against or (size >= _LONG_PASSAGES and (~text.shared_with(runs)).sum() < _LEAST_OWN_TOKENS):
            nearest = max(self._files, key=lambda it: questioned.text.shared_with(it.text.run_set).sum())
            return Weighing(None, {}, copy_of or nearest, (), union([]))
        # Where the two sides differ in kind, the more cautious odds hold.
        library_share = max(self._library_share, questioned.library_share)
        caution = _Caution(
            library_share, min(self._program_share, questioned.analysis.is_program), self._language
        )
        views = {
            form: caution.log_ratios(form, profiles.score(questioned.analysis.features[form]).by_author)
            for form, profiles in self._profiles(against).items()
            if form in questioned.analysis.features
        }
        if not views:  # each failed on one side or the other, which leaves no evidence either way
            return Weighing(0, {}, copy_of, against, base_runs)
        joint = joint_log_ratios(views)
        if worth := next(
            (worth for least, worth in _WORTH_OF_PASSAGES if size >= least and joint[0] > 0), None
        ):
            # They may be the person's own template, or anyone's starter code. The rest must tell which.
            theirs = [features_as_written(it.text.outside(text.run_set, text.comments)) for it in against]
            rest = self._fit(Form.RAW, against, theirs).score(
                features_as_written(text.outside(runs, comments))
            )
            most = caution.log_ratios(Form.RAW, rest.by_author) + np.log(worth)
            joint, views = np.minimum(joint, most), {form: np.minimum(it, most) for form, it in views.items()}
        return Weighing(
            float(joint[0] / np.log(10)),
            {form: float(it[0] / np.log(10)) for form, it in views.items()},
            copy_of,
            against,
            union([runs, base_runs]) if size >= _NOTABLE_PASSAGES else base_runs,
            float(text.shared_with(undeclared).mean()) if size >= _NOTABLE_PASSAGES else 0,
            abs(self._library_share - questioned.library_share) > _OTHER_KIND
            or questioned.analysis.language not in self._languages,
            library_share > 0.5,
        )

    def _profiles(self, files: Sequence[Work]) -> dict[Form, Profiles]:
        if (paths := tuple(file.path for file in files)) not in self._fitted:
            profiles = {}
            for form in Form:
                with_view = [file for file in files if form in file.analysis.features]
                features = [file.analysis.features[form] for file in with_view]
                if with_view:
                    profiles[form] = self._fit(form, with_view, features)
            self._fitted[paths] = profiles
        return self._fitted[paths]

    def _fit(self, form: Form, files: Sequence[Work], features: Sequence[Hashes]) -> Profiles:
        prior = Prior(
            form, background(self._language).views[form], self._library_share, self._base.features[form]
        )
        rows, groups = np.arange(len(files)), np.array([self._groups[file.path] for file in files])
        return fit_profiles(
            prior, [self._base.removed_from(form, it) for it in features], rows, rows * 0, 1, groups
        )
