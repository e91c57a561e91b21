"""The likelihood ratio of one file, given one person's known files."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.analysis.base_code import BaseCode
from np_core.comparing.shared_code import ComparedText, features_as_written
from np_core.features.channels import CHANNELS, Channel
from np_core.features.fingerprints import fingerprint
from np_core.model.background.crowd import background
from np_core.model.background.kinds import KindOfWork
from np_core.model.background.project_signs import ProjectSigns
from np_core.model.fitting import ChannelFitter, ChannelScorer
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, union, without

SAME_FROM, DIFFERENT_FROM = 30, 10  # times as likely

_LONE_COPY = 0.6  # a single known file cannot show what is template, so a copy of it must share more
_NOTABLE_PASSAGES, _LONG_PASSAGES = 40, 100  # tokens in all
# From each size on, the most by which shared passages can multiply the ratio of the rest.
_WORTH_OF_PASSAGES = ((_LONG_PASSAGES, 30), (_NOTABLE_PASSAGES, 60), (1, 150))
_LEAST_OWN_TOKENS = 40
_OTHER_KIND = 0.6  # a difference in the probability of being library code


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


@dataclass(frozen=True)
class Work:
    """A file that can be compared."""

    path: str
    analysis: Analysis
    text: ComparedText

    @cached_property
    def project_share(self) -> float:
        analysis = self.analysis
        return background(analysis.language).mixture_of(analysis.habits, analysis.is_program).project


@dataclass(frozen=True)
class FileRatio:
    log10_ratio: float | None  # None if it has nothing of its own
    views: dict[Channel, float]
    copy_of: Work | None
    against: tuple[Work, ...]  # the known files that it is no copy of
    shared_runs: Hashes  # of notable passages that it shares with those, or with the base code
    shared_code: float = 0  # the share of its tokens that are in the former
    is_other_kind: bool = False  # then a difference in style says little of the writer
    may_follow_a_guide: bool = False  # then a likeness does

    @property
    def conclusion(self) -> Conclusion:
        return conclusion_of(self.log10_ratio, may_differ=not self.is_other_kind)


class KnownWork:
    """It weighs as a model of these files does, so `compare` and `scan --mine` agree."""

    def __init__(self, files: Sequence[Work], base: BaseCode) -> None:
        self._files = files
        self._base = base
        self._base_texts = [*map(ComparedText, base.texts)]
        analyses = [file.analysis for file in files]
        shingles = [without(analysis.shingles, base.shingles) for analysis in analyses]
        self._fingerprints, groups = fingerprint(shingles, [""] * len(files))
        self._groups = {file.path: group for file, group in zip(files, groups, strict=True)}
        self._languages = [analysis.language for analysis in analyses]
        self._kind = KindOfWork.of(
            self._languages,
            [analysis.habits for analysis in analyses],
            [analysis.is_program for analysis in analyses],
        )
        self._signs = ProjectSigns.of(analyses)
        self._experience = cache(self._kind.experience)
        self._fitted: dict[tuple[str, ...], dict[Channel, ChannelScorer]] = {}

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(file.path for file in self._files)

    def has_worked_on(self, questioned: Work) -> bool:
        """Says whether the file seems to be of a project that the known files are of."""
        return self._signs.are_in(questioned.analysis)

    def together(self, log10_ratios: Sequence[float]) -> float:
        combination = self._experience(False).combination(trust=0)
        pooled = combination.pooled([np.array([ratio * np.log(10)]) for ratio in log10_ratios])
        return float(pooled[0] / np.log(10))

    def original_of(self, questioned: Work) -> Work | None:
        """Gives the known file that it is a copy of, whole or in part."""
        likeness = self._likeness(questioned)
        return self._files[int(likeness.argmax())] if likeness.any() else None

    def _likeness(self, questioned: Work) -> Floats:
        shingles = without(questioned.analysis.shingles, self._base.shingles)
        return self._fingerprints.likeness(shingles, _LONE_COPY if len(self._files) == 1 else None)

    def weigh(self, questioned: Work) -> FileRatio:
        likeness = self._likeness(questioned)
        copy_of = self.original_of(questioned)
        against = tuple(file for file, overlap in zip(self._files, likeness, strict=True) if not overlap)
        text = questioned.text
        base_runs = union(base.run_set for base in self._base_texts)
        runs = union(file.text.run_set for file in against)
        comments = {comment for file in against for comment in file.text.comments}
        undeclared = without(runs, base_runs)
        size = text.shared_size(
            undeclared, comments.difference(*(base.comments for base in self._base_texts))
        )
        if not against or (size >= _LONG_PASSAGES and (~text.shared_with(runs)).sum() < _LEAST_OWN_TOKENS):
            nearest = max(self._files, key=lambda work: questioned.text.shared_with(work.text.run_set).sum())
            return FileRatio(None, {}, copy_of or nearest, (), union([]))
        are_colleagues = self.has_worked_on(questioned)
        experience = self._experience(are_colleagues)
        shown = questioned.analysis.channels
        scorers = self._scorers(against)
        scores = {
            name: scorer.score(shown[name]).by_author for name, scorer in scorers.items() if name in shown
        }
        combination = experience.combination(trust=0)
        joint = combination.log_ratios(scores)
        views = {
            name: np.minimum(experience.odds[name].log_ratios(score), combination.most)
            for name, score in scores.items()
        }
        if worth := next(
            (worth for least, worth in _WORTH_OF_PASSAGES if size >= least and joint[0] > 0), None
        ):
            # They may be the person's own template, or anyone's starter code. The rest must tell which.
            theirs = [features_as_written(work.text.outside(text.run_set, text.comments)) for work in against]
            rest = self._fit(Form.RAW, against, theirs).score(
                features_as_written(text.outside(runs, comments))
            )
            most = experience.odds[Form.RAW].log_ratios(rest.by_author) + np.log(worth)
            joint = np.minimum(joint, most)
            views = {form: np.minimum(ratio, most) for form, ratio in views.items()}
        return FileRatio(
            float(joint[0] / np.log(10)),
            {form: float(ratio[0] / np.log(10)) for form, ratio in views.items()},
            copy_of,
            against,
            union([runs, base_runs]) if size >= _NOTABLE_PASSAGES else base_runs,
            float(text.shared_with(undeclared).mean()) if size >= _NOTABLE_PASSAGES else 0,
            abs(self._kind.mixture.project - questioned.project_share) > _OTHER_KIND
            or questioned.analysis.language not in self._languages,
            self._kind.mixture.project > 0.5 and (are_colleagues or self._kind.program_share > 0.5),
        )

    def _scorers(self, files: Sequence[Work]) -> dict[Channel, ChannelScorer]:
        if (paths := tuple(file.path for file in files)) not in self._fitted:
            scorers = {}
            for channel in CHANNELS:
                with_it = [file for file in files if channel in file.analysis.channels]
                if with_it:
                    features = [file.analysis.channels[channel] for file in with_it]
                    scorers[channel] = self._fit(channel, with_it, features)
            self._fitted[paths] = scorers
        return self._fitted[paths]

    def _fit(self, channel: Channel, files: Sequence[Work], features: Sequence[Hashes]) -> ChannelScorer:
        fitter = ChannelFitter(
            channel,
            [self._base.removed_from(channel, feature) for feature in features],
            [file.analysis.language for file in files],
            np.array([self._groups[file.path] for file in files]),
            self._kind.mixture,
            self._base.features[channel],
        )
        rows = np.arange(len(files))
        return fitter.fit(rows, np.zeros_like(rows), authors=1)
