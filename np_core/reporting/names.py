"""Decides what to mask in C++, paths and messages: for a report with aliases, and for one person's case."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from np_core.corpus.authors import YOU, folder_author
from np_core.cpp.lexer import Token, lex
from np_core.cpp.tree import Kind
from np_core.habits.signatures import Span
from np_core.publishing.name_traces import (
    credits_in_file,
    numbers_in_path,
    possible_traces,
    signatures_in_file,
    sure_traces,
)
from np_core.reporting.letters import is_caseless, pieces_of, spelling_of, words_of
from np_core.reporting.mentions import Extent, Mention, Spellings, is_unsure
from np_core.reporting.own_words import is_own_word, quoted_in_title
from np_core.reporting.plain_words import LABEL_WORDS, PLAIN_WORDS, TASK_WORDS

HIDDEN = "NAME"
NUMBER = "NUMBER"

_COMMENT = "// "
_LONGEST_VARIABLE = 2  # letters; such a word by itself is no one's name in code
_REACH = 60  # characters, within which the context of a word starts
_INTRODUCTION = re.compile(r"(?i)(?:\bby|\bthanks(?: to)?|\bhelp (?:from|of))[ ,:]+\Z")
_OUTPUT_GOES_ON = re.compile(r"[ :]+[^A-Z]")
_SIGNED_NAME = re.compile(r"[^\W\d_]+(?:[ ,.'-]+[^\W\d_]+){0,3}")
_CUT_SHORT = re.compile(r"[^\W\d_]{3,}(?=…)")
_LIKE_A_PATH = re.compile(r"\S*[/\\_]\S*")


class Substitution(NamedTuple):
    start: int
    end: int
    text: str


class _Found(NamedTuple):
    start: int
    end: int
    people: frozenset[str] = frozenset()  # whom it may stand for, if that is known
    is_full_name: bool = False


class NameFinder:
    def __init__(
        self,
        aliases: Mapping[str, str],
        spellings: Mapping[str, Sequence[str]] | None = None,
        paths: Iterable[str] = (),
    ) -> None:
        """`spellings` has people's other names. The numbers in `paths` are hidden wherever they stand."""
        people = {path[start:end]: NUMBER for path in paths for start, end in numbers_in_path(path)}
        for name, others in (spellings or {}).items():
            if name in aliases:
                people |= dict.fromkeys(others, aliases[name])
        people |= aliases
        people.pop(YOU, None)
        self._spellings = Spellings(people)
        self._exact = {name.casefold(): alias for name, alias in people.items()} | people
        longest_first = sorted(people, key=len, reverse=True)
        any_name = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._literal = re.compile(rf"(?<![^\W_])(?:{any_name})(?![^\W_])")

    def in_code(self, text: str) -> list[Substitution]:
        """No line is joined to another. A part of a name is only hidden: it may be an ordinary word."""
        return _merged(
            Substitution(found.start, found.end, _alias(found.people) if found.is_full_name else HIDDEN)
            for found in self._in_code(text, with_guesses=True)
        )

    def others_in(self, text: str, alias: str, with_traces: bool) -> list[Span]:
        """What `in_code` masks, but for what stands for this person.

        Without `with_traces` the text is their own. Then what only may be a signature or a number stays.
        """
        found = self._in_code(text, with_traces)
        own = [place for place in found if place.people == {alias}]
        others = []
        for place in found:
            if place.people:
                is_own = any(_contains(name, place) for name in own)  # two people may share a given name
            else:
                is_own = not with_traces and any(_contains(place, name) for name in own)
            if not is_own:
                others.append(Substitution(place.start, place.end, HIDDEN))
        return [(start, end) for start, end, _ in _merged(others)]

    def others_in_line(self, line: str, alias: str) -> list[Span]:
        """The same for a path of theirs, or for a message of ours about them."""
        comment = _COMMENT + line.replace("\n", " ")
        found = self.others_in(comment, alias, with_traces=False)
        spans = [(max(start - len(_COMMENT), 0), end - len(_COMMENT)) for start, end in found]
        return [span for span in spans if not is_own_word(line, *span)]

    def in_title(self, title: str) -> str:
        """Of a habit. Only the words that it quotes from a file are masked."""
        start, end = quoted_in_title(title)
        quoted = title[start:end]
        found = self.in_code(quoted)
        for word in _CUT_SHORT.finditer(quoted):
            last = pieces_of(word[0])[-1]
            if len(last.spelling) > _LONGEST_VARIABLE and self._spellings.is_start(last.spelling):
                found.append(Substitution(word.start() + last.start, word.end(), HIDDEN))
        return title[:start] + replaced(quoted, _merged(found)) + title[end:]

    def in_path(self, path: str) -> str:
        return "/".join(map(self._in_component, path.split("/")))

    def in_sentence(self, text: str) -> str:
        """Of a message of ours, which may quote names, paths and the compiler."""
        found = [Substitution(*name.span(), self._exact[name[0]]) for name in self._literal.finditer(text)]
        found += (
            Substitution(mention.start, mention.end, _alias(mention.people))
            for mention in self._spellings.mentions(text)
            if _is_name(text, mention, is_prose=True)
        )
        found = [place for place in _merged(found) if not is_own_word(text, place.start, place.end)]
        for word in _LIKE_A_PATH.finditer(text):
            found += _masks(numbers_in_path(word[0]), NUMBER, word.start())
        found += _masks(possible_traces(text, is_comment=False), HIDDEN)
        return replaced(text, _merged(found))

    def in_prose(self, line: str) -> str:
        """Of a line that a user wrote, such as a commit's subject."""
        comment = _COMMENT + line
        return replaced(comment, self.in_code(comment)).removeprefix(_COMMENT)

    def people_in(self, path: str) -> set[str]:
        """The aliases of those whose whole name it has."""
        mentions = self._spellings.mentions(path)
        named = {person for found in mentions if found.extent >= Extent.WHOLE for person in found.people}
        return named | {self._exact[name[0]] for name in self._literal.finditer(path)}

    def strangers_in(self, text: str) -> list[str]:
        """The names with which it is signed, and which are not known."""
        names = []
        for start, end in signatures_in_file(text):
            name = _SIGNED_NAME.match(text, start, end)
            if name and not any(self._spellings.mentions(name[0])) and _may_be_a_name(name[0]):
                names.append(name[0])
        return names

    def _in_component(self, component: str) -> str:
        for suffix in ("", PurePosixPath(component).suffix):
            name = folder_author(component.removesuffix(suffix))
            if alias := self._exact.get(name) or self._exact.get(name.casefold()):
                return alias + suffix
        found = _masks(numbers_in_path(component), NUMBER)
        for mention in self._spellings.mentions(component):
            if _is_name(component, mention, is_prose=True):
                # In person-013.cpp, the alias would be someone else's.
                joint = "_" if component[mention.end : mention.end + 1].isdigit() else ""
                found.append(Substitution(mention.start, mention.end, _alias(mention.people) + joint))
        return replaced(component, _merged(found))

    def _in_code(self, text: str, with_guesses: bool) -> list[_Found]:
        prose = [token for token in lex(text) if token.kind in (Kind.COMMENT, Kind.STRING)]
        found = [_Found(*span) for span in (*signatures_in_file(text), *credits_in_file(text))]
        for token in prose:
            find_traces = possible_traces if with_guesses else sure_traces
            spans = find_traces(text[token.start : token.end], token.kind is Kind.COMMENT)
            found += (_Found(token.start + start, token.start + end) for start, end in spans)
        mentions = list(_mentions_in_code(self._spellings, text, prose))
        # Whoever signed the file may also be in its macros, though no list has them.
        if strangers := self.strangers_in(text):
            mentions += _mentions_in_code(Spellings(dict.fromkeys(strangers, HIDDEN)), text, prose)
        for start, end, _, people, extent in mentions:
            found.append(_Found(start, end, people, extent is Extent.FULL))
        return found


