"""A function's body as it reads at one call: with the arguments for the parameters, and no name captured."""

from dataclasses import dataclass, replace

from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.renaming import with_symbols
from np_core.rewrite.queries.context import fitted, has_whole_arguments, is_indexed
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    arguments,
    bare,
    has_effects,
    initial_value,
    is_binary,
    is_prefix,
    literal_text,
    method_name,
    modifies,
    statements_of,
    symbol_of,
)
from np_core.rewrite.queries.variables import may_be_written

_READERS = ("printf", "puts", "min", "max", "size", "length", "empty", "c_str", "count", "strlen")


@dataclass(frozen=True)
class Helper:
    site: Site
    symbol: Symbol

    @property
    def body(self) -> Node:
        return self.site.node.items[-1]


def is_same_kind(wanted: Type, value: Node) -> bool:
    """Whether converting the value changes at most its width."""
    given = value.type
    if wanted.category in (Category.INTEGER, Category.BOOL):
        is_truth = given.category is Category.BOOL or literal_text(value) in ("0", "1")
        return is_truth or given.category is wanted.category is Category.INTEGER
    is_known = given.category is not Category.UNKNOWN
    return (
        is_known
        and given.category is wanted.category
        and (given.is_arithmetic or given.spelling == wanted.spelling)
    )


def expanded(
    helper: Helper, body: Node, call: Site, program: Program, only_substituted: bool = False
) -> Node:
    """`body` is a block made from the helper's. A parameter that cannot be replaced becomes a variable."""
    parameters = [
        found
        for found in helper.site.children(Kind.PARAMETER)
        if not found.node.items[0].has("void") or found.node.child(Kind.DECLARATOR)
    ]
    given = arguments(call.node)
    if (
        len(given) != len(parameters)
        or not has_whole_arguments(call.node)
        or sum(map(has_effects, given)) > 1
    ):
        raise Refused("argument-is-not-plain")
    replaced: dict[Symbol, Node] = {}
    declarations = []
    for parameter, argument in zip(parameters, given, strict=True):
        declarator = next(iter(parameter.children(Kind.DECLARATOR)), None)
        symbol = symbol_of(declarator.node) if declarator else None
        if declarator is None or symbol is None:
            if has_effects(argument):
                raise Refused("argument-is-not-plain")
        elif _can_stand_in(argument, declarator, symbol, given, program):
            replaced[symbol] = bare(argument)
        elif only_substituted or declarator.node.has("[", "("):
            raise Refused("argument-is-not-plain")
        else:
            declarations.append((declarator, symbol, argument))
    # The variables are renamed before the arguments come in, which may hold their namesakes.
    empty = [_declaration(declarator) for declarator, _, _ in declarations]
    body = _with_own_variables(build.block([*empty, *body.items[1:-1]]), call, program)
    edit = _substitutions(body, replaced)
    for number, (_, _, argument) in enumerate(declarations, 1):
        declarator = Site(body).item(number).item(1)
        edit[declarator] = [declarator.node.with_items([*declarator.node.items, build.token("="), argument])]
    return edited(body, edit)


def _declaration(declarator: Site) -> Node:
    value = initial_value(declarator.node)
    written = declarator.node.items[: -len(value) - 1] if value else declarator.node.items
    return build.declaration(declarator.parent.node.items[0].items, [declarator.node.with_items(written)])


