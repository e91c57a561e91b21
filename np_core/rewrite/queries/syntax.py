"""Questions about a single node."""

from collections.abc import Iterable
from typing import TypeVar

from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

VARIABLES = (Role.VARIABLE, Role.PARAMETER)
ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")
COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
STEPS = ("++", "--")
ARITHMETIC = ("+", "-", "*", "/", "%", "&", "|", "^", "~")
_LEVELS = (
    ",", " ".join(ASSIGNMENTS), "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<=>", "<< >>", "+ -",
    "* / %", ".* ->*",
)  # fmt: skip
PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
PREFIX = len(_LEVELS)
POSTFIX = len(_LEVELS) + 1


def precedence(expression: Node) -> int:
    if expression.kind is Kind.BINARY:
        return PRECEDENCE.get(expression.operator, 0)
    if expression.kind in (Kind.CONDITIONAL, Kind.OPAQUE) or expression.operator in ("throw", "co_yield"):
        return PRECEDENCE["="]
    return PREFIX if expression.kind in (Kind.PREFIX, Kind.CAST) else POSTFIX


def chain(expression: Node, joined_by: str) -> list[Node]:
    """The operands of `a op b op c`, left to right."""
    operands = []
    while expression.bare.is_binary(joined_by):
        expression, _, right = expression.bare.items
        operands.append(right)
    return [expression, *operands[::-1]]


def is_ordered(comparison: Node) -> bool:
    """Whether the language or its library compares these operands, and so has all six operators."""
    types = (operand.type for operand in comparison.operands)
    return all(
        held.category not in (Category.OTHER, Category.UNKNOWN)
        or held.spelling.startswith(("std::", "__gnu"))
        for held in types
    )


def symbol_of(node: Node) -> Symbol | None:
    token = node.name_token
    return token.symbol if token else None


def is_library(token: Node) -> bool:
    """Whether a name is the system's. Its macros and, without headers, its functions have no symbol."""
    return token.symbol is None or token.symbol.origin is Origin.SYSTEM


def library_name(expression: Node) -> str:
    token = bare.name_token if (bare := expression.bare).kind is Kind.NAME else None
    return token.text if token and is_library(token) else ""


def library_call(node: Node) -> str:
    return library_name(node.callee) if node.kind is Kind.CALL else ""


def method_name(node: Node) -> str:
    return node.callee.name if node.kind is Kind.CALL and node.callee.kind is Kind.MEMBER else ""


def may_declare(statement: Node) -> bool:
    """Whether a statement could add a name to the block that it stands in."""
    if statement.kind is Kind.LABELLED:
        return may_declare(statement.body)
    if statement.kind is Kind.STATEMENT:
        return not statement.is_empty and statement.expression is None
    return statement.kind in (Kind.DECLARATION, Kind.FUNCTION, Kind.DIRECTIVE)


def words_in(node: Node) -> list[Node]:
    return list(node.find(Kind.WORD))


def declared_names(node: Node) -> set[str]:
    return {token.text for token in node.find(Kind.DECLARED)}


def statements_of(body: Node) -> tuple[Node, ...]:
    """A control statement's body, without its braces."""
    while body.kind is Kind.BLOCK and len(body.items) == 3:
        body = body.inner
    return body.statements if body.kind is Kind.BLOCK else (body,)


def declared_symbols(node: Node) -> list[Symbol]:
    return [token.symbol for token in node.find(Kind.DECLARED) if token.symbol]


def texts(node: Node) -> list[str]:
    return [token.text for token in node.tokens()]


def grouped(pairs: Iterable[tuple[_Key, _Value]]) -> dict[_Key, list[_Value]]:
    groups: dict[_Key, list[_Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups
