"""The geometry of the HTML report's plot, its confusion matrix and its pictures of groups."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from np_core.attacks.report_parts import Aim
from np_core.scanning.report import HeldOutAccuracy, Report
from np_core.scanning.results import AttackStatus, Copy, Group

WIDTH, HEIGHT = 560, 220  # of the plot's area

_MOST_PAIRS = 10
_MOST_LINKS = 300  # in a picture; more would only fill it
_LEAST_RADIUS = 45
_RADIUS_PER_FILE = 4.5  # keeps the numbered dots of a large group apart
_DOT_MARGIN = 14


@dataclass(frozen=True)
class Curve:
    form: Aim
    path: str  # for SVG
    tested: int
    shares: tuple[float, ...]  # that still hold at each tick


@dataclass(frozen=True)
class Plot:
    ticks: dict[int, float]  # a number of queries, and its place
    curves: tuple[Curve, ...]


@dataclass(frozen=True)
class Matrix:
    authors: tuple[str, ...]
    counts: dict[tuple[int, int], int]  # by the writer and the best candidate
    files: Counter[int]  # by the writer
    worst: list[tuple[int, int]]


class Point(NamedTuple):
    x: float
    y: float


class CopyLine(NamedTuple):
    start: Point
    end: Point
    copy: Copy


@dataclass(frozen=True)
class GroupPicture:
    reach: float  # from the centre to each edge
    dots: tuple[Point, ...]  # for each file
    links: tuple[CopyLine, ...]


def group_picture(group: Group, copies: Sequence[Copy]) -> GroupPicture:
    """The files on a circle, clockwise from the top, with a line for each of the closest copies."""
    radius = max(_LEAST_RADIUS, _RADIUS_PER_FILE * len(group.paths))
    dots = {}
    for place, path in enumerate(group.paths):
        angle = math.tau * place / len(group.paths)
        dots[path] = Point(round(radius * math.sin(angle), 1), round(-radius * math.cos(angle), 1))
    links = (CopyLine(dots[copy.paths[0]], dots[copy.paths[1]], copy) for copy in copies[:_MOST_LINKS])
    return GroupPicture(radius + _DOT_MARGIN, tuple(dots.values()), tuple(links))


def budget_plot(report: Report) -> Plot | None:
    if report.effort is None:
        return None
    budget = report.effort.budget
    ticks = {queries: round(WIDTH * queries / budget, 1) for queries in (budget * n // 5 for n in range(6))}
    curves = []
    for form in report.aims:
        attacks = [entry.attacks[form] for entry in report.entries if entry.attacks]
        flips = sorted(attack.flipped_at for attack in attacks if attack.flipped_at)
        if tested := sum(attack.result is not AttackStatus.UNTESTED for attack in attacks):
            drops = (f"H{WIDTH * at / budget:.1f}V{HEIGHT * n / tested:.1f}" for n, at in enumerate(flips, 1))
            shares = tuple(1 - sum(at <= queries for at in flips) / tested for queries in ticks)
            curves.append(Curve(form, f"M0 0{''.join(drops)}H{WIDTH}", tested, shares))
    return Plot(ticks, tuple(curves)) if curves else None


def confusion_matrix(held_out: HeldOutAccuracy) -> Matrix:
    counts = {(writer, best): count for writer, best, count in held_out.confusion}
    files: Counter[int] = Counter()
    for (writer, _), count in counts.items():
        files[writer] += count
    errors = sorted((pair for pair in counts if pair[0] != pair[1]), key=lambda pair: -counts[pair])
    return Matrix(held_out.authors, counts, files, errors[:_MOST_PAIRS])
