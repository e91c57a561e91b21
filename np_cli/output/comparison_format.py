"""A comparison in sentences."""

import math
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from np_cli.output.terminal import plain
from np_core.comparing.comparison import AuthorComparison, ComparedFile
from np_core.comparing.file_ratio import DIFFERENT_FROM, SAME_FROM, Conclusion
from np_core.comparing.habit_contrast import ComparedHabit
from np_core.habits.habit import Line
from np_core.model.verdicts import Basis
from np_core.reporting.words import CROWD
from np_core.system.text import counted

WIDTH = 100

_HEADLINES = {
    Conclusion.SAME: ("same person", "bold green"),
    Conclusion.DIFFERENT: ("different people", "bold red"),
    Conclusion.INCONCLUSIVE: ("inconclusive", "bold yellow"),
}
_STRENGTHS = (
    (math.log10(SAME_FROM), "Strong"),
    (1, "Moderate"),
    (0, "Weak"),
)  # by the ratio's logarithm
_ON_STRUCTURE = ", and it rests on structure, which is hard to forge"
_ON_THE_SURFACE = ", but it rests on the surface (names, layout, macros), so {} would give it too"
_PARTS = {
    "layout": "layout",
    "comments": "comments and macros",
    "names": "names",
    "raw": "the text as written",
    "standard": "the code with its spellings evened out",
    "strict": "structure alone",
}
_NO_EVIDENCE = 0.3
_MOST_DETAILED = 3  # files
_LIMITS = (
    f'"Same" takes {SAME_FROM} to 1, and "different" {DIFFERENT_FROM} to 1 against. '
    "This is evidence, not proof: a formatter, a new template or imitation can change a style."
)


def comparison_report(comparison: AuthorComparison) -> list[RenderableType]:
    files = comparison.files
    parts = list[RenderableType]()
    if len(files) > 1:
        parts += [_headline("The files together", comparison.conclusion)]
        parts += [*map(_indented, [*_evidence(comparison), *comparison.notes]), ""]
    for file in files:
        parts += [*_file(file, len(comparison.known), has_habits=len(files) <= _MOST_DETAILED), ""]
    more = " Compare one file to see the habits behind its answer." if len(files) > _MOST_DETAILED else ""
    known = counted(len(comparison.known), "known file")
    return [
        *parts,
        Text(f"Compared with {known}, and with {CROWD}.{more} {_LIMITS}", "dim"),
    ]


def _file(file: ComparedFile, known: int, has_habits: bool) -> Iterator[RenderableType]:
    yield _headline(file.path, file.conclusion)
    problem = [f"It is {file.status}: {file.reason}"] if file.reason else []
    yield from map(_indented, [*problem, *_evidence(file), *file.notes])
    if has_habits:
        yield from _habits("Rare habits that both show", file.shared_habits, known)
        yield from _habits("Usual habits of the known person that are missing", file.missing_habits, known)


def _headline(subject: str, conclusion: Conclusion) -> Text:
    return plain(f"{subject}: ") + Text(*_HEADLINES[conclusion])


def _evidence(found: AuthorComparison | ComparedFile) -> list[str]:
    ratio = found.log10_ratio
    if ratio is None:
        return []
    by_channel = _by_channel(found)
    if abs(ratio) < _NO_EVIDENCE:
        return ["The style is about as likely from the known person as from someone else.", by_channel]
    strength = next(word for least, word in _STRENGTHS if abs(ratio) >= least)
    sides = "the known person as from someone else" if ratio > 0 else "someone else as from the known person"
    basis = ""
    if found.rests_on is Basis.STRUCTURE:
        basis = _ON_STRUCTURE
    elif found.rests_on is Basis.SURFACE:
        basis = _ON_THE_SURFACE.format("imitation" if ratio > 0 else "a formatter or a new template")
    return [
        f"{strength} evidence: the style is about {_times(ratio)} times as likely from {sides}{basis}.",
        by_channel,
    ]


def _by_channel(found: AuthorComparison | ComparedFile) -> str:
    ratios: dict[str, float] = {
        str(name): own for name, own in (*found.channels.items(), *found.views.items())
    }
    telling = {_PARTS[name]: ratio for name, ratio in ratios.items() if abs(ratio) >= _NO_EVIDENCE}
    if not telling:
        return "No part of it points either way."
    sides = {
        "For the same person": [
            f"{part} ({_times(ratio)} to 1)" for part, ratio in telling.items() if ratio > 0
        ],
        "For someone else": [
            f"{part} ({_times(ratio)} to 1)" for part, ratio in telling.items() if ratio < 0
        ],
    }
    return " ".join(f"{side}: {', '.join(parts)}." for side, parts in sides.items() if parts)


def _times(log10_ratio: float) -> str:
    """Rounded down, so that a ratio which falls short never reads as the threshold."""
    unit = 10 ** int(abs(log10_ratio))
    return f"{int(10 ** abs(log10_ratio) / unit) * unit:,}"


def _habits(title: str, habits: Sequence[ComparedHabit], known: int) -> Iterator[RenderableType]:
    if habits:
        yield from ("", _indented(f"{title}:"))
    for habit in habits:
        crowd = "under 1%" if habit.crowd_share < 0.01 else f"{habit.crowd_share:.0%}"
        facts = f"in {crowd} of such code"
        if known > 1:
            facts = f"in {habit.known_files} of {known} known files and {facts}"
        instead = f". Here: {habit.instead}" if habit.instead else ""
        yield _indented(f"{habit.habit} ({facts}){instead}", 4)
        yield from map(_quoted, (habit.known, habit.questioned))


def _quoted(line: Line) -> RenderableType:
    place = plain(f"{line.path.rpartition('/')[2]}:{line.line}: ", "dim")
    quote = Text(" " * 6) + place + plain(line.text.expandtabs(4))
    quote.truncate(WIDTH, overflow="ellipsis")
    return quote


def _indented(text: str, depth: int = 2) -> RenderableType:
    return Padding(plain(text), (0, 0, 0, depth), expand=False)
