"""Builds our tree from tokens and what libclang said about them.

Statements are delimited by their keywords and brackets, so they keep their shape where libclang drops
broken code. Expressions and declarations take their extents from libclang. What fits neither stays tokens.
"""

from collections.abc import Callable

from np_core.cpp.cursors import Annotations
from np_core.cpp.lexer import Token
from np_core.cpp.shapes import expression_node, function_node, is_declared_as, parameter_node, statement_node
from np_core.cpp.tree import UNKNOWN, Category, Kind, Node, Role, Type
from np_core.system.errors import Unanalysable

MAX_DEPTH = 2_500

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ACCESS = ("public", "private", "protected")
_ENDS_SIGNATURE = (")", "const", "noexcept", "override", "final")
_SIMPLE_KINDS = {"return": Kind.RETURN, "break": Kind.JUMP, "continue": Kind.JUMP, "goto": Kind.JUMP}
_Parsed = tuple[Node, int]


def lower(tokens: list[Token], annotations: Annotations, root: Kind, standard: str) -> Node:
    members = _Lowering(tokens, annotations).members(0, len(tokens))
    return Node(root, tuple(members), Type(Category.OTHER, standard))


class _Lowering:
    def __init__(self, tokens: list[Token], annotations: Annotations) -> None:
        self._texts = [token.text for token in tokens] + ["", ""]
        self._leaves = [
            Node(
                Kind.DECLARED if index in annotations.declared else token.kind,
                (),
                UNKNOWN,
                token.text,
                annotations.symbols.get(index),
                (token.start, token.end),
            )
            for index, token in enumerate(tokens)
        ]
        self._closer, levels = _match_brackets(self._texts)
        self._extents: dict[int, list[tuple[int, Kind, Type]]] = {}
        for (start, stop), (kind, type_) in sorted(annotations.extents.items()):
            # A constructor call in a declaration starts at the variable's name, but does not own it.
            owns_name = start in annotations.declared and kind >= Kind.NAME
            if levels[start] == levels[stop] and not owns_name:
                self._extents.setdefault(start, []).append((stop, kind, type_))
        self._depth = 0

    def _nested(self, parse: Callable[..., _Parsed], start: int, stop: int) -> _Parsed:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Unanalysable(f"its statements and operators nest more than {MAX_DEPTH:,} deep")
        parsed = parse(start, stop)
        self._depth -= 1
        return parsed

    def _items(self, start: int, stop: int) -> list[Node]:
        items = []
        while start < stop:
            if start in self._extents:
                item, start = self._nested(self._item, start, stop)
            else:
                item = self._leaves[start]
                start = start + 1
            items.append(item)
        return items

    def _item(self, start: int, limit: int) -> _Parsed:
        """The widest construct that starts here and fits, or else the token."""
        extents = self._extents.get(start)
        while extents:
            stop, kind, type_ = extents.pop()
            if stop <= limit and (node := self._construct(kind, type_, start, stop)):
                return node, stop
        return self._leaves[start], start + 1

    def _construct(self, kind: Kind, type_: Type, start: int, stop: int) -> Node | None:
        if kind >= Kind.NAME:
            return expression_node(kind, self._items(start, stop), type_)
        if kind is Kind.BLOCK:
            return self._block(start) if self._opens(start, "{", stop) else None
        if kind is Kind.RECORD:
            opening = next((at for at in range(start, stop) if self._closer.get(at) == stop - 1), None)
            if opening is None or self._texts[opening] != "{":
                return None
            self._extents.pop(start, None)
            return Node(kind, (*self._items(start, opening), self._scope(opening)))
        items = self._items(start, stop)
        if kind is Kind.FUNCTION:
            return function_node(items)
        return parameter_node(items) if kind is Kind.PARAMETER else Node(kind, tuple(items))

    def _opens(self, index: int, bracket: str, limit: int) -> bool:
        return self._texts[index] == bracket and self._closer.get(index, limit) < limit

    def _scope(self, opening: int) -> Node:
        closing = self._closer[opening]
        members = self.members(opening + 1, closing)
        return Node(Kind.MEMBERS, (self._leaves[opening], *members, self._leaves[closing]))

    def members(self, start: int, stop: int) -> list[Node]:
        members = []
        while start < stop:
            member, start = self._nested(self._member, start, stop)
            members.append(member)
        return members

    def _member(self, start: int, limit: int) -> _Parsed:
        texts = self._texts
        if texts[start] in _ACCESS and texts[start + 1] == ":":
            return Node(Kind.STATEMENT, tuple(self._leaves[start : start + 2])), start + 2
        if (
            texts[start].isupper()
            and texts[start].isidentifier()
            and not self._leaves[start].symbol
            and self._opens_a_scope(start + 1)
        ):
            return Node(
                Kind.STATEMENT, (self._leaves[start],)
            ), start + 1  # a header's macro needs no semicolon
        if self._opens_a_scope(start):
            opening = next((at for at in range(start, limit) if texts[at] in ("{", ";")), limit)
            if self._opens(opening, "{", limit):
                items = (*self._leaves[start:opening], self._scope(opening))
                return Node(Kind.NAMESPACE, items), self._closer[opening] + 1
        return self._simple(start, limit)

    def _opens_a_scope(self, start: int) -> bool:
        first, second, third = [*self._texts[start : start + 3], "", ""][:3]
        return (first == "extern" and third == "{") or (second if first == "inline" else first) == "namespace"

    def _simple(self, start: int, limit: int) -> _Parsed:
        """Everything up to a semicolon, or up to the body of a function or of a header's macro."""
        if self._leaves[start].kind is Kind.DIRECTIVE:
            return self._leaves[start], start + 1
        items: list[Node] = []
        at = start
        while at < limit and not (items and items[-1].text == ";"):
            item, stop = self._item(at, limit)
            if item.text in _CLOSERS and self._opens(at, item.text, limit):
                stop = self._closer[at] + 1
                if item.text != "{" or self._texts[at - 1] not in _ENDS_SIGNATURE:
                    items += [item, *self._items(at + 1, stop)]
                    at = stop
                    continue
                item = self._block(at)
            items.append(item)
            at = stop
            if item.kind is Kind.BLOCK or (item.kind is Kind.FUNCTION and self._texts[at - 1] == "}"):
                break
        if len(items) > 1 and (kind := _SIMPLE_KINDS.get(items[0].text)):  # a lone word is half typed
            return Node(kind, tuple(items)), at
        return statement_node(items), at

    def _block(self, opening: int) -> Node:
        closing = self._closer[opening]
        at = opening + 1
        items = [self._leaves[opening]]
        while at < closing:
            statement, at = self._nested(self._statement, at, closing)
            items.append(statement)
        return Node(Kind.BLOCK, (*items, self._leaves[closing]))

    def _statement(self, start: int, limit: int) -> _Parsed:
        text = self._texts[start]
        if self._opens(start, "{", limit):
            return self._block(start), self._closer[start] + 1
        parsed = None
        if text in ("if", "for", "while", "switch"):
            parsed = self._headed(start, limit)
        elif text in ("do", "try") and start + 1 < limit:
            parsed = self._do_or_try(start, limit)
        elif text == "case" or (self._texts[start + 1] == ":" and text.isidentifier()):
            parsed = self._labelled(start, limit)
        return parsed or self._simple(start, limit)

    def _body(self, items: list[Node], start: int, limit: int) -> int:
        """Append the statement that starts here, with any pragmas before it, and return its end."""
        while self._leaves[start].kind is Kind.DIRECTIVE and start + 1 < limit:
            items.append(self._leaves[start])
            start += 1
        body, stop = self._nested(self._statement, start, limit)
        items.append(body)
        return stop

    def _headed(self, start: int, limit: int) -> _Parsed | None:
        opening = start + 1 + (self._texts[start + 1] == "constexpr")
        if not self._opens(opening, "(", limit - 1):
            return None
        head = self._head(opening)
        kind = Kind[self._texts[start].upper()]
        if kind is Kind.FOR and sum(item.last.text == ";" for item in head.items if item.items) != 2:
            kind = Kind.RANGE_FOR
        items = [*self._leaves[start:opening], head]
        stop = self._body(items, self._closer[opening] + 1, limit)
        if kind is Kind.IF and self._texts[stop] == "else" and stop + 1 < limit:
            items.append(self._leaves[stop])
            stop = self._body(items, stop + 1, limit)
        return Node(kind, tuple(items)), stop

    def _head(self, opening: int) -> Node:
        closing = self._closer[opening]
        at = opening + 1
        items = [self._leaves[opening]]
        for semicolon in self._outermost(";", at, closing):
            items.append(statement_node(self._items(at, semicolon + 1)))
            at = semicolon + 1
        rest = self._items(at, closing)
        if any(is_declared_as(item, Role.VARIABLE) for item in rest):
            colon = next((index for index, item in enumerate(rest) if item.text == ":"), len(rest))
            rest = [statement_node(rest[:colon]), *rest[colon:]] if colon else rest
        return Node(Kind.HEAD, (*items, *rest, self._leaves[closing]))

    def _outermost(self, text: str, start: int, stop: int) -> list[int]:
        found = []
        while start < stop:
            if self._texts[start] == text:
                found.append(start)
            start = self._closer.get(start, start) + 1
        return found

    def _do_or_try(self, start: int, limit: int) -> _Parsed:
        items = [self._leaves[start]]
        at = self._body(items, start + 1, limit)
        if self._texts[start] == "do":
            if self._texts[at] == "while" and self._opens(at + 1, "(", limit - 1):
                semicolon = self._closer[at + 1] + 1
                items += [self._leaves[at], self._head(at + 1), self._leaves[semicolon]]
                at = semicolon + 1
            return Node(Kind.DO, tuple(items)), at
        while self._texts[at] == "catch" and self._opens(at + 1, "(", limit - 1):
            items += [self._leaves[at], self._head(at + 1)]
            at = self._body(items, self._closer[at + 1] + 1, limit)
        return Node(Kind.TRY, tuple(items)), at

    def _labelled(self, start: int, limit: int) -> _Parsed | None:
        colon = next((at for at in range(start, limit) if self._texts[at] == ":"), None)
        if colon is None:
            return None
        items = self._items(start, colon + 1)
        stop = self._body(items, colon + 1, limit) if colon + 1 < limit else limit
        return Node(Kind.LABELLED, tuple(items)), stop


def _match_brackets(texts: list[str]) -> tuple[dict[int, int], list[int]]:
    """Each opening bracket's partner, and for each token the innermost bracket that is open before it."""
    closers: dict[int, int] = {}
    levels = []
    stack = [-1]
    for index, text in enumerate(texts):
        levels.append(stack[-1])
        if text in _CLOSERS:
            stack.append(index)
        elif text in (")", "]", "}"):
            # In broken code, a brace also ends the parentheses left open inside it.
            while text == "}" and len(stack) > 1 and texts[stack[-1]] != "{":
                stack.pop()
            if len(stack) > 1 and _CLOSERS[texts[stack[-1]]] == text:
                closers[stack.pop()] = index
    return closers, levels
