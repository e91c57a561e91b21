"""A function's body as it reads at one call: with the arguments for the parameters, and no name captured."""

from dataclasses import dataclass, replace

from np_core.cpp.tree import Category, Kind, Node, Role, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.placing import fitted
from np_core.rewrite.edits.renaming import with_symbols
from np_core.rewrite.queries.context import has_whole_arguments, is_indexed
from np_core.rewrite.queries.effects import has_effects, only_reads
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import VARIABLES, declared_symbols, method_name, symbol_of
from np_core.rewrite.queries.usage import Usage


@dataclass(frozen=True)
class ExpandableHelper:
    site: Site
    symbol: Symbol

    @property
    def body(self) -> Node:
        return self.site.node.body


def is_same_kind(wanted: Type, value: Node) -> bool:
    """Whether converting the value changes at most its width."""
    given = value.type
    if wanted.category in (Category.INTEGER, Category.BOOL):
        is_truth = given.category is Category.BOOL or value.literal_text in ("0", "1")
        return is_truth or given.category is wanted.category is Category.INTEGER
    is_alike = given.category is wanted.category and given.category is not Category.UNKNOWN
    return is_alike and (given.is_arithmetic or given.spelling == wanted.spelling)


def expanded(
    helper: ExpandableHelper, body: Node, call: Site, program: Program, only_substituted: bool = False
) -> Node:
    """`body` is a block made from the helper's. A parameter that cannot be replaced becomes a variable."""
    parameters = [
        found
        for found in helper.site.children(Kind.PARAMETER)
        if not found.node.specifiers.has("void") or found.node.child(Kind.DECLARATOR)
    ]
    given = call.node.arguments
    is_complete = len(given) == len(parameters) and has_whole_arguments(call.node)
    if not is_complete or sum(map(has_effects, given)) > 1:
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
            replaced[symbol] = argument.bare
        elif only_substituted or declarator.node.has("[", "("):
            raise Refused("argument-is-not-plain")
        else:
            declarations.append((declarator, symbol, argument))
    # The variables are renamed before the arguments come in, which may hold their namesakes.
    empty = [_declaration(declarator) for declarator, _, _ in declarations]
    body = _with_own_variables(build.block([*empty, *body.statements]), call, program)
    edit = _substitutions(body, replaced)
    for declaration, (_, _, argument) in zip(Site(body).statements, declarations, strict=False):
        (declarator,) = declaration.declarators
        edit[declarator] = [declarator.node.with_items([*declarator.node.items, build.token("="), argument])]
    return edited(body, edit)


def _declaration(declarator: Site) -> Node:
    value = declarator.node.initial_value
    written = declarator.node.items[: -len(value) - 1] if value else declarator.node.items
    return build.declaration(declarator.around.specifiers.items, [declarator.node.with_items(written)])


def _can_stand_in(
    argument: Node, declarator: Site, symbol: Symbol, given: list[Node], program: Program
) -> bool:
    argument = argument.bare
    type_ = symbol.type
    usage = Usage(declarator, program)
    source = symbol_of(argument) if argument.kind is Kind.NAME else None
    is_variable = source is not None and source.role in VARIABLES
    if not all(use.node.is_expression for use in usage.uses) and not is_variable:
        return False
    if type_.mutable_reference and is_variable:
        return True
    is_written = bool(usage.writes)
    if type_.element is not None:
        is_array = is_variable and argument.type.category is Category.ARRAY
        is_measured = not type_.reference and any(
            use.with_parentheses().around.is_prefix("sizeof") for use in usage.uses
        )
        return (is_array or _is_vector_data(argument)) and not is_written and not is_measured
    is_constant = type_.is_arithmetic or declarator.around.specifiers.has("const")
    if not is_constant or (type_.is_arithmetic and is_written) or not is_same_kind(type_, argument):
        return False
    body = declarator.parent.around.body
    if not has_effects(argument) and only_reads(body):
        return True
    if argument.literal_text or (type_.reference and is_variable):
        return True
    # A copy is as good as the caller's own variable, unless the body can reach that too.
    is_passed_once = (
        source is not None and is_variable and sum(node.contains(source.name) for node in given) == 1
    )
    return is_passed_once and not any(token.symbol is source for token in program.reachable_tokens(body))


def _is_vector_data(argument: Node) -> bool:
    return method_name(argument) == "data" and argument.callee.base.kind is Kind.NAME


def _with_own_variables(body: Node, call: Site, program: Program) -> Node:
    """New symbols for this copy's variables, and new names where the caller has the old."""
    variables = dict.fromkeys(declared for declared in declared_symbols(body) if declared.role in VARIABLES)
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
        use = site.parent
        argument = replaced[symbol]
        if use.node.kind is not Kind.NAME or len(use.node.items) > 1:
            edit[site] = argument.tokens()
        elif _is_vector_data(argument) and is_indexed(use):
            edit[use] = [argument.callee.base]
        else:
            edit[use] = [fitted(argument, use)]
    return edit
