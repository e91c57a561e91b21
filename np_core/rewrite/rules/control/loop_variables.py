"""The rule `loop-variable`."""

from collections.abc import Sequence
from dataclasses import dataclass

from np_core.cpp.tree import ROOTS, Category, Kind, Node, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.queries.effects import modifies_or_calls
from np_core.rewrite.queries.program import Program, is_local, scope_of
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import symbol_of
from np_core.rewrite.queries.usage import Usage
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Moves the declaration of a loop's variable to the loop: `int i; ... i = 0; while (i < n) ...` becomes
`{ int i = 0; while (i < n) ... }`, which is what `for (int i = 0; ...)` turns into.

Every use of the variable must lie in a loop that starts by giving it a value, so that no value passes from
one loop to other code.
"""


@dataclass(frozen=True)
class _Stretch:
    """From the statement that starts a variable to the end of the loop that tests it."""

    start: Site
    end: int

    @property
    def statements(self) -> tuple[Node, ...]:
        return self.start.around.items[self.start.index : self.end + 1]

    def holds(self, site: Site) -> bool:
        block = self.start.parent.path
        path = site.path
        return path[: len(block)] == block and self.start.index <= path[len(block)] <= self.end

    def enclose(self, first: Node) -> Edit:
        block = self.start.parent
        rest: Edit = {block.item(index): [] for index in range(self.start.index + 1, self.end + 1)}
        return rest | {self.start: [build.block([first, *self.statements[1:]])]}


def _stretch(start: Site, name: str) -> _Stretch | None:
    if start.around.kind is not Kind.BLOCK:
        return None
    statements = start.around.items
    end = start.index + 1
    while (store := statements[end].expression) and store.is_binary("=") and store.left.kind is Kind.NAME:
        end += 1
    loop = statements[end]
    is_loop = loop.kind is Kind.WHILE and (loop if end == start.index + 1 else loop.head).contains(name)
    return _Stretch(start, end) if is_loop else None


def is_counter(symbol: Symbol | None) -> bool:
    """Whether making and ending the variable has no effect."""
    if symbol is None or symbol.role is not Role.VARIABLE or symbol.type.reference:
        return False
    is_iterator = symbol.type.spelling.partition("<")[0].endswith("iterator")
    points_to_data = symbol.type.category is Category.POINTER and "(" not in symbol.type.spelling
    return symbol.type.is_arithmetic or is_iterator or points_to_data


def _assigned_before_loops(item: Node) -> set[str]:
    names = set()
    for loop in Site(item).find(Kind.WHILE):
        for index in reversed(range(loop.index)):
            assignment = loop.around.items[index].expression
            if assignment is None or not assignment.is_binary("="):
                break
            names.add(assignment.left.name)
    return names


def _starts_loops(program: Program) -> set[str]:
    return set(program.gather(_assigned_before_loops, Kind.WHILE))


def _may_start_loop(site: Site, name: str, program: Program) -> bool:
    is_in_item = name in site.top.node.fact(_assigned_before_loops)
    return is_in_item or (scope_of(site).is_root and name in program.fact(_starts_loops))


def _rewrite(site: Site, program: Program) -> Edit | None:
    symbol = symbol_of(site.node)
    declaration = site.parent
    if symbol is None or symbol.role is not Role.VARIABLE or declaration.around.kind is Kind.HEAD:
        return None
    own = _stretch(declaration, symbol.name)
    own = own if own and site.node.initial_value else None
    is_in_place = own and len(own.statements) == len(declaration.around.statements)
    if is_in_place or not (own or _may_start_loop(site, symbol.name, program)):
        return None
    if not is_counter(symbol) or declaration.node.specifiers.has("static", "extern", "thread_local"):
        return None
    usage = Usage(site, program)
    stretches = [own] if own else []
    for use in usage.uses:
        starts = use.is_first and use.around.is_binary("=") and use.parent.around.expression
        if starts and not use.around.right.contains(symbol.name):
            found = _stretch(use.parent.parent, symbol.name)
            stretches += [found] if found and not any(outer.holds(use) for outer in stretches) else []
    is_contained = all(any(stretch.holds(use) for stretch in stretches) for use in usage.uses)
    if own and (not is_contained or not _others_end_with(own, site, program)):
        return None
    if not stretches:
        return None
    if not is_contained:
        raise Refused("used-outside-its-loops")
    _require_movable(site, stretches, usage, program, is_started_here=own is not None)
    edit = own.enclose(declaration.node) if own else without_declarator(site)
    for stretch in stretches[bool(own) :]:
        value = stretch.statements[0].first.right
        edit |= stretch.enclose(declared_with(site, value))
    return edit


def _up_to_name(declarator: Node) -> list[Node]:
    name = declarator.name_place
    opened = sum(item.text == "(" for item in declarator.items[:name])
    return list(declarator.items[: name + 1 + opened])


def declared_with(declarator: Site, *value: Node) -> Node:
    written = [*_up_to_name(declarator.node), *((build.token("="), *value) if value else ())]
    return build.declaration(declarator.around.specifiers.items, [declarator.node.with_items(written)])


def _others_end_with(stretch: _Stretch, site: Site, program: Program) -> bool:
    others = [other for other in site.parent.children(Kind.DECLARATOR) if other.index != site.index]
    plain = all(is_counter(symbol_of(other.node)) for other in others)
    return plain and all(stretch.holds(use) for other in others for use in Usage(other, program).uses)


def _require_movable(
    site: Site, stretches: list[_Stretch], usage: Usage, program: Program, is_started_here: bool
) -> None:
    symbol = symbol_of(site.node)
    statements = [statement for stretch in stretches for statement in stretch.statements]
    if usage.is_address_taken or not all(use.node.is_expression for use in usage.uses):
        raise Refused("address-is-taken")
    if site.around.specifiers.has("auto") and len(stretches) > is_started_here:
        raise Refused("type-is-deduced")
    if not is_started_here and modifies_or_calls(*site.node.initial_value):
        raise Refused("first-value-has-effects")
    if any(is_jumped_into(stretch.statements, site.top.node) for stretch in stretches):
        raise Refused("loop-has-a-label")
    if symbol and not is_local(site):
        calls = [call.callee for statement in statements for call in statement.find(Kind.CALL)]
        reached = (token for callee in calls for token in program.reachable_tokens(callee))
        if program.is_exported(site, symbol) or any(token.symbol is symbol for token in reached):
            raise Refused("shared-global")


def is_jumped_into(statements: Sequence[Node], function: Node) -> bool:
    def jumps(nodes: Sequence[Node], label: str) -> int:
        return sum(jump.has(label) for node in nodes for jump in node.find(Kind.JUMP))

    labels = (found.first.text for statement in statements for found in statement.find(Kind.LABELLED))
    return any(jumps([function], label) > jumps(statements, label) for label in labels)


def _reach(program: Program) -> int:
    """The squared size of each variable's scope, summed: it falls when a scope shrinks or is cut up."""
    scopes = program.tree.find(Kind.BLOCK, Kind.MEMBERS, *ROOTS)
    declared = ((scope, found) for scope in scopes for found in scope.children(Kind.DECLARATION))
    return sum(
        len(found.children(Kind.DECLARATOR)) * _statement_count(scope) ** 2 for scope, found in declared
    )


