"""Overloads that only the width of a number tells apart."""

from functools import lru_cache

from np_core.cpp.lexer import lex
from np_core.cpp.tree import Category, Kind, Node, Role, Symbol, Type
from np_core.rewrite.queries.binding import defined_functions
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import grouped, symbol_of, words_in


def has_colliding_overload(function: Symbol, program: Program) -> bool:
    groups = program.fact(_by_widened_signature, function.name) if program.overloads(function.name) else {}
    return bool(groups) and any(twin != _spelled(function) for twin in groups.get(_widened(function), ()))


def numbers_that_choose(program: Program) -> set[Symbol]:
    """Those that may pick among such constructors or operators. These have no call to put a cast in."""
    names = {function.name for function, _ in program.functions if has_colliding_overload(function, program)}
    signs = {name.removeprefix("operator") for name in names if name.startswith("operator")}
    classes = {
        name.text for name in program.tree.find(*names) if name.symbol and name.symbol.role is Role.TYPE
    }
    if not (signs or classes):
        return set()

    def is_contested(type_: Type) -> bool:
        return any(token.text in classes for token in lex(type_.spelling))

    def may_choose(node: Node) -> bool:
        if node.kind is Kind.BINARY and node.operator in signs:
            return any(operand.type.category is Category.OTHER for operand in node.operands)
        symbol = symbol_of(node)
        return is_contested(node.type) or (symbol is not None and is_contested(symbol.type))

    places = [*filter(may_choose, program.tree.find(Kind.DECLARATOR, Kind.BINARY, Kind.CALL, Kind.OPAQUE))]
    places += [
        statement
        for own, node in program.functions
        if is_contested(own.type)
        for statement in node.find(Kind.RETURN)
    ]
    calls = (
        call
        for call in program.tree.find(Kind.CALL)
        if (callee := symbol_of(call.callee)) and any(map(is_contested, callee.parameters))
    )
    symbols = (token.symbol for place in (*places, *calls) for token in words_in(place))
    return {symbol for symbol in symbols if symbol and symbol.type.innermost.is_arithmetic}


def _by_widened_signature(program: Program, name: str) -> dict[tuple[str, ...], list[tuple[str, ...]]]:
    defined = program.overloads(name) & program.fact(defined_functions)
    return grouped(sorted({(_widened(function), _spelled(function)) for function in defined}))


def _spelled(function: Symbol) -> tuple[str, ...]:
    return tuple(type_.spelling for type_ in function.parameters)


def _widened(function: Symbol) -> tuple[str, ...]:
    return tuple(map(_without_width, _spelled(function)))


@lru_cache(maxsize=1 << 12)
def _without_width(spelling: str) -> str:
    words = (token.text.replace("float", "double") for token in lex(spelling))
    return " ".join(word for word in words if word not in ("int", "long", "short", "bool"))
