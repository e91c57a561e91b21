"""Other kinds of loop, and other places for their counters."""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.moves.move import Move, MoveContext, as_the_rule_does, at_one_site
from np_core.rewrite.queries.effects import has_effects
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import declared_names, symbol_of
from np_core.rewrite.queries.usage import Usage, declarators_of
from np_core.rewrite.rules.control import for_loops
from np_core.rewrite.rules.control.loop_variables import declared_with, is_counter, is_jumped_into
from np_core.rewrite.rules.rule import Example


def _while_to_for(site: Site, context: MoveContext) -> Edit | None:
    test = site.node.condition
    if test is None or len(site.node.items) != 3:
        return None
    start, edit = build.EMPTY_STATEMENT, Edit()
    before = site.parent.item(site.index - 1)
    if site.around.kind is Kind.BLOCK and _starts_counter(before, site, context.program):
        start, edit = before.node, {before: []}
    return edit | {site: [build.for_statement(start, test, (), site.node.body)]}


def _starts_counter(statement: Site, loop: Site, program: Program) -> bool:
    head = loop.node.head
    if assignment := statement.node.expression:
        target = assignment.left
        return assignment.is_binary("=") and target.kind is Kind.NAME and head.contains(target.last.text)
    declarators = statement.children(Kind.DECLARATOR) if statement.node.kind is Kind.DECLARATION else []
    names = declared_names(statement.node)
    return (
        len(declarators) == len(names) == 1
        and declarators[0].node.has("=")
        and head.contains(*names)
        and not statement.node.contains("static", "typedef", "using", "[", "<")
        and not names & declared_names(loop.node)
        and Usage(declarators[0], program).is_within(loop)
    )


def _move_in(loop: Site, context: MoveContext) -> Edit | None:
    start = loop.head.start
    assignment = start.node.expression
    symbol = symbol_of(assignment.left) if assignment and assignment.is_binary("=") else None
    if assignment is None or symbol is None or not is_counter(symbol):
        return None
    value = assignment.right
    for site in declarators_of(symbol, context.program):
        if site.parent.around.kind is not Kind.BLOCK or not loop.is_within(site.parent.parent):
            continue
        usage = Usage(site, context.program)
        if not usage.is_within(loop) or value.contains(symbol.name):
            raise Refused("used-outside-its-loop")
        if site.around.specifiers.has("static", "auto") or has_effects(*site.node.initial_value):
            raise Refused("declaration-matters")
        if symbol.name in declared_names(loop.node) or is_jumped_into([loop.node], loop.top.node):
            raise Refused("would-not-compile")
        if usage.is_address_taken:
            raise Refused("address-is-taken")
        return without_declarator(site) | {start: [declared_with(site, value)]}
    return None


def _move_out(loop: Site, _: MoveContext) -> Edit | None:
    start = loop.head.start
    declarators = start.children(Kind.DECLARATOR)
    symbol = symbol_of(declarators[0].node) if len(declarators) == 1 else None
    if symbol is None or not is_counter(symbol) or start.node.specifiers.has("auto", "const", "static"):
        return None
    value = declarators[0].node.initial_value
    if len(value) != 1 or value[0].kind is Kind.BRACES or not declarators[0].node.has("="):
        return None
    around = loop.around
    # Beside the loop, the name must neither meet a namesake nor hide one from the statements after it.
    others = [item for item in around.items if item is not loop.node and not _declares_own(item, symbol.name)]
    heads = (item for item in loop.parent.around.items if item.kind in (Kind.HEAD, Kind.PARAMETER))
    is_free = around.kind is Kind.BLOCK and not any(item.contains(symbol.name) for item in (*others, *heads))
    declaration = declared_with(declarators[0])
    return {
        start: [build.statement(build.assignment(build.name(symbol), value[0]))],
        loop: lambda node: [declaration, node] if is_free else [build.block([declaration, node])],
    }


def _declares_own(statement: Node, name: str) -> bool:
    return statement.kind is Kind.FOR and name in declared_names(statement.head)


MOVES = (
    Move(
        "for-to-while",
        "Turn a for loop into a while loop",
        at_one_site([Kind.FOR], as_the_rule_does(for_loops.RULE)),
        Example("void f(int n) { for (; n; n--) rand(); }", "void f(int n) { while (n) { rand(); n--; } }"),
    ),
    Move(
        "while-to-for",
        "Turn a while loop into a for loop",
        at_one_site([Kind.WHILE], _while_to_for),
        Example("void f() { int i = 9; while (i) i--; }", "void f() { for (int i = 9; i;) i--; }"),
    ),
)
COUNTER_MOVES = (
    Move(
        "move-in",
        "Declare a counter in its loop's head",
        at_one_site([Kind.FOR], _move_in),
        Example(
            "void f(int &n) { int i; for (i = 0; i < 9; i++) n++; }",
            "void f(int &n) { for (int i = 0; i < 9; i++) n++; }",
        ),
    ),
    Move(
        "move-out",
        "Declare a counter before its loop",
        at_one_site([Kind.FOR], _move_out),
        Example(
            "void f(int &n) { for (int i = 0; i < 9; i++) n++; }",
            "void f(int &n) { int i; for (i = 0; i < 9; i++) n++; }",
        ),
    ),
)
