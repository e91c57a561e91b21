"""A corpus made ready for learning: analysed, without starter code, and split into folds."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.analyser import Analysis, Source, Status, Wanted, analyse
from np_core.analysis.base_code import BaseCode, read_base_code
from np_core.analysis.excerpts import Share
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.samples import Corpus, LeftOut, Sample, TooLittleData
from np_core.corpus.splits import (
    NEVER_HELD_OUT,
    Split,
    folds_by_author,
    folds_by_directory,
    folds_by_group,
    folds_by_task,
    folds_by_time,
    group_names,
)
from np_core.features.channels import Channel, channels_of
from np_core.features.extraction import Features, Learner
from np_core.features.fingerprints import Fingerprints, fingerprint
from np_core.features.ngrams import MIN_SHINGLES
from np_core.features.tasks import find_tasks
from np_core.model.background.crowd import background
from np_core.model.background.experience import Experience
from np_core.model.background.kinds import KindOfWork, main_language
from np_core.model.past_work import MOST_FILES
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.queries.syntax import grouped
from np_core.system.arrays import Hashes, Indices, places_in, repeated, union, without
from np_core.system.errors import NpError
from np_core.system.languages import Language
from np_core.system.progress import Progress

MAX_AUTHORS = 2**16

_FILES_WITHOUT_BACKGROUND = 3  # a habit shows in two files, and a third must be held out
_FILES_IN_A_BLOCK = 2_000

_Channel = TypeVar("_Channel", bound=Channel)


@dataclass(frozen=True)
class Dataset:
    authors: tuple[str, ...]
    samples: tuple[Sample, ...]
    labels: Indices
    learner: Learner
    features: dict[Channel, list[Features]]
    templates: tuple[Template, ...]
    habits: tuple[Hashes, ...]
    fingerprints: Fingerprints
    duplicate_groups: Indices
    folds: Indices
    fold_names: tuple[str, ...]
    base: BaseCode
    left_out: tuple[LeftOut, ...]
    partial: tuple[LeftOut, ...]  # used, with the reason why each is partial
    is_learned: NDArray[np.bool_]  # a pruned file is still tested, or the hardest would be missing
    is_program: NDArray[np.bool_]
    is_history: bool
    languages: tuple[Language, ...]
    project_marks: tuple[Hashes, ...]  # less those that many projects have
    split: Split = Split.RANDOM

    @cached_property
    def is_tested(self) -> NDArray[np.bool_]:
        """An author's only file cannot be, nor by time one whose author had none before."""
        if self.split is Split.TIME:
            is_known = np.zeros(len(self.labels), bool)
            for fold in range(len(self.fold_names)):
                is_known |= (self.folds == fold) & np.isin(self.labels, self.labels[self.trained_on(fold)])
            return is_known
        pairs = np.unique([self.labels, self.duplicate_groups], axis=1)
        return np.not_equal(self.folds, NEVER_HELD_OUT) & (np.bincount(pairs[0])[self.labels] > 1)

    @cached_property
    def kind(self) -> KindOfWork:
        return KindOfWork.of(self.languages, self.habits, self.is_program.tolist())

    @cached_property
    def are_colleagues(self) -> bool:
        """Says whether most files belong to a project that another of the authors works on too."""
        by_author = grouped(zip(self.labels.tolist(), self.project_marks, strict=True))
        shared = repeated(map(union, by_author.values()), 2)
        sharing = sum(bool(places_in(shared, marks)[1].any()) for marks in self.project_marks)
        return len(self.authors) > 1 and (self.is_history or 2 * sharing > len(self.samples))

    @cached_property
    def experience(self) -> Experience:
        return self.kind.experience(self.are_colleagues)

    @property
    def is_expected_to_drift(self) -> bool:
        """Says whether new work will mostly be of a later homework or of another project."""
        mixture = self.kind.mixture
        in_own_projects = 0 if self.are_colleagues else mixture.project * (1 - self.kind.program_share)
        return mixture.coursework + in_own_projects > 0.5

    def writers_of_each(self, rows: Indices) -> dict[Language, tuple[int, ...]]:
        pairs = sorted({(self.languages[row], int(self.labels[row])) for row in rows})
        return {language: tuple(own) for language, own in grouped(pairs).items()}

    @property
    def is_owned(self) -> NDArray[np.bool_]:
        """An attack rewrites a whole file, so it can stand only for the file's owner."""
        return np.array([sample.is_owner for sample in self.samples])

    def by_time(self) -> "Dataset":
        folds, names = folds_by_time(self.samples, self.labels)
        return replace(self, folds=folds, fold_names=names, split=Split.TIME)

    def held_out(self, fold: int) -> Indices:
        return np.flatnonzero((self.folds == fold) & self.is_tested)

    def trained_on(self, fold: int) -> Indices:
        """Every file outside a fold, or by time before it, but for the copies of those inside it."""
        is_apart = (
            ~np.isin(self.duplicate_groups, self.duplicate_groups[self.folds == fold]) & self.is_learned
        )
        return np.flatnonzero(is_apart & (self.folds < fold) if self.split is Split.TIME else is_apart)

    def require_rivals(self, purpose: str) -> None:
        if len(self.authors) < 2:
            raise TooLittleData(f"{purpose} needs at least 2 authors, and there is only {self.authors[0]}.")
        if not self.is_tested.any():
            when = ", from different times" if self.split is Split.TIME else ""
            raise TooLittleData(f"{purpose} holds files out, so someone must have 2 different ones{when}.")

    def author_templates(self, rows: Indices) -> tuple[Template, ...]:
        """One for each author, from these files."""
        files = defaultdict(list)
        for row in rows:
            files[self.labels[row]].append(self.templates[row])
        return tuple(Template.shared_by(files[author]) for author in np.arange(len(self.authors)))

    @property
    def main_author_share(self) -> float:
        """Of the files that are tested, if any is."""
        labels = self.labels[self.is_tested] if self.is_tested.any() else self.labels
        return float(np.bincount(labels).max() / len(labels))


