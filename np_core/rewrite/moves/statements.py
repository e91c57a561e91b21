"""Other shapes for a choice, and statements that do nothing."""

from np_core.cpp.tree import LOOPS, Category, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Family, Move, MoveContext, as_the_rule_does, at_one_site
from np_core.rewrite.queries.context import return_type
from np_core.rewrite.queries.effects import has_effects, modifies
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, PRECEDENCE, statements_of
from np_core.rewrite.rules.control import braces, conditions, main_return
from np_core.rewrite.rules.rule import Example

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_EXACT = (Category.INTEGER, Category.CHAR, Category.BOOL)
_NAMES = ("result", "res", "ret", "ans", "status", "code")


def _taken_value(statement: Node) -> Node | None:
    """What a statement returns, or stores in a place that takes no work to find."""
    if statement.kind is Kind.RETURN:
        return statement.value if len(statement.items) == 3 and statement.value.is_expression else None
    store = statement.expression
    return store.right if store and store.is_binary(*ASSIGNMENTS) and not has_effects(store.left) else None


def _taking(statement: Node, value: Node) -> Node:
    if statement.kind is Kind.RETURN:
        return build.return_statement(value)
    store = statement.first
    return build.statement(build.assignment(store.left, value, store.operator))


def _is_one_type(left: Node, right: Node) -> bool:
    return left.type.spelling == right.type.spelling and left.type.category is not Category.UNKNOWN


def _ternary_to_if(site: Site, _: MoveContext) -> Edit | None:
    value = site.with_parentheses()
    statement = value.enclosing(Kind.STATEMENT, Kind.RETURN)
    if not statement or _taken_value(statement.node) is not value.node or statement.around.kind is Kind.HEAD:
        return None
    test, one, other = (operand.bare for operand in site.node.operands)
    are_signed = all(found.type.spelling in ("int", "long", "long long") for found in (one, other))
    if (
        not (_is_one_type(one, other) or are_signed)
        or modifies(test)
        or statement.parent.around.is_expression
    ):
        return None
    return {
        statement: [build.if_statement(test, _taking(statement.node, one), _taking(statement.node, other))]
    }


def _if_to_ternary(site: Site, _: MoveContext) -> Edit | None:
    test = site.node.condition
    if test is None or len(site.node.items) != 5 or site.node.has("constexpr") or has_effects(test):
        return None
    branches = [statements_of(body) for body in (site.node.then, site.node.last)]
    values = [value for found in branches if len(found) == 1 and (value := _taken_value(found[0]))]
    if len(values) != 2 or not _is_one_type(*values) or any(value.kind is Kind.BRACES for value in values):
        return None
    if len({repr(_taking(found[0], test)) for found in branches}) > 1 or not test.type.is_arithmetic:
        return None
    one, other = (build.operand(value, PRECEDENCE["||"]) for value in values)
    items = (build.operand(test, PRECEDENCE["||"]), build.token("?"), one, build.token(":"), other)
    return {site: [_taking(branches[0][0], Node(Kind.CONDITIONAL, items, one.type))]}


def _swap_branches(site: Site, _: MoveContext) -> Edit | None:
    test = site.node.condition
    if test is None or len(site.node.items) != 5 or site.node.has("constexpr") or not test.type.is_arithmetic:
        return None
    test = test.bare
    if test.is_prefix("!") and test.operand.type.is_arithmetic:
        opposite = test.operand.bare
    elif test.is_binary(*_OPPOSITES) and all(side.type.category in _EXACT for side in test.operands):
        opposite = test.with_items([test.left, build.token(_OPPOSITES[test.operator]), test.right])
    else:
        opposite = build.prefix("!", test, build.BOOL)
    return {site: [build.if_statement(opposite, site.node.last, site.node.then)]}


def _insert_dead(block: Site, context: MoveContext) -> Edit | None:
    function = block.enclosing(Kind.FUNCTION)
    if function is None or function.node.specifiers.has("constexpr") or block.around.kind is Kind.OPAQUE:
        return None
    if block.node.child(Kind.LABELLED) or block.node.child(Kind.DIRECTIVE):
        return None
    place = block.item(context.random.randrange(1, len(block.node.items)))
    before = block.node.items[place.index - 1]
    symbol = build.variable(free_name(context.template.locals, block.top, context.random), build.INT)
    name, zero = build.name(symbol), build.literal("0")
    started = build.declaration(build.tokens("int"), [build.declarator(symbol, zero)])
    never = build.binary(name, "<", zero, build.BOOL)
    shapes = [
        started,
        build.declaration(
            build.tokens(context.random.choice(("int", "long long"))), [build.declarator(symbol)]
        ),
        build.for_statement(started, never, [build.prefix("++", name, build.INT)], build.EMPTY_STATEMENT),
        build.if_statement(zero, before if before.expression else build.EMPTY_STATEMENT),
    ]
    return {place: [context.random.choice(shapes), place.node]}


