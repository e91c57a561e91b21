"""What one parse cannot vouch for: text that another build reads differently, and the names that it mentions.

It goes by the text alone, so the code of an active branch is treated like that of an inactive one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from np_core.cpp.lexer import Token
from np_core.cpp.macro_usage import DEFINING, HOLD_NAMES_IN_STRINGS, INCLUDING, MacroUsage, words_of
from np_core.cpp.noted_lines import noted_lines
from np_core.cpp.partial_statements import reach_of
from np_core.cpp.preprocess import CONDITIONALS, Directive, branches_of, split_directives, unguarded
from np_core.cpp.surroundings import (
    Headers,
    leading_to,
    reached_from,
    set_under_a_condition,
)
from np_core.cpp.tree import Kind
from np_core.system.languages import is_header

Span = tuple[int, int]

MENTIONED = "a header, a pragma or code that another build compiles may need it"
NOTED = "a comment on it may be a note to a tool"

_OPAQUE = HOLD_NAMES_IN_STRINGS - {"pragma"} | {"assert", "##", "__LINE__", "__COUNTER__"}
_SEE_SYMBOLS = frozenset(
    """asm __asm __asm__ alias ifunc weakref dlsym dladdr GetProcAddress backtrace_symbols stacktrace typeid
    __func__ __FUNCTION__ __PRETTY_FUNCTION__ __FUNCSIG__ __builtin_FUNCTION""".split()  # noqa: SIM905
)
_SEE_POSITIONS = frozenset({"source_location", "__builtin_LINE", "__builtin_COLUMN"})
_OPENING = frozenset({"fopen", "freopen", "open", "ifstream", "fstream", "popen", "system"})
_CONTINUING = frozenset({"else", "catch"})
_FOR_THE_WHOLE_FILE = frozenset({"once", "optimize", "target", "diagnostic", "warning", "comment"})
_WORD = re.compile(r"\w+")
_DEPTHS = {"(": 1, "{": 1 << 10, ")": -1, "}": -1 << 10}


class Edges(NamedTuple):
    continues: bool  # as `else` does
    is_finished: bool


@dataclass(frozen=True)
class Spot:
    tokens: Sequence[Token]
    words: frozenset[str]  # with those that its macros may expand to
    reason: str
    is_printed: bool = False  # a macro may turn it into a string, blanks and all
    is_code: bool = False  # rather than a directive
    edges: Edges | None = None  # if it may be part of a statement

    @property
    def span(self) -> Span:
        return self.tokens[0].start, self.tokens[-1].end


@dataclass(frozen=True)
class Unseen:
    """What is out of the parse's sight. It is found once, and holds for every version of a file."""

    headers: Headers
    is_shared: str | None  # why something else may rely on what lies outside the file's functions, if it may
    unknown_macros: frozenset[str] = frozenset()  # of libraries whose headers we do not read
    inactive: frozenset[str] = frozenset()  # the text of each branch that was not compiled
    notes: frozenset[str] = frozenset()  # the text of each comment that a tool may read
    fixes_all: str | None = None  # why no byte may change, if none may


