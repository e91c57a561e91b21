"""Places in a tree."""

from collections.abc import Iterator

from np_core.cpp.parts import Parts
from np_core.cpp.tree import ROOTS, Kind, Node, NodeSearch, search_for

HOLD_STATEMENTS = (Kind.BLOCK, Kind.MEMBERS, *ROOTS)


class Refused(Exception):
    """A site shows the idiom, but a precondition fails. The argument names which."""


class Site(Parts["Site"]):
    """A node, with the way to it from the root. A shared subtree has one site for each place it stands in."""

    __slots__ = ("_parent", "around", "index", "node")

    def __init__(self, node: Node, parent: "Site | None" = None, index: int = 0) -> None:
        """Without a parent, the site is a root."""
        self.node = node
        self.index = index
        self.around: Node = node if parent is None else parent.node
        self._parent = parent

    @property
    def parent(self) -> "Site":
        """A root is its own parent. That is not stored, since a cycle would keep each tree in memory."""
        return self if self._parent is None else self._parent

    @property
    def is_root(self) -> bool:
        return self._parent is None

    @property
    def path(self) -> tuple[int, ...]:
        site = self
        indices: list[int] = []
        while site._parent is not None:
            indices.append(site.index)
            site = site._parent
        indices.reverse()
        return tuple(indices)

    @property
    def top(self) -> "Site":
        """The item of the root that this site is in."""
        site = self
        while not site.parent.is_root:
            site = site.parent
        return site

    def is_within(self, other: "Site") -> bool:
        path = other.path
        return self.path[: len(path)] == path

    def lineage(self) -> Iterator["Site"]:
        """This site, then its ancestors up to the root."""
        site = self
        while site.parent is not site:
            yield site
            site = site.parent
        yield site

    def enclosing(self, *kinds: Kind) -> "Site | None":
        site = self.parent
        while site.node.kind not in kinds:
            if site.parent is site:
                return None
            site = site.parent
        return site

    @property
    def items(self) -> tuple["Site", ...]:
        return self.all_items()

    def all_items(self) -> tuple["Site", ...]:
        return tuple([Site(item, self, index) for index, item in enumerate(self.node.items)])

    @property
    def is_first(self) -> bool:
        """Whether this is a left operand, a callee, or what is indexed."""
        return self.index == 0

    @property
    def is_right(self) -> bool:
        return self.index == 2 and self.around.kind is Kind.BINARY

    @property
    def other_operand(self) -> Node:
        return self.around.items[2 - self.index]

    @property
    def arguments(self) -> tuple["Site", ...]:
        """Of a call whose arguments are all expressions."""
        return self.items[2:-1:2]

    def item(self, index: int) -> "Site":
        return Site(self.node.items[index], self, index % len(self.node.items))

    def children(self, kind: Kind) -> list["Site"]:
        return [Site(item, self, index) for index, item in enumerate(self.node.items) if item.kind is kind]

    def neighbour(self, distance: int) -> str:
        """The text of the token this many items away, or nothing."""
        items = self.around.items
        index = self.index + distance
        return items[index].text if 0 <= index < len(items) else ""

    def with_parentheses(self) -> "Site":
        return self.parent.with_parentheses() if self.around.kind is Kind.PAREN else self

    def find(self, *wanted: Kind | str) -> list["Site"]:
        """The sites of these kinds and tokens at or below this one, in source order."""
        search = search_for(wanted)
        found = [self] if search.matches(self.node) else []
        if search.may_find_in(self.node):
            _add_sites(self, search, found)
        return found


def _add_sites(parent: Site, search: NodeSearch, found: list[Site]) -> None:
    for index, node in enumerate(parent.node.items):
        if not node.items:
            if search.matches(node):
                found.append(Site(node, parent, index))
        elif search.may_find_in(node):
            site = Site(node, parent, index)
            if search.matches(node):
                found.append(site)
            _add_sites(site, search, found)
