"""Findings and fixes as tables and sentences."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from np_cli.output.terminal import plain, table
from np_core.corpus.authors import YOU
from np_core.exposure.findings import Exposure
from np_core.exposure.fixing import FileFix
from np_core.reporting.words import score
from np_core.scanning.results import FileResult
from np_core.system.text import counted

_NOT_ANONYMOUS = "No rewrite makes code anonymous: another model, or a reader, may still know its author."


def exposure_lines(exposure: Exposure) -> list[Text]:
    views = ", ".join(f"{form} {score(value)}" for form, value in exposure.views.items())
    whom = f"you, {exposure.author}" if exposure.is_user and exposure.author != YOU else exposure.author
    line = plain(f"Exposure toward {whom}: {score(exposure.score)} of 100 ({views}).")
    return [line, *([plain(exposure.note, "dim")] if exposure.note else [])]


def findings_table(files: Sequence[FileResult]) -> Table:
    rows = table("Where", "Habit", "Depth", "Rule", "Fix")
    for file in files:
        for found in file.findings:
            where = plain(f"{file.path}:{found.line}:{found.column}")
            rows.add_row(where, plain(found.message), found.depth, found.rule, found.fix or "")
    return rows


def fix_report(files: Sequence[FileFix], is_written: bool) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for file in files:
        if not file.reason:
            parts += [plain(file.path + ("" if file.fixes else ": nothing to fix"), "bold"), *_details(file)]
    notes = {file.before.note for file in files if file.before and file.before.note}
    changed = counted(sum(bool(file.fixes) for file in files), "file")
    tally = f"Fixed {changed}." if is_written else f"Would fix {changed}."
    if any(file.fixes and not file.before for file in files):
        tally += " There is no exposure to measure without other files of yours (--mine)."
    return [*parts, "", *(plain(note, "dim") for note in notes), Text(tally), Text(_NOT_ANONYMOUS, "dim")]


def _details(file: FileFix) -> list[Text]:
    lines = [
        plain(f"  {made.habit}. {made.description}.") + Text(" (lossy)" * (made.safety == "lossy"), "yellow")
        for made in file.fixes
    ]
    if file.before and file.after:
        views = ", ".join(
            f"{form} {score(before)} -> {score(file.after.views[form])}"
            for form, before in file.before.views.items()
        )
        lines.append(plain(f"  Exposure toward {file.before.author}, before and after: {views}"))
    return lines
