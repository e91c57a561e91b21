"""What the rules that change a written type have in common."""

from collections.abc import Sequence

from np_core.cpp.lexer import KEYWORDS, lex
from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite import build
from np_core.rewrite.context import parameter_type
from np_core.rewrite.program import Program
from np_core.rewrite.rule import Refused
from np_core.rewrite.sites import Edit, Site
from np_core.rewrite.syntax import arguments, bare, initial_value, library_call, symbol_of

_SCANNERS = ("scanf", "fscanf", "sscanf")
_NUMBER_WORDS = frozenset({"int", "long", "short", "unsigned", "float", "bool"})
_STEP_OPERATORS = ("++", "--")


def respell(run: Sequence[Site], spelled: Sequence[Node]) -> Edit:
    """Put a type in the place of some tokens. `T(x)` needs a one-word type, so it may turn into a cast."""
    site = run[0]
    written = (
        site.parent
        if site.parent.node.kind is Kind.TYPE and len(site.parent.node.items) == len(run)
        else site
    )
    expression = written.parent
    is_conversion = written.index == 0 and (
        expression.node.kind is Kind.CALL
        or (expression.node.kind is Kind.OPAQUE and expression.node.items[-1].kind is Kind.BRACES)
    )
    if not is_conversion or len(spelled) == 1 or not all(token.text in KEYWORDS for token in spelled):
        return {other: spelled if other is site else [] for other in run}

    def as_cast(node: Node) -> list[Node]:
        values = arguments(node if node.kind is Kind.CALL else node.items[-1]) or [build.literal("0")]
        value = bare(values[0]) if len(values) == 1 else Node(Kind.OPAQUE, tuple(values))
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
    if type_token.neighbour(-2) in ("numeric_limits", "va_arg") or type_token.neighbour(-1) == "operator":
        raise Refused("type-is-the-point")
    if library_call(type_token.parent.node) == "va_arg":
        raise Refused("type-is-the-point")
    declaration = owner(type_token)
    if declaration is None:
        return
    if declaration.parent.parent.node.kind is Kind.TRY and declaration.parent.node.kind is Kind.HEAD:
        raise Refused("type-is-the-point")
    if (function := function_of(declaration)) and (symbol := symbol_of(function.node)):
        _require_free_signature(symbol, declaration.node.kind is Kind.PARAMETER, program)
    for declarator in declaration.node.children(Kind.DECLARATOR):
        symbol = symbol_of(declarator)
        if symbol and (symbol.origin is not Origin.FILE or declaration.node.items[0].has("extern")):
            raise Refused("declared-elsewhere")
        if symbol in program.fact(_bound_symbols) or _takes_foreign_object(declarator):
            raise Refused("shared-with-a-library")


def _require_free_signature(function: Symbol, is_parameter: bool, program: Program) -> None:
    if (
        function.origin is not Origin.FILE
        or function.used_out_of_sight
        or function not in program.fact(_defined)
    ):
        raise Refused("declared-elsewhere")
    if function in program.fact(_bound_symbols):
        raise Refused("shared-with-a-library")
    if is_parameter and function.name.removeprefix("operator") in _STEP_OPERATORS:
        raise Refused("type-is-the-point")
    twins = (program.overloads(function.name) & program.fact(_defined)) - {function}
    if function.name == "abs" or any(_collide(function, other) for other in twins):
        raise Refused("overloads-would-collide")


def _collide(one: Symbol, other: Symbol) -> bool:
    before, rival = ([type_.spelling for type_ in symbol.parameters] for symbol in (one, other))
    return before != rival and list(map(_widened, before)) == list(map(_widened, rival))


def _widened(spelling: str) -> list[str]:
    words = (token.text.replace("float", "double") for token in lex(spelling))
    return [word for word in words if word not in ("int", "long", "short", "bool")]


def _defined(program: Program) -> set[Symbol]:
    """The functions with a body here, and the pure or defaulted ones, which need none."""
    nodes = (site.node for site in program.functions if site.node.child(Kind.BLOCK) or site.node.has("="))
    return {symbol for node in nodes if (symbol := symbol_of(node))}


def _holds_numbers(type_: Type) -> bool:
    """Whether a value of this type cannot be converted to its widened twin."""
    if type_.is_arithmetic:
        return type_.mutable_reference and type_.category is not Category.CHAR
    words = {token.text for token in lex(type_.spelling)}
    return bool(words & _NUMBER_WORDS) and "char" not in words and "type" not in words


def _is_foreign(symbol: Symbol | None) -> bool:
    """The standard library's methods are left out: those of a container change with its element type."""
    return symbol is not None and (
        symbol.origin is Origin.PROJECT or (symbol.origin is Origin.SYSTEM and symbol.role is Role.FUNCTION)
    )


def _takes_foreign_object(declarator: Node) -> bool:
    symbols = (token.symbol for part in initial_value(declarator) for token in part.find(Kind.WORD))
    own = symbol_of(declarator)
    return (
        own is not None
        and _holds_numbers(own.type)
        and any(symbol and _is_foreign(symbol) and _holds_numbers(symbol.type) for symbol in symbols)
    )


def _bound_symbols(program: Program) -> set[Symbol]:
    """What is handed by address or reference to a function that expects exactly its present type."""
    bound: set[Symbol] = set()
    for call in program.root.find(Kind.CALL):
        callee = symbol_of(call.node.items[0])
        is_scanner = library_call(call.node) in _SCANNERS
        if not is_scanner and not (callee and _is_foreign(callee) and callee.parameters):
            continue
        for index in range(2, len(call.node.items) - 1):
            expected = parameter_type(call.item(index))
            if _holds_numbers(expected) if expected else is_scanner:
                bound |= _storage(call.node.items[index])
    return bound


def _storage(expression: Node) -> set[Symbol]:
    """The variables and fields that an expression points into, leaving out subscripts and offsets."""
    own = {symbol} if (symbol := symbol_of(expression)) else set()
    inner = [item for item in expression.items if item.is_expression]
    return own | _storage(inner[0]) if inner else own
