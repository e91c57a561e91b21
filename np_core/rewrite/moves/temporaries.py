"""Variables that only carry a value: brought in, and taken out."""

from np_core.cpp.tree import Kind
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import fitted
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import (
    VALUE_TRIGGERS,
    done_on_the_way,
    function_around,
    is_plain_value,
    next_statement,
    private_at,
    require_room_to_declare,
    statement_evaluating,
)
from np_core.rewrite.queries.accesses import accesses, only_gives_a_value, share_data
from np_core.rewrite.queries.context import return_type
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import symbol_of
from np_core.rewrite.queries.usage import Usage
from np_core.rewrite.rules.rule import Example

_RESULTS = ("result", "res", "ret", "ans", "status", "code")


def _add(site: Site, context: MoveContext) -> Edit | None:
    statement = statement_evaluating(site) if is_plain_value(site) else None
    if statement is None or statement.node.expression is site.node:
        return None
    require_room_to_declare(statement)
    type_ = site.node.type
    symbol = build.variable(free_name(context.template.locals, site.top, context.random), type_)
    spellings = [type_.spelling, f"const {type_.spelling}"]
    if not context.program.is_c:
        spellings.append("auto")
    written = context.random.choice(spellings)
    declaration = build.declaration(build.tokens(written), [build.declarator(symbol, site.node)])
    return {site.with_parentheses(): [build.name(symbol)], statement: lambda node: [declaration, node]}


def _drop(site: Site, context: MoveContext) -> Edit | None:
    declaration = site.parent
    symbol = symbol_of(site.node)
    value = site.node.initial_value
    following = next_statement(declaration)
    if not following or not symbol or len(value) != 1 or len(declaration.node.items) != 3:
        return None
    is_same_type = symbol.type.is_arithmetic and symbol.type == value[0].type
    if not is_same_type or not only_gives_a_value(value[0]) or declaration.node.specifiers.has("static"):
        return None
    uses = Usage(site, context.program).uses
    if len(uses) != 1 or not is_plain_value(uses[0]) or not (user := statement_evaluating(uses[0])):
        return None
    whole = user.node.condition or user.node.expression or user.node
    if user.node is not following.node or share_data(
        accesses(value[0]), done_on_the_way(whole), private_at(site)
    ):
        return None
    return {declaration: [], uses[0]: [fitted(value[0], uses[0])]}


def _returned_literal(site: Site, context: MoveContext) -> tuple[str, str] | None:
    """A type and a free name for the number or truth value that is returned here."""
    text = site.node.value.literal_text if len(site.node.items) == 3 else ""
    result = return_type(site)
    is_truth = text in ("true", "false")
    if result is None or not result.is_arithmetic or not (is_truth or (text.isdigit() and len(text) < 10)):
        return None
    return "bool" if is_truth else "int", free_name(
        context.template.locals or _RESULTS, site.top, context.random
    )


def _via_variable(site: Site, context: MoveContext) -> Edit | None:
    if (found := _returned_literal(site, context)) is None:
        return None
    symbol = build.variable(found[1], build.BOOL if found[0] == "bool" else build.INT)
    declaration = build.declaration(build.tokens(found[0]), [build.declarator(symbol, site.node.value)])
    statements = [declaration, build.return_statement(build.name(symbol))]
    # A jump may not pass an initialization.
    return {site: [build.block(statements)] if site.around.child(Kind.LABELLED) else statements}


def _via_top_variable(site: Site, context: MoveContext) -> Edit | None:
    if (found := _returned_literal(site, context)) is None:
        return None
    opening = function_around(site).body.first
    value = site.node.value
    symbol = build.variable(found[1], build.BOOL if found[0] == "bool" else build.INT)
    first, late = context.random.choice([((value,), False), ((), True), ((build.literal("0"),), True)])
    declaration = build.declaration(build.tokens(found[0]), [build.declarator(symbol, *first)])
    store = [build.statement(build.assignment(build.name(symbol), value))] if late else []
    return {opening: [opening.node, declaration], site: [*store, build.return_statement(build.name(symbol))]}


RETURN_MOVES = (
    Move(
        "return-via-variable",
        "Pass a returned literal through a variable",
        at_one_site([Kind.RETURN], _via_variable),
        Example("int main() { return 0; }", "int main() { int total = 0; return total; }"),
        uses_template=True,
    ),
)
MOVES = (
    Move(
        "return-via-top-variable",
        "Pass a returned literal through a variable that is declared at the top",
        at_one_site([Kind.RETURN], _via_top_variable),
        Example("int main() { rand(); return 0; }", "int main() { int total = 0; rand(); return total; }"),
        Family.WIDE,
        uses_template=True,
    ),
    Move(
        "add-temporary",
        "Work out a part of an expression beforehand",
        at_one_site(VALUE_TRIGGERS, _add),
        Example(
            "int f(int n) { return n * n + n; }", "int f(int n) { int total = n * n; return total + n; }"
        ),
        Family.WIDE,
        uses_template=True,
    ),
    Move(
        "drop-temporary",
        "Put a variable's value in the place of its one use",
        at_one_site([Kind.DECLARATOR], _drop),
        Example("int f(int n) { int m = n + 1; return m * 2; }", "int f(int n) { return (n + 1) * 2; }"),
        Family.WIDE,
    ),
)
