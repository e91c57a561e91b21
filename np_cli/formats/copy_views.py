"""A report's copies as its HTML shows them: in groups, in pairs, and each from either side."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from np_cli.formats.listings import LineMark, line_marks
from np_core.scanning.exhibits import CopyExhibit, Lines
from np_core.scanning.report import Report
from np_core.scanning.results import Copy, Group


@dataclass(frozen=True)
class Side:
    path: str
    claimed: str | None
    text: str | None
    stretches: tuple[Lines, ...]
    alike: Lines
    starter_lines: Lines

    @property
    def marks(self) -> dict[int, LineMark]:
        return line_marks(self.stretches, self.alike, self.starter_lines)


@dataclass(frozen=True)
class CopyView:
    """A copy as seen from one of its files, in whose order the stretches are."""

    copy: Copy
    own: Side
    other: Side


class GroupView(NamedTuple):
    group: Group
    copies: list[Copy]  # that join it


class CopyViews:
    MOST_ROWS = 500  # of a table of pairs; a low --min-share lists thousands

    def __init__(self, report: Report) -> None:
        self.of_path: defaultdict[str, list[CopyView]] = defaultdict(list)  # the flagged ones
        self.unflagged: list[CopyView] = []
        self.groups = [GroupView(group, []) for group in report.groups]
        self.pairs: list[Copy] = []  # flagged, and within no group
        self.group_of = {path: view for view in self.groups for path in view.group.paths}
        exhibits = report.copy_exhibits[: len(report.copies)]
        for copy, exhibit in zip_longest(report.copies, exhibits):
            exhibit = exhibit or CopyExhibit()
            if not copy.is_flagged:
                self.unflagged.append(_seen_from(0, copy, exhibit))
                continue
            for side, path in enumerate(copy.handed_in):
                self.of_path[path].append(_seen_from(side, copy, exhibit))
            first, second = (self.group_of.get(path) for path in copy.paths)
            if first and first is second:
                first.copies.append(copy)
            else:
                self.pairs.append(copy)


def _seen_from(own: int, copy: Copy, exhibit: CopyExhibit) -> CopyView:
    stretches = sorted(exhibit.stretches, key=lambda stretch: stretch[own])
    sides = [
        Side(
            copy.paths[side],
            copy.claimed[side],
            exhibit.texts[side],
            tuple(stretch[side] for stretch in stretches),
            exhibit.alike[side],
            exhibit.starter_lines[side],
        )
        for side in (own, 1 - own)
    ]
    return CopyView(copy, *sides)
