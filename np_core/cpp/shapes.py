"""Gives a run of tokens and subtrees the layout of its kind, going by what is written."""

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import UNKNOWN, Kind, Node, Role, Type

_LITERAL_WORDS = ("true", "false", "nullptr")
_BEFORE_DECLARED_NAME = ("*", "&", "&&", "(", "const", "volatile", "__restrict", "__restrict__")
_DECLARATOR_ROLES = (Role.VARIABLE, Role.FIELD, Role.ALIAS, Role.PARAMETER)
_NOT_BINARY = (".", "->", "::", ":", "...")


def expression_node(hint: Kind, items: list[Node], type_: Type) -> Node:
    first = items[0]
    last = items[-1]
    if len(items) == 1 and first.kind >= Kind.NAME:
        return first
    if hint is Kind.LAMBDA:
        return Node(hint, _split_closers(items), type_)
    if len(items) == 1:
        is_name = first.kind is Kind.WORD and (first.text not in _LITERAL_WORDS or first.symbol is not None)
        return Node(Kind.NAME if is_name else Kind.LITERAL, _split_closers(items), type_)
    shape = "".join(["e" if item.kind >= Kind.NAME else "t" for item in items[:6]])
    if shape.startswith("et") and items[1].text in (".", "->") and last.text != ")":
        kind = Kind.MEMBER
    elif hint is Kind.NAME and last.text != ")":
        kind = hint
    elif shape == "ete" and items[1].kind is Kind.PUNCTUATION and items[1].text not in _NOT_BINARY:
        return Node(Kind.BINARY, tuple(items), type_)
    elif shape == "te":
        kind = Kind.PREFIX
    elif shape == "et":
        kind = Kind.POSTFIX
    elif shape == "tet" and first.text == "(":
        kind = Kind.PAREN
    elif shape == "etet" and items[1].text == "[":
        kind = Kind.INDEX
    elif shape == "etete" and items[1].text == "?":
        kind = Kind.CONDITIONAL
    elif first.text == "{" and last.text == "}":
        kind = Kind.BRACES
    elif hint is Kind.CAST and first.text == "(" and last.is_expression and items[-2].text == ")":
        kind = hint
        items = [first, Node(Kind.TYPE, _split_closers(items[1:-2])), *items[-2:]]
    elif last.text == ")" and (opening := _last_opening(items)):
        callee = first if opening == 1 and first.is_expression else _callee(items[:opening])
        kind = Kind.CALL
        items = [callee, *items[opening:]]
    else:
        kind = Kind.OPAQUE
    return Node(kind, _split_closers(items), type_)


def _callee(items: list[Node]) -> Node:
    """A callee that libclang does not list as an expression: a type, or a header's macro."""
    is_macro = len(items) == 1 and items[0].symbol is None and items[0].text not in KEYWORDS
    return Node(Kind.NAME if is_macro else Kind.TYPE, _split_closers(items))


def _last_opening(items: list[Node]) -> int:
    depth = 0
    for index in range(len(items) - 1, -1, -1):
        depth += (items[index].text == ")") - (items[index].text == "(")
        if depth == 0:
            return index
    return 0


def _split_closers(items: list[Node]) -> tuple[Node, ...]:
    """Outside a shift, `>>` closes two templates, and must not differ from `> >`."""
    result: list[Node] = []
    for item in items:
        if item.text == ">>":
            result += [Node(Kind.PUNCTUATION, (), UNKNOWN, ">", None, item.span)] * 2
        else:
            result.append(item)
    return tuple(result)


def statement_node(items: list[Node]) -> Node:
    """A declaration, a function, or a plain statement."""
    functions = [index for index, item in enumerate(items) if item.kind is Kind.FUNCTION]
    names = _declarator_names(items)
    if len(functions) == 1 and not names:
        at = functions[0]
        return Node(Kind.FUNCTION, _split_closers([*items[:at], *items[at].items, *items[at + 1 :]]))
    starts = [_declarator_start(items, name) for name in names]
    if not names or functions or not starts[0] or any(items[start - 1].text != "," for start in starts[1:]):
        return Node(Kind.STATEMENT, _split_closers(items))
    end = len(items) - (items[-1].text == ";")
    parts = [Node(Kind.SPECIFIERS, _split_closers(items[: starts[0]]))]
    for start, stop in zip(starts, [*(start - 1 for start in starts[1:]), end], strict=True):
        parts += [Node(Kind.DECLARATOR, _split_closers(items[start:stop])), *items[stop : stop + 1]]
    return Node(Kind.DECLARATION, tuple(parts))


def parameter_node(items: list[Node]) -> Node:
    start = _declarator_start(items, names[0]) if (names := _declarator_names(items)) else len(items)
    parts = ((Kind.SPECIFIERS, items[:start]), (Kind.DECLARATOR, items[start:]))
    return Node(Kind.PARAMETER, tuple(Node(kind, _split_closers(part)) for kind, part in parts if part))


def function_node(items: list[Node]) -> Node:
    if len(items) == 1 and items[0].kind is Kind.FUNCTION:
        return items[0]
    name = next((at for at, item in enumerate(items) if is_declared_as(item, Role.FUNCTION, Role.METHOD)), 0)
    specifiers = [Node(Kind.SPECIFIERS, _split_closers(items[:name]))] if name else []
    return Node(Kind.FUNCTION, _split_closers([*specifiers, *items[name:]]))


def is_declared_as(item: Node, *roles: Role) -> bool:
    return item.symbol is not None and item.symbol.role in roles and item.kind is Kind.DECLARED


def _declarator_names(items: list[Node]) -> list[int]:
    return [at for at, item in enumerate(items) if item.symbol and is_declared_as(item, *_DECLARATOR_ROLES)]


def _declarator_start(items: list[Node], name: int) -> int:
    start = name
    while start and items[start - 1].text in _BEFORE_DECLARED_NAME:
        start -= 1
    while items[start].text in ("const", "volatile"):
        start += 1
    return start