def _may_be_a_name(words: str) -> bool:
    """Not "me", and not the "Your Name" of a form that no one filled in."""
    is_capitalized = not any(word[0].islower() for word in words.split())
    return is_capitalized and not (PLAIN_WORDS | LABEL_WORDS).issuperset(words_of(words))


def _mentions_in_code(spellings: Spellings, text: str, prose: Sequence[Token]) -> Iterator[Mention]:
    starts = [token.start for token in prose]
    for mention in spellings.mentions(text):
        place = bisect_right(starts, mention.start) - 1
        is_prose = place >= 0 and mention.start < prose[place].end
        if _is_name(text, mention, is_prose):
            yield mention


def _is_name(text: str, mention: Mention, is_prose: bool) -> bool:
    """Whether a name's spelling is meant as one here, and is no ordinary word or variable."""
    written = text[mention.start : mention.end]
    before = text[max(mention.start - _REACH, 0) : mention.start]
    whole_word = _word_around(text, mention)
    is_alone = whole_word == written and spelling_of(written) == mention.spelling
    if is_unsure(mention):
        return is_prose and written[0].isupper() and mention.spelling not in PLAIN_WORDS
    if mention.spelling in PLAIN_WORDS:
        if is_alone and before.endswith('"') and _OUTPUT_GOES_ON.match(text, mention.end):
            return False  # "Case #1", "Max: "
        if is_alone:
            return is_prose and (not written.islower() or bool(_INTRODUCTION.search(before)))
        rests = (word.replace(mention.spelling, "", 1) for word in words_of(whole_word))
        return not TASK_WORDS.isdisjoint(rests)  # MAX_HW3_H, but not MAX_SIZE
    if is_prose or is_caseless(written):
        return True
    if written.islower() and re.search("[ ,.]", written):
        return False  # a type and a variable, two arguments, or a member
    is_variable = is_alone and written.isascii() and len(written) <= _LONGEST_VARIABLE
    return written.istitle() or not is_variable


