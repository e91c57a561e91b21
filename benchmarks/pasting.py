"""A file with someone else's function in it."""

import random
import re
from collections import Counter
from dataclasses import dataclass

from np_core.cpp.bodies import function_spans
from np_core.cpp.lexer import lex
from np_core.system.text import line_ends

LEAST_LINES = 20


@dataclass(frozen=True)
class Pasted:
    text: str
    lines: range  # from 1

    def is_most_of(self, line: int, end_line: int) -> bool:
        return 2 * sum(number in self.lines for number in range(line, end_line + 1)) >= end_line + 1 - line


def with_function(
    host: str, donor: str, replaces: bool, chance: random.Random, more: int = 0
) -> Pasted | None:
    """It goes before the host's last function, or in place of the longest. With it come up to `more` of
    the functions before it. The result need not compile."""
    given, own = [it for it in _functions(donor) if len(it) >= LEAST_LINES], _functions(host)
    if not given or not own:
        return None
    function, lines = chance.choice(given), host.split("\n")
    earlier = [it for it in _functions(donor) if it.start <= function.start][-1 - more :]
    body = [line for it in earlier for line in donor.split("\n")[it.start : it.stop]]
    place = max(own, key=len) if replaces else range(own[-1].start, own[-1].start)
    if not replaces or not re.search(r"\bmain\b", lines[place.start]):
        body = [re.sub(r"\bmain\b", "work", line) for line in body]
    text = "\n".join([*lines[: place.start], *body, *lines[place.stop :]])
    return Pasted(text, range(place.start + 1, place.start + 1 + len(body)))


def reindented(text: str, like: str) -> str:
    """With another text's unit of indentation, as an editor pastes it."""

    def unit(code: str) -> str:
        starts = re.findall(r"^\S.*\{ *\n([ \t]+)\S|^\{ *\n([ \t]+)\S", code, re.MULTILINE)
        return Counter(map("".join, starts)).most_common(1)[0][0] if starts else "    "

    old, new = unit(text), unit(like)
    return re.sub(rf"(?m)^(?:{old})+", lambda found: new * (len(found[0]) // len(old)), text)


def _functions(text: str) -> list[range]:
    spans = (line_ends(text).searchsorted(span) for span in function_spans(lex(text)))
    return [range(first, last + 1) for first, last in spans]
