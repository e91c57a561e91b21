"""Scores the background's people with counts that lack them, as a user's will be scored.

Known and questioned files are never of one homework or personal project.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from models.background_kinds import MIXTURES
from models.background_sources import Community, File
from np_core.features.channels import CHANNELS, Channel, Lexical
from np_core.features.tasks import LEAST_WRITERS
from np_core.model.background.experience import Strangers
from np_core.model.background.projection import Projection, Vectors
from np_core.model.background.rates import Mixture, Rates
from np_core.model.evidence.combination import ByChannel
from np_core.model.linear.centroids import fit_centroids
from np_core.model.linear.fitting import Prior, fit_profiles
from np_core.rewrite.queries.syntax import grouped
from np_core.system.arrays import Floats, Indices, union
from np_core.system.languages import Language

STRANGER = -1

_KNOWN_FILES = (1, 2, 3, 5, 7)
_LONE_TRIALS = 120  # in a community, at most
_STRANGERS = 12  # for each lone person
_FILES_TOGETHER = 4
_CLASS = 80

_People = Sequence[Sequence[File]]


@dataclass(frozen=True)
class Table:
    """Has a row for each questioned file, and a column for each known person."""

    scores: ByChannel
    writers: Indices
    people: Indices  # the same for the files of one person, even if they are a stranger


@dataclass(frozen=True)
class ClassTrial:
    held_out: Table  # known files, each scored without itself
    later: list[Table]  # one for each task, or one for all
    next_work: list[int]  # the numbers of those that are of the next homework or another project
    has_tasks: bool


@dataclass
class Trials:
    alone: list[Table] = field(default_factory=list)
    among_many: list[ClassTrial] = field(default_factory=list)


class Examiner:
    def __init__(
        self, rates: Mapping[Channel, Rates], projection: Projection, mixture: Mixture, language: Language
    ) -> None:
        self._rates, self._projection, self._mixture = rates, projection, mixture
        self._origin = projection.origin(language, mixture, union([]))

    def scores(self, known: _People, questioned: Sequence[File]) -> ByChannel:
        files = [file for own in known for file in own]
        rows, labels = np.arange(len(files)), np.repeat(np.arange(len(known)), [*map(len, known)])
        identity, nothing = self._projection.identity, union([])
        layout = fit_centroids(
            identity, self._vectors(files), self._origin, nothing, rows, labels, len(known)
        )
        scores: dict[Channel, Floats] = {Lexical.LAYOUT: layout.of_vectors(self._vectors(questioned))}
        for channel, rates in self._rates.items():
            features = [file.analysis.channels[channel] for file in files]
            profiles = fit_profiles(Prior(channel, rates, self._mixture), features, rows, labels, len(known))
            each = (profiles.score(file.analysis.channels[channel]) for file in questioned)
            scores[channel] = np.array([found.by_author for found in each])
        return {channel: scores[channel] for channel in CHANNELS}

    def _vectors(self, files: Sequence[File]) -> Vectors:
        return np.array([self._projection.of(file.analysis.lexical[Lexical.LAYOUT]) for file in files])


def run_trials(
    community: Community, language: Language, rates: Mapping[Channel, Rates], projection: Projection
) -> Trials:
    examiner, draw = Examiner(rates, projection, MIXTURES[community.strangers], language), Random(0)
    people = [*community.people.values()]
    if len(people) < 2:
        return Trials()
    is_gathered = community.strangers in (Strangers.CLASSMATES, Strangers.OTHER_PROJECTS)
    splits = [split for own in people for split in _splits(own, is_gathered, draw)]
    lone = draw.sample(splits, min(len(splits), _LONE_TRIALS))
    classes = grouped((split.turn, split) for split in draw.sample(splits, len(splits))).values()
    return Trials(
        [_alone(examiner, split, people, draw) for split in lone],
        [_among_many(examiner, members[:_CLASS]) for members in classes if len(members) >= LEAST_WRITERS],
    )


@dataclass(frozen=True)
class _Split:
    """One way to divide a person's files."""

    turn: int | str  # those with the same can make a class
    person: Sequence[File]
    known: Sequence[File]
    questioned: Sequence[File]


