"""The format strings of printf and scanf."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from np_core.cpp.literals import has_numeric_escape, is_plain_string
from np_core.cpp.tree import Node
from np_core.rewrite.queries.syntax import library_call

# Which argument is the format.
FORMAT_POSITIONS = {
    "printf": 0, "fprintf": 1, "sprintf": 1, "snprintf": 2, "scanf": 0, "fscanf": 1, "sscanf": 1,
}  # fmt: skip

_PIECE = re.compile(
    r"%%|%(?P<flags>[-+ #0'I]*)(?P<width>\*\d*|\d*)(?:\.(?P<precision>\*|\d*))?"
    r"(?P<length>[hljztLq]*)(?P<letter>.?)|(?:\\.|[^%\\])+"
)


@dataclass(frozen=True)
class Conversion:
    flags: str
    width: str
    precision: str | None
    length: str
    letter: str

    def __str__(self) -> str:
        precision = "" if self.precision is None else f".{self.precision}"
        return f"%{self.flags}{self.width}{precision}{self.length}{self.letter}"


def format_literal(pieces: Iterable[str | Conversion]) -> str:
    return '"' + "".join(map(str, pieces)) + '"'


def format_pieces(argument: Node) -> list[str | Conversion] | None:
    """The conversions of a literal format and the text between them, as spelled in the literal."""
    text = argument.literal_text
    if not is_plain_string(text) or has_numeric_escape(text):
        return None
    return [
        match[0] if match["letter"] is None else Conversion(**match.groupdict())
        for match in _PIECE.finditer(text[1:-1])
    ]


def has_literal_format(call: Node) -> bool:
    position = FORMAT_POSITIONS.get(library_call(call))
    return position is not None and any(map(format_pieces, call.arguments[position : position + 1]))
