"""Makes one kind of edit throughout a tree, and redoes only the items of the root where that can differ.

An item remembers what a rewriter made of it, and what the rewriter asked the program on the way. While the
answers hold, so does the result: in the next step, and in any other tree that shares the item.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from np_core.cpp.tree import Node, Targets, mask_of
from np_core.rewrite.edits.edit import Edit, EditPlan
from np_core.rewrite.queries.program import Answers, Program
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site


class Sweep(NamedTuple):
    tree: Node
    made: int  # how many edits
    refusals: list[str]


class _Visit(NamedTuple):
    asked: Answers
    made: int
    refusals: list[str]
    result: Sequence[Node] | None  # the item after its edits; None if they reach into other items


@dataclass(frozen=True, eq=False)
class Rewriter:
    """`rewrite` may look beyond the item of the root that its site is in only by asking the program."""

    triggers: Targets  # what `rewrite` is shown
    rewrite: Callable[[Site, Program], Edit | None]  # None where the idiom is absent
    needs: Targets = ()  # an item of the root that holds none of these is passed over

    def survey(self, program: Program, scope: Site | None = None) -> list[tuple[Site, Edit | str]]:
        """Every site of the idiom, with its edit or the name of its refusal."""
        if scope is None:
            return [
                found for at in self._places(program) for found in self.survey(program, program.root.item(at))
            ]
        found: list[tuple[Site, Edit | str]] = []
        for site in scope.find(*self.triggers):
            try:
                if edit := self.rewrite(site, program):
                    found.append((site, edit))
            except Refused as refusal:
                found.append((site, str(refusal)))
        return found

    def sweep(self, program: Program) -> Sweep:
        """Edit all the sites that do not overlap."""
        root, plan, made, refusals = program.root, EditPlan(), 0, []
        edits: dict[int, list[Edit] | None] = {}  # by item; None where they are only remembered
        for index in self._places(program):
            visits = root.node.items[index].fact(_visits)
            visit, found = visits.get(self), None
            if visit is None or not program.agrees_with(visit.asked):
                visit, found = self._visit(root.item(index), program)
                visits[self] = visit
            refusals += visit.refusals
            if visit.made:
                made += visit.made
                edits[index] = found
                plan.below[index] = EditPlan(visit.result)
        if not made:
            return Sweep(root.node, 0, refusals)
        if any(below.replacement is None for below in plan.below.values()):
            plan = EditPlan()
            made = sum(
                plan.take(found or self._visit(root.item(at), program)[1]) for at, found in edits.items()
            )
            for index, below in plan.below.items():
                plan.below[index] = EditPlan(self._as_before(root.node.items[index], below))
        return Sweep(plan.rebuild(root.node)[0], made, refusals)

    def _places(self, program: Program) -> list[int]:
        tree, triggers, needs = program.tree, mask_of(self.triggers), mask_of(self.needs or self.triggers)
        items = tree.items if tree.mask & triggers and tree.mask & needs else ()
        return [index for index, item in enumerate(items) if item.mask & needs and item.mask & triggers]

    def _visit(self, item: Site, program: Program) -> tuple[_Visit, list[Edit]]:
        asked = program.asked = {}
        outcomes = [outcome for _, outcome in self.survey(program, item)]
        program.asked = {}
        if not outcomes:
            return _Visit(asked, 0, [], None), []
        edits, plan = [found for found in outcomes if not isinstance(found, str)], EditPlan()
        made, refusals = plan.take(edits), [found for found in outcomes if isinstance(found, str)]
        is_own = plan.replacement is None and plan.below.keys() == {item.index}
        return _Visit(
            asked, made, refusals, plan.below[item.index].rebuild(item.node) if is_own else None
        ), edits

    def _as_before(self, item: Node, plan: EditPlan) -> Sequence[Node]:
        """The nodes that this item became last time, if they are the same, since those remember the rest."""
        results, new = item.fact(_results), plan.rebuild(item)
        if not _are_same(results.setdefault(self, new), new):
            results[self] = new
        return results[self]


def _visits(_: Node) -> dict[Rewriter, _Visit]:
    return {}


def _results(_: Node) -> dict[Rewriter, Sequence[Node]]:
    return {}


def _are_same(ones: Sequence[Node], others: Sequence[Node]) -> bool:
    return len(ones) == len(others) and all(map(_is_same, ones, others))


def _is_same(one: Node, other: Node) -> bool:
    return one is other or (
        (one.mask, one.kind, one.text, one.symbol, one.span, one.type)
        == (other.mask, other.kind, other.text, other.symbol, other.span, other.type)
        and _are_same(one.items, other.items)
    )
