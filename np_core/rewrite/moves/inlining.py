"""Puts the body of a helper function in the place of one of its calls.

A helper is a plain function of this file, not recursive, of one of three kinds: it is called as a statement
and never returns early; it is a single `return`, called with plain values; or it tells its caller, by a truth
value, whether to return.
"""

from bisect import bisect_left
from collections import Counter

from np_core.cpp.tree import Category, Kind, Node, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.placing import fitted
from np_core.rewrite.moves.expansion import ExpandableHelper, expanded, is_same_kind
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.queries.context import own_returns
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import (
    declared_names,
    declared_symbols,
    grouped,
    may_declare,
    statements_of,
    symbol_of,
    words_in,
)
from np_core.rewrite.rules.rule import Example

_MAX_COPIED_TOKENS = 20_000
_END_WITH_EFFECTS = ("~", "ofstream", "lock_guard", "unique_lock")
_TRUE = {"true", "1"}
_FALSE = {"false", "0"}


def _helpers(program: Program) -> dict[Symbol, ExpandableHelper]:
    helpers = {}
    for site in program.root.children(Kind.FUNCTION):
        symbol = symbol_of(site.node)
        body = site.node.body
        specifiers = site.node.child(Kind.SPECIFIERS)
        if not symbol or symbol.role is not Role.FUNCTION or body.kind is not Kind.BLOCK or not specifiers:
            continue
        is_special = site.node.name in ("main", "operator") or site.node.has("...", "try")
        if not (is_special or specifiers.has("template", "__attribute__") or specifiers.last.text == "::"):
            helpers[symbol] = ExpandableHelper(site, symbol)
    return helpers


def _role_of(call: Site, helper: ExpandableHelper) -> str | None:
    """Which of the three kinds of call this is."""
    statements = statements_of(helper.body)
    returns = own_returns(helper.body)
    ends_with_return = bool(returns) and returns[-1].node is statements_of(statements[-1])[0]
    around = call.with_parentheses().parent
    branch = around.around
    if branch.kind is Kind.IF and len(branch.items) == 3 and branch.condition:
        then = statements_of(branch.then)
        values = [found.node.value.literal_text for found in returns]
        is_relayed = len(then) == 1 and then[0].kind is Kind.RETURN and len(then[0].tokens()) <= 3
        if is_relayed and ends_with_return and values[-1] in _FALSE and set(values[:-1]) <= _TRUE:
            return "relay"
    if len(statements) == 1 and ends_with_return and returns[0].node.value.is_expression:
        return "value"
    is_statement = around.node.expression and around.around.kind is not Kind.HEAD
    is_plain_end = ends_with_return and len(returns) == 1 and not returns[0].node.contains(Kind.NAME)
    return "statement" if is_statement and (not returns or is_plain_end) else None


def _inline(site: Site, context: MoveContext) -> Edit | None:
    program = context.program
    symbol = symbol_of(site.node.callee) if site.node.callee.kind is Kind.NAME else None
    helper = program.fact(_helpers).get(symbol) if symbol else None
    if helper is None or not site.enclosing(Kind.BLOCK) or (role := _role_of(site, helper)) is None:
        return None
    pairs = list(zip(helper.symbol.parameters, site.node.arguments, strict=False))
    if role == "value":
        pairs.append((helper.symbol.type, statements_of(helper.body)[0].value))
    if any(wanted.is_arithmetic and wanted.spelling != value.type.spelling for wanted, value in pairs):
        raise Refused("converts-a-value")
    _require_copyable(site, helper, program)
    if role == "value":
        return {site: [fitted(_value(site, helper, program), site)]}
    statements = list(statements_of(helper.body))
    place = site.with_parentheses().parent
    if own_returns(helper.body):
        statements.pop()
    body = expanded(helper, build.block(statements), site, program)
    if role == "relay":
        place = place.parent
        body = edited(body, dict.fromkeys(own_returns(body), statements_of(place.node.then)))
    return {place: body.statements if _can_share_scope(body, place, program) else [body]}


def _require_copyable(call: Site, helper: ExpandableHelper, program: Program) -> None:
    body = helper.body
    caller = call.top
    if program.fact(_is_recursive, helper):
        raise Refused("recursive")
    mentions = program.fact(_word_counts)[helper.symbol.name]
    has_label = any(not label.has("case", "default") for label in body.find(Kind.LABELLED))
    if (has_label and caller.node.contains("goto")) or (
        mentions > 1 and (has_label or body.contains("static"))
    ):
        raise Refused("body-cannot-be-copied")
    if mentions > 1 and mentions * len(body.tokens()) > _MAX_COPIED_TOKENS:
        raise Refused("body-too-long")
    if body.contains("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "alloca", Kind.DIRECTIVE):
        raise Refused("body-cannot-be-copied")
    function = call.enclosing(Kind.FUNCTION)
    if (
        function is None
        or function.node.specifiers.has("constexpr")
        or caller.node.fact(Node.contains, "template")
    ):
        raise Refused("caller-is-generic")
    stop = max(helper.site.index, caller.index + 1)
    for name in helper.site.node.fact(_outer_names) - {caller.node.name}:
        places = program.fact(_declaring_items).get(name, [])
        if bisect_left(places, caller.index) < bisect_left(places, stop):
            raise Refused("name-is-shadowed")


def _is_recursive(program: Program, helper: ExpandableHelper) -> bool:
    return any(token.symbol is helper.symbol for token in program.reachable_tokens(helper.body))


def _word_counts(program: Program) -> Counter[str]:
    return Counter([token.text for token in program.gather(words_in, Kind.WORD)])


def _outer_names(function: Node) -> set[str]:
    outer = {token.symbol for token in function.body.fact(words_in)}.difference(declared_symbols(function))
    return {symbol.name for symbol in outer if symbol and symbol.role not in (Role.FIELD, Role.METHOD)}


def _declaring_items(program: Program) -> dict[str, list[int]]:
    """For each name, the items of the root that declare it somewhere within them."""
    items = enumerate(program.tree.items)
    return grouped((name, index) for index, item in items for name in item.fact(declared_names))


def _value(call: Site, helper: ExpandableHelper, program: Program) -> Node:
    (statement,) = statements_of(helper.body)
    value = statement.value
    result = helper.symbol.type
    if result.reference or not is_same_kind(result, value) or value.contains(Kind.LAMBDA, Kind.BRACES):
        raise Refused("converts-a-value")
    body = expanded(helper, build.block([build.statement(value.bare)]), call, program, only_substituted=True)
    return body.inner.first


def _can_share_scope(body: Node, place: Site, program: Program) -> bool:
    """Whether nothing can tell that the helper's variables now live to the end of the caller's block."""
    around = place.around
    if around.kind is not Kind.BLOCK:
        return False
    declarations = [item for item in body.items if may_declare(item)]
    if len(around.items) == 3 or not declarations:
        return True
    categories = (symbol.type.category for item in declarations for symbol in declared_symbols(item))
    has_destructors = program.contains(*_END_WITH_EFFECTS) and Category.OTHER in categories
    is_plain = all(item.kind is Kind.DECLARATION for item in declarations)
    return is_plain and not has_destructors and not around.child(Kind.LABELLED)


MOVES = (
    Move(
        "inline-function",
        "Put a function's body in the place of a call",
        at_one_site([Kind.CALL], _inline),
        Example(
            "void show(int n) { cout << n; } int main() { show(1); }",
            "void show(int n) { cout << n; } int main() { cout << 1; }",
        ),
        Family.STRICT,
    ),
)
