"""Finds the parentheses that help neither the compiler nor a reader."""

from collections import Counter
from collections.abc import Iterator

from np_core.cpp.tree import Kind, Node, Role
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, COMPARISONS, POSTFIX, PRECEDENCE, PREFIX, precedence

_ARITHMETIC = ("+", "-", "*", "/", "%")
_TAKE_A_WHOLE_VALUE = (Kind.STATEMENT, Kind.RETURN, Kind.DECLARATOR, Kind.HEAD, Kind.BRACES, Kind.PAREN)
_COMPARING_OR_COMPUTING = (*COMPARISONS, *_ARITHMETIC)


def needless_parentheses(draft: Draft) -> Iterator[Patch]:
    copies = Counter(token.span for token in draft.tree.find("(", ")"))
    for opening, closing in _pairs(draft):
        if opening.span and closing.span and all(map(draft.is_written, (opening, closing))):
            whole = opening.span[0], closing.span[1]
            if copies[opening.span] == 1 and not draft.blind_spots.touching(whole):
                yield Patch(draft.text[slice(*whole)], [Change(*opening.span), Change(*closing.span)])


def _pairs(draft: Draft) -> Iterator[tuple[Node, Node]]:
    is_deduced = "decltype" in draft.mentions
    for site in draft.program.find(Kind.PAREN):
        if len(site.node.items) == 3 and _is_needless(site, is_deduced):
            yield site.node.first, site.node.last
    tokens = draft.tokens
    for opening, name, closing, after in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        is_variable = name.kind is Kind.DECLARED and name.symbol and name.symbol.role is Role.VARIABLE
        if is_variable and (opening.text, closing.text) == ("(", ")") and after.text != "(":
            yield opening, closing


def _is_needless(site: Site, is_deduced: bool) -> bool:
    """Of two pairs around one expression, the inner one is."""
    inner = site.node.inner.bare
    around = site.around
    if not inner.is_expression or inner.kind is Kind.OPAQUE or (around.kind is Kind.CALL and site.is_first):
        return False
    if around.kind is Kind.OPAQUE or (is_deduced and around.kind in (Kind.RETURN, Kind.DECLARATOR)):
        return False
    if around.kind is Kind.PAREN:
        return True
    level = precedence(inner)
    if not (around.is_expression or around.kind in _TAKE_A_WHOLE_VALUE) or around.is_prefix("sizeof", "&"):
        return around.is_prefix("&") and level == POSTFIX and not inner.has("::")
    # Without them, `T x((U()))` would declare a function.
    is_initializer = site.enclosing(Kind.DECLARATOR) is not None and site.neighbour(-1) == "("
    is_initializer &= inner.kind is Kind.CALL
    if level == POSTFIX:
        return not is_initializer
    is_whole_value = around.kind in _TAKE_A_WHOLE_VALUE or (
        not site.is_first and (around.kind in (Kind.CALL, Kind.INDEX) or around.is_binary(*ASSIGNMENTS))
    )
    if is_whole_value:
        is_tested = around.kind is Kind.HEAD and inner.operator not in ASSIGNMENTS
        is_plain = (
            around.kind is Kind.RETURN
            or is_tested
            or (level > PRECEDENCE["||"] and inner.operator not in COMPARISONS)
        )
        return (is_plain or around.kind is Kind.STATEMENT) and level > 0
    if around.is_binary("<<") and site.is_right and "stream" in around.type.spelling:
        return inner.is_binary(*_ARITHMETIC)
    if around.kind is not Kind.BINARY or around.operator not in _COMPARING_OR_COMPUTING:
        return False
    is_term = inner.is_binary(*_ARITHMETIC) and around.operator in COMPARISONS
    return is_term or (level == PREFIX and inner.operator not in ("!", "-", "+", "*", "++", "--"))
