"""One spelling and order for what a file declares outside its functions."""

from functools import cache, partial

from np_core.cpp.tree import Kind, Node, Origin, Role, word_bit
from np_core.rewrite.canonical.expressions import converted, simplified
from np_core.rewrite.canonical.substitution import with_values
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.preamble import with_declarations
from np_core.rewrite.queries.accesses import accesses, all_accesses
from np_core.rewrite.queries.effects import is_plain_data
from np_core.rewrite.queries.program import Program, stands_alone
from np_core.rewrite.queries.syntax import grouped, symbol_of, texts, words_in

_USING = Node(Kind.STATEMENT, build.tokens("using namespace std;"))


def with_std_open(tree: Node) -> Node:
    """The file's own names are taken to be distinct from the library's already."""
    program = Program(tree)
    edit = Edit()
    if program.is_c or not stands_alone(tree):
        return tree
    for site in program.find("std"):
        words = texts(site.around) if site.around.kind is Kind.STATEMENT else []
        if words[:1] == ["using"] and "=" not in words and words[-2] != "::" and len(words) <= 5:
            edit[site.parent] = []
        elif site.neighbour(1) == "::" and not (
            site.neighbour(-1) in ("using", "namespace") or program.declares(site.neighbour(2))
        ):
            start = site.index - (site.neighbour(-1) == "::")
            edit |= {site.parent.item(at): [] for at in range(start, site.index + 2)}
    return with_declarations(Program(edited(tree, edit)), [_USING])


def with_globals_apart(tree: Node) -> Node:
    """Each in a declaration of its own, and one that always has the same value replaced by that."""
    items: list[Node] = []
    constants: dict[str, Node] = {}
    words = 0
    changed = cache(partial(_changed, tree))
    is_whole = Program(tree).is_whole
    for item in with_declarations_apart(tree).items:
        items.append(with_values(item, constants, words) if item.items else item)
        if value := _constant(items[-1]):
            name = item.declarators[0].name
            if item.specifiers.has("const", "constexpr") or (is_whole and name not in changed()):
                constants[name], words = value, words | word_bit(name)
    return tree.with_items(items)


def with_declarations_apart(scope: Node) -> Node:
    items = []
    for item in scope.items:
        if _is_plain_declaration(item) and len(item.items) > 3:
            items += [
                build.declaration(item.specifiers.items, [declarator]) for declarator in item.declarators
            ]
        else:
            items.append(
                with_declarations_apart(item)
                if item.contains(Kind.MEMBERS) and item.kind is not Kind.FUNCTION
                else item
            )
    return scope if items == list(scope.items) else scope.with_items(items)


def _is_plain_declaration(item: Node) -> bool:
    if item.kind is not Kind.DECLARATION or item.specifiers.contains(Kind.RECORD, Kind.ENUM):
        return False
    return item.specifiers.last.text != "::" and not item.specifiers.has(
        "typedef", "using", "template", "extern"
    )


def _constant(item: Node) -> Node | None:
    if not _is_plain_declaration(item) or item.specifiers.has("volatile"):
        return None
    declarator = item.declarators[0]
    symbol = symbol_of(declarator)
    given = declarator.initial_value
    if not symbol or symbol.origin is not Origin.FILE or not symbol.name.startswith("global_"):
        return None
    if len(given) != 1 or not given[0].is_expression or declarator.has("[") or accesses(given[0]).touched:
        return None
    if symbol.type.reference or not (symbol.type.is_arithmetic or given[0].kind is Kind.LITERAL):
        return None
    written = tuple(
        node for node in item.specifiers.items if node.text not in ("const", "constexpr", "static", "inline")
    )
    value = given[0] if item.specifiers.has("auto") else converted(given[0], symbol.type, written)
    return value and simplified(value)


def _changed(tree: Node) -> frozenset[str]:
    bodies = (function.body for function in tree.find(Kind.FUNCTION))
    values = (part for declaration in tree.children(Kind.DECLARATION) for part in declaration.declarators)
    found = all_accesses(bodies)
    return found.writes.union(
        found.escapes, *(accesses(value).escapes | accesses(value).writes - {value.name} for value in values)
    )


def in_order_of_use(tree: Node) -> Node:
    """Types and operators keep their order. Globals and functions follow as they are needed, if at all."""
    program = Program(tree)
    main = program.main
    if main is None or not stands_alone(tree):
        return tree
    by_name = grouped((_name(item), item) for item in tree.items if item.items)
    movable = {
        name: items
        for name, items in by_name.items()
        if name and all(_is_movable(node, program) for node in items)
    }
    fixed = [item for item in tree.items if _name(item) not in movable and item is not main.node]
    order = _UseOrder(movable)
    for item in fixed:
        order.add(item)
    order.add_needs_of(main.node)
    return tree.with_items([*order.items, main.node])


class _UseOrder:
    """Collects the root's items, each after the declarations that it needs."""

    def __init__(self, movable: dict[str, list[Node]]) -> None:
        self.items: list[Node] = []
        self._movable = movable
        self._declared: set[str] = set()
        self._started: set[str] = set()
        self._functions: list[str] = []  # each after those that it calls

    def add(self, item: Node) -> None:
        for name in self._needed(item):
            self._declare(name)
        self.items.append(item)

    def add_needs_of(self, main: Node) -> None:
        for name in self._needed(main):
            self._visit(name)
        # A function that only a template or a global's value calls has just its prototype so far.
        for item in self.items:
            for name in self._needed(item):
                self._visit(name)
        for name in self._functions:
            definitions = _definitions(self._movable[name])
            if len(definitions) == 1:
                self._declared.add(name)
            else:
                self._declare(name)
            for definition in definitions:
                self.add(definition)

    def _needed(self, item: Node) -> list[str]:
        return [word.text for word in item.fact(words_in) if word.text in self._movable]

    def _declare(self, name: str) -> None:
        if name in self._declared:
            return
        self._declared.add(name)
        items = self._movable[name]
        for item in items:
            if not _has_prototype(items):
                self.add(item)
            elif item.body.kind is Kind.BLOCK:
                self.add(item.with_items([*item.items[:-1], build.token(";")]))

    def _visit(self, name: str) -> None:
        if not _has_prototype(self._movable[name]):
            self._declare(name)
        elif name not in self._started:
            self._started.add(name)
            for item in self._movable[name]:
                for other in self._needed(item):
                    self._visit(other)
            self._functions.append(name)


def _definitions(items: list[Node]) -> list[Node]:
    return [item for item in items if item.body.kind is Kind.BLOCK]


def _name(item: Node) -> str:
    return item.declarators[0].name if item.kind is Kind.DECLARATION else item.name


def _is_movable(item: Node, program: Program) -> bool:
    if item.kind is Kind.DECLARATION:
        declarator = item.declarators[0]
        symbol = symbol_of(declarator)
        is_plain = symbol and not declarator.initial_value and is_plain_data(symbol.type, program)
        is_quiet = is_plain or accesses(declarator).writes == {declarator.name}
        return _is_plain_declaration(item) and declarator.name.startswith("global_") and is_quiet
    symbol = symbol_of(item)
    if item.kind is not Kind.FUNCTION or not symbol or symbol.role is not Role.FUNCTION:
        return False
    return item.name.startswith("function_")


def _has_prototype(items: list[Node]) -> bool:
    """Whether one can stand in for each of these until it is defined."""
    return all(
        item.kind is Kind.FUNCTION
        and not item.first.has("template", "auto", "constexpr")
        and not any(parameter.contains("=") for parameter in item.children(Kind.PARAMETER))
        for item in items
    )
