"""Where a variable is declared, set and used."""

from np_core.cpp.tree import Category, Kind, Node, Role, Symbol, Type
from np_core.rewrite.queries.context import is_indexed, parameter_type
from np_core.rewrite.queries.program import Program, scope_of
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, STEPS, grouped, library_call, symbol_of


class Usage:
    """What becomes of the name that a declarator declares.

    `uses` holds each name in scope that does or may refer to it, in source order. The site is the name or
    member access if there is one, and otherwise the bare token, as in a capture.
    """

    def __init__(self, declarator: Site, program: Program) -> None:
        name = declarator.node.name
        symbol = symbol_of(declarator.node)
        scope = scope_of(declarator)
        by_symbol = program.fact(_by_symbol, name) if scope.is_root else _by_symbol(program, name, scope)
        self.uses: list[Site] = []
        for _, site in sorted(entry for meant in {symbol, None} for entry in by_symbol.get(meant, ())):
            token = site.node
            may_be = symbol and (symbol.role is not Role.VARIABLE or site.neighbour(-1) not in (".", "->"))
            if token.kind is Kind.WORD and (token.symbol is symbol or may_be):
                named = site.around.kind in (Kind.NAME, Kind.MEMBER) and not site.neighbour(1)
                self.uses.append(site.parent if named and symbol and symbol.role is not Role.ALIAS else site)

    @property
    def writes(self) -> list[Site]:
        """Of the variable itself, not of its elements or members."""
        return list(filter(may_be_written, self.uses))

    @property
    def assigned_values(self) -> list[Node]:
        return list(filter(None, map(assigned_value, self.uses)))

    @property
    def is_address_taken(self) -> bool:
        """As `&name`; a reference that is bound to it is among the `writes`."""
        return any(use.around.is_prefix("&") for use in self.uses)

    def is_within(self, scope: Site) -> bool:
        return all(use.is_within(scope) for use in self.uses)


def _by_symbol(
    program: Program, name: str, scope: Site | None = None
) -> dict[Symbol | None, list[tuple[int, Site]]]:
    """Each mention with its place in their order. Many classes may have a member of one name."""
    return grouped((site.node.symbol, (at, site)) for at, site in enumerate(program.mentions(name, scope)))


def declarators_of(symbol: Symbol, program: Program) -> list[Site]:
    """More than one where a rewrite has copied the declaration."""
    names = (site for site in program.mentions(symbol.name) if site.node.kind is Kind.DECLARED)
    return [
        name.parent for name in names if name.node.symbol is symbol and name.around.kind is Kind.DECLARATOR
    ]


def assigned_value(site: Site) -> Node | None:
    """What is stored, if this site is the target of an assignment of any kind."""
    site = site.with_parentheses()
    return site.around.right if site.is_first and site.around.is_binary(*ASSIGNMENTS) else None


def element_of(use: Site, type_: Type) -> Site | None:
    """The element that a use of an array picks, or the use itself for any other type."""
    use = use.with_parentheses()
    while type_.category is Category.ARRAY and type_.element:
        if not is_indexed(use):
            return None
        use = use.parent.with_parentheses()
        type_ = type_.element
    return use


def may_be_written(value: Site) -> bool:
    """Whether this use of a number may change it, now or through a pointer or reference."""
    value = value.with_parentheses()
    around = value.around
    if around.kind is Kind.CALL and value.index:
        expected = parameter_type(value)
        is_plain = library_call(around).endswith("printf") or around.callee.kind is Kind.TYPE
        return expected.mutable_reference if expected else not is_plain
    if around.kind is Kind.CONDITIONAL and value.index:
        return may_be_written(value.parent)
    is_read_into = around.is_binary(">>") and value.is_right and not around.type.is_arithmetic
    is_bound = around.kind in (Kind.DECLARATOR, Kind.LAMBDA) and around.has("&", "&&")
    is_changed = assigned_value(value) or around.operator in STEPS or around.is_prefix("&")
    return bool(is_changed or is_read_into or is_bound)
