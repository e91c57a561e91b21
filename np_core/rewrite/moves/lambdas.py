"""Moves a block or an expression into a lambda that captures by reference."""

from np_core.cpp.tree import LOOPS, Category, Kind, Node, Origin, Role, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import ONLY_CPP, Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import VALUE_TRIGGERS, function_around, is_plain_value
from np_core.rewrite.queries.accesses import ANYTHING, BARRIERS, CONTINUES, accesses
from np_core.rewrite.queries.context import own_continues
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import words_in
from np_core.rewrite.rules.rule import Example

_CLOSURE = Type(Category.OTHER, "(lambda)")
_VOID = Type(Category.OTHER, "void")
_HOLD_A_BLOCK = (Kind.IF, Kind.BLOCK, *LOOPS)


def _lambda(site: Site, body: Node) -> Node:
    function_around(site)
    symbols = [
        token.symbol for token in words_in(body) if token.symbol and token.symbol.origin is Origin.FILE
    ]
    # Neither a structured binding nor an array whose length is only known at run time can be captured.
    if any(symbol.role is Role.OTHER or None in symbol.type.lengths for symbol in symbols):
        raise Refused("cannot-be-captured")
    if body.contains("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "alloca", "decltype", Kind.LABELLED):
        raise Refused("needs-its-function")
    return Node(Kind.LAMBDA, (*build.tokens("[&]()"), body), _CLOSURE)


def _of_block(site: Site, context: MoveContext) -> Edit | None:
    body = site.node
    allowed = {ANYTHING, CONTINUES} if site.around.kind in LOOPS else {ANYTHING}
    if site.around.kind not in _HOLD_A_BLOCK or len(body.items) == 2:
        return None
    if (BARRIERS - allowed) & accesses(body).writes:
        raise Refused("is-jumped-across")
    closure = _lambda(site, edited(body, {jump: [build.return_statement()] for jump in own_continues(body)}))
    if context.random.random() < 0.3:
        return {site: [build.block([build.statement(build.call(closure, type_=_VOID))])]}
    symbol = build.variable(free_name(context.template.functions, site.top, context.random), _CLOSURE)
    declaration = build.declaration(build.tokens("auto"), [build.declarator(symbol, closure)])
    return {site: [build.block([declaration, build.statement(build.call(build.name(symbol), type_=_VOID))])]}


def _of_value(site: Site, _: MoveContext) -> Edit | None:
    if site.node.kind is Kind.LITERAL or not is_plain_value(site):
        return None
    closure = _lambda(site, build.block([build.return_statement(site.node)]))
    call = build.call(closure, type_=site.node.type)
    return {site: [build.paren(call) if "[" in (outer.neighbour(-1) for outer in site.lineage()) else call]}


MOVES = (
    Move(
        "extract-lambda",
        "Move a block into a lambda",
        at_one_site([Kind.BLOCK], _of_block),
        Example(
            "void f(int &n) { while (n--) { if (n % 2) continue; cout << n; } }",
            "void f(int &n) { while (n--) { auto work = [&]() { if (n % 2) return; cout << n; }; work(); } }",
        ),
        Family.WIDE,
        uses_template=True,
        languages=ONLY_CPP,
    ),
    Move(
        "value-as-lambda",
        "Have a lambda work out a value",
        at_one_site(VALUE_TRIGGERS, _of_value),
        Example("int f(int n) { return n * n; }", "int f(int n) { return [&]() { return n * n; }(); }"),
        Family.WIDE,
        languages=ONLY_CPP,
    ),
)
