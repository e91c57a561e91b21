"""Makes the lines where a macro was expanded read as if they had been written so."""

from collections.abc import Iterator
from itertools import chain

from np_core.exposure.checks.gcc_warnings import statements_after_a_body
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.habits.parentheses import needless_parentheses
from np_core.system.diffs import ChangedLines


def tidying(earlier: Draft, draft: Draft) -> Iterator[Patch]:
    lines = ChangedLines(earlier.text, draft.text)
    found = chain(needless_parentheses(draft), _line_breaks(draft)) if lines.hold("(") else ()
    return (it for it in found if all(lines.cover(change.start, change.end) for change in it.changes))


def _line_breaks(draft: Draft) -> Iterator[Patch]:
    """A statement on the line of another's body looks like part of it."""
    text = draft.text
    for guard, following in statements_after_a_body(draft):
        if guard.span and following.span:
            line = text[text.rfind("\n", 0, guard.span[0]) + 1 : guard.span[0]]
            start, indent = following.span[0], line[: len(line) - len(line.lstrip())]
            yield Patch(
                f"{line} {following.text}", [Change(len(text[:start].rstrip()), start, f"\n{indent}")]
            )
