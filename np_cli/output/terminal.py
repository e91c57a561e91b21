"""The terminal: messages and progress on standard error, results on standard output."""

import io
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from np_core.system.atomic import replacing
from np_core.system.progress import Progress
from np_core.system.text import encode, printable

NARROW, WIDE = 100, 200  # columns

_SECONDS_BETWEEN_FRAMES = 0.1
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def plain(text: object, style: str = "") -> Text:
    """Users' text as text: never markup, and with control characters spelled out."""
    return Text(printable(str(text)), style)


def table(*headers: str) -> Table:
    return Table(
        *(Column(header, overflow="fold") for header in headers),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )


def bullets(items: Iterable[str]) -> Table:
    rows = Table.grid(Column(no_wrap=True), Column(overflow="fold"))
    for item in items:
        rows.add_row("- ", plain(item))
    return rows


def diff_lines(lines: Iterable[str]) -> list[Text]:
    return [plain(line.expandtabs(4), _DIFF_STYLES.get(line[:1], "")) for line in lines]


def tell(label: str, message: object, style: str) -> None:
    Console(stderr=True, soft_wrap=True).print(Text.assemble((f"{label}: ", style), plain(message)))


def warn(*messages: str) -> None:
    for message in messages:
        tell("warning", message, "yellow")


def remark(*parts: RenderableType) -> None:
    Console(stderr=True, soft_wrap=True).print(*parts, sep="\n")


@contextmanager
def progress_bars() -> Iterator[Progress]:
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda _stage, _done, _total: None
        return
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        TaskID,
        TimeRemainingColumn,
    )  # a hook need not wait
    from rich.progress import Progress as ProgressBars

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    tasks: dict[str, TaskID] = {}
    drawn = 0.0
    # With a thread to draw them, workers could not be forked.
    with ProgressBars(*columns, console=console, auto_refresh=False, transient=True) as bars:

        def report(stage: str, done: int, total: int) -> None:
            nonlocal drawn
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total)
            if done == total or time.monotonic() > drawn + _SECONDS_BETWEEN_FRAMES:
                bars.refresh()
                drawn = time.monotonic()

        yield report


def show(*parts: RenderableType, output: Path | None = None, width: int = WIDE) -> None:
    if output is None and sys.stdout.isatty():
        Console().print(*parts, sep="\n", width=width)
    else:
        write(as_text(*parts, width=width), output)


def as_text(*parts: RenderableType, width: int = WIDE) -> str:
    """Lines that are piped or saved do not depend on the screen."""
    buffer = io.StringIO()
    Console(file=buffer, width=width, legacy_windows=False).print(*parts, sep="\n")
    return "".join(line.rstrip() + "\n" for line in buffer.getvalue().splitlines())


def write(text: str, output: Path | None = None) -> None:
    """Exact text. Only a terminal, which would obey escape codes in it, gets them spelled out."""
    if output is not None:
        with replacing(output) as temporary:
            temporary.write_bytes(encode(text))
        return
    if sys.stdout.isatty():
        pieces = re.split("([\n\t])", text.replace("\r\n", "\n"))
        text = "".join(piece if piece in "\n\t" else plain(piece).plain for piece in pieces)
    sys.stdout.buffer.write(encode(text))
    sys.stdout.flush()