def keeps_past_work(corpus: Corpus) -> bool:
    return corpus.labels is not Labels.GIT and len(corpus.samples) <= MOST_FILES


def analyse_corpus(
    corpus: Corpus,
    forms: Sequence[Form],
    settings: Settings,
    progress: Progress | None,
    learner: Learner = Learner.LINEAR,
    findings: bool = False,
    as_hidden: bool = False,
) -> list[Analysis]:
    if settings.group:
        group_names(corpus.samples, settings.group)  # fail before the long part
    _learnable(corpus, Counter(sample.author for sample in corpus.samples), corpus.left_out, learner)
    files = {
        sample.name: Source(sample.path, sample.content, writers=sample.writers) for sample in corpus.samples
    }
    wanted = Wanted(
        tuple(forms),
        learner,
        findings=findings,
        habits=True,
        template=True,
        landmarks=keeps_past_work(corpus),
        as_hidden=as_hidden,
    )
    found = _in_blocks(analyse(list(files.values()), wanted, settings, progress))
    analyses = dict(zip(files, found, strict=True))
    return [analyses[sample.name] for sample in corpus.samples]


def _in_blocks(analyses: Iterator[Analysis]) -> Iterator[Analysis]:
    """Moves the features of many files into one array for each channel.

    The memory of a channel that has been learned can then serve the next, which small gaps could not.
    """
    while block := list(islice(analyses, _FILES_IN_A_BLOCK)):
        _join_by_channel([analysis.features for analysis in block])
        _join_by_channel([analysis.lexical for analysis in block])
        yield from block


def _join_by_channel(files: Sequence[dict[_Channel, Features]]) -> None:
    for channel in {channel for file in files for channel in file}:
        holders = [file for file in files if channel in file]
        joined = np.concatenate([file[channel] for file in holders])
        for file in holders:
            length = len(file[channel])
            file[channel] = joined[:length]
            joined = joined[length:]


