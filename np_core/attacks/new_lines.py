"""An opponent that sees only the lines that a change adds to a file, as the check of a commit does."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

import numpy as np

from np_core.attacks.goals import AuthorScores
from np_core.corpus.added_code import line_mark
from np_core.cpp.parsed import Parsed
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Node
from np_core.features.fragments import Fragment
from np_core.model.commits.feature_history import FeatureHistory
from np_core.rewrite.moves.costume import as_text
from np_core.system.errors import Unanalysable
from np_core.system.languages import Language
from np_core.system.text import line_ends

_NO_WORD = line_mark("")
_mark_of = lru_cache(maxsize=1 << 13)(line_mark)  # a query changes few of the lines


@dataclass(frozen=True)
class NewLines:
    """Scores the committer against the crowd. It must first be shown the file as it is written.

    An attack prints the whole file anew, so an old line is known by how it prints. What a move adds or
    rewrites counts as new, as it would in the commit.
    """

    record: FeatureHistory
    stretches: tuple[str, ...]  # that the change adds
    language: Language
    _old: Counter[int] = field(default_factory=Counter, init=False, repr=False, compare=False)
    _written: list[str] = field(default_factory=list, init=False, repr=False, compare=False)

    def of_tree(self, tree: Node) -> AuthorScores:
        return self._scores(tuple(self._new_in(as_text(tree))))

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        if self._written:
            return self._scores(tuple(self._new_in(parsed.text)))
        self._written.append(parsed.text)
        self._old.update(_old_lines(parsed, self.stretches))
        if not any(self._new_in(print_tree(parsed.tree))):
            raise Unanalysable("its new lines are not compiled here, or are only macros")
        return self._scores(self.stretches)

    def _scores(self, stretches: tuple[str, ...]) -> AuthorScores:
        link = self.record.link(Fragment.of(stretches, self.language)) if stretches else 0
        return np.array([link, 0.0])

    def _new_in(self, text: str) -> Iterator[str]:
        left = self._old.copy()
        lines = []
        is_new = False
        for line in text.split("\n"):
            if (mark := _mark_of(line)) != _NO_WORD:  # a lone brace goes with the line before it
                is_new = left[mark] <= 0
                left[mark] -= 1
            lines.append((is_new, line))
        for is_new, run in groupby(lines, lambda pair: pair[0]):
            if is_new:
                yield "\n".join(line for _, line in run)


def _old_lines(parsed: Parsed, stretches: tuple[str, ...]) -> Iterator[int]:
    """Yields the marks of the printed lines that have no token from an added line."""
    is_added = _added_lines(parsed.text, stretches)
    printed = print_tree(parsed.tree)
    written_ends = line_ends(parsed.text)
    printed_ends = line_ends(printed)
    new = set()
    place = 0
    for token in parsed.tree.tokens():
        place = max(printed.find(token.text, place), place)
        if token.span and is_added[int(written_ends.searchsorted(token.span[0]))]:
            new.add(int(printed_ends.searchsorted(place)))
        place += len(token.text)
    for number, line in enumerate(printed.split("\n")):
        if number not in new:
            yield line_mark(line)


def _added_lines(text: str, stretches: tuple[str, ...]) -> list[bool]:
    """Says of each line whether it is an added one. One that is also old needs an added neighbour."""
    added = Counter(line_mark(line) for stretch in stretches for line in stretch.split("\n"))
    del added[_NO_WORD]
    marks = [line_mark(line) for line in text.split("\n")]
    counts = Counter(marks)
    found = []
    for is_in_run, run in groupby(marks, lambda mark: mark in added or mark == _NO_WORD):
        own = list(run)
        is_added = is_in_run and any(counts[mark] <= added[mark] for mark in own)
        found += [is_added] * len(own)
    return found
