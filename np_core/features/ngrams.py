"""A file as a set of hashed fragments: runs of tokens, shapes of names, and small pieces of its tree.

Only written syntax counts, never a type or a symbol, so a tree rewritten in memory gives the same set as
its printed text parsed again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from string import digits
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.tree import Kind, Node
from np_core.system.arrays import Hashes

# Changes whenever some file's features or fingerprint do; a model records the one that it was trained with.
FEATURE_VERSION = 2


MIN_SHINGLES = 30  # less is too little code to learn from or to judge
LAYOUT = "layout"  # the family whose texts are, in turn, the gap before a token and the token's class

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+")
_ASCII_WORDS = re.compile(r"[A-Za-z]+|[!-/:-@\[-`{-~]+")
_SHINGLE_TOKENS = 12
_BLANK = "NAME"
_LABELLED_BY_TEXT = (Kind.PUNCTUATION, Kind.PREFIX, Kind.POSTFIX, Kind.BINARY)
_KIND_LABELS = {kind: kind.name for kind in Kind if kind not in _LABELLED_BY_TEXT}


class NgramSequence(NamedTuple):
    """A sequence of texts. Each run of one of these lengths is a feature."""

    family: str
    texts: Sequence[str]
    lengths: Sequence[int]
    sources: Sequence[Node | Token]  # where each text comes from

    def runs(self) -> Iterator[Hashes]:
        """For each length, the feature that starts at each place."""
        return map(_shortened, _runs(self.family, self.texts, self.lengths))


def features_of(sequences: Iterable[NgramSequence]) -> Hashes:
    return _union(*(runs for sequence in sequences for runs in _runs(*sequence[:3])))


def normal_form_sequences(tree: Node) -> list[NgramSequence]:
    tokens = tree.tokens()
    return [
        NgramSequence("text", [token.text for token in tokens], range(1, 5), tokens),
        NgramSequence("outline", _outline(tokens), [4, 6], tokens),
        _tree_pieces(tree),
    ]


def strict_features(tree: Node) -> Hashes:
    """Canonical names count by role and by how they recur, since their numbers shift with any edit."""
    tokens = [token for token in tree.tokens() if not token.text.startswith("#include")]
    outline = _outline(tokens)
    roles = [
        token.text.rstrip(digits) if blank == _BLANK else blank
        for token, blank in zip(tokens, outline, strict=True)
    ]
    return _union(
        *_runs("recurring", list(_recurrences(tokens, outline, roles)), [1, 2, 3, 4, 5, 7, 10]),
        *_runs("outline", outline, [2, 4, 6, 8, 12]),
        *_runs(*_tree_pieces(tree, with_names=False)[:3]),
        *_runs("life", list(_lives(tokens, outline, roles)), [1]),
    )


def _recurrences(tokens: Sequence[Node], outline: Sequence[str], roles: Sequence[str]) -> Iterator[str]:
    """A name that repeats one of the last two is written as which."""
    last = before_last = ""
    for token, blank, role in zip(tokens, outline, roles, strict=True):
        yield (
            role
            if blank != _BLANK
            else "LAST"
            if token.text == last
            else "EARLIER"
            if token.text == before_last
            else role
        )
        if blank == _BLANK and token.text != last:
            last, before_last = token.text, last


def _lives(tokens: Sequence[Node], outline: Sequence[str], roles: Sequence[str]) -> Iterator[str]:
    """How each name starts, goes on and ends. That joins a loop's start, test and step again."""
    padded = ["", *outline, "", ""]
    lives: list[list[int]] = []
    current: dict[str, list[int]] = {}
    for place, token in enumerate(tokens):
        if outline[place] == _BLANK:
            if token.kind is Kind.DECLARED or token.text not in current:
                lives.append([])
                current[token.text] = lives[-1]
            current[token.text].append(place)
    for places in lives:
        uses = [f"{padded[place]} {padded[place + 2]}" for place in places]
        start = f"{roles[places[0]]} {uses[0]} {padded[places[0] + 3]}"
        opening, ending = "|".join(uses[1:2]), "|".join(uses[-2:])
        yield from (start, f"{start}..{uses[-1]}", f"{start}|{opening}", f"{start}|{opening}..{uses[-1]}")
        yield f"{start}|{opening}..{ending}"
        yield from map(">".join, pairwise(uses))


def written_sequences(written: Sequence[Token], tree: Node) -> list[NgramSequence]:
    """Adds what normalization erases: layout, comments and macros."""
    written = without_banners(written)
    code = [token for token in written if token.kind is not Kind.COMMENT]
    comments = (token for token in written if token.kind is Kind.COMMENT)
    words = [(word, comment) for comment in comments for word in _ASCII_WORDS.findall(comment.text)]
    layout = [part for token in written for part in (token.gap, _layout_class(token))]
    return [
        NgramSequence("text", [token.text for token in code], range(1, 4), code),
        NgramSequence(LAYOUT, layout, range(2, 6), [token for token in written for _ in range(2)]),
        NgramSequence("comment", [word for word, _ in words], [1, 2], [comment for _, comment in words]),
        _tree_pieces(tree),
    ]


def shingles(tree: Node) -> Hashes:
    """Long runs with the file's own names blanked: what a copy keeps through renaming and small edits."""
    tokens = [token for token in tree.tokens() if token.kind is not Kind.DIRECTIVE]
    return _union(*_runs("shingle", _outline(tokens), [max(1, min(_SHINGLE_TOKENS, len(tokens)))]))


def _outline(tokens: Sequence[Node]) -> list[str]:
    own = {token.text for token in tokens if token.kind is Kind.DECLARED} - KEYWORDS
    return [_BLANK if token.text in own else token.text for token in tokens]


def _layout_class(token: Token) -> str:
    if token.kind is Kind.COMMENT:
        return token.text[:2]
    return token.text if token.kind is Kind.PUNCTUATION or token.text in KEYWORDS else token.kind.name


def _tree_pieces(tree: Node, with_names: bool = True) -> NgramSequence:
    pieces: list[str] = []
    sources: list[Node] = []
    stack = [(tree, _label(tree), "", "")] if tree.items else []
    while stack:
        node, label, parent, grandparent = stack.pop()
        labels = [_KIND_LABELS.get(item.kind) or _label(item) for item in node.items]
        pieces.append(f"{grandparent}>{parent}>{label}")
        sources.append(node)
        if with_names or node is not tree:
            pieces.append(f"{label}:{' '.join(labels[:8])}")
            sources.append(node)
        for item, item_label in zip(node.items, labels, strict=True):
            if item.items:
                stack.append((item, item_label, label, parent))
            elif with_names and item_label == "DECLARED":
                pieces += _name_pieces(item.text, parent)
                sources += [item] * (len(pieces) - len(sources))
    return NgramSequence("piece", pieces, [1], sources)


def _label(node: Node) -> str:
    if node.text:
        return node.text
    if node.kind is Kind.PREFIX:
        return node.items[0].text + "_"
    return _KIND_LABELS.get(node.kind) or node.items[1].text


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


def _shortened(runs: NDArray[np.uint64]) -> Hashes:
    return (runs >> np.uint64(32)).astype(np.uint32)


def _union(*parts: NDArray[np.uint64]) -> Hashes:
    hashes = np.sort(_shortened(np.concatenate(parts)))
    return np.compress(np.diff(hashes, prepend=-1) != 0, hashes)
