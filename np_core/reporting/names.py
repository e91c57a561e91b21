"""Finds people's names in paths, sentences and C++, however they are joined or capitalized."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from np_core.corpus.authors import folder_author
from np_core.cpp.lexer import KEYWORDS, lex
from np_core.cpp.tree import Kind
from np_core.habits.signatures import traces
from np_core.rewrite.queries.library_names import COMMON_MEMBERS, NEVER_FREE, TAKEN_BY_HEADERS

HIDDEN, NUMBER = "NAME", "NUMBER"

_PIECE = re.compile(r"U+(?!l)|U?l+|d+|c")  # over the classes of `_CharacterClasses`
_JOINT = re.compile("[ _.,'\u2019-]{0,2}")
_SHORTEST_BYTES, _SHORTEST_NUMBER = 2, 5
_UMLAUTS = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ø": "oe", "å": "aa"}
)
_SHORTEST_HALF = 3  # of a name whose two parts were run together
_SHORT_WORDS = frozenset(
    "am an as at be by do go he hi id if in is it me my no of oh ok on or so to up us we".split()  # noqa: SIM905
)
# A student's number in a path: any long one but a year, and those that a course system adds.
_NUMBER_IN_PATH = re.compile(
    r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d{4,}|(?<=_)\d+(?=_\d+_|_assignsubmission)|(?<=\d_)\d+(?=_)"
)
_LIKE_A_NUMBER = re.compile(r"(?<![\w.-])(?![1-9]0000)[A-Za-z]{0,2}(?:\d{5,8}|\d{2,4}-\d{4,6})(?![\w-])")
_LABELLED_NUMBER = re.compile(r"(?i)\b(?:\w*id|student|matr\w*|number|no|nr)\W{1,4}([a-z]{0,3}\d[\d-]{3,}\d)")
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


def _words(name: str) -> list[str]:
    """Those between its blanks and marks, which are split again where a capital or a digit starts."""
    return [_folded(name[start:end]) for start, end in _pieces(name)]


def _is_distinctive(spelling: str) -> bool:
    return len(spelling.encode()) >= (_SHORTEST_NUMBER if spelling.isdigit() else _SHORTEST_BYTES)


class NameFinder:
    def __init__(
        self,
        aliases: Mapping[str, str],
        spellings: Mapping[str, Sequence[str]] | None = None,
        paths: Iterable[str] = (),
    ) -> None:
        """`spellings` has people's other names. The numbers in `paths` are hidden wherever they stand."""
        others = {
            other: aliases[name]
            for name, own in (spellings or {}).items()
            for other in own
            if name in aliases
        }
        aliases = others | dict(aliases)
        aliases = {name.translate(_UMLAUTS): alias for name, alias in aliases.items()} | aliases
        self._exact = {name.casefold(): alias for name, alias in aliases.items()} | aliases
        literal = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True))) or "(?!)"
        self._literal = re.compile(rf"(?<![^\W_])(?:{literal})(?![^\W_])")
        wholes, parts, halves = defaultdict(set), defaultdict(set), defaultdict(set)
        self._unmistakable: set[str] = set()
        for name, alias in aliases.items():
            whole, words = _spelling(name), _words(name.partition("@")[0] or name)
            wholes[whole].add(alias)
            for word in words:
                parts[word].add(alias)
            if len(words) > 1:
                first, last = words[0], words[-1]
                for spelling in (first + last, last + first):
                    wholes[spelling].add(alias)
                for spelling in (
                    *(first[0] + it for it in (*words[1:], "".join(words[1:]))),
                    last + first[0],
                    first + last[0],
                ):
                    parts[spelling] |= {alias} if len(spelling) > _SHORTEST_HALF else set()
                self._unmistakable |= {whole, first + last, last + first}
            for cut in (
                range(_SHORTEST_HALF, len(whole) - _SHORTEST_HALF + 1)
                if whole.isalpha() and len(words) == 1
                else ()
            ):
                wholes[whole[cut:] + whole[:cut]].add(alias)
                for spelling in (whole[:cut], whole[cut:], whole[cut] + whole[:cut], whole[0] + whole[cut:]):
                    halves[spelling].add(alias)
        numbers = {number: {NUMBER} for path in paths for number in _NUMBER_IN_PATH.findall(path)}
        self._halves = halves.keys() - parts.keys() - wholes.keys()
        self._aliases = {
            spelling: next(iter(people)) if len(people) == 1 else HIDDEN
            for spelling, people in (numbers | halves | parts | wholes).items()
            if people and _is_distinctive(spelling)
        }
        self._starts = {spelling[:end] for spelling in self._aliases for end in range(1, len(spelling) + 1)}

    def in_path(self, path: str) -> str:
        return "/".join(map(self._in_component, path.split("/")))

    def in_sentence(self, text: str) -> str:
        literal = (Substitution(*it.span(), self._exact[it[0]]) for it in self._literal.finditer(text))
        found = [it for it in self._found(text) if text[it.start : it.end] not in _SHORT_WORDS]
        numbers = [it for word in re.finditer(r"\S*[/_]\S*", text) for it in _numbers(word[0], word.start())]
        return replaced(text, _merged([*literal, *found, *numbers, *_traces(text, is_comment=False)]))

    def in_code(self, text: str) -> list[Substitution]:
        """A name that may be an ordinary word is only hidden: beside its alias, the context would tell it."""
        prose = [token for token in lex(text) if token.kind in (Kind.COMMENT, Kind.STRING)]
        found = [
            Substitution(token.start + start, token.start + end, hidden)
            for token in prose
            for start, end, hidden in _traces(text[token.start : token.end], token.kind is Kind.COMMENT)
        ]
        for start, end, alias in self._found(text):
            word, is_prose = text[start:end], any(token.start <= start < token.end for token in prose)
            is_variable = (
                len(word) < _SHORTEST_HALF
                and word.isascii()
                and not re.search(r"\w", text[start - 1 : start] + text[end : end + 1])
            )
            is_code = word in _NOT_NAMES or is_variable or (_spelling(word) in self._halves)
            if word not in _SHORT_WORDS and (is_prose or not is_code):
                found.append(
                    Substitution(start, end, alias if _spelling(word) in self._unmistakable else HIDDEN)
                )
        return _merged(found)

    def others_in(self, text: str, alias: str, with_traces: bool) -> list[tuple[int, int]]:
        """Where comments and strings name anyone else, and perhaps where they have a signature."""
        spans = []
        for token in (token for token in lex(text) if token.kind in (Kind.COMMENT, Kind.STRING)):
            prose = text[token.start : token.end]
            names = [
                it for it in _merged([*self._found(prose)]) if prose[it.start : it.end] not in _SHORT_WORDS
            ]
            names += _traces(prose, token.kind is Kind.COMMENT) if with_traces else []
            spans += [
                (token.start + start, token.start + end) for start, end, named in names if named != alias
            ]
        return spans

    def _in_component(self, component: str) -> str:
        for suffix in ("", PurePosixPath(component).suffix):
            name = folder_author(component.removesuffix(suffix))
            if alias := self._exact.get(name) or self._exact.get(name.casefold()):
                return alias + suffix
        return replaced(component, _merged([*self._found(component), *_numbers(component)]))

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
                if spelling in self._aliases and (spelling not in self._halves or text[start].isupper()):
                    yield Substitution(start, end, self._aliases[spelling])


def _traces(text: str, is_comment: bool) -> list[Substitution]:
    numbers = [found.span(1) for found in _LABELLED_NUMBER.finditer(text)]
    numbers += [found.span() for found in _LIKE_A_NUMBER.finditer(text) if is_comment]
    return [Substitution(start, end, HIDDEN) for start, end in (*traces(text, is_comment), *numbers)]


def _numbers(path: str, offset: int = 0) -> list[Substitution]:
    return [
        Substitution(offset + it.start(), offset + it.end(), NUMBER) for it in _NUMBER_IN_PATH.finditer(path)
    ]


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
