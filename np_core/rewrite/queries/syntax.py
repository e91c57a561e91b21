"""Questions about a single node."""

from collections.abc import Iterable
from typing import TypeVar

from np_core.cpp.tree import Kind, Node, Origin, Symbol

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")
COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_LEVELS = (
    ",", " ".join(ASSIGNMENTS), "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<=>", "<< >>", "+ -",
    "* / %", ".* ->*",
)  # fmt: skip
PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
PREFIX, POSTFIX = len(_LEVELS), len(_LEVELS) + 1
_DECLARING, _REFERRING = (Kind.DECLARATOR, Kind.FUNCTION), (Kind.NAME, Kind.MEMBER)


def precedence(expression: Node) -> int:
    if expression.kind is Kind.BINARY:
        return PRECEDENCE.get(operator(expression), 0)
    if expression.kind in (Kind.CONDITIONAL, Kind.OPAQUE) or operator(expression) in ("throw", "co_yield"):
        return PRECEDENCE["="]
    return PREFIX if expression.kind in (Kind.PREFIX, Kind.CAST) else POSTFIX


def operator(node: Node) -> str:
    if node.kind is Kind.PREFIX:
        return node.items[0].text
    return node.items[1].text if node.kind in (Kind.BINARY, Kind.POSTFIX) else ""


def is_binary(node: Node, *operators: str) -> bool:
    return node.kind is Kind.BINARY and node.items[1].text in operators


def is_prefix(node: Node, *operators: str) -> bool:
    return node.kind is Kind.PREFIX and node.items[0].text in operators


def bare(expression: Node) -> Node:
    while expression.kind is Kind.PAREN:
        expression = expression.items[1]
    return expression


def chain(expression: Node, joined_by: str) -> list[Node]:
    """The operands of `a op b op c`, left to right."""
    operands = []
    while is_binary(bare(expression), joined_by):
        expression, _, right = bare(expression).items
        operands.append(right)
    return [expression, *operands[::-1]]


def literal_text(expression: Node) -> str:
    expression = bare(expression)
    return expression.items[0].text if expression.kind is Kind.LITERAL else ""


def name_token(node: Node) -> Node | None:
    """The token that a name, a member access or a declaration is about."""
    if node.kind in _DECLARING:
        return node.child(Kind.DECLARED)
    if node.kind not in _REFERRING:
        return None
    found, depth = None, 0
    for item in node.items:
        depth += (item.text == "<") - (item.text == ">")
        if depth == 0 and item.kind is Kind.WORD:
            found = item
    return found


def name_of(node: Node) -> str:
    token = name_token(node)
    return token.text if token else ""


def symbol_of(node: Node) -> Symbol | None:
    token = name_token(node)
    return token.symbol if token else None


def is_library(token: Node) -> bool:
    """Whether a name is the system's. Its macros and, without headers, its functions have no symbol."""
    return token.symbol is None or token.symbol.origin is Origin.SYSTEM


def library_name(expression: Node) -> str:
    token = name_token(bare(expression)) if bare(expression).kind is Kind.NAME else None
    return token.text if token and is_library(token) else ""


def library_call(node: Node) -> str:
    return library_name(node.items[0]) if node.kind is Kind.CALL else ""


def method_name(node: Node) -> str:
    return name_of(node.items[0]) if node.kind is Kind.CALL and node.items[0].kind is Kind.MEMBER else ""


def arguments(node: Node) -> list[Node]:
    """Of a call, or the elements in braces. Text that libclang could not read stays as single tokens."""
    start = 2 if node.kind is Kind.CALL else 1
    return [item for item in node.items[start:-1] if item.text != ","]


def condition(statement: Node) -> Node | None:
    """The condition of an `if` or `while`, when its parentheses hold one expression and nothing else."""
    head = statement.child(Kind.HEAD)
    return head.items[1] if head and len(head.items) == 3 and head.items[1].is_expression else None


def expression_of(statement: Node) -> Node | None:
    is_simple = statement.kind is Kind.STATEMENT and len(statement.items) == 2
    return statement.items[0] if is_simple and statement.items[0].is_expression else None


def is_empty(statement: Node) -> bool:
    return statement.kind is Kind.STATEMENT and len(statement.items) == 1 and statement.items[0].text == ";"


def may_declare(statement: Node) -> bool:
    """Whether a statement could add a name to the block that it stands in."""
    if statement.kind is Kind.LABELLED:
        return may_declare(statement.items[-1])
    if statement.kind is Kind.STATEMENT:
        return not is_empty(statement) and expression_of(statement) is None
    return statement.kind in (Kind.DECLARATION, Kind.FUNCTION, Kind.DIRECTIVE)


def words_in(node: Node) -> list[Node]:
    return list(node.find(Kind.WORD))


def declared_names(node: Node) -> set[str]:
    return {token.text for token in node.find(Kind.DECLARED)}


def initial_value(declarator: Node) -> tuple[Node, ...]:
    """What follows the name and the array bounds of a declarator, without the `=`."""
    items = declarator.items
    at = next(index for index, item in enumerate(items) if item.kind is Kind.DECLARED) + 1
    while at < len(items) and items[at].text == "[":
        at = next((index for index in range(at, len(items)) if items[index].text == "]"), len(items)) + 1
    return items[at + 1 :] if at < len(items) and items[at].text == "=" else items[at:]


def has_effects(node: Node) -> bool:
    """Whether evaluating an expression may do more than give a value. Any call may."""
    return modifies(node) or node.contains(Kind.CALL, Kind.LAMBDA, Kind.BLOCK, "cin", "cout", "cerr")


def statements_of(body: Node) -> tuple[Node, ...]:
    """A control statement's body, without its braces."""
    while body.kind is Kind.BLOCK and len(body.items) == 3:
        body = body.items[1]
    return body.items[1:-1] if body.kind is Kind.BLOCK else (body,)


def texts(node: Node) -> list[str]:
    return [token.text for token in node.tokens()]


def modifies(node: Node) -> bool:
    return node.contains("++", "--", "new", "delete", "throw", *ASSIGNMENTS)


def grouped(pairs: Iterable[tuple[_Key, _Value]]) -> dict[_Key, list[_Value]]:
    groups: dict[_Key, list[_Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups
