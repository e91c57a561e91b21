"""What an attack move is, and the usual ways to make one."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from operator import le
from random import Random

from np_core.cpp.tree import Kind, Node, Targets
from np_core.rewrite.edits.c_spelling import foreign_constructs, in_its_language
from np_core.rewrite.edits.edit import Edit, apply_edits, edited
from np_core.rewrite.edits.name_clashes import qualify_clashing_globals
from np_core.rewrite.edits.preamble import add_missing_includes
from np_core.rewrite.moves.template import Template
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

ONLY_CPP = (Language.CPP,)


class Family(StrEnum):
    STANDARD = "standard"  # of the kinds that `standard` is made for
    STRICT = "strict"  # the rest of the published attack
    WIDE = "wide"  # beyond it
    FORGE = "forge"  # with another author's files at hand


@dataclass(frozen=True)
class MoveContext:
    """What a move may draw on."""

    program: Program
    random: Random
    template: Template  # another author's habits


Play = Callable[[MoveContext], Node | None]  # None where the move has no site
SiteMove = Callable[[Site, MoveContext], Edit | None]


@dataclass(frozen=True, eq=False)
class Move:
    id: str
    description: str
    play: Play
    example: Example
    family: Family = Family.STANDARD
    lossy: bool = False  # as a rule can be: it changes a type's range, or swaps a file and a standard stream
    uses_template: bool = False
    languages: tuple[Language, ...] = tuple(Language)

    def apply(self, program: Program, seed: int, template: Template) -> Node | None:
        """The same program, seed and template give the same tree."""
        if program.language not in self.languages:
            return None
        program.forget_names()
        try:
            tree = self.play(MoveContext(program, Random(seed), template))
        except Refused:
            return None
        if tree is None:
            return None
        if program.is_c:
            is_valid = all(map(le, foreign_constructs(Program(tree)), foreign_constructs(program)))
            return add_missing_includes(in_its_language(tree)) if is_valid else None
        completed = add_missing_includes(tree)
        return tree if completed is tree else qualify_clashing_globals(completed)


def at_one_site(triggers: Sequence[Kind | str], rewrite: SiteMove) -> Play:
    def play(context: MoveContext) -> Node | None:
        for site in _shuffled(context, tuple(triggers)):
            if edit := _unless_refused(rewrite, site, context):
                return edited(context.program.tree, edit)
        return None

    return play


def _shuffled(context: MoveContext, wanted: Targets) -> Iterator[Site]:
    """Most moves take one of their first sites, so the others are only counted."""
    program = context.program
    items = context.program.tree.items
    places = context.program.places(wanted)
    ends = list(accumulate([items[place].fact(_count, wanted) for place in places], initial=0))
    for number in context.random.sample(range(ends[-1]), ends[-1]):
        at = bisect_right(ends, number) - 1
        yield program.find_in(places[at], wanted)[number - ends[at]]


def _count(item: Node, wanted: Targets) -> int:
    return len(list(item.find(*wanted)))


def at_all_sites(triggers: Sequence[Kind | str], rewrite: SiteMove) -> Play:
    def play(context: MoveContext) -> Node | None:
        edits = [_unless_refused(rewrite, site, context) for site in context.program.find(*triggers)]
        tree, made = apply_edits(context.program.tree, filter(None, edits))
        return tree if made else None

    return play


def as_the_rule_does(rule: Rule, where: Callable[[Site], object] = lambda _: True) -> SiteMove:
    """For a move that goes the rule's own way, at the sites that `where` picks."""
    return lambda site, context: rule.rewrite(site, context.program) if where(site) else None


def _unless_refused(rewrite: SiteMove, site: Site, context: MoveContext) -> Edit | None:
    try:
        return rewrite(site, context)
    except Refused:
        return None