class BlindSpots:
    def __init__(self, text: str, written: list[Token], path: Path, unseen: Unseen) -> None:
        headers = unseen.headers
        self._text = text
        self._name = path.name
        self._headers = headers
        self._unseen = unseen
        self._written = written
        self.is_shared = unseen.is_shared
        self._tokens = [token for token in written if token.kind is not Kind.COMMENT]
        leading, self._all_lines = split_directives(written)
        self._code = [*leading, *(token for line in self._all_lines for token in line.code_after)]
        self._lines = unguarded(self._all_lines) if is_header(path) and not leading else self._all_lines
        self.usage = MacroUsage(self._code, self._lines, headers, self.is_shared is not None)
        self._bodies, self.defined = self.usage.bodies, frozenset(self.usage.bodies)
        self.tested = set(self.usage.tested()) - {"defined"}
        self.printing = leading_to({"#", *unseen.unknown_macros}, self._bodies) - {"#"}
        settable = headers.settable | set_under_a_condition(self._lines) | self.tested
        self._unsettled = leading_to({*settable, *_OPAQUE, *self.printing}, self._bodies) - {"##"}

    @property
    def fixes_file_scope(self) -> str | None:
        """Why all that is declared outside functions must stay as it is, if it must."""
        seeing = sorted(self.usage.used & _SEE_SYMBOLS)
        return self.is_shared or (f"{seeing[0]} may depend on any name" if seeing else None)

    @cached_property
    def fixes_all(self) -> str | None:
        if self._unseen.fixes_all:
            return self._unseen.fixes_all
        own_name = {"__FILE__", f'"{self._name}"'}
        own_name |= {name for name, body in self._bodies.items() if body and body <= own_name}
        if self.usage.expanded & _OPENING and any(token.text in own_name for token in self._code):
            return "it may read its own source"
        seeing = sorted(self.usage.used & _SEE_POSITIONS)
        return f"{seeing[0]} depends on where the code stands" if seeing else None

    @cached_property
    def spots(self) -> list[Spot]:
        found = [*self._branches(), *self._macro_uses(), *self._foreign_lines()]
        found += self._notes
        mentioned = set[str]().union(*(spot.words for spot in found))
        for line in (line for line in self._lines if line.name in DEFINING):
            reason = self.is_shared or self._why_it_stays(line, mentioned)
            found += [Spot(line.line, frozenset(), reason)] if reason else []
        return sorted(found, key=lambda spot: spot.span)

    @cached_property
    def words(self) -> frozenset[str]:
        """Nothing outside functions may lose or take one of these names."""
        return self.macros.union(*(spot.words for spot in self.spots))

    @cached_property
    def macros(self) -> frozenset[str]:
        return frozenset(self._unsettled).union(self._headers.bodies)

    @cached_property
    def inactive(self) -> list[Span]:
        """The branches that were not compiled. They stay byte for byte."""
        branches = branches_of(self._all_lines)
        return [(start, end) for start, end in branches if self._text[start:end] in self._unseen.inactive]

    def is_inactive(self, offset: int) -> bool:
        return any(start <= offset < end for start, end in self.inactive)

    @cached_property
    def noted(self) -> list[Sequence[Token]]:
        """Each note to a tool, with the line that it is about. Their line breaks stay."""
        return list(noted_lines(self._written, self._all_lines, self._unseen.notes))

    @cached_property
    def verbatim(self) -> list[object]:
        """Equal for two versions of a file if the inactive branches and the lines with notes are the same."""
        branches = [self._text[start:end] for start, end in self.inactive]
        breaks = [[token.gap.count("\n") for token in line[1:]] for line in self.noted]
        return [branches, breaks]

    def words_within(self, span: Span) -> frozenset[str]:
        """The same for what a function with this span declares."""
        return self.macros.union(*(spot.words for spot in self.touching(span)))

    def touching(self, span: Span) -> list[Spot]:
        start, end = span
        return [spot for (first, last), spot in self._spans if start < last and first < end]

    @cached_property
    def counted_until(self) -> int:
        """The offset up to which something depends on the numbers of the lines."""
        return max((spot.span[1] for spot in self.spots if "__LINE__" in spot.words), default=0)

    @cached_property
    def code_words(self) -> set[str]:
        """Those of the code that another build may compile or leave out."""
        return set[str]().union(*(spot.words for spot in self.spots if spot.is_code))

    @cached_property
    def noted_words(self) -> set[str]:
        """Those of the notes to a tool, which may compile them as it does a contract."""
        notes = (token for token in self._written if token.text in self._unseen.notes)
        return {word for note in notes for word in _WORD.findall(note.text)}

    def near(self, span: Span) -> list[Spot]:
        """Those that it touches, or that another build may join with the statement that it lies in."""
        start, end = span
        return [spot for (first, last), spot in self._reaches if start < last and first < end]

    @cached_property
    def branch_words(self) -> set[str]:
        """Those of the conditionals, which may declare any of them anew."""
        return set[str]().union(*(spot.words for spot in self._branches()))

    @cached_property
    def may_bring_macros(self) -> bool:
        """Whether another build includes a header whose macros are not known."""
        lines = (line for lines in self.usage.conditionals for line in lines if line.name in INCLUDING)
        return not self._headers.are_all_found or any(not line.standard_header for line in lines)

    @cached_property
    def signature(self) -> list[object]:
        """Equal for two versions of a file if every spot is the same, and as deep in brackets."""
        starts = [token.start for token in self._code]
        depths = list(accumulate((_DEPTHS.get(token.text, 0) for token in self._code), initial=0))
        return [
            (
                [token.text for token in spot.tokens],
                [bool(token.gap) for token in spot.tokens[3:-1]] if spot.is_printed else None,
                depths[bisect_left(starts, spot.span[0])],
                [
                    self._text.count("\n", 0, token.start)
                    for token in spot.tokens
                    if token.text in self._counting
                ],
                self._text.count("\n", 0, spot.span[1]) if "__LINE__" in spot.words else None,
            )
            for spot in self.spots
        ]

    @cached_property
    def _spans(self) -> list[tuple[Span, Spot]]:
        return [(spot.span, spot) for spot in self.spots]

    @cached_property
    def _reaches(self) -> list[tuple[Span, Spot]]:
        return [
            (reach_of(self._code, spot.span, *spot.edges) if spot.edges else spot.span, spot)
            for spot in self.spots
        ]

    @cached_property
    def _counting(self) -> set[str]:
        return leading_to({"__LINE__"}, self._bodies)

    @cached_property
    def _notes(self) -> list[Spot]:
        spots = []
        for line in self.noted:
            code = [token for token in line if token.kind is not Kind.COMMENT]
            is_finished = not code or code[0].text == "#" or code[-1].text in (";", "{", "}")
            words = self.usage.reached(_WORD.findall(" ".join(token.text for token in line)))
            edges = None if is_finished else Edges(False, False)
            spots.append(Spot(code or line, frozenset(words), NOTED, edges=edges))
        return spots

    def _spot(self, tokens: Sequence[Token], reason: str, is_printed: bool = False, *also: str) -> Spot:
        return Spot(
            tokens, frozenset(self.usage.reached([*words_of(tokens), *also])), reason, is_printed, True
        )

    def _why_it_stays(self, definition: Directive, mentioned: set[str]) -> str | None:
        name = definition.operand
        if self.usage.is_unused(name):
            return NOTED if any(name in spot.words for spot in self._notes) else None
        if name in self._unsettled:
            return "it prints or pastes its arguments, or depends on the build"
        return MENTIONED if name in mentioned or self.usage.configures(definition) else None

    def _branches(self) -> Iterator[Spot]:
        for lines in filter(self.usage.matters, self.usage.conditionals):
            kept = [line for line in lines if line.name in CONDITIONALS or not self.usage.is_idle(line)]
            branches = [line.code_after for line in lines[:-1] if line.code_after]
            tokens = sorted(chain(*(line.line for line in kept), *branches), key=lambda token: token.start)
            mentioning = [*chain(*map(_mentioning, kept), *branches)]
            is_finished = all(branch[-1].text in (";", "}") for branch in branches) and not any(
                map(_governs_code, lines)
            )
            edges = Edges(any(self._may_continue(branch[0]) for branch in branches), is_finished)
            spot = self._spot(mentioning, "it stands in a branch that a build can switch")
            yield replace(spot, tokens=tokens, edges=edges if branches or not is_finished else None)

    def _may_continue(self, first: Token) -> bool:
        is_sign = first.kind is Kind.PUNCTUATION and first.text not in ("{", "}", "[")
        return is_sign or not _CONTINUING.isdisjoint(reached_from([first.text], self._bodies))

    def _macro_uses(self) -> Iterator[Spot]:
        tokens = self._tokens
        ends = dict[int, int]()
        for line in self._all_lines:
            is_read = line.name == "define" and not self.usage.is_idle(line)
            skipped = line.line[: len(line.line) - len(line.body)] if is_read else line.line
            ends |= {written.start: line.span[1] for written in line.line} | {
                unread.start: 0 for unread in skipped
            }
        for place, token in enumerate(tokens):
            if token.text in self._unsettled and (end := ends.get(token.start, len(self._text))):
                stop = _after_arguments(tokens, place + 1)
                used = [later for later in tokens[place:stop] if later.start < end]
                # In `TYPE name`, the macro decides what the name means.
                declared = words_of(tokens[stop : stop + 1]) if stop == place + 1 else []
                is_printed = token.text in self.printing
                spot = self._spot(
                    used, f"{token.text} may print it or depend on the build", is_printed, *declared
                )
                is_code = token.start not in ends and token.text != "assert"
                is_finished = [following.text for following in tokens[stop : stop + 1]] == [";"]
                yield replace(spot, edges=Edges(self._may_continue(token), is_finished)) if is_code else spot

    def _foreign_lines(self) -> Iterator[Spot]:
        own = [
            directive
            for directive in self._lines
            if directive.name in INCLUDING and not directive.standard_header
        ]
        for line in self._lines:
            if line in own:
                yield Spot(line.line, self._headers.words, "a header may need it")
            elif line.name in INCLUDING:
                is_relied_on = bool(self._headers.words) and any(
                    line.span < directive.span for directive in own
                )
                if self.is_shared or is_relied_on:
                    yield Spot(line.line, frozenset(), self.is_shared or "a later header may need it")
            elif line.name not in (*DEFINING, *CONDITIONALS):
                spot = self._spot(line.line, "a pragma mentions it")
                yield replace(
                    spot,
                    is_code=_governs_code(line),
                    edges=Edges(False, False) if _governs_code(line) else None,
                )


def _mentioning(line: Directive) -> list[Token]:
    """A macro's body mentions its names where the macro is used."""
    if line.name == "define" or line.name in INCLUDING:
        return line.line[2:3] if line.name == "define" else []
    return line.line[1 if line.name == "pragma" else 2 :]


def _governs_code(line: Directive) -> bool:
    return line.name == "pragma" and _FOR_THE_WHOLE_FILE.isdisjoint(token.text for token in line.line[2:4])


def _after_arguments(tokens: Sequence[Token], start: int) -> int:
    depth = 0
    for place in range(start, len(tokens)):
        if depth == 0 and tokens[place].text != "(":
            return place
        depth += (tokens[place].text == "(") - (tokens[place].text == ")")
    return len(tokens)
