"""Turns a `for` loop into a `while` loop.

The start goes before the loop, in a block of its own if it declares something. The step goes at the end of
the body and before each of the loop's `continue`s. A range-based `for` is another construct, and stays.
"""

from functools import partial

from np_core.cpp.tree import LOOPS, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, apply_edits
from np_core.rewrite.moves.move import Move, MoveContext, as_the_rule_does, at_one_site
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    chain,
    condition,
    declared_names,
    expression_of,
    is_binary,
    is_empty,
    may_declare,
)
from np_core.rewrite.rules.rule import Example, Rule


def _rewrite(site: Site, program: Program) -> Edit:
    head, body = site.node.items[1], site.node.items[-1]
    step = head.items[3:-1]
    previous = site.parent.node.items[site.index - 1]
    if len(site.node.items) != 3 or previous.text.startswith("#pragma"):
        raise Refused("under-a-pragma")
    if any(part.contains(Kind.BLOCK) for part in step):
        raise Refused("step-has-statements")
    shadowed = declared_names(body) & {token.text for part in step for token in part.find(Kind.WORD)}
    if any(shadowed & _declared_around(jump) for jump in _continues(body)):
        raise Refused("step-is-shadowed")
    declared = (token.symbol for token in body.find(Kind.DECLARED) if token.symbol)
    types = {symbol.type.spelling.partition("<")[0].rpartition(":")[2] for symbol in declared}
    has_destructors = bool(step and types & program.fact(_types_with_destructors))
    if has_destructors and _continues(body):
        raise Refused("step-would-precede-a-destructor")
    outer_head = site.parent.node.child(Kind.HEAD)
    if outer_head and declared_names(outer_head) & declared_names(head):
        # A body shares its scope with the head before it, so the start needs a block inside the body's.
        return {site: lambda loop: [build.block(_as_while(has_destructors, loop))]}
    return {site: partial(_as_while, has_destructors)}


def _types_with_destructors(program: Program) -> set[str]:
    symbols = (token.symbol for token in program.tree.find("~"))
    return {symbol.name[1:].partition("<")[0] for symbol in symbols if symbol}


def _continues(body: Node) -> list[Site]:
    jumps = (token.parent for token in Site(body).find("continue"))
    return [jump for jump in jumps if body.kind not in LOOPS and not jump.enclosing(*LOOPS)]


def _declared_around(jump: Site) -> set[str]:
    earlier = (item for site in jump.lineage() for item in site.parent.node.items[: site.index])
    return {
        name
        for item in earlier
        if item.kind is Kind.HEAD or may_declare(item)
        for name in declared_names(item)
    }


def _statements(items: tuple[Node, ...]) -> list[Node]:
    if len(items) == 1 and items[0].is_expression:
        return [build.statement(part) for part in chain(items[0], ",")]
    return [build.statement(*items)] if items else []


def _as_while(has_destructors: bool, loop: Node) -> list[Node]:
    head, body = loop.items[1:]
    start, test = head.items[1:3]
    step = _statements(head.items[3:-1])
    if step:
        wrapped = body if body.kind is Kind.BLOCK else build.block([body])
        wrapped, _ = apply_edits(wrapped, ({jump: [*step, jump.node]} for jump in _continues(wrapped)))
        inner = wrapped.items[1:-1]
        names = {name for item in inner if may_declare(item) for name in declared_names(item)}
        hides_step = any(part.contains(*names) for part in step)
        body = build.block([wrapped, *step] if hides_step or has_destructors else [*inner, *step])
    if is_empty(test):
        condition = [build.literal("1")]
    else:
        condition = (
            [test.with_items(test.items[:-1])] if test.kind is Kind.DECLARATION else list(test.items[:-1])
        )
    result = Node(Kind.WHILE, (build.token("while"), build.head(*condition), body))
    if expression_of(start) or is_empty(start):
        return [*_statements(start.items[:-1]), result]
    return [build.block([start, result])]


RULE = Rule(
    id="for-loop",
    habit="A for loop",
    explanation=__doc__,
    triggers=(Kind.FOR,),
    rewrite=_rewrite,
    examples=(
        Example(
            "void f(int &n) { for (int i = 0; i < 9; i++) { if (i == 4) continue; n += i; } }",
            "void f(int &n) { { int i = 0; while (i < 9) { if (i == 4) { i++; continue; } n += i; i++; } } }",
        ),
        Example(
            "void f(int i, int &n) { for (i = 0; i < 9; i++) { int i = 2; n += i; } }",
            "void f(int i, int &n) { i = 0; while (i < 9) { { int i = 2; n += i; } i++; } }",
        ),
        Example(
            "void f(int i) { for (; i < 9; i++) { int i = 2; if (i) continue; } }", refusal="step-is-shadowed"
        ),
        Example(
            "struct Log { ~Log(); }; void f(int i) { for (; i < 9; i++) { Log log; } }",
            "struct Log { ~Log(); }; void f(int i) { while (i < 9) { { Log log; } i++; } }",
        ),
        Example(
            "struct Log { ~Log(); }; void f(int i) { for (; i < 9; i++) { Log log; continue; } }",
            refusal="step-would-precede-a-destructor",
        ),
        Example("void f(int i) { for (; i < 9; [&] { i++; }()) {} }", refusal="step-has-statements"),
        Example(
            "void f(int *a) {\n#pragma omp parallel for\nfor (int i = 0; i < 9; i++) a[i] = 0; }",
            refusal="under-a-pragma",
        ),
        Example(
            "void f(string s) { for (char c : s) for (int c = 0; c < 2;) c++; }",
            "void f(string s) { for (char c : s) { { int c = 0; while (c < 2) c++; } } }",
        ),
        Example("void f(string s, int &n) { for (char c : s) n += c; }"),
    ),
)


def _while_to_for(site: Site, turn: MoveContext) -> Edit | None:
    test = condition(site.node)
    if test is None or len(site.node.items) != 3:
        return None
    start, edit = build.EMPTY_STATEMENT, Edit()
    before = site.parent.item(site.index - 1)
    if site.parent.node.kind is Kind.BLOCK and _starts_counter(before, site, turn.program):
        start, edit = before.node, {before: []}
    return edit | {site: [build.for_statement(start, test, (), site.node.items[-1])]}


def _starts_counter(statement: Site, loop: Site, program: Program) -> bool:
    head = loop.node.items[1]
    if assignment := expression_of(statement.node):
        target = assignment.items[0]
        return (
            is_binary(assignment, "=") and target.kind is Kind.NAME and head.contains(target.items[-1].text)
        )
    declarators = statement.children(Kind.DECLARATOR) if statement.node.kind is Kind.DECLARATION else []
    names = declared_names(statement.node)
    return (
        len(declarators) == len(names) == 1
        and declarators[0].node.has("=")
        and head.contains(*names)
        and not statement.node.contains("static", "typedef", "using", "[", "<")
        and not names & declared_names(loop.node)
        and all(use.is_within(loop) for use in program.uses(declarators[0]))
    )


MOVES = (
    Move(
        "for-to-while",
        "Turn a for loop into a while loop",
        at_one_site([Kind.FOR], as_the_rule_does(RULE)),
        Example("void f(int n) { for (; n; n--) rand(); }", "void f(int n) { while (n) { rand(); n--; } }"),
    ),
    Move(
        "while-to-for",
        "Turn a while loop into a for loop",
        at_one_site([Kind.WHILE], _while_to_for),
        Example("void f() { int i = 9; while (i) i--; }", "void f() { for (int i = 9; i;) i--; }"),
    ),
)
