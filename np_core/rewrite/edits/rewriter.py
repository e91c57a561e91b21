"""Makes one kind of edit throughout a tree, and redoes only the items of the root where that can differ.

An item remembers what a rewriter made of it, and what the rewriter asked the program on the way. While the
answers hold, so does the result: in the next step, and in any other tree that shares the item.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from np_core.cpp.tree import Node, Targets
from np_core.rewrite.edits.edit import Edit, EditPlan
from np_core.rewrite.queries.program import Answers, Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.system.languages import Language


class Sweep(NamedTuple):
    tree: Node
    made: int  # how many edits
    refusals: list[str]


class _Visit(NamedTuple):
    asked: Answers
    refusals: list[str]
    made: int
    result: Sequence[Node] | None  # the item after its edits; None if they reach into other items


@mypyc_attr(native_class=False)  # a base of `Rule`
@dataclass(frozen=True, eq=False)
class Rewriter:
    """`rewrite` may look beyond the item of the root that its site is in only by asking the program,
    and may not replace the root.
    """

    triggers: Targets  # what `rewrite` is shown
    rewrite: Callable[[Site, Program], Edit | None]  # None where the idiom is absent
    needs: Callable[[Program], Targets] | None = None  # an item of the root with none of these is passed over
    languages: tuple[Language, ...] = tuple(Language)

    def survey(self, program: Program, *places: int) -> list[tuple[Site, Edit | str]]:
        """Every site of the idiom, or those in some items of the root, with its edit or its refusal."""
        found: list[tuple[Site, Edit | str]] = []
        for place in places or self._places(program):
            for site in program.find_in(place, self.triggers):
                try:
                    if edit := self.rewrite(site, program):
                        found.append((site, edit))
                except Refused as refusal:
                    found.append((site, str(refusal)))
        return found

    def sweep(self, program: Program) -> Sweep:
        """Edit all the sites that do not overlap."""
        tree = program.tree
        made = 0
        refusals = []
        results: dict[int, Sequence[Node] | None] = {}
        edits: dict[int, list[Edit]] = {}
        for place in self._places(program):
            visits = tree.items[place].fact(_visits)
            visit = visits.get(self)
            if visit is None or (visit.asked and not program.agrees_with(visit.asked)):
                visit, edits[place] = self._visit(place, program)
                visits[self] = visit
            refusals += visit.refusals
            if visit.made:
                made = made + visit.made
                results[place] = visit.result
        if None in results.values():
            plan = EditPlan()
            made = sum(plan.take(edits.get(place) or self._visit(place, program)[1]) for place in results)
            edited = ((place, tree.items[place], below) for place, below in plan.below.items())
            results = {place: as_before(item, self, below.rebuild(item)) for place, item, below in edited}
        items = list(tree.items) if made else []
        for place in sorted(results, reverse=True):
            items[place : place + 1] = results[place] or ()
        return Sweep(tree.with_items(items) if made else tree, made, refusals)

    def _places(self, program: Program) -> list[int]:
        if program.language not in self.languages:
            return []
        return program.places(self.needs(program) if self.needs else self.triggers)

    def _visit(self, place: int, program: Program) -> tuple[_Visit, list[Edit]]:
        asked = program.asked = {}
        outcomes = self.survey(program, place)
        program.asked = {}
        if not outcomes:
            return _Visit(asked, [], 0, None), []
        refusals = [found for _, found in outcomes if isinstance(found, str)]
        edits = [found for _, found in outcomes if not isinstance(found, str)]
        plan = EditPlan()
        made = plan.take(edits)
        is_own = plan.below.keys() == {place}
        item = program.tree.items[place]
        result = as_before(item, self, plan.below[place].rebuild(item)) if is_own else None
        return _Visit(asked, refusals, made, result), edits


def as_before(item: Node, maker: object, new: Sequence[Node]) -> Sequence[Node]:
    """The very nodes that the item became last time, if they are alike, since those remember the rest."""
    results = item.fact(_results)
    if maker not in results or not _are_same(results[maker], new):
        results[maker] = new
    return results[maker]


def _visits(_: Node) -> dict[Rewriter, _Visit]:
    return {}


def _results(_: Node) -> dict[object, Sequence[Node]]:
    return {}


def _are_same(ones: Sequence[Node], others: Sequence[Node]) -> bool:
    return len(ones) == len(others) and all(map(_is_same, ones, others))


def _is_same(one: Node, other: Node) -> bool:
    return one is other or (
        (one.size, one.kind, one.text, one.symbol, one.span, one.type)
        == (other.size, other.kind, other.text, other.symbol, other.span, other.type)
        and _are_same(one.items, other.items)
    )
