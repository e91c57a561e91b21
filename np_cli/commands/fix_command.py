"""`np-cli fix`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from np_cli.commands import options
from np_cli.commands.exit_status import FAILURE
from np_cli.commands.preparation import with_settings
from np_cli.output import terminal
from np_cli.output.exposure_format import fix_report
from np_cli.output.results import Format, as_json
from np_core import Settings
from np_core.analysis.selection import select
from np_core.exposure.fixing import fix_selected


@with_settings("model", "train_on", "mine", "author", "ignore")
def fix(
    settings: Settings,
    paths: Annotated[list[Path], Argument(help="Files and folders.")],
    diff: Annotated[bool, Option("--diff", help="Print the changes, and write nothing.")] = False,
    unsafe: Annotated[
        bool, Option("--unsafe", help="Also make the lossy fixes, which delete text or change behaviour.")
    ] = False,
    output_format: options.OutputFormat = Format.TEXT,
    since: options.Since = None,
    hook: options.Hook = False,
) -> None:
    """Edit files so that they show fewer of your habits. That does not make them anonymous."""
    selection = select(paths, since=since, for_hook=hook)
    with terminal.progress_bars() as progress:
        result = fix_selected(selection, None, unsafe, not diff, settings, progress)
    terminal.warn(*result.warnings)
    terminal.warn(*(f"{file.path} is left alone: {file.reason}" for file in result.files if file.reason))
    if output_format is Format.JSON:
        terminal.write(as_json(result))
    elif diff:
        terminal.write("".join(file.patch for file in result.files))
        terminal.remark(*fix_report(result.files, is_written=False))
    else:
        terminal.show(*fix_report(result.files, is_written=True))
    if result.files and not hook and all(file.reason for file in result.files):
        raise typer.Exit(FAILURE)