def _word_around(text: str, mention: Mention) -> str:
    start = mention.start
    end = mention.end
    while mention.start - start < _REACH and re.match(r"\w", text[start - 1 : start]):
        start -= 1
    while end - mention.end < _REACH and re.match(r"\w", text[end : end + 1]):
        end += 1
    return text[start:end]


def _alias(people: frozenset[str]) -> str:
    return next(iter(people)) if len(people) == 1 else HIDDEN


def _contains(outer: _Found, inner: _Found) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _masks(spans: Iterable[Span], mask: str, offset: int = 0) -> list[Substitution]:
    return [Substitution(offset + start, offset + end, mask) for start, end in spans]


def _merged(found: Iterable[Substitution]) -> list[Substitution]:
    """Those that overlap become one, with the first alias among them."""
    merged: list[Substitution] = []
    for start, end, text in sorted(found, key=lambda place: (place.start, -place.end)):
        if merged and start < (last := merged[-1]).end:
            merged[-1] = Substitution(
                last.start, max(last.end, end), text if last.text == HIDDEN else last.text
            )
        else:
            merged.append(Substitution(start, end, text))
    return merged


def replaced(text: str, replacements: list[Substitution]) -> str:
    parts = []
    done = 0
    for start, end, new in replacements:
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])


def moved(span: Span, replacements: list[Substitution]) -> Span:
    """Where a span is after the replacements. It takes in the whole of any that it touches."""
    start, end = span
    for found in reversed(replacements):
        growth = len(found.text) - (found.end - found.start)
        start = start + growth if start >= found.end else min(start, found.start)
        end = max(end, found.end) + growth if end > found.start else end
    return start, end
