"""Edits to a tree, and making them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import starmap

from np_core.cpp.tree import LOOPS, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.queries.sites import Site

# What takes a node's place. A function receives the node with the edits below it already made.
Replacement = Sequence[Node] | Callable[[Node], Sequence[Node]]
Edit = dict[Site, Replacement]
_HOLD_ONE_STATEMENT = (Kind.IF, *LOOPS, Kind.SWITCH, Kind.LABELLED, Kind.HEAD)


class EditPlan:
    """The replacements at and below a node."""

    __slots__ = ("below", "replacement")

    def __init__(self) -> None:
        self.replacement: Replacement | None = None
        self.below: dict[int, EditPlan] = {}

    def take(self, edits: Iterable[Edit]) -> int:
        """Add each edit that overlaps no earlier one, and say how many did."""
        taken = 0
        for edit in edits:
            changes = [(site.path, replacement) for site, replacement in edit.items()]
            if all(starmap(self._admits, changes)):
                taken += 1
                for change in changes:
                    self._add(*change)
        return taken

    def _admits(self, path: tuple[int, ...], replacement: Replacement) -> bool:
        plan = self
        for index in path:
            if plan.replacement is not None and not callable(plan.replacement):
                return False
            if index not in plan.below:
                return True
            plan = plan.below[index]
        return plan.replacement is None and (callable(replacement) or not plan.below)

    def _add(self, path: tuple[int, ...], replacement: Replacement) -> None:
        plan = self
        for index in path:
            if index not in plan.below:
                plan.below[index] = EditPlan()
            plan = plan.below[index]
        plan.replacement = replacement

    def rebuild(self, node: Node) -> Sequence[Node]:
        if self.below:
            items = list(node.items)
            for index in sorted(self.below, reverse=True):
                new = self.below[index].rebuild(items[index])
                if len(new) != 1 and node.kind in _HOLD_ONE_STATEMENT and _is_statement(items[index]):
                    new = [build.block(new) if new else build.EMPTY_STATEMENT]
                items[index : index + 1] = new
            node = Node(node.kind, tuple(items), node.type)
        if self.replacement is None:
            return [node]
        return self.replacement(node) if callable(self.replacement) else self.replacement


def apply_edits(root: Node, edits: Iterable[Edit]) -> tuple[Node, int]:
    """Make each edit that overlaps no earlier one. Returns the new tree and how many were made."""
    plan = EditPlan()
    made = plan.take(edits)
    return plan.rebuild(root)[0], made


def edited(root: Node, edit: Edit) -> Node:
    return apply_edits(root, [edit])[0]


def _is_statement(node: Node) -> bool:
    return Kind.BLOCK <= node.kind < Kind.NAME or node.kind is Kind.DECLARATION
