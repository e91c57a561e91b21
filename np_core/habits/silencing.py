"""`// np: ignore[rule]` comments."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from np_core.cpp.lexer import Token

_SILENCER = re.compile(r"\bnp:\s*ignore\b(?:\[([^\]]*)\])?")


@dataclass(frozen=True)
class Silencer:
    """After code it covers the habits that show on its line; on a line of its own, the whole file's."""

    rules: frozenset[str] | None  # None for all
    start: int
    end: int

    def covers(self, rule: str, spans: Iterable[tuple[int, int]]) -> bool:
        is_named = self.rules is None or rule in self.rules
        return is_named and any(start <= self.end and self.start < end for start, end in spans)


def is_silencer(comment: Token) -> bool:
    return _SILENCER.search(comment.text) is not None


def silencers(text: str, comments: Iterable[Token]) -> tuple[Silencer, ...]:
    found = []
    for comment in comments:
        for match in _SILENCER.finditer(comment.text):
            rules = None if match[1] is None else frozenset(re.findall(r"[\w-]+", match[1]))
            line_start = text.rfind("\n", 0, comment.start) + 1
            is_alone = not text[line_start : comment.start].strip()
            line_end = comment.end + len(text[comment.end :].partition("\n")[0])
            found.append(Silencer(rules, *((0, len(text)) if is_alone else (line_start, line_end))))
    return tuple(found)
