"""Places in a tree, and edits to them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from np_core.cpp.tree import ROOTS, Kind, Node, mask_of
from np_core.rewrite import build


class Site:
    """A node, with the way to it from the root. A shared subtree has one site for each place it stands in."""

    __slots__ = ("index", "node", "parent")

    def __init__(self, node: Node, parent: "Site | None" = None, index: int = 0) -> None:
        self.node, self.index = node, index
        self.parent = parent or self

    @property
    def is_root(self) -> bool:
        return self.parent is self

    @property
    def path(self) -> tuple[int, ...]:
        site, indices = self, []
        while site.parent is not site:
            indices.append(site.index)
            site = site.parent
        return tuple(indices[::-1])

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
        return next((site for site in self.parent.lineage() if site.node.kind in kinds), None)

    def item(self, index: int) -> "Site":
        return Site(self.node.items[index], self, index % len(self.node.items))

    def children(self, kind: Kind) -> list["Site"]:
        return [Site(item, self, index) for index, item in enumerate(self.node.items) if item.kind is kind]

    def neighbour(self, distance: int) -> str:
        """The text of the token this many items away, or nothing."""
        items, index = self.parent.node.items, self.index + distance
        return items[index].text if 0 <= index < len(items) else ""

    def with_parentheses(self) -> "Site":
        return self.parent.with_parentheses() if self.parent.node.kind is Kind.PAREN else self

    def find(self, *wanted: Kind | str) -> list["Site"]:
        """The sites of these kinds and tokens at or below this one, in source order."""
        mask, targets = mask_of(wanted), set(wanted)
        found = [self] if self.node.kind in targets or self.node.text in targets else []

        if self.node.mask & mask:
            _search(self, mask, targets, found)
        return found


def _search(parent: Site, mask: int, targets: set[Kind | str], found: list[Site]) -> None:
    for index, node in enumerate(parent.node.items):
        if not node.mask & mask:
            continue
        if node.items:
            site = Site(node, parent, index)
            if node.kind in targets:
                found.append(site)
            _search(site, mask, targets, found)
        elif node.text in targets or node.kind in targets:
            found.append(Site(node, parent, index))


# What takes a node's place. A function receives the node with the edits below it already made.
Replacement = Sequence[Node] | Callable[[Node], Sequence[Node]]
Edit = dict[Site, Replacement]

_HOLD_ONE_STATEMENT = (Kind.IF, Kind.FOR, Kind.RANGE_FOR, Kind.WHILE, Kind.DO, Kind.SWITCH, Kind.LABELLED)
HOLD_STATEMENTS = (Kind.BLOCK, Kind.MEMBERS, *ROOTS)


@dataclass
class _Plan:
    replacement: Replacement | None = None
    below: dict[int, "_Plan"] = field(default_factory=dict)

    def admits(self, path: tuple[int, ...], replacement: Replacement) -> bool:
        plan = self
        for index in path:
            if plan.replacement is not None and not callable(plan.replacement):
                return False
            if index not in plan.below:
                return True
            plan = plan.below[index]
        return plan.replacement is None and (callable(replacement) or not plan.below)

    def add(self, path: tuple[int, ...], replacement: Replacement) -> None:
        plan = self
        for index in path:
            plan = plan.below.setdefault(index, _Plan())
        plan.replacement = replacement


def apply_edits(root: Node, edits: Iterable[Edit]) -> tuple[Node, int]:
    """Make each edit that overlaps no earlier one. Returns the new tree and how many were made."""
    plan, made = _Plan(), 0
    for edit in edits:
        changes = [(site.path, replacement) for site, replacement in edit.items()]
        if all(plan.admits(*change) for change in changes):
            made += 1
            for change in changes:
                plan.add(*change)
    return _rebuild(root, plan)[0], made


def edited(root: Node, edit: Edit) -> Node:
    return apply_edits(root, [edit])[0]


def _rebuild(node: Node, plan: _Plan) -> Sequence[Node]:
    if plan.below:
        items = list(node.items)
        for index in sorted(plan.below, reverse=True):
            new = _rebuild(items[index], plan.below[index])
            is_statement = (
                Kind.BLOCK <= items[index].kind < Kind.NAME or items[index].kind is Kind.DECLARATION
            )
            if len(new) != 1 and is_statement and node.kind in (*_HOLD_ONE_STATEMENT, Kind.HEAD):
                new = [build.block(new) if new else build.EMPTY_STATEMENT]
            items[index : index + 1] = new
        node = node.with_items(items)
    if plan.replacement is None:
        return [node]
    return plan.replacement(node) if callable(plan.replacement) else plan.replacement
