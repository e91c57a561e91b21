"""The stretches of two sources that match token for token, whatever their names, layout and comments."""

import heapq
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import KEYWORDS, lex
from np_core.cpp.tree import Kind
from np_core.features.ngrams import NgramSequence
from np_core.scanning.exhibits import Lines
from np_core.system.arrays import Hashes
from np_core.system.text import line_ends

RUN_TOKENS = 10  # the shortest match that is looked at

_LEAST_TOKENS = 30  # for a stretch to stand by itself; the head of a loop has half as many
# Of two honest solutions to one task, about one pair in twenty has a stretch as long as these.
_LONG = 90
_LONG_WITH_NAMES = 40
_LEAST_RARE = 20  # of a long stretch's tokens
_MUCH_OF_THE_REST = 0.5  # of the shorter file, for short stretches to be no chance
_NEARLY_ALL = 0.85  # of the longer file's tokens
_MOST_EDITED = 12  # tokens between a stretch and a shorter one that carries it on
_MOST_REPEATS = 16  # of a run that a match may start from; a table of zeros would take quadratic time
_PREAMBLES = (["#", "include"], ["using", "namespace"], ["using", "std"])
_BLANK = "NAME"
# No one renames these, and with them blanked all input would match all input.
_KEPT_WORDS = KEYWORDS | {
    "cin",
    "cout",
    "endl",
    "include",
    "main",
    "printf",
    "scanf",
    "std",
    "string",
    "vector",
}


class Code:
    """A source's tokens, without its comments and with names blanked."""

    def __init__(self, text: str, starter_lines: Collection[int] = ()) -> None:
        tokens = [token for token in lex(text) if token.kind is not Kind.COMMENT]
        self.text = text
        self.starter_lines = frozenset(starter_lines)
        self.spellings = [token.text for token in tokens]
        self.words = [
            token.text if token.kind is not Kind.WORD or token.text in _KEPT_WORDS else _BLANK
            for token in tokens
        ]
        self.lines: list[int] = (line_ends(text).searchsorted([token.start for token in tokens]) + 1).tolist()

    @cached_property
    def runs(self) -> Hashes:
        """A hash of the run that starts at each token."""
        if len(self.words) < RUN_TOKENS:
            return np.zeros(0, np.uint32)
        return NgramSequence("stretch", self.words, [RUN_TOKENS]).runs[0]

    @cached_property
    def tokens_on(self) -> Counter[int]:
        return Counter(self.lines)

    @cached_property
    def text_lines(self) -> list[str]:
        return [line.strip() for line in self.text.split("\n")]

    @cached_property
    def item_starts(self) -> set[int]:
        """The tokens that start a declaration or a directive outside all braces, and then the end."""
        starts = {0, len(self.words)}
        depth = 0
        for place, word in enumerate(self.words):
            if word == "{":
                depth += 1
            elif word == "}":
                depth = max(depth - 1, 0)
            if depth == 0 and word == "#":
                starts.add(place + self.tokens_on[self.lines[place]])
            elif depth == 0 and word in (";", "}") and self.words[place + 1 : place + 2] != [";"]:
                starts.add(place + 1)
        return starts


class Match(NamedTuple):
    first: int  # the token at which it starts in the one
    second: int  # and in the other
    length: int

    def part(self, start: int, end: int) -> "Match":
        """Between these tokens of the first source."""
        return Match(start, self.second + start - self.first, end - start)


def matching_stretches(
    first: Code, second: Code, is_common: NDArray[np.bool_] | None = None
) -> list[tuple[Lines, Lines]]:
    """The lines of each stretch in both, in the order of the first. No line of starter code is among them.

    `is_common` tells the first source's tokens that others wrote too. A stretch of those says less.
    """
    if first.words and first.words == second.words:
        matches = {Match(0, 0, len(first.words))}
    else:
        matches = _telling_matches(first, second, is_common)
    stretches = (_lines_of(match, first, second) for match in sorted(matches))
    return [stretch for stretch in stretches if all(stretch)]


