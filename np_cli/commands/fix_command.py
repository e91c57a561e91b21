"""`np-cli fix`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from np_cli.commands import options
from np_cli.commands.exit_status import FAILURE, FINDINGS
from np_cli.commands.preparation import with_settings
from np_cli.output import terminal
from np_cli.output.fix_format import fix_report, hook_report, undo_report
from np_cli.output.results import Format, as_json
from np_core import NpError, Settings, undo_fix
from np_core.analysis.selection import select
from np_core.exposure.fixer import Reach
from np_core.exposure.fixing import Destination, fix_selected
from np_core.reporting.reminders import not_yet_said
from np_core.system.text import counted


@with_settings("model", "train_on", "mine", "author", "ignore")
def fix(
    settings: Settings,
    paths: Annotated[list[Path], Argument(help="Files and folders.")],
    diff: Annotated[bool, Option("--diff", help="Print the changes, and write nothing.")] = False,
    unsafe: Annotated[
        bool, Option("--unsafe", help="Also make the lossy fixes, which delete text or change behaviour.")
    ] = False,
    hide: Annotated[
        bool,
        Option("--hide", help="Go as far as checked edits can: also reformat, rename, and delete comments."),
    ] = False,
    until: Annotated[
        float | None,
        Option(min=0, max=100, metavar="EXPOSURE", help="With --hide: stop once the exposure is this low."),
    ] = None,
    keep_names: Annotated[bool, Option("--keep-names", help="Rename nothing.")] = False,
    keep_comments: Annotated[bool, Option("--keep-comments", help="Delete no comment.")] = False,
    check: Annotated[
        str | None,
        Option(
            metavar="COMMAND",
            help="Your build or tests. Only edits that leave it passing are kept. In a project, it lets "
            "macros, includes and unused code change too.",
        ),
    ] = None,
    output_dir: Annotated[
        Path | None, Option(help="Write fixed copies here, under the same relative paths.")
    ] = None,
    undo: Annotated[bool, Option("--undo", help="Restore what the last fix changed.")] = False,
    output_format: options.OutputFormat = Format.TEXT,
    since: options.Since = None,
    staged: options.Staged = False,
    hook: options.Hook = False,
    whole_files: options.WholeFiles = False,
) -> None:
    """Edit files so that they show fewer of your habits. That does not make them anonymous."""
    reach = Reach(unsafe, hide, until, keep_names, keep_comments, check)
    if undo:
        if reach != Reach() or diff or output_dir or since or staged or hook:
            raise NpError("--undo takes only paths and --format: it restores files, and fixes none.")
        _undo(paths, output_format)
        return
    if diff and output_dir:
        raise NpError("Give --diff or --output-dir, not both.")
    destination = Destination(not diff, output_dir)
    selection = select(
        paths, since=since, staged=staged, for_hook=hook, whole_files=whole_files, for_edits=True
    )
    with terminal.progress_bars() as progress:
        result = fix_selected(selection, None, reach, destination, settings, progress)
    is_quiet = hook and output_format is Format.TEXT and not diff
    terminal.warn(*(not_yet_said(result.warnings) if hook else result.warnings))
    if not is_quiet:
        terminal.warn(*(f"{file.path} is left alone: {file.reason}" for file in result.files if file.reason))
    if output_format is Format.JSON:
        terminal.write(as_json(result))
    elif diff:
        terminal.write("".join(file.patch for file in result.files))
        terminal.remark(*fix_report(result.files, reach, destination, paths))
    elif is_quiet:
        terminal.write(hook_report(result.files, reach, destination, paths))
    else:
        terminal.show(*fix_report(result.files, reach, destination, paths))
    if result.files and not hook and all(file.reason for file in result.files):
        raise typer.Exit(FAILURE)
    if until is not None and (
        above := sum(bool(file.after and file.after.score > until) for file in result.files)
    ):
        terminal.tell(
            "failed", f"{counted(above, 'file')} with an exposure still above --until {until:g}.", "red"
        )
        raise typer.Exit(FINDINGS)


def _undo(paths: list[Path], output_format: Format) -> None:
    undone = undo_fix(paths)
    output_format.show(undone, *undo_report(undone))
    if not all(file.restored for file in undone.files):
        raise typer.Exit(FAILURE)
