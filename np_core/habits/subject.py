"""A file as habits and fixes see it: as written, and as a tree."""

from collections import defaultdict
from functools import cached_property

from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import Token, of_kinds
from np_core.cpp.parsed import Parsed
from np_core.cpp.preprocess import Directive, split_directives
from np_core.cpp.tree import Kind, Node, Symbol
from np_core.rewrite.queries.program import Program

# A token's offset and text, which are the same in the file, its tree and its normal form. A token from a
# macro's body has the offset of the use. With no text, it is the white space before the token at that offset.
Anchor = tuple[int, str]


def anchor_of(token: Node | Token) -> Anchor:
    if isinstance(token, Token):
        return token.start, token.text
    return token.span[0] if token.span else -1, token.text


class Subject:
    def __init__(self, parsed: Parsed) -> None:
        self.parsed = parsed
        self.text = parsed.text
        self.written = parsed.written

    @cached_property
    def tree(self) -> Node:
        return self.parsed.tree

    @cached_property
    def program(self) -> Program:
        return Program(self.tree)

    @cached_property
    def styled(self) -> list[Token]:
        """As written, less what is no one's style."""
        return without_banners(self.written)

    @cached_property
    def prose(self) -> list[Token]:
        return of_kinds(self.written, Kind.COMMENT, Kind.STRING)

    @cached_property
    def comments(self) -> list[Token]:
        return of_kinds(self.prose, Kind.COMMENT)

    @cached_property
    def code(self) -> list[Token]:
        """As written: with directives, macro uses and inactive code."""
        comment = Kind.COMMENT
        return [token for token in self.written if token.kind is not comment]

    @cached_property
    def directives(self) -> list[Directive]:
        return split_directives(self.written)[1]

    @cached_property
    def tokens(self) -> list[Node]:
        """As compiled: the active code, with the file's macros expanded."""
        return self.tree.tokens()

    @cached_property
    def tokens_by_symbol(self) -> dict[Symbol, list[Node]]:
        found = defaultdict(list)
        for token in self.tokens:
            if token.symbol:
                found[token.symbol].append(token)
        return dict(found)

    @cached_property
    def mentions(self) -> dict[str, list[int]]:
        """Where each word is in `code`, outside includes."""
        includes = {token.start for line in self.directives if line.name == "include" for token in line.line}
        found = defaultdict(list)
        word = Kind.WORD
        for index, token in enumerate(self.code):
            if token.kind is word and token.start not in includes:
                found[token.text].append(index)
        return dict(found)

    def is_written(self, token: Node) -> bool:
        """Whether a token of the tree stands in the file itself, rather than coming from a macro's body."""
        return token.span is not None and self.text[slice(*token.span)] == token.text

    def unseen_mentions(self, word: str) -> list[Token]:
        """Those that the tree does not account for: in macros' bodies, directives and inactive code."""
        seen = {token.span for token in self.tree.find(word)}
        written = (self.code[index] for index in self.mentions.get(word, []))
        return [token for token in written if (token.start, token.end) not in seen]
