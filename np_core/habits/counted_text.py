"""A text with its written habits: how often a person's own lines show each, and a line to quote."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property

from np_core.cpp.lexer import lex
from np_core.habits.habit import Key
from np_core.habits.written import OPEN_TITLES, written_habits
from np_core.system.text import line_ends, readable

LONGEST_QUOTE = 160  # characters; a longer line is not quoted, since a part of it may not show the habit

_PREVAILING = 0.7  # of the lines that do a thing in any way


class CountedText:
    def __init__(self, text: str) -> None:
        self._text = text
        self.habits = written_habits(text)

    def on_lines(self, lines: Collection[int]) -> dict[Key, list[int]]:
        """The habits that these lines show, each with those of them that do."""
        found = {key: [line for line in shown if line in lines] for key, shown in self.habits.items()}
        return {key: shown for key, shown in found.items() if shown}

    def quote(self, lines: Collection[int]) -> tuple[int, str] | None:
        """The first of these lines that can be read by itself, with its number."""
        for number in lines:
            line = self.lines[number - 1]
            if len(line) <= LONGEST_QUOTE and number not in self._continued:
                return number, readable(line)
        return None

    @cached_property
    def lines(self) -> list[str]:
        return self._text.split("\n")

    @cached_property
    def _continued(self) -> set[int]:
        """The lines that start within a comment or a string, whose words would pass for code."""
        ends = line_ends(self._text)
        lines: set[int] = set()
        for token in lex(self._text):
            if token.end - token.start > 2 and "\n" in self._text[token.start : token.end]:
                first, last = ends.searchsorted([token.start, token.end - 1]) + 1
                lines.update(range(first + 1, last + 1))
        return lines


def prevailing(line_counts: Mapping[Key, int]) -> set[Key]:
    """The habits that are the usual way to do their thing. One that has no other way always is."""
    totals: Counter[str] = Counter()
    for key, count in line_counts.items():
        totals[key.rule] += count
    return {
        key
        for key, count in line_counts.items()
        if key.rule in OPEN_TITLES or count >= _PREVAILING * totals[key.rule]
    }
