"""Plain string literals, taken apart into characters and put together again."""

import re
from collections.abc import Iterable

_CHARACTER = re.compile(r"\\x[0-9a-fA-F]+|\\[0-7]{1,3}|\\.|.", re.DOTALL)
_SPELLING = {"\\'": "'", '"': '\\"', "\t": "\\t"}


def is_plain_string(text: str) -> bool:
    """Whether a token is a string literal with neither prefix nor suffix."""
    return len(text) > 1 and text[0] == text[-1] == '"'


def characters(literal: str) -> list[str]:
    """The characters of a plain string or character literal, each spelled as it would be in a string."""
    return [_SPELLING.get(character, character) for character in _CHARACTER.findall(literal[1:-1])]


def string_literal(spelled: Iterable[str]) -> str | None:
    """The literal for these characters, or None if a numeric escape would swallow the digit after it."""
    spelled = list(spelled)
    literal = '"' + "".join(spelled) + '"'
    return literal if characters(literal) == spelled else None


def has_numeric_escape(literal: str) -> bool:
    """Whether the literal spells a character by its code, which could hide a NUL or a `%`."""
    return any(len(spelled) > 1 and spelled[1] in "x01234567" for spelled in characters(literal))
