"""The rule `needless-braces`."""

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import LOOPS, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import declared_names, may_declare
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Removes braces that change nothing, and empty statements.

Braces are needless around a single statement, and around statements that declare nothing inside another
block. They stay around what may be a header's macro, which could stand for several statements. The printer
puts back the pair that keeps an `else` with its `if`.
"""
_HOLD_A_BODY = (Kind.IF, Kind.LABELLED, *LOOPS)


def _rewrite(site: Site, _: Program) -> Edit | None:
    parent = site.around
    if site.node.kind is Kind.STATEMENT:
        return {site: []} if parent.kind is Kind.BLOCK and site.node.is_empty else None
    statements = site.node.statements
    if parent.kind is Kind.BLOCK:
        # If the outer pair is in a block, it is the one that goes.
        is_body = site.parent.around.kind is not Kind.BLOCK
        is_alone = is_body and len(parent.items) == 3 and not _clashes_with_head(site)
        return {site: _contents} if is_alone or not any(map(may_declare, statements)) else None
    if parent.kind not in _HOLD_A_BODY or len(statements) > 1:
        return None
    if not statements:
        return {site: [build.EMPTY_STATEMENT]}
    if may_declare(statements[0]) or statements[0].kind in (Kind.LABELLED, Kind.BLOCK):
        return None
    if may_be_macro(statements[0]):
        raise Refused("may-be-a-macro")
    return {site: _contents}


def _contents(block: Node) -> tuple[Node, ...]:
    return block.statements


def _clashes_with_head(site: Site) -> bool:
    """A body shares its scope with the parameters or the variables declared before it."""
    body = site.parent
    own = {name for item in site.node.items if may_declare(item) for name in declared_names(item)}
    heads = (item for item in body.around.items if item.kind in (Kind.HEAD, Kind.PARAMETER))
    return any(own & declared_names(head) for head in heads)


def may_be_macro(statement: Node) -> bool:
    while statement.kind in (Kind.IF, Kind.FOR, Kind.RANGE_FOR, Kind.WHILE):
        statement = statement.body
    while statement.kind is not Kind.BLOCK and statement.items:
        statement = statement.first
    known = statement.symbol or statement.text in KEYWORDS or statement.text in ("std", "assert")
    return statement.kind is Kind.WORD and not known and statement.text.isupper()


def _count(program: Program) -> int:
    """Counting sites will not do: removing one pair can make the pair around it needless."""
    nodes = program.tree.find(Kind.BLOCK, Kind.STATEMENT)
    return sum(2 if node.kind is Kind.BLOCK else node.is_empty for node in nodes)


RULE = Rule(
    id="needless-braces",
    habit="Braces around a single statement",
    explanation=_EXPLANATION,
    triggers=(Kind.BLOCK, Kind.STATEMENT),
    rewrite=_rewrite,
    measure=_count,
    examples=(
        Example(
            "void f(int &n) { if (n) { n++; } { n--; n--; }; }", "void f(int &n) { if (n) n++; n--; n--; }"
        ),
        Example(
            "void f(int &n) { if (n) { while (n) { if (n > 1) n--; } } else { n++; } }",
            "void f(int &n) { if (n) { while (n) if (n > 1) n--; } else n++; }",
        ),
        Example("void f(int &n) { { int a = 1; n += a; } n++; }"),
        Example("void f() { { { int a; } } int a; }", "void f() { { int a; } int a; }"),
        Example("void f(int n) { { int n = 1; } }"),
        Example("void f(fd_set *all) { if (all) { FD_ZERO(all); } }", refusal="may-be-a-macro"),
    ),
)
