"""How far a piece of code reaches if it is not a whole statement."""

from bisect import bisect_left
from collections.abc import Sequence

from np_core.cpp.lexer import Token

_ENDS = (";", "{", "}")
_DEPTHS = {"(": 1, ")": -1, "{": 1, "}": -1}


def reach_of(
    code: Sequence[Token], span: tuple[int, int], continues: bool, is_finished: bool
) -> tuple[int, int]:
    """With the statements that it may be part of. If it `continues`, like `else`, all before it count."""
    first, after = (bisect_left(code, offset, key=lambda token: token.start) for offset in span)
    start = first
    depth = 0
    while start and (
        depth < 0 or (code[start - 1].text != "{" if continues else code[start - 1].text not in _ENDS)
    ):
        start -= 1
        depth = min(depth + _DEPTHS.get(code[start].text, 0), 0)
    stop = after
    depth = 0
    is_open = not is_finished or (first > 0 and code[first - 1].text not in _ENDS)
    while is_open and stop < len(code):
        is_open = depth > 0 or code[stop].text not in _ENDS
        depth += (code[stop].text == "(") - (code[stop].text == ")")
        stop += 1
    return code[start].start if start < first else span[0], code[stop - 1].end if stop > after else span[1]
