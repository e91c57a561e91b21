"""Cuts text into the pieces that names are made of, and spells each without its case and accents."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from np_core.corpus.spellings import folded

LOST = "\ufffd"  # stands for a letter that a file's encoding does not give away

# Over the classes of `_CharacterClasses`.
_PIECE = re.compile(r"x*U[Ux]*(?![lx])|U?[lx]+|d+|c")
_CLASS_OF_CATEGORY = {"Lu": "U", "Lt": "U", "Ll": "l", "Mn": "l", "Mc": "l", "Nd": "d", "Lo": "c", "So": "c"}
_GARBLED = re.compile(
    r"""[\ud800-\udfff]  # a byte that is not UTF-8
    | [ÃÄÅ][\x80-\xbf\u0152-\u02dc\u2013-\u2122]  # UTF-8 that was once read as Windows-1252
    | \\x[89a-fA-F][0-9a-fA-F] | \\u0[01][0-9a-fA-F]{2} | \\[23][0-7]{2}
    | %[Cc][2-5]%[89ABab][0-9A-Fa-f]""",
    re.VERBOSE,
)
# Unicode does not take these for plain letters with an accent.
_PLAIN = str.maketrans(
    {"\u0131": "i", "ł": "l", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ħ": "h"}
)


class Piece(NamedTuple):
    """A word, a number, a part of a word that a capital starts, or a character that has no case."""

    start: int
    end: int
    spelling: str


class _CharacterClasses(dict[int, str]):
    """Upper case, lower case or accent, lost, digit, or a character that may be a word by itself."""

    def __missing__(self, code: int) -> str:
        self[code] = _CLASS_OF_CATEGORY.get(unicodedata.category(chr(code)), " ")
        return self[code]


_CLASSES = _CharacterClasses({ord(LOST): "x"})


def pieces_of(text: str) -> list[Piece]:
    marked = _GARBLED.sub(lambda found: LOST * len(found[0]), text)
    spans = (found.span() for found in _PIECE.finditer(marked.translate(_CLASSES)))
    return [Piece(start, end, _spelled(marked[start:end])) for start, end in spans]


def spelling_of(text: str) -> str:
    return "".join(piece.spelling for piece in pieces_of(text))


def words_of(text: str) -> list[str]:
    """The spellings of its pieces. Characters without case that stand together are one word."""
    words: list[str] = []
    for piece in pieces_of(text):
        if piece.start and is_caseless(text[piece.start - 1 : piece.start + 1]):
            words[-1] += piece.spelling
        else:
            words.append(piece.spelling)
    return words


def is_caseless(text: str) -> bool:
    return set(text.translate(_CLASSES)) == {"c"}


@lru_cache(maxsize=1 << 16)
def _spelled(piece: str) -> str:
    return unicodedata.normalize("NFC", folded(piece).translate(_PLAIN))
