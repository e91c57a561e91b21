"""A file as a set of hashed fragments: runs of tokens, shapes of names, and small pieces of its tree.

Only written syntax counts, never a type or a symbol, so a tree rewritten in memory gives the same set as
its printed text parsed again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from string import digits
from zlib import crc32

import numpy as np

from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.tree import LOOPS, Kind, Node
from np_core.system.arrays import Hashes

# Changes whenever some file's features or fingerprint do; a model records the one that it was trained with.
FEATURE_VERSION = 3

SHINGLE_TOKENS = 12
MIN_SHINGLES = 30  # less is too little code to learn from or to judge
TEXT, COMMENT = "text", "comment"
LAYOUT = "layout"  # the family whose texts are, in turn, the gap before a token and the token's class

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FOLD, _HALF = np.uint64(29), np.uint64(32)
NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+")
ASCII_WORDS = re.compile(r"[A-Za-z]+|[!-/:-@\[-`{-~]+")
_STREAMS = ("cin", "cout", "cerr")
_BLANK = "NAME"
_LABELLED_BY_TEXT = (Kind.PUNCTUATION, Kind.PREFIX, Kind.POSTFIX, Kind.BINARY)
_KIND_LABELS = {kind: "" if kind in _LABELLED_BY_TEXT else kind.name for kind in Kind}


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
        NgramSequence(TEXT, [token.text for token in tokens], range(1, 5), tokens),
        NgramSequence("outline", _outline(tokens), [4, 6], tokens),
        *(_remembered_pieces(tree) if remember else _tree_pieces(tree)),
    ]


def strict_features(tree: Node) -> Hashes:
    """Canonical names count only by role, since their numbers shift with any edit."""
    tokens = [token for token in tree.tokens() if not token.text.startswith("#include")]
    outline = _outline(tokens)
    names = {place: tokens[place] for place, text in enumerate(outline) if text == _BLANK}
    sequences = [
        NgramSequence("outline", outline, [2, 4, 6, 8, 12]),
        NgramSequence("sort", [_sort_of(token.text) for token in tokens], range(1, 5)),
        NgramSequence("life", list(set(_lives(outline, names))), [1]),
        NgramSequence("plan", [step for step, _ in groupby(_plan(tree, 0))], range(1, 5)),
    ]
    return features_of(sequences)


@lru_cache(maxsize=1 << 12)
def _sort_of(text: str) -> str:
    """A name without its number, and a number as its habit: 105 and 200005 are both round plus 5."""
    if not text[0].isdigit():
        return text.rstrip(digits) if text[0].isalpha() else text
    if not text.isdigit():
        return re.sub(r"\d+", "0", text)
    if len(text) == 1:
        return text if text < "3" else "digit"
    if spare := re.fullmatch(r"[1-9]0+(\d{0,2})", text) if len(text) > 2 else None:
        return f"round plus {spare[1]}"
    if len(set(text)) == 1:
        return "repeated"
    return "power of two" if int(text[:30]).bit_count() == 1 else text[1:] if len(text) <= 3 else text


def _plan(node: Node, depth: int) -> Iterator[str]:
    """The two outermost levels of loops, with the input and output in them."""
    for item in node.items:
        if item.kind in LOOPS:
            yield f"{depth} {'' if depth else ' '.join(_sort_of(it.text) for it in item.head.tokens())}"
            yield from () if depth else _plan(item.body, 1) if item.body.kind is Kind.BLOCK else ()
        elif item.kind is Kind.STATEMENT and item.contains(*_STREAMS):
            start = [_sort_of(token.text) for token in item.tokens()[:3]]
            yield f"{depth} {start[:1] if start[0] == 'cin' else start}"
        elif item.items and not item.is_expression:
            yield from _plan(item, depth)


def _lives(outline: list[str], names: dict[int, Node]) -> Iterator[str]:
    """How each name starts, goes on and ends. That joins a loop's start, test and step again."""
    padded = ["", *outline, "", ""]
    lives: list[list[int]] = []
    current: dict[str, list[int]] = {}
    for place, name in names.items():
        if name.kind is Kind.DECLARED or name.text not in current:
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
    pieces = _remembered_pieces(tree) if remember else _tree_pieces(tree)
    return [*text_sequences(written), *pieces]


def text_sequences(written: Sequence[Token]) -> list[NgramSequence]:
    """Lists the runs of tokens, of layout and of comments' words, which need no parse."""
    written = without_banners(written)
    code = [token for token in written if token.kind is not Kind.COMMENT]
    comments = (token for token in written if token.kind is Kind.COMMENT)
    words = [(word, comment) for comment in comments for word in ASCII_WORDS.findall(comment.text)]
    layout = [part for token in written for part in (token.gap, layout_class(token))]
    return [
        NgramSequence(TEXT, [token.text for token in code], range(1, 4), code),
        NgramSequence(LAYOUT, layout, range(2, 6), [it for token in written for it in (token, token)]),
        NgramSequence(COMMENT, [word for word, _ in words], [1, 2], [comment for _, comment in words]),
    ]


def text_shingles(written: Sequence[Token]) -> Hashes:
    """Gives the long runs of tokens as they are written, by which a file is known without a parse."""
    code = [token.text for token in written if token.kind is not Kind.COMMENT]
    length = max(1, min(SHINGLE_TOKENS, len(code)))
    return features_of([NgramSequence("shingle", code, [length])])


def shingles(tree: Node) -> Hashes:
    """Long runs with the file's own names blanked: what a copy keeps through renaming and small edits."""
    return features_of([shingle_sequence(tree)])


def shingle_sequence(tree: Node) -> NgramSequence:
    directive = Kind.DIRECTIVE
    tokens = [token for token in tree.tokens() if token.kind is not directive]
    return NgramSequence("shingle", _outline(tokens), [max(1, min(SHINGLE_TOKENS, len(tokens)))], tokens)


def _outline(tokens: Sequence[Node]) -> list[str]:
    own = {token.text for token in tokens if token.kind is Kind.DECLARED} - KEYWORDS
    return [_BLANK if token.text in own else token.text for token in tokens]


def layout_class(token: Token) -> str:
    if token.kind is Kind.COMMENT:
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


def _tree_pieces(tree: Node, above: str = "") -> list[NgramSequence]:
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
            elif item.kind is Kind.DECLARED:
                declared.append((item, parent))
        constructs.append(node)
        paths.append(f"{grandparent}>{parent}>{label}")
        layouts.append(f"{label}:{' '.join(labels[:8])}")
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
    parts = (f"part {part.lower()}" for part in NAME_PARTS.findall(name))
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
