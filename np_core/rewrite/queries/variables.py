"""Whether a variable is used only for its value, so that its type may change."""

from np_core.cpp.tree import UNKNOWN, Category, Kind, Origin, Role, Symbol
from np_core.rewrite.queries.context import parameter_type
from np_core.rewrite.queries.formats import has_literal_format
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ARITHMETIC, ASSIGNMENTS, STEPS, library_call, symbol_of
from np_core.rewrite.queries.usage import Usage, element_of

_GIVE_THE_LEFT = (*ASSIGNMENTS, "<<", ">>")
_COMPUTING = (*ARITHMETIC, *STEPS)


def _carries_type(value: Site) -> bool:
    """Whether the expression around a number takes its type from it."""
    around = value.around
    if around.kind is Kind.CONDITIONAL or around.is_binary(","):
        return value.index > 0
    if around.operator in _GIVE_THE_LEFT:
        return value.is_first
    is_number = around.type.is_arithmetic and not around.is_prefix("&", "*")
    return around.kind is Kind.PAREN or (is_number and around.operator in _COMPUTING)


def _accepts_any_number(value: Site, program: Program) -> bool:
    while _carries_type(value):
        value = value.parent
    around = value.around
    if around.is_prefix("&"):
        return has_literal_format(value.parent.around)
    if around.kind is Kind.CALL:
        return has_literal_format(around) or _converts_argument(value, program)
    if around.kind is Kind.DECLARATOR:
        is_deduced = value.parent.around.specifiers.has("auto") or around.has("&", "&&")
        return not is_deduced and (value.neighbour(-1) == "[" or not _is_own_class(symbol_of(around)))
    if around.kind is Kind.RETURN:
        function = value.enclosing(Kind.LAMBDA, Kind.FUNCTION)
        specifiers = function.node.child(Kind.SPECIFIERS) if function else None
        is_deduced = specifiers is None or specifiers.has("auto", "&")
        return function is not None and not is_deduced and not _is_own_class(symbol_of(function.node))
    if around.kind is Kind.BINARY:
        other = value.other_operand.type
        is_builtin = other.is_arithmetic or other.element is not None or around.operator in ("&&", "||", ",")
        is_library = other.spelling.startswith(("std::", "__gnu")) or (
            around.operator in ("<<", ">>") and "stream<" in around.type.spelling
        )
        return is_builtin or (is_library and other.category is not Category.STRING)
    is_length = around.kind is Kind.OPAQUE and around.has("new") and value.neighbour(-1) == "["
    kinds = (Kind.STATEMENT, Kind.HEAD, Kind.INDEX, Kind.CAST, Kind.CONDITIONAL)
    return around.kind in kinds or is_length or around.is_prefix("!")


def _is_own_class(symbol: Symbol | None) -> bool:
    """Its constructors may tell numbers apart."""
    type_ = symbol.type.innermost if symbol else UNKNOWN
    return type_.category is Category.OTHER and not type_.spelling.startswith("std::")


def _converts_argument(value: Site, program: Program) -> bool:
    callee = value.around.callee
    expected = parameter_type(value)
    function = symbol_of(callee)
    if callee.kind is Kind.TYPE:
        return value.around.type.is_arithmetic
    if function is None or expected is None or not expected.is_arithmetic:
        return False
    if function.origin is Origin.SYSTEM and function.role is Role.METHOD:
        return function.name != "insert" or len(value.around.arguments) == 1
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
        if declarator.node.first.kind is not Kind.DECLARED or declaration.node.specifiers.has("extern"):
            return False
        for use in Usage(declarator, program).uses:
            element = element_of(use, symbol.type) if use.node.is_expression else None
            if not (_accepts_any_number(element, program) if element else _is_indifferent(use)):
                return False
    return bool(declarators) and declaration.node.specifiers.last.text != "::"


def _is_indifferent(use: Site) -> bool:
    """A capture, or the array in `memset(a, 0, sizeof a)`."""
    if not use.node.is_expression:
        return use.around.kind is Kind.LAMBDA
    call = next((site.node for site in use.lineage() if library_call(site.node) == "memset"), None)
    given = call.arguments if call else []
    if len(given) != 3 or not given[2].is_prefix("sizeof"):
        return False
    is_whole = all(part.contains(use.node.first.text) for part in given[::2])
    return is_whole and given[1].literal_text in ("0", "false")
