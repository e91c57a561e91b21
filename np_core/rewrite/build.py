"""Makes nodes in the layouts that the front end gives the same text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from np_core.cpp.lexer import lex
from np_core.cpp.tree import UNKNOWN, Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.syntax import POSTFIX, PRECEDENCE, PREFIX, precedence

INTEGER = Type(Category.INTEGER, "long long")
CHAR = Type(Category.CHAR, "char")
C_STRING = Type(Category.POINTER, "const char *", CHAR)
OBJECT = Type(Category.OTHER)


@lru_cache(maxsize=1 << 12)
def tokens(text: str) -> tuple[Node, ...]:
    return tuple(Node(found.kind, text=found.text) for found in lex(text))


def token(text: str) -> Node:
    return tokens(text)[0]


@lru_cache(maxsize=1 << 8)
def library_token(text: str) -> Node:
    return Node(Kind.WORD, text=text, symbol=Symbol(text, Role.OTHER, Origin.SYSTEM))


def separated(nodes: Iterable[Node]) -> list[Node]:
    return [item for node in nodes for item in (token(","), node)][1:]


def literal(text: str) -> Node:
    type_ = {'"': C_STRING, "'": CHAR}.get(text[0], INTEGER)
    return Node(Kind.LITERAL, (token(text),), type_)


def paren(expression: Node) -> Node:
    return Node(Kind.PAREN, (token("("), expression, token(")")), expression.type)


def operand(expression: Node, least: int) -> Node:
    """The expression, in parentheses if it binds less tightly than `least`."""
    return expression if precedence(expression) >= least else paren(expression)


def binary(left: Node, operator: str, right: Node, type_: Type = OBJECT) -> Node:
    level = PRECEDENCE[operator]
    return Node(Kind.BINARY, (operand(left, level), token(operator), operand(right, level + 1)), type_)


def prefix(operator: str, expression: Node, type_: Type = UNKNOWN) -> Node:
    return Node(Kind.PREFIX, (token(operator), operand(expression, PREFIX)), type_)


def index(array: Node, position: Node, type_: Type = UNKNOWN) -> Node:
    return Node(Kind.INDEX, (operand(array, POSTFIX), token("["), position, token("]")), type_)


def call(callee: Node, *arguments: Node, type_: Type = OBJECT) -> Node:
    return Node(Kind.CALL, (callee, token("("), *separated(arguments), token(")")), type_)


def method(receiver: Node, name: str, *arguments: Node, type_: Type = OBJECT) -> Node:
    member = Node(Kind.MEMBER, (operand(receiver, POSTFIX), token("."), library_token(name)))
    return call(member, *arguments, type_=type_)


def cast(spelled: Sequence[Node], expression: Node, type_: Type) -> Node:
    written = Node(Kind.TYPE, tuple(spelled))
    return Node(Kind.CAST, (token("("), written, token(")"), operand(expression, PREFIX)), type_)


def statement(*expression: Node) -> Node:
    return Node(Kind.STATEMENT, (*expression, token(";")))


def block(statements: Iterable[Node]) -> Node:
    return Node(Kind.BLOCK, (token("{"), *statements, token("}")))


def head(*items: Node) -> Node:
    return Node(Kind.HEAD, (token("("), *items, token(")")))


def if_statement(condition: Node, then: Node, otherwise: Node | None = None) -> Node:
    tail = (token("else"), otherwise) if otherwise else ()
    return Node(Kind.IF, (token("if"), head(condition), then, *tail))


def declaration(specifiers: Iterable[Node], declarators: Iterable[Node]) -> Node:
    written = Node(Kind.SPECIFIERS, tuple(specifiers))
    return Node(Kind.DECLARATION, (written, *separated(declarators), token(";")))


EMPTY_STATEMENT = statement()
