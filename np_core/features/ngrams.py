"""A file as a set of hashed fragments: runs of tokens, shapes of names, and small pieces of its tree.

Only written syntax counts, never a type or a symbol, so a tree rewritten in memory gives the same set as
its printed text parsed again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from string import digits
from typing import Final

from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.tree import LOOPS, Kind, Node
from np_core.features.hashing import hashed, runs_of
from np_core.features.pieces import KIND_LABELS, Pieces
from np_core.system.arrays import Hashes, union

# Changes whenever some file's features or fingerprint do; a model records the one that it was trained with.
FEATURE_VERSION = 3

SHINGLE_TOKENS = 12
MIN_SHINGLES = 30  # less is too little code to learn from or to judge
TEXT = "text"
COMMENT = "comment"
LAYOUT = "layout"  # the family whose texts are, in turn, the gap before a token and the token's class
OUTLINE = "outline"  # the family in which the file's own names are blanked
PIECE = "piece"
BLANK: Final = "NAME"
WRITTEN_LENGTHS = (1, 2, 3)
LAYOUT_LENGTHS = (2, 3, 4, 5)
NORMAL_LENGTHS = (1, 2, 3, 4)
OUTLINE_LENGTHS = (4, 6)

ASCII_WORDS = re.compile(r"[A-Za-z]+|[!-/:-@\[-`{-~]+")
_STREAMS: Final = ("cin", "cout", "cerr")


class NgramSequence:
    """A sequence of texts, with where each comes from. Each run of one of these lengths is a feature."""

    def __init__(
        self, family: str, texts: Sequence[str], lengths: Sequence[int], sources: Sequence[Node | Token] = ()
    ) -> None:
        self.family = family
        self.lengths = lengths
        self.sources = sources
        # By length, the feature that starts at each place.
        self.runs = runs_of(family, hashed(texts), lengths)


def features_of(sequences: Iterable[NgramSequence]) -> Hashes:
    return union([runs for sequence in sequences for runs in sequence.runs])


def normal_form_sequences(tree: Node) -> list[NgramSequence]:
    tokens = tree.tokens()
    return [
        NgramSequence(TEXT, [token.text for token in tokens], NORMAL_LENGTHS, tokens),
        NgramSequence(OUTLINE, _outline(tokens), OUTLINE_LENGTHS, tokens),
        *_piece_sequences(tree),
    ]


def strict_features(tree: Node) -> Hashes:
    """Canonical names count only by role, since their numbers shift with any edit."""
    tokens = [token for token in tree.tokens() if not token.text.startswith("#include")]
    outline = _outline(tokens)
    names = {place: tokens[place] for place, text in enumerate(outline) if text == BLANK}
    sequences = [
        NgramSequence(OUTLINE, outline, [2, 4, 6, 8, 12]),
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
            yield f"{depth} {'' if depth else ' '.join(_sort_of(token.text) for token in item.head.tokens())}"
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
        opening = "|".join(uses[1:2])
        ending = "|".join(uses[-2:])
        yield from (start, f"{start}..{uses[-1]}", f"{start}|{opening}", f"{start}|{opening}..{uses[-1]}")
        yield f"{start}|{opening}..{ending}"
        yield from map(">".join, pairwise(uses))


def written_sequences(written: Sequence[Token], tree: Node) -> list[NgramSequence]:
    """Adds what normalization erases: layout, comments and macros."""
    return text_sequences(written) + _piece_sequences(tree)


def text_sequences(written: Sequence[Token]) -> list[NgramSequence]:
    """Lists the runs of tokens, of layout and of comments' words, which need no parse."""
    tokens = without_banners(written)
    code: list[Token] = []
    words: list[str] = []
    word_sources: list[Token] = []
    layout_sources: list[Token] = []
    for token in tokens:
        layout_sources.append(token)  # once for its gap, and once for its class
        layout_sources.append(token)
        if token.kind is not Kind.COMMENT:
            code.append(token)
            continue
        for word in ASCII_WORDS.findall(token.text):
            words.append(word)
            word_sources.append(token)
    return [
        NgramSequence(TEXT, [token.text for token in code], WRITTEN_LENGTHS, code),
        NgramSequence(LAYOUT, layout_of(tokens), LAYOUT_LENGTHS, layout_sources),
        NgramSequence(COMMENT, words, [1, 2], word_sources),
    ]


def layout_of(tokens: Sequence[Token]) -> list[str]:
    """Lists each token's gap and then its class."""
    layout = []
    for token in tokens:
        layout.append(token.gap)
        layout.append(layout_class(token))
    return layout


def text_shingles(written: Sequence[Token]) -> Hashes:
    """Gives the long runs of tokens as they are written, by which a file is known without a parse."""
    code = [token.text for token in written if token.kind is not Kind.COMMENT]
    length = max(1, min(SHINGLE_TOKENS, len(code)))
    return features_of([NgramSequence("shingle", code, [length])])


def shingles(tree: Node) -> Hashes:
    """Long runs with the file's own names blanked: what a copy keeps through renaming and small edits."""
    return features_of([shingle_sequence(tree)])


def shingle_sequence(tree: Node) -> NgramSequence:
    tokens = [token for token in tree.tokens() if token.kind is not Kind.DIRECTIVE]
    return NgramSequence("shingle", _outline(tokens), [max(1, min(SHINGLE_TOKENS, len(tokens)))], tokens)


def _outline(tokens: Sequence[Node]) -> list[str]:
    own = {token.text for token in tokens if token.kind is Kind.DECLARED} - KEYWORDS
    return [BLANK if token.text in own else token.text for token in tokens]


def layout_class(token: Token) -> str:
    if token.kind is Kind.COMMENT:
        return token.text[:2]
    return token.text if token.text in KEYWORDS else KIND_LABELS[token.kind] or token.text


def _piece_sequences(tree: Node) -> list[NgramSequence]:
    pieces = Pieces(tree)
    return [
        NgramSequence(PIECE, pieces.paths, [1], pieces.constructs),
        NgramSequence(PIECE, pieces.layouts, [1], pieces.constructs),
        NgramSequence(PIECE, pieces.name_parts, [1], pieces.names),
    ]
