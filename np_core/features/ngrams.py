"""A file as a set of hashed fragments: runs of tokens, shapes of names, and small pieces of its tree.

Only written syntax counts, never a type or a symbol, so a tree rewritten in memory gives the same set as
its printed text parsed again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from string import digits
from zlib import crc32

import numpy as np

from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.tree import Kind, Node
from np_core.system.arrays import Hashes

# Changes whenever some file's features or fingerprint do; a model records the one that it was trained with.
FEATURE_VERSION = 2

MIN_SHINGLES = 30  # less is too little code to learn from or to judge
LAYOUT = "layout"  # the family whose texts are, in turn, the gap before a token and the token's class

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FOLD, _HALF = np.uint64(29), np.uint64(32)
_NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+")
_ASCII_WORDS = re.compile(r"[A-Za-z]+|[!-/:-@\[-`{-~]+")
_SHINGLE_TOKENS = 12
_BLANK = "NAME"
_LABELLED_BY_TEXT = (Kind.PUNCTUATION, Kind.PREFIX, Kind.POSTFIX, Kind.BINARY)
_KIND_LABELS = {kind: "" if kind in _LABELLED_BY_TEXT else kind.name for kind in Kind}
_COMMENT, _DECLARED = Kind.COMMENT, Kind.DECLARED  # an enum's members are slow to look up for each token


class NgramSequence:
    """A sequence of texts, with where each comes from. Each run of one of these lengths is a feature."""

    def __init__(
        self, family: str, texts: Sequence[str], lengths: Sequence[int], sources: Sequence[Node | Token] = ()
    ) -> None:
        self.family, self.lengths, self.sources = family, lengths, sources
        self.runs = list(_runs(family, texts, lengths))  # by length, the feature that starts at each place


def features_of(sequences: Iterable[NgramSequence]) -> Hashes:
    hashes = np.sort(np.concatenate([runs for sequence in sequences for runs in sequence.runs]))
    return np.concatenate([hashes[:1], hashes[1:].compress(hashes[1:] != hashes[:-1])])


def normal_form_sequences(tree: Node, remember: bool = False) -> list[NgramSequence]:
    tokens = tree.tokens()
    return [
        NgramSequence("text", [token.text for token in tokens], range(1, 5), tokens),
        NgramSequence("outline", _outline(tokens), [4, 6], tokens),
        *(_remembered_pieces(tree) if remember else _tree_pieces(tree)),
    ]


def strict_features(tree: Node) -> Hashes:
    """Canonical names count by role and by how they recur, since their numbers shift with any edit."""
    tokens = [token for token in tree.tokens() if not token.text.startswith("#include")]
    outline = _outline(tokens)
    names = {place: tokens[place] for place, text in enumerate(outline) if text == _BLANK}
    sequences = [
        NgramSequence("recurring", _recurrences(outline, names), [1, 2, 3, 4, 5, 7, 10]),
        NgramSequence("outline", outline, [2, 4, 6, 8, 12]),
        *_tree_pieces(tree, with_names=False),
        NgramSequence("life", list(set(_lives(outline, names))), [1]),
    ]
    return features_of(sequences)


def _recurrences(outline: list[str], names: dict[int, Node]) -> list[str]:
    """A name that repeats one of the last two is written as which, and any other as its role."""
    texts, last, before_last = outline.copy(), "", ""
    for place, name in names.items():
        if name.text == last:
            texts[place] = "LAST"
        else:
            texts[place] = "EARLIER" if name.text == before_last else name.text.rstrip(digits)
            last, before_last = name.text, last
    return texts


def _lives(outline: list[str], names: dict[int, Node]) -> Iterator[str]:
    """How each name starts, goes on and ends. That joins a loop's start, test and step again."""
    padded = ["", *outline, "", ""]
    lives: list[list[int]] = []
    current: dict[str, list[int]] = {}
    for place, name in names.items():
        if name.kind is _DECLARED or name.text not in current:
            lives.append([])
            current[name.text] = lives[-1]
        current[name.text].append(place)
    for places in lives:
        uses = [f"{padded[place]} {padded[place + 2]}" for place in places]
        start = f"{names[places[0]].text.rstrip(digits)} {uses[0]} {padded[places[0] + 3]}"
        opening, ending = "|".join(uses[1:2]), "|".join(uses[-2:])
        yield from (start, f"{start}..{uses[-1]}", f"{start}|{opening}", f"{start}|{opening}..{uses[-1]}")
        yield f"{start}|{opening}..{ending}"
        yield from map(">".join, pairwise(uses))


