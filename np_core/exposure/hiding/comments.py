"""Deletes comments. Licences stay, and so do the comments that a compiler or another tool reads."""

import re
from collections.abc import Iterator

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
_FALLING_THROUGH = re.compile(r"fall\w*\W*thr", re.IGNORECASE)


def _deletable(draft: Draft) -> Iterator[Token]:
    following = {
        token.start: after.text for token, after in zip(draft.written, draft.written[1:], strict=False)
    }
    for comment in of_kinds(draft.styled, Kind.COMMENT):
        is_before_a_case = following.get(comment.start) in ("case", "default")
        is_read = _FOR_TOOLS.search(comment.text) or (
            is_before_a_case and _FALLING_THROUGH.search(comment.text)
        )
        if not (is_read or is_silencer(comment)):
            yield comment


def _deletion(draft: Draft, comment: Token) -> Patch:
    """A comment is a blank to the preprocessor, which counts in a directive and in a printed argument."""
    around = draft.text[max(comment.start - 1, 0) : comment.start] + draft.text[comment.end : comment.end + 1]
    blank = " " * (len(around) == 2 and not any(map(str.isspace, around)))
    if comment.start < draft.blind_spots.counted_until:
        blank = "\n" * draft.text.count("\n", comment.start, comment.end) or " "
    return Patch(comment.text, [Change(comment.start, comment.end, blank)])


def deletions(draft: Draft) -> Iterator[Patch]:
    return (_deletion(draft, comment) for comment in _deletable(draft))


def signed(hiding: Hiding, draft: Draft) -> Iterator[Patch]:
    for comment in _deletable(draft):
        if traces(comment.text, True) or any(own_name_marks(hiding.names, draft.text, [comment])):
            yield _deletion(draft, comment)
