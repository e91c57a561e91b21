"""The features of many variants of one program, as an attack makes them.

Variants share most of their lines and statements, so each of those keeps its hashes. The features are just
those of `ngrams.py` and `channels.py`, without the places that they come from.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from np_core.cpp.lexer import KEYWORDS, Token, lex
from np_core.cpp.tree import Kind, Node
from np_core.features import ngrams
from np_core.features.channels import Lexical, lexical_features
from np_core.features.hashing import hashed, runs_of
from np_core.features.pieces import Pieces
from np_core.rewrite.queries.syntax import declared_names, texts
from np_core.system.arrays import Hashes, union

_LINE = re.compile(r"\n*[^\n]+")  # with the line breaks before it, which are part of its first token's gap
_RAW_STRING_START = re.compile(r'R"[^\s()\\]{0,16}\(')


class _Line(NamedTuple):
    tokens: list[Token]  # with their offsets in the line
    text_hashes: bytes
    layout_hashes: bytes


class _Words(NamedTuple):
    """What an item of the root consists of."""

    texts: list[str]
    distinct: frozenset[str]
    hashes: bytes


def raw_features(text: str, tree: Node) -> Hashes:
    """Gives the features of `written_sequences`, for a tree and its text."""
    return union(_text_runs(text) + _piece_runs(tree))


def standard_features(tree: Node) -> Hashes:
    """Gives the features of `normal_form_sequences`."""
    declared: set[str] = set()
    for item in tree.items:
        declared.update(item.fact(declared_names))
    own = declared - KEYWORDS
    tokens = []
    outline = []
    for item in tree.items:
        words = item.fact(_words_of)
        tokens.append(words.hashes)
        outline.append(item.fact(_outline, words.distinct & own))
    runs = runs_of(ngrams.TEXT, b"".join(tokens), ngrams.NORMAL_LENGTHS)
    runs += runs_of(ngrams.OUTLINE, b"".join(outline), ngrams.OUTLINE_LENGTHS)
    return union(runs + _piece_runs(tree))


def lexical_features_of_text(text: str) -> dict[Lexical, Hashes]:
    lines = _lines_of(text)
    if lines is None:
        return lexical_features(lex(text))
    # Offsets only serve to tell comments apart, and these lines have none.
    return lexical_features([token for line in lines for token in line.tokens])


def token_texts(tree: Node) -> tuple[str, ...]:
    found: list[str] = []
    for item in tree.items:
        found += item.fact(_words_of).texts
    return tuple(found)


def _text_runs(text: str) -> list[Hashes]:
    lines = _lines_of(text)
    if lines is None:
        return [runs for sequence in ngrams.text_sequences(lex(text)) for runs in sequence.runs]
    words = b"".join([line.text_hashes for line in lines])
    layout = b"".join([line.layout_hashes for line in lines])
    text_runs = runs_of(ngrams.TEXT, words, ngrams.WRITTEN_LENGTHS)
    return text_runs + runs_of(ngrams.LAYOUT, layout, ngrams.LAYOUT_LENGTHS)


def _lines_of(text: str) -> list[_Line] | None:
    """Gives None if the text must be read as a whole."""
    lines = []
    for written in _LINE.findall(text):
        line = _read_alone(written)
        if line is None:
            return None
        lines.append(line)
    return lines


@lru_cache(maxsize=1 << 12)
def _read_alone(line: str) -> _Line | None:
    """Gives None for a line whose features may depend on other lines, or theirs on it."""
    tokens = lex(line + "\n")
    ends_with_a_token = bool(tokens) and tokens[-1].end == len(line)
    if not ends_with_a_token or line.rstrip().endswith("\\") or _RAW_STRING_START.search(line):
        return None
    if any(token.kind is Kind.COMMENT for token in tokens):
        return None
    return _Line(tokens, hashed([token.text for token in tokens]), hashed(ngrams.layout_of(tokens)))


def _words_of(item: Node) -> _Words:
    words = texts(item)
    return _Words(words, frozenset(words), hashed(words))


def _outline(item: Node, own: frozenset[str]) -> bytes:
    return hashed([ngrams.BLANK if text in own else text for text in item.fact(_words_of).texts])


def _piece_runs(tree: Node) -> list[Hashes]:
    return runs_of(ngrams.PIECE, _piece_hashes(tree, "", ""), [1])


def _piece_hashes(node: Node, parent: str, grandparent: str) -> bytes:
    pieces = Pieces(node, parent, grandparent, is_shallow=True)
    parts = [hashed(pieces.paths + pieces.layouts + pieces.name_parts)]
    for statement in pieces.statements:
        parts.append(statement.node.fact(_piece_hashes, statement.parent, statement.grandparent))
    return b"".join(parts)
