"""Exposure and findings as tables and sentences."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from np_cli.output.terminal import plain, table
from np_core.corpus.authors import YOU
from np_core.exposure.findings import Exposure
from np_core.reporting.words import score
from np_core.scanning.results import FileResult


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
