"""The rule `bool-type`."""

from collections import Counter

from np_core.cpp.tree import Category, Kind, Node, Origin, Role
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.retyping import function_of, owner, require_free_type
from np_core.rewrite.edits.rewriter import Rewriter
from np_core.rewrite.queries.context import called, is_indexed, own_returns, parameter_type
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import library_call, method_name, symbol_of
from np_core.rewrite.queries.truth import is_truth
from np_core.rewrite.queries.usage import Usage, assigned_value
from np_core.rewrite.queries.variables import is_used_by_value
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Writes `int` for `bool`, and 1 and 0 for `true` and `false`.

An `int` keeps a 2 where a `bool` would keep a 1, so everything stored in it must already be a truth value.
Where a file passes its booleans by pointer, by reference or in containers, they change all together or not at
all. Places where the type picks an overload or is deduced keep it.
"""
DIGITS = {"true": "1", "false": "0"}
_STORING_METHODS = ("push_back", "emplace_back", "push", "push_front", "insert")
_FILLING_METHODS = ("assign", "resize")


def _rewrite(site: Site, program: Program) -> Edit | None:
    if site.node.symbol:  # C lets a program declare these words itself
        return None
    if program.contains("boolalpha"):
        raise Refused("printed-by-name")
    if site.node.text in DIGITS:
        value = site.parent if site.around.kind is Kind.LITERAL else site
        require_type_unseen(value.with_parentheses(), program)
        return {site: [build.token(DIGITS[site.node.text])]}
    _require_convertible(site, program)
    if (reason := program.fact(_shared_refusal)) and not _stands_alone(site, program):
        raise Refused(reason)
    return {site: [build.token("int")]}


def _stands_alone(site: Site, program: Program) -> bool:
    declaration = owner(site)
    return declaration is not None and not _is_indirect(site) and is_used_by_value(declaration, program)


def _shared_refusal(program: Program) -> str | None:
    refusals = _CHECKER.sweep(program).refusals if program.gather(_indirect_in, "bool") else []
    return refusals[0] if refusals else None


def _indirect_in(item: Node) -> list[Node]:
    return [site.node for site in Site(item).find("bool") if _is_indirect(site)]


def _is_indirect(site: Site) -> bool:
    declaration = owner(site)
    if site.neighbour(-1) in ("<", ",", "new") or site.neighbour(1) in ("*", "&"):
        return True
    declarators = declaration.node.children(Kind.DECLARATOR) if declaration else []
    is_parameter = declaration is not None and declaration.node.kind is Kind.PARAMETER
    return any(
        found.first.text in ("*", "&", "(") or (is_parameter and found.has("[")) for found in declarators
    )


def require_type_unseen(value: Site, program: Program) -> None:
    parent = value.around
    if parent.kind is Kind.RETURN:
        function = value.enclosing(Kind.LAMBDA, Kind.FUNCTION)
        deduces = function and (function.node.kind is Kind.LAMBDA or function.node.specifiers.has("auto"))
        if function and deduces and not function.node.has("->"):
            raise Refused("type-is-deduced")
    if parent.kind is Kind.DECLARATOR and value.parent.around.specifiers.has("auto"):
        raise Refused("type-is-deduced")
    callee = symbol_of(parent.callee) if parent.kind is Kind.CALL else None
    expected = parameter_type(value)
    if callee and expected and library_call(parent) not in ("fill", "fill_n") and not parent.callee.has("<"):
        is_deduced = callee.role is Role.FUNCTION and "type-parameter" in expected.spelling
        if is_deduced or callee.origin is Origin.PROJECT or len(program.overloads(callee.name)) > 1:
            raise Refused("type-is-deduced")


def _require_convertible(site: Site, program: Program) -> None:
    require_free_type(site, program)
    declaration = owner(site)
    stored: list[Node] = []
    if declaration is None:
        if site.neighbour(-1) == "->":
            stored = _returned(site.parent)
        elif not _is_indirect(site):
            raise Refused("converts-a-value")
    elif declaration.node.kind is Kind.FUNCTION:
        if "==" in (symbol.name[-2:] if (symbol := symbol_of(declaration.node)) else ""):
            raise Refused("type-is-the-point")
        stored = [value for function in _declarations(declaration, program) for value in _returned(function)]
    elif declaration.node.kind is Kind.PARAMETER:
        stored = _passed(declaration, program)
    else:
        stored = [
            value for found in declaration.children(Kind.DECLARATOR) for value in _stored(found, program)
        ]
    if not all(is_truth(value, program) for value in stored):
        raise Refused("stores-other-values")


def _declarations(function: Site, program: Program) -> list[Site]:
    """By name, so that a prototype, its definition and its overriders get one answer."""
    name = function.node.name
    is_alone = name == "operator" or (name and name not in program.fact(_declared_twice))
    return [function] if is_alone else program.functions_named(name)


def _declared_twice(program: Program) -> set[str]:
    counts = Counter([function.name for _, function in program.functions])
    return {name for name, count in counts.items() if count > 1}


def _returned(function: Site) -> list[Node]:
    is_function = function.node.kind in (Kind.LAMBDA, Kind.FUNCTION)
    return [item for site in own_returns(function.node) if is_function for item in site.node.returned]


def _passed(parameter: Site, program: Program) -> list[Node]:
    function = function_of(parameter)
    symbol = symbol_of(function.node) if function else None
    if not (function and symbol and function.node.child(Kind.SPECIFIERS)) or symbol.name.startswith(
        "operator"
    ):
        raise Refused("callers-are-unknown")
    if len(program.overloads(symbol.name)) > 1:
        raise Refused("type-is-deduced")
    position = [site.index for site in function.children(Kind.PARAMETER)].index(parameter.index)
    stored = []
    for declaration in _declarations(function, program):
        for twin in declaration.children(Kind.PARAMETER)[position : position + 1]:
            stored += [value for found in twin.children(Kind.DECLARATOR) for value in _stored(found, program)]
    for call in program.fact(_calls_of, symbol.name):
        if call is None:
            raise Refused("callers-are-unknown")
        stored += call.arguments[position : position + 1]
    return stored


def _calls_of(program: Program, name: str) -> list[Node | None]:
    items = program.tree.items
    return [call for place in program.places((name,)) for call in items[place].fact(_calls_in, name)]


def _calls_in(item: Node, name: str) -> list[Node | None]:
    """None for each other mention of the name."""
    calls = (called(mention) for mention in Site(item).find(name) if mention.node.kind is Kind.WORD)
    return [call.node if call else None for call in calls]


def _stored(declarator: Site, program: Program) -> list[Node]:
    symbol = symbol_of(declarator.node)
    first = [item for item in declarator.node.initial_value if item.is_expression]
    if symbol and symbol.type.innermost.category is not Category.BOOL:
        first = first[1:] if declarator.node.has("(") else first  # a container's size comes first
    if symbol and symbol.role is Role.FIELD and program.contains(Kind.BRACES):
        record = declarator.enclosing(Kind.RECORD)
        name = record.node.child(Kind.DECLARED) if record else None
        if name is None or name.text in program.fact(_types_made_with_braces):
            raise Refused("callers-are-unknown")
    return first + [
        value for use in Usage(declarator, program).uses for value in _stored_through(use, program)
    ]


def _types_made_with_braces(program: Program) -> set[str]:
    return {found.type.spelling for found in program.tree.find(Kind.BRACES)}


def _stored_through(use: Site, program: Program) -> list[Node]:
    if not use.node.is_expression:
        return [use.around.items[use.index + 2]] if use.neighbour(1) == "(" else []
    while is_indexed(use) or use.around.is_prefix("*") or use.around.kind in (Kind.PAREN, Kind.MEMBER):
        use = use.parent
    around = use.around
    if use.is_first and (name := method_name(around)):
        if name == "flip":
            raise Refused("stores-other-values")
        given = around.arguments
        if name in _STORING_METHODS:
            return given[-1:]
        return given[1:] if name in _FILLING_METHODS else []
    if library_call(around) == "memset":
        if around.arguments[1].literal_text not in ("0", "false") or not around.contains("sizeof"):
            raise Refused("stores-other-values")
        return []
    if use.node.type.category is not Category.BOOL and "_Bit_reference" not in use.node.type.spelling:
        return around.arguments[-1:] if library_call(around) in ("fill", "fill_n") else []
    if around.operator in ("+=", "-=", "*=", "++", "--", ">>") and use.is_right == (around.operator == ">>"):
        raise Refused("stores-other-values")
    require_type_unseen(use, program)
    value = assigned_value(use)
    return [value] if value and around.operator != "&=" else []


_CHECKER = Rewriter(("bool",), _require_convertible)
RULE = Rule(
    id="bool-type",
    habit="bool, true and false",
    explanation=_EXPLANATION,
    triggers=("bool", *DIGITS),
    rewrite=_rewrite,
    examples=(
        Example(
            "bool f(int n) { bool seen = false; if (n) seen = n > 2; return seen; }",
            "int f(int n) { int seen = 0; if (n) seen = n > 2; return seen; }",
        ),
        Example(
            "void f() { vector<bool> v(3, true); v[1] = false; }",
            "void f() { vector<int> v(3, 1); v[1] = 0; }",
        ),
        Example("int f(int n) { bool set = n & 4; return set; }", refusal="stores-other-values"),
        Example("int f(int n) { return (bool)n; }", refusal="converts-a-value"),
        Example("void f() { auto done = false; }", refusal="type-is-deduced"),
        Example("void f() { cout << boolalpha << true; }", refusal="printed-by-name"),
        Example("struct Flag { Flag(bool on) {} };", refusal="callers-are-unknown"),
    ),
)
