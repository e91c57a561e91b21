"""Fits what turns a score into odds. Each person is scored with counts that lack them, as a user will be."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from sklearn.linear_model import LogisticRegression

from models.background_counts import Community, File, count
from np_core.model.background.crowd import Background, Strangers
from np_core.model.background.rates import Rates
from np_core.model.common.odds import Odds, bent
from np_core.model.linear.fitting import Prior, fit_profiles
from np_core.rewrite.forms import Form

_CONTEST_FOLDS = 4
_KNOWN_FILES = (1, 1, 2, 3, 3, 5, 7)  # in turn
_STRANGERS = 20  # files for each profile
_PROFILES_IN_A_PROJECT = 100


@dataclass
class _Trials:
    """Of one community."""

    own: list[float] = field(default_factory=list)
    strangers: list[float] = field(default_factory=list)


def fit_all_odds(
    contest: Community, projects: Sequence[Community], below: Background | None = None
) -> tuple[dict[Strangers, dict[Form, Odds]], dict[Form, float]]:
    """With what a style guide is worth. Projects that consist of whole programs show that."""

    def counted(contest: Community, projects: Sequence[Community], form: Form) -> Rates:
        rates = count(contest, projects, form)
        return rates.over(below.views[form]) if below else rates

    style_guide = dict(below.card.style_guide) if below else {}
    odds: defaultdict[Strangers, dict[Form, Odds]] = defaultdict(dict)
    numbers = np.arange(len(contest.people))
    for form in Form:
        trials: defaultdict[Strangers, list[_Trials]] = defaultdict(list)
        guided: list[float] = []
        for fold in range(_CONTEST_FOLDS):
            tested, rest = (
                contest.part(numbers[(numbers % _CONTEST_FOLDS == fold) == it].tolist()) for it in (1, 0)
            )
            prior = Prior(form, counted(rest, projects, form), library_share=0)
            trials[Strangers.CONTESTANTS] += _try(tested, [tested], prior, len(tested.people))
        for project in projects:
            others = [it for it in projects if it is not project]
            prior = Prior(form, counted(contest, others, form), library_share=1)
            everyone = Community([it for other in others for it in other.people], ())
            near, far = _try(project, [project, everyone], prior, _PROFILES_IN_A_PROJECT)
            trials[Strangers.OTHER_PROJECTS].append(far)
            if project.program_share > 0.5:
                guided += near.strangers
            else:
                trials[Strangers.COLLEAGUES].append(near)
        if guided:
            style_guide[form] = round(float(np.quantile(guided, 0.99)), 2)
        elif not below:
            raise SystemExit("One of the repositories must consist of whole programs.")
        for strangers, found in trials.items():
            odds[strangers][form] = _fit(found)
    return dict(odds), style_guide


def _try(community: Community, crowds: Sequence[Community], prior: Prior, profiles: int) -> list[_Trials]:
    """Against the strangers of each crowd."""
    random, trials = np.random.default_rng(0), [_Trials() for _ in crowds]
    people = [files for files in community.people if len(files) > 1]
    for turn in range(profiles if people else 0):
        person = people[turn % len(people)]
        files = [person[it] for it in random.permutation(len(person))]
        size = min(_KNOWN_FILES[random.integers(len(_KNOWN_FILES))], len(files) - 1)
        rows, groups = np.arange(size), {file.group for file in files[:size]}
        scorer = fit_profiles(prior, [file.features[prior.form] for file in files[:size]], rows, rows * 0, 1)

        def scores(tested: Sequence[File]) -> list[float]:
            return [float(scorer.score(it.features[prior.form]).by_author[0]) for it in tested]  # noqa: B023

        own = scores(files[size : size + 3])
        for crowd, found in zip(crowds, trials, strict=True):
            others = [
                it for them in crowd.people if them is not person for it in them if it.group not in groups
            ]
            found.own += own
            found.strangers += scores([others[it] for it in random.permutation(len(others))[:_STRANGERS]])
    return trials


def _fit(trials: Sequence[_Trials]) -> Odds:
    """At even odds beforehand, so that the log-odds are the ratio. Each community counts the same."""
    parts = [
        (scores, is_own) for it in trials for scores, is_own in ((it.own, 1), (it.strangers, 0)) if scores
    ]
    sizes = [len(scores) for scores, _ in parts]
    evidence, truth = bent(np.concatenate([it for it, _ in parts])), np.repeat([it for _, it in parts], sizes)
    weights = np.repeat(1_000 / np.array(sizes), sizes)
    fitted = LogisticRegression().fit(evidence[:, None], truth, sample_weight=weights)
    return Odds(round(float(fitted.coef_[0, 0]), 4), round(float(fitted.intercept_[0]), 4))
