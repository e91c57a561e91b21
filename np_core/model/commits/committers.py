"""A repository's people by their commits, with thresholds from how each commit fitted those before it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from np_core.features.fragments import Fragment
from np_core.model.commits.fits import CommitScores, Fit, read
from np_core.model.commits.ridge import Ridge
from np_core.model.evidence.thresholds import threshold_or_lowest
from np_core.model.later_work import LaterWork
from np_core.system.arrays import Floats, Indices

LEAST_LINES = 10  # of new code, for a verdict

# Few projects' honest commits fit worse. Where this one's do, its own set the bar.
_USUAL_BARS = Fit(-0.6, -0.63, -2.3)
# Its first commits show little of its subject, so the next ones have many new words.
_BARS_OF_A_YOUNG_PROJECT = Fit(-1.0, -1.0, -2.3)
_GROWN_FROM = 5  # commits
_UNSEEN_TAIL, _FEW_TRIALS = 20, 8  # the fewer the trials, the worse than all of them an honest fit may be
_SURELY_CLEAR = 0.3
_FALSE_FLAGS = Fit(0.005, 0.03, 0.003)
_CLEAR_OF_BARS = 0.25  # the share of honest commits that are too near a bar to be called consistent
# For a newcomer, against a contestant and against another project. The first few newcomers show too little
# of how far honest ones stray, so the bars then lie lower.
_USUAL_FOR_NEWCOMERS = (-0.4, -0.5)
_FALSE_FOREIGN = 0.03
_RECENT_NEWCOMERS = 100
_UNSEEN_NEWCOMERS = 0.7
_LIKE_CONTESTS = 0.4  # contestants' code leans that way by about 0.8, and no real project's by much
# Of the whole history, some honest commits would fall below any bar. Half of all foreign ones fit worse than
# this, given so many earlier commits.
_PLAINLY_FOREIGN = -1.0
_LEAST_HISTORY = 30
_RECENT = 400  # trials
_RIGHT_WHEN_NAMED = 0.8
_LEAST_NAMED = 10


@dataclass(frozen=True)
class ReplayedCommit:
    """A commit, as the model of the history before its pull request would have read it."""

    sample: int
    reading: CommitScores
    was_known: bool  # its author

    @property
    def is_plainly_foreign(self) -> bool:
        return self.sample >= _LEAST_HISTORY and min(self.reading.fit[:2]) < _PLAINLY_FOREIGN


@dataclass(frozen=True)
class Committers:
    people: tuple[str, ...]
    labels: Indices  # for each of the ridge's samples
    ridge: Ridge
    trials: Sequence[ReplayedCommit]

    def read(self, code: Fragment, person: str | None) -> CommitScores:
        return read(self.ridge, self.labels, code, self.people.index(person) if person in self.people else -1)

    @cached_property
    def later_work(self) -> LaterWork:
        known = [trial for trial in self.trials if trial.was_known]
        writers = Counter(int(self.labels[trial.sample]) for trial in known)
        return LaterWork(len(known), sum(map(self._is_right, known)), max(writers.values(), default=0))

    def is_misfit(self, fit: Fit) -> bool:
        return any(value < bar for value, bar in zip(fit, self._bars, strict=True))

    def is_foreign(self, fit: Fit, person: str) -> bool:
        """Says whether an outsider fits the code better than nearly all of this project's honest commits."""
        bars = self._bars[:2] if person in self.people else self._bars_for_newcomers
        return any(value < bar for value, bar in zip(fit[:2], bars, strict=True))

    def is_clear(self, fit: Fit) -> bool:
        """Whether it is likelier from the person than from an outsider, and well clear of the bars."""
        bars = np.quantile(self._honest, _CLEAR_OF_BARS, axis=0) if len(self._honest) else np.zeros(3)
        return bool((np.array(fit) > bars.clip(0, _SURELY_CLEAR))[:2].all()) and not self.is_misfit(fit)

    def name_for(self, reading: CommitScores) -> str | None:
        is_named = reading.best_score >= self._name_from and not self.later_work.is_no_better_than_guessing
        return self.people[reading.best] if is_named else None

    @cached_property
    def _honest(self) -> Floats:
        return np.array([trial.reading.fit for trial in self.trials if trial.was_known][-_RECENT:]).reshape(
            -1, 3
        )

    @cached_property
    def _bars(self) -> Fit:
        own = [
            threshold_or_lowest(column, share) if len(column) else 0
            for column, share in zip(self._honest.T, _FALSE_FLAGS, strict=True)
        ]
        own[2] -= _UNSEEN_TAIL / (len(self._honest) + _FEW_TRIALS)
        usual = _USUAL_BARS if len(self.labels) >= _GROWN_FROM else _BARS_OF_A_YOUNG_PROJECT
        return Fit(*np.minimum(own, usual).tolist())

    @cached_property
    def _bars_for_newcomers(self) -> tuple[float, ...]:
        # One who did bring foreign code must not lower the bar for the next.
        honest = [trial for trial in self.trials if not trial.was_known and not trial.is_plainly_foreign]
        fits = [trial.reading.fit for trial in honest[-_RECENT_NEWCOMERS:]]
        bars = []
        for rival, usual in enumerate(_USUAL_FOR_NEWCOMERS):
            own = threshold_or_lowest([fit[rival] for fit in fits], _FALSE_FOREIGN) if fits else 0
            bars.append(min(own - _UNSEEN_NEWCOMERS / (len(fits) + 1), usual))
        # Where the project is made of contest programs, a newcomer is one more contestant.
        leanings = [fit.against_other_project - fit.against_contestant for fit in self._latest_fits]
        if leanings and np.median(leanings) > _LIKE_CONTESTS:
            bars[0] = -np.inf
        return tuple(bars)

    @property
    def _latest_fits(self) -> list[Fit]:
        return [trial.reading.fit for trial in self.trials[-_RECENT:]]

    @cached_property
    def _name_from(self) -> float:
        """The lowest score from which enough of the earlier names were right, newcomers' commits included."""
        ranked = sorted(self.trials[-_RECENT:], key=lambda trial: -trial.reading.best_score)
        named = np.arange(1, len(ranked) + 1)
        is_right = np.cumsum([*map(self._is_right, ranked)]) >= _RIGHT_WHEN_NAMED * named
        enough = np.flatnonzero(is_right & (named >= _LEAST_NAMED))
        return ranked[enough[-1]].reading.best_score if len(enough) else np.inf

    def _is_right(self, trial: ReplayedCommit) -> bool:
        return trial.reading.best == int(self.labels[trial.sample])
