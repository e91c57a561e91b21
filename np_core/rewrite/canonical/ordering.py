"""One order for statements that could change places, and for the sides of `==`.

A statement stands just before the first that needs it. The rest goes by length and shape, and then by how its
variables are used in the whole function. No name and no earlier order enters.
"""

from collections import defaultdict

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node, Origin
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.digests import shape, text_hash
from np_core.rewrite.canonical.statements import (
    NAMES_PER_STEP,
    Statements,
    bodies,
    head_of,
    inside,
    walk,
    with_bodies,
)
from np_core.rewrite.canonical.variables import Locals, Variable
from np_core.rewrite.queries.accesses import BARRIERS, WORLD, accesses
from np_core.rewrite.queries.syntax import is_ordered

_REFINEMENTS = 2
_LONGEST = 300  # statements in a row; comparing all pairs of more would take too long
_NAMES = (Kind.WORD, Kind.DECLARED)


def ordered(statements: Statements, known: Locals) -> Statements:
    return _Ordering(statements, known).all(statements)


class _Needs:
    """For each statement of a run, the places of the earlier ones that it must follow."""

    def __init__(self, run: list[Node], known: Locals) -> None:
        self.run = run
        self.directly: list[list[int]] = []
        self.in_all: list[set[int]] = []
        found = [accesses(statement) for statement in run]
        for at, own in enumerate(found):
            spend(at // NAMES_PER_STEP)
            directly: list[int] = []
            in_all: set[int] = set()
            for earlier in reversed(range(at)):
                if earlier not in in_all and known.keep_their_order(found[earlier], own):
                    directly.append(earlier)
                    in_all.add(earlier)
                    in_all |= self.in_all[earlier]
            self.directly.append(directly)
            self.in_all.append(in_all)

    def needed_by_none(self) -> list[int]:
        return list(set(range(len(self.run))).difference(*self.directly))


class _Ordering:
    def __init__(self, statements: Statements, known: Locals) -> None:
        self._statements = statements
        self._known = known
        self._known_colours: dict[str, int] | None = None

    def all(self, statements: Statements) -> Statements:
        result: list[Node] = []
        run: list[Node] = []
        for statement in statements:
            statement = inside(statement, self.all)
            if statement.contains("==", "!=") and _has_like_sides(head := head_of(statement)):
                statement = with_bodies(statement, bodies(statement), self._with_sides(head))
            run.append(statement)
            if not BARRIERS.isdisjoint(accesses(statement).writes):
                result = result + self._sorted(run)
                run = []
        return (*result, *self._sorted(run))

    def _sorted(self, run: list[Node]) -> list[Node]:
        if not 1 < len(run) <= _LONGEST:
            return run
        needs = _Needs(run, self._known)
        order: dict[int, None] = {}
        self._place(needs.needed_by_none(), frozenset(), needs, order)
        return [run[at] for at in order]

    def _place(
        self, places: list[int], tested: frozenset[str], needs: _Needs, order: dict[int, None]
    ) -> None:
        """Adds these statements to `order`, each after what it needs."""
        for at in self._ranked(places, tested, needs) if len(places) > 1 else places:
            if at not in order:
                self._place(needs.directly[at], _first_tested(needs.run[at]), needs, order)
                order[at] = None

    def _ranked(self, places: list[int], tested: frozenset[str], needs: _Needs) -> list[int]:
        is_tied = len({shape(needs.run[at]) for at in places}) < len(places)
        ranks: dict[int, tuple[object, ...]] = {}
        for at in sorted(places):
            statement = needs.run[at]
            found = accesses(statement)
            length, hashed = shape(statement)
            is_start = not found.reads and WORLD not in found.writes
            sets_what_is_tested = not found.writes.isdisjoint(tested)
            tie_break = self._tie_break(statement) if is_tied else []
            ranks[at] = (is_start, sets_what_is_tested, -len(needs.in_all[at]), -length, hashed, tie_break)
        return sorted(ranks, key=ranks.__getitem__)

    def _tie_break(self, statement: Node) -> list[int]:
        return [_coloured(head_of(node), self._colours) for node in walk((statement,))]

    def _with_sides(self, node: Node) -> Node:
        items = [
            self._with_sides(child) if child.items and _has_like_sides(child) else child
            for child in node.items
        ]
        if _is_symmetric(node) and _coloured(items[0], self._colours) > _coloured(items[2], self._colours):
            items.reverse()
        return node if items == list(node.items) else node.with_items(items)

    @property
    def _colours(self) -> dict[str, int]:
        if self._known_colours is None:
            self._known_colours = self._refined_colours()
        return self._known_colours

    def _refined_colours(self) -> dict[str, int]:
        """For each of the file's names, a hash of all the places where the function uses it."""
        heads: list[tuple[Node, int]] = []

        def gather(statements: Statements, path: int) -> None:
            for statement in statements:
                if statement.kind is Kind.BLOCK:  # which is not always there in print
                    gather(statement.statements, path)
                    continue
                heads.append((head_of(statement), hash((path, int(statement.kind)))))
                for side, body in enumerate(bodies(statement)):
                    gather(body, hash((path, side, shape(head_of(statement)))))

        gather(self._statements, 0)
        colours = {name: 0 for head, _ in heads for name, _ in head.fact(_outline)[1]}
        colours |= {
            name: _type_colour(variable) for name, variable in self._known.plain.items() if name in colours
        }
        colours |= {name: at for at, name in enumerate(self._known.parameters, 1)}
        for _ in range(_REFINEMENTS):
            sums: dict[str, int] = defaultdict(int)
            for head, path in heads:
                whole = _coloured(head, colours)
                for name, place in head.fact(_outline)[1]:
                    sums[name] += hash((whole, path, place))
            colours = {name: hash((colours[name], total)) for name, total in sums.items()}
        return colours


def _first_tested(statement: Node) -> frozenset[str]:
    first = statement.body.inner if statement.kind is Kind.WHILE else statement
    return accesses(head_of(first)).reads if first.kind is Kind.IF else frozenset()


def _is_symmetric(node: Node) -> bool:
    return node.is_binary("==", "!=") and shape(node.left) == shape(node.right) and is_ordered(node)


def _has_like_sides(node: Node) -> bool:
    return node.contains("==", "!=") and node.fact(_any_like_sides)


def _any_like_sides(node: Node) -> bool:
    return any(map(_is_symmetric, node.find(Kind.BINARY)))


def _outline(node: Node) -> tuple[int, list[tuple[str, int]]]:
    """A hash of all but the file's own names, and those, each with a hash of where it stands."""
    parts = []
    names = []
    is_symmetric = _is_symmetric(node)
    for at, item in enumerate(node.items):
        at = 0 if is_symmetric else at
        if item.items:
            part, inner = item.fact(_outline)
            names += [(name, hash((at, place))) for name, place in inner]
        elif _may_be_renamed(item, node):
            part = 0
            names.append((item.text, at))
        else:
            part = text_hash(item.text)
        parts.append(part)
    return hash(tuple(sorted(parts) if is_symmetric else parts)), names


def _may_be_renamed(token: Node, parent: Node) -> bool:
    if token.symbol:
        return token.symbol.origin is Origin.FILE
    # Labels have no symbol, nor have the members that a template uses.
    is_label_or_member = parent.kind in (Kind.JUMP, Kind.LABELLED, Kind.MEMBER)
    is_name = token.text.isidentifier() and token.text not in KEYWORDS
    return (is_label_or_member and is_name) or "__" in token.text[1:]


def _type_colour(variable: Variable) -> int:
    tokens = (token for item in variable.written for token in item.tokens())
    words = ("" if token.symbol and token.symbol.origin is Origin.FILE else token.text for token in tokens)
    return text_hash(" ".join(words))


def _coloured(node: Node, colours: dict[str, int]) -> int:
    outline, names = node.fact(_outline)
    return hash((outline, sum([hash((colours[name], place)) for name, place in names])))