def _split_once(site: Site, context: MoveContext) -> Edit | None:
    test = site.node.condition
    if test is None or conditions.RULE.rewrite(site, context.program) is None:
        return None
    left, joiner, right = test.bare.items
    then, otherwise = site.node.then, site.node.otherwise
    second = build.if_statement(right.bare, then, otherwise)
    rest = (second,) if joiner.text == "&&" else (then, second)
    return {site: [build.if_statement(left.bare, *rest)]}


def _add_braces(site: Site, context: MoveContext) -> Edit | None:
    bodies = [it for it in site.items if not it.node.text and it.node.kind not in (Kind.HEAD, Kind.BLOCK)]
    if not bodies or site.node.child(Kind.DIRECTIVE):
        return None
    body = context.random.choice(bodies)
    if braces.may_be_macro(body.node):
        raise Refused("may-be-a-macro")
    return {body: [build.block([body.node])]}


def _via_variable(site: Site, context: MoveContext) -> Edit | None:
    value = site.node.value.bare if len(site.node.items) == 3 else site.node
    text, result = value.literal_text, return_type(site)
    is_truth = text in ("true", "false")
    if result is None or not result.is_arithmetic or not (is_truth or (text.isdigit() and len(text) < 10)):
        return None
    type_ = build.BOOL if is_truth else build.INT
    name = free_name(context.template.locals or _NAMES, site.top, context.random)
    symbol = build.variable(name, type_)
    declaration = build.declaration(build.tokens(type_.spelling), [build.declarator(symbol, site.node.value)])
    statements = [declaration, build.return_statement(build.name(symbol))]
    # A jump may not pass an initialization.
    return {site: [build.block(statements)] if site.around.child(Kind.LABELLED) else statements}


MOVES = (
    Move(
        "ternary-to-if",
        "Write an if for a ?:",
        at_one_site([Kind.CONDITIONAL], _ternary_to_if),
        Example("int f(int n) { return n ? 1 : 2; }", "int f(int n) { if (n) return 1; else return 2; }"),
        Family.UNDEFENDED,
    ),
    Move(
        "if-to-ternary",
        "Write a ?: for an if",
        at_one_site([Kind.IF], _if_to_ternary),
        Example("void f(int &n) { if (n) n = 1; else { n = 2; } }", "void f(int &n) { n = n ? 1 : 2; }"),
        Family.UNDEFENDED,
    ),
    Move(
        "swap-branches",
        "Negate a condition and swap its branches",
        at_one_site([Kind.IF], _swap_branches),
        Example(
            "void f(int &n) { if (n < 1) n++; else n--; }", "void f(int &n) { if (n >= 1) n--; else n++; }"
        ),
        Family.UNDEFENDED,
    ),
    Move(
        "insert-dead-statement",
        "Insert a statement that has no effect",
        at_one_site([Kind.BLOCK], _insert_dead),
        Example("void f() {}", "void f() { int total = 0; }"),
        Family.UNDEFENDED,
        uses_template=True,
    ),
)
CONDITION_MOVES = (
    Move(
        "split-if",
        "Split a condition at its && or ||",
        at_one_site([Kind.IF], _split_once),
        Example(
            "void f(int a, int &n) { if (a && n && a < n) n++; }",
            "void f(int a, int &n) { if (a && n) if (a < n) n++; }",
        ),
    ),
)
BRACE_MOVES = (
    Move(
        "add-braces",
        "Put braces around a single statement",
        at_one_site([Kind.IF, *LOOPS], _add_braces),
        Example("void f(int &n) { if (n) n++; }", "void f(int &n) { if (n) { n++; } }"),
    ),
    Move(
        "drop-braces",
        "Take the braces from a single statement",
        at_one_site(
            [Kind.BLOCK], as_the_rule_does(braces.RULE, lambda site: site.around.kind is not Kind.BLOCK)
        ),
        Example("void f(int &n) { if (n) { n++; } }", "void f(int &n) { if (n) n++; }"),
    ),
)
RETURN_MOVES = (
    Move(
        "add-return",
        "End main with return 0",
        at_one_site(main_return.RULE.triggers, as_the_rule_does(main_return.RULE)),
        Example("int main() {}", "int main() { return 0; }"),
    ),
    Move(
        "return-via-variable",
        "Pass a returned literal through a variable",
        at_one_site([Kind.RETURN], _via_variable),
        Example("int main() { return 0; }", "int main() { int total = 0; return total; }"),
        uses_template=True,
    ),
)
