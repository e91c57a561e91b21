"""Statements that do nothing: plainly, or while they look as if they did."""

from collections.abc import Sequence

from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import function_around, integers_read_by, require_room_to_declare
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.rules.rule import Example

_UNSIGNED = Type(Category.INTEGER, "unsigned int")  # which cannot overflow


def _insert_idle(block: Site, context: MoveContext) -> Edit | None:
    place = block.item(context.random.randrange(1, len(block.node.items)))
    require_room_to_declare(place)
    if block.around.kind is Kind.SWITCH:
        return None
    before = block.node.items[place.index - 1]
    symbol = build.variable(free_name(context.template.locals, block.top, context.random), build.INT)
    name = build.name(symbol)
    zero = build.literal("0")
    started = build.declaration(build.tokens("int"), [build.declarator(symbol, zero)])
    never = build.binary(name, "<", zero, build.BOOL)
    shapes = [
        started,
        build.declaration(
            build.tokens(context.random.choice(("int", "long long"))), [build.declarator(symbol)]
        ),
        build.for_statement(started, never, [build.prefix("++", name, build.INT)], build.EMPTY_STATEMENT),
        build.if_statement(zero, before if before.expression else build.EMPTY_STATEMENT),
    ]
    return {place: [context.random.choice(shapes), place.node]}


def _formula(variable: Node, parts: Sequence[str | int]) -> Node:
    """Operators and operands in turn, from left to right. `x` is the variable."""
    total = variable
    for sign, part in zip(parts[::2], parts[1::2], strict=True):
        type_ = build.BOOL if sign in ("==", "!=", "<", ">") else variable.type
        total = build.binary(total, str(sign), variable if part == "x" else build.literal(str(part)), type_)
    return total


def _insert_decoy(site: Site, context: MoveContext) -> Edit | None:
    symbols = integers_read_by(site.node)
    random = context.random
    if site.node.expression is None or not symbols or site.node.contains(Kind.LAMBDA):
        return None
    require_room_to_declare(site)
    read = build.name(random.choice(symbols))
    small = random.randint(2, 9)
    formulas: list[Sequence[str | int]] = [
        ("%", small, ">", small),
        ("&", small, ">", small + 1),
        ("-", "x", "!=", 0),
        ("^", "x", ">", small),
        ("<", "x"),
    ]
    never = _formula(read, random.choice(formulas))
    symbol = build.variable(free_name(context.template.locals, site.top, random), _UNSIGNED)
    own = build.name(symbol)
    opening = function_around(site).body.first
    declaration = build.declaration(build.tokens("unsigned"), [build.declarator(symbol, build.literal("0"))])
    declared: Edit = {opening: [opening.node, declaration]}
    summed = build.assignment(own, build.binary(_formula(own, ("*", 31)), "+", read, _UNSIGNED))
    counted = build.if_statement(
        _formula(read, ("%", small, "==", 0)), build.statement(build.prefix("++", own, _UNSIGNED))
    )
    shapes: list[Edit] = [
        {site: [build.if_statement(never, site.node), site.node]},
        {site: [build.block([build.if_statement(build.prefix("!", never, build.BOOL), site.node)])]},
        declared | {site: [build.if_statement(own, site.node), site.node]},
        declared | {site: [build.statement(summed), site.node]},
        declared | {site: [counted, site.node]},
    ]
    return random.choice(shapes)


MOVES = (
    Move(
        "insert-dead-statement",
        "Insert a statement that has no effect",
        at_one_site([Kind.BLOCK], _insert_idle),
        Example("void f() {}", "void f() { int total = 0; }"),
        Family.WIDE,
        uses_template=True,
    ),
    Move(
        "insert-decoy",
        "Insert dead code that looks live: a checksum, a counter, or a test that never holds",
        at_one_site([Kind.STATEMENT], _insert_decoy),
        Example(
            "void f(int n) { cout << n; }",
            "void f(int n) { unsigned total = 0; total = total * 31 + n; cout << n; }",
        ),
        Family.WIDE,
        uses_template=True,
    ),
)
