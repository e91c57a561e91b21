"""What the rules that turn arrays into library types have in common."""

from dataclasses import dataclass
from math import prod

from np_core.cpp.tree import Category, Kind, Node, Role, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.variable_types import with_types
from np_core.rewrite.queries.context import is_indexed, parameter_type
from np_core.rewrite.queries.program import Program, scope_of
from np_core.rewrite.queries.sites import HOLD_STATEMENTS, Refused, Site
from np_core.rewrite.queries.syntax import library_call, symbol_of
from np_core.rewrite.queries.usage import Usage

# An array costs nothing until it is touched, but a container is filled at once.
_MAX_ELEMENTS = 1 << 26
_QUALIFIERS = ("static", "const", "thread_local", "inline")


@dataclass(frozen=True)
class Array:
    site: Site
    name: Node
    type: Type
    qualifiers: list[Node]
    element: list[Node]  # its type, as written
    bounds: list[Node | None]
    value: Node | None

    def redeclared(self, spelled: list[Node], *after_name: Node) -> Edit:
        """Declare the name with another type, keeping its neighbours in the declaration and their order."""
        at = self.site.index

        def split(declaration: Node) -> list[Node]:
            specifiers = list(declaration.specifiers.items)
            result = []
            if definition := declaration.specifiers.child(Kind.RECORD):
                result.append(build.statement(definition))
                specifiers = [*self.qualifiers, self.element[0]]
            groups = (
                (specifiers, declaration.items[1:at:2]),
                ([*self.qualifiers, *spelled], declaration.items[at : at + 1]),
                (specifiers, declaration.items[at + 2 :: 2]),
            )
            return result + [build.declaration(*group) for group in groups if group[1]]

        return {self.site: [Node(Kind.DECLARATOR, (self.name, *after_name))], self.site.parent: split}


def is_array(declarator: Site) -> bool:
    """Whether a variable or field is written as an array. A parameter written so is a pointer."""
    name = declarator.node.name_token if declarator.node.has("[") else None
    if name is None or name.symbol is None or name.symbol.role not in (Role.VARIABLE, Role.FIELD):
        return False
    return name.symbol.type.category is Category.ARRAY and declarator.node.first.text != "("


def read_array(site: Site, program: Program, bounds: list[Node | None] | None = None) -> Array:
    """Take a declaration apart, refusing one whose type cannot change."""
    name = site.node.name_token
    declaration = site.parent
    specifiers = declaration.node.specifiers
    assert name and name.symbol
    if declaration.parent.around.kind is Kind.RECORD or specifiers.last.text == "::":
        raise Refused("class-member")
    if program.is_exported(site, name.symbol) or specifiers.has("extern"):
        raise Refused("exported")
    if specifiers.has("constexpr", "constinit", "volatile", "alignas", "__attribute__", "template"):
        raise Refused("needs-a-plain-array")
    if declaration.around.kind not in HOLD_STATEMENTS or _may_be_jumped_over(declaration):
        raise Refused("jumped-over")
    at = site.node.items.index(name)
    written = [*specifiers.items, *site.node.items[: at - (bounds is not None)]]
    if definition := specifiers.child(Kind.RECORD) or specifiers.child(Kind.ENUM):
        tag = definition.child(Kind.DECLARED)
        if tag is None or definition.kind is Kind.ENUM:
            raise Refused("needs-a-plain-array")
        written[written.index(definition)] = Node(Kind.WORD, text=tag.text, symbol=tag.symbol)
    # In `const char *names[]` the const belongs to the elements.
    outer = [word for word in _QUALIFIERS if word != "const" or written[-1].text != "*"]
    depths = [
        sum((item.text == "<") - (item.text == ">") for item in written[:end]) for end in range(len(written))
    ]
    is_qualifier = [item.text in outer and not depth for item, depth in zip(written, depths, strict=True)]
    value = site.node.initial_value
    if len(value) > 1:
        raise Refused("initializer")
    array = Array(
        site,
        name,
        name.symbol.type,
        [item for item, qualifies in zip(written, is_qualifier, strict=True) if qualifies],
        [item for item, qualifies in zip(written, is_qualifier, strict=True) if not qualifies],
        bounds or _bounds(site.node.items[at + 1 :]),
        value[0] if value and bounds is None else None,
    )
    if prod(length or 1 for length in array.type.lengths) > _MAX_ELEMENTS:
        raise Refused("too-large")
    return array


def _may_be_jumped_over(declaration: Site) -> bool:
    block = declaration.parent
    later = [
        labelled.node for labelled in block.children(Kind.LABELLED) if labelled.index > declaration.index
    ]
    earlier = (site for site in declaration.top.find("goto") if later and site.path < declaration.path)
    names = {"case", "default", *(site.neighbour(1) for site in earlier)}
    return any(label.contains(*names) for label in later)


