"""Takes the declarations of plain variables out of a function, and puts them back where they are needed.

In between, such a variable is only a name that statements set and read, so it no longer shows where it was
declared.
"""

from collections.abc import Callable, Set
from dataclasses import dataclass, field, replace

from np_core.cpp.tree import Category, Kind, Node, Role, Symbol
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.constants import ZERO
from np_core.rewrite.canonical.expressions import simplified
from np_core.rewrite.canonical.lowering import Lowering
from np_core.rewrite.canonical.statements import (
    Statements,
    assigned_name,
    bodies,
    head_of,
    inside,
    names_in,
    start_of_way,
    with_bodies,
)
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import Accesses, accesses, all_accesses, keep_their_order, share_data
from np_core.rewrite.queries.library_names import CONTAINER_HEADERS
from np_core.rewrite.queries.syntax import symbol_of

_CONTAINERS = frozenset(
    {*CONTAINER_HEADERS, "multimap", "multiset", "tuple", "unordered_map", "unordered_set"}
)
_LASTING = (
    "static",
    "extern",
    "thread_local",
    "volatile",
    "constexpr",
    "auto",
    "typedef",
    "using",
    "decltype",
)


@dataclass(frozen=True)
class Variable:
    symbol: Symbol
    specifiers: tuple[Node, ...]
    stars: tuple[Node, ...]

    @property
    def written(self) -> tuple[Node, ...]:
        return (*self.specifiers, *self.stars)

    @property
    def spelling(self) -> str:
        return " ".join(token.text for item in self.written for token in item.tokens())


@dataclass
class Locals:
    """What the passes know of one function."""

    lowering: Lowering
    is_plain_record: Callable[[Symbol], bool]
    noisy: frozenset[str]  # the functions that may read input or print
    parameters: tuple[str, ...]
    plain: dict[str, Variable] = field(default_factory=dict)  # those whose declarations are out
    pointed_to: dict[str, Variable] = field(default_factory=dict)  # the same, but other code may reach them
    own: set[str] = field(default_factory=set)  # all that are neither static nor references
    private: frozenset[str] = frozenset()
    may_reorder: bool = False
    is_order_in_the_way: bool = False

    def share_data(self, one: Accesses, other: Accesses) -> bool:
        spend(1)
        return share_data(one, other, self.private)

    def keep_their_order(self, one: Accesses, other: Accesses) -> bool:
        spend(1)
        return keep_their_order(one, other, self.private)

    def twin(self, name: str) -> Symbol:
        """A new variable of the same type."""
        variable = self.plain[name]
        symbol = replace(variable.symbol, name=self.lowering.fresh(name.partition("_")[0]))
        self.plain[symbol.name] = replace(variable, symbol=symbol)
        self.own.add(symbol.name)
        self.private |= {symbol.name}
        return symbol


def undeclared(statements: Statements, known: Locals) -> Statements:
    escaped = all_accesses(statements).escapes
    statements = _with_assignments(statements, escaped, known)
    every = known.plain | known.pointed_to
    known.plain = {name: variable for name, variable in every.items() if name not in escaped}
    known.pointed_to = {name: variable for name, variable in every.items() if name in escaped}
    known.private = frozenset(known.own - escaped)
    return statements


def _with_assignments(statements: Statements, escaped: frozenset[str], known: Locals) -> Statements:
    result: list[Node] = []
    for statement in statements:
        if statement.kind is Kind.DECLARATION:
            result += _as_assignment(statement, escaped, known)
        elif statement.contains(Kind.DECLARATION):
            known.own.update(_range_variables(statement))
            result.append(inside(statement, lambda body: _with_assignments(body, escaped, known)))
        else:
            result.append(statement)
    return tuple(result)


def _range_variables(statement: Node) -> list[str]:
    declarators = (
        statement.head.items[1].children(Kind.DECLARATOR) if statement.kind is Kind.RANGE_FOR else []
    )
    return [symbol.name for symbol in filter(None, map(symbol_of, declarators)) if not symbol.type.reference]


