"""Which variables and functions must keep their number types, because code outside the file fixes them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from np_core.cpp.lexer import lex
from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.queries.byte_counts import ALLOCATING, BYTEWISE, sized_by_hand
from np_core.rewrite.queries.context import parameter_type
from np_core.rewrite.queries.formats import FORMAT_POSITIONS
from np_core.rewrite.queries.program import CALLABLE, Program, stands_alone
from np_core.rewrite.queries.scanning import SCANNERS, scanned_numbers
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import grouped, library_call, method_name, symbol_of

FIRST_PARAMETER = "type-parameter-0-0"

_NUMBER_WORDS = frozenset({"int", "long", "short", "unsigned", "float", "bool"})
_STORAGE = (Role.VARIABLE, Role.FIELD)


def defined_functions(program: Program) -> set[Symbol]:
    """The functions with a body here, and the pure or defaulted ones, which need none."""
    return {symbol for symbol, node in program.functions if node.child(Kind.BLOCK) or node.has("=")}


@lru_cache(maxsize=1 << 12)
def holds_numbers(type_: Type) -> bool:
    """Whether a value of this type cannot be converted to its widened twin."""
    if type_.is_arithmetic:
        return type_.mutable_reference and type_.category is not Category.CHAR
    words = {token.text for token in lex(type_.spelling)}
    is_text = "char" in words and not points_to_function(type_)
    return bool(words & _NUMBER_WORDS) and not is_text and "type" not in words


def points_to_function(type_: Type) -> bool:
    return type_.category is Category.POINTER and "*)(" in type_.spelling


def is_foreign(symbol: Symbol | None) -> bool:
    """The standard library's methods are left out: those of a container change with its element type."""
    return symbol is not None and (
        symbol.origin is Origin.PROJECT or (symbol.origin is Origin.SYSTEM and symbol.role is Role.FUNCTION)
    )


def deduces_from_a_container(function: Symbol) -> bool:
    """A project's `add(vector<T> *, T)`: its arguments must agree, and some may be fixed elsewhere."""
    sharing = [
        parameter.spelling for parameter in function.parameters if FIRST_PARAMETER in parameter.spelling
    ]
    return function.origin is Origin.PROJECT and 0 < sharing.count(FIRST_PARAMETER) < len(sharing)


def bound_symbols(program: Program) -> set[Symbol]:
    """What is handed by address or reference to a function that expects exactly its present type.

    A call of the file's own function binds its parameter and the argument to each other.
    """
    bound: set[Symbol] = (
        set() if program.is_whole and not is_part_of_c_project(program) else _callbacks(program)
    )
    bound.update(program.gather(_addressed, Kind.DECLARATOR, "&") if is_part_of_c_project(program) else ())
    handed = program.gather(_handed_over, Kind.CALL)
    bound.update(*[given for callee, _, given in handed if callee is None])
    bound.update(
        program.gather(_handled_bytewise, *BYTEWISE, *ALLOCATING),
        _scanned(program),
        _returned_elsewhere(program),
        _without_prototype(program),
    )
    fixed = _parameters_declared_elsewhere(program) | set(program.gather(_foreign_handed_over, Kind.CALL))
    if program.is_whole and not (bound or fixed):
        return bound
    groups = [
        *_pointers_with_targets(program),
        *_fields_with_sources(program),
        *program.gather(_swapped, "swap"),
        *program.gather(_repointed, "="),
    ]
    declarations = grouped(program.functions)
    for callee, position, given in handed:
        if callee is None or _is_only_declared(callee, program):
            bound |= given
        else:
            nodes = (node for node in declarations.get(callee, ()) if node.name == callee.name)
            groups.append(
                given
                | _named(
                    parameter for node in nodes for parameter in node.children(Kind.PARAMETER)[position:][:1]
                )
            )
    links: defaultdict[Symbol, set[Symbol]] = defaultdict(set)
    for group in groups:
        for symbol in group:
            links[symbol] |= group
    waiting = [
        symbol for symbol in links if symbol in fixed or symbol in bound or _is_foreign_storage(symbol)
    ]
    while waiting:
        together = links.pop(waiting.pop(), set())
        bound |= together
        waiting += together
    return bound