def written_sequences(written: Sequence[Token], tree: Node, remember: bool = False) -> list[NgramSequence]:
    """Adds what normalization erases: layout, comments and macros."""
    written = without_banners(written)
    code = [token for token in written if token.kind is not _COMMENT]
    comments = (token for token in written if token.kind is _COMMENT)
    words = [(word, comment) for comment in comments for word in _ASCII_WORDS.findall(comment.text)]
    layout = [part for token in written for part in (token.gap, _layout_class(token))]
    return [
        NgramSequence("text", [token.text for token in code], range(1, 4), code),
        NgramSequence(LAYOUT, layout, range(2, 6), [it for token in written for it in (token, token)]),
        NgramSequence("comment", [word for word, _ in words], [1, 2], [comment for _, comment in words]),
        *(_remembered_pieces(tree) if remember else _tree_pieces(tree)),
    ]


def shingles(tree: Node) -> Hashes:
    """Long runs with the file's own names blanked: what a copy keeps through renaming and small edits."""
    directive = Kind.DIRECTIVE
    outline = _outline([token for token in tree.tokens() if token.kind is not directive])
    return features_of([NgramSequence("shingle", outline, [max(1, min(_SHINGLE_TOKENS, len(outline)))])])


def _outline(tokens: Sequence[Node]) -> list[str]:
    own = {token.text for token in tokens if token.kind is _DECLARED} - KEYWORDS
    return [_BLANK if token.text in own else token.text for token in tokens]


def _layout_class(token: Token) -> str:
    if token.kind is _COMMENT:
        return token.text[:2]
    return token.text if token.text in KEYWORDS else _KIND_LABELS[token.kind] or token.text


def _remembered_pieces(tree: Node) -> list[NgramSequence]:
    """The same features without their sources. Each item of the root keeps its own for the next tree."""
    root = _label(tree)
    labels = [_KIND_LABELS[item.kind] or item.text or _label(item) for item in tree.items[:8]]
    own = NgramSequence("piece", [f">>{root}", f"{root}:{' '.join(labels)}"] * bool(labels), [1])
    return [own, *(item.fact(_item_pieces, root) for item in tree.items if item.items)]


def _item_pieces(item: Node, root: str) -> NgramSequence:
    pieces = NgramSequence("piece", [], [1])
    pieces.runs = [features_of(_tree_pieces(item, above=root))]
    return pieces


def _tree_pieces(tree: Node, with_names: bool = True, above: str = "") -> list[NgramSequence]:
    """Each construct under its ancestors and over its items, and each declared name."""
    constructs, paths, layouts, declared = [], [], [], []
    stack = [(tree, _label(tree), above, "")] if tree.items else []
    while stack:
        node, label, parent, grandparent = stack.pop()
        labels = []
        for item in node.items:
            item_label = _KIND_LABELS[item.kind] or item.text or _label(item)
            labels.append(item_label)
            if item.items:
                stack.append((item, item_label, label, parent))
            elif item.kind is _DECLARED:
                declared.append((item, parent))
        constructs.append(node)
        paths.append(f"{grandparent}>{parent}>{label}")
        layouts.append(f"{label}:{' '.join(labels[:8])}")
    if not with_names:
        return [NgramSequence("piece", list({*paths, *layouts[1:]}), [1])]
    named = [(piece, name) for name, place in declared for piece in _name_pieces(name.text, place)]
    return [
        NgramSequence("piece", paths, [1], constructs),
        NgramSequence("piece", layouts, [1], constructs),
        NgramSequence("piece", [piece for piece, _ in named], [1], [name for _, name in named]),
    ]


def _label(node: Node) -> str:
    """A construct's kind, or its operator."""
    if node.kind is Kind.PREFIX:
        return node.first.text + "_"
    return _KIND_LABELS[node.kind] or node.items[1].text


@lru_cache(maxsize=1 << 14)
def _name_pieces(name: str, place: str) -> tuple[str, ...]:
    shape = re.sub(r"\d+", "0", re.sub(r"[a-z]{2,}", "aa", re.sub(r"[A-Z]{2,}", "AA", name)))
    shape = re.sub(r"[A-Z]", "A", re.sub(r"[a-z]", "a", shape))
    parts = (f"part {part.lower()}" for part in _NAME_PARTS.findall(name))
    return (f"{place} named {name}", f"{place} shaped {shape}", f"length {min(len(name), 12)}", *parts)


def _runs(family: str, texts: Sequence[str], lengths: Sequence[int]) -> Iterator[Hashes]:
    # Text outside ASCII depends on the file's encoding, which is no part of anyone's style.
    encoded = "\0".join(texts).encode("ascii", "ignore").split(b"\0")  # no file with a NUL is parsed
    singles = np.fromiter(map(crc32, encoded), np.uint64, len(texts))
    runs = np.full(len(texts) + 1, crc32(family.encode()), np.uint64)
    for length in range(1, max(lengths) + 1):
        runs = (runs[:-1] ^ singles[length - 1 :]) * _MULTIPLIER
        runs ^= runs >> _FOLD
        if length in lengths:
            yield (runs >> _HALF).astype(np.uint32)
