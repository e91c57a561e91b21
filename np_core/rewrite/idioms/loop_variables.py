"""Moves the declaration of a loop's variable to the loop: `int i; ... i = 0; while (i < n) ...` becomes
`{ int i = 0; while (i < n) ... }`, which is what `for (int i = 0; ...)` turns into.

Every use of the variable must lie in a loop that starts by giving it a value, so that no value passes from
one loop to other code.
"""

from dataclasses import dataclass

from np_core.cpp.tree import ROOTS, Kind, Node, Role
from np_core.rewrite import build
from np_core.rewrite.context import without_declarator
from np_core.rewrite.program import Program, is_local
from np_core.rewrite.rule import Example, Refused, Rule
from np_core.rewrite.sites import Edit, Site
from np_core.rewrite.syntax import expression_of, initial_value, is_binary, is_prefix, modifies, symbol_of


@dataclass(frozen=True)
class _Stretch:
    """From the statement that starts a variable to the end of the loop that tests it."""

    start: Site
    end: int

    @property
    def statements(self) -> tuple[Node, ...]:
        return self.start.parent.node.items[self.start.index : self.end + 1]

    def holds(self, site: Site) -> bool:
        block = self.start.parent.path
        path = site.path
        return path[: len(block)] == block and self.start.index <= path[len(block)] <= self.end

    def enclose(self, first: Node) -> Edit:
        block = self.start.parent
        rest: Edit = {block.item(index): [] for index in range(self.start.index + 1, self.end + 1)}
        return rest | {self.start: [build.block([first, *self.statements[1:]])]}


def _stretch(start: Site, name: str) -> _Stretch | None:
    if start.parent.node.kind is not Kind.BLOCK:
        return None
    statements, end = start.parent.node.items, start.index + 1
    while (
        (assignment := expression_of(statements[end]))
        and is_binary(assignment, "=")
        and assignment.items[0].kind is Kind.NAME
    ):
        end += 1
    loop = statements[end]
    return _Stretch(start, end) if loop.kind is Kind.WHILE and loop.items[1].contains(name) else None


def _rewrite(site: Site, program: Program) -> Edit | None:
    symbol, declaration = symbol_of(site.node), site.parent
    if symbol is None or symbol.role is not Role.VARIABLE or not symbol.type.is_arithmetic:
        return None
    specifiers = declaration.node.items[0]
    if (
        site.node.has("&", "&&")
        or specifiers.has("static", "extern", "thread_local")
        or declaration.parent.node.kind is Kind.HEAD
    ):
        return None
    own = _stretch(declaration, symbol.name) if initial_value(site.node) else None
    if own and len(own.statements) == len(declaration.parent.node.items) - 2:
        return None
    uses = program.uses(site)
    stretches = [own] if own else []
    for use in uses:
        starts = use.index == 0 and is_binary(use.parent.node, "=") and expression_of(use.parent.parent.node)
        if starts and not use.parent.node.items[2].contains(symbol.name):
            found = _stretch(use.parent.parent, symbol.name)
            stretches += [found] if found and not any(outer.holds(use) for outer in stretches) else []
    is_contained = all(any(stretch.holds(use) for stretch in stretches) for use in uses)
    if own and (not is_contained or not _others_end_with(own, site, program)):
        return None
    if not stretches:
        return None
    if not is_contained:
        raise Refused("used-outside-its-loops")
    _require_movable(site, stretches, uses, program, is_started_here=own is not None)
    edit = own.enclose(declaration.node) if own else without_declarator(site)
    for stretch in stretches[bool(own) :]:
        value = stretch.statements[0].items[0].items[2]
        declarator = site.node.with_items([site.node.items[0], build.token("="), value])
        edit |= stretch.enclose(build.declaration(specifiers.items, [declarator]))
    return edit


def _others_end_with(stretch: _Stretch, site: Site, program: Program) -> bool:
    others = [other for other in site.parent.children(Kind.DECLARATOR) if other.index != site.index]
    plain = all((symbol := symbol_of(other.node)) and symbol.type.is_arithmetic for other in others)
    return plain and all(stretch.holds(use) for other in others for use in program.uses(other))


def _require_movable(
    site: Site, stretches: list[_Stretch], uses: list[Site], program: Program, is_started_here: bool
) -> None:
    symbol = symbol_of(site.node)
    statements = [statement for stretch in stretches for statement in stretch.statements]
    if any(is_prefix(use.parent.node, "&") or not use.node.is_expression for use in uses):
        raise Refused("address-is-taken")
    if site.parent.node.items[0].has("auto") and len(stretches) > is_started_here:
        raise Refused("type-is-deduced")
    if not is_started_here and any(
        modifies(part) or part.contains(Kind.CALL) for part in initial_value(site.node)
    ):
        raise Refused("first-value-has-effects")
    if any(
        not label.has("case", "default")
        for statement in statements
        for label in statement.find(Kind.LABELLED)
    ):
        raise Refused("loop-has-a-label")
    if symbol and not is_local(site):
        calls = [call.items[0] for statement in statements for call in statement.find(Kind.CALL)]
        reached = (token for callee in calls for token in program.reachable_tokens(callee))
        if program.is_exported(site, symbol) or any(token.symbol is symbol for token in reached):
            raise Refused("shared-global")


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
    explanation=__doc__,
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
