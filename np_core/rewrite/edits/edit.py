"""Edits to a tree, and making them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.queries.sites import Site

# What takes a node's place. A function receives the node with the edits below it already made.
Replacement = Sequence[Node] | Callable[[Node], Sequence[Node]]
Edit = dict[Site, Replacement]
_HOLD_ONE_STATEMENT = (Kind.IF, Kind.FOR, Kind.RANGE_FOR, Kind.WHILE, Kind.DO, Kind.SWITCH, Kind.LABELLED)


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
