"""Moves a block or an expression into a new function.

A block's outer variables go by reference. If it returns, the function says so, and hands the value back
through one more reference. In C they become values and pointers.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from np_core.cpp.lexer import KEYWORDS, lex
from np_core.cpp.tree import LOOPS, Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.array_declarations import is_taken_whole
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.renaming import with_symbols
from np_core.rewrite.moves.c_parameters import with_pointers
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import VALUE_TRIGGERS, is_plain_value
from np_core.rewrite.queries.context import own_continues, own_returns
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import (
    ASSIGNMENTS,
    STEPS,
    VARIABLES,
    declared_names,
    declared_symbols,
    symbol_of,
    words_in,
)
from np_core.rewrite.queries.usage import Usage, may_be_written
from np_core.rewrite.rules.rule import Example

_NOT_OF_THE_TYPE = ("static", "inline", "register", "extern", "thread_local")
_SPELLABLE = KEYWORDS | {"std", "basic_string", "pair", "vector"}
_PLAIN = ("std::pair<", "std::vector<")
_VOID = Type(Category.OTHER, "void")
_KNOWN_EVERYWHERE = (*KEYWORDS, "std")


def _depth(block: Site) -> int:
    return sum(site.node.kind is Kind.BLOCK for site in block.lineage()) - 1


def _extract(block: Site, context: MoveContext, may_end_a_turn: bool = False) -> Edit | None:
    function = block.top
    symbol = symbol_of(function.node) if function.node.kind is Kind.FUNCTION else None
    if symbol is None or not _depth(block) or len(block.node.items) == 2:
        return None
    _require_free_function(block, symbol)
    skips = own_continues(block.node) if may_end_a_turn and block.around.kind in LOOPS else []
    if may_end_a_turn and not skips:
        return None
    _require_no_jump_across(
        block, ("break", "case", "default") if skips else ("break", "continue", "case", "default")
    )
    if block.node.contains(symbol.name):
        raise Refused("recursive")
    variables = _outer_variables(block, context.program)
    inner = {old: replace(old, role=Role.PARAMETER, type=_referred(old.type)) for old in variables}
    parameters = [_parameter(site, inner[old], block, context.program) for old, site in variables.items()]
    body = with_symbols(block.node, inner)
    given = [build.name(old) for old in variables]
    types = [new.type for new in inner.values()]
    name = free_name(context.template.functions, context.program.root, context.random)
    returns = own_returns(body)
    before = []
    relayed = None
    result = []
    if returns and symbol.type.spelling != "void":
        written = _result_type(function.node, symbol)
        value = build.variable(free_name(context.template.locals, function, context.random), symbol.type)
        relayed = replace(value, role=Role.PARAMETER, type=_referred(value.type))
        parameters.append(_reference(written, [build.token("&"), build.declared(relayed)]))
        before = [build.declaration(written, [build.declarator(value)])]
        result = [build.name(value)]
        given = [*given, *result]
        types = [*types, relayed.type]
    leaves, stays = map(build.literal, context.random.sample(("true", "false"), 2))
    ending = build.return_statement(stays) if returns else build.return_statement()
    edit: Edit = {site: _reporting(site.node, relayed, leaves) for site in returns}
    body = edited(body, edit | {site: [ending] for site in own_continues(body)})
    body = build.block([*body.statements, ending]) if returns else body
    helper = Symbol(name, Role.FUNCTION, Origin.FILE, build.BOOL if returns else _VOID, tuple(types), True)
    call = build.call(build.name(helper), *given, type_=helper.type)
    test = call if leaves.literal_text == "true" else build.prefix("!", call, build.BOOL)
    use = build.if_statement(test, build.return_statement(*result)) if returns else build.statement(call)
    definition = _definition(helper, parameters, body, context)
    if context.program.is_c:
        definition, use = with_pointers(definition, use, function)
    return {block: [build.block([*before, use])], function: lambda node: [definition, node]}


def _definition(helper: Symbol, parameters: list[Node], body: Node, context: MoveContext) -> Node:
    linkage = context.random.choice(("static", "") if context.program.is_c else ("inline", "static", ""))
    specifiers = Node(Kind.SPECIFIERS, build.tokens(f"{linkage} {helper.type.spelling}"))
    signature = (build.declared(helper), build.token("("), *build.separated(parameters), build.token(")"))
    return Node(Kind.FUNCTION, (specifiers, *signature, body))


def _extract_value(site: Site, context: MoveContext) -> Edit | None:
    function = site.top
    symbol = symbol_of(function.node) if function.node.kind is Kind.FUNCTION else None
    if symbol is None or site.node.kind is Kind.LITERAL or not is_plain_value(site):
        return None
    _require_free_function(site.enclosing(Kind.BLOCK) or function, symbol)
    variables = _outer_variables(site, context.program)
    inner = {}
    parameters = []
    for old, declarator in variables.items():
        is_copied = old.type.is_arithmetic and not site.node.contains("&")
        type_ = (
            replace(old.type, reference=False, mutable_reference=False) if is_copied else _referred(old.type)
        )
        inner[old] = replace(old, role=Role.PARAMETER, type=type_)
        copy = _reference(build.tokens(type_.spelling), [build.declared(inner[old])])
        parameters.append(copy if is_copied else _parameter(declarator, inner[old], site, context.program))
    name = free_name(context.template.functions, context.program.root, context.random)
    types = tuple(new.type for new in inner.values())
    helper = Symbol(name, Role.FUNCTION, Origin.FILE, site.node.type, types, True)
    body = with_symbols(build.block([build.return_statement(site.node)]), inner)
    call = build.call(build.name(helper), *map(build.name, variables), type_=site.node.type)
    definition = _definition(helper, parameters, body, context)
    if context.program.is_c:
        definition, call = with_pointers(definition, call, function)
    return {site.with_parentheses(): [call], function: lambda node: [definition, node]}


def _require_free_function(block: Site, function: Symbol) -> None:
    specifiers = block.top.node.specifiers
    if function.role is not Role.FUNCTION or specifiers.has("template", "constexpr", "auto"):
        raise Refused("needs-its-function")
    if any(site.node.is_expression or site.node.kind is Kind.RECORD for site in block.lineage()):
        raise Refused("needs-its-function")
    if block.node.contains("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "alloca", "decltype"):
        raise Refused("needs-its-function")
    if any(not site.is_within(block) for site in block.top.find("using", Kind.DIRECTIVE)):
        raise Refused("needs-its-function")


def _require_no_jump_across(block: Site, words: Sequence[str]) -> None:
    inside = Site(block.node)
    for site in inside.find(*words):
        holders = {"break": (*LOOPS, Kind.SWITCH), "continue": LOOPS}.get(site.node.text, (Kind.SWITCH,))
        if not site.enclosing(*holders):
            raise Refused("is-jumped-across")
    labels = {label.first.text for label in block.node.find(Kind.LABELLED)}
    if any((site.neighbour(1) in labels) != site.is_within(block) for site in block.top.find("goto")):
        raise Refused("is-jumped-across")


def _outer_variables(block: Site, program: Program) -> dict[Symbol, Site]:
    """The function's variables that the block uses, each with its declarator."""
    path = block.path
    declared = {site.node.symbol: site for site in block.top.find(Kind.DECLARED) if site.path < path}
    own = set(declared_symbols(block.node))
    names = {site.node.text for site in declared.values()} - declared_names(block.node)
    variables = {}
    for site in Site(block.node).find(Kind.WORD):
        symbol = site.node.symbol
        if symbol is None and site.node.text in names and site.neighbour(-1) not in (".", "->"):
            raise Refused("may-be-another")
        if symbol and symbol in declared and symbol not in own:
            declarator = declared[symbol].parent
            if symbol.role not in VARIABLES or declarator.node.kind is not Kind.DECLARATOR:
                raise Refused("type-is-local")
            is_constant = declarator.around.specifiers.has("const", "constexpr")
            if is_constant and site.enclosing(Kind.SPECIFIERS, Kind.TYPE, Kind.LABELLED, Kind.LAMBDA):
                raise Refused("needs-a-constant")
            if is_constant and any(_needs_constant(around.node) for around in site.lineage()):
                raise Refused("needs-a-constant")
            if any(
                symbol.name in declared_names(declaration)
                for declaration in block.node.children(Kind.DECLARATION)
            ):
                raise Refused("name-is-declared-again")
            variables[symbol] = declarator
    return variables