def _as_assignment(declaration: Node, escaped: frozenset[str], known: Locals) -> Statements:
    declarator = declaration.declarators[0]
    specifiers = declaration.specifiers
    symbol = symbol_of(declarator)
    if symbol is None or symbol.role is not Role.VARIABLE or symbol.type.reference:
        return (declaration,)
    if specifiers.has("static", "extern", "thread_local", "volatile") or specifiers.contains(
        Kind.RECORD, Kind.ENUM
    ):
        return (declaration,)
    known.own.add(symbol.name)
    value = declarator.initial_value
    type_ = symbol.type
    stars = declarator.items[: declarator.name_place]
    written = tuple(
        item for item in specifiers.items if item.text != "register" and (item.text != "const" or stars)
    )
    head = next((node.text for node in written if node.text not in ("std", "::")), "")
    is_class = (
        not stars
        and (head in _CONTAINERS or known.is_plain_record(symbol))
        and written[-1].text != "iterator"
    )
    is_scalar = not is_class and (
        type_.is_arithmetic or type_.category is Category.POINTER or "iterator" in type_.spelling
    )
    is_constant = (
        specifiers.has("const") and type_.is_arithmetic and not accesses(declarator).reads & known.own
    )
    if (
        specifiers.has(*_LASTING)
        or specifiers.contains(Kind.NAME, "__typeof", "__typeof__", "typeof")
        or declarator.has("[")
        or any(star.text != "*" for star in stars)
    ):
        return (declaration,)
    if (
        (is_class and symbol.name in escaped)
        or is_constant
        or not (is_class or is_scalar)
        or declarator.contains(Kind.LAMBDA)
    ):
        return (declaration,)
    if is_class and specifiers.has("const") and specifiers.items[0].text != "const":
        return (declaration,)
    known.plain[symbol.name] = Variable(symbol, written, stars)
    given = [
        node
        for node in (value[0].items if len(value) == 1 and value[0].kind is Kind.BRACES else value)
        if node.items
    ]
    if is_scalar:
        first = given[0] if given else ZERO if value else None
    elif declarator.has("=") or (given and value[0].kind is Kind.BRACES):
        first = value[0]
    else:
        first = build.call(Node(Kind.TYPE, written), *given)
    return (simplified(build.statement(build.assignment(build.name(symbol), first))),) if first else ()


def redeclared(statements: Statements, known: Locals, unset: set[str]) -> Statements:
    """`unset` has the variables that may be read before they are set, and so may keep a value from a loop."""
    variables = known.plain | known.pointed_to
    return _with_declarations(statements, frozenset(variables), variables, unset.union(known.pointed_to))


def _with_declarations(
    statements: Statements, names: frozenset[str], variables: dict[str, Variable], outermost: Set[str]
) -> Statements:
    """Declares `names` in these statements. Those in `outermost` may go into none of their bodies."""
    statements = _with_jumps_enclosed(statements)
    places: dict[str, list[int]] = {}
    for at, statement in enumerate(statements):
        for name in names & names_in(statement):
            places.setdefault(name, []).append(at)
    result: list[Node] = []
    for at, statement in enumerate(statements):
        first = {name for name in names & names_in(statement) if places[name][0] == at}
        alone = {name for name in first if len(places[name]) == 1 and name not in outermost}
        alone -= names_in(head_of(statement))
        inner = [alone.intersection(frozenset().union(*map(names_in, body))) for body in bodies(statement)]
        inner = (
            [side_names - inner[1 - side] for side, side_names in enumerate(inner)]
            if len(inner) == 2
            else inner
        )
        here = first.difference(*inner)
        own = assigned_name(statement)
        is_set_here = own in here and own not in names_in(statement.first.right)
        in_order = (
            dict.fromkeys(token.text for token in statement.tokens() if token.text in here) if here else {}
        )
        result += [
            _declaration(variables[declared])
            for declared in in_order
            if not (is_set_here and declared == own)
        ]
        if is_set_here:
            result.append(_declaration(variables[own], statement.first.right))
        else:
            parts = zip(bodies(statement), inner, strict=True)
            new = [_with_declarations(body, frozenset(within), variables, set()) for body, within in parts]
            result.append(with_bodies(statement, new))
    return tuple(result)


def _with_jumps_enclosed(statements: Statements) -> Statements:
    """A `goto` may not pass an initialization, so the way from it to its label gets a block."""
    for at, statement in reversed(list(enumerate(statements))):
        if statement.kind is Kind.LABELLED:
            start = start_of_way(statements[:at], statement)
            way = (build.block(statements[start:at]),) if at - start > 1 else statements[start:at]
            return (*_with_jumps_enclosed(statements[:start]), *way, *statements[at:])
    return statements


def _declaration(variable: Variable, value: Node | None = None) -> Node:
    items = [*variable.stars, build.declared(variable.symbol)]
    is_made = value and value.kind is Kind.CALL and repr(value.callee.items) == repr(variable.specifiers)
    given = value.arguments if value and is_made else []
    is_vexing = given and all(node.kind is Kind.CALL and node.callee.kind is Kind.TYPE for node in given)
    if value and is_made and not is_vexing and not variable.symbol.type.is_arithmetic:
        items += value.items[1:] if value.arguments else ()
    elif value:
        items += [build.token("="), value]
    return build.declaration(variable.specifiers, [Node(Kind.DECLARATOR, tuple(items))])
