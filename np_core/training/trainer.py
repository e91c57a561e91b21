"""From a labelled corpus to a calibrated model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import cast

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus, LeftOut
from np_core.features.channels import Channel, Lexical, channels_of
from np_core.features.extraction import Learner
from np_core.features.ngrams import FEATURE_VERSION
from np_core.habits.catalog import HABITS
from np_core.model.background.crowd import background_identity
from np_core.model.background.project_signs import ProjectSigns
from np_core.model.calibration import RatioCalibration, calibrate
from np_core.model.common.scores import Scores
from np_core.model.known_files import KnownFile, quotable
from np_core.model.learners import Scorer, chosen_learner
from np_core.model.linear.profiles import Profiles
from np_core.model.model import Model, ModelCard
from np_core.model.past_work import PastWork
from np_core.model.prevalence import Prevalence
from np_core.rewrite.forms import Form, chosen_forms, verdict_form
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.arrays import Hashes, Indices, union
from np_core.system.cluster import on_cluster
from np_core.system.files import on_disk, passed_over_in
from np_core.system.progress import Progress
from np_core.system.text import decode, readable
from np_core.training.assessment import assess
from np_core.training.auditing import AUDITED_FORMS, audit_analysed, doubted
from np_core.training.dataset import Dataset, analyse_corpus, keeps_past_work, make_dataset
from np_core.training.fold_fitting import fold_training_sets
from np_core.training.hardening import Defence, fit_defended
from np_core.training.later_accuracy import tested_on_later_work

_ENOUGH_STRANGERS = 2_000  # files
_ENOUGH_TESTED = 5_000  # give the accuracy to within a point
_MOST_AS_HIDDEN = 5_000  # files; with more, one further channel would take too much time and memory


@dataclass(frozen=True)
class Training:
    model: Model
    left_out: tuple[LeftOut, ...]
    partial: tuple[LeftOut, ...]
    warnings: tuple[str, ...]
    matched_by: str | None = None  # what the authors' names were taken from, where that was inferred


@dataclass(frozen=True)
class _TrainedView:
    scorers: tuple[Scorer, ...]
    held_out: list[Scores]
    strangers: list[Scores]  # of the same files in every view


@dataclass(frozen=True)
class _HiddenView:
    scorers: tuple[Profiles, ...]
    calibration: RatioCalibration


@dataclass(frozen=True)
class _Material:
    """All that a model takes from the analyses, so that they need not stay in memory while it is fitted."""

    corpus: Corpus
    dataset: Dataset
    pruned: Mapping[tuple[str, str], str] | None
    as_hidden: list[Hashes] | None  # the features of each file as hiding would leave it
    past_work: PastWork | None
    project_signs: ProjectSigns

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        analyses: Sequence[Analysis],
        forms: Sequence[Form],
        settings: Settings,
        learner: Learner,
        pruned: Mapping[tuple[str, str], str] | None,
    ) -> "_Material":
        dataset = make_dataset(corpus, analyses, forms, settings, learner, pruned=pruned or ())
        return cls(
            corpus,
            dataset,
            pruned,
            _as_hidden(corpus, analyses, dataset),
            _past_work(corpus, analyses, dataset, np.flatnonzero(dataset.is_learned)),
            ProjectSigns.of(analyses if len(dataset.authors) == 1 else ()),
        )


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
    forms = chosen_forms(form)
    learner = chosen_learner(learner)
    defence = Defence(adversarial, pgd)
    defence.require_fit_for(learner)
    corpus = load_corpus(Path(source), settings, progress)
    if corpus.labels is Labels.GIT:  # a scan that learns from history says this of its own files
        corpus = replace(corpus, warnings=corpus.warnings + passed_over_in([corpus.source]))
    with on_cluster(settings.scheduler, corpus.source):
        material = _gathered(corpus, forms, settings, progress, learner, prune)
        return _trained(material, forms, settings, progress, defence, keeps_text=False)


def _gathered(
    corpus: Corpus,
    forms: Sequence[Form],
    settings: Settings,
    progress: Progress | None,
    learner: Learner,
    prune: bool,
) -> _Material:
    as_hidden = Lexical.LAYOUT in channels_of(forms, learner) and len(corpus.samples) <= _MOST_AS_HIDDEN
    analyses = analyse_corpus(corpus, forms, settings, progress, learner, as_hidden=as_hidden)
    pruned = None
    if prune:
        may_serve = learner is Learner.LINEAR and set(AUDITED_FORMS) <= set(forms)
        audited = analyses if may_serve else analyse_corpus(corpus, AUDITED_FORMS, settings, progress)
        pruned = doubted(audit_analysed(corpus, audited, settings, progress))
    return _Material.of(corpus, analyses, forms, settings, learner, pruned)


def train_for_scan(corpus: Corpus, settings: Settings, progress: Progress | None) -> Training:
    """The analyses include findings, so that the scan which follows need not make them again.

    The model keeps the text of some files, for exposure to quote. It never leaves the user's cache.
    """
    analyses = analyse_corpus(corpus, tuple(Form), settings, progress, findings=True)
    return train_analysed(corpus, analyses, tuple(Form), settings, progress, keeps_text=True)


def train_analysed(
    corpus: Corpus,
    analyses: Sequence[Analysis],
    forms: Sequence[Form],
    settings: Settings,
    progress: Progress | None = None,
    learner: Learner = Learner.LINEAR,
    defence: Defence | None = None,
    pruned: Mapping[tuple[str, str], str] | None = None,
    keeps_text: bool = False,
) -> Training:
    """`pruned` has the reason for each sample that must not be learned, by its name and author."""
    material = _Material.of(corpus, analyses, forms, settings, learner, pruned)
    return _trained(material, forms, settings, progress, defence or Defence(), keeps_text)


def _trained(
    material: _Material,
    forms: Sequence[Form],
    settings: Settings,
    progress: Progress | None,
    defence: Defence,
    keeps_text: bool,
) -> Training:
    corpus = material.corpus
    dataset = material.dataset
    pruned = material.pruned
    learner = dataset.learner
    learned = np.flatnonzero(dataset.is_learned)
    if defence.adversarial:
        dataset.require_rivals("Adversarial training")
    tested = _sample(np.flatnonzero(dataset.is_tested), _ENOUGH_TESTED, settings.seed)
    views = _train_views(dataset, tested, defence, settings, progress)
    found = assess(
        dataset,
        tested,
        {form: view.held_out for form, view in views.items()},
        {form: view.strangers for form, view in views.items()},
    )
    hidden = _train_hidden(material.as_hidden, dataset, tested, settings) if material.as_hidden else None
    switches = []
    if defence.adversarial:
        switches.append("--adversarial")
    if defence.pgd:
        switches.append(f"--pgd={defence.pgd}")
    if pruned is not None:
        switches.append("--prune")
    card = ModelCard(
        normalizer_version=NORMALIZER_VERSION,
        feature_version=FEATURE_VERSION,
        training_arguments=(*_arguments(corpus, forms, learner, settings), *switches),
        labels=corpus.labels,
        authors=dataset.authors,
        files=len(learned),
        folds=len(dataset.fold_names),
        main_author_share=dataset.main_author_share,
        verdict=verdict_form(forms),
        views=found.views,
        disguised_above=found.disguised_above,
        habits=tuple(HABITS),
        background=background_identity(set(dataset.languages)) if learner is Learner.LINEAR else None,
        joint=found.joint,
        shortlist_from=found.shortlist_from,
        later_work=tested_on_later_work(dataset, found, settings) if dataset.is_history else None,
        languages=dataset.writers_of_each(learned),
        lexical=tuple(channel for channel in Lexical if channel in views),
        hidden=hidden.calibration if hidden else None,
    )
    model = Model(
        card,
        {form: view.scorers for form, view in views.items()},
        dataset.fingerprints.rows(learned),
        dataset.folds[learned].astype(np.uint8),
        dataset.base.shingles,
        dataset.author_templates(learned),
        Prevalence.of(
            [dataset.habits[row] for row in learned], dataset.labels[learned], len(dataset.authors)
        ),
        material.past_work,
        material.project_signs,
        hidden.scorers if hidden else (),
        _known_files(dataset, learned) if keeps_text and keeps_past_work(corpus) else (),
    )
    left_out = (*dataset.left_out, *(LeftOut(name, why) for (name, _), why in (pruned or {}).items()))
    return Training(
        model,
        tuple(sorted(left_out, key=lambda file: file.name)),
        dataset.partial,
        corpus.warnings,
        corpus.matched_by,
    )


def _train_views(
    dataset: Dataset, tested: Indices, defence: Defence, settings: Settings, progress: Progress | None
) -> dict[Channel, _TrainedView]:
    """Takes each channel's features out of the data set once they are learned, to make room for the next."""
    channels = list(dataset.features)
    views = {}
    # Layout has the most features and the smallest scorers.
    for channel in sorted(channels, key=lambda channel: channel is not Lexical.LAYOUT):
        views[channel] = _train_view(dataset, channel, tested, defence, settings, progress)
        if not dataset.is_history:  # which is tested on later work too
            del dataset.features[channel]
    return {channel: views[channel] for channel in channels}