def _telling_matches(first: Code, second: Code, is_common: NDArray[np.bool_] | None) -> set[Match]:
    """Leaves out what chance gives, unless there is nothing else to show."""
    tiles = list(_tiles(first, second))
    # In a copy of a whole file, even the parts that everyone writes alike were copied.
    whole = _carried_on([tile for tile in tiles if tile.length >= _LEAST_TOKENS], tiles, ())
    if _length(whole) >= _NEARLY_ALL * max(len(first.words), len(second.words)):
        return whole
    tiles = [_trimmed(tile, first, second) for tile in tiles]
    own = {tile: list(_own_tokens(tile, first, second)) for tile in tiles}
    standing = [tile for tile in tiles if len(own[tile]) >= _LEAST_TOKENS]
    long = [tile for tile in standing if _is_long(tile, len(own[tile]), first, second)]
    rest = min(len(first.words), len(second.words)) - _length(long)
    if long and _length(standing) - _length(long) < _MUCH_OF_THE_REST * rest:
        standing = [tile for tile in long if _is_rare(own[tile], is_common)] or long
    return _carried_on(standing, tiles, first.item_starts)


def _length(matches: Iterable[Match]) -> int:
    return sum(match.length for match in matches)


def _is_long(match: Match, own_tokens: int, first: Code, second: Code) -> bool:
    return own_tokens >= (_LONG_WITH_NAMES if _has_same_names(match, first, second) else _LONG)


def _is_rare(pairs: Sequence[tuple[int, int]], is_common: NDArray[np.bool_] | None) -> bool:
    return is_common is None or sum(not is_common[one] for one, _ in pairs) >= _LEAST_RARE


def _longest_matches(first: Code, second: Code) -> Iterator[Match]:
    """Each match that cannot be made longer at either end."""
    places = defaultdict(list)
    for place, run in enumerate(second.runs.tolist()):
        places[run].append(place)
    runs = first.runs.tolist()
    repeats = Counter(runs)
    reached: dict[int, int] = {}  # in the first source, for each offset between the two
    for place, run in enumerate(runs):
        others = places.get(run, ())
        if max(len(others), repeats[run]) > _MOST_REPEATS:
            continue
        for other in others:
            offset = other - place
            if place >= reached.get(offset, 0):
                match = _extended(first.words, second.words, place, offset)
                reached[offset] = match.first + match.length
                yield match


def _extended(first: Sequence[str], second: Sequence[str], place: int, offset: int) -> Match:
    start = place
    while start > max(0, -offset) and first[start - 1] == second[start - 1 + offset]:
        start -= 1
    end = place
    limit = min(len(first), len(second) - offset)
    while end < limit and first[end] == second[end + offset]:
        end += 1
    return Match(start, start + offset, end - start)


def _tiles(first: Code, second: Code) -> Iterator[Match]:
    """The longest matches first, with no token in two of them."""
    waiting = [(-match.length, match) for match in _longest_matches(first, second)]
    heapq.heapify(waiting)
    taken_first = np.zeros(len(first.words), bool)
    taken_second = np.zeros(len(second.words), bool)
    while waiting and -waiting[0][0] >= RUN_TOKENS:
        _, match = heapq.heappop(waiting)
        in_first = slice(match.first, match.first + match.length)
        in_second = slice(match.second, match.second + match.length)
        is_free = ~(taken_first[in_first] | taken_second[in_second])
        if is_free.all():
            taken_first[in_first] = True
            taken_second[in_second] = True
            yield match
            continue
        edges = np.flatnonzero(np.diff(is_free, prepend=False, append=False)) + match.first
        for start, end in edges.reshape(-1, 2).tolist():
            heapq.heappush(waiting, (start - end, match.part(start, end)))


def _trimmed(match: Match, first: Code, second: Code) -> Match:
    """Without what any neighbours have in common: the includes above, or the first words of `main` below."""
    end = match.first + match.length
    edges = [
        match.first,
        *(place for place in range(match.first + 1, end) if place in first.item_starts),
        end,
    ]
    parts = deque(match.part(*span) for span in pairwise(edges))
    is_verbatim = _has_same_names(max(parts, key=lambda part: part.length), first, second)

    def is_incidental(part: Match) -> bool:
        if not _has_same_names(part, first, second):
            return part.length < (_LONG if is_verbatim else _LEAST_TOKENS)
        is_whole = {part.first, part.first + part.length} <= first.item_starts
        is_preamble = first.spellings[part.first : part.first + 2] in _PREAMBLES
        return part.length < _LEAST_TOKENS and (is_preamble or not is_whole)

    while len(parts) > 1 and is_incidental(parts[0]):
        parts.popleft()
    while len(parts) > 1 and is_incidental(parts[-1]):
        parts.pop()
    return match.part(parts[0].first, parts[-1].first + parts[-1].length)