def _can_stand_in(
    argument: Node, declarator: Site, symbol: Symbol, given: list[Node], program: Program
) -> bool:
    argument, type_ = bare(argument), symbol.type
    uses = program.uses(declarator)
    source = symbol_of(argument) if argument.kind is Kind.NAME else None
    is_variable = source is not None and source.role in (Role.VARIABLE, Role.PARAMETER)
    if not all(use.node.is_expression for use in uses) and not is_variable:
        return False
    if type_.mutable_reference and is_variable:
        return True
    is_written = any(map(may_be_written, uses))
    if type_.element is not None:
        is_array = is_variable and argument.type.category is Category.ARRAY
        is_measured = not type_.reference and any(
            is_prefix(use.with_parentheses().parent.node, "sizeof") for use in uses
        )
        return (is_array or _is_vector_data(argument)) and not is_written and not is_measured
    is_constant = type_.is_arithmetic or declarator.parent.node.items[0].has("const")
    if not is_constant or (type_.is_arithmetic and is_written) or not is_same_kind(type_, argument):
        return False
    body = declarator.parent.parent.node.items[-1]
    if not has_effects(argument) and _only_reads(body):
        return True
    if literal_text(argument) or (type_.reference and is_variable):
        return True
    # A copy is as good as the caller's own variable, unless the body can reach that too.
    is_passed_once = source is not None and sum(other.contains(source.name) for other in given) == 1
    return (
        is_variable
        and is_passed_once
        and not any(token.symbol is source for token in program.reachable_tokens(body))
    )


def _only_reads(body: Node) -> bool:
    """Whether a body is one statement that changes no variable, so that an argument may be read late."""
    statements = statements_of(body)
    if len(statements) != 1 or statements[0].kind not in (Kind.STATEMENT, Kind.RETURN):
        return False
    callees = [
        symbol_of(call.items[0]) for call in body.find(Kind.CALL) if call.items[0].kind is not Kind.TYPE
    ]
    is_reading = body.contains("cin", "scanf", "fscanf", "sscanf", "getline", Kind.LAMBDA) or any(
        is_binary(found, ">>") and not found.type.is_arithmetic for found in body.find(Kind.BINARY)
    )
    return not (modifies(body) or is_reading) and all(map(_leaves_variables, callees))


def _leaves_variables(callee: Symbol | None) -> bool:
    if callee is None or callee.origin is not Origin.SYSTEM:
        return False
    takes_values = all(type_.is_arithmetic and not type_.mutable_reference for type_ in callee.parameters)
    return callee.name in _READERS or (takes_values and callee.role is not Role.METHOD)


def _is_vector_data(argument: Node) -> bool:
    return method_name(argument) == "data" and argument.items[0].items[0].kind is Kind.NAME


def _with_own_variables(body: Node, call: Site, program: Program) -> Node:
    """New symbols for this copy's variables, and new names where the caller has the old."""
    variables = {
        token.symbol: None
        for token in body.find(Kind.DECLARED)
        if token.symbol and token.symbol.role in (Role.VARIABLE, Role.PARAMETER)
    }
    promoted = {symbol_of(found) for item in body.children(Kind.DECLARATION) for found in item.items}
    names = {}
    for symbol in variables:
        is_taken = symbol in promoted and (
            call.top.node.contains(symbol.name) or not program.claim(symbol.name)
        )
        hides_argument = call.node.contains(symbol.name)
        names[symbol] = program.fresh_name(symbol.name) if is_taken or hides_argument else symbol.name
    roles = {symbol: Role.VARIABLE if symbol in promoted else symbol.role for symbol in names}
    return with_symbols(body, {old: replace(old, name=name, role=roles[old]) for old, name in names.items()})


def _substitutions(body: Node, replaced: dict[Symbol, Node]) -> Edit:
    by_name = {symbol.name: symbol for symbol in replaced}
    edit: Edit = {}
    for site in Site(body).find(*by_name) if by_name else []:
        symbol = by_name[site.node.text]
        is_unresolved = site.node.symbol is None and site.neighbour(-1) not in (".", "->", "::")
        if site.node.symbol is not symbol and not is_unresolved:
            continue
        use, argument = site.parent, replaced[symbol]
        if use.node.kind is not Kind.NAME or len(use.node.items) > 1:
            edit[site] = argument.tokens()
        elif _is_vector_data(argument) and is_indexed(use):
            edit[use] = [argument.items[0].items[0]]
        else:
            edit[use] = [fitted(argument, use)]
    return edit
