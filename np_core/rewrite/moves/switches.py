"""`switch` against a chain of `if`s."""

from np_core.cpp.literals import character_code, characters, number_in
from np_core.cpp.tree import Category, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import function_around
from np_core.rewrite.queries.accesses import BREAKS, accesses, all_accesses, only_gives_a_value
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import chain, may_declare, statements_of
from np_core.rewrite.rules.rule import Example


def _code(literal: Node) -> int | None:
    """Of a constant that fits every integer type."""
    text = literal.literal_text
    if text.startswith("'"):
        return character_code(characters(text)[0])
    found = number_in(text) if text[:1].isdigit() else None
    return found.value if found and isinstance(found.value, int) and found.value < 128 else None


def _cases(test: Node) -> tuple[Node, list[Node]] | None:
    """The `x` and the constants of `x == 1 || x == 2`."""
    parts = [part.bare for part in chain(test, "||")]
    if not all(part.is_binary("==") and _code(part.right) is not None for part in parts):
        return None
    subject = parts[0].left
    is_whole = subject.type.category in (Category.INTEGER, Category.CHAR) and only_gives_a_value(subject)
    is_one = all(repr(part.left) == repr(subject) for part in parts)
    return (subject, [part.right.bare for part in parts]) if is_whole and is_one else None


def _labelled(values: list[Node] | None, body: Node) -> list[Node]:
    statement = body if body.kind is Kind.BLOCK else build.block([body])
    for label in (
        [(build.token("case"), value) for value in reversed(values)] if values else [build.tokens("default")]
    ):
        statement = Node(Kind.LABELLED, (*label, build.token(":"), statement))
    return [statement, build.jump("break")]


def _if_to_switch(site: Site, _: MoveContext) -> Edit | None:
    function_around(site)
    if BREAKS in accesses(site.node).writes or site.node.contains(Kind.DIRECTIVE, "goto"):
        return None
    subject = None
    codes = list[int | None]()
    statements = list[Node]()
    rest: Node | None = site.node
    while rest and rest.kind is Kind.IF and rest.condition and (found := _cases(rest.condition)):
        codes += map(_code, found[1])
        if repr(found[0]) != repr(subject or found[0]) or len(set(codes)) < len(codes):
            break
        subject = found[0]
        statements = statements + _labelled(found[1], rest.then)
        rest = rest.otherwise
    if subject is None or site.node.has("constexpr"):
        return None
    body = build.block(statements + (_labelled(None, rest) if rest else []))
    return {site: [Node(Kind.SWITCH, (build.token("switch"), build.head(subject.bare), body))]}


def _switch_to_if(site: Site, _: MoveContext) -> Edit | None:
    subject = site.node.condition
    groups = list[tuple[list[Node | None], list[Node]]]()
    if subject is None or not subject.type.is_arithmetic or not only_gives_a_value(subject):
        return None
    for statement in statements_of(site.node.body):
        while statement.kind is Kind.LABELLED and len(statement.items) == 3 + statement.has("case"):
            if not statement.has("case", "default"):
                return None
            if not groups or groups[-1][1]:
                groups.append(([], []))
            groups[-1][0].append(statement.items[1] if statement.has("case") else None)
            statement = statement.body
        if not groups or may_declare(statement) or statement.contains(Kind.LABELLED):
            return None
        groups[-1][1].append(statement)
    arms = []
    for number, (values, body) in enumerate(groups, 1):
        body = list(statements_of(build.block(body)))
        if not body or (body[-1].kind not in (Kind.JUMP, Kind.RETURN) and number < len(groups)):
            return None  # it falls through
        body = body[:-1] if body[-1].has("break") else body
        if BREAKS in all_accesses(body).writes:
            return None
        arms.append((values, build.block(body)))
    result = next((body for values, body in arms if None in values), None)
    for values, arm in reversed([candidate for candidate in arms if None not in candidate[0]]):
        test, *others = (build.binary(subject, "==", value, build.BOOL) for value in values if value)
        for other in others:
            test = build.binary(test, "||", other, build.BOOL)
        result = build.if_statement(test, arm, result)
    return {site: [build.block([result])]} if result else None


MOVES = (
    Move(
        "if-to-switch",
        "Write a switch for tests of one value",
        at_one_site([Kind.IF], _if_to_switch),
        Example(
            "void f(int &n) { if (n == 1 || n == 2) n++; else n--; }",
            "void f(int &n) { switch (n) { case 1: case 2: { n++; } break; default: { n--; } break; } }",
        ),
        Family.WIDE,
    ),
    Move(
        "switch-to-if",
        "Write a chain of ifs for a switch",
        at_one_site([Kind.SWITCH], _switch_to_if),
        Example(
            "void f(int &n) { switch (n) { case 1: n++; break; default: n--; } }",
            "void f(int &n) { { if (n == 1) { n++; } else { n--; } } }",
        ),
        Family.WIDE,
    ),
)