def _splits(files: Sequence[File], is_gathered: bool, draw: Random) -> Iterator[_Split]:
    """`is_gathered` says that several files have one subject."""
    if not is_gathered:
        for size in (size for size in _KNOWN_FILES if size < len(files)):
            shuffled = draw.sample(files, len(files))
            yield _Split(size, files, shuffled[:size], shuffled[size:][:_FILES_TOGETHER])
        return
    subjects = grouped((file.subject, file) for file in sorted(files, key=lambda file: file.subject))
    for number, (subject, known) in enumerate(subjects.items()):
        if not known[0].task:
            yield from [_Split(number, files, known, others)] if (others := _without(files, subject)) else []
        elif later := [file for file in files if file.subject > subject]:
            yield _Split(subject, files, known, later)


def _without(files: Sequence[File], subject: str) -> list[File]:
    return [file for file in files if file.subject != subject]


def _alone(examiner: Examiner, split: _Split, people: _People, draw: Random) -> Table:
    """Some classmates' files are of the known files' own tasks."""
    known = draw.sample(split.known, min(len(split.known), draw.choice(_KNOWN_FILES)))
    others = [files for files in people if files is not split.person]
    strangers = draw.sample(others, min(len(others), _STRANGERS))
    groups = [_on_one_subject(files, draw) for files in (split.questioned, *strangers)]
    numbers = np.repeat(np.arange(len(groups)), [*map(len, groups)])
    scores = examiner.scores([known], [file for group in groups for file in group])
    return Table(scores, np.where(numbers == 0, 0, STRANGER), numbers)


def _on_one_subject(files: Sequence[File], draw: Random) -> list[File]:
    subject = draw.choice(files).subject
    together = [file for file in files if file.subject == subject]
    if len({file.subject for file in files}) == len(files):
        together = list(files)
    return draw.sample(together, min(len(together), _FILES_TOGETHER))


def _among_many(examiner: Examiner, members: Sequence[_Split]) -> ClassTrial:
    questioned = [(file, writer) for writer, split in enumerate(members) for file in split.questioned]
    scores = examiner.scores([split.known for split in members], [file for file, _ in questioned])
    writers = np.array([writer for _, writer in questioned])
    has_tasks = bool(questioned[0][0].task)
    files = [file for file, _ in questioned]
    by_task = grouped(
        ((file.subject, file.task) if has_tasks else ("", ""), row) for row, file in enumerate(files)
    )
    tasks = {task: rows for task, rows in by_task.items() if len(rows) >= LEAST_WRITERS}
    later = [
        Table({channel: table[rows] for channel, table in scores.items()}, writers[rows], writers[rows])
        for rows in tasks.values()
    ]
    next_work = [number for number, (subject, _) in enumerate(tasks) if subject == min(tasks)[0]]
    return ClassTrial(_held_out(examiner, members), later, next_work, has_tasks)


def _held_out(examiner: Examiner, members: Sequence[_Split]) -> Table:
    """Holds out each task in turn, as training does; where there are no tasks, each person's last file."""
    tables = []
    for task in sorted({file.task for split in members for file in split.known}):
        last = [[file for file in split.known if file.task == task][-1:] for split in members]
        pairs = zip(members, last, strict=True)
        known = [[it for it in split.known if not any(it is file for file in own)] for split, own in pairs]
        learned = [number for number, files in enumerate(known) if files]
        tested = [number for number, own in enumerate(last) if own]
        scores = {channel: np.full((len(tested), len(members)), -np.inf) for channel in CHANNELS}
        if learned:
            found = examiner.scores([known[it] for it in learned], [last[it][0] for it in tested])
            for channel, table in scores.items():
                table[:, learned] = found[channel]
        tables.append(Table(scores, np.where(np.isin(tested, learned), tested, STRANGER), np.array(tested)))
    return Table(
        {channel: np.concatenate([table.scores[channel] for table in tables]) for channel in CHANNELS},
        np.concatenate([table.writers for table in tables]),
        np.concatenate([table.people for table in tables]),
    )
