"""Other places for a declaration, a statement or a function."""

from dataclasses import replace

from np_core.cpp.tree import ROOTS, Kind, Node, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.edits.renaming import with_symbols
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import (
    function_around,
    next_statement,
    private_at,
    require_room_to_declare,
)
from np_core.rewrite.queries.accesses import accesses, keep_their_order, variable_name
from np_core.rewrite.queries.effects import can_be_reordered
from np_core.rewrite.queries.program import scope_of
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import declared_names, declared_symbols, symbol_of, words_in
from np_core.rewrite.queries.usage import Usage
from np_core.rewrite.rules.rule import Example

_STATEMENTS = (Kind.STATEMENT, Kind.DECLARATION, Kind.IF, Kind.FOR, Kind.WHILE, Kind.RANGE_FOR)


def _movable_number(declarator: Site) -> Symbol | None:
    symbol = symbol_of(declarator.node)
    specifiers = declarator.around.specifiers
    if (
        not symbol
        or symbol.role is not Role.VARIABLE
        or not symbol.type.is_arithmetic
        or symbol.type.reference
    ):
        return None
    local = declared_symbols(function_around(declarator).node)
    is_plain = not specifiers.has(
        "static", "const", "constexpr", "auto", "extern", "decltype", "thread_local"
    )
    is_assigned = len(declarator.node.items) == 1 or (
        len(declarator.node.items) == 3 and declarator.node.has("=")
    )
    is_writable = not any(token.symbol in local for token in words_in(specifiers))
    return (
        symbol
        if is_plain and is_assigned and is_writable and not declarator.node.child(Kind.BRACES)
        else None
    )


