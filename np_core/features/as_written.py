"""A file as it is written, in the two views by which a plain copy is found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.tree import Kind
from np_core.features.ngrams import ASCII_WORDS, NgramSequence, features_of, layout_class
from np_core.system.arrays import Hashes

_RECENT_NAMES: Final = 4


@dataclass(frozen=True)
class Wording:
    tokens: Hashes  # runs that survive new names, strings and layout
    oddities: Hashes  # runs of names, strings, comments and spacing

    @classmethod
    def of(cls, written: Sequence[Token]) -> "Wording":
        tokens = without_banners(written)
        comments = [token for token in tokens if token.kind is Kind.COMMENT]
        code = [token for token in tokens if token.kind is not Kind.COMMENT]
        words = [word for comment in comments for word in ASCII_WORDS.findall(comment.text)]
        oddities = [
            NgramSequence("named", [token.text for token in code], [3]),
            NgramSequence("comment", words, [3]),
            NgramSequence("spaced", [_spaced(token) for token in tokens], [5]),
        ]
        blanked = NgramSequence("blanked", _blanked(code), [6, 12])
        return cls(features_of([blanked]), features_of(oddities))


def _blanked(code: Sequence[Token]) -> list[str]:
    """Replaces each name by how many other names came since its last use, which renaming leaves as it is."""
    texts = []
    recent: list[str] = []
    for token in code:
        if token.kind is Kind.STRING:
            texts.append('""')
        elif token.kind is not Kind.WORD or token.text in KEYWORDS:
            texts.append(token.text)
        elif token.text in recent:
            texts.append(f"name {recent.index(token.text)}")
            recent.remove(token.text)
            recent.insert(0, token.text)
        else:
            texts.append("name")
            recent = [token.text, *recent[: _RECENT_NAMES - 1]]
    return texts


def _spaced(token: Token) -> str:
    """Indentation is left out, since editors change it."""
    gap = "\n" * token.gap.count("\n") or token.gap
    return gap + layout_class(token)