def _needs_constant(node: Node) -> bool:
    return node.kind is Kind.DECLARATION and (
        node.contains("[", "constexpr", "static") or node.specifiers.has("const")
    )


def _referred(type_: Type) -> Type:
    return replace(type_, reference=True, mutable_reference=True)


def _reference(specifiers: Sequence[Node], declarator: Sequence[Node]) -> Node:
    parts = Node(Kind.SPECIFIERS, tuple(specifiers)), Node(Kind.DECLARATOR, tuple(declarator))
    return Node(Kind.PARAMETER, parts)


def _parameter(declarator: Site, symbol: Symbol, block: Site, program: Program) -> Node:
    specifiers = declarator.around.specifiers
    items = declarator.node.items
    local = block.top.node.fact(declared_symbols)
    if specifiers.contains(Kind.RECORD, Kind.ENUM) or any(
        word.symbol in local for word in words_in(specifiers)
    ):
        raise Refused("type-is-local")
    at = declarator.node.name_place
    written = [
        build.token("const") if item.text == "constexpr" else item
        for item in specifiers.items
        if item.text not in _NOT_OF_THE_TYPE
    ]
    stars = [item for item in items[:at] if item.text not in ("&", "&&")]
    name = build.declared(symbol)
    if any(item.text == "(" for item in stars):
        raise Refused("type-cannot-be-written")
    if specifiers.has("auto"):
        written = _deduced(symbol.type, specifiers.has("const", "constexpr") or at > 0)
        stars = []
    if at + 1 == len(items) or items[at + 1].text != "[":
        return _reference(written, [*stars, build.token("&"), name])
    lengths = symbol.type.lengths
    if declarator.around.kind is Kind.DECLARATION and all(lengths) and not program.is_c:
        return _reference(written, [*stars, *build.tokens("(&"), name, build.token(")"), *_bounds(lengths)])
    uses = [use.with_parentheses() for use in Usage(declarator, program).uses if use.is_within(block)]
    is_whole = any(is_taken_whole(use) or use.around.is_prefix("sizeof", "&") for use in uses)
    can_decay = symbol.type.category is Category.ARRAY and all(lengths[1:])
    if is_whole or not can_decay or any(map(_may_be_repointed if program.is_c else may_be_written, uses)):
        raise Refused("type-cannot-be-written")
    symbol.type = replace(symbol.type, reference=False, mutable_reference=False)
    return _reference(written, [*stars, name, *build.tokens("[]"), *_bounds(lengths[1:])])


