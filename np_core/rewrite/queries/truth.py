"""Whether an expression can only be 0 or 1."""

from np_core.cpp.tree import Category, Kind, Node, Role, Symbol
from np_core.rewrite.queries.context import assigned_value
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import (
    COMPARISONS,
    arguments,
    bare,
    initial_value,
    is_binary,
    is_prefix,
    literal_text,
    operator,
    symbol_of,
)
from np_core.rewrite.queries.variables import element_of, is_used_by_value, may_be_written


def is_truth(value: Node, program: Program, assumed: frozenset[Symbol] = frozenset()) -> bool:
    def holds(part: Node) -> bool:
        return is_truth(part, program, assumed)

    value = bare(value)
    if value.kind is Kind.BRACES:
        return all(map(holds, arguments(value)))
    if value.kind is Kind.LITERAL:
        return literal_text(value) in ("0", "1", "true", "false")
    is_test = is_binary(value, "&&", "||", *COMPARISONS) or is_prefix(value, "!")
    if is_test or value.type.category is Category.BOOL:
        return True
    if value.kind is Kind.CONDITIONAL or is_binary(value, "|", "^"):
        return all(map(holds, value.items[-3::2]))
    if is_binary(value, ",", "="):
        return holds(value.items[2])
    if is_binary(value, "&"):
        return any(map(holds, value.items[::2]))
    if value.kind is Kind.CALL and value.items[0].kind is Kind.TYPE and value.items[0].has("bool"):
        return all(map(holds, arguments(value)[1:]))
    # A whole container or pointer carries values that were checked where they were stored.
    if "bool" in value.type.spelling or "_Bit_reference" in value.type.spelling:
        return True
    while value.kind is Kind.INDEX:
        value = bare(value.items[0])
    symbol = symbol_of(value) if value.kind is Kind.NAME else None
    return symbol is not None and (symbol in assumed or _is_flag(symbol, program, assumed | {symbol}))


def _is_flag(symbol: Symbol, program: Program, assumed: frozenset[Symbol]) -> bool:
    """Whether an integer variable is only ever given truth values."""
    if symbol.role is not Role.VARIABLE or symbol.type.innermost.category is not Category.INTEGER:
        return False
    declarators = program.declarators_of(symbol)
    for declarator in declarators:
        is_range_variable = declarator.parent.neighbour(1) == ":"
        if is_range_variable or not is_used_by_value(declarator.parent, program):
            return False
        stored = [item for item in initial_value(declarator.node) if item.is_expression]
        for element in filter(None, (element_of(use, symbol.type) for use in program.uses(declarator))):
            kind, given = operator(element.parent.node), assigned_value(element)
            if given and kind in ("=", "|=", "^="):
                stored.append(given)
            elif may_be_written(element) and kind != "&=":
                return False
        if not all(is_truth(value, program, assumed) for value in stored):
            return False
    return bool(declarators)
