"""The ways in which people's names get written, and where a text has one of them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from np_core.corpus.spellings import split_number
from np_core.reporting.letters import LOST, Piece, is_caseless, pieces_of, words_of
from np_core.reporting.plain_words import LABEL_WORDS, WORK_WORDS

_JOINT = re.compile("[ _.,'\u2019-]{0,2}")
_SHORTEST_WORD = 2
_SHORTEST_NUMBER = 5
_SHORTEST_HALF = 3  # of a name whose two parts were run together
_SURE_HALF = 5  # letters; a shorter one is often a word by chance
_SURE_INSIDE = 6  # letters; "chen" is in "kitchen" and "allen" in "challenge"
_LONGEST_PIECE = 60  # letters; what is longer is data
_ENDINGS = frozenset({"s", "e", "y", "es", "ed", "er", "ly", "al", "ing"})  # victory is not Victor

_RESPELLINGS = (
    str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"}),
    str.maketrans({"Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "Ø": "Oe", "Å": "Aa", "Đ": "Dj"}),
)
_TURKISH_AS_WESTERN = str.maketrans("\u0131İşŞğĞ", "ýÝþÞðÐ")  # the same bytes in Windows-1254 and 1252
_WRITTEN_OUT_UMLAUT = re.compile(r"(?i)(?<=[aou])e(?=[a-z]{3})")
_STRAY_BYTE = re.compile(r"\\x([89a-f][0-9a-f])")  # as an author's name has one from a folder's


class Extent(IntEnum):
    """How much of a name a spelling is. Of two names that share a spelling, the one with more has it."""

    HALF = 0  # a guess at a part, where the name is one word
    PART = 1
    WHOLE = 2
    FULL = 3  # a whole name of several words, which can be nothing else


class Mention(NamedTuple):
    start: int
    end: int
    spelling: str
    people: frozenset[str]
    extent: Extent


@dataclass
class _Meaning:
    extent: Extent
    people: set[str] = field(default_factory=set)
    cuts: set[int] = field(default_factory=set)  # the places between its words


class Spellings:
    def __init__(self, people: Mapping[str, str]) -> None:
        """`people` says, for each name, who is called by it."""
        self._meanings: dict[str, _Meaning] = {}
        for name, person in people.items():
            for variant in _variants(name):
                for words, extent in _forms(variant):
                    self._add(words, extent, person)
        self._starts = {spelling[:end] for spelling in self._meanings for end in range(len(spelling) + 1)}
        self._restored = cache(self._restore)
        self._inside = cache(self._names_inside)

    def mentions(self, text: str) -> Iterator[Mention]:
        """They may overlap."""
        pieces = [self._readable(piece) for piece in pieces_of(text)]
        for first, piece in enumerate(pieces):
            if piece.spelling in self._starts:
                yield from self._starting_at(text, pieces, first)
            for spelling in self._inside(piece.spelling):
                yield self._mention(piece.start, piece.end, spelling)._replace(extent=Extent.PART)
            if text.endswith(("\\n", "\\t"), 0, piece.start + 1) and piece.spelling[1:] in self._meanings:
                yield self._mention(piece.start + 1, piece.end, piece.spelling[1:])

    def is_start(self, spelling: str) -> bool:
        return spelling in self._starts

    def _add(self, words: Sequence[str], extent: Extent, person: str) -> None:
        spelling = "".join(words)
        if len(spelling) < (_SHORTEST_NUMBER if spelling.isdigit() else _SHORTEST_WORD):
            return
        meaning = self._meanings.get(spelling)
        if meaning is None or meaning.extent < extent:
            meaning = self._meanings[spelling] = _Meaning(extent)
        if meaning.extent == extent:
            meaning.people.add(person)
            meaning.cuts.update(accumulate(map(len, words)))

    def _mention(self, start: int, end: int, spelling: str) -> Mention:
        meaning = self._meanings[spelling]
        return Mention(start, end, spelling, frozenset(meaning.people), meaning.extent)

    def _starting_at(self, text: str, pieces: Sequence[Piece], first: int) -> Iterator[Mention]:
        spelling = ""
        for last in range(first, len(pieces)):
            spelling += pieces[last].spelling
            if spelling not in self._starts:
                return
            if last > first and not _JOINT.fullmatch(text, pieces[last - 1].end, pieces[last].start):
                return
            meaning = self._meanings.get(spelling)
            if meaning and _is_cut_like_a_name(text, pieces[first : last + 1], meaning.cuts):
                yield self._mention(pieces[first].start, pieces[last].end, spelling)

    def _readable(self, piece: Piece) -> Piece:
        if LOST not in piece.spelling:
            return piece
        return piece._replace(spelling=self._restored(piece.spelling))

    def _restore(self, damaged: str) -> str:
        """The name that fits the letters that are left. The encoding that lost the others is not known."""
        kept = re.split(f"{LOST}+", damaged)
        if len(damaged) > _LONGEST_PIECE or len("".join(kept)) < max(len(kept) - 1, _SHORTEST_WORD):
            return damaged
        pattern = re.compile("[a-z]{1,2}".join(map(re.escape, kept)))
        return next(filter(pattern.fullmatch, self._meanings), damaged)

    def _names_inside(self, word: str) -> list[str]:
        """Those that are run together with other letters, as in tanakahw."""
        if len(word) > _LONGEST_PIECE or word.isdigit():
            return []
        found = []
        for start in range(len(word)):
            for end in range(start + _SHORTEST_WORD, len(word) + 1):
                spelling = self._restored(word[start:end]) if LOST in word[start:end] else word[start:end]
                meaning = self._meanings.get(spelling)
                if meaning and _stands_out(word[:start], spelling, word[end:], meaning.extent):
                    found.append(spelling)
        return found


def is_unsure(mention: Mention) -> bool:
    """Whether it is only a few letters from the start or the end of a name."""
    is_short = len(mention.spelling) < _SURE_HALF
    return mention.extent is Extent.HALF and is_short and not is_caseless(mention.spelling)


def _variants(name: str) -> list[str]:
    name = _STRAY_BYTE.sub(lambda found: bytes.fromhex(found[1]).decode("cp1252", "replace"), name)
    name, number = split_number(name)  # which tells namesakes apart
    respelled = name
    for table in _RESPELLINGS:
        respelled = respelled.translate(table)
    variants = (name, respelled, name.translate(_TURKISH_AS_WESTERN), _WRITTEN_OUT_UMLAUT.sub("", name))
    return list(dict.fromkeys([*variants, number]))


def _forms(name: str) -> Iterator[tuple[Sequence[str], Extent]]:
    """The words of each form of a name: whole, turned round, in parts and with initials."""
    words = words_of(name.partition("@")[0] or name)
    if len(words) < 2:
        yield words_of(name), Extent.WHOLE
        yield words, Extent.WHOLE
        yield from _halves("".join(words))
        return
    first, *later = words
    last = later[-1]
    for full in (words_of(name), words, [first, last], [last, first], [last, *words[:-1]], [*later, first]):
        yield full, Extent.FULL
    if not LABEL_WORDS.isdisjoint(words):
        yield from (([word], Extent.PART) for word in words if word not in LABEL_WORDS)
        return
    yield from (([word], Extent.PART) for word in words)
    shortened = [[first[0], *later], [last, first[0]], [first, last[0]]]
    shortened += ([first[0], word] for word in later)
    for cut in range(1, len(words)):  # a family name of several words, such as van der Berg
        shortened += (part for part in (words[:cut], words[cut:]) if len(part) > 1)
    yield from ((form, Extent.PART) for form in shortened if len("".join(form)) > _SHORTEST_HALF)


def _halves(word: str) -> Iterator[tuple[Sequence[str], Extent]]:
    """A course system may run a family name and a given name together, and does not say where they meet."""
    if not word.isalpha():
        return
    shortest = 1 if is_caseless(word) else _SHORTEST_HALF
    for cut in range(shortest, len(word) - shortest + 1):
        left = word[:cut]
        right = word[cut:]
        yield [right, left], Extent.WHOLE
        for form in ([left], [right], [right[0], left], [left[0], right]):
            yield form, Extent.HALF


def _is_cut_like_a_name(text: str, pieces: Sequence[Piece], cuts: Iterable[int]) -> bool:
    """Li Wu and li_wu may be liwu, but `(a,c)` is not AC, and `a_min` is not Amin."""
    written = [text[piece.start : piece.end] for piece in pieces]
    if len(pieces) == 1 or not all(word.isascii() or not is_caseless(word) for word in written):
        return True
    lengths = [len(piece.spelling) for piece in pieces]
    joints = "".join(text[before.end : after.start] for before, after in pairwise(pieces))
    is_spaced = bool(joints.strip("_-"))
    is_capitalized = not any(word[0].islower() for word in written)
    if max(lengths) == 1 and "".join(written).isalpha():
        return False
    if is_capitalized or min(lengths) >= _SHORTEST_HALF:
        return True
    has_initial = any(len(word) == 1 and word.islower() for word in written)
    if set(accumulate(lengths)).issubset(cuts):
        return not (has_initial and is_spaced)
    return not (has_initial or is_spaced)


def _stands_out(before: str, name: str, after: str, extent: Extent) -> bool:
    """Whether a name among other letters is more than chance."""
    if not before and not after:
        return False
    if extent is Extent.HALF and len(name) < _SURE_HALF:
        return False
    if extent is not Extent.HALF and len(name) >= _SURE_INSIDE:
        return bool(before) or after not in _ENDINGS
    if len(name) < _SHORTEST_HALF:
        return before + after == "hw"  # "re" and "main" make a word
    return all(not rest or rest in WORK_WORDS for rest in (before, after))
