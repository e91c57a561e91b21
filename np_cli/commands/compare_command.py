"""`np-cli compare`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Group
from rich.constrain import Constrain
from typer import Argument, Option

import np_core
from np_cli.commands import options
from np_cli.commands.exit_status import FAILURE
from np_cli.commands.preparation import check_output, with_settings
from np_cli.output import terminal
from np_cli.output.comparison_format import WIDTH, comparison_report
from np_cli.output.results import as_json
from np_cli.output.spreadsheet import table_of
from np_core import Settings
from np_core.analysis.analyser import Status
from np_core.rewrite.forms import Form

_COLUMNS = ("path", "status", "reason", "conclusion", "log10_ratio", *Form, "copy_of", "shared_code")


class ComparisonFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


@with_settings("base_code")
def compare(
    settings: Settings,
    known: Annotated[Path, Argument(help="A file or folder of one person's work.")],
    questioned: Annotated[list[Path], Argument(help="Files and folders that may be theirs.")],
    output_format: Annotated[
        ComparisonFormat, Option("--format", help="How to print the result.")
    ] = ComparisonFormat.TEXT,
    output: options.OutputFile = None,
) -> None:
    """Say whether one person wrote both the known and the questioned code. It needs no model."""
    check_output(output, known, *questioned)
    with terminal.progress_bars() as progress:
        found = np_core.compare(known, questioned, settings=settings, progress=progress)
    terminal.warn(*found.warnings)
    if output_format is ComparisonFormat.TEXT:
        terminal.show(Constrain(Group(*comparison_report(found)), WIDTH), output=output)
    elif output_format is ComparisonFormat.JSON:
        terminal.write(as_json(found), output)
    else:
        rows = (vars(file) | {str(form): score for form, score in file.views.items()} for file in found.files)
        terminal.write(table_of(_COLUMNS, rows), output)
    if all(file.status is Status.SKIPPED for file in found.files):
        raise typer.Exit(FAILURE)
