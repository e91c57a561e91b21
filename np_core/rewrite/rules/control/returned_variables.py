"""The rule `returned-variable`."""

from np_core.cpp.tree import Category, Kind, Node, Role, Symbol
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.queries.context import return_type
from np_core.rewrite.queries.program import Program, is_local
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import symbol_of
from np_core.rewrite.queries.usage import Usage, declarators_of
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Returns a value directly where a variable only carries it to the `return`.

Lossy: a value that was too wide for the variable is no longer cut short.
"""


def _carried(statement: Site, symbol: Symbol) -> Node | None:
    """The value that the statement before this `return` gives to the variable."""
    before = statement.around.items[statement.index - 1]
    if statement.around.kind is not Kind.BLOCK:
        return None
    if before.kind is Kind.DECLARATION:
        last = before.items[-2]
        value = last.initial_value if symbol_of(last) is symbol and last.has("=") else ()
        return value[0] if len(value) == 1 and value[0].is_expression else None
    assignment = before.expression
    is_own = assignment is not None and assignment.is_binary("=") and assignment.left.kind is Kind.NAME
    return assignment.right if assignment and is_own and symbol_of(assignment.left) is symbol else None


def _rewrite(site: Site, program: Program) -> Edit | None:
    returned = site.node.value if len(site.node.items) == 3 else site.node
    symbol = symbol_of(returned) if returned.kind is Kind.NAME else None
    if symbol is None or symbol.role is not Role.VARIABLE or _carried(site, symbol) is None:
        return None
    declarators = (found for found in declarators_of(symbol, program) if site.is_within(found.parent.parent))
    declarator = next(filter(is_local, declarators), None)
    if declarator is None or symbol.type.reference or declarator.around.specifiers.has("static"):
        return None
    uses = Usage(declarator, program).uses
    returns = [use.parent for use in uses if use.around.kind is Kind.RETURN]
    values = [value for found in returns if (value := _carried(found, symbol))]
    starts = [found.parent.item(found.index - 1) for found in returns]
    assignments = [start for start in starts if start.node.kind is not Kind.DECLARATION]
    is_started = bool(declarator.node.initial_value) and len(assignments) == len(starts)
    if len(values) < len(returns) or len(uses) > len(returns) + len(assignments) or is_started:
        return None
    if not all(_converts_alike(value, symbol, found) for value, found in zip(values, returns, strict=True)):
        raise Refused("converts-a-value")
    edit = without_declarator(declarator) | Edit.fromkeys(assignments, ())
    return edit | {found.value: [value] for found, value in zip(returns, values, strict=True)}


def _converts_alike(value: Node, variable: Symbol, statement: Site) -> bool:
    own = variable.type
    result = return_type(statement)
    if not own.is_arithmetic:
        return result is not None and own.spelling == result.spelling and not result.reference
    is_kept = value.type.category is own.category or value.literal_text in ("0", "1", "true", "false")
    is_widened = value.type.category is Category.BOOL and own.category is Category.INTEGER
    return result is not None and (own.category is result.category or is_kept or is_widened)


RULE = Rule(
    id="returned-variable",
    habit="A variable that only carries a value to a return",
    explanation=_EXPLANATION,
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
