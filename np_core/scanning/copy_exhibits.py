"""The two texts of each copy, with the stretches that match."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.landmarks import Landmarks
from np_core.analysis.settings import Settings
from np_core.rewrite.forms import Form
from np_core.scanning.copies import groups_of
from np_core.scanning.exhibit_sources import past_samples, starter_lines_of
from np_core.scanning.exhibits import CopyExhibit, Lines
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import Copy, Likeness
from np_core.scanning.stretches import RUN_TOKENS, Code, matching_stretches
from np_core.system.arrays import Hashes, places_in, union, without
from np_core.training.model_source import ModelChoice

# A group of thirty has 435 pairs, and a low `min_share` lists thousands. Each shows two whole files.
_MOST_OF_A_FILE = 4
_MOST_UNFLAGGED = 30
_COMMON_FROM = 2  # files outside a copy that have a run too


class _Side(NamedTuple):
    code: Code
    landmarks: Landmarks | None


class _Class:
    """The files that were handed in, which tell what a task makes common."""

    def __init__(self, sides: Mapping[str, _Side], copies: Sequence[Copy]) -> None:
        self.sides = sides
        self._groups = {path: group.paths for group in groups_of(copies) for path in group.paths}

    def common_tokens(self, copy: Copy) -> NDArray[np.bool_]:
        """Which of the first file's tokens are in a run that others have, who are in no copy with it."""
        code = self.sides[copy.paths[0]].code
        if not len(code.runs):
            return np.zeros(len(code.words), bool)
        runs, holders = self._holders
        others = holders[runs.searchsorted(code.runs)]
        for path in {*self._groups.get(copy.paths[0], ()), *copy.handed_in}:
            if path in self._run_sets:
                others -= places_in(self._run_sets[path], code.runs)[1]
        covering = np.convolve(others >= _COMMON_FROM, np.ones(RUN_TOKENS))
        return np.asarray(covering > 0)

    @cached_property
    def _run_sets(self) -> dict[str, Hashes]:
        return {path: union([side.code.runs]) for path, side in self.sides.items()}

    @cached_property
    def _holders(self) -> tuple[Hashes, NDArray[np.intp]]:
        """Every run, and how many files have it."""
        return np.unique(np.concatenate([*self._run_sets.values()]), return_counts=True)


def copy_exhibits(
    copies: Sequence[Copy],
    files: Sequence[ScannedFile],
    known: Sequence[Source],
    chosen: ModelChoice,
    base: Hashes,
    settings: Settings,
) -> tuple[CopyExhibit, ...]:
    """One for each copy. They must come the most alike first, since only so many get their texts."""
    if not copies:
        return ()
    shown = _shown(copies)
    sides = {
        file.result.path: _Side(
            Code(file.exhibit.text, starter_lines_of(file, chosen, settings)), file.landmarks
        )
        for file in files
        if file.exhibit
    }
    handed_in = _Class(sides, copies)
    past_sources = {
        name: Source(sample.path, sample.content) for name, sample in past_samples(chosen).items()
    }
    known_sources = {source.shown.as_posix(): source for source in known}
    past_sides = _read(past_sources, {copy.paths[1] for copy in shown if copy.is_of_past_work}, settings)
    known_sides = _read(known_sources, {copy.paths[1] for copy in shown if copy.is_of_known}, settings)
    past = chosen.model.past_work if chosen.model else None
    base = union([base, past.base_runs]) if past else base

    def exhibit(copy: Copy) -> CopyExhibit:
        others = past_sides if copy.is_of_past_work else known_sides if copy.is_of_known else sides
        first = sides.get(copy.paths[0])
        second = others.get(copy.paths[1])
        if first is None or copy not in shown:
            return CopyExhibit()
        if second:
            return _side_by_side(copy, first, second, handed_in.common_tokens(copy), base)
        runs = union([])
        if past and copy.is_of_past_work:
            runs = past.run_sets()[past.catalog.names.index(copy.paths[1])]
        alike = _alike(first, without(runs, base), set())
        return CopyExhibit((first.code.text, None), (), (alike, ()), (_starter_lines(first), ()))

    return tuple(map(exhibit, copies))


def _shown(copies: Sequence[Copy]) -> set[Copy]:
    """Each file's closest flagged copies, and the closest of the pairs that chance could give."""
    shown = set([copy for copy in copies if not copy.is_flagged][:_MOST_UNFLAGGED])
    counts: Counter[str] = Counter()
    for copy in copies:
        if copy.is_flagged:
            counts.update(copy.handed_in)
            if any(counts[path] <= _MOST_OF_A_FILE for path in copy.handed_in):
                shown.add(copy)
    return shown


def _read(sources: Mapping[str, Source], wanted: set[str], settings: Settings) -> dict[str, _Side]:
    paths = sorted(wanted & sources.keys())
    analyses = analyse([sources[path] for path in paths], Wanted(texts=(Form.RAW,), landmarks=True), settings)
    return {
        path: _Side(Code(analysis.texts[Form.RAW], sources[path].starter_lines), analysis.landmarks)
        for path, analysis in zip(paths, analyses, strict=True)
        if Form.RAW in analysis.texts
    }


def _side_by_side(
    copy: Copy, first: _Side, second: _Side, is_common: NDArray[np.bool_], base: Hashes
) -> CopyExhibit:
    stretches = matching_stretches(first.code, second.code, is_common)
    marked_first = {line for lines, _ in stretches for line in lines}
    marked_second = {line for _, lines in stretches for line in lines}
    written_share = max(_share(first.code, marked_first), _share(second.code, marked_second))
    is_disguised = copy.kind is Likeness.STRUCTURE and written_share < copy.share / 2
    alike: tuple[Lines, Lines] = ((), ())
    if is_disguised and first.landmarks and second.landmarks:
        shared = without(np.intersect1d(first.landmarks.runs, second.landmarks.runs), base)
        alike = _alike(first, shared, marked_first), _alike(second, shared, marked_second)
    texts = first.code.text, second.code.text
    return CopyExhibit(texts, tuple(stretches), alike, (_starter_lines(first), _starter_lines(second)))


def _share(code: Code, lines: set[int]) -> float:
    """Of the tokens that are not starter code, those on these lines."""
    own = [line for line in code.lines if line not in code.starter_lines]
    return sum(line in lines for line in own) / max(len(own), 1)


def _alike(side: _Side, runs: Hashes, marked: set[int]) -> Lines:
    lines = side.landmarks.lines_with(runs) if side.landmarks else ()
    return tuple(line for line in lines if line not in marked and line not in side.code.starter_lines)


def _starter_lines(side: _Side) -> Lines:
    return tuple(sorted(side.code.starter_lines))