def _as_hidden(corpus: Corpus, analyses: Sequence[Analysis], dataset: Dataset) -> list[Hashes] | None:
    by_name = {sample.name: found.as_hidden for sample, found in zip(corpus.samples, analyses, strict=True)}
    if Lexical.LAYOUT not in dataset.features or all(features is None for features in by_name.values()):
        return None
    files = []
    for sample, as_written in zip(dataset.samples, dataset.features[Form.RAW], strict=True):
        features = by_name[sample.name]
        if features is None:
            features = union([])
        if sample.writers:  # only a part of the file is this author's
            features = np.intersect1d(features, as_written)
        files.append(dataset.base.removed_from(Form.RAW, features))
    return files


def _train_hidden(files: list[Hashes], dataset: Dataset, tested: Indices, settings: Settings) -> _HiddenView:
    """Learns the files as hiding would leave them. Their features are of `raw`'s kind, and are fitted so."""
    view = _train_view(
        replace(dataset, features={Form.RAW: files}), Form.RAW, tested, Defence(), settings, None
    )
    held_out = [
        (scores, int(author))
        for scores, author in zip(view.held_out, dataset.labels[tested], strict=True)
        if np.isfinite(scores.by_author[author])
    ]
    calibration = calibrate(held_out, view.strangers, dataset.experience.odds[Form.RAW], len(dataset.authors))
    assert isinstance(calibration, RatioCalibration)
    return _HiddenView(cast(tuple[Profiles, ...], view.scorers), calibration)


