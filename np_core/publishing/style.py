"""One verdict on the style of a whole project, as `compare` gives it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.base_code import BaseCode
from np_core.analysis.settings import Settings
from np_core.comparing.comparison import AuthorComparison, as_work, compared_with
from np_core.comparing.weighing import KnownWork, Work
from np_core.system.progress import Progress


def compare_style(
    sources: Sequence[Source],
    others: Sequence[Path],
    base: BaseCode,
    wanted: Wanted,
    settings: Settings,
    progress: Progress | None,
) -> AuthorComparison | None:
    """Gives None if none of the other files has enough code. `wanted` is what the scan asked of each file."""
    as_learned = replace(wanted, texts=(), functions=False)
    analyses = analyse([*map(Source, others)], as_learned, settings, progress)
    given = (
        as_work(file.as_posix(), analysis, base) for file, analysis in zip(others, analyses, strict=True)
    )
    known = [file for file in given if isinstance(file, Work)]
    if not known:
        return None
    analyses = analyse(sources, wanted, settings, progress)
    questioned = [
        as_work(source.shown.as_posix(), analysis, base)
        for source, analysis in zip(sources, analyses, strict=True)
    ]
    return compared_with(KnownWork(known, base), questioned, with_habits=False)
