"""Other kinds of loop, and other places for their counters."""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import function_around, opposite
from np_core.rewrite.queries.context import own_continues
from np_core.rewrite.queries.effects import has_effects
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import chain, declared_names, symbol_of
from np_core.rewrite.queries.usage import Usage, declarators_of
from np_core.rewrite.rules.control.loop_variables import declared_with, is_counter, is_jumped_into
from np_core.rewrite.rules.rule import Example


def _parts(loop: Site) -> tuple[list[Node], Node | None, list[Node], Node]:
    """A `for` or `while` loop's start, test, steps and body."""
    node = loop.node
    head = loop.node.head
    function_around(loop)
    if (
        len(node.items) != 3
        or loop.neighbour(-1).startswith("#pragma")
        or node.contains(Kind.LABELLED, "goto")
    ):
        raise Refused("is-tied-to-its-place")
    if node.kind is Kind.WHILE:
        if node.condition is None:
            raise Refused("test-declares")
        return [], node.condition, [], node.body
    if not (head.test.expression or head.test.is_empty) or not all(step.is_expression for step in head.step):
        raise Refused("test-declares")
    start = [] if head.start.is_empty else [head.start]
    return start, head.test.expression, list(head.step), node.body


def _followed_by(body: Node, steps: list[Node]) -> Node:
    """The steps must run after each turn, and see the names that they saw in the head."""
    statements = [build.statement(part) for step in steps for part in chain(step, ",")]
    block = body if body.kind is Kind.BLOCK else build.block([body])
    if any(step.contains(*declared_names(block)) for step in steps):
        if own_continues(block):
            raise Refused("step-is-shadowed")
        return build.block([block, *statements])
    block = edited(block, {jump: [*statements, jump.node] for jump in own_continues(block)})
    return build.block([*block.statements, *statements])


def _started(loop: Site, start: list[Node], new: Node) -> Edit:
    if not any(node.kind is Kind.DECLARATION for node in start):
        return {loop: [*start, new] if loop.around.kind is Kind.BLOCK else [build.block([*start, new])]}
    outer = loop.around.child(Kind.HEAD)
    is_clash = outer and declared_names(outer) & declared_names(start[0])  # a body shares its head's scope
    return {loop: [build.block([build.block([*start, new])] if is_clash else [*start, new])]}


def _for_to_while(site: Site, context: MoveContext) -> Edit | None:
    start, test, steps, body = _parts(site)
    if steps and own_continues(body) and context.program.contains("~") and body.contains(Kind.DECLARATION):
        raise Refused("step-may-precede-a-destructor")
    always = build.literal(context.random.choice(("1", "true")))
    return _started(
        site, start, build.while_statement(test or always, _followed_by(body, steps) if steps else body)
    )


def _to_do(site: Site, context: MoveContext) -> Edit | None:
    start, test, steps, body = _parts(site)
    if test is None or test.contains(Kind.LAMBDA):
        return None
    if steps and context.random.random() < 0.3:
        again = build.binary(steps[0], ",", test, test.type)
    else:
        again = test
        body = _followed_by(body, steps)
    loop = Node(Kind.DO, (build.token("do"), body, build.token("while"), build.head(again), build.token(";")))
    return _started(site, start, build.if_statement(test, loop))


def _to_endless(site: Site, context: MoveContext) -> Edit | None:
    start, test, steps, body = _parts(site)
    if test is None or test.literal_text:
        return None
    leave = build.jump("break")
    inner = body if body.kind is Kind.BLOCK else build.block([body])
    is_hidden = test.contains(*declared_names(inner))
    shapes = [
        [build.if_statement(opposite(test), leave), *([inner] if is_hidden else inner.statements)],
        [build.if_statement(test, inner, leave)],
    ]
    statements = build.block(context.random.choice(shapes))
    if not start and not steps and context.random.random() < 0.5:
        return {site: [build.while_statement(build.literal("true"), statements)]}
    head = build.head(*(start or [build.EMPTY_STATEMENT]), build.EMPTY_STATEMENT, *steps)
    return {site: [Node(Kind.FOR, (build.token("for"), head, statements))]}


def _do_to_endless(site: Site, _: MoveContext) -> Edit | None:
    body = site.node.items[1]
    test = site.node.condition
    if test is None or len(site.node.items) != 5 or own_continues(body):
        return None
    leaving = build.if_statement(opposite(test), build.jump("break"))
    return {site: [build.while_statement(build.literal("true"), build.block([body, leaving]))]}


def _while_to_for(site: Site, context: MoveContext) -> Edit | None:
    test = site.node.condition
    if test is None or len(site.node.items) != 3:
        return None
    start = build.EMPTY_STATEMENT
    edit = Edit()
    before = site.parent.item(site.index - 1)
    if site.around.kind is Kind.BLOCK and _starts_counter(before, site, context.program):
        start = before.node
        edit = {before: []}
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
        at_one_site([Kind.FOR], _for_to_while),
        Example("void f(int n) { for (; n; n--) rand(); }", "void f(int n) { while (n) { rand(); n--; } }"),
    ),
    Move(
        "while-to-for",
        "Turn a while loop into a for loop",
        at_one_site([Kind.WHILE], _while_to_for),
        Example("void f() { int i = 9; while (i) i--; }", "void f() { for (int i = 9; i;) i--; }"),
    ),
)
WIDE_MOVES = (
    Move(
        "loop-to-do",
        "Turn a loop into a do loop behind an if",
        at_one_site([Kind.FOR, Kind.WHILE], _to_do),
        Example(
            "void f(int &n) { while (n) n /= 2; }", "void f(int &n) { if (n) do { n /= 2; } while (n); }"
        ),
        Family.WIDE,
    ),
    Move(
        "loop-to-endless",
        "Turn a loop into for (;;) or while (true), with a break",
        at_one_site([Kind.FOR, Kind.WHILE], _to_endless),
        Example(
            "void f(int &n) { while (n) n /= 2; }", "void f(int &n) { for (;;) { if (!n) break; n /= 2; } }"
        ),
        Family.WIDE,
    ),
    Move(
        "do-to-endless",
        "Turn a do loop into while (true), with a break",
        at_one_site([Kind.DO], _do_to_endless),
        Example(
            "void f(int &n) { do n /= 2; while (n); }",
            "void f(int &n) { while (true) { n /= 2; if (!n) break; } }",
        ),
        Family.WIDE,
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
