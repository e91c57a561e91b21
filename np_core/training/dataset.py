"""A corpus made ready for learning: analysed, without starter code, and split into folds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.analyser import NO_CODE, Analysis, Source, Status, Wanted, analyse
from np_core.analysis.excerpts import Share
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.samples import Corpus, LeftOut, Sample, TooLittleData
from np_core.corpus.splits import (
    NEVER_HELD_OUT,
    Split,
    folds_by_author,
    folds_by_directory,
    folds_by_group,
    folds_by_time,
    group_names,
)
from np_core.features.extraction import Features, Learner, keys_of
from np_core.features.fingerprints import Fingerprints
from np_core.features.ngrams import MIN_SHINGLES
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.system.arrays import Hashes, Indices
from np_core.system.errors import NpError
from np_core.system.files import find_sources
from np_core.system.progress import Progress

MIN_FILES = 3  # a habit shows in two files, and a third must be held out
MAX_AUTHORS = 2**16


@dataclass(frozen=True)
class Dataset:
    authors: tuple[str, ...]
    samples: tuple[Sample, ...]
    labels: Indices
    learner: Learner
    features: dict[Form, list[Features]]
    templates: tuple[Template, ...]
    habits: tuple[Hashes, ...]
    fingerprints: Fingerprints
    duplicate_groups: Indices
    folds: Indices
    fold_names: tuple[str, ...]
    base_shingles: Hashes
    base_features: dict[Form, Hashes]
    left_out: tuple[LeftOut, ...]
    partial: tuple[LeftOut, ...]  # used, with the reason why each is partial
    split: Split = Split.RANDOM

    @property
    def is_tested(self) -> NDArray[np.bool_]:
        return np.not_equal(self.folds, NEVER_HELD_OUT)

    @property
    def is_owned(self) -> NDArray[np.bool_]:
        """An attack rewrites a whole file, so it can stand only for the file's owner."""
        return np.array([sample.is_owner for sample in self.samples])

    def held_out(self, fold: int) -> Indices:
        return np.flatnonzero(self.folds == fold)

    def trained_on(self, fold: int) -> Indices:
        """Every file outside a fold, or by time before it, but for the duplicates of those inside it."""
        is_apart = ~np.isin(self.duplicate_groups, self.duplicate_groups[self.folds == fold])
        return np.flatnonzero(is_apart & (self.folds < fold) if self.split is Split.TIME else is_apart)

    def without_base(self, form: Form, features: Features) -> Features:
        return _without(features, self.base_features[form])

    def author_templates(self, rows: Indices) -> tuple[Template, ...]:
        """One for each author, from these files."""
        files = defaultdict(list)
        for row in rows:
            files[self.labels[row]].append(self.templates[row])
        return tuple(Template.shared_by(files[author]) for author in np.arange(len(self.authors)))

    @property
    def main_author_share(self) -> float:
        """Of the files that are tested."""
        return float(np.bincount(self.labels[self.is_tested]).max() / self.is_tested.sum())


def analyse_corpus(
    corpus: Corpus,
    forms: Sequence[Form],
    settings: Settings,
    progress: Progress | None,
    learner: Learner = Learner.LINEAR,
    findings: bool = False,
) -> list[Analysis]:
    if settings.group:
        group_names(corpus.samples, settings.group)  # fail before the long part
    _enough_files(corpus, Counter(sample.author for sample in corpus.samples), corpus.left_out)
    files = {it.name: Source(it.path, it.content, writers=it.writers) for it in corpus.samples}
    wanted = Wanted(tuple(forms), learner, findings=findings, habits=True, template=True)
    analyses = dict(zip(files, analyse(list(files.values()), wanted, settings, progress), strict=True))
    return [analyses[sample.name] for sample in corpus.samples]


