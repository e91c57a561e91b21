"""Accuracy by cross-validation, clean and under attack, with everything fitted inside each fold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.settings import Settings
from np_core.attacks.modes import Mode, chosen_mode
from np_core.attacks.report_parts import require_limits
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import LeftOut
from np_core.corpus.splits import Split, chosen_split
from np_core.features.channels import Channel, Lexical
from np_core.features.extraction import Learner
from np_core.model.common.scores import Scores
from np_core.model.learners import Scorer, chosen_learner
from np_core.model.model import weighing_of
from np_core.rewrite.forms import Form, chosen_forms, verdict_form
from np_core.system import git
from np_core.system.cluster import on_cluster
from np_core.system.errors import NpError
from np_core.system.git_history import open_history
from np_core.system.progress import Progress
from np_core.training.assessment import assess, is_right, struck
from np_core.training.commit_learning import learn_commits
from np_core.training.dataset import Dataset, analyse_corpus, make_dataset
from np_core.training.fold_attacks import Trial, sampled_rows
from np_core.training.fold_fitting import fold_training_sets
from np_core.training.hardening import UNSEEN_MOVES, Defence, fit_defended
from np_core.training.under_attack import SampleAttacker, UnderAttack, wilson_interval
from np_core.training.white_box import WhiteBoxResult, white_box_test

_CALIBRATING = 2_000  # files, from which the views' weights in the verdict are set


@dataclass(frozen=True)
class FoldResult:
    name: str
    files: int
    accuracy: float


@dataclass(frozen=True)
class ViewResult:
    accuracy: float
    interval: tuple[float, float]  # 95%, Wilson
    folds: tuple[FoldResult, ...]
    attack: UnderAttack | None = None
    unseen_moves: UnderAttack | None = None  # only the moves that adversarial training never plays
    white_box: tuple[WhiteBoxResult, ...] = ()


@dataclass(frozen=True)
class CommitAccuracy:
    """Of the model that checks commits: on each by a known author, from the history before it."""

    tested: int
    accuracy: float | None
    main_author_share: float


@dataclass(frozen=True)
class Evaluation:
    form: Form  # the view that gives the verdict, unless there is `joint`
    accuracy: float  # the verdict's
    main_author_share: float
    authors: int
    files: int
    views: dict[Form, ViewResult]
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...]
    joint: ViewResult | None = None  # where all views give the verdict together; otherwise `form` does
    commits: CommitAccuracy | None = None  # for a split by time


@dataclass(frozen=True)
class EvaluationOptions:
    defence: Defence = field(default_factory=Defence)
    trial: Trial | None = None
    white_box: bool = False
    sample: int = 0  # the files to attack


def evaluate(
    source: Path | str,
    *,
    form: Form | str | None = None,
    learner: Learner | str = Learner.LINEAR,
    attack: Mode | str | None = None,
    budget: int = 500,
    sample: int = 100,
    adversarial: bool = False,
    pgd: float = 0,
    white_box: bool = False,
    split: Split | str = Split.RANDOM,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Top-1 accuracy on held-out files. `settings.group` makes the folds, or else `split` does.

    With `attack`, a mode, `sample` of the files are also attacked with `budget` queries each: the verdict,
    and each view. With `white_box`, their feature vectors are. `adversarial` and `pgd` are as in `train`.
    """
    require_limits(budget, None)
    if sample < 1:
        raise NpError(f"The sample must be at least 1 file, not {sample}.")
    trial = Trial(chosen_mode(attack), budget) if attack else None
    settings = settings or Settings()
    forms = chosen_forms(form)
    learner = chosen_learner(learner)
    options = EvaluationOptions(Defence(adversarial, pgd), trial, white_box, sample)
    options.defence.require_fit_for(learner)
    if white_box and learner is Learner.FOREST:
        raise NpError("A forest has no gradient; the white-box test is for the learners linear and lstm.")
    corpus = load_corpus(Path(source), settings, progress)
    split = chosen_split(split, corpus, settings.group)
    with on_cluster(settings.scheduler, corpus.source):
        analyses = analyse_corpus(corpus, forms, settings, progress, learner)
        dataset = make_dataset(corpus, analyses, forms, settings, learner, split)
        views, joint = evaluate_views(dataset, settings, progress, options)
    verdict = verdict_form(forms)
    return Evaluation(
        verdict,
        (joint or views[verdict]).accuracy,
        dataset.main_author_share,
        len(dataset.authors),
        len(dataset.samples),
        views,
        dataset.left_out,
        corpus.warnings,
        joint,
        _on_commits(corpus.source, progress) if split is Split.TIME else None,
    )


