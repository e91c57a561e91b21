"""Whether a variable is used only for its value, and changes to its type that keep the tree's types true."""

from dataclasses import replace

from np_core.cpp.tree import UNKNOWN, Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.queries.context import assigned_value, called, is_indexed, parameter_type
from np_core.rewrite.queries.formats import FORMAT_POSITIONS, Conversion, format_literal, format_pieces
from np_core.rewrite.queries.program import Program, scope_of
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    ASSIGNMENTS,
    COMPARISONS,
    arguments,
    is_binary,
    is_prefix,
    library_call,
    literal_text,
    operator,
    symbol_of,
)

_STEPS = ("++", "--")
_ARITHMETIC = ("+", "-", "*", "/", "%", "&", "|", "^", "~")
_BY_WIDTH = (
    "short", "int", "unsigned int", "long", "long long", "unsigned long", "unsigned long long", "float",
    "double", "long double",
)  # fmt: skip
_RANKS = {spelling: rank for rank, spelling in enumerate(_BY_WIDTH, 1)}


def element_of(use: Site, type_: Type) -> Site | None:
    """The element that a use of an array picks, or the use itself for any other type."""
    use = use.with_parentheses()
    while type_.category is Category.ARRAY and type_.element:
        if not is_indexed(use):
            return None
        use, type_ = use.parent.with_parentheses(), type_.element
    return use


def may_be_written(value: Site) -> bool:
    """Whether this use of a number may change it, now or through a pointer or reference."""
    value = value.with_parentheses()
    around = value.parent.node
    if around.kind is Kind.CALL and value.index:
        expected = parameter_type(value)
        is_plain = library_call(around).endswith("printf") or around.items[0].kind is Kind.TYPE
        return expected.mutable_reference if expected else not is_plain
    if around.kind is Kind.CONDITIONAL and value.index:
        return may_be_written(value.parent)
    is_read_into = is_binary(around, ">>") and value.index == 2 and not around.type.is_arithmetic
    is_bound = around.kind in (Kind.DECLARATOR, Kind.LAMBDA) and around.has("&", "&&")
    is_changed = assigned_value(value) or operator(around) in _STEPS or is_prefix(around, "&")
    return bool(is_changed or is_read_into or is_bound)


def _carries_type(value: Site) -> bool:
    """Whether the expression around a number takes its type from it."""
    around = value.parent.node
    if around.kind is Kind.CONDITIONAL or is_binary(around, ","):
        return value.index > 0
    if operator(around) in (*ASSIGNMENTS, "<<", ">>"):
        return value.index == 0
    is_number = around.type.is_arithmetic and not is_prefix(around, "&", "*")
    return around.kind is Kind.PAREN or (is_number and operator(around) in (*_ARITHMETIC, *_STEPS))


def _accepts_any_number(value: Site, program: Program) -> bool:
    while _carries_type(value):
        value = value.parent
    around = value.parent.node
    if is_prefix(around, "&"):
        return _has_literal_format(value.parent.parent.node)
    if around.kind is Kind.CALL:
        return _has_literal_format(around) or _converts_argument(value, program)
    if around.kind is Kind.DECLARATOR:
        return not value.parent.parent.node.items[0].has("auto") and not around.has("&", "&&")
    if around.kind is Kind.RETURN:
        function = value.enclosing(Kind.LAMBDA, Kind.FUNCTION)
        specifiers = function.node.child(Kind.SPECIFIERS) if function else None
        return specifiers is not None and not specifiers.has("auto", "&")
    if around.kind is Kind.BINARY:
        other = around.items[2 - value.index].type
        is_builtin = other.is_arithmetic or other.element is not None or operator(around) in ("&&", "||", ",")
        is_library = other.spelling.startswith(("std::", "__gnu")) or operator(around) in ("<<", ">>")
        return is_builtin or (is_library and other.category is not Category.STRING)
    is_length = around.kind is Kind.OPAQUE and around.has("new") and value.neighbour(-1) == "["
    kinds = (Kind.STATEMENT, Kind.HEAD, Kind.INDEX, Kind.CAST, Kind.CONDITIONAL)
    return around.kind in kinds or is_length or is_prefix(around, "!")


def _has_literal_format(call: Node) -> bool:
    position = FORMAT_POSITIONS.get(library_call(call))
    return position is not None and any(map(format_pieces, arguments(call)[position : position + 1]))


