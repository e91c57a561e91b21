"""What is left of a file when its lines of starter code are set aside."""

from bisect import bisect_left
from collections.abc import Collection, Mapping

from np_core.cpp.parsed import Parsed
from np_core.cpp.tree import ROOTS, Kind, Node
from np_core.habits.habit import Key, Mark
from np_core.system.text import line_ends

_LISTS = (*ROOTS, Kind.MEMBERS, Kind.BLOCK)  # any of whose declarations and statements may be left out


class OwnCode:
    """A form is made of the whole file and then cut, since a rule must see every use of a name."""

    def __init__(self, parsed: Parsed, starter_lines: Collection[int]) -> None:
        self._starter_lines = frozenset(starter_lines)
        self.written = parsed.written
        if starter_lines:
            self._line_ends = line_ends(parsed.text).tolist()
            self.written = [token for token in parsed.written if not self._is_starter(token.start)]

    def tree(self, whole: Node) -> Node:
        if not self._starter_lines or not whole.items or whole.is_expression:
            return whole
        items = whole.items
        if whole.kind in _LISTS:
            items = tuple(item for item in items if not self._is_left_out(item))
        return whole.with_items(self.tree(item) for item in items)

    def marks(self, whole: Mapping[Key, list[Mark]]) -> Mapping[Key, list[Mark]]:
        if not self._starter_lines:
            return whole
        own = {
            key: [mark for mark in marks if not self._is_starter(mark.start)] for key, marks in whole.items()
        }
        return {key: marks for key, marks in own.items() if marks}

    def _is_left_out(self, item: Node) -> bool:
        if item.kind is Kind.PUNCTUATION:
            return False
        starts = [token.span[0] for token in item.tokens() if token.span]
        return bool(starts) and all(map(self._is_starter, starts))

    def _is_starter(self, offset: int) -> bool:
        return bisect_left(self._line_ends, offset) + 1 in self._starter_lines