def _on_commits(source: Path, progress: Progress | None) -> CommitAccuracy:
    root = git.work_tree(source) or source
    with open_history(root, str(git.head_commit(root))) as history:
        later = learn_commits(history, root, progress).committers.later_work
    return CommitAccuracy(later.tested, later.accuracy, later.main_author_share)


def evaluate_views(
    dataset: Dataset,
    settings: Settings,
    progress: Progress | None = None,
    options: EvaluationOptions | None = None,
) -> tuple[dict[Form, ViewResult], ViewResult | None]:
    """Each view, and all together where they give the verdict so."""
    dataset.require_rivals("An evaluation")
    options = options or EvaluationOptions()
    rows = np.flatnonzero(dataset.is_tested)
    fits = {form: _fit(dataset, form, settings, progress, options) for form in dataset.features}
    sample = sampled_rows(dataset, options.sample, settings.seed)
    attacker = SampleAttacker(
        dataset, {form: fitted.scorers for form, fitted in fits.items()}, sample, settings, progress
    )
    trial = options.trial
    joint = None
    searched = {}
    if Lexical.LAYOUT in fits:
        step = 1 + len(rows) // _CALIBRATING
        some = {form: fitted.scores[::step] for form, fitted in fits.items()}
        cards = assess(
            dataset,
            rows[::step],
            some,
            {channel: struck(dataset, rows[::step], some[channel]) for channel in some},
        )
        assert cards.joint
        weighing = weighing_of(cards.views, cards.joint)
        is_first = np.zeros(len(dataset.samples), bool)
        for number, row in enumerate(rows):
            found = weighing.probabilities(
                {form: fitted.scores[number].by_author for form, fitted in fits.items()}
            )
            is_first[row] = is_right(found, dataset.labels[row])
        attack, searched = attacker.on_verdict(weighing, is_first, trial) if trial else (None, {})
        joint = replace(_tallied(dataset, is_first), attack=attack)

    def view(form: Form, fit: _Fit) -> ViewResult:
        is_defended = trial and trial.mode is Mode.WIDE and options.defence.adversarial
        unseen = replace(trial, moves=UNSEEN_MOVES) if trial and is_defended else None
        attack = searched.get(form) or (attacker.on_view(form, fit.is_first, trial) if trial else None)
        return replace(
            _tallied(dataset, fit.is_first),
            attack=attack,
            unseen_moves=attacker.on_view(form, fit.is_first, unseen) if unseen else None,
            white_box=white_box_test(dataset, form, fit.scorers, sample, settings)
            if options.white_box
            else (),
        )

    return {form: view(form, fits[form]) for form in Form if form in fits}, joint


def _tallied(dataset: Dataset, is_first: NDArray[np.bool_]) -> ViewResult:
    folds = ((name, dataset.held_out(fold)) for fold, name in enumerate(dataset.fold_names))
    return ViewResult(
        float(is_first[dataset.is_tested].mean()),
        wilson_interval(int(is_first.sum()), int(dataset.is_tested.sum())),
        tuple(FoldResult(name, len(rows), float(is_first[rows].mean())) for name, rows in folds if len(rows)),
    )


@dataclass(frozen=True)
class _Fit:
    is_first: NDArray[np.bool_]  # by row
    scores: Sequence[Scores]  # of the tested files
    scorers: Sequence[Scorer]  # by fold, if they are needed again


def _fit(
    dataset: Dataset, form: Channel, settings: Settings, progress: Progress | None, options: EvaluationOptions
) -> _Fit:
    is_first = np.zeros(len(dataset.samples), bool)
    scores = {}
    scorers = []
    fitted = fit_defended(options.defence, dataset, form, fold_training_sets(dataset), settings, progress)
    for fold, scorer in enumerate(fitted):
        scorers += [scorer] if options.trial or options.white_box else []
        for row in dataset.held_out(fold):
            by_author = scorer.score(dataset.features[form][row]).by_author
            is_first[row] = is_right(by_author, dataset.labels[row])
            scores[row] = Scores(by_author)
    return _Fit(is_first, [scores[row] for row in sorted(scores)], scorers)