def _has_same_names(match: Match, first: Code, second: Code) -> bool:
    spellings = first.spellings[match.first : match.first + match.length]
    return spellings == second.spellings[match.second : match.second + match.length]


def _own_tokens(match: Match, first: Code, second: Code) -> Iterator[tuple[int, int]]:
    """The pairs of which neither is starter code."""
    for step in range(match.length):
        one = match.first + step
        other = match.second + step
        if first.lines[one] not in first.starter_lines and second.lines[other] not in second.starter_lines:
            yield one, other


def _carried_on(standing: Sequence[Match], tiles: Sequence[Match], stops: Collection[int]) -> set[Match]:
    """Adds the matches that a small edit has cut off from a stretch, with no stop between them."""
    kept = set(standing)
    ordered = sorted(tile for tile in tiles if tile.length >= RUN_TOKENS)
    links = [
        (earlier, later) for earlier, later in pairwise(ordered) if _is_cut_by_an_edit(earlier, later, stops)
    ]
    for earlier, later in links:
        if earlier in kept:
            kept.add(later)
    for earlier, later in reversed(links):
        if later in kept:
            kept.add(earlier)
    return kept


def _is_cut_by_an_edit(earlier: Match, later: Match, stops: Collection[int]) -> bool:
    end = earlier.first + earlier.length
    gaps = (later.first - end, later.second - earlier.second - earlier.length)
    is_near = all(0 <= gap <= _MOST_EDITED for gap in gaps)
    return is_near and not any(place in stops for place in range(end, later.first + 1))


def _lines_of(match: Match, first: Code, second: Code) -> tuple[Lines, Lines]:
    pairs = list(_own_tokens(_to_line_ends(match, first, second), first, second))
    counts_first = Counter(first.lines[one] for one, _ in pairs)
    counts_second = Counter(second.lines[other] for _, other in pairs)
    lines_first = _whole_lines(counts_first, first)
    lines_second = _whole_lines(counts_second, second)
    if len(pairs) >= _LONG:
        # Where one side was squeezed onto a few long lines, none of them may match as a whole.
        lines_first = lines_first or set(counts_first)
        lines_second = lines_second or set(counts_second)
    if not lines_first or not lines_second:
        return (), ()
    ends = ((min(lines_first), min(lines_second), -1), (max(lines_first), max(lines_second), 1))
    for one, other, step in ends:
        for own, theirs in _same_comments(first, second, one, other, step):
            lines_first.add(own)
            lines_second.add(theirs)
    return _filled(lines_first, first), _filled(lines_second, second)


def _to_line_ends(match: Match, first: Code, second: Code) -> Match:
    """A longer match may have taken a `;` that this one needs to fill its first or last line."""
    end = match.first + match.length
    whole = _extended(first.words, second.words, match.first, match.second - match.first)
    line_start = bisect_left(first.lines, first.lines[match.first])
    line_end = bisect_right(first.lines, first.lines[end - 1])
    return match.part(max(whole.first, line_start), min(whole.first + whole.length, line_end))


def _whole_lines(counts: Counter[int], code: Code) -> set[int]:
    return {line for line, count in counts.items() if count == code.tokens_on[line]}


def _same_comments(first: Code, second: Code, one: int, other: int, step: int) -> Iterator[tuple[int, int]]:
    """The lines of comment that both have, going up or down from these lines."""
    while True:
        one += step
        other += step
        if not (0 < one <= len(first.text_lines) and 0 < other <= len(second.text_lines)):
            return
        text = first.text_lines[one - 1]
        if first.tokens_on[one] or second.tokens_on[other] or text != second.text_lines[other - 1]:
            return
        if text and one not in first.starter_lines and other not in second.starter_lines:
            yield one, other


def _filled(lines: set[int], code: Code) -> Lines:
    """With the blank lines and the comments between them."""
    filled = []
    between: list[int] = []
    is_within = False
    for line in range(min(lines), max(lines) + 1):
        if line in lines:
            filled += [*between, line]
            between = []
            is_within = True
        elif code.tokens_on[line] or line in code.starter_lines:
            between = []
            is_within = False
        elif is_within:
            between.append(line)
    return tuple(filled)
