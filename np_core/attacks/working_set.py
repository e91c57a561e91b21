"""Lets go of what the items of earlier queries remember."""

from collections import deque

from np_core.cpp.tree import Node

_QUERIES = 8  # from 3 to 12, an attack takes the same time


class WorkingSet:
    """The items of the root that the last few queries have met, at any step toward a normal form.

    What an item remembers refers back to it, and to the trees that it was in. Left alone, all of an attack's
    trees would pile up until the collector frees them, which took a sixth of the attack's time.
    """

    def __init__(self) -> None:
        self._current: set[Node] = set()
        self._earlier: deque[set[Node]] = deque()

    def add(self, tree: Node) -> None:
        self._current.update(tree.items)

    def end_query(self) -> None:
        """An item that is met again after it was dropped only has its answers worked out anew."""
        self._earlier.append(self._current)
        self._current = set()
        if len(self._earlier) > _QUERIES:
            for item in self._earlier.popleft().difference(*self._earlier):
                item.forget()
