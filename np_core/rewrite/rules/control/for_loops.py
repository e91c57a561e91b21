"""The rule `for-loop`."""

import re
from functools import partial

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, apply_edits
from np_core.rewrite.queries.context import own_continues
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import chain, declared_names, declared_symbols, may_declare
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Turns a `for` loop into a `while` loop.

The start goes before the loop, in a block of its own if it declares something. The step goes at the end of
the body and before each of the loop's `continue`s. A range-based `for` is another construct, and stays.
"""


def _rewrite(site: Site, program: Program) -> Edit:
    head = site.node.head
    body = site.node.body
    step = head.step
    previous = site.around.items[site.index - 1]
    if len(site.node.items) != 3 or previous.text.startswith("#pragma"):
        raise Refused("under-a-pragma")
    if any(part.contains(Kind.BLOCK) for part in step):
        raise Refused("step-has-statements")
    shadowed = declared_names(body) & {token.text for part in step for token in part.find(Kind.WORD)}
    if any(shadowed & _declared_around(jump) for jump in own_continues(body)):
        raise Refused("step-is-shadowed")
    if step and any(jump.enclosing(Kind.TRY) for jump in own_continues(body)):
        raise Refused("step-would-be-inside-a-try")
    types = {word for symbol in declared_symbols(body) for word in re.findall(r"\w+", symbol.type.spelling)}
    has_destructors = bool(step and types & program.fact(_types_with_destructors))
    if has_destructors and own_continues(body):
        raise Refused("step-would-precede-a-destructor")
    outer_head = site.around.child(Kind.HEAD)
    if outer_head and declared_names(outer_head) & declared_names(head):
        # A body shares its scope with the head before it, so the start needs a block inside the body's.
        return {site: lambda loop: [build.block(_as_while(has_destructors, loop))]}
    return {site: partial(_as_while, has_destructors)}


def _types_with_destructors(program: Program) -> set[str]:
    symbols = (token.symbol for token in program.tree.find("~"))
    return {symbol.name[1:].partition("<")[0] for symbol in symbols if symbol}


def _declared_around(jump: Site) -> set[str]:
    earlier = (item for site in jump.lineage() for item in site.around.items[: site.index])
    return {
        name
        for node in earlier
        if node.kind is Kind.HEAD or may_declare(node)
        for name in declared_names(node)
    }


def _statements(items: tuple[Node, ...]) -> list[Node]:
    if len(items) == 1 and items[0].is_expression:
        return [build.statement(part) for part in chain(items[0], ",")]
    return [build.statement(*items)] if items else []


def _as_while(has_destructors: bool, loop: Node) -> list[Node]:
    start = loop.head.start
    test = loop.head.test
    body = loop.body
    step = _statements(loop.head.step)
    if step:
        wrapped = body if body.kind is Kind.BLOCK else build.block([body])
        wrapped, _ = apply_edits(wrapped, ({jump: [*step, jump.node]} for jump in own_continues(wrapped)))
        inner = wrapped.statements
        names = {name for item in inner if may_declare(item) for name in declared_names(item)}
        hides_step = any(part.contains(*names) for part in step)
        body = build.block([wrapped, *step] if hides_step or has_destructors else [*inner, *step])
    tested = test.items[:-1] or (build.literal("1"),)
    condition = (test.with_items(tested),) if test.kind is Kind.DECLARATION else tested
    result = Node(Kind.WHILE, (build.token("while"), build.head(*condition), body))
    if start.expression or start.is_empty:
        return [*_statements(start.items[:-1]), result]
    return [build.block([start, result])]


RULE = Rule(
    id="for-loop",
    habit="A for loop",
    explanation=_EXPLANATION,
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
        Example(
            "int next(int); void f(int i) { for (; i < 9; i = next(i)) try { continue; } catch (int) {} }",
            refusal="step-would-be-inside-a-try",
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
