"""From a labelled corpus to a calibrated model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.analysis.settings import Settings
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus, LeftOut
from np_core.features.extraction import Learner
from np_core.features.ngrams import FEATURE_VERSION
from np_core.habits.catalog import HABITS
from np_core.model.calibration import calibrate
from np_core.model.common.scores import Scores
from np_core.model.disguise import ByView, suspicion_bar
from np_core.model.learners import Scorer, chosen_learner
from np_core.model.model import Model, ModelCard, ViewCard
from np_core.model.prevalence import Prevalence
from np_core.rewrite.forms import Form, chosen_forms, verdict_form
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.cluster import on_cluster
from np_core.system.progress import Progress
from np_core.system.text import encode
from np_core.training.auditing import AUDITED_FORMS, audit_analysed, pruned
from np_core.training.dataset import Dataset, analyse_corpus, make_dataset
from np_core.training.fold_fitting import fit_each, fold_training_sets
from np_core.training.hardening import Defence, augmentation_for

_ENOUGH_STRANGERS = 2_000  # files


@dataclass(frozen=True)
class Training:
    model: Model
    left_out: tuple[LeftOut, ...]
    partial: tuple[LeftOut, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class _TrainedView:
    card: ViewCard
    scorers: tuple[Scorer, ...]
    held_out: list[Scores]
    strangers: list[Scores]  # of the same files in every view


def train(
    source: Path | str,
    *,
    form: Form | str | None = None,
    learner: Learner | str = Learner.LINEAR,
    adversarial: bool = False,
    pgd: float = 0,
    prune: bool = False,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Training:
    """Learn from author folders, a CSV file or a git repository: every form, or only the one given.

    `adversarial` also learns from attacks on the files, and `pgd` from gradient attacks of that radius.
    `prune` leaves out what `audit` finds.
    """
    settings = settings or Settings()
    forms, learner = chosen_forms(form), chosen_learner(learner)
    defence = Defence(adversarial, pgd)
    defence.require_fit_for(learner)
    corpus = load_corpus(Path(source), settings.labels, jobs=settings.workers, progress=progress)
    with on_cluster(settings.scheduler, corpus.source):
        analyses = analyse_corpus(corpus, forms, settings, progress, learner)
        if prune:
            may_serve = learner is Learner.LINEAR and set(AUDITED_FORMS) <= set(forms)
            audited = analyses if may_serve else analyse_corpus(corpus, AUDITED_FORMS, settings, progress)
            corpus, analyses = pruned(corpus, analyses, audit_analysed(corpus, audited, settings, progress))
        return train_analysed(corpus, analyses, forms, settings, progress, learner, defence, prune)


def train_for_scan(corpus: Corpus, settings: Settings, progress: Progress | None) -> Training:
    """The analyses include findings, so that the scan which follows need not make them again."""
    analyses = analyse_corpus(corpus, tuple(Form), settings, progress, findings=True)
    return train_analysed(corpus, analyses, tuple(Form), settings, progress)


def train_analysed(
    corpus: Corpus,
    analyses: Sequence[Analysis],
    forms: Sequence[Form],
    settings: Settings,
    progress: Progress | None = None,
    learner: Learner = Learner.LINEAR,
    defence: Defence | None = None,
    is_pruned: bool = False,
) -> Training:
    dataset, defence = make_dataset(corpus, analyses, forms, settings, learner), defence or Defence()
    views = {form: _train_view(dataset, form, defence, settings, progress) for form in forms}
    switches = ["--adversarial"] * defence.adversarial + [f"--pgd={defence.pgd}"] * bool(defence.pgd)
    card = ModelCard(
        normalizer_version=NORMALIZER_VERSION,
        feature_version=FEATURE_VERSION,
        training_arguments=(
            *_arguments(corpus, forms, learner, settings),
            *switches,
            *["--prune"] * is_pruned,
        ),
        labels=corpus.labels,
        authors=dataset.authors,
        files=len(dataset.samples),
        folds=len(dataset.fold_names),
        main_author_share=dataset.main_author_share,
        verdict=verdict_form(forms),
        views={form: view.card for form, view in views.items()},
        disguised_above=suspicion_bar(
            _by_file({form: view.held_out for form, view in views.items()}),
            _by_file({form: view.strangers for form, view in views.items()}),
        ),
        habits=tuple(HABITS),
    )
    scorers = {form: view.scorers for form, view in views.items()}
    templates = dataset.author_templates(np.arange(len(dataset.samples)))
    folds = dataset.folds.astype(np.uint8)
    prevalence = Prevalence.of(dataset.habits, dataset.labels, len(dataset.authors))
    model = Model(card, scorers, dataset.fingerprints, folds, dataset.base_shingles, templates, prevalence)
    return Training(model, dataset.left_out, dataset.partial, corpus.warnings)


def _by_file(by_view: dict[Form, list[Scores]]) -> list[ByView]:
    return [dict(zip(by_view, scores, strict=True)) for scores in zip(*by_view.values(), strict=True)]


def _train_view(
    dataset: Dataset, form: Form, defence: Defence, settings: Settings, progress: Progress | None
) -> _TrainedView:
    features, labels = dataset.features[form], dataset.labels
    fold_sets = fold_training_sets(dataset)
    # To learn what a stranger's scores look like, each author is also left out of one further model.
    turns = np.random.default_rng(settings.seed).permutation(len(dataset.authors)) % len(fold_sets)
    rehearsals = [
        (rows[turns[labels[rows]] != turn], turn) for turn, rows in enumerate(fold_sets) if turn in turns
    ]
    rehearsals = [(rows, turn) for rows, turn in rehearsals if len(set(labels[rows])) > 1]
    strangers_so_far = np.cumsum([np.sum(turns[labels] == turn) for _, turn in rehearsals])
    rehearsals = rehearsals[: np.searchsorted(strangers_so_far, _ENOUGH_STRANGERS) + 1]
    training_sets = [*fold_sets, np.arange(len(labels)), *(rows for rows, _ in rehearsals)]
    # Attacks are dear, so all these fits share one set. Each learns only the variants of its own files.
    augmentation = augmentation_for(defence, dataset, form, np.arange(len(labels)), settings, progress)
    fitted = list(fit_each(dataset, form, training_sets, settings, progress, augmentation))
    kept, rehearsed = tuple(fitted[: len(fold_sets) + 1]), fitted[len(fold_sets) + 1 :]
    held_out = [(kept[fold].score(features[row]), int(labels[row])) for row, fold in enumerate(dataset.folds)]
    strangers: list[Scores] = [
        scorer.score(features[row])
        for scorer, (_, turn) in zip(rehearsed, rehearsals, strict=True)
        for row in np.flatnonzero(turns[labels] == turn)
    ]
    if not strangers:  # two authors leave no one to spare, so the true one is struck from the scores instead
        strangers = [
            kept[fold].score(features[row], int(labels[row])) for row, fold in enumerate(dataset.folds)
        ]
        strangers = [scores for scores in strangers if np.isfinite(scores.by_author).any()]
    answers = [(author, int(scores.by_author.argmax())) for scores, author in held_out]
    card = ViewCard(
        learner=dataset.learner,
        accuracy=sum(author == best for author, best in answers) / len(answers),
        calibration=calibrate(held_out, strangers),
        confusion=tuple((*pair, count) for pair, count in sorted(Counter(answers).items())),
    )
    return _TrainedView(card, kept, [scores for scores, _ in held_out], strangers)


def _arguments(
    corpus: Corpus, forms: Sequence[Form], learner: Learner, settings: Settings
) -> tuple[str, ...]:
    options = [
        ("--labels", settings.labels),
        ("--form", forms[0] if len(forms) == 1 else None),
        ("--learner", None if learner is Learner.LINEAR else learner),
        ("--group", settings.group),
        ("--std", settings.std),
        ("-p", settings.compile_database),
        *(("--base-code", path) for path in settings.base_code),
    ]
    given = [str(part) for option in options if option[1] for part in option]
    arguments = (str(corpus.source), *given, *(f"--extra-arg={flag}" for flag in settings.extra_args))
    return tuple(encode(argument).decode(errors="replace") for argument in arguments)
