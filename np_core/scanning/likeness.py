"""How alike each two files are in three views, and whether chance could give that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from np_core.features.as_written import Wording
from np_core.features.overlaps import Overlap, Overlaps, cosines, overlaps
from np_core.scanning.results import Likeness
from np_core.system.arrays import Floats, Hashes, Indices


class _View(NamedTuple):
    least_part: float
    least_evidence: float  # the weight that a pair shares, lowered by all that it does not share
    is_as_written: bool = True
    steepness: int = 1  # of that lowering
    steepness_among_few: int = 1


# Set on the courses of 2017, and on Code Jam's first four challenges.
_VIEWS = {
    Likeness.WRITTEN: _View(least_part=0.3, least_evidence=90),
    Likeness.ODDITIES: _View(least_part=0.4, least_evidence=80),
    # `strict` makes honest solutions to a small task much alike, and a disguised copy nearly the same.
    Likeness.STRUCTURE: _View(
        least_part=0.2, least_evidence=35, is_as_written=False, steepness=2, steepness_among_few=6
    ),
}
_LEAST_CLASS = 8  # files, for the class to set the bar
_SHOWS_THE_OBVIOUS = 12  # files; among fewer, the obvious solution may be only two students'
_SPREADS = 3
_HIGHEST_BAR = 0.8
_IN_A_SHORT_COPY = 30  # the weight of oddities that is enough, where two files have few others
_WHOLE_PROGRAM = 100  # runs of `strict`; with fewer, most of the code may just not be called yet
_LEAST_AGREEMENT = 0.1
_ODDITIES_IN_SHARE = 1 / 3
_MOST_LISTED = 20  # for a file in each view, so that the work stays in step with the class's size
_NO_OVERLAP = Overlap()


class Prints(NamedTuple):
    """What a file is compared by."""

    wording: Wording
    structure: Hashes  # the runs of its `strict` form


class Alike(NamedTuple):
    first: int
    second: int  # past files are numbered after the new ones
    share: float
    kind: Likeness
    is_flagged: bool


def alike_pairs(
    new: Sequence[Prints],
    past: Sequence[Hashes],
    people: Indices,
    common_from: int,
    least_share: float | None,
) -> Iterator[Alike]:
    """Yields the flagged pairs, and any others from `least_share`. Past work has only a structure."""
    writers = people[: len(new)]
    found = {
        Likeness.WRITTEN: overlaps([file.wording.tokens for file in new], (), writers, common_from),
        Likeness.ODDITIES: overlaps([file.wording.oddities for file in new], (), writers, common_from),
        Likeness.STRUCTURE: overlaps([file.structure for file in new], past, people, common_from),
    }
    flagged = {kind: _beyond_chance(found[kind], view, people, len(new)) for kind, view in _VIEWS.items()}
    oddities = found[Likeness.ODDITIES]
    flagged[Likeness.ODDITIES] |= oddities.pairs(
        (oddities.shares >= _HIGHEST_BAR) & (oddities.weights >= _IN_A_SHORT_COPY)
    )
    pairs = set().union(*flagged.values())
    if least_share is not None:
        pairs = pairs.union(*(of_view.nearest_pairs(_MOST_LISTED) for of_view in found.values()))
    structures = found[Likeness.STRUCTURE].of_pairs(pairs)
    for pair in sorted(flagged[Likeness.STRUCTURE]):
        if pair[1] >= len(new):
            yield Alike(*pair, structures[pair].share, Likeness.STRUCTURE, is_flagged=True)
    of_new = sorted(pair for pair in pairs if pair[1] < len(new))
    for pair, share in zip(of_new, _shares_as_written(new, writers, of_new), strict=True):
        structure = structures.get(pair, _NO_OVERLAP)
        kinds = [kind for kind in _VIEWS if pair in flagged[kind]]
        if kinds == [Likeness.STRUCTURE]:
            yield Alike(*pair, max(share, structure.share), Likeness.STRUCTURE, is_flagged=True)
        elif kinds and not _is_only_unused_code(new[pair[0]], new[pair[1]], structure):
            yield Alike(*pair, share, kinds[0], is_flagged=True)
        elif least_share is not None and share >= least_share:
            yield Alike(*pair, share, Likeness.WRITTEN, is_flagged=False)


def _shares_as_written(
    files: Sequence[Prints], people: Indices, pairs: Sequence[tuple[int, int]]
) -> list[float]:
    tokens = cosines([file.wording.tokens for file in files], people, pairs)
    oddities = cosines([file.wording.oddities for file in files], people, pairs)
    return list(map(float, tokens + _ODDITIES_IN_SHARE * (oddities - tokens)))


def _is_only_unused_code(first: Prints, second: Prints, structure: Overlap) -> bool:
    """Two programs that work differently may both carry a template or a library, which `strict` drops."""
    is_whole = min(len(first.structure), len(second.structure)) >= _WHOLE_PROGRAM
    return is_whole and structure.part < _LEAST_AGREEMENT


def _beyond_chance(found: Overlaps, view: _View, people: Indices, new_files: int) -> set[tuple[int, int]]:
    """A task that leaves little choice raises the bar. The files least like any other show that."""
    nearest = np.zeros(new_files)
    for files in (found.firsts, found.seconds):
        np.maximum.at(nearest, files[files < new_files], found.parts[files < new_files])
    low, middle = np.quantile(nearest, [0.16, 0.5]) if new_files >= _LEAST_CLASS else (0, 0)
    bar = np.clip(middle + _SPREADS * (middle - low), view.least_part, _HIGHEST_BAR)
    is_among_few = (found.seconds < new_files) & (new_files < _SHOWS_THE_OBVIOUS)
    steepness = np.where(is_among_few, view.steepness_among_few, view.steepness)
    evidence = found.weights * (found.shares * found.parts) ** steepness
    if view.is_as_written:
        evidence = _with_other_pieces(evidence, found, people)
    return found.pairs((found.parts >= bar) & (evidence >= view.least_evidence))


def _with_other_pieces(evidence: Floats, found: Overlaps, people: Indices) -> Floats:
    """Sums it over the files of two people that lie wholly in the other's, since a copy may be split up."""
    is_piece = found.parts >= _HIGHEST_BAR
    ones, others = np.sort([people[found.firsts], people[found.seconds]], axis=0)
    _, couples = np.unique(ones * (people.max() + 1) + others, return_inverse=True)
    sums = np.bincount(couples, np.where(is_piece, evidence, 0))
    return np.where(is_piece, sums[couples], evidence)
