"""The few kinds of statement that the passes work on.

A list holds expressions, declarations of one name, jumps, labels that stand alone, and four compounds: a
branch (an `if` with two blocks), an endless `while`, a range-based `for`, and a block that ends an object.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.conditions import negated
from np_core.rewrite.canonical.constants import ONE
from np_core.rewrite.canonical.digests import digest, total_size
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import variable_name
from np_core.rewrite.queries.syntax import chain, library_name

Statements = tuple[Node, ...]
Rewrite = Callable[[Statements], Statements]

NOTHING: Statements = ()
BREAK = build.jump("break")
CONTINUE = build.jump("continue")
RETURN = build.return_statement()
REPEATING = (Kind.WHILE, Kind.RANGE_FOR)

NAMES_PER_STEP = 16  # so many go into a list or a table in the time of one step

_JUMPS = (Kind.RETURN, Kind.JUMP)
_NAMES = (Kind.WORD, Kind.DECLARED)
_COMPOUNDS = (Kind.BLOCK, Kind.IF, *REPEATING)


def branch(test: Node, then: Iterable[Node], otherwise: Iterable[Node] = ()) -> Node:
    return build.if_statement(test, build.block(then), build.block(otherwise))


def endless(body: Iterable[Node]) -> Node:
    return build.while_statement(ONE, build.block(body))


def label(name: str) -> Node:
    return Node(Kind.LABELLED, (build.token(name), build.token(":"), build.EMPTY_STATEMENT))


def test_of(statement: Node) -> Node:
    return statement.head.inner


def bodies(statement: Node) -> list[Statements]:
    """Every pass looks into a statement through this, so it is where most steps are counted."""
    spend(1)
    kind = statement.kind
    if kind is Kind.IF:
        return [statement.items[2].items[1:-1], statement.items[4].items[1:-1]]
    if kind in REPEATING:
        return [statement.items[2].items[1:-1]]
    return [statement.statements] if kind is Kind.BLOCK else []


def with_bodies(statement: Node, new: list[Statements], head: Node | None = None) -> Node:
    """`head` takes the place of what `head_of` gives."""
    if (head is None or head is head_of(statement)) and new == bodies(statement):
        return statement
    if statement.kind is Kind.IF:
        return branch(head or test_of(statement), *new)
    if statement.kind in REPEATING:
        return statement.with_items([statement.first, head or statement.head, build.block(new[0])])
    return build.block(new[0]) if new else head or statement


def head_of(statement: Node) -> Node:
    """All of a statement that is outside its bodies."""
    if statement.kind is Kind.IF:
        return test_of(statement)
    return (
        statement.head if statement.kind in REPEATING else ONE if statement.kind is Kind.BLOCK else statement
    )


def inside(statement: Node, rewrite: Rewrite) -> Node:
    inner = bodies(statement)
    return with_bodies(statement, [rewrite(body) for body in inner]) if inner else statement


def copied(statements: Statements) -> Statements:
    """Pays for statements that are to stand in one more place. Sharing them is free, but reading is not."""
    spend(total_size(statements))
    return statements


def walk(statements: Statements) -> list[Node]:
    found = []
    for statement in statements:
        found.append(statement)
        for body in bodies(statement):
            found += walk(body)
    return found


def always_jumps(statements: Statements) -> bool:
    if not statements:
        return False
    last = statements[-1]
    return last.kind in _JUMPS or (
        last.kind in (Kind.IF, Kind.BLOCK) and all(map(always_jumps, bodies(last)))
    )


def opening_test(body: Statements) -> Node | None:
    """Of an endless loop that starts by leaving unless it holds."""
    for side, arm in enumerate(bodies(body[0]) if body and body[0].kind is Kind.IF else ()):
        if [*map(digest, arm)] == [digest(BREAK)]:
            return test_of(body[0]) if side else negated(test_of(body[0]))
    return None


def with_jumps(statements: Statements, word: str, replace: Callable[[Node], Statements]) -> Statements:
    """Replace the jumps of one keyword, less the `break` and `continue` of inner loops."""
    result: list[Node] = []
    for statement in statements:
        if statement.kind in _JUMPS and statement.first.text == word:
            result += copied(replace(statement))
        elif statement.contains(word) and not (statement.kind in REPEATING and word in ("break", "continue")):
            result.append(inside(statement, lambda body: with_jumps(body, word, replace)))
        else:
            result.append(statement)
    return tuple(result)


def start_of_way(statements: Statements, label: Node) -> int:
    """Where the first jump stands to a label that follows these statements, or to one on the way to it."""
    labels = {label.first.text}
    start = len(statements)
    while True:
        earlier = next((at for at in range(start) if labels & names_in(statements[at])), start)
        labels = {
            statement.first.text for statement in statements[earlier:start] if statement.kind is Kind.LABELLED
        }
        start = earlier
        if not labels:
            return start


def assigned_name(statement: Node) -> str:
    """The variable of a statement `name = value;`."""
    return statement.fact(_assigned_name) if statement.kind is Kind.STATEMENT else ""


def _assigned_name(statement: Node) -> str:
    expression = statement.expression
    return variable_name(expression.left) if expression and expression.is_binary("=") else ""


def names_in(node: Node) -> frozenset[str]:
    spend(1)
    return uncounted_names_in(node)


def uncounted_names_in(node: Node) -> frozenset[str]:
    """Serves a `fact`, which must spend no steps since it is worked out only once."""
    if node.items:
        return node.fact(_names_in)
    return frozenset([node.text]) if node.kind in _NAMES else frozenset()


def _names_in(node: Node) -> frozenset[str]:
    if node.kind in _COMPOUNDS:
        return frozenset().union(*[uncounted_names_in(item) for item in node.items if item.items])
    return frozenset(node.fact(_mentions))


def mentions(nodes: Iterable[Node]) -> Counter[str]:
    return Counter(_all_mentions(nodes))


def times_mentioned(name: str, nodes: Iterable[Node]) -> int:
    return _all_mentions(nodes).count(name)


def _all_mentions(nodes: Iterable[Node]) -> list[str]:
    names: list[str] = []
    for node in nodes:
        names += node.fact(_mentions)
    spend(len(names) // NAMES_PER_STEP)
    return names


def _mentions(node: Node) -> list[str]:
    if node.kind in _COMPOUNDS:
        return [name for item in node.items if item.items for name in item.fact(_mentions)]
    return [token.text for token in node.tokens() if token.kind in _NAMES]


def reads_of(expression: Node | None) -> list[Node]:
    """The operands of `cin >> a >> b`."""
    stream, *targets = chain(expression, ">>") if expression else [ONE]
    return targets if library_name(stream) == "cin" else []