def make_dataset(
    corpus: Corpus,
    analyses: Sequence[Analysis],
    forms: Sequence[Form],
    settings: Settings,
    learner: Learner = Learner.LINEAR,
    split: Split = Split.RANDOM,
    pruned: Collection[tuple[str, str]] = (),
) -> Dataset:
    """`pruned` has the name and the author of each sample that must not be learned."""
    base = read_base_code(forms, learner, settings)
    left_out = list(corpus.left_out)
    usable: list[tuple[Sample, Analysis | Share, Hashes]] = []
    for sample, analysis in zip(corpus.samples, analyses, strict=True):
        own = analysis if sample.is_owner and not analysis.shares else analysis.shares.get(sample.author)
        if analysis.status is Status.SKIPPED or not analysis.has_standard_library:
            left_out.append(LeftOut(sample.name, str(analysis.reason)))
        elif own is None or len(without(own.shingles, base.shingles)) < MIN_SHINGLES:
            whose = "of any one author" if sample.writers else "of its own"
            left_out.append(LeftOut(sample.name, f"it has too little code {whose}"))
        else:
            # Every share has the whole file's fingerprint, so they are held out together.
            usable.append((sample, own, without(analysis.shingles, base.shingles)))
    fingerprints, groups = fingerprint(
        [features for *_, features in usable], [sample.author for sample, *_ in usable]
    )
    distinct = Counter(
        author
        for author, _ in {(sample.author, group) for (sample, *_), group in zip(usable, groups, strict=True)}
    )
    authors = _learnable(corpus, distinct, left_out, learner)
    numbers = {author: number for number, author in enumerate(authors)}
    kept = [index for index, (sample, *_) in enumerate(usable) if sample.author in numbers]
    left_out += [
        LeftOut(sample.name, f"its author has fewer than {_FILES_WITHOUT_BACKGROUND} different files")
        for sample, *_ in usable
        if sample.author not in numbers
    ]
    problems = {
        sample.name: analysis.overall_reason
        for sample, analysis in zip(corpus.samples, analyses, strict=True)
        if analysis.overall_reason
    }
    # A file teaches a view that failed on it nothing, and still teaches the others.
    nothing = learner.no_features()
    samples = tuple(usable[index][0] for index in kept)
    found = [usable[index][1] for index in kept]
    by_name = {sample.name: analysis for sample, analysis in zip(corpus.samples, analyses, strict=True)}
    files = [by_name[sample.name] for sample in samples]
    used = {sample.name for sample in samples}
    labels = np.array([numbers[sample.author] for sample in samples], np.intp)
    if split is Split.TIME:
        folds, fold_names = folds_by_time(samples, labels)
    elif split is Split.DIRECTORY:
        folds, fold_names = folds_by_directory(samples, corpus.labels)
    elif settings.group:
        folds, fold_names = folds_by_group(group_names(samples, settings.group))
    else:
        by_author = folds_by_author(labels, groups[kept], settings.seed)
        folds, fold_names = _folds_by_task(files, base, labels, corpus) or by_author
    return Dataset(
        authors,
        samples,
        labels,
        learner,
        {
            channel: [base.removed_from(channel, item.channels.get(channel, nothing)) for item in found]
            for channel in channels_of(forms, learner)
        },
        tuple(item.template for item in found),
        # An owner answers for the whole file, or its includes and the like would seem rare in the project.
        tuple(
            file.habits if sample.is_owner else item.habits
            for sample, file, item in zip(samples, files, found, strict=True)
        ),
        fingerprints.rows(np.array(kept)),
        groups[kept],
        folds,
        fold_names,
        base,
        _once_each(left for left in left_out if left.name not in used),
        _once_each(LeftOut(name, problems[name]) for name in used & problems.keys()),
        np.array([(sample.name, sample.author) not in pruned for sample in samples]),
        np.array([file.is_program for file in files]),
        corpus.labels is Labels.GIT,
        tuple(file.language for file in files),
        tuple(background(file.language).telling(file.project_marks) for file in files),
        split,
    )


def _folds_by_task(
    files: Sequence[Analysis], base: BaseCode, labels: Indices, corpus: Corpus
) -> tuple[Indices, tuple[str, ...]] | None:
    """Only a model with a joint verdict has the features that show a task."""
    if corpus.labels is Labels.GIT or not all(file.lexical for file in files):
        return None
    features = [
        base.removed_from(Form.STANDARD, file.features.get(Form.STANDARD, union([]))) for file in files
    ]
    crowd = background(main_language([file.language for file in files]))
    return folds_by_task(find_tasks(features, labels, crowd.task_weights))


def _once_each(files: Iterable[LeftOut]) -> tuple[LeftOut, ...]:
    return tuple(file for _, file in sorted({file.name: file for file in files}.items()))


def _learnable(
    corpus: Corpus, counts: Counter[str], left_out: Sequence[LeftOut], learner: Learner
) -> tuple[str, ...]:
    """The authors. Only the linear learner has the background to start from."""
    least_authors, least_files = (1, 1) if learner is Learner.LINEAR else (2, _FILES_WITHOUT_BACKGROUND)
    authors = tuple(sorted(author for author, count in counts.items() if count >= least_files))
    if len(authors) > MAX_AUTHORS:
        raise NpError(f"{corpus.source} has {len(authors):,} authors; a model holds at most {MAX_AUTHORS:,}.")
    if len(authors) >= least_authors:
        return authors
    message = f"{corpus.source} has no file to learn from."
    if ranked := sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])):
        who = ", ".join(f"{author} has {count}" for author, count in ranked[:10])
        message = f"The {learner} learner needs 2 authors with at least {least_files} different files each; "
        message += f"in {corpus.source}, {who}"
        message += f", and {len(ranked) - 10} more have no more than that." if len(ranked) > 10 else "."
    if left_out:
        message += f" {len(left_out)} left out, such as {left_out[0].name}: {left_out[0].reason}."
    if corpus.labels is Labels.GIT:
        message += " These labels are from git blame; for a folder per author, use --labels folders."
    raise TooLittleData(" ".join([message, *corpus.warnings]))
