"""Copies within a batch, of known solutions and of past work, and the groups that they join."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from np_core.model.model import Model
from np_core.model.past_work import PastWork
from np_core.scanning.likeness import Alike, Prints, alike_pairs
from np_core.scanning.report import Copies, ScannedFile
from np_core.scanning.results import Copy, FileResult, Group, Likeness
from np_core.scanning.starter_code import given_from, nearly_all_of, shared_file
from np_core.system.arrays import Hashes, union, without

_LEAST_RUNS = 60  # as written, which is about 40 tokens; less is too little for anything to be said
_LEAST_GROUP = 3  # people
_BEYOND_A_TEMPLATE = 0.5  # a share
_ALWAYS_COMMON = 50  # people who have a run


@dataclass(frozen=True)
class _File:
    result: FileResult
    content: str  # a digest
    prints: Prints
    person: int
    is_known: bool


def find_copies(
    scanned: Sequence[ScannedFile],
    model: Model | None,
    base: Hashes,
    known: Sequence[ScannedFile] = (),
    min_share: float | None = None,
) -> Copies:
    """A file that no one claims, or a known solution, is taken for a person's only file."""
    past = model.past_work if model and not model.card.is_stale else None
    authors = model.card.authors if model and past else ()
    files = _comparable(scanned, known, authors, union([base, past.base_runs]) if past else base)
    students = len({file.person for file in files if not file.is_known})
    if not students:
        return Copies()
    people = np.array([*(file.person for file in files), *(past.authors.tolist() if past else ())], np.intp)
    prints = [file.prints for file in files]
    # Neither known solutions that are alike, nor many copies of one, must make what they share common.
    solutions = sum(file.is_known for file in files)
    given = nearly_all_of(students) if solutions else given_from(students)
    common_from = min(given + solutions, _ALWAYS_COMMON)
    found = alike_pairs(prints, past.run_sets() if past else (), people, common_from, min_share)
    # Known solutions come last, so this leaves out the pairs with no student's file.
    alike = [pair for pair in found if not files[pair.first].is_known]
    identical, shared_files = _identical(files, students, given)
    pairs = {(pair.first, pair.second): pair for pair in (*alike, *identical) if pair.second < len(files)}
    copies = [_copy(files[pair.first], files[pair.second], pair) for pair in pairs.values()]
    if past:
        of_past = [pair for pair in alike if pair.second >= len(files)]
        copies += _copies_of_past_work(of_past, pairs.values(), files, past, authors)
    copies.sort(key=most_alike_first)
    return Copies(tuple(copies), shared_files, groups=groups_of(copies))


def most_alike_first(copy: Copy) -> tuple[object, ...]:
    return not copy.is_identical, -copy.share, copy.paths


def _comparable(
    scanned: Sequence[ScannedFile], known: Sequence[ScannedFile], authors: Sequence[str], base: Hashes
) -> list[_File]:
    people: dict[object, int] = {author: number for number, author in enumerate(authors)}
    files = []
    for number, file in enumerate([*scanned, *known]):
        if file.wording is None or len(file.wording.tokens) < _LEAST_RUNS:
            continue
        runs = union([file.landmarks.runs] if file.landmarks else [])
        structure = without(runs, base)
        if len(runs) and not len(structure):  # it is the model's base code
            continue
        person = people.setdefault(file.result.claimed or number, len(people))
        is_known = number >= len(scanned)
        files.append(_File(file.result, file.content, Prints(file.wording, structure), person, is_known))
    return files


def _copy(first: _File, second: _File, pair: Alike) -> Copy:
    is_identical = first.content == second.content
    return Copy(
        (first.result.path, second.result.path),
        1.0 if is_identical else round(pair.share, 3),
        (first.result.claimed, second.result.claimed),
        is_identical,
        is_of_known=second.is_known,
        kind=Likeness.IDENTICAL if is_identical else pair.kind,
        is_flagged=pair.is_flagged,
    )


def _identical(files: Sequence[_File], students: int, given: int) -> tuple[list[Alike], tuple[str, ...]]:
    """Pairs each file with the first that has its text, however short it is and however many there are."""
    by_content: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for number, file in enumerate(files):
        by_content[file.content].setdefault(file.person, number)
    pairs = []
    shared = []
    for first, *others in (holders.values() for holders in by_content.values()):
        holders = sum(not files[number].is_known for number in (first, *others))
        if holders >= given:
            shared.append(shared_file(holders, students, files[first].result.path))
        elif holders:
            pairs += [Alike(first, other, 1.0, Likeness.IDENTICAL, is_flagged=True) for other in others]
    return pairs, tuple(shared)


def _copies_of_past_work(
    of_past: Sequence[Alike],
    of_new: Iterable[Alike],
    files: Sequence[_File],
    past: PastWork,
    authors: Sequence[str],
) -> list[Copy]:
    """Gives at most one for each file and other person, since their template is in all that they wrote."""
    told = set()
    for pair in of_new:
        if pair.is_flagged:
            told |= {(pair.first, files[pair.second].person), (pair.second, files[pair.first].person)}
    copies = []
    for pair in sorted(of_past, key=lambda pair: -pair.share):
        file = files[pair.first].result
        number = pair.second - len(files)
        name = past.catalog.names[number]
        person = int(past.authors[number])
        if (pair.first, person) not in told and _may_copy(file, name, pair.share, authors[person], authors):
            told.add((pair.first, person))
            claimed = file.claimed, authors[person]
            copies.append(Copy((file.path, name), round(pair.share, 3), claimed, is_of_past_work=True))
    return copies


def _may_copy(file: FileResult, name: str, share: float, author: str, authors: Sequence[str]) -> bool:
    """Unless a known person claims it, it may be that very file, or its author's under another name."""
    if file.claimed in authors:
        return True
    parts = PurePosixPath(name).parts
    if PurePosixPath(file.path).parts[-len(parts) :] == parts:
        return False
    if file.claimed is not None and share >= _BEYOND_A_TEMPLATE:
        return True
    return file.seen_in_training or not any(best.author == author for best in file.candidates[:1])


def groups_of(copies: Sequence[Copy]) -> tuple[Group, ...]:
    """Gives the largest first."""
    claimed: dict[str, str | None] = {}
    joined: dict[str, frozenset[str]] = {}  # each file's group
    for copy in copies:
        if copy.is_flagged and len(copy.handed_in) == len(copy.paths):
            claimed.update(zip(copy.paths, copy.claimed, strict=True))
            first, second = (joined.get(path, frozenset([path])) for path in copy.paths)
            if first is not second:
                group = first | second
                joined.update(dict.fromkeys(group, group))
    members = [
        sorted(paths)
        for paths in set(joined.values())
        if len({claimed[path] or path for path in paths}) >= _LEAST_GROUP
    ]
    members.sort(key=lambda paths: (-len(paths), paths))
    return tuple(Group(tuple(paths), tuple(map(claimed.get, paths))) for paths in members)
