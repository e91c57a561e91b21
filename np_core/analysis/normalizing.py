"""The normal forms of files, as text."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from np_core.analysis.analyser import Analysis, Source, Status, Wanted, analyse
from np_core.analysis.settings import Settings
from np_core.rewrite.forms import Form, chosen_forms
from np_core.system.files import as_paths, require_sources
from np_core.system.progress import Progress


@dataclass(frozen=True)
class NormalForm:
    path: Path
    status: Status
    reason: str | None
    original: str | None  # both are None for a skipped file
    text: str | None


def normalize(
    paths: Iterable[Path | str] | Path | str,
    *,
    form: Form | str = Form.STANDARD,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> list[NormalForm]:
    """The form of each named file, and of each C or C++ file below each named folder. Nothing is written."""
    (chosen,) = chosen_forms(form)
    files = require_sources(as_paths(paths))
    analyses = analyse(
        [Source(file) for file in files], Wanted(texts=(Form.RAW, chosen)), settings or Settings(), progress
    )
    return [_normal_form(file, found, chosen) for file, found in zip(files, analyses, strict=True)]


def _normal_form(file: Path, analysis: Analysis, form: Form) -> NormalForm:
    if form in analysis.failed_views:
        return NormalForm(file, Status.SKIPPED, analysis.failed_views[form], None, None)
    texts = analysis.texts
    return NormalForm(file, analysis.status, analysis.reason, texts.get(Form.RAW), texts.get(form))
