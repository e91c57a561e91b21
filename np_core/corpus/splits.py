"""The ways to divide files into folds."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import PurePosixPath

import numpy as np

from np_core.analysis.settings import Labels
from np_core.corpus.samples import Corpus, Sample
from np_core.features.tasks import NO_TASK
from np_core.system.arrays import Indices
from np_core.system.errors import NpError

NEVER_HELD_OUT = -1

_FOLDS = 5
_MAX_GROUP_FOLDS = 10
_LEAST_TASKS = 2
_MOST = 0.6
_Folds = tuple[Indices, tuple[str, ...]]  # each file's, and their names


class Split(StrEnum):
    RANDOM = "random"
    DIRECTORY = "directory"
    TIME = "time"


def chosen_split(split: Split | str, corpus: Corpus, group: str | None) -> Split:
    if split not in tuple(Split):
        raise NpError(f"{split!r} is not a split; choose from {', '.join(Split)}.")
    if group and split != Split.RANDOM:
        raise NpError(f"The group {group!r} and a split by {split} both make the folds; give only one.")
    if split == Split.TIME and corpus.labels is not Labels.GIT:
        raise NpError("A split by time takes its dates from git history, but these labels are not from git.")
    return Split(split)


def group_names(samples: Sequence[Sample], pattern: str) -> list[str]:
    try:
        compiled = re.compile(pattern)
    except re.error as error:
        raise NpError(f"The group {pattern!r} is not a regular expression: {error}.") from error
    names = []
    for sample in samples:
        if not (match := compiled.search(sample.name)):
            raise NpError(f"The group {pattern!r} does not match {sample.name}.")
        names.append(match[1 if compiled.groups else 0] or "")
    if len(set(names)) == 1:
        raise NpError(f"The group {pattern!r} puts every file in {names[0]!r}, so none can be held out.")
    if len(set(names)) == len({sample.name for sample in samples}):
        raise NpError(
            f"The group {pattern!r} makes each file a group of its own, such as {names[0]!r}, so no task is "
            "held out. Capture only the part of a path that names the task."
        )
    return names


def folds_by_group(names: list[str]) -> _Folds:
    groups, numbers = np.unique(names, return_inverse=True)
    count = min(len(groups), _MAX_GROUP_FOLDS)
    return numbers % count, tuple(", ".join(groups[fold::count]) for fold in range(count))


def folds_by_task(tasks: Indices) -> _Folds | None:
    """Gives None unless most files are of one of several tasks. The others are dealt round."""
    count = min(tasks.max(initial=NO_TASK) + 1, _FOLDS)
    if count < _LEAST_TASKS or np.mean(tasks != NO_TASK) < _MOST:
        return None
    folds = np.where(tasks == NO_TASK, np.arange(len(tasks)), tasks) % count
    return folds, tuple(str(fold + 1) for fold in range(count))


def folds_by_directory(samples: Sequence[Sample], labels: Labels) -> _Folds:
    """An author's own folder is only their label, so it is the folders below it that count."""
    start = int(labels is Labels.FOLDERS)
    names = [str(PurePosixPath(*PurePosixPath(sample.name).parts[start:-1])) for sample in samples]
    if len(set(names)) == 1:
        where = "the same place in its author's folder" if start else "one directory"
        raise NpError(f"Every usable file is in {where}, so no directory can be held out.")
    return folds_by_group(names)


def folds_by_time(samples: Sequence[Sample], labels: Indices) -> _Folds:
    """The newer half in periods of like size. The files of one moment stay together."""
    times = np.array([sample.written for sample in samples])
    starts = np.unique(np.quantile(times, np.linspace(0.5, 1, _FOLDS, endpoint=False), method="higher"))
    joined = sorted(times[labels == author].min() for author in np.unique(labels))[1]  # a second author
    starts = starts[starts > joined] if starts[-1] > joined else np.unique(times[times > joined])[:1]
    if not len(starts):
        raise NpError("No usable file is newer than the second author's first, so none can be held out.")
    names = (f"from {datetime.fromtimestamp(start, UTC):%Y-%m-%d}" for start in starts.tolist())
    return np.searchsorted(starts, times, side="right") + NEVER_HELD_OUT, tuple(names)


def folds_by_author(labels: Indices, groups: Indices, seed: int) -> _Folds:
    """Deal each author's files round the folds, duplicates together."""
    by_author = defaultdict(list)
    for index in np.random.default_rng(seed).permutation(len(labels)):
        by_author[labels[index]].append(groups[index])
    fold_of: dict[int, int] = {}
    for author in sorted(by_author):
        for group in by_author[author]:
            fold_of.setdefault(group, len(fold_of) % _FOLDS)
    names = tuple(str(fold + 1) for fold in range(min(_FOLDS, len(fold_of))))
    return np.array([fold_of[group] for group in groups], np.intp), names
