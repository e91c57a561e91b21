"""Literals in one spelling, and operators on them worked out."""

import operator
from collections.abc import Callable
from math import isfinite
from typing import Any

from np_core.cpp.literals import Number, character_code, characters, is_plain_string, number_in, spelled_code
from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.edits import build

REAL = Type(Category.FLOATING, "double")
COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip

_UNSIGNED = Type(Category.INTEGER, "unsigned long long")
_TRUTHS = {"true": Number(1), "false": Number(0)}
_ON_ANY: dict[str, Callable[[Any, Any], Any]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "&": operator.and_, "|": operator.or_, "^": operator.xor, "<<": operator.lshift, ">>": operator.rshift,
    "/": lambda left, right: abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1),
    "%": lambda left, right: abs(left) % abs(right) * (1 if left >= 0 else -1),
}  # fmt: skip


def number_of(expression: Node) -> Number | None:
    """The value of a number, a character or a truth value, with any minus sign."""
    expression = expression.bare
    if expression.kind is Kind.LITERAL:
        token = expression.first
        if token.kind is Kind.NUMBER:
            return number_in(token.text)
        return _TRUTHS.get(token.text) or _code_of(token.text)
    if expression.is_prefix("-") and expression.operand.kind is Kind.LITERAL:
        found = number_of(expression.operand)
        return Number(-found.value, found.suffix) if found and "U" not in found.suffix else None
    return None


def integer_of(expression: Node) -> int | None:
    found = number_of(expression)
    return found.value if found and isinstance(found.value, int) else None


def _code_of(literal: str) -> Number | None:
    spelled = characters(literal) if literal[0] == literal[-1] == "'" else []
    code = character_code(spelled[0]) if len(spelled) == 1 else None
    return None if code is None else Number(code)


def number(value: int | float, suffix: str = "") -> Node:
    # Each type has its own `abs`, since mypyc would make a float of an integer that may be either.
    if isinstance(value, int):
        digits = str(abs(value))
        type_ = _UNSIGNED if "U" in suffix else build.INT
    else:
        digits = repr(abs(value))
        type_ = REAL
    literal = Node(Kind.LITERAL, (build.token(digits + suffix),), type_)
    return build.prefix("-", literal, type_) if value < 0 else literal


ZERO = number(0)
ONE = number(1)


def respelled(literal: Node) -> Node:
    token = literal.first
    if token.kind is Kind.NUMBER:
        found = number_in(token.text)
        text = f"{found.value!r}{found.suffix}" if found else token.text
    elif code := _code_of(token.text):
        text = f"'{spelled_code(int(code.value), chr(39))}'"
    elif is_plain_string(token.text) and "\\" in token.text:
        codes = [character_code(character) for character in characters(token.text)]
        text = (
            token.text if None in codes else '"' + "".join(spelled_code(point or 0) for point in codes) + '"'
        )
    else:
        return literal
    return literal if text == token.text else literal.with_items([build.token(text)])


def worked_out(left: Number, sign: str, right: Number) -> Node | None:
    """Integers are taken to be 64 bits wide, as they are in the normal forms."""
    one = left.value
    other = right.value
    suffixes = left.suffix + (right.suffix if sign not in ("<<", ">>") else "")
    unsigned = "U" if "U" in suffixes else ""
    suffix = unsigned + ("LL" if "L" in suffixes else "")
    if "U" in suffix and min(one, other) < 0:
        return None
    if sign in COMPARE:
        return number(int(COMPARE[sign](one, other)))
    if (sign in ("/", "%") and not other) or (sign in ("<<", ">>") and not 0 <= other < 64):
        return None
    if isinstance(one, int) and isinstance(other, int):
        work = _ON_ANY.get(sign) or _ON_INTEGERS.get(sign)
        value = work(one, other) if work else None
        fits = value is not None and (0 <= value < 1 << 64 if "U" in suffix else abs(value) < 1 << 63)
        return number(value, suffix) if value is not None and fits else None
    on_reals = (_ON_ANY | {"/": operator.truediv}).get(sign)
    return number(real) if on_reals and isfinite(real := float(on_reals(one, other))) else None


def as_type(found: Number, type_: Type) -> Node | None:
    """The literal that a constant becomes in a variable of this type."""
    value = found.value
    if type_.category is Category.BOOL:
        return number(int(bool(value)))
    if type_.category is Category.FLOATING:
        return number(float(value))
    fits = -(1 << 63) < value < 1 << 63 and (value >= 0 or not type_.is_unsigned)
    if type_.category is Category.INTEGER and fits:
        return number(int(value), found.suffix if type_.is_unsigned else found.suffix.lstrip("U"))
    if type_.spelling == "char" and 0 <= value < 128:
        return build.literal(f"'{spelled_code(int(value), chr(39))}'")
    return None
