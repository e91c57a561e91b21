"""Deletes comments. Licences stay, and so do the comments that a compiler or another tool reads."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from np_core.cpp.lexer import Token, of_kinds
from np_core.cpp.tree import Kind
from np_core.exposure.hiding.plan import Hiding
from np_core.habits.comments import own_name_marks, traces
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.habits.silencing import is_silencer

_FOR_TOOLS = re.compile(
    r"(?i:^\W*(?:else,? |intentional(?:ly)? )?fall(?:s? ?|-)thr(?:ough|u)\b)|NOLINT|clang-format o(?:n|ff)"
    r"|IWYU pragma|[GL]COVR?_EXCL|cppcheck-suppress|NOTREACHED"
)
_FALLING_THROUGH = {"//": "// fall through", "/*": "/* fall through */"}
_LEAVING = ("break", "continue", "goto", "return", "throw")


def _deletable(draft: Draft) -> Iterator[Token]:
    comments = of_kinds(draft.styled, Kind.COMMENT)
    return (it for it in comments if not (_FOR_TOOLS.search(it.text) or is_silencer(it)))


def _marks_a_fall(draft: Draft, comment: Token) -> bool:
    """GCC can be set to take any comment before a `case` for that."""
    place = bisect_left(draft.code, comment.start, key=lambda token: token.start)
    if place == len(draft.code) or draft.text[comment.end : draft.code[place].start].strip():
        return False
    if draft.code[place].text not in ("case", "default") or draft.code[place - 1].text not in ";}":
        return False
    before = (token.text for token in reversed(draft.code[:place]))
    statement = takewhile(
        lambda text: text not in (";", "{", "}", ":"), dropwhile(lambda text: text in ";}", before)
    )
    return [*statement][-1:] not in [[word] for word in _LEAVING]


def _deletion(draft: Draft, comment: Token) -> Patch:
    """A comment is a blank to the preprocessor, which counts in a directive and in a printed argument."""
    around = draft.text[max(comment.start - 1, 0) : comment.start] + draft.text[comment.end : comment.end + 1]
    blank = " " * (len(around) == 2 and not any(map(str.isspace, around)))
    if comment.start < draft.blind_spots.counted_until:
        blank = "\n" * draft.text.count("\n", comment.start, comment.end) or " "
    if _marks_a_fall(draft, comment):
        blank = _FALLING_THROUGH[comment.text[:2]] + blank.strip(" ")
    return Patch(comment.text, [Change(comment.start, comment.end, blank)])


def deletions(draft: Draft) -> Iterator[Patch]:
    return (_deletion(draft, comment) for comment in _deletable(draft))


def signed(hiding: Hiding, draft: Draft) -> Iterator[Patch]:
    for comment in _deletable(draft):
        if traces(comment.text, True) or any(own_name_marks(hiding.names, draft.text, [comment])):
            yield _deletion(draft, comment)
