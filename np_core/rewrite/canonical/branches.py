"""Makes branches, and lists of statements, in their one shape.

What follows a branch that jumps away goes into the other branch, what both branches end with follows them,
and a jump to where control would go anyway is dropped.
"""

from collections.abc import Sequence

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.canonical.decisions import decided
from np_core.rewrite.canonical.digests import digest
from np_core.rewrite.canonical.statements import (
    BREAK,
    CONTINUE,
    REPEATING,
    Statements,
    always_jumps,
    bodies,
    inside,
    mentions,
    names_in,
    test_of,
    with_bodies,
)
from np_core.rewrite.canonical.variables import Locals
from np_core.rewrite.queries.accesses import NO_ACCESS, accesses
from np_core.rewrite.queries.syntax import declared_names


class Branches:
    """For one function. The statements that its methods take are each in shape already."""

    def __init__(self, statements: Statements, known: Locals) -> None:
        self.known = known
        self.counts = mentions(statements)

    def branch(self, test: Node, arms: Sequence[Statements]) -> Statements:
        then, otherwise, ending = self._common_ending(*arms)
        new = decided(test, then, otherwise, self.counts)
        return self.joined(new, ending) if ending else new

    def joined(self, statements: Statements, rest: Statements = ()) -> Statements:
        for at, statement in reversed(list(enumerate(statements))):
            inner = bodies(statement) if statement.kind is Kind.IF else []
            jumping = [always_jumps(body) for body in inner]
            if not rest or not (any(jumping) or always_jumps((statement,))):
                rest = (statement, *rest)
                continue
            so_far = statements[: at + 1]
            end = next((place for place, later in enumerate(rest) if is_aimed_at(later, so_far)), len(rest))
            if always_jumps((statement,)) or not end:
                rest = (statement, *rest[end:])
            else:
                inner[jumping[0]] = self.joined(inner[jumping[0]], rest[:end])
                rest = (*self.branch(test_of(statement), inner), *rest[end:])
        return rest

    def without_last(self, statements: Statements, jump: Node) -> Statements:
        """Without a jump to where these statements end."""
        if not statements:
            return statements
        before = statements[:-1]
        last = statements[-1]
        if digest(last) == digest(jump):
            return self.without_last(before, jump)
        if last.kind is Kind.LABELLED:
            return (*self.without_last(before, jump), last)
        if not last.contains(jump.first.text) or (last.kind in REPEATING and jump in (BREAK, CONTINUE)):
            return statements
        if last.kind in REPEATING:
            return (*before, with_bodies(last, [with_jump(last.body.statements, jump, (BREAK,))]))
        inner = [self.without_last(body, jump) for body in bodies(last)]
        if last.kind is Kind.IF and inner != bodies(last):
            return (*before, *self.branch(test_of(last), inner))
        return (*before, with_bodies(last, inner))

    def _common_ending(self, *given: Statements) -> tuple[Statements, Statements, Statements]:
        ending: Statements = ()
        one, other = map(_flattened, given) if all(given) else ((), ())
        while shared := {digest(node) for node in one}.intersection(map(digest, other)):
            declarations = (node for node in (*one, *other) if node.kind is Kind.DECLARATION)
            own = set().union(*map(declared_names, declarations))
            mine = self._may_be_last(one, shared)
            theirs = self._may_be_last(other, shared)
            last = next(
                (name for name in mine if name in theirs and own.isdisjoint(names_in(one[mine[name]]))), None
            )
            if last is None or one[mine[last]].kind is Kind.LABELLED:
                break
            ending = (one[mine[last]], *ending)
            one, other = (
                statements[:at] + statements[at + 1 :]
                for statements, at in ((one, mine[last]), (other, theirs[last]))
            )
        return (self.joined(one), self.joined(other), ending) if ending else (given[0], given[1], ending)

    def _may_be_last(self, statements: Statements, wanted: set[int]) -> dict[int, int]:
        found = {}
        after = NO_ACCESS
        for at, statement in reversed(list(enumerate(statements))):
            own = accesses(statement)
            if digest(statement) in wanted and (
                after is NO_ACCESS or not self.known.keep_their_order(own, after)
            ):
                found[digest(statement)] = at
            after = after.plus(*own)
        return found


def is_aimed_at(statement: Node, before: Statements) -> bool:
    return statement.kind is Kind.LABELLED and any(statement.first.text in names_in(node) for node in before)


def with_jump(statements: Statements, old: Node, new: Statements) -> Statements:
    """Replace a jump where it is in no further loop."""
    result: list[Node] = []
    for statement in statements:
        if digest(statement) == digest(old):
            result += new
        else:
            result.append(
                statement
                if statement.kind in REPEATING
                else inside(statement, lambda body: with_jump(body, old, new))
            )
    return tuple(result)


def _flattened(statements: Statements) -> Statements:
    """With the rest after a branch that jumps away, and not in its other branch."""
    inner = bodies(statements[-1]) if statements and statements[-1].kind is Kind.IF else []
    jumping = [always_jumps(body) for body in inner]
    if sum(jumping) != 1 or not inner[jumping[0]]:
        return statements
    rest = inner[jumping[0]]
    inner[jumping[0]] = ()
    return (*statements[:-1], with_bodies(statements[-1], inner), *_flattened(rest))
