"""Literals, taken apart into characters or values and put together again."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

_CHARACTER = re.compile(r"\\x[0-9a-fA-F]+|\\[0-7]{1,3}|\\.|.", re.DOTALL)
_SPELLING = {"\\'": "'", '"': '\\"', "\t": "\\t"}
_ESCAPED = dict(zip("abfnrtv\\'\"?", b"\a\b\f\n\r\t\v\\'\"?", strict=True))
_WHOLE = re.compile(r"(0x[0-9a-f]{1,32}|0b[01]{1,128}|0[0-7]{0,64}|[1-9][0-9]{0,38})([ul]*)")
_REAL = re.compile(r"(\d+\.\d*|\.\d+|\d+(?=e))(e[-+]?\d+)?")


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


def character_code(spelled: str) -> int | None:
    """Of one of `characters`. None outside ASCII, where it depends on the encoding."""
    if spelled[0] != "\\":
        code = ord(spelled)
    elif spelled[1] in "x01234567":
        code = int(spelled[2:] or "0", 16) if spelled[1] == "x" else int(spelled[1:], 8)
    else:
        code = _ESCAPED.get(spelled[1], 128)
    return code if code < 128 else None


def spelled_code(code: int, quote: str = '"') -> str:
    """The usual spelling of an ASCII character between these quotes."""
    if chr(code) in (quote, "\\") or code in (9, 10, 13):
        return "\\" + {9: "t", 10: "n", 13: "r"}.get(code, chr(code))
    return chr(code) if 32 <= code < 127 else "\\0" if quote == "'" and not code else f"\\{code:03o}"


class Number(NamedTuple):
    value: int | float
    suffix: str = ""  # `U`, `LL` or `ULL`


@lru_cache(maxsize=1 << 12)
def number_in(literal: str) -> Number | None:
    """None for a `float`, a `long double` and a user's own suffix."""
    literal = literal.replace("'", "").lower()
    if whole := _WHOLE.fullmatch(literal):
        digits, suffix = whole.groups()
        value = int(digits, 8 if re.fullmatch("0[0-7]+", digits) else 0 if digits[0] == "0" else 10)
        is_too_large = value >> 63 or (value >> 31 == 1 and digits[0] == "0" and "l" not in suffix)
        sign = "U" if "u" in suffix or is_too_large else ""
        length = "LL" if "l" in suffix else ""
        return Number(value, sign + length)
    return Number(float(literal)) if _REAL.fullmatch(literal) and isfinite(float(literal)) else None
