"""Keeps a continuation line under the token that it was lined up with."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from np_core.cpp.lexer import Token
from np_core.habits.habit import Change
from np_core.habits.subject import Subject

_LINED_UP_AFTER = ("(", "[", "{", "=", "return", "<", "?", ":")
_MOST_TOKENS_BACK = 200


def realignments(subject: Subject, changes: Sequence[Change]) -> Iterator[Change]:
    text = subject.text
    tokens = subject.code
    shifts = sorted(
        (change.end, change.start, len(change.text) - change.end + change.start) for change in set(changes)
    )
    for place, token in enumerate(tokens):
        indent = token.gap.rpartition("\n")[2]
        if "\n" not in token.gap or not indent.endswith(" ") or "\t" in indent:
            continue
        if (anchor := _anchor(text, tokens, place, len(indent))) is None:
            continue
        line_start = anchor.start - len(indent)
        before = shifts[bisect_left(shifts, (line_start,)) : bisect_left(shifts, (anchor.start + 1,))]
        shift = sum(growth for _, start, growth in before if start >= line_start)
        is_edited = any(start < token.start and token.start - len(indent) <= end for end, start, _ in shifts)
        if shift and not is_edited and len(indent) + shift > 0:
            yield Change(token.start - len(indent), token.start, " " * (len(indent) + shift))
            shifts = sorted([*shifts, (token.start, token.start - len(indent), shift)])


def _anchor(text: str, tokens: Sequence[Token], place: int, column: int) -> Token | None:
    """The nearest token of the same statement that stands in this column, if it is one to line up with."""
    for earlier in range(place - 1, max(place - _MOST_TOKENS_BACK, 0), -1):
        token = tokens[earlier]
        last = tokens[earlier - 1]
        is_in_head = token.text == ";" and _is_in_head(tokens, earlier)
        if (token.text in (";", "}") and not is_in_head) or (
            token.text == "{" and "\n" in tokens[earlier + 1].gap
        ):
            return None
        if token.start - text.rfind("\n", 0, token.start) - 1 == column:
            is_first = "\n" in token.gap
            return (
                token
                if is_first or last.text in _LINED_UP_AFTER or token.text == tokens[place].text
                else None
            )
    return None


def _is_in_head(tokens: Sequence[Token], place: int) -> bool:
    depth = 0
    for token in reversed(tokens[max(place - _MOST_TOKENS_BACK, 0) : place]):
        depth += (token.text == ")") - (token.text == "(")
        if depth < 0 or token.text in ("{", "}"):
            return depth < 0
    return False
