"""What the rules that change a written type have in common."""

from collections.abc import Iterable, Sequence

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node, Origin, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.binding import (
    bound_symbols,
    deduces_from_a_container,
    defined_functions,
    holds_numbers,
    is_foreign,
    is_part_of_c_project,
    points_to_function,
    storage_of,
)
from np_core.rewrite.queries.byte_counts import BYTEWISE, allocates_bytes
from np_core.rewrite.queries.overloads import has_colliding_overload, numbers_that_choose
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import STEPS, library_call, symbol_of

_ON_RAW_BYTES = (*BYTEWISE, "qsort", "bsearch", "fread", "fwrite")


def respell(run: Sequence[Site], spelled: Sequence[Node]) -> Edit:
    """Put a type in the place of some tokens. `T(x)` needs a one-word type, so it may turn into a cast."""
    site = run[0]
    is_whole_type = site.around.kind is Kind.TYPE and len(site.around.items) == len(run)
    written = site.parent if is_whole_type else site
    expression = written.parent
    is_conversion = written.is_first and (
        expression.node.kind is Kind.CALL
        or (expression.node.kind in (Kind.OPAQUE, Kind.PREFIX) and expression.node.last.kind is Kind.BRACES)
    )
    if not is_conversion or len(spelled) == 1 or not all(token.text in KEYWORDS for token in spelled):
        return {other: spelled if other is site else [] for other in run}

    def as_cast(node: Node) -> list[Node]:
        values = (node if node.kind is Kind.CALL else node.last).arguments or [build.literal("0")]
        value = values[0].bare if len(values) == 1 else Node(Kind.OPAQUE, tuple(values))
        return [build.cast(spelled, value, node.type)]

    return {expression: as_cast}


def owner(type_token: Site) -> Site | None:
    """The declaration, parameter or function whose type this token is part of."""
    site = type_token.parent
    if site.node.kind in (Kind.SPECIFIERS, Kind.DECLARATOR):
        return site.parent
    return site if site.node.kind is Kind.FUNCTION else None


def function_of(declaration: Site) -> Site | None:
    function = declaration.parent if declaration.node.kind is Kind.PARAMETER else declaration
    return function if function.node.kind is Kind.FUNCTION else None


def require_free_type(type_token: Site, program: Program) -> None:
    """Refuse where other code, or the language, fixes the type."""
    if program.is_c and program.contains("_Generic"):
        raise Refused("type-is-the-point")
    if type_token.neighbour(-2) in ("numeric_limits", "va_arg") or type_token.neighbour(-1) == "operator":
        raise Refused("type-is-the-point")
    is_caught = (head := type_token.enclosing(Kind.HEAD)) is not None and head.around.kind is Kind.TRY
    if is_caught or library_call(type_token.around) == "va_arg":
        raise Refused("type-is-the-point")
    if not program.is_whole and _is_in_function_pointer(type_token):
        raise Refused("shared-with-a-library")
    declaration = owner(type_token)
    if is_part_of_c_project(program) and (_is_in_function_pointer(type_token) or not declaration):
        raise Refused("shared-with-a-library")
    if declaration is None:
        around = type_token.parent.parent if type_token.around.kind is Kind.TYPE else type_token.parent
        if around.node.is_expression and _is_made_of_foreign_object(around.node.type, [around.node]):
            raise Refused("shared-with-a-library")
        if any(_fixes_the_types_in(site.node, program) for site in type_token.lineage()):
            raise Refused("shared-with-a-library")
    else:
        _require_free_declaration(declaration, program)


def _require_free_declaration(declaration: Site, program: Program) -> None:
    # In `function<void(int)> f`, the `int` is a part of the type of `f`.
    while declaration.around.kind is Kind.SPECIFIERS and declaration.parent.around.kind is Kind.PARAMETER:
        declaration = declaration.parent.parent
    if (function := function_of(declaration)) and (symbol := symbol_of(function.node)):
        is_virtual = function.node.has("override", "final") or function.node.specifiers.has("virtual")
        if is_virtual and not program.is_whole:
            raise Refused("declared-elsewhere")
        _require_free_signature(function.node, symbol, declaration.node.kind is Kind.PARAMETER, program)
    for declarator in declaration.node.children(Kind.DECLARATOR):
        symbol = symbol_of(declarator)
        if symbol and (symbol.origin is not Origin.FILE or declaration.node.specifiers.has("extern")):
            raise Refused("declared-elsewhere")
        if symbol in program.fact(numbers_that_choose):
            raise Refused("overloads-would-collide")
        if symbol in program.fact(bound_symbols) or _takes_foreign_object(declarator):
            raise Refused("shared-with-a-library")


def _fixes_the_types_in(node: Node, program: Program) -> bool:
    """As `memset(d, 0x3f, n * sizeof(int))` does, where `d` stays narrow."""
    if node.kind is Kind.CAST:
        return allocates_bytes(node)
    if library_call(node) in _ON_RAW_BYTES:
        memory = (symbol for given in node.arguments if given.type.element for symbol in storage_of(given))
        return not program.fact(bound_symbols).isdisjoint(memory)
    callee = symbol_of(node.callee) if node.kind is Kind.CALL else None
    return callee is not None and deduces_from_a_container(callee)


def _is_in_function_pointer(type_token: Site) -> bool:
    declarators = (found for site in type_token.lineage() for found in site.node.children(Kind.DECLARATOR))
    symbols = map(symbol_of, declarators)
    return any(symbol and points_to_function(symbol.type) for symbol in symbols)


def _require_free_signature(function: Node, symbol: Symbol, is_parameter: bool, program: Program) -> None:
    is_defined = function.child(Kind.BLOCK) or symbol in program.fact(defined_functions)
    if symbol.origin is not Origin.FILE or symbol.used_out_of_sight or not is_defined:
        raise Refused("declared-elsewhere")
    if symbol in program.fact(bound_symbols):
        raise Refused("shared-with-a-library")
    if is_parameter and symbol.name.removeprefix("operator") in STEPS:
        raise Refused("type-is-the-point")
    if (
        symbol.name == "abs"
        or has_colliding_overload(symbol, program)
        or symbol in program.fact(numbers_that_choose)
    ):
        raise Refused("overloads-would-collide")


def _takes_foreign_object(declarator: Node) -> bool:
    own = symbol_of(declarator)
    return own is not None and _is_made_of_foreign_object(own.type, declarator.initial_value)


def _is_made_of_foreign_object(type_: Type, parts: Iterable[Node]) -> bool:
    symbols = (token.symbol for part in parts for token in part.find(Kind.WORD))
    return holds_numbers(type_) and any(
        symbol and is_foreign(symbol) and holds_numbers(symbol.type) for symbol in symbols
    )