def make_dataset(
    corpus: Corpus,
    analyses: Sequence[Analysis],
    forms: Sequence[Form],
    settings: Settings,
    learner: Learner = Learner.LINEAR,
    split: Split = Split.RANDOM,
) -> Dataset:
    base_features, base_shingles = _base_code(forms, learner, settings)
    left_out = list(corpus.left_out)
    usable: list[tuple[Sample, Analysis | Share, Hashes]] = []
    for sample, analysis in zip(corpus.samples, analyses, strict=True):
        own = analysis if sample.is_owner and not analysis.shares else analysis.shares.get(sample.author)
        if analysis.status is Status.SKIPPED or not analysis.has_standard_library:
            left_out.append(LeftOut(sample.name, str(analysis.reason)))
        elif own is None or len(_without(own.shingles, base_shingles)) < MIN_SHINGLES:
            whose = "of any one author" if sample.writers else "of its own"
            left_out.append(LeftOut(sample.name, f"it has too little code {whose}"))
        else:
            # Every share has the whole file's fingerprint, so they are held out together.
            usable.append((sample, own, _without(analysis.shingles, base_shingles)))
    fingerprints = Fingerprints.of([shingles for *_, shingles in usable])
    groups = fingerprints.duplicate_groups()
    distinct = Counter(
        author
        for author, _ in {(sample.author, group) for (sample, *_), group in zip(usable, groups, strict=True)}
    )
    authors = _enough_files(corpus, distinct, left_out)
    numbers = {author: number for number, author in enumerate(authors)}
    kept = [index for index, (sample, *_) in enumerate(usable) if sample.author in numbers]
    left_out += [
        LeftOut(sample.name, f"its author has fewer than {MIN_FILES} different files")
        for sample, *_ in usable
        if sample.author not in numbers
    ]
    problems = {
        sample.name: it.reason for sample, it in zip(corpus.samples, analyses, strict=True) if it.reason
    }
    samples, found = tuple(usable[index][0] for index in kept), [usable[index][1] for index in kept]
    used = {sample.name for sample in samples}
    labels = np.array([numbers[sample.author] for sample in samples], np.intp)
    if split is Split.TIME:
        folds, fold_names = folds_by_time(samples, labels)
    elif split is Split.DIRECTORY:
        folds, fold_names = folds_by_directory(samples, corpus.labels)
    elif settings.group:
        folds, fold_names = folds_by_group(group_names(samples, settings.group))
    else:
        folds, fold_names = folds_by_author(labels, groups[kept], settings.seed)
    return Dataset(
        authors,
        samples,
        labels,
        learner,
        {form: [_without(item.features[form], base_features[form]) for item in found] for form in forms},
        tuple(item.template for item in found),
        tuple(item.habits for item in found),
        Fingerprints(fingerprints.sketches[kept], fingerprints.sizes[kept]),
        groups[kept],
        folds,
        fold_names,
        base_shingles,
        base_features,
        _once_each(left for left in left_out if left.name not in used),
        _once_each(LeftOut(name, problems[name]) for name in used & problems.keys()),
        split,
    )


def _once_each(files: Iterable[LeftOut]) -> tuple[LeftOut, ...]:
    return tuple(file for _, file in sorted({file.name: file for file in files}.items()))


def _without(features: Features, excluded: Hashes) -> Features:
    return features[~np.isin(keys_of(features), excluded)] if len(excluded) else features


def _base_code(
    forms: Sequence[Form], learner: Learner, settings: Settings
) -> tuple[dict[Form, Hashes], Hashes]:
    paths = find_sources(settings.base_code)
    if settings.base_code and not paths:
        raise NpError(f"The base code in {settings.base_code[0]} holds no C++ files.")
    analyses = list(
        analyse([Source(path) for path in paths], Wanted(tuple(forms), learner, as_base_code=True), settings)
    )
    for path, analysis in zip(paths, analyses, strict=True):
        if analysis.status is Status.SKIPPED and analysis.reason != NO_CODE:
            raise NpError(f"The base code {path} cannot be used: {analysis.reason}.")

    def union(sets: list[Hashes]) -> Hashes:
        return np.unique(np.concatenate([np.zeros(0, np.uint32), *sets]))

    features = {
        form: union([keys_of(item.features[form]) for item in analyses if item.features]) for form in forms
    }
    return features, union([item.shingles for item in analyses])


def _enough_files(corpus: Corpus, counts: Counter[str], left_out: Sequence[LeftOut]) -> tuple[str, ...]:
    authors = tuple(sorted(author for author, count in counts.items() if count >= MIN_FILES))
    if len(authors) > MAX_AUTHORS:
        raise NpError(f"{corpus.source} has {len(authors):,} authors; a model holds at most {MAX_AUTHORS:,}.")
    if len(authors) >= 2:
        return authors
    ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    who = ", ".join(f"{author} has {count}" for author, count in ranked[:10]) or "no one has any"
    message = (
        f"Learning needs 2 authors with at least {MIN_FILES} different files each; in {corpus.source}, {who}"
    )
    message += f", and {len(ranked) - 10} more have no more than that." if len(ranked) > 10 else "."
    if left_out:
        message += f" {len(left_out)} left out, such as {left_out[0].name}: {left_out[0].reason}."
    if corpus.labels is Labels.GIT:
        message += " These labels are from git blame; for a folder per author, use --labels folders."
    raise TooLittleData(" ".join([message, *corpus.warnings]))