def _handed_over(item: Node) -> list[tuple[Symbol | None, int, set[Symbol]]]:
    """Each callee that expects numbers of an exact type, with where and which. None is not the file's."""
    found: list[tuple[Symbol | None, int, set[Symbol]]] = []
    for call in item.find(Kind.CALL):
        callee = symbol_of(call.callee)
        if callee and deduces_from_a_container(callee):
            found += [(None, at, storage_of(argument)) for at, argument in enumerate(call.arguments)]
        if method_name(call) and any(map(_is_foreign_storage, storage_of(call.callee.base))):
            found += [
                (None, 0, storage_of(argument)) for argument in call.arguments if holds_numbers(argument.type)
            ]
        is_known = callee and (is_foreign(callee) or callee.origin is Origin.FILE)
        if not (callee and is_known and any(map(holds_numbers, callee.parameters))):
            continue
        for index in range(2, len(call.items) - 1):
            if (expected := parameter_type(Site(call).item(index))) and holds_numbers(expected):
                found.append(
                    (None if is_foreign(callee) else callee, index // 2 - 1, storage_of(call.items[index]))
                )
    return found


def is_part_of_c_project(program: Program) -> bool:
    """Such code hands pointers on through casts, tables and macros, too freely to follow."""
    return program.is_c and not program.fact(_stands_alone)


def _stands_alone(program: Program) -> bool:
    return program.is_whole and stands_alone(program.tree)


def _addressed(item: Node) -> list[Symbol]:
    declared = (node.symbol for node in item.find(Kind.DECLARED) if node.symbol and node.symbol.type.element)
    taken = (symbol for node in item.find(Kind.PREFIX) if node.is_prefix("&") for symbol in storage_of(node))
    return [*declared, *taken]


def _scanned(program: Program) -> Iterator[Symbol]:
    """In C, a rule fits the format instead where it can."""
    for call in program.gather(_scanner_calls, *SCANNERS):
        fitted = scanned_numbers(call, program) if program.is_c else {}
        for at, target in enumerate(call.arguments):
            if at > FORMAT_POSITIONS[library_call(call)] and at not in fitted:
                yield from storage_of(target)


def _scanner_calls(item: Node) -> list[Node]:
    return [call for call in item.find(Kind.CALL) if library_call(call) in SCANNERS]


def _handled_bytewise(item: Node) -> list[Symbol]:
    return [symbol for place in sized_by_hand(item) for symbol in storage_of(place)]


def _repointed(item: Node) -> list[set[Symbol]]:
    stores = (
        node
        for node in item.find(Kind.BINARY)
        if node.is_binary("=") and node.left.type.category is Category.POINTER
    )
    return [
        storage_of(store.left) | storage_of(store.right) for store in stores if holds_numbers(store.left.type)
    ]


def _swapped(item: Node) -> list[set[Symbol]]:
    calls = (call for call in item.find(Kind.CALL) if library_call(call) == "swap")
    return [set[Symbol]().union(*map(storage_of, call.arguments)) for call in calls]


def _foreign_handed_over(item: Node) -> list[Symbol]:
    return [
        symbol for *_, given in item.fact(_handed_over) for symbol in given if _is_foreign_storage(symbol)
    ]


def _pointers_with_targets(program: Program) -> Iterator[set[Symbol]]:
    for site in program.find(Kind.DECLARATOR):
        symbol = symbol_of(site.node)
        if (
            symbol
            and (symbol.type.category is Category.POINTER or symbol.type.reference)
            and holds_numbers(symbol.type)
        ):
            yield {symbol}.union(*map(storage_of, site.node.initial_value))


def _fields_with_sources(program: Program) -> Iterator[set[Symbol]]:
    """What each member initializer of a constructor ties together."""
    for function in (node for _, node in program.functions if node.has(":")):
        head = [token for item in function.items if item.kind is not Kind.BLOCK for token in item.tokens()]
        group: set[Symbol] | None = None
        for symbol in (token.symbol for token in head if token.symbol and token.kind is Kind.WORD):
            if symbol.role is Role.FIELD:
                group = {symbol} if holds_numbers(symbol.type) else None
            elif group and symbol.role is Role.PARAMETER and holds_numbers(symbol.type):
                yield group | {symbol}


def _is_only_declared(function: Symbol, program: Program) -> bool:
    is_own = function.origin is Origin.FILE and function.role in CALLABLE
    return is_own and not program.is_whole and function not in program.fact(defined_functions)


def _is_foreign_storage(symbol: Symbol) -> bool:
    return symbol.origin is Origin.PROJECT and symbol.role in _STORAGE


def _parameters_declared_elsewhere(program: Program) -> set[Symbol]:
    fixed = [
        node
        for symbol, node in program.functions
        if symbol.used_out_of_sight or symbol.origin is Origin.PROJECT
    ]
    return _named(found for node in fixed for found in node.children(Kind.PARAMETER))


def _returned_elsewhere(program: Program) -> Iterator[Symbol]:
    for function, node in program.functions:
        if function.origin is Origin.PROJECT and holds_numbers(function.type):
            yield from (
                symbol
                for found in node.find(Kind.RETURN)
                for value in found.returned
                for symbol in storage_of(value)
            )


def _without_prototype(program: Program) -> Iterator[Symbol]:
    """After `int f();` or `f(n) int n;`, C does not convert the arguments."""
    for function, node in program.functions if program.is_c else ():
        has_body = node.last.kind is Kind.BLOCK
        if node.has(";") if has_body else not (node.child(Kind.PARAMETER) or node.has("void")):
            yield function


def _named(parameters: Iterable[Node]) -> set[Symbol]:
    declarators = (found.child(Kind.DECLARATOR) for found in parameters)
    return {symbol for found in declarators if found and (symbol := symbol_of(found))}


def _callbacks(program: Program) -> set[Symbol]:
    """The functions whose address is taken. In a part of a program, it may end up anywhere."""
    own = program.fact(defined_functions)
    mentions = (site for site in program.find(Kind.NAME) if not _is_called(site))
    return {symbol for site in mentions if (symbol := symbol_of(site.node)) in own and symbol}


def _is_called(name: Site) -> bool:
    callee = name.with_parentheses()
    return callee.around.kind is Kind.CALL and callee.is_first


def storage_of(expression: Node) -> set[Symbol]:
    """The variables and fields that an expression points into, leaving out subscripts and offsets."""
    own = {symbol} if (symbol := symbol_of(expression)) else set()
    inner = [
        item for item in expression.items if item.is_expression and expression.kind is not Kind.DECLARATOR
    ]
    return own.union(*map(storage_of, inner[1:] if expression.kind is Kind.CONDITIONAL else inner[:1]))
