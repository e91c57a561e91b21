"""What `fix` did, for the terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from np_cli.output.exposure_format import reason_lines, wrapped
from np_cli.output.terminal import as_text, plain
from np_core.analysis.analyser import NO_CODE
from np_core.exposure.fixer import FileFix, Reach
from np_core.exposure.fixing import Destination
from np_core.exposure.patching import OLD_LINES
from np_core.exposure.undoing import Undone
from np_core.reporting import fix_words
from np_core.system.text import counted, printable


def fix_report(
    files: Sequence[FileFix], reach: Reach, destination: Destination, named: Sequence[Path]
) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for file in files:
        if not file.reason:
            outcome = "" if file.fixes else ": no fix was made" if file.not_fixed else ": nothing to fix"
            parts += [plain(file.path + outcome, "bold"), *_details(file, reach)]
    notes = {file.before.note for file in files if file.before and file.before.note}
    closing = [fix_words.tally_line(files, destination, named), fix_words.project_line(files, reach)]
    if any(file.fixes and not file.before for file in files):
        closing.append(fix_words.NO_EXPOSURE)
    return [
        *parts,
        "",
        *(plain(note, "dim") for note in notes),
        *(wrapped(line, 0) for line in closing if line),
        Text(fix_words.NOT_ANONYMOUS, "dim"),
    ]


def hook_report(
    files: Sequence[FileFix], reach: Reach, destination: Destination, named: Sequence[Path]
) -> str:
    """Gives the report of the files that were edited, or else one line."""
    unread = [file for file in files if file.reason and file.reason != NO_CODE]
    rest = ""
    if unread:
        others = f", as {'is' if len(unread) == 2 else 'are'} {len(unread) - 1} more" if unread[1:] else ""
        rest = printable(f"{unread[0].path} is left alone{others}: {unread[0].reason}.")
    edited = [file for file in files if file.fixes]
    if not edited:
        if not rest and any(left.reason == OLD_LINES for file in files for left in file.not_fixed):
            rest = "--whole-files would also edit lines that you did not change."
        return f"No fix was made. {rest}".strip() + "\n"
    return as_text(*fix_report(edited, reach, destination, named)) + (rest and f"{rest}\n")


def undo_report(undone: Undone) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for file in undone.files:
        if file.restored:
            parts.append(plain(f"{file.path}: restored"))
        else:
            parts.append(plain(f"{file.path}: not restored, since {file.reason}. Its original is:", "yellow"))
            parts.append(plain(f"  {file.original}"))
    return [*parts, "", Text(f"Restored {counted(sum(file.restored for file in undone.files), 'file')}.")]


def _details(file: FileFix, reach: Reach) -> Iterator[Text]:
    for line, risk in fix_words.made_lines(file):
        yield wrapped(f"{line} (lossy) It may change {risk}.", style="yellow") if risk else wrapped(line)
    if file.comments_deleted or (reach.hide and file.fixes):
        yield wrapped(fix_words.comments_line(file))
    yield from map(wrapped, fix_words.exposure_lines(file))
    yield from _section("Not fixed:", [*fix_words.left_lines(file, reach.hide)])
    yield from _section("Comments for you to read:", [*fix_words.kept_lines(file)])
    if reach.hide:
        findings = [f"Line {finding.line}: {finding.message}" for finding in file.findings]
        reasons = list(reason_lines(file.after, 2)) if file.after else []
        yield from _section("Left for you:", findings if reasons else [*findings, fix_words.STRUCTURE])
        if reasons:
            yield wrapped("Where the exposure now comes from:", style="bold")
            yield from reasons


def _section(title: str, lines: Sequence[str]) -> list[Text]:
    return [wrapped(title, style="bold"), *(wrapped(line, 2) for line in lines)] if lines else []
