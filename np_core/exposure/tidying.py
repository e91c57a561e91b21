"""Makes the lines where a macro was expanded read as if they had been written so."""

from collections.abc import Iterator
from itertools import chain, pairwise

from np_core.cpp.tree import Kind
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.habits.parentheses import needless_parentheses
from np_core.system.diffs import ChangedLines

_WITH_A_BODY = (Kind.IF, Kind.FOR, Kind.RANGE_FOR, Kind.WHILE)


def tidying(earlier: Draft, draft: Draft) -> Iterator[Patch]:
    lines = ChangedLines(earlier.text, draft.text)
    found = chain(needless_parentheses(draft), _line_breaks(draft)) if lines.hold("(") else ()
    return (
        patch for patch in found if all(lines.cover(change.start, change.end) for change in patch.changes)
    )


def _line_breaks(draft: Draft) -> Iterator[Patch]:
    """A statement on the line of another's body looks like part of it."""
    text = draft.text
    for block in draft.tree.find(Kind.BLOCK):
        for first, second in pairwise(block.statements):
            is_bare = first.kind in _WITH_A_BODY and first.tokens()[-1].text == ";" and not second.is_empty
            if is_bare and (one := draft.plain_span(first)) and (other := draft.plain_span(second)):
                indent = text[text.rfind("\n", 0, one[0]) + 1 : one[0]]
                between = text[one[1] : other[0]]
                if not (indent + between).strip() and "\n" not in between:
                    yield Patch(text[slice(*one)], [Change(one[1], other[0], f"\n{indent}")])