def _hoist(site: Site, context: MoveContext) -> Edit | None:
    symbol = _movable_number(site)
    declaration = site.parent
    is_loop_start = declaration.parent.around.kind is Kind.FOR and declaration.around.kind is Kind.HEAD
    if not symbol or not (
        declaration.around.kind is Kind.BLOCK or (is_loop_start and declaration.index == 1)
    ):
        return None
    if is_loop_start and len(declaration.node.items) > 3:
        return None
    function = function_around(site)
    blocks = [
        outer
        for outer in declaration.lineage()
        if outer.node.kind is Kind.BLOCK and outer.is_within(function)
    ]
    block = context.random.choice([outer for outer in blocks if outer.around.kind is not Kind.SWITCH])
    if declaration.around is block.node and declaration.index == 1:
        return None
    scope = scope_of(site)
    is_taken = any(
        not mention.is_within(scope) or mention.node.symbol is not symbol
        for mention in function.find(symbol.name)
    )
    name = free_name(context.template.locals, site.top, context.random) if is_taken else symbol.name
    specifiers = declaration.node.specifiers.items
    value = site.node.initial_value
    before = declaration.node.declarators[: site.index // 2]
    after = declaration.node.declarators[site.index // 2 + 1 :]
    parts = [build.declaration(specifiers, before)] if before else []
    parts += [build.statement(build.assignment(build.name(symbol), initial)) for initial in value]
    if after:
        parts.append(build.declaration(specifiers, after))
    inner = Site(block.node)
    for index in declaration.path[len(block.path) :]:
        inner = inner.item(index)
    moved = edited(block.node, {inner: parts})
    moved = moved.with_items(
        [moved.first, build.declaration(specifiers, [build.declarator(symbol)]), *moved.items[1:]]
    )
    return {block: [with_symbols(moved, {symbol: replace(symbol, name=name)}) if is_taken else moved]}


def _sink(site: Site, context: MoveContext) -> Edit | None:
    declaration = site.parent
    symbol = symbol_of(site.node)
    if not symbol or len(site.node.items) != 1 or declaration.around.kind is not Kind.BLOCK:
        return None
    alone = build.declaration(declaration.node.specifiers.items, [site.node])
    if not can_be_reordered(alone) or alone.specifiers.has("static", "extern", "typedef"):
        return None
    require_room_to_declare(declaration)
    uses = Usage(site, context.program).uses
    user = declaration.parent.item(uses[0].path[len(declaration.path) - 1]) if uses else declaration
    if user.index == declaration.index:
        return None
    store = user.node.expression
    is_set = store and store.is_binary("=") and variable_name(store.left) == symbol.name
    if store and is_set and symbol.type.is_arithmetic and not store.right.contains(symbol.name, Kind.BRACES):
        joined = build.declaration(alone.specifiers.items, [build.declarator(symbol, store.right)])
        return without_declarator(site) | {user: [joined]}
    return (
        without_declarator(site) | {user: [alone, user.node]} if user.index > declaration.index + 1 else None
    )


def _swap_statements(site: Site, _: MoveContext) -> Edit | None:
    following = next_statement(site)
    if following is None or following.node.kind not in _STATEMENTS or site.around.child(Kind.DIRECTIVE):
        return None
    one = site.node
    other = following.node
    if keep_their_order(accesses(one), accesses(other), private_at(site)) or one.is_empty or other.is_empty:
        return None
    for first, second in ((one, other), (other, one)):
        if first.kind is Kind.DECLARATION and (
            second.contains(*declared_names(first)) or first.contains(Kind.RECORD)
        ):
            return None
    return {site: [other], following: [one]}


def _is_plain_function(site: Site) -> bool:
    node = site.node
    symbol = symbol_of(site.node)
    if site.around.kind not in ROOTS or not symbol or symbol.role is not Role.FUNCTION:
        return False
    return node.body.kind is Kind.BLOCK and node.name not in ("main", "operator")


def _move_function(site: Site, context: MoveContext) -> Edit | None:
    """Past the next one if neither needs the other, or to the end, leaving a prototype."""
    node = site.node
    items = site.around.items
    if not _is_plain_function(site) or not context.program.is_whole or site.index + 1 == len(items):
        return None
    following = site.parent.item(site.index + 1)
    is_apart = not (following.node.contains(node.name) or node.contains(following.node.name or node.name))
    if is_apart and _is_plain_function(following) and context.random.random() < 0.5:
        return {site: [following.node], following: [node]}
    later = {name for item in items[site.index + 1 :] if item.items for name in _outer_names(item)}
    has_defaults = any(parameter.contains("=") for parameter in node.children(Kind.PARAMETER))
    if has_defaults or node.first.has("auto", "constexpr", "template") or node.contains(*later):
        return None
    last = site.parent.last
    return {site: [node.with_items([*node.items[:-1], build.token(";")])], last: [last.node, node]}


def _outer_names(item: Node) -> set[str]:
    return {item.name} if item.kind is Kind.FUNCTION else declared_names(item)


MOVES = (
    Move(
        "hoist-declaration",
        "Declare a variable at the top of its function, or of a block on the way",
        at_one_site([Kind.DECLARATOR], _hoist),
        Example(
            "void f(int &n) { while (n) { int half = n / 2; n = half * half; } }",
            "void f(int &n) { int half; while (n) { half = n / 2; n = half * half; } }",
        ),
        Family.WIDE,
        uses_template=True,
    ),
    Move(
        "sink-declaration",
        "Declare a variable where it is first used",
        at_one_site([Kind.DECLARATOR], _sink),
        Example(
            "int f() { int n; srand(1); n = rand(); return n * n; }",
            "int f() { srand(1); int n = rand(); return n * n; }",
        ),
        Family.WIDE,
    ),
    Move(
        "reorder-statements",
        "Swap two independent statements",
        at_one_site(_STATEMENTS, _swap_statements),
        Example("int a, b; void f() { a++; b--; }", "int a, b; void f() { b--; a++; }"),
        Family.WIDE,
    ),
    Move(
        "reorder-functions",
        "Move a function's definition",
        at_one_site([Kind.FUNCTION], _move_function),
        Example(
            "int f(int n) { return n ? f(n / 2) + 1 : 0; } int main() { return f(rand()); }",
            "int f(int n); int main() { return f(rand()); } int f(int n) { return n ? f(n / 2) + 1 : 0; }",
        ),
        Family.WIDE,
    ),
)