def _statement_count(node: Node) -> int:
    """Braces do not count, but an empty pair is a statement as `;` is."""
    inner = sum([_statement_count(item) for item in node.items if item.items])
    if node.kind is Kind.BLOCK:
        return inner or 1
    return inner + (Kind.BLOCK < node.kind < Kind.NAME or node.kind is Kind.DECLARATION)


RULE = Rule(
    id="loop-variable",
    habit="A loop's variable is declared away from the loop",
    explanation=_EXPLANATION,
    triggers=(Kind.DECLARATOR,),
    rewrite=_rewrite,
    measure=_reach,
    examples=(
        Example(
            "void f(int &n) { int i, k = 2; n = k; i = 0; while (i < 9) n += i++; }",
            "void f(int &n) { int k = 2; n = k; { int i = 0; while (i < 9) n += i++; } }",
        ),
        Example(
            "void f(int &n) { int i = 0; while (i < 9) n += i++; i = 1; while (i < 5) n -= i++; }",
            """void f(int &n) { { int i = 0; while (i < 9) n += i++; }
            { int i = 1; while (i < 5) n -= i++; } }""",
        ),
        Example(
            "int f(int n) { int i; i = 0; while (i * i < n) i++; return i; }",
            refusal="used-outside-its-loops",
        ),
        Example(
            "void f(int *&p) { int i; i = 0; while (i < 9) { p = &i; i++; } }", refusal="address-is-taken"
        ),
        Example(
            'void f() { int i = rand(); puts(""); i = 0; while (i < 9) i++; }',
            refusal="first-value-has-effects",
        ),
        Example('void f() { auto i = 0L; puts(""); i = 0; while (i < 9) i++; }', refusal="type-is-deduced"),
        Example("void f() { int i; goto in; i = 0; while (i < 9) in: i = 9; }", refusal="loop-has-a-label"),
        Example(
            "int i; void g() { i = 0; while (i < 3) i++; } int main() { i = 0; while (i < 3) g(); }",
            refusal="shared-global",
        ),
    ),
)
