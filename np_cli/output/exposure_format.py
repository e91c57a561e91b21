"""Exposure and findings as sentences and lists."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from np_cli.output.terminal import NARROW, bullets, plain
from np_core.corpus.authors import YOU
from np_core.exposure.findings import Exposure, Finding
from np_core.exposure.reader_scores import Reader
from np_core.habits.comments import IDENTITY
from np_core.reporting import exposure_words
from np_core.reporting.words import score
from np_core.scanning.results import FileResult
from np_core.system.text import counted, listed, printable

_FEW = 16
_WORTH_A_LINE = 5  # points


def exposure_lines(exposure: Exposure) -> list[Text]:
    views = ", ".join(f"{form} {score(value)}" for form, value in exposure.views.items())
    if exposure.reader is not Reader.AS_WRITTEN:
        views = f"as written: {views}"
    whom = f"you, {exposure.author}" if exposure.is_user and exposure.author != YOU else exposure.author
    lines = [plain(f"Exposure toward {whom}: {score(exposure.score)} of 100 ({views}).")]
    if reader := exposure_words.reader_sentence(exposure):
        lines.append(wrapped(reader, 0))
    if exposure.note:
        lines.append(plain(exposure.note, "dim"))
    return [*lines, *reason_lines(exposure, 1)]


def reason_lines(exposure: Exposure, level: int) -> Iterator[Text]:
    """Yields each channel's part, with its strongest line and any other that carries much."""
    for reason in exposure.reasons:
        if reason.points < 1:
            continue
        title = exposure_words.reason_title(reason)
        if reason.points < _WORTH_A_LINE:
            yield wrapped(f"{title}.", level)
            continue
        yield wrapped(f"{title}. {exposure_words.advice(reason)}", level)
        for rank, line in enumerate(reason.lines):
            if rank == 0 or line.points >= _WORTH_A_LINE:
                yield _quote(exposure_words.own_line(line), level + 1)
                if line.known:
                    yield _quote(exposure_words.known_line(line.known), level + 2, "dim")


def wrapped(text: str, level: int = 1, style: str = "") -> Text:
    """Returns a sentence that is indented so many levels, and fits a narrow terminal."""
    indent = "  " * level
    lines = textwrap.wrap(
        printable(text),
        NARROW,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_on_hyphens=False,
    )
    return Text("\n".join(lines), style)


def _quote(text: str, level: int, style: str = "") -> Text:
    quote = plain("  " * level + text, style)
    quote.truncate(NARROW, overflow="ellipsis")
    return quote


def findings_list(files: Sequence[FileResult], lists_all: bool) -> list[RenderableType]:
    """Many are grouped by habit. Names and addresses come first."""
    found = [(file.path, finding) for file in files for finding in file.findings]
    if not found:
        return []
    if lists_all or len(files) == 1 or len(found) <= _FEW:
        return [Text("Habits that stand out.", "bold"), bullets(_described(*group) for group in found)]
    by_habit = defaultdict(list)
    for path, finding in found:
        by_habit[finding.rule, finding.habit.partition(" (")[0]].append(f"{path}:{finding.line}")
    ranked = sorted(by_habit.items(), key=lambda group: (group[0][0] != IDENTITY.id, -len(group[1])))
    lines = [f"{rule} {habit}: {listed(places, 1)}" for (rule, habit), places in ranked[:_FEW]]
    if len(ranked) > _FEW:
        lines.append(f"and {counted(len(ranked) - _FEW, 'other habit')}")
    title = f"{counted(len(found), 'finding')} in {counted(len(dict(found)), 'file')}, by habit."
    return [Text.assemble((title, "bold"), (" --all lists each.", "dim")), bullets(lines)]


def _described(path: str, found: Finding) -> str:
    kinds = f"{found.depth}, {found.fix} fix" if found.fix else found.depth
    return f"{path}:{found.line}:{found.column} {found.rule} {found.message} [{kinds}]"
