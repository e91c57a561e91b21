"""Looks for wrong labels and backdoors in a corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.analyser import Analysis, Source, explained_failures, parse_here
from np_core.analysis.settings import Settings
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus, LeftOut
from np_core.cpp.flags import Flags
from np_core.features.extraction import Learner
from np_core.habits.subject import anchor_of
from np_core.model.learners import Scorer
from np_core.rewrite.forms import Form
from np_core.rewrite.normalizer import tree_in
from np_core.system.cluster import on_cluster
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import position
from np_core.system.workers import run_isolated
from np_core.training.dataset import Dataset, analyse_corpus, make_dataset
from np_core.training.fold_fitting import fit_each, fold_training_sets
from np_core.training.outliers import Leads
from np_core.training.triggers import Planted, find_triggers

AUDITED_FORMS = (Form.STANDARD, Form.RAW)  # `strict` is too often wrong to doubt a label

_EXCERPT_LENGTH = 200


@dataclass(frozen=True)
class Misfit:
    path: str
    author: str
    resembles: str
    deviations: float  # how far its lead is below the median of its author's files


@dataclass(frozen=True)
class Trigger:
    author: str
    form: Form
    paths: tuple[str, ...]
    line: int | None  # of the first path, where most of it lies
    text: str | None


@dataclass(frozen=True)
class Audit:
    files: int
    authors: int
    misfits: tuple[Misfit, ...]
    triggers: tuple[Trigger, ...]
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...]


def audit(source: Path | str, *, settings: Settings | None = None, progress: Progress | None = None) -> Audit:
    """The files that do not fit their author, worst first, and the fragments that act as triggers."""
    settings = settings or Settings()
    corpus = load_corpus(Path(source), settings, progress)
    with on_cluster(settings.scheduler, corpus.source):
        return audit_analysed(
            corpus, analyse_corpus(corpus, AUDITED_FORMS, settings, progress), settings, progress
        )


def audit_analysed(
    corpus: Corpus, analyses: Sequence[Analysis], settings: Settings, progress: Progress | None = None
) -> Audit:
    dataset = make_dataset(corpus, analyses, AUDITED_FORMS, settings)
    dataset.require_rivals("An audit")
    training_sets = fold_training_sets(dataset)

    def fitted(is_doubted: NDArray[np.bool_]) -> dict[Form, list[Scorer]]:
        sets = [rows[~is_doubted[rows]] for rows in training_sets]
        return {form: list(fit_each(dataset, form, sets, settings, progress)) for form in AUDITED_FORMS}

    def leads(scorers: dict[Form, list[Scorer]]) -> Leads:
        found = Leads.of(dataset, [(scorers[form], dataset.features[form]) for form in AUDITED_FORMS])
        return replace(found, values=np.where(is_carrier, np.nan, found.values))

    is_carrier = np.zeros(len(dataset.samples), bool)
    planted = []
    scorers = fitted(is_carrier)
    for found in (found for form in AUDITED_FORMS for found in find_triggers(dataset, form, scorers[form])):
        if not is_carrier[found.carriers].all():
            is_carrier[found.carriers] = True
            planted.append(found)
    # Bad files spoil the scores of good ones, so the last word is with models that never learned them.
    is_doubted = is_carrier | leads(scorers).outliers(dataset.labels)
    final = leads(fitted(is_doubted) if is_doubted.any() else scorers)
    shortfalls = final.shortfalls(dataset.labels)
    rows = sorted(np.flatnonzero(final.outliers(dataset.labels)), key=lambda row: -shortfalls[row])
    misfits = tuple(
        Misfit(
            dataset.samples[row].name,
            dataset.samples[row].author,
            dataset.authors[final.rivals[row]],
            round(float(shortfalls[row]), 1),
        )
        for row in rows
    )
    triggers = _described(planted, dataset, settings) if planted else ()
    return Audit(
        len(dataset.samples), len(dataset.authors), misfits, triggers, dataset.left_out, corpus.warnings
    )


def doubted(found: Audit) -> dict[tuple[str, str], str]:
    """The reason, by a sample's name and author."""
    reasons = {(misfit.path, misfit.author): "it does not fit its author" for misfit in found.misfits}
    return reasons | {
        (path, trigger.author): "it carries a trigger" for trigger in found.triggers for path in trigger.paths
    }


def _described(planted: Sequence[Planted], dataset: Dataset, settings: Settings) -> tuple[Trigger, ...]:
    finder = settings.flag_finder()
    examples = [dataset.samples[found.carriers[0]] for found in planted]
    tasks = (
        (Source(sample.path, sample.content), finder.flags_for(sample.path), found)
        for sample, found in zip(examples, planted, strict=True)
    )
    return tuple(
        Trigger(
            dataset.authors[found.author],
            found.form,
            tuple(dataset.samples[row].name for row in found.carriers),
            *((None, None) if isinstance(place, Unanalysable) else place),
        )
        for found, place in zip(planted, run_isolated(_locate, tasks, 1, settings.timeout), strict=True)
    )


def _locate(task: tuple[Source, Flags, Planted]) -> tuple[int, str]:
    source, flags, planted = task
    with explained_failures():
        parsed = parse_here(source, flags)
        sequences = Learner.LINEAR.sequences(planted.form, tree_in(planted.form, parsed.tree), parsed.written)
    offsets = [
        anchor_of(sequence.sources[place + length // 2])[0]
        for sequence in sequences
        for length, runs in zip(sequence.lengths, sequence.runs, strict=True)
        for place in np.flatnonzero(np.isin(runs, planted.features)).tolist()
    ]
    lines = Counter(position(parsed.text, offset)[0] for offset in offsets if offset >= 0)
    if not lines:
        raise Unanalysable("no written token is part of the trigger")
    ((line, _),) = lines.most_common(1)
    return line, parsed.text.split("\n")[line - 1].strip()[:_EXCERPT_LENGTH]
