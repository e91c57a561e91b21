"""Copies within a batch, and of past work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import numpy as np

from np_core.features.overlaps import Overlaps, overlaps
from np_core.model.model import Model
from np_core.scanning.report import Copies, ScannedFile
from np_core.scanning.results import Copy
from np_core.system.arrays import Hashes, union, without

# A small share takes many rare runs: the weight, times the square of the share, must reach the last.
_LEAST_SHARE, _LEAST_EVIDENCE = 0.2, 20
_LEAST_OWN_RUNS = 10  # in a file, or in common, for anything to be said
_NO_COINCIDENCE = 100  # runs
_STARTER_STUDENTS = 5  # from so many, a file that most of a class has unchanged was given to them
_LEAST_CLASS = 8
_SPREADS = 3


def is_given(holders: int, everyone: int) -> bool:
    """Whether a file that so many students have is taken for starter code."""
    return holders >= max(_STARTER_STUDENTS, everyone / 2) or holders == everyone > 2


def shared_file(holders: int, everyone: int, path: str) -> str:
    return f"{holders} of {everyone} students handed in the same file as {path}"


def find_copies(scanned: Sequence[ScannedFile], model: Model | None, base: Hashes) -> Copies:
    """A file that no one claims is taken for a person's only file."""
    past = model.past_work if model and not model.card.is_stale else None
    base = union([base, past.base_runs]) if past else base
    own = ((file, without(union([file.landmarks.runs]), base)) for file in scanned if file.landmarks)
    files, runs = (
        zip(*kept, strict=True) if (kept := [it for it in own if len(it[1]) >= _LEAST_OWN_RUNS]) else ((), ())
    )
    if not files:
        return Copies()
    authors = model.card.authors if model and past else ()
    numbers: dict[object, int] = {author: number for number, author in enumerate(authors)}
    people = [
        numbers.setdefault(file.result.claimed or number, len(numbers)) for number, file in enumerate(files)
    ]
    everyone = np.array([*people, *(past.authors.tolist() if past else ())], np.intp)
    identical, shared_files = _identical(files, runs, people)
    copies = {pair: _copy(files[pair[0]], files[pair[1]], 1.0) for pair in identical}
    alike = [*_alike(overlaps(runs, past.run_sets() if past else (), everyone, _LEAST_OWN_RUNS), len(files))]
    for first, second, share in (it for it in alike if it[1] < len(files)):
        copies.setdefault((first, second), _copy(files[first], files[second], share))
    # A copy of someone's file also shares their template with each of their past ones.
    told = {(one, everyone[other]) for pair in copies for one, other in (pair, pair[::-1])}
    for first, second, share in (it for it in alike if it[1] >= len(files)):
        assert past
        name, author = past.catalog.names[second - len(files)], authors[everyone[second]]
        if (first, everyone[second]) not in told and _may_copy(files[first], name, author, authors):
            told.add((first, everyone[second]))
            file = files[first].result
            copies[first, second] = Copy(
                (file.path, name), share, (file.claimed, author), is_of_past_work=True
            )
    ordered = sorted(copies.values(), key=lambda copy: (not copy.is_identical, -copy.share, copy.paths))
    return Copies(tuple(ordered), shared_files)


def _copy(first: ScannedFile, second: ScannedFile, share: float) -> Copy:
    one, other = first.result, second.result
    return Copy((one.path, other.path), share, (one.claimed, other.claimed), first.content == second.content)


def _may_copy(file: ScannedFile, name: str, author: str, authors: Sequence[str]) -> bool:
    """Unless a known person claims it, it may be that very file, or its author's under another name."""
    result = file.result
    is_same_file = PurePosixPath(result.path).parts[-len(parts := PurePosixPath(name).parts) :] == parts
    is_theirs = any(it.author == author for it in result.candidates[:1]) and not result.seen_in_training
    return result.claimed in authors or not (is_same_file or is_theirs)


def _identical(
    files: Sequence[ScannedFile], runs: Sequence[Hashes], people: Sequence[int]
) -> tuple[list[tuple[int, int]], tuple[str, ...]]:
    """In their text or, if long, in their form. However many there are, each is paired with the first."""
    groups: defaultdict[str | bytes, dict[int, int]] = defaultdict(dict)
    for number, (file, own) in enumerate(zip(files, runs, strict=True)):
        groups[own.tobytes() if len(own) >= _NO_COINCIDENCE else file.content].setdefault(
            people[number], number
        )
    pairs, shared, everyone = [], [], len(set(people))
    for first, *others in (group.values() for group in groups.values()):
        if is_given(len(others) + 1, everyone):
            shared.append(shared_file(len(others) + 1, everyone, files[first].result.path))
        else:
            pairs += [(first, other) for other in others]
    return pairs, tuple(shared)


def _alike(found: Overlaps, count: int) -> Iterator[tuple[int, int, float]]:
    """The most alike first. A task that leaves little choice raises the bar."""
    nearest = np.zeros(count)
    for files in (found.firsts, found.seconds):
        np.maximum.at(nearest, files[files < count], found.shares[files < count])
    low, middle = np.quantile(nearest, [0.16, 0.5]) if count >= _LEAST_CLASS else (0, 0)
    bar = np.clip(middle + _SPREADS * (middle - low), _LEAST_SHARE, 0.8)
    is_enough = found.weights * found.shares**2 >= _LEAST_EVIDENCE
    chosen = np.flatnonzero(is_enough & (found.shares >= bar))
    for pair in chosen[np.argsort(-found.shares[chosen], kind="stable")]:
        yield int(found.firsts[pair]), int(found.seconds[pair]), round(float(found.shares[pair]), 2)
