"""Takes out the flag by which an inlined helper tells its caller what to do next."""

from collections import Counter
from functools import partial

from np_core.cpp.tree import Category, Kind, Node
from np_core.rewrite.canonical.conditions import truth_of
from np_core.rewrite.canonical.constants import number_of
from np_core.rewrite.canonical.digests import digest
from np_core.rewrite.canonical.inlining import RESULT
from np_core.rewrite.canonical.statements import (
    Statements,
    always_jumps,
    assigned_name,
    bodies,
    copied,
    head_of,
    inside,
    names_in,
    test_of,
    times_mentioned,
    walk,
    with_bodies,
)
from np_core.rewrite.canonical.substitution import substituted
from np_core.rewrite.queries.accesses import BREAKS, CONTINUES, accesses, all_accesses


def without_flags(statements: Statements) -> Statements:
    if not any(name.startswith(RESULT) for statement in statements for name in names_in(statement)):
        return statements
    heads = [head_of(statement) for statement in walk(statements)]
    readers = Counter([name for head in heads for name in accesses(head).reads if name.startswith(RESULT)])

    def visit(statements: Statements) -> Statements:
        result: Statements = ()
        for statement in statements:
            statement = inside(statement, visit)
            names = accesses(test_of(statement)).reads if statement.kind is Kind.IF else ()
            for name in sorted(candidate for candidate in names if readers[candidate] == 1):
                result = _led_on(result, name, statement)
                if joined := _joined(result[-1], name, statement) if result else None:
                    result = result[:-1]
                    statement = joined
                    break
            result += (statement,)
        return result

    statements = visit(statements)
    for name in sorted(readers):
        statements = _without_constant(statements, name)
    return statements


def _led_on(before: Statements, name: str, tested: Node) -> Statements:
    """Where the flag is set on the way to its test, and that would lead to a return, return at once."""
    labels = set()
    end = len(before)
    while end and before[end - 1].kind is Kind.LABELLED:
        end -= 1
        labels.add(before[end].first.text)

    def visit(statements: Statements, is_last: bool) -> Statements:
        result = list(statements)
        for at, statement in enumerate(statements):
            if name in names_in(statement):
                result[at] = inside(
                    statement,
                    partial(visit, is_last=is_last and statement.kind is Kind.IF and statement is result[-1]),
                )
        jumps = bool(result) and result[-1].has("goto") and result[-1].items[1].text in labels
        stores = [at for at, node in enumerate(result) if name in names_in(node)]
        if not stores or not (jumps or (is_last and not always_jumps(statements))):
            return tuple(result)
        store = result[stores[-1]]
        passed = result[stores[-1] + 1 : len(result) - jumps]
        if assigned_name(store) != name or not number_of(store.first.right) or any(map(bodies, passed)):
            return tuple(result)
        truth = truth_of(substituted(test_of(tested), name, store.first.right))
        chosen = bodies(tested)[not truth] if truth is not None else ()
        if not always_jumps(chosen) or {BREAKS, CONTINUES} & all_accesses(chosen).writes:
            return tuple(result)
        return (*result[: stores[-1]], *passed, *copied(chosen))

    return (*visit(before[:end], True), *before[end:])


def _joined(setting: Node, name: str, tested: Node) -> Node | None:
    """Each of two branches that end by setting the flag goes on with the one of its test that it picks."""
    arms = bodies(setting) if setting.kind is Kind.IF else []
    if not arms or not all(
        arm and assigned_name(arm[-1]) == name and number_of(arm[-1].first.right) for arm in arms
    ):
        return None
    truths = [truth_of(substituted(test_of(tested), name, arm[-1].first.right)) for arm in arms]
    if set(truths) != {True, False} or times_mentioned(name, [setting]) != 2:
        return None
    return with_bodies(
        setting, [(*arm[:-1], *bodies(tested)[not truth]) for arm, truth in zip(arms, truths, strict=True)]
    )


def _stores_of(name: str, statements: Statements) -> list[Node]:
    stores = []
    for statement in statements:
        if name not in names_in(statement):
            continue
        if name in accesses(head_of(statement)).writes:
            stores.append(statement)
        for body in bodies(statement):
            stores += _stores_of(name, body)
    return stores


def _without_constant(statements: Statements, name: str) -> Statements:
    """A flag that is always given the same value is that value."""
    stores = _stores_of(name, statements)
    if not stores or any(
        assigned_name(store) != name or digest(store) != digest(stores[0]) for store in stores
    ):
        return statements
    value = stores[0].first.right
    if (
        not number_of(value)
        or not stores[0].first.left.type.is_arithmetic
        or value.type.category is Category.FLOATING
    ):
        return statements

    def visit(statements: Statements) -> Statements:
        kept = (statement for statement in statements if assigned_name(statement) != name)
        return tuple(
            substituted(with_bodies(node, [visit(body) for body in bodies(node)]), name, value)
            if name in names_in(node)
            else node
            for node in kept
        )

    return visit(statements)
