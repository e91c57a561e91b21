"""One way to hand a comparison or a test to a library algorithm: a lambda in the call."""

from np_core.cpp.tree import Category, Kind, Node, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.queries.context import own_returns
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import library_call, symbol_of
from np_core.rewrite.queries.usage import Usage, declarators_of

_TAKE_CALLBACKS = (
    "all_of", "any_of", "count_if", "find_if", "for_each", "lower_bound", "max_element", "min_element",
    "none_of", "nth_element", "remove_if", "sort", "stable_sort", "transform", "upper_bound",
)  # fmt: skip


def with_callbacks_in_place(tree: Node, functions: dict[Symbol, Node]) -> Node:
    """`functions` has the definitions that may be copied."""
    program = Program(tree)
    edit = Edit()
    for token in program.find(*_TAKE_CALLBACKS):
        call = token.parent.parent
        if library_call(call.node) and call.node.arguments and call.enclosing(Kind.BLOCK):
            edit |= _in_place(call.item(-2), functions, program)
    return edited(tree, edit) if edit else tree


def _in_place(argument: Site, functions: dict[Symbol, Node], program: Program) -> Edit:
    symbol = symbol_of(argument.node) if argument.node.kind is Kind.NAME else None
    if argument.node.kind is Kind.LAMBDA and (new := _as_lambda(argument.node)):
        return {argument: [new]}
    if symbol in functions and symbol and program.is_whole and (new := _as_lambda(functions[symbol])):
        return {argument: [new]}
    for declarator in declarators_of(symbol, program) if symbol else ():
        value = declarator.node.initial_value
        is_alone = (
            len(value) == 1 and value[0].kind is Kind.LAMBDA and len(Usage(declarator, program).uses) == 1
        )
        if is_alone and (new := _as_lambda(value[0])):
            return without_declarator(declarator) | {argument: [new]}
    return {}


def _as_lambda(function: Node) -> Node | None:
    values = [value for site in own_returns(function) for value in site.node.returned]
    if not values or not all(
        value.type.category is Category.BOOL or value.literal_text in ("0", "1") for value in values
    ):
        return None
    if function.has("mutable", "=", "*", "this", "<", "...") or function.body.contains("static", Kind.LAMBDA):
        return None
    parameters = build.separated(function.children(Kind.PARAMETER))
    items = (*build.tokens("[&]("), *parameters, *build.tokens(") -> bool"), function.body)
    return Node(Kind.LAMBDA, items, build.OBJECT)
