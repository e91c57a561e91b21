"""`np-cli normalize`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import np_core
from np_cli.commands.exit_status import FAILURE
from np_cli.commands.preparation import with_settings
from np_cli.output import normal_forms, terminal
from np_core import Settings
from np_core.rewrite.forms import Form
from np_core.system.files import mirrored_paths, passed_over_in, require_sources


@with_settings()
def normalize(
    settings: Settings,
    paths: Annotated[list[Path], Argument(help="Files and folders.")],
    form: Annotated[Form, Option(help="The form to print.")] = Form.STANDARD,
    diff: Annotated[bool, Option("--diff", help="Print what changes.")] = False,
    output_dir: Annotated[
        Path | None, Option(help="Write the forms here, under the same relative paths.")
    ] = None,
) -> None:
    """Print the normal form that models see. Never edits a file in place."""
    files = require_sources(paths)
    terminal.warn(*passed_over_in(paths))
    targets = mirrored_paths(files, paths, output_dir) if output_dir else {}
    with terminal.progress_bars() as progress:
        forms = np_core.normalize(files, form=form, settings=settings, progress=progress)
    normal_forms.emit(forms, targets, diff)
    if all(found.text is None for found in forms):
        raise typer.Exit(FAILURE)
