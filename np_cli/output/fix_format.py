"""What `fix` did, for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from np_cli.output.terminal import plain
from np_core.exposure.fixing import FileFix, Reach
from np_core.reporting import fix_words
from np_core.system.text import counted, printable

_WIDTH = 100


def fix_report(files: Sequence[FileFix], reach: Reach, is_written: bool) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for file in files:
        if not file.reason:
            outcome = "" if file.fixes else ": no fix was made" if file.not_fixed else ": nothing to fix"
            parts += [plain(file.path + outcome, "bold"), *_details(file, reach)]
    notes = {file.before.note for file in files if file.before and file.before.note}
    changed = counted(sum(bool(file.fixes) for file in files), "file")
    tally = f"Fixed {changed}." if is_written else f"Would fix {changed}."
    if any(file.fixes and not file.before for file in files):
        tally += f" {fix_words.NO_EXPOSURE}"
    return [
        *parts,
        "",
        *(plain(note, "dim") for note in notes),
        Text(tally),
        Text(fix_words.NOT_ANONYMOUS, "dim"),
    ]


def _details(file: FileFix, reach: Reach) -> Iterator[Text]:
    for line, risk in fix_words.made_lines(file):
        yield _item(f"{line} (lossy) It may change {risk}." if risk else line, style="yellow" * bool(risk))
    if file.comments_deleted or (reach.hide and file.fixes):
        yield _item(fix_words.comments_line(file))
    if line_of_exposure := fix_words.exposure_line(file):
        yield _item(line_of_exposure)
    yield from _section("Not fixed:", [*fix_words.left_lines(file, reach.hide)])
    if reach.hide:
        findings = [f"Line {it.line}: {it.message}" for it in file.findings]
        yield from _section("Left for you:", [*findings, fix_words.structure_line(file)])


def _section(title: str, lines: Sequence[str]) -> list[Text]:
    return [_item(title, style="bold"), *(_item(line, 2) for line in lines)] if lines else []


def _item(text: str, level: int = 1, style: str = "") -> Text:
    indent = "  " * level
    lines = textwrap.wrap(printable(text), _WIDTH, initial_indent=indent, subsequent_indent=indent + "  ")
    return Text("\n".join(lines), style)