def _may_be_repointed(array: Site) -> bool:
    return array.around.operator in STEPS or (array.around.operator in ASSIGNMENTS and array.is_first)


def _bounds(lengths: Sequence[int | None]) -> list[Node]:
    return [item for length in lengths for item in build.bound(length)]


def _deduced(type_: Type, may_be_const: bool) -> list[Node]:
    is_spellable = (
        type_.is_arithmetic or type_.category is Category.STRING or type_.spelling.startswith(_PLAIN)
    )
    words = {token.text for token in lex(type_.spelling) if token.kind is Kind.WORD}
    if not is_spellable or may_be_const or not words <= _SPELLABLE:
        raise Refused("type-cannot-be-written")
    return list(build.tokens(type_.spelling.replace(">", "> ")))


def _result_type(function: Node, symbol: Symbol) -> list[Node]:
    type_ = symbol.type
    is_plain = type_.is_arithmetic or type_.spelling.startswith(("std::basic_string<", *_PLAIN))
    specifiers = function.specifiers
    if not is_plain or type_.reference or specifiers.kind is not Kind.SPECIFIERS or specifiers.has("const"):
        raise Refused("type-cannot-be-written")
    if type_.is_arithmetic and any(
        not word.symbol and word.text not in _KNOWN_EVERYWHERE for word in words_in(specifiers)
    ):
        return list(build.tokens(type_.spelling))  # a header's macro may stand for `static`
    return [item for item in specifiers.items if item.text not in _NOT_OF_THE_TYPE]


