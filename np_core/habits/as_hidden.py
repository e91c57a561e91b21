"""The tokens that hiding would leave of a file, worked out from its tree with no edit and no check.

A file and its hidden copy give nearly the same runs of these. So a model that learns them from the known
files stands in for a reader who hides both sides. Models store them, so a change here needs a new
`FEATURE_VERSION`.
"""

from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import pairwise

from np_core.cpp.lexer import lex
from np_core.cpp.preprocess import Directive
from np_core.cpp.tree import LOOPS, Kind, Node, Role, Symbol
from np_core.features.ngrams import TEXT, NgramSequence
from np_core.habits.name_roles import LONGEST_SMALL_PROGRAM, role_of
from np_core.habits.name_words import SYNONYMS
from np_core.habits.renaming import declarations
from np_core.habits.subject import Anchor, Subject, anchor_of
from np_core.rewrite.queries.syntax import STEPS

_LENGTHS = range(1, 4)  # as in `raw`, whose background rates these runs share
_DROPPED_IN_SMALL_PROGRAMS = frozenset(("std", "::", "inline", "register"))
_PLAINEST = {word: words[0] for words in SYNONYMS for word in words}
_FINAL_RETURN = ["return", "0", ";", "}"]
_IF_AND_LOOPS = (Kind.IF, *LOOPS)


class AsHidden:
    def __init__(self, subject: Subject, lasting: Set[Anchor]) -> None:
        """`lasting` has the tokens that `standard` keeps, and so tells which code is used."""
        self._subject = subject
        self._lasting = lasting
        self._declared = subject.program.fact(declarations)
        self._is_small = subject.program.is_whole and subject.text.count("\n") <= LONGEST_SMALL_PROGRAM
        self._dropped = _DROPPED_IN_SMALL_PROGRAMS if self._is_small else frozenset()
        self._new_names: dict[Symbol, str] = {}
        for symbol, site in self._declared.items():
            role = role_of(symbol, site, subject.program, self._is_small)
            if role.names:
                self._new_names[symbol] = role.plainest or role.names[0]
            elif symbol.name in _PLAINEST:
                self._new_names[symbol] = _PLAINEST[symbol.name]

    @property
    def given_names(self) -> set[str]:
        """Lists the names that hiding chose, which say nothing of how the author names things."""
        return set(self._new_names.values())

    def sequences(self) -> list[NgramSequence]:
        code: list[Node] = []
        for item in self._subject.tree.items:
            if self._stays(item):
                self._add(item, code)
        if [token.text for token in code[-4:]] == _FINAL_RETURN:
            del code[-4:-1]
        kept_lines = (line for line in self._subject.directives if self._directive_stays(line))
        directives = [token for line in kept_lines for token in line.line]
        return [
            NgramSequence(TEXT, [token.text for token in code], _LENGTHS, code),
            NgramSequence(TEXT, [token.text for token in directives], _LENGTHS, directives),
        ]

    def _stays(self, item: Node) -> bool:
        tokens = item.tokens()
        is_alias = item.kind is not Kind.FUNCTION and tokens[0].text in ("typedef", "using")
        if item.kind is Kind.DIRECTIVE or is_alias:
            return False
        return any(anchor_of(token) in self._lasting for token in tokens)

    def _directive_stays(self, line: Directive) -> bool:
        """Includes follow from the code. Macros are written out, unless they name a number."""
        if line.name != "define":
            return line.name != "include"
        is_used = len(self._subject.mentions.get(line.operand, ())) > 1
        return is_used and line.parameters is None and any(token.kind is Kind.NUMBER for token in line.body)

    def _add(self, node: Node, code: list[Node]) -> None:
        if not node.items:
            self._add_token(node, code)
            return
        parts = node.items
        if node.kind is Kind.PAREN:
            parts = parts[1:-1]
        elif node.kind is Kind.PREFIX and node.first.text in STEPS:
            parts = parts[::-1]
        elif node.kind is Kind.DECLARATION and self._is_small and len(node.declarators) > 1:
            parts = tuple(part for own in node.declarators for part in (node.specifiers, own, node.last))
        elif node.kind in _IF_AND_LOOPS:
            parts = tuple(_with_braces(node))
        for part in parts:
            self._add(part, code)

    def _add_token(self, token: Node, code: list[Node]) -> None:
        if token.text in self._dropped:
            return
        symbol = token.symbol
        if symbol is None:
            code.append(token)
        elif symbol.role is Role.ALIAS and symbol in self._declared:
            for text in _words_of(symbol.type.spelling):
                if text not in self._dropped:
                    code.append(Node(token.kind, text=text, span=token.span))
        elif symbol in self._new_names:
            code.append(Node(token.kind, text=self._new_names[symbol], span=token.span))
        else:
            code.append(token)


@lru_cache(maxsize=1 << 10)
def _words_of(spelling: str) -> tuple[str, ...]:
    return tuple(token.text for token in lex(spelling))


def is_bare_body(statement: Node, before: Node, item: Node) -> bool:
    """Says whether an item of an `if` or a loop, which follows `before`, is a body without braces."""
    is_body = before.text in ("else", "do") or (before.kind is Kind.HEAD and statement.kind is not Kind.DO)
    is_chained = before.text == "else" and item.kind is Kind.IF
    return is_body and not is_chained and item.kind is not Kind.BLOCK and not item.is_empty


def _with_braces(statement: Node) -> Iterator[Node]:
    yield statement.first
    for before, item in pairwise(statement.items):
        if is_bare_body(statement, before, item):
            yield Node(Kind.PUNCTUATION, text="{", span=before.tokens()[-1].span)
            yield item
            yield Node(Kind.PUNCTUATION, text="}", span=item.tokens()[-1].span)
        else:
            yield item
