"""One verdict on the style of a whole project, as `compare` gives it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.base_code import BaseCode
from np_core.analysis.settings import Settings
from np_core.comparing.comparison import as_work, compared_with
from np_core.comparing.file_ratio import KnownWork, Work
from np_core.features.extraction import Learner
from np_core.publishing.results import ProjectStyle
from np_core.rewrite.forms import Form
from np_core.system.progress import Progress


class Judged(NamedTuple):
    style: ProjectStyle | None  # None if either side has too little code
    originals: dict[str, str]  # for each file whose normal form shows it to be a copy


def judge_style(
    sources: Sequence[Source],
    others: Sequence[Path],
    base: BaseCode,
    wanted: Wanted,
    settings: Settings,
    progress: Progress | None,
) -> Judged:
    """`wanted` is what the scan asked of each file, so asking it again costs no second analysis."""

    def usable(files: Sequence[Source], asked: Wanted) -> list[Work]:
        analyses = zip(files, analyse(files, asked, settings, progress), strict=True)
        found = (as_work(file.shown.as_posix(), analysis, base) for file, analysis in analyses)
        return [file for file in found if isinstance(file, Work)]

    # A model that the caller brought may ask for less than a comparison needs.
    wanted = replace(wanted, features=tuple(Form), learner=Learner.LINEAR)
    questioned = usable(sources, wanted)
    known = usable([*map(Source, others)], replace(wanted, texts=(), functions=False)) if questioned else []
    if not known:
        return Judged(None, {})
    person = KnownWork(known, base)
    # Without its original a copy may seem a stranger's, and would pull the verdict the wrong way.
    originals = {file.path: original.path for file in questioned if (original := person.original_of(file))}
    own = [file for file in questioned if file.path not in originals]
    comparison = compared_with(person, own, with_habits=False)
    if comparison.log10_ratio is None:
        return Judged(None, originals)
    weighed = sum(file.log10_ratio is not None for file in comparison.files)
    style = ProjectStyle(comparison.conclusion, comparison.log10_ratio, weighed, len(known), comparison.notes)
    return Judged(style, originals)
