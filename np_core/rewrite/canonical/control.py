"""One shape for the flow of control, from the innermost statements outward."""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.canonical.branches import Branches, is_aimed_at
from np_core.rewrite.canonical.conditions import are_alike, as_test, is_boolean
from np_core.rewrite.canonical.constants import ONE, ZERO, number_of
from np_core.rewrite.canonical.digests import digest
from np_core.rewrite.canonical.expressions import simplified
from np_core.rewrite.canonical.inlining import RESULT
from np_core.rewrite.canonical.loops import shaped_loop, unguarded, with_continues
from np_core.rewrite.canonical.lowering import Lowering
from np_core.rewrite.canonical.statements import (
    CONTINUE,
    REPEATING,
    RETURN,
    Statements,
    assigned_name,
    bodies,
    inside,
    label,
    start_of_way,
    test_of,
    walk,
    with_bodies,
)
from np_core.rewrite.canonical.variables import Locals
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import edited
from np_core.rewrite.queries.accesses import accesses, only_gives_a_value
from np_core.rewrite.queries.context import is_conditional
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, COMPARISONS

_MAY_CHOOSE = (Kind.CONDITIONAL, "!", "&&", "||", *COMPARISONS)
_MAX_CHOICES = 4  # in one expression, since each doubles the statement


def structured(statements: Statements, known: Locals) -> Statements:
    branches = Branches(statements, known)
    shaped = branches.without_last(_all(statements, branches), RETURN)
    has_labels = any(node.contains(Kind.LABELLED) for node in shaped)
    return _with_labels_apart(shaped, known.lowering) if has_labels else shaped


def _with_labels_apart(statements: Statements, lowering: Lowering) -> Statements:
    """A copy of a branch has copies of its labels. Each jump is meant for the next label of its name."""
    next_names: dict[str, str] = {}

    def renamed(statement: Node) -> Node:
        if statement.kind is Kind.LABELLED:
            name = statement.first.text
            own_name = next_names.get(name)
            next_names[name] = lowering.fresh("end")
            return label(own_name) if own_name else statement
        if statement.kind is Kind.JUMP and (new_name := next_names.get(statement.items[1].text)):
            return build.jump("goto", new_name)
        return inside(statement, lambda body: tuple(map(renamed, body)))

    return tuple(map(renamed, statements))


def _all(statements: Statements, branches: Branches) -> Statements:
    done: Statements = ()
    for statement in statements:
        if statement.kind is Kind.LABELLED:
            done = _before_label(done, statement, branches)
        else:
            done += _shaped(statement, done, branches)
    return branches.joined(done)


def _shaped(statement: Node, before: Statements, branches: Branches) -> Statements:
    if statement.kind is Kind.IF:
        new = branches.branch(test_of(statement), [_all(body, branches) for body in bodies(statement)])
        if len(new) != 1 or new[0].kind is not Kind.IF:
            return new
        # The old node remembers what was asked of it.
        return unguarded(new[0], branches) or ((statement,) if digest(new[0]) == digest(statement) else new)
    if statement.kind in REPEATING:
        body = _all(with_continues(statement.body.statements), branches)
        loop = with_bodies(statement, [branches.without_last(body, CONTINUE)])
        return shaped_loop(loop, before, branches) if loop.kind is Kind.WHILE else (loop,)
    if statement.kind is Kind.BLOCK:
        return branches.known.lowering.scoped(_all(statement.statements, branches))
    return _as_branch(statement, branches) or (statement,)


def _as_branch(statement: Node, branches: Branches) -> Statements | None:
    """Of a statement with a `?:`, or one that stores or returns a truth."""
    if not (statement.kind is Kind.RETURN or statement.expression) or not statement.contains(*_MAY_CHOOSE):
        return None
    root = Site(statement)
    value = root.value if statement.kind is Kind.RETURN else None
    if not value and statement.first.is_binary(*ASSIGNMENTS) and only_gives_a_value(statement.first.left):
        value = root.first.right
    if (
        value
        and is_boolean(value.node)
        and value.node.type.is_arithmetic
        and value.around.operator in ("", "=")
    ):
        site = value
        (test, one, other) = (value.node, ONE, ZERO)
    elif found := _first_choice(root, value):
        site = found
        (test, one, other) = found.node.operands
    else:
        return None
    arms = (simplified(edited(statement, {site: [build.paren(node)]})) for node in (one, other))
    lowered = (tuple(branches.known.lowering.lowered(arm)) for arm in arms)
    return branches.branch(as_test(test), [_all(way, branches) for way in lowered])


def _first_choice(root: Site, value: Site | None) -> Site | None:
    """`value` is what the statement stores or returns."""
    if value and value.node.kind is Kind.CONDITIONAL:
        return value
    choices = root.find(Kind.CONDITIONAL)
    changed = accesses((value or root).node).writes
    for site in choices if len(choices) <= _MAX_CHOICES else ():
        test, one, other = site.node.operands
        way = list(site.lineage())
        is_apart = any(outer.node.kind is Kind.LAMBDA or outer.node.is_prefix("sizeof") for outer in way)
        is_stable = only_gives_a_value(test) and accesses(test).reads.isdisjoint(changed)
        if is_stable and not is_apart and not any(map(is_conditional, way)) and are_alike(one, other):
            return site
    return None


def _before_label(statements: Statements, target: Node, branches: Branches) -> Statements:
    name = target.first.text
    start = start_of_way(statements, target)
    way = branches.joined(_with_default_first(statements[start:]))
    way = branches.without_last(way, build.jump("goto", name))
    ending = (target,) if is_aimed_at(target, way) else ()
    return (*statements[:start], *way, *ending)


def _with_default_first(way: Statements) -> Statements:
    """A helper that returns from within a loop becomes a flag that is set before it, and a `break`."""
    name = assigned_name(way[-1]) if len(way) > 1 else ""
    is_default = name.startswith(RESULT) and number_of(way[-1].first.right)
    return (way[-1], *way[:-1]) if is_default and any(node.kind in REPEATING for node in walk(way)) else way
