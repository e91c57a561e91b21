"""Changes to a variable's type that keep the tree's types true."""

from dataclasses import replace

from np_core.cpp.tree import UNKNOWN, Category, Kind, Node, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.queries.context import called
from np_core.rewrite.queries.formats import (
    FORMAT_POSITIONS,
    Conversion,
    format_literal,
    format_pieces,
    has_literal_format,
)
from np_core.rewrite.queries.program import Program, scope_of
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import (
    ARITHMETIC,
    ASSIGNMENTS,
    COMPARISONS,
    STEPS,
    library_call,
    symbol_of,
)
from np_core.rewrite.queries.variables import is_used_by_value

_BY_WIDTH = (
    "short", "int", "unsigned int", "long", "long long", "unsigned long", "unsigned long long", "float",
    "double", "long double",
)  # fmt: skip
_RANKS = {spelling: rank for rank, spelling in enumerate(_BY_WIDTH, 1)}
_UPDATES = (*ASSIGNMENTS, *STEPS)
_COMPUTING = (*ARITHMETIC, "<<", ">>")


def retyped(type_token: Site, respelling: Edit, number: Type, program: Program) -> Edit:
    """The edit that gives a declaration's variables another number type, and fits the formats to it."""
    declaration = type_token.parent.parent
    is_whole_type = type_token.around.kind is Kind.SPECIFIERS and not type_token.around.has("<")
    if not is_whole_type or declaration.node.kind is not Kind.DECLARATION:
        raise Refused("not-a-variable")
    if not is_used_by_value(declaration, program):
        raise Refused("type-is-seen")
    symbols = filter(None, map(symbol_of, declaration.node.children(Kind.DECLARATOR)))
    types = {symbol: _with_innermost(symbol.type, number) for symbol in symbols}
    return respelling | {scope_of(declaration): lambda scope: [_fit_formats(with_types(scope, types))]}


def _fit_formats(scope: Node) -> Node:
    edit: Edit = {}
    for call in filter(None, map(called, Site(scope).find(*FORMAT_POSITIONS))):
        if not has_literal_format(call.node):
            continue
        name = library_call(call.node)
        given = call.node.arguments[FORMAT_POSITIONS[name] :]
        pieces = format_pieces(given.pop(0)) or []
        for number, piece in enumerate(pieces):
            if isinstance(piece, Conversion) and not (name.endswith("scanf") and "*" in piece.width):
                given = given[str(piece).count("*") :]
                type_ = given.pop(0).type if given else UNKNOWN
                spelling = (type_.element or type_).spelling
                is_integer = piece.letter in ("d", "i", "u", "x") and "I" not in piece.flags
                if spelling == "long long" and is_integer:
                    pieces[number] = replace(piece, length="ll")
                elif spelling == "double" and type_.element and not piece.length:
                    pieces[number] = replace(piece, length="l")
        edit[call.arguments[FORMAT_POSITIONS[name]]] = [build.literal(format_literal(pieces))]
    return edited(scope, edit)


def _with_innermost(type_: Type, number: Type) -> Type:
    if type_.category is not Category.ARRAY or type_.element is None:
        return number
    spelling = type_.spelling.replace(type_.innermost.spelling, number.spelling, 1)
    return replace(type_, spelling=spelling, element=_with_innermost(type_.element, number))


def with_types(scope: Node, types: dict[Symbol, Type]) -> Node:
    """The same code, in which these variables and the expressions made of them have their new types."""
    symbols = {symbol: replace(symbol, type=type_) for symbol, type_ in types.items()}
    names = [symbol.name for symbol in symbols]

    def visit(node: Node) -> Node:
        if node.symbol in symbols:
            return Node(node.kind, (), node.type, node.text, symbols[node.symbol], node.span)
        if node.text or not node.contains(*names):
            return node
        items = tuple(map(visit, node.items))
        is_changed = [(item.type, item.symbol) for item in items] != [
            (child.type, child.symbol) for child in node.items
        ]
        return Node(node.kind, items, _type_of(node, items) if is_changed else node.type)

    return visit(scope)


def _type_of(old: Node, items: tuple[Node, ...]) -> Type:
    operands = [item.type for item in items if item.is_expression]
    if old.kind is Kind.NAME and items[-1].symbol:
        return items[-1].symbol.type
    if old.kind is Kind.INDEX:
        return operands[0].element or (build.CHAR if operands[0].category is Category.STRING else old.type)
    if old.is_prefix("&"):
        return replace(old.type, element=operands[0])
    if old.kind is Kind.PAREN or old.is_binary(","):
        return operands[-1]
    if not old.type.is_arithmetic or old.operator in COMPARISONS:
        return old.type
    if old.operator in _UPDATES:
        return operands[0]
    if old.kind is Kind.CONDITIONAL or old.operator in _COMPUTING:
        shared = operands[:1] if old.operator in ("<<", ">>") else operands[-2:]
        return max([old.type, *shared], key=lambda type_: _RANKS.get(type_.spelling, 0))
    return old.type
