"""Makes nodes in the layouts that the front end gives the same text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from np_core.cpp.lexer import lex
from np_core.cpp.tree import UNKNOWN, Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, POSTFIX, PRECEDENCE, PREFIX, precedence

INTEGER = Type(Category.INTEGER, "long long")
INT = Type(Category.INTEGER, "int")
BOOL = Type(Category.BOOL, "bool")
CHAR = Type(Category.CHAR, "char")
C_STRING = Type(Category.POINTER, "const char *", CHAR)
STRING = Type(Category.STRING, "std::basic_string<char>")
OBJECT = Type(Category.OTHER)


@lru_cache(maxsize=1 << 12)
def tokens(text: str) -> tuple[Node, ...]:
    return tuple(Node(found.kind, text=found.text) for found in lex(text))


def token(text: str) -> Node:
    return tokens(text)[0]


@lru_cache(maxsize=1 << 8)
def library_token(text: str, in_std: bool = False) -> Node:
    return Node(Kind.WORD, text=text, symbol=Symbol(text, Role.OTHER, Origin.SYSTEM, in_std=in_std))


def library_name(text: str, type_: Type = OBJECT) -> Node:
    return Node(Kind.NAME, (library_token(text),), type_)


def std(name: str, site: Site, program: Program) -> tuple[Node, ...]:
    """The tokens that name a part of the standard library at a site."""
    visible = program.is_in_std(site) and not program.declares(name)
    return (*(() if visible else tokens("std::")), library_token(name, in_std=True))


def std_name(name: str, site: Site, program: Program) -> Node:
    return Node(Kind.NAME, std(name, site, program), OBJECT)


def variable(name: str, type_: Type) -> Symbol:
    return Symbol(name, Role.VARIABLE, Origin.FILE, type_)


def declared(symbol: Symbol) -> Node:
    return Node(Kind.DECLARED, text=symbol.name, symbol=symbol)


def name(symbol: Symbol) -> Node:
    word = Node(Kind.WORD, text=symbol.name, symbol=symbol)
    return Node(Kind.NAME, (word,), replace(symbol.type, reference=False, mutable_reference=False))


def separated(nodes: Iterable[Node]) -> list[Node]:
    return [item for node in nodes for item in (token(","), node)][1:]


def literal(text: str) -> Node:
    type_ = {'"': C_STRING, "'": CHAR, "t": BOOL, "f": BOOL}.get(text[0], INT)
    return Node(Kind.LITERAL, (token(text),), type_)


def paren(expression: Node) -> Node:
    return Node(Kind.PAREN, (token("("), expression, token(")")), expression.type)


def operand(expression: Node, least: int) -> Node:
    """The expression, in parentheses if it binds less tightly than `least`."""
    return expression if precedence(expression) >= least else paren(expression)


def binary(left: Node, operator: str, right: Node, type_: Type = OBJECT) -> Node:
    level = PRECEDENCE[operator]
    return Node(Kind.BINARY, (operand(left, level), token(operator), operand(right, level + 1)), type_)


def joined(stream: Node, operator: str, operands: Iterable[Node]) -> Node:
    for operand in operands:
        stream = binary(stream, operator, operand)
    return stream


def assignment(target: Node, value: Node, operator: str = "=") -> Node:
    items = operand(target, PRECEDENCE["||"]), token(operator), operand(value, PRECEDENCE["="])
    return Node(Kind.BINARY, items, target.type)


def prefix(operator: str, expression: Node, type_: Type = UNKNOWN) -> Node:
    return Node(Kind.PREFIX, (token(operator), operand(expression, PREFIX)), type_)


def conditional(test: Node, one: Node, other: Node, type_: Type) -> Node:
    # In C, `a ? b : c = d` assigns to the whole choice.
    last = paren(other.bare) if other.bare.is_binary(*ASSIGNMENTS) else operand(other, PRECEDENCE["="])
    arms = operand(one, PRECEDENCE["="]), token(":"), last
    return Node(Kind.CONDITIONAL, (operand(test, PRECEDENCE["||"]), token("?"), *arms), type_)


def index(array: Node, position: Node, type_: Type = UNKNOWN) -> Node:
    return Node(Kind.INDEX, (operand(array, POSTFIX), token("["), position, token("]")), type_)


def call(callee: Node, *arguments: Node, type_: Type = OBJECT) -> Node:
    return Node(Kind.CALL, (callee, token("("), *separated(arguments), token(")")), type_)


def method(receiver: Node, name: str, *arguments: Node, type_: Type = OBJECT) -> Node:
    member = Node(Kind.MEMBER, (operand(receiver, POSTFIX), token("."), library_token(name)))
    return call(member, *arguments, type_=type_)


def cast(spelled: str | Sequence[Node], expression: Node, type_: Type = INTEGER) -> Node:
    written = Node(Kind.TYPE, tokens(spelled) if isinstance(spelled, str) else tuple(spelled))
    return Node(Kind.CAST, (token("("), written, token(")"), operand(expression, PREFIX)), type_)


def bound(length: int | None) -> tuple[Node, ...]:
    return token("["), literal(str(length)), token("]")


def statement(*expression: Node) -> Node:
    return Node(Kind.STATEMENT, (*expression, token(";")))


def return_statement(*value: Node) -> Node:
    return Node(Kind.RETURN, (token("return"), *value, token(";")))


def block(statements: Iterable[Node]) -> Node:
    return Node(Kind.BLOCK, (token("{"), *statements, token("}")))


def head(*items: Node) -> Node:
    return Node(Kind.HEAD, (token("("), *items, token(")")))


def if_statement(condition: Node, then: Node, otherwise: Node | None = None) -> Node:
    tail = (token("else"), otherwise) if otherwise else ()
    return Node(Kind.IF, (token("if"), head(condition), then, *tail))


def while_statement(test: Node, body: Node) -> Node:
    return Node(Kind.WHILE, (token("while"), head(test), body))


def jump(word: str, *label: str) -> Node:
    return Node(Kind.JUMP, (token(word), *map(token, label), token(";")))


def for_statement(start: Node, test: Node, step: Sequence[Node], body: Node) -> Node:
    return Node(Kind.FOR, (token("for"), head(start, statement(test), *step), body))


def declarator(symbol: Symbol, *value: Node) -> Node:
    initializer = (token("="), operand(value[0], PRECEDENCE["="])) if value else ()
    return Node(Kind.DECLARATOR, (declared(symbol), *initializer))


def declaration(specifiers: Iterable[Node], declarators: Iterable[Node]) -> Node:
    written = Node(Kind.SPECIFIERS, tuple(specifiers))
    return Node(Kind.DECLARATION, (written, *separated(declarators), token(";")))


EMPTY_STATEMENT = statement()
