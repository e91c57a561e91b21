"""Which stretches of a class's files are marked: those that stand out, beside how the whole class fares."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from np_core.model.model import ModelCard
from np_core.model.passages import passage_weights
from np_core.scanning.claims import check_of
from np_core.scanning.report import Doubt, ScannedFile
from np_core.scanning.results import Passage

_STARTER_STUDENTS, _STARTER_SHARE = 3, 0.25  # who have a line, from which it is taken for starter code
_TELLING_LENGTH = 12  # of a line without its blanks; shorter ones are everyone's
_LEAST_CLASS = 8
_CHANCE = 1.5  # by how much a usual class may stray


def with_passages(files: Sequence[ScannedFile], texts: Sequence[str], card: ModelCard) -> list[ScannedFile]:
    lines = [["".join(line.split()) for line in text.split("\n")] for text in texts]
    by_student = defaultdict(set)
    for file, own in zip(files, lines, strict=True):
        by_student[file.result.claimed].update(own)
    counts = Counter(line for own in by_student.values() for line in own)
    given_from = max(_STARTER_STUDENTS, _STARTER_SHARE * len(by_student))

    def is_own(doubt: Doubt, own: Sequence[str]) -> bool:
        telling = [line for line in own[doubt.line - 1 : doubt.end_line] if len(line) >= _TELLING_LENGTH]
        return 2 * sum(counts[line] >= given_from for line in telling) <= len(telling)

    doubts = [
        [stretch for stretch in file.doubts if is_own(stretch, own)]
        for file, own in zip(files, lines, strict=True)
    ]
    bar = _bar([max(stretch.doubt for stretch in own) for own in doubts if own])
    passages = [_joined([stretch for stretch in own if stretch.doubt > bar]) for own in doubts]
    marked = {file.judged_as or file.result.path for file, own in zip(files, passages, strict=True) if own}

    def updated(file: ScannedFile, own: tuple[Passage, ...]) -> ScannedFile:
        if file.evidence is None or (file.judged_as or file.result.path) not in marked:
            return file
        evidence = replace(file.evidence, has_passage=True)
        return replace(
            file, evidence=evidence, result=replace(file.result, passages=own, check=check_of(evidence, card))
        )

    return [*map(updated, files, passages)]


def _bar(highest: Sequence[float]) -> float:
    """A new kind of task makes everyone's code unlike their past work."""
    return (
        max(float(np.quantile(highest, 1 / 3)) - passage_weights().usual_doubt - _CHANCE, 0)
        if len(highest) >= _LEAST_CLASS
        else 0
    )


def _joined(doubts: Sequence[Doubt]) -> tuple[Passage, ...]:
    """Of functions and runs of them that overlap, the most doubtful counts. Other stretches run together."""
    functions: list[Doubt] = []
    for doubt in sorted(
        (stretch for stretch in doubts if stretch.is_function), key=lambda stretch: -stretch.doubt
    ):
        if all(other.end_line < doubt.line or doubt.end_line < other.line for other in functions):
            functions.append(doubt)
    passages: list[Passage] = []
    for line, end_line, *_ in sorted(
        [*functions, *(stretch for stretch in doubts if not stretch.is_function)]
    ):
        if passages and line <= passages[-1].end_line:
            passages[-1] = Passage(passages[-1].line, max(end_line, passages[-1].end_line))
        else:
            passages.append(Passage(line, end_line))
    return tuple(passages)