def _converts_argument(value: Site, program: Program) -> bool:
    callee, expected = value.parent.node.items[0], parameter_type(value)
    function = symbol_of(callee)
    if callee.kind is Kind.TYPE:
        return value.parent.node.type.is_arithmetic
    if function is None or expected is None or not expected.is_arithmetic:
        return False
    if function.origin is Origin.SYSTEM and function.role is Role.METHOD:
        return function.name != "insert" or len(arguments(value.parent.node)) == 1
    is_overloaded = len(program.overloads(function.name)) > 1 or function.origin is Origin.PROJECT
    is_result_typed = function.origin is Origin.SYSTEM and function.name in ("abs", "div")
    return not (expected.mutable_reference or is_overloaded or is_result_typed)


def is_used_by_value(declaration: Site, program: Program) -> bool:
    """Whether the program compiles, with the same overloads, whatever number type these variables have."""
    declarators = declaration.children(Kind.DECLARATOR)
    for declarator in declarators:
        symbol = symbol_of(declarator.node)
        if symbol is None or symbol.role is not Role.VARIABLE or program.is_exported(declarator, symbol):
            return False
        if declarator.node.items[0].kind is not Kind.DECLARED or declaration.node.items[0].has("extern"):
            return False
        for use in program.uses(declarator):
            element = element_of(use, symbol.type) if use.node.is_expression else None
            if not (_accepts_any_number(element, program) if element else _is_indifferent(use)):
                return False
    return bool(declarators) and declaration.node.items[0].items[-1].text != "::"


def _is_indifferent(use: Site) -> bool:
    """A capture, or the array in `memset(a, 0, sizeof a)`."""
    if not use.node.is_expression:
        return use.parent.node.kind is Kind.LAMBDA
    call = next((site.node for site in use.lineage() if library_call(site.node) == "memset"), None)
    given = arguments(call) if call else []
    if len(given) != 3 or not is_prefix(given[2], "sizeof"):
        return False
    is_whole = all(part.contains(use.node.items[0].text) for part in given[::2])
    return is_whole and literal_text(given[1]) in ("0", "false")


def retyped(type_token: Site, respelling: Edit, number: Type, program: Program) -> Edit:
    """The edit that gives a declaration's variables another number type, and fits the formats to it."""
    declaration = type_token.parent.parent
    is_whole_type = type_token.parent.node.kind is Kind.SPECIFIERS and not type_token.parent.node.has("<")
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
        if not _has_literal_format(call.node):
            continue
        name = library_call(call.node)
        given = arguments(call.node)[FORMAT_POSITIONS[name] :]
        pieces = format_pieces(given.pop(0)) or []
        for number, piece in enumerate(pieces):
            if isinstance(piece, Conversion) and not (name.endswith("scanf") and "*" in piece.width):
                given = given[str(piece).count("*") :]
                type_ = given.pop(0).type if given else UNKNOWN
                spelling = (type_.element or type_).spelling
                if (
                    spelling == "long long"
                    and piece.letter in ("d", "i", "u", "x")
                    and "I" not in piece.flags
                ):
                    pieces[number] = replace(piece, length="ll")
                elif spelling == "double" and type_.element and not piece.length:
                    pieces[number] = replace(piece, length="l")
        edit[call.item(2 + 2 * FORMAT_POSITIONS[name])] = [build.literal(format_literal(pieces))]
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
        is_changed = any(
            (new.type, new.symbol) != (old.type, old.symbol)
            for new, old in zip(items, node.items, strict=True)
        )
        return Node(node.kind, items, _type_of(node, items) if is_changed else node.type)

    return visit(scope)


def _type_of(old: Node, items: tuple[Node, ...]) -> Type:
    operands = [item.type for item in items if item.is_expression]
    if old.kind is Kind.NAME and items[-1].symbol:
        return items[-1].symbol.type
    if old.kind is Kind.INDEX:
        return operands[0].element or (build.CHAR if operands[0].category is Category.STRING else old.type)
    if is_prefix(old, "&"):
        return replace(old.type, element=operands[0])
    if old.kind is Kind.PAREN or is_binary(old, ","):
        return operands[-1]
    if not old.type.is_arithmetic or operator(old) in COMPARISONS:
        return old.type
    if operator(old) in (*ASSIGNMENTS, *_STEPS):
        return operands[0]
    if old.kind is Kind.CONDITIONAL or operator(old) in (*_ARITHMETIC, "<<", ">>"):
        shared = operands[:1] if operator(old) in ("<<", ">>") else operands[-2:]
        return max([old.type, *shared], key=lambda type_: _RANKS.get(type_.spelling, 0))
    return old.type