def _known_files(dataset: Dataset, rows: Indices) -> tuple[tuple[KnownFile, ...], ...]:
    by_author: list[list[KnownFile]] = [[] for _ in dataset.authors]
    for row in rows:
        sample = dataset.samples[row]
        text = readable(decode(sample.content or on_disk(sample.path)))
        by_author[dataset.labels[row]].append(KnownFile(readable(sample.name), int(dataset.folds[row]), text))
    return tuple(map(quotable, by_author))


def _past_work(
    corpus: Corpus, analyses: Sequence[Analysis], dataset: Dataset, rows: Indices
) -> PastWork | None:
    found = {
        sample.name: own.landmarks
        for sample, own in zip(corpus.samples, analyses, strict=True)
        if own.landmarks
    }
    samples = [dataset.samples[row] for row in rows]
    if not keeps_past_work(corpus) or any(sample.name not in found for sample in samples):
        return None
    names = [sample.name for sample in samples]
    texts = [decode(sample.content or on_disk(sample.path)) for sample in samples]
    files = [found[name] for name in names]
    return PastWork.of(names, dataset.labels[rows], files, texts, dataset.base.runs, len(dataset.authors))


def _sample(rows: Indices, most: int, seed: int) -> Indices:
    return np.sort(np.random.default_rng(seed).permutation(rows)[:most])


def _train_view(
    dataset: Dataset,
    form: Channel,
    tested: Indices,
    defence: Defence,
    settings: Settings,
    progress: Progress | None,
) -> _TrainedView:
    features = dataset.features[form]
    labels = dataset.labels
    folds = dataset.folds
    fold_sets = fold_training_sets(dataset)
    # To learn what a stranger's scores look like, each author is also left out of one further model.
    turns = np.random.default_rng(settings.seed).permutation(len(dataset.authors))[labels] % len(fold_sets)
    rehearsals = {turn: rows[turns[rows] != turn] for turn, rows in enumerate(fold_sets) if turn in turns}
    least_authors = 1 if dataset.learner is Learner.LINEAR else 2
    usable = [turn for turn, rows in rehearsals.items() if len(set(labels[rows])) >= least_authors]
    usable = usable[
        : np.searchsorted(np.cumsum([np.sum(turns == turn) for turn in usable]), _ENOUGH_STRANGERS) + 1
    ]
    sets = [*fold_sets, np.flatnonzero(dataset.is_learned), *(rehearsals[turn] for turn in usable)]
    wholes = [*range(len(fold_sets) + 1), *usable]
    fitted = fit_defended(defence, dataset, form, sets, settings, progress, wholes)
    kept = tuple(islice(fitted, len(fold_sets) + 1))
    strangers = [
        scorer.score(features[row])
        for scorer, turn in zip(fitted, usable, strict=True)
        for row in _sample(
            np.flatnonzero((turns == turn) & dataset.is_learned), _ENOUGH_STRANGERS, settings.seed
        )
    ]
    if not strangers:  # two authors may leave no one to spare, so the true one is struck from the scores
        strangers = [kept[folds[row]].score(features[row], int(labels[row])) for row in tested]
        strangers = [scores for scores in strangers if np.isfinite(scores.by_author).any()]
    return _TrainedView(kept, [kept[folds[row]].score(features[row]) for row in tested], strangers)


def _arguments(
    corpus: Corpus, forms: Sequence[Form], learner: Learner, settings: Settings
) -> tuple[str, ...]:
    options = [
        ("--labels", settings.labels),
        ("--form", forms[0] if len(forms) == 1 else None),
        ("--learner", None if learner is Learner.LINEAR else learner),
        ("--group", settings.group),
        ("--author-pattern", settings.author_pattern),
        ("--roster", settings.roster),
        ("--std", settings.std),
        ("-p", settings.compile_database),
        *(("--base-code", path) for path in settings.base_code),
    ]
    given = [str(part) for option in options if option[1] for part in option]
    arguments = (str(corpus.source), *given, *(f"--extra-arg={flag}" for flag in settings.extra_args))
    return tuple(map(readable, arguments))
