"""The HTML report's cases: all that concerns one person, with every mention of another marked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from np_core.reporting import claim_words
from np_core.reporting.names import NameFinder
from np_core.scanning.claims import Check, Claim
from np_core.scanning.exhibits import CopyExhibit, Span
from np_core.scanning.report import Report, ScannedFile
from np_core.scanning.results import CommitResult, Copy


@dataclass(frozen=True)
class Side:
    path: str
    claimed: str | None
    text: str | None
    lines: tuple[int, ...]


@dataclass(frozen=True)
class CaseCopy:
    copy: Copy
    own: Side
    other: Side


@dataclass(frozen=True)
class Case:
    number: int
    claim: Claim | None  # None for a file that no one claims
    files: Sequence[tuple[int, ScannedFile]]  # each with its number in the overview
    copies: Sequence[CaseCopy]
    commits: Sequence[CommitResult]

    @property
    def person(self) -> str | None:
        return self.claim.claimed if self.claim else None

    @property
    def state(self) -> Check | None:
        return claim_words.state(self.claim) if self.claim else None

    @property
    def has_passages(self) -> bool:
        return any(entry.result.passages for _, entry in self.files)

    @property
    def is_disguised(self) -> bool:
        return any(entry.result.possibly_disguised for _, entry in self.files)

    @property
    def is_flagged(self) -> bool:
        return self.state is Check.MISMATCH or self.has_passages or bool(self.copies) or self.is_disguised


class Cases:
    def __init__(self, report: Report) -> None:
        self._report = report
        files, copies = defaultdict(list), defaultdict(list)
        for number, entry in enumerate(report.by_urgency(), 1):
            files[entry.result.claimed or number].append((number, entry))
        for copy, exhibit in zip(report.copies, report.copy_exhibits, strict=False):
            first, second = _sides(copy, exhibit)
            copies[first.path].append(CaseCopy(copy, first, second))
            copies[second.path] += [CaseCopy(copy, second, first)] * (not copy.is_of_past_work)
        claims: dict[str | int, Claim] = {claim.claimed: claim for claim in report.claims}
        found = [
            Case(
                number,
                claims.get(key),
                files[key],
                [copy for _, entry in files[key] for copy in copies[entry.result.path]],
                [commit for commit in report.commits if commit.claimed == key],
            )
            for number, key in enumerate([*dict.fromkeys([*files, *claims])], 1)
        ]
        self.all = sorted(found, key=lambda case: (case.state is not Check.MISMATCH, not case.is_flagged))
        self.of_path = {entry.result.path: case for case in found for _, entry in case.files}

    def mentions(self, text: str, person: str | None, is_theirs: bool = True) -> list[Span]:
        """Of anyone else, in comments and strings. In another's file, any signature or number is one."""
        return self._finder.others_in(text, person, with_traces=not is_theirs) if person else []

    @cached_property
    def _finder(self) -> NameFinder:
        paths = [entry.result.path for entry in self._report.entries]
        return NameFinder({name: name for name in self._report.people}, self._report.spellings, paths)


def _sides(copy: Copy, exhibit: CopyExhibit) -> list[Side]:
    lines = [tuple(line for stretch in exhibit.stretches for line in stretch[side]) for side in (0, 1)]
    return [*map(Side, copy.paths, copy.claimed, exhibit.texts, lines)]
