"""Returns a value directly where a variable only carries it to the `return`.

Lossy: a value that was too wide for the variable is no longer cut short.
"""

from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Move, MoveContext, at_one_site
from np_core.rewrite.queries.context import return_type, without_declarator
from np_core.rewrite.queries.program import Program, is_local
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    bare,
    expression_of,
    initial_value,
    is_binary,
    literal_text,
    symbol_of,
)
from np_core.rewrite.rules.rule import Example, Rule

_NAMES = ("result", "res", "ret", "ans", "status", "code")


def _carried(statement: Site, symbol: Symbol) -> Node | None:
    """The value that the statement before this `return` gives to the variable."""
    before = statement.parent.node.items[statement.index - 1]
    if statement.parent.node.kind is not Kind.BLOCK:
        return None
    if before.kind is Kind.DECLARATION:
        is_own = symbol_of(before.items[-2]) is symbol and before.items[-2].has("=")
        value = initial_value(before.items[-2]) if is_own else ()
        return value[0] if len(value) == 1 and value[0].is_expression else None
    assignment = expression_of(before)
    is_own = assignment is not None and is_binary(assignment, "=") and assignment.items[0].kind is Kind.NAME
    return assignment.items[2] if assignment and is_own and symbol_of(assignment.items[0]) is symbol else None


def _rewrite(site: Site, program: Program) -> Edit | None:
    returned = site.node.items[1] if len(site.node.items) == 3 else site.node
    symbol = symbol_of(returned) if returned.kind is Kind.NAME else None
    if symbol is None or symbol.role is not Role.VARIABLE or _carried(site, symbol) is None:
        return None
    declarators = (found for found in program.declarators_of(symbol) if site.is_within(found.parent.parent))
    declarator = next(filter(is_local, declarators), None)
    if declarator is None or symbol.type.reference or declarator.parent.node.items[0].has("static"):
        return None
    uses = program.uses(declarator)
    returns = [use.parent for use in uses if use.parent.node.kind is Kind.RETURN]
    values = [value for found in returns if (value := _carried(found, symbol))]
    starts = [found.parent.item(found.index - 1) for found in returns]
    assignments = [start for start in starts if start.node.kind is not Kind.DECLARATION]
    is_started = bool(initial_value(declarator.node)) and len(assignments) == len(starts)
    if len(values) < len(returns) or len(uses) > len(returns) + len(assignments) or is_started:
        return None
    if not all(_converts_alike(value, symbol, found) for value, found in zip(values, returns, strict=True)):
        raise Refused("converts-a-value")
    edit = without_declarator(declarator) | Edit.fromkeys(assignments, ())
    return edit | {found.item(1): [value] for found, value in zip(returns, values, strict=True)}


def _converts_alike(value: Node, variable: Symbol, statement: Site) -> bool:
    own, result = variable.type, return_type(statement)
    if not own.is_arithmetic:
        return result is not None and own.spelling == result.spelling and not result.reference
    is_kept = value.type.category is own.category or literal_text(value) in ("0", "1", "true", "false")
    is_widened = value.type.category is Category.BOOL and own.category is Category.INTEGER
    return result is not None and (own.category is result.category or is_kept or is_widened)


RULE = Rule(
    id="returned-variable",
    habit="A variable that only carries a value to a return",
    explanation=__doc__,
    triggers=(Kind.RETURN,),
    rewrite=_rewrite,
    lossy=True,
    measure=lambda program: len(program.find(Kind.DECLARATOR)),
    examples=(
        Example("int f(int n) { int r = n + 1; return r; }", "int f(int n) { return n + 1; }"),
        Example(
            "int f(int n) { int r; if (n) { r = 1; return r; } r = 2; return r; }",
            "int f(int n) { if (n) { return 1; } return 2; }",
        ),
        Example("double f(double x) { int r = x; return r; }", refusal="converts-a-value"),
        Example("int f(int n) { int r = n; r = r + 1; return r; }"),
    ),
)


def _via_variable(site: Site, turn: MoveContext) -> Edit | None:
    value = bare(site.node.items[1]) if len(site.node.items) == 3 else site.node
    text, result = literal_text(value), return_type(site)
    is_truth = text in ("true", "false")
    if result is None or not result.is_arithmetic or not (is_truth or (text.isdigit() and len(text) < 10)):
        return None
    type_ = build.BOOL if is_truth else build.INT
    name = free_name(turn.template.locals or _NAMES, site.top, turn.random)
    symbol = Symbol(name, Role.VARIABLE, Origin.FILE, type_)
    declaration = build.declaration(
        build.tokens(type_.spelling), [build.declarator(symbol, site.node.items[1])]
    )
    statements = [declaration, build.return_statement(build.name(symbol))]
    # A jump may not pass an initialization.
    return {site: [build.block(statements)] if site.parent.node.child(Kind.LABELLED) else statements}


MOVES = (
    Move(
        "return-via-variable",
        "Pass a returned literal through a variable",
        at_one_site([Kind.RETURN], _via_variable),
        Example("int main() { return 0; }", "int main() { int total = 0; return total; }"),
        uses_template=True,
    ),
)