def _reporting(statement: Node, result: Symbol | None, leaves: Node) -> list[Node]:
    value = statement.returned
    if len(value) > 1 or (value and not value[0].is_expression) or (result and not value):
        raise Refused("type-cannot-be-written")
    first = [build.assignment(build.name(result), value[0])] if result else value
    return [*map(build.statement, first), build.return_statement(leaves)]


def _extract_nested(block: Site, context: MoveContext) -> Edit | None:
    return _extract(block, context) if _depth(block) > 1 else None


def _extract_deepest(context: MoveContext) -> Node | None:
    depths = {_depth(block) for block in context.program.find(Kind.BLOCK)}
    for depth in sorted(depths, reverse=True):
        play = at_one_site([Kind.BLOCK], partial(_extract_at, depth))
        if tree := play(context):
            return tree
    return None


def _extract_at(depth: int, block: Site, context: MoveContext) -> Edit | None:
    return _extract(block, context) if _depth(block) == depth else None


_NESTED = Example(
    "void f(int n) { while (n) { n--; if (n) { n--; } } }",
    "inline void work(int &n) { n--; } void f(int n) { while (n) { n--; if (n) { work(n); } } }",
)


MOVES = (
    Move(
        "extract-block",
        "Move a block into a new function",
        at_one_site([Kind.BLOCK], _extract),
        Example(
            "int f(int n) { while (n) { if (--n == 4) return 7; } return 0; }",
            """inline bool work(int &n, int &total) {
            if (--n == 4) { total = 7; return true; } return false; }
            int f(int n) { while (n) { int total; if (work(n, total)) return total; } return 0; }""",
        ),
        Family.STRICT,
        uses_template=True,
    ),
    Move(
        "extract-nested",
        "Move a block that is inside another into a new function",
        at_one_site([Kind.BLOCK], _extract_nested),
        _NESTED,
        Family.STRICT,
        uses_template=True,
    ),
    Move(
        "extract-deepest",
        "Move the deepest block into a new function",
        _extract_deepest,
        _NESTED,
        Family.STRICT,
        uses_template=True,
    ),
)
WIDE_MOVES = (
    Move(
        "extract-value",
        "Move an expression into a new function that returns it",
        at_one_site(VALUE_TRIGGERS, _extract_value),
        Example(
            "int main(int n, char **) { return n * n; }",
            "int work(int n) { return n * n; } int main(int n, char **) { return work(n); }",
        ),
        Family.WIDE,
        uses_template=True,
    ),
    Move(
        "extract-turn",
        "Move a loop's body into a new function that returns early",
        at_one_site([Kind.BLOCK], partial(_extract, may_end_a_turn=True)),
        Example(
            "int main(int n, char **) { while (n--) { if (n % 2) continue; cout << n; } }",
            """void work(int &n) { if (n % 2) return; cout << n; }
            int main(int n, char **) { while (n--) { work(n); } }""",
        ),
        Family.WIDE,
        uses_template=True,
    ),
)
