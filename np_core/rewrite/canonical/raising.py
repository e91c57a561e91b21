"""From the passes' few kinds of statement back to C++ as it is usually written."""

from np_core.cpp.printer import ends_with_open_if
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.canonical.conditions import negated
from np_core.rewrite.canonical.constants import ONE
from np_core.rewrite.canonical.digests import digest, total_size
from np_core.rewrite.canonical.statements import (
    BREAK,
    Statements,
    always_jumps,
    bodies,
    inside,
    opening_test,
    reads_of,
    test_of,
)
from np_core.rewrite.edits import build
from np_core.rewrite.queries.syntax import may_declare


def with_reads_joined(statements: Statements) -> Statements:
    result: list[Node] = []
    for statement in statements:
        if result and reads_of(result[-1].expression) and (targets := reads_of(statement.expression)):
            result[-1] = build.statement(build.joined(result[-1].first, ">>", targets))
        else:
            result.append(inside(statement, with_reads_joined))
    return tuple(result)


def raised(statements: Statements) -> Statements:
    return tuple(new for statement in statements for new in _raised(statement))


def _raised(statement: Node) -> Statements:
    inner = bodies(statement)
    if statement.kind is Kind.IF:
        return _branch(test_of(statement), *inner)
    if statement.kind is Kind.WHILE:
        return (_loop(inner[0]),)
    if statement.kind is Kind.RANGE_FOR:
        return (statement.with_items([*statement.items[:2], _body(raised(inner[0]))]),)
    return (build.block(raised(inner[0])),) if inner else (statement,)


def _branch(test: Node, then: Statements, otherwise: Statements) -> Statements:
    """A branch that jumps away stands first and alone; of two, the shorter."""
    if always_jumps(otherwise) and (not always_jumps(then) or total_size(otherwise) < total_size(then)):
        test, then, otherwise = negated(test), otherwise, then
    if not otherwise or always_jumps(then):
        return (build.if_statement(test, _body(raised(then))), *raised(otherwise))
    first = _body(raised(then))
    first = build.block([first]) if ends_with_open_if(first) else first
    return (build.if_statement(test, first, _body(raised(otherwise))),)


def _loop(body: Statements) -> Node:
    if test := opening_test(body):
        then, otherwise = bodies(body[0])
        body = (*(otherwise if [*map(digest, then)] == [digest(BREAK)] else then), *body[1:])
    return build.while_statement(test or ONE, _body(raised(body)))


def _body(statements: Statements) -> Node:
    is_single = len(statements) == 1 and not may_declare(statements[0])
    return statements[0] if is_single else build.block(statements) if statements else build.EMPTY_STATEMENT
