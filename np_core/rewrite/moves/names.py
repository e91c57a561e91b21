"""Gives variables and functions another author's names. `canonical_names` undoes that."""

from np_core.cpp.tree import Kind, Role
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.renaming import MEMBER_ACCESS, renamed
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.queries.library_names import TAKEN_BY_HEADERS
from np_core.rewrite.queries.program import is_at_namespace_scope, scope_of
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import VARIABLES, symbol_of
from np_core.rewrite.rules.declarations import names
from np_core.rewrite.rules.declarations.unused import CALLED_IMPLICITLY, words_in_directives
from np_core.rewrite.rules.rule import Example


def _rename_variable(site: Site, context: MoveContext) -> Edit | None:
    program = context.program
    symbol = symbol_of(site.node)
    if symbol is None or symbol.role not in VARIABLES or site.around.specifiers.has("extern"):
        return None
    scope = scope_of(site)
    if scope.is_root and not is_at_namespace_scope(site.parent):
        return None
    if program.is_exported(site, symbol) or symbol.name in program.fact(words_in_directives):
        raise Refused("named-elsewhere")
    if any(
        not mention.node.symbol and mention.neighbour(-1) not in MEMBER_ACCESS
        for mention in scope.find(symbol.name)
    ):
        raise Refused("may-be-another")
    wishes = context.template.globals if scope.is_root else context.template.locals
    name = free_name(wishes, scope if scope.is_root else site.top, context.random)
    return {scope: [renamed(scope.node, {symbol: name})]}


def _rename_function(site: Site, context: MoveContext) -> Edit | None:
    program = context.program
    symbol = symbol_of(site.node)
    if symbol is None or symbol.role is not Role.FUNCTION or not is_at_namespace_scope(site):
        return None
    if site.node.name in CALLED_IMPLICITLY or (Role.FUNCTION, symbol.name) in names.looked_up(program):
        return None
    definitions = [found.node for found in program.functions_named(symbol.name)]
    if program.is_exported(site, symbol) or not any(found.child(Kind.BLOCK) for found in definitions):
        raise Refused("named-elsewhere")
    mentions = program.find(symbol.name)
    is_generic = any(
        mention.top.node.contains("template") for mention in mentions if mention.node.kind is Kind.WORD
    )
    if is_generic and symbol.name in TAKEN_BY_HEADERS:
        raise Refused("may-be-another")
    name = free_name(context.template.functions, program.root, context.random)
    overloads = (
        overload for overload in program.overloads(symbol.name) or [symbol] if overload.role is Role.FUNCTION
    )
    return {program.root: [renamed(program.tree, dict.fromkeys(overloads, name))]}


MOVES = (
    Move(
        "rename-variable",
        "Give a variable another author's name for one",
        at_one_site([Kind.DECLARATOR], _rename_variable),
        Example("int f(int n) { return n; }", "int f(int total) { return total; }"),
        Family.STRICT,
        uses_template=True,
    ),
    Move(
        "rename-function",
        "Give a function another author's name for one",
        at_one_site([Kind.FUNCTION], _rename_function),
        Example("void f() {} int main() { f(); }", "void work() {} int main() { work(); }"),
        Family.STRICT,
        uses_template=True,
    ),
)
