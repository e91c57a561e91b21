"""Whether an expression can only be 0 or 1."""

from np_core.cpp.tree import Category, Kind, Node, Role, Symbol
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import COMPARISONS, symbol_of
from np_core.rewrite.queries.usage import Usage, assigned_value, declarators_of, element_of, may_be_written
from np_core.rewrite.queries.variables import is_used_by_value


def is_truth(value: Node, program: Program, assumed: frozenset[Symbol] = frozenset()) -> bool:
    def holds(part: Node) -> bool:
        return is_truth(part, program, assumed)

    value = value.bare
    if value.kind is Kind.BRACES:
        return all(map(holds, value.arguments))
    if value.kind is Kind.LITERAL:
        return value.literal_text in ("0", "1", "true", "false")
    is_test = value.is_binary("&&", "||", *COMPARISONS) or value.is_prefix("!")
    if is_test or value.type.category is Category.BOOL:
        return True
    if value.kind is Kind.CONDITIONAL or value.is_binary("|", "^"):
        return all(map(holds, value.operands[-2:]))
    if value.is_binary(",", "="):
        return holds(value.right)
    if value.is_binary("&"):
        return any(map(holds, value.operands))
    if value.kind is Kind.CALL and value.callee.kind is Kind.TYPE and value.callee.has("bool"):
        return all(map(holds, value.arguments[1:]))
    # A whole container or pointer carries values that were checked where they were stored.
    if "bool" in value.type.spelling or "_Bit_reference" in value.type.spelling:
        return True
    while value.kind is Kind.INDEX:
        value = value.base.bare
    symbol = symbol_of(value) if value.kind is Kind.NAME else None
    return symbol is not None and (symbol in assumed or _is_flag(symbol, program, assumed | {symbol}))


def _is_flag(symbol: Symbol, program: Program, assumed: frozenset[Symbol]) -> bool:
    """Whether an integer variable is only ever given truth values."""
    if symbol.role is not Role.VARIABLE or symbol.type.innermost.category is not Category.INTEGER:
        return False
    declarators = declarators_of(symbol, program)
    for declarator in declarators:
        is_range_variable = declarator.parent.neighbour(1) == ":"
        if is_range_variable or not is_used_by_value(declarator.parent, program):
            return False
        stored = [item for item in declarator.node.initial_value if item.is_expression]
        for element in filter(
            None, (element_of(use, symbol.type) for use in Usage(declarator, program).uses)
        ):
            kind = element.around.operator
            given = assigned_value(element)
            if given and kind in ("=", "|=", "^="):
                stored.append(given)
            elif may_be_written(element) and kind != "&=":
                return False
        if not all(is_truth(value, program, assumed) for value in stored):
            return False
    return bool(declarators)
