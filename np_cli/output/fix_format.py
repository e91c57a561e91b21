"""What `fix` did, for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from np_cli.output.terminal import plain
from np_core.exposure.fixer import FileFix, Reach
from np_core.exposure.fixing import Destination
from np_core.exposure.undoing import Undone
from np_core.reporting import fix_words
from np_core.system.text import counted, printable

_WIDTH = 100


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
        *(_item(line, 0) for line in closing if line),
        Text(fix_words.NOT_ANONYMOUS, "dim"),
    ]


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
        yield _item(f"{line} (lossy) It may change {risk}." if risk else line, style="yellow" * bool(risk))
    if file.comments_deleted or (reach.hide and file.fixes):
        yield _item(fix_words.comments_line(file))
    if line_of_exposure := fix_words.exposure_line(file):
        yield _item(line_of_exposure)
    yield from _section("Not fixed:", [*fix_words.left_lines(file, reach.hide)])
    yield from _section("Comments for you to read:", [*fix_words.kept_lines(file)])
    if reach.hide:
        findings = [f"Line {it.line}: {it.message}" for it in file.findings]
        yield from _section("Left for you:", [*findings, fix_words.structure_line(file)])


def _section(title: str, lines: Sequence[str]) -> list[Text]:
    return [_item(title, style="bold"), *(_item(line, 2) for line in lines)] if lines else []


def _item(text: str, level: int = 1, style: str = "") -> Text:
    indent = "  " * level
    lines = textwrap.wrap(
        printable(text),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_on_hyphens=False,
    )
    return Text("\n".join(lines), style)
