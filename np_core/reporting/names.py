"""Finds people's names in paths, sentences and C++, however they are joined or capitalized."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from np_core.corpus.authors import folder_author
from np_core.cpp.lexer import KEYWORDS, lex
from np_core.cpp.tree import Kind
from np_core.habits.comments import traces
from np_core.rewrite.queries.library_names import COMMON_MEMBERS, NEVER_FREE, TAKEN_BY_HEADERS

HIDDEN = "NAME"

_PIECE = re.compile(r"U+(?!l)|U?l+|d+|c")  # over the classes of `_CharacterClasses`
_JOINT = re.compile("[ _.,'\u2019-]{0,2}")
_SHORTEST_BYTES, _SHORTEST_NUMBER = 3, 5
_NOT_NAMES = KEYWORDS | TAKEN_BY_HEADERS | NEVER_FREE | frozenset(COMMON_MEMBERS)


class Substitution(NamedTuple):
    start: int
    end: int
    text: str


class _CharacterClasses(dict[int, str]):
    """Upper case, lower case or accent, digit, or a character that may be a word by itself."""

    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        self[code] = {"Lu": "U", "Ll": "l", "Mn": "l", "Nd": "d", "Lo": "c", "So": "c"}.get(category, " ")
        return self[code]


_CLASSES = _CharacterClasses()


def _pieces(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _PIECE.finditer(text.translate(_CLASSES))]


@lru_cache(maxsize=1 << 16)
def _folded(piece: str) -> str:
    return "".join(
        it for it in unicodedata.normalize("NFKD", piece.casefold()) if not unicodedata.combining(it)
    )


def _spelling(text: str) -> str:
    return "".join(_folded(text[start:end]) for start, end in _pieces(text))


def _is_distinctive(spelling: str) -> bool:
    return len(spelling.encode()) >= (_SHORTEST_NUMBER if spelling.isdigit() else _SHORTEST_BYTES)


class NameFinder:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._exact = {name.casefold(): alias for name, alias in aliases.items()} | dict(aliases)
        literal = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True))) or "(?!)"
        self._literal = re.compile(rf"(?<![^\W_])(?:{literal})(?![^\W_])")
        wholes, parts = defaultdict(set), defaultdict(set)
        self._unmistakable: set[str] = set()
        for name, alias in aliases.items():
            words = [word for word in map(_spelling, re.split(r"[\s_.,@-]+", name)) if word]
            wholes["".join(words)].add(alias)
            for word in words:
                parts[word].add(alias)
            if len(words) > 1:
                first, last = words[0], words[-1]
                for spelling in (first + last, last + first):
                    wholes[spelling].add(alias)
                parts[first[0] + last].add(alias)
                self._unmistakable |= {"".join(words), first + last, last + first}
        self._aliases = {
            spelling: next(iter(people)) if len(people) == 1 else HIDDEN
            for spelling, people in (parts | wholes).items()
            if _is_distinctive(spelling)
        }
        self._starts = {spelling[:end] for spelling in self._aliases for end in range(1, len(spelling) + 1)}

    def in_path(self, path: str) -> str:
        return "/".join(map(self._in_component, path.split("/")))

    def in_sentence(self, text: str) -> str:
        literal = (Substitution(*it.span(), self._exact[it[0]]) for it in self._literal.finditer(text))
        return replaced(text, _merged([*literal, *self._found(text), *_traces(text, is_comment=False)]))

    def in_code(self, text: str) -> list[Substitution]:
        """A name that may be an ordinary word is only hidden: beside its alias, the context would tell it."""
        prose = [token for token in lex(text) if token.kind in (Kind.COMMENT, Kind.STRING)]
        found = [
            Substitution(token.start + start, token.start + end, hidden)
            for token in prose
            for start, end, hidden in _traces(text[token.start : token.end], token.kind is Kind.COMMENT)
        ]
        for start, end, alias in self._found(text):
            word = text[start:end]
            if word not in _NOT_NAMES or any(token.start <= start < token.end for token in prose):
                found.append(
                    Substitution(start, end, alias if _spelling(word) in self._unmistakable else HIDDEN)
                )
        return _merged(found)

    def _in_component(self, component: str) -> str:
        for suffix in ("", PurePosixPath(component).suffix):
            name = folder_author(component.removesuffix(suffix))
            if alias := self._exact.get(name) or self._exact.get(name.casefold()):
                return alias + suffix
        return replaced(component, _merged(list(self._found(component))))

    def _found(self, text: str) -> Iterator[Substitution]:
        pieces = _pieces(text)
        for first, (start, _) in enumerate(pieces):
            spelling, end = "", start
            for place in range(first, len(pieces)):
                piece = pieces[place]
                spelling += _folded(text[piece[0] : piece[1]])
                if spelling not in self._starts or not _JOINT.fullmatch(text, end, piece[0]):
                    break
                end = piece[1]
                if spelling in self._aliases:
                    yield Substitution(start, end, self._aliases[spelling])


def _traces(text: str, is_comment: bool) -> list[Substitution]:
    return [Substitution(start, end, HIDDEN) for start, end in traces(text, is_comment)]


def _merged(found: list[Substitution]) -> list[Substitution]:
    """Those that overlap become one, with the first alias among them."""
    merged: list[Substitution] = []
    for start, end, text in sorted(found, key=lambda it: (it.start, -it.end)):
        if merged and start < (last := merged[-1]).end:
            merged[-1] = Substitution(
                last.start, max(last.end, end), text if last.text == HIDDEN else last.text
            )
        else:
            merged.append(Substitution(start, end, text))
    return merged


def replaced(text: str, replacements: list[Substitution]) -> str:
    parts, done = [], 0
    for start, end, new in replacements:
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])


def moved(span: tuple[int, int], replacements: list[Substitution]) -> tuple[int, int]:
    """Where a span is after the replacements. It takes in the whole of any that it touches."""
    start, end = span
    for found in reversed(replacements):
        growth = len(found.text) - (found.end - found.start)
        start = start + growth if start >= found.end else min(start, found.start)
        end = max(end, found.end) + growth if end > found.start else end
    return start, end
