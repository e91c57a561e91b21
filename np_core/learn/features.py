"""A file as a set of hashed fragments: runs of tokens, shapes of names, and small pieces of its tree.

Only written syntax counts, never a type or a symbol, so a tree rewritten in memory gives the same set as
its printed text parsed again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.tree import Kind, Node

# Changes whenever some file's features or fingerprint do; a model records the one that it was trained with.
FEATURE_VERSION = 1

Hashes = NDArray[np.uint32]  # sorted, without repeats

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+")
_ASCII_WORDS = re.compile(r"[A-Za-z]+|[!-/:-@\[-`{-~]+")
_SHINGLE_TOKENS = 12


def normal_form_features(tree: Node) -> Hashes:
    tokens = tree.tokens()
    texts = [token.text for token in tokens]
    return _union(
        *_runs("text", texts, range(1, 5)),
        *_runs("outline", _outline(tokens), [4, 6]),
        *_runs("piece", list(_tree_pieces(tree)), [1]),
    )


def written_features(written: Sequence[Token], tree: Node) -> Hashes:
    """Adds what normalization erases: layout, comments and macros."""
    code = [token for token in written if token.kind is not Kind.COMMENT]
    comments = (token.text for token in written if token.kind is Kind.COMMENT)
    layout = [part for token in written for part in (token.gap, _layout_class(token))]
    return _union(
        *_runs("text", [token.text for token in code], range(1, 4)),
        *_runs("layout", layout, range(2, 6)),
        *_runs("comment", [word for comment in comments for word in _ASCII_WORDS.findall(comment)], [1, 2]),
        *_runs("piece", list(_tree_pieces(tree)), [1]),
    )


def shingles(tree: Node) -> Hashes:
    """Long runs with the file's own names blanked: what a copy keeps through renaming and small edits."""
    tokens = [token for token in tree.tokens() if token.kind is not Kind.DIRECTIVE]
    return _union(*_runs("shingle", _outline(tokens), [max(1, min(_SHINGLE_TOKENS, len(tokens)))]))


def _outline(tokens: Sequence[Node]) -> list[str]:
    own = {token.text for token in tokens if token.kind is Kind.DECLARED} - KEYWORDS
    return ["NAME" if token.text in own else token.text for token in tokens]


def _layout_class(token: Token) -> str:
    if token.kind is Kind.COMMENT:
        return token.text[:2]
    return token.text if token.kind is Kind.PUNCTUATION or token.text in KEYWORDS else token.kind.name


def _tree_pieces(tree: Node) -> Iterator[str]:
    stack = [(tree, "", "")]
    while stack:
        node, parent, grandparent = stack.pop()
        if node.kind is Kind.DECLARED:
            yield from _name_pieces(node.text, grandparent)
        elif node.items:
            label = _label(node)
            yield f"{grandparent}>{parent}>{label}"
            yield f"{label}:{' '.join([_label(item) for item in node.items[:8]])}"
            stack += [(item, label, parent) for item in node.items]


def _label(node: Node) -> str:
    if node.kind in (Kind.BINARY, Kind.POSTFIX):
        return node.items[1].text
    if node.kind is Kind.PREFIX:
        return node.items[0].text + "_"
    return node.text if node.kind is Kind.PUNCTUATION else str(node.kind.name)


@lru_cache(maxsize=1 << 14)
def _name_pieces(name: str, place: str) -> tuple[str, ...]:
    shape = re.sub(r"\d+", "0", re.sub(r"[a-z]{2,}", "aa", re.sub(r"[A-Z]{2,}", "AA", name)))
    shape = re.sub(r"[A-Z]", "A", re.sub(r"[a-z]", "a", shape))
    parts = (f"part {part.lower()}" for part in _NAME_PARTS.findall(name))
    return (f"{place} named {name}", f"{place} shaped {shape}", f"length {min(len(name), 12)}", *parts)


@lru_cache(maxsize=1 << 17)
def _hash(text: str) -> int:
    # Text outside ASCII depends on the file's encoding, which is no part of anyone's style.
    return crc32(text.encode("ascii", "ignore"))


def _runs(family: str, texts: Sequence[str], lengths: Iterable[int]) -> Iterator[NDArray[np.uint64]]:
    singles = np.fromiter(map(_hash, texts), np.uint64, len(texts))
    runs = np.full(len(texts) + 1, _hash(family), np.uint64)
    for length in range(1, max(lengths) + 1):
        runs = (runs[:-1] ^ singles[length - 1 :]) * _MULTIPLIER
        runs ^= runs >> np.uint64(29)
        if length in lengths:
            yield runs


def _union(*parts: NDArray[np.uint64]) -> Hashes:
    hashes = np.sort((np.concatenate(parts) >> np.uint64(32)).astype(np.uint32))
    return np.compress(np.diff(hashes, prepend=-1) != 0, hashes)