def _bounds(items: tuple[Node, ...]) -> list[Node | None]:
    bounds: list[Node | None] = []
    while items and items[0].text == "[":
        close = next((index for index, item in enumerate(items) if item.text == "]"), None)
        if close is None or close > 2 or (close == 2 and not items[1].is_expression):
            raise Refused("needs-a-plain-array")
        bounds.append(items[1] if close == 2 else None)
        items = items[close + 1 :]
    return bounds


def rows_used(array: Array, program: Program) -> list[Site]:
    """Each use of an innermost row, whether it is then indexed or taken whole."""
    rows = []
    for use in Usage(array.site, program).uses:
        if not use.node.is_expression:
            if use.around.kind is Kind.LAMBDA:
                continue
            raise Refused("needs-a-plain-array")
        row = use.with_parentheses()
        for _ in array.bounds[1:]:
            if not is_indexed(row):
                raise Refused("rows-must-be-adjacent")
            row = row.parent.with_parentheses()
        if len(array.bounds) > 1 and _may_span_rows(row):
            raise Refused("rows-must-be-adjacent")
        if _needs_plain_array(row) or (not program.is_whole and _may_be_measured(row)):
            raise Refused("needs-a-plain-array")
        rows.append(row)
    return rows


def _may_span_rows(row: Site) -> bool:
    """A pointer to the first row, as in `fill(a[0], a[n], x)` or `&a[0][0]`, often stands for all of them."""
    is_pointer = row.parent.around.is_prefix("&") if is_indexed(row) else not is_taken_whole(row)
    is_streamed = row.around.is_binary("<<", ">>") or row.around.is_prefix("sizeof")
    return is_pointer and not is_streamed and row.node.bare.subscript.literal_text == "0"


def _may_be_measured(row: Site) -> bool:
    """By a header's macro such as `ARRAY_SIZE`, or at compile time."""
    call = row.around
    is_given_to_macro = call.kind is Kind.CALL and symbol_of(call.callee) is None
    return is_given_to_macro or any(site.node.has("static_assert") for site in row.lineage())


def _needs_plain_array(row: Site) -> bool:
    around = row.around
    if is_taken_whole(row):
        return around.kind is Kind.CALL and row.parent.around.kind in (Kind.CAST, Kind.DECLARATOR)
    if around.kind is Kind.DECLARATOR:
        return around.has("&")
    expected = parameter_type(row)
    is_bound = expected and expected.reference and expected.category in (Category.ARRAY, Category.UNKNOWN)
    return bool(is_bound) or around.is_prefix("&") or row.neighbour(-2) == "decltype"


def is_taken_whole(row: Site) -> bool:
    """Whether this use means the same for a container."""
    is_range = row.around.kind is Kind.HEAD and row.neighbour(-1) == ":"
    return is_range or library_call(row.around) in ("begin", "end", "size")


def vector_of(element: list[Node], site: Site, program: Program) -> list[Node]:
    return [*build.std("vector", site, program), build.token("<"), *element, build.token(">")]


def nested_vector(
    element: list[Node], bounds: list[Node], fill: list[Node], site: Site, program: Program
) -> tuple[list[Node], list[Node]]:
    """The type of a vector with these bounds, and its constructor's arguments in parentheses."""
    given: list[Node] = fill
    for depth, bound in enumerate(reversed(bounds)):
        given = [bound, *([build.call(Node(Kind.TYPE, tuple(element)), *given)] if depth else given)]
        element = vector_of(element, site, program)
    return element, [build.token("("), *build.separated(given), build.token(")")]


def with_container_type(declarator: Site, edit: Edit) -> Edit:
    """An edit that turns an array into a container, followed by the change of type that later moves need."""
    symbol = symbol_of(declarator.node)
    assert symbol
    types = {symbol: _container(symbol.type, is_outermost=True)}
    return edit | {scope_of(declarator): lambda scope: [with_types(scope, types)]}


def with_container_types(tree: Node) -> Node:
    """After the rules, which leave a variable the type of the array that it was."""
    declared = (
        (symbol_of(declarator), declarator)
        for declarator in tree.find(Kind.DECLARATOR)
        if not declarator.has("[", "*", "&")
    )
    types = {
        symbol: _container(symbol.type, is_outermost=True)
        for symbol, _ in declared
        if symbol and symbol.role is Role.VARIABLE and symbol.type.category is Category.ARRAY
    }
    return with_types(tree, types) if types else tree


def _container(type_: Type, is_outermost: bool = False) -> Type:
    if type_.element is None or not (is_outermost or type_.category is Category.ARRAY):
        return type_
    if type_.element.spelling == "char":
        return build.STRING
    element = _container(type_.element)
    return Type(Category.OTHER, f"std::vector<{element.spelling}>", element)
