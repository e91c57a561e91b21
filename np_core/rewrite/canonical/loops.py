"""One shape for a loop: it tests first, if it can.

A `do` loop that compares a counter which was set just before is taken to be one whose first test would hold.
"""

from collections.abc import Sequence

from np_core.cpp.tree import Category, Kind, Node
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.branches import Branches, with_jump
from np_core.rewrite.canonical.conditions import as_test, joined_tests, negated, truth_of
from np_core.rewrite.canonical.digests import digest, total_size
from np_core.rewrite.canonical.statements import (
    BREAK,
    CONTINUE,
    REPEATING,
    Statements,
    always_jumps,
    assigned_name,
    bodies,
    inside,
    mentions,
    names_in,
    opening_test,
    test_of,
    walk,
    with_bodies,
)
from np_core.rewrite.canonical.substitution import substituted
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import BREAKS, CONTINUES, accesses, all_accesses, only_gives_a_value
from np_core.rewrite.queries.syntax import COMPARISONS, chain, declared_names

_MAX_STEP_TOKENS = 40


def with_continues(body: Statements) -> Statements:
    """A jump to the last few steps of a loop's turn becomes those steps, and `continue`."""
    for at in reversed(range(len(body))):
        name = body[at].first.text
        steps = body[at + 1 :]
        if total_size(steps) > _MAX_STEP_TOKENS or any(step.contains(Kind.DECLARATION) for step in steps):
            break
        if body[at].kind is Kind.LABELLED:
            steps = tuple(step for step in steps if step.kind is not Kind.LABELLED)
            body = (*with_jump(body[:at], build.jump("goto", name), (*steps, CONTINUE)), *body[at:])
    return body


def shaped_loop(loop: Node, before: Statements, branches: Branches) -> Statements:
    """Of an endless loop whose body is in shape."""
    body = loop.body.statements
    if always_jumps(body) and CONTINUES not in accesses(loop.body).writes:
        once = branches.without_last(body, BREAK)
        if BREAKS not in all_accesses(once).writes:
            return once
    if (opening := opening_test(body)) and truth_of(_on_entry(opening, before, branches)) is False:
        return ()
    for test in filter(only_gives_a_value, _closing_tests(body)):
        first = _on_entry(test, before, branches)
        is_counted = first is not test and truth_of(first) is None and test.is_binary(*COMPARISONS)
        if (is_counted or truth_of(first)) and (turned := _tested_first(loop, test, branches)):
            return (turned,)
    return _with_exit_after(loop)


def unguarded(guard: Node, branches: Branches) -> Statements | None:
    """`if (c) do ... while (c);` is `while (c) ...`, and so is `if (c) while (c) ...`."""
    statements, otherwise = bodies(guard)
    if otherwise or not statements or statements[-1].kind is not Kind.WHILE:
        return None
    before = statements[:-1]
    loop = statements[-1]
    for name, start in ((assigned_name(node), node) for node in before):
        if name not in branches.known.plain or not only_gives_a_value(start.first.right):
            return None
        if branches.counts[name] > mentions(statements)[name]:
            return None
    opening = opening_test(loop.body.statements)
    for test in [*filter(None, [opening]), *_closing_tests(loop.body.statements)]:
        outer = _without_ending(test_of(guard), as_test(_on_entry(test, before, branches)))
        is_apart = test is not opening and names_in(test).isdisjoint(all_accesses(before).touched)
        if outer is None or not (only_gives_a_value(test) or is_apart):
            continue
        if turned := loop if test is opening else _tested_first(loop, test, branches):
            return branches.branch(outer, [(*before, turned), ()])
    return None


def _all_of(tests: Sequence[Node]) -> Node:
    spend(total_size(tests))
    return as_test(joined_tests(tests, "&&"))


def _without_ending(test: Node, ending: Node) -> Node | None:
    """The `a` of `a && b && c`, where the ending is `b && c`."""
    whole, last = ([as_test(node) for node in chain(found, "&&")] for found in (test, ending))
    is_ending = [*map(digest, whole[-len(last) :])] == [*map(digest, last)]
    return _all_of(whole[: -len(last)]) if is_ending else None


def _tested_first(loop: Node, test: Node, branches: Branches) -> Node | None:
    """None unless every way to the loop's next turn ends with the test."""

    def without_test(statements: Statements, is_end: bool) -> Statements | None:
        result: Statements = ()
        for at, statement in enumerate(statements, 1):
            is_last = is_end and at == len(statements)
            continues = CONTINUES in accesses(statement).writes
            staying = () if is_last else (CONTINUE,)
            if statement.kind is not Kind.IF or not (is_last or continues):
                if continues or (is_last and not always_jumps((statement,))):
                    return None
                result += (statement,)
            elif going_on := _going_on(statement, staying):
                if (other := _without_ending(going_on, test)) is None:
                    return None
                result += branches.branch(other, [staying, (BREAK,)])
            else:
                then, otherwise = (without_test(body, is_last) for body in bodies(statement))
                if then is None or otherwise is None:
                    return None
                result += branches.branch(test_of(statement), [then, otherwise])
        return result if statements or not is_end else None

    body = without_test(loop.body.statements, True)
    return None if body is None else with_bodies(loop, [branches.branch(test, [body, (BREAK,)])])


def _going_on(statement: Node, staying: Statements = ()) -> Node | None:
    """Of `if (c) break;`, the test for not leaving."""
    arms = [[*map(digest, body)] for body in bodies(statement)]
    wanted = [[*map(digest, staying)], [digest(BREAK)]]
    if arms == wanted:
        return test_of(statement)
    return negated(test_of(statement)) if arms == wanted[::-1] else None


def _closing_tests(body: Statements) -> list[Node]:
    """What may be the condition of a `do` loop: the last few tests on the way to the next turn."""
    if not body or body[-1].kind is not Kind.IF:
        return []
    if going_on := _going_on(body[-1]):
        tests = chain(going_on, "&&")
        return [_all_of(tests[start:]) for start in range(len(tests))]
    return _closing_tests(next((arm for arm in bodies(body[-1]) if arm and not always_jumps(arm)), ()))


def _on_entry(test: Node, before: Statements, branches: Branches) -> Node:
    """A test in terms of the integers that the statements just before it have stored."""
    for statement in reversed(before):
        found = accesses(statement)
        name = assigned_name(statement)
        if name in accesses(test).reads and found.writes == {name}:
            if any(operand.type.category is not Category.INTEGER for operand in statement.first.operands):
                break
            test = substituted(test, name, statement.first.right)
        elif branches.known.keep_their_order(found, accesses(test)):
            break
    return test


def _without_ways_out(statements: Statements, ways: list[Statements]) -> Statements:
    """Moves what is done before each `break` to `ways`."""
    if statements and digest(statements[-1]) == digest(BREAK):
        ways.append(statements[:-1])
        return statements[-1:]
    return tuple(
        statement
        if statement.kind in REPEATING
        else inside(statement, lambda body: _without_ways_out(body, ways))
        for statement in statements
    )


def _with_exit_after(loop: Node) -> Statements:
    """What is done on the way to a loop's only `break` follows the loop."""
    ways: list[Statements] = []
    body = _without_ways_out(loop.body.statements, ways)
    if len(ways) != 1 or not ways[0] or {BREAKS, CONTINUES} & all_accesses(ways[0]).writes:
        return (loop,)
    own = {node.first.text for node in walk(body) if node.kind is Kind.LABELLED}
    own |= declared_names(build.block(body))
    is_tied = any(own & names_in(node) for node in ways[0])
    return (loop,) if is_tied else (with_bodies(loop, [body]), *ways[0])
