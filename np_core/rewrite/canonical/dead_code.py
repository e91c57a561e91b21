"""Removes what nothing that the program does depends on. Every loop is taken to end."""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.canonical.conditions import truth_of
from np_core.rewrite.canonical.statements import (
    REPEATING,
    Statements,
    assigned_name,
    bodies,
    head_of,
    names_in,
    test_of,
    with_bodies,
)
from np_core.rewrite.canonical.variables import Locals
from np_core.rewrite.queries.accesses import BREAKS, CONTINUES, accesses

_OWN_JUMPS = frozenset({BREAKS, CONTINUES})


def without_dead_code(statements: Statements, known: Locals) -> Statements:
    return _Liveness(known).swept(_reachable(statements))


def _reachable(statements: Statements) -> Statements:
    result: list[Node] = []
    is_reached = True
    for statement in statements:
        if statement.kind is Kind.LABELLED:
            if is_jumped_to := any(statement.first.text in names_in(node) for node in result):
                if (
                    is_reached
                    or result[-1].kind is not Kind.JUMP
                    or statement.first.text not in names_in(result[-1])
                ):
                    result.append(statement)
                else:
                    result.pop()
                    if any(statement.first.text in names_in(earlier) for earlier in result):
                        result.append(statement)
            is_reached = is_reached or is_jumped_to
        elif is_reached:
            inner = [_reachable(body) for body in bodies(statement)]
            truth = truth_of(test_of(statement)) if statement.kind is Kind.IF else None
            result += [with_bodies(statement, inner)] if truth is None else inner[not truth]
            is_reached = not result or not _never_ends(result[-1])
    return tuple(result)


def _never_ends(statement: Node) -> bool:
    if statement.kind is Kind.WHILE:
        return BREAKS not in accesses(statement.body).writes
    if statement.kind in (Kind.IF, Kind.BLOCK):
        return all(body and _never_ends(body[-1]) for body in bodies(statement))
    return statement.kind in (Kind.RETURN, Kind.JUMP)


class _Liveness:
    def __init__(self, known: Locals) -> None:
        self._known = known
        self._live: set[str] = set()

    def swept(self, statements: Statements) -> Statements:
        count = -1
        while count != len(self._live):
            count = len(self._live)
            self._mark(statements, False)
        return self._kept(statements)

    def _matters(self, node: Node, in_live_loop: bool = True) -> bool:
        own = self._known.own
        live = self._live
        for name in accesses(node).writes:
            if in_live_loop if name in _OWN_JUMPS else name in live or name not in own:
                return True
        return False

    def _is_dead_store(self, statement: Node) -> bool:
        name = assigned_name(statement)
        return name in self._known.plain and name not in self._live

    def _mark(self, statements: Statements, in_live_loop: bool) -> None:
        for statement in reversed(statements):
            if self._matters(statement, in_live_loop):
                head = statement.first.right if self._is_dead_store(statement) else head_of(statement)
                if not self._is_idle_declaration(statement):
                    self._live |= names_in(head)
                for body in bodies(statement):
                    self._mark(body, in_live_loop or statement.kind in REPEATING)

    def _is_idle_declaration(self, statement: Node) -> bool:
        """A constant or a reference that nothing uses."""
        if statement.kind is not Kind.DECLARATION or self._known.lowering.must_end_in_place(statement):
            return False
        name = statement.declarators[0].name
        return name not in self._live and accesses(statement).writes == {name}

    def _kept(self, statements: Statements) -> Statements:
        result: list[Node] = []
        for statement in statements:
            if self._matters(statement) and not self._is_idle_declaration(statement):
                if self._is_dead_store(statement):
                    result += self._known.lowering.evaluated(statement.first.right)
                else:
                    result.append(with_bodies(statement, [self._kept(body) for body in bodies(statement)]))
        return tuple(result)
