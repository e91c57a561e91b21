"""Finds the code that much of a class was given, whatever comments and layout its students added."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import KEYWORDS, Token, lex
from np_core.cpp.tree import Kind
from np_core.features.ngrams import ASCII_WORDS, NgramSequence
from np_core.system.arrays import Hashes, Indices, places_in, repeated, union, without
from np_core.system.text import line_ends

_RUN_TOKENS = 24  # with their names
_NAMELESS_RUN_TOKENS = 40
_LEAST_TOKENS = 80  # in a file; many students write a loop or two alike
_LONG_STRETCH = 100  # runs
_LEAST_STUDENTS = 5
_IN_A_LARGE_CLASS = 12, 50  # a quarter of the class is many, within these bounds
_LEAST_COMMENT_WORDS = 3
_MORE_THAN_A_HEADING = 40  # words

_Runs = NDArray[np.uint32]  # the one that starts at each token
_Mask = NDArray[np.bool_]


def given_from(students: int) -> int:
    """Says how many of a class must have a long piece of code for it to be taken for starter code."""
    quarter = int(np.clip(ceil(students / 4), *_IN_A_LARGE_CLASS))
    return min(_half_of(students), quarter)


def _half_of(students: int) -> int:
    half = max(_LEAST_STUDENTS, ceil(students / 2))
    return max(min(half, students), 3)


def nearly_all_of(students: int) -> int:
    return max(_half_of(students), ceil(0.75 * students))


def shared_file(holders: int, students: int, path: str) -> str:
    return f"{holders} of {students} students handed in the same file as {path}"


@dataclass(frozen=True)
class TokenRuns:
    """A file's code as runs of tokens, and its comments."""

    runs: _Runs
    nameless_runs: _Runs
    token_lines: Indices
    comments: NDArray[np.uint32]
    comment_lines: Indices
    comment_words: Indices  # how many each has

    @classmethod
    def of(cls, text: str) -> "TokenRuns":
        tokens = lex(text.replace("\0", " "))
        code = [token for token in tokens if token.kind is not Kind.COMMENT]
        comments = [token for token in tokens if token.kind is Kind.COMMENT]
        ends = line_ends(text)
        length = max(min(_RUN_TOKENS, len(code)), 1)
        return cls(
            NgramSequence("starter", [token.text for token in code], [length]).runs[0],
            NgramSequence("nameless", [*map(_nameless, code)], [_NAMELESS_RUN_TOKENS]).runs[0],
            ends.searchsorted([token.start for token in code]) + 1,
            NgramSequence("comment", [*map(_words, comments)], [1]).runs[0],
            ends.searchsorted([comment.start for comment in comments]) + 1,
            np.array([len(comment.text.split()) for comment in comments], np.intp),
        )

    @property
    def marks(self) -> Hashes:
        return union([self.runs, self.comments])

    def covered(self, runs: _Runs, marks: Hashes) -> _Mask:
        """Says of each token whether it lies in one of the `runs` that is among the `marks`."""
        if not len(runs):
            return np.zeros(len(self.token_lines), bool)
        starts = places_in(marks, runs)[1]
        return np.convolve(starts, np.ones(len(self.token_lines) - len(runs) + 1)) > 0


def _nameless(token: Token) -> str:
    return "name" if token.kind is Kind.WORD and token.text not in KEYWORDS else token.text


def _words(comment: Token) -> str:
    """A comment of few words is told apart by its place too, or everyone's `// done` would be given."""
    words = ASCII_WORDS.findall(comment.text)
    if sum(word.isalpha() for word in words) < _LEAST_COMMENT_WORDS:
        words.append(str(comment.start))
    return " ".join(words)


def _all_within(mask: _Mask, length: int) -> _Mask:
    """Says of each place whether it starts `length` true ones."""
    counts = np.cumsum(np.concatenate([[0], mask]))
    is_whole: _Mask = counts[length:] - counts[:-length] == length
    return is_whole


class Given(NamedTuple):
    """The starter code in one file."""

    lines: tuple[int, ...]
    is_whole: bool  # whether the file has no other code
    runs: Hashes  # as the class has them


@dataclass(frozen=True)
class StarterCode:
    marks: Hashes  # of runs and comments

    @classmethod
    def among(
        cls, texts: Sequence[TokenRuns], students: Sequence[str | None], solutions: Iterable[TokenRuns] = ()
    ) -> "StarterCode":
        """One of the known `solutions` is starter code only if nearly all of the class has it."""
        by_student = defaultdict(list)
        for text, student in zip(texts, students, strict=True):
            if student is not None:
                by_student[student].append(text.marks)
        each = [union(marks) for marks in by_student.values()]
        of_many = repeated(each, given_from(len(each)))
        found = [repeated(each, _half_of(len(each)))]
        for text in texts:
            starts = _all_within(places_in(of_many, text.runs)[1], _LONG_STRETCH)
            if starts.any():
                found.append(text.runs[np.convolve(starts, np.ones(_LONG_STRETCH)) > 0])
        shared = union(found)
        copied = [text.marks for text in solutions if text.covered(text.runs, shared).all()]
        return cls(union([without(shared, union(copied)), repeated(each, nearly_all_of(len(each)))]))

    def with_renamed(self, texts: Iterable[TokenRuns]) -> "StarterCode":
        """Adds the nameless runs of the starter code in these texts, since a few students rename it."""
        found = [self.marks]
        for text in texts:
            is_given = text.covered(text.runs, self.marks)
            if is_given.sum() >= _LEAST_TOKENS:
                found.append(text.nameless_runs[_all_within(is_given, _NAMELESS_RUN_TOKENS)])
        return StarterCode(union(found))

    def with_declared(self, texts: Iterable[TokenRuns]) -> "StarterCode":
        return StarterCode(union([self.marks, *(text.marks for text in texts)]))

    def given_in(self, text: TokenRuns) -> Given:
        """A line is given if all its code is, or if it has only a given comment."""
        is_given = text.covered(text.runs, self.marks) | text.covered(text.nameless_runs, self.marks)
        is_whole = bool(len(is_given) and is_given.all())
        if not is_whole and is_given.sum() < _LEAST_TOKENS:
            return Given(tuple(self._comment_lines(text, []).tolist()), False, union([]))
        code_lines = np.setdiff1d(text.token_lines, text.token_lines[~is_given])
        lines = np.union1d(code_lines, self._comment_lines(text, code_lines.tolist()))
        runs = union([text.runs[places_in(self.marks, text.runs)[1]]])
        return Given(tuple(lines.tolist()), is_whole, runs)

    def _comment_lines(self, text: TokenRuns, code_lines: Sequence[int]) -> Indices:
        """A course's heading stays. The past work has it too, so its lack would count against the student."""
        is_given = places_in(self.marks, text.comments)[1]
        lines = np.setdiff1d(text.comment_lines[is_given], text.token_lines)
        if text.comment_words[is_given].sum() >= _MORE_THAN_A_HEADING:
            return lines
        return lines[lines > min(code_lines)] if code_lines else lines[:0]


def announcements(
    given: Sequence[Given], texts: Sequence[TokenRuns], students: Sequence[str | None], paths: Sequence[str]
) -> tuple[str, ...]:
    """Gives a sentence on each piece of starter code that the class itself shows."""
    everyone = len(set(students) - {None})
    untold = {number for number, file in enumerate(given) if len(file.runs)}
    sentences = []
    while untold:
        counts = Counter(run for number in sorted(untold) for run in given[number].runs.tolist())
        run = counts.most_common(1)[0][0]
        holding = [number for number in untold if run in given[number].runs]
        untold.difference_update(holding)
        holders = len({students[number] for number in holding} - {None})
        if holders < given_from(everyone):
            continue
        example = min(holding, key=paths.__getitem__)
        if all(given[number].is_whole for number in holding):
            sentences.append(shared_file(holders, everyone, paths[example]))
        else:
            line = texts[example].token_lines[np.argmax(texts[example].runs == run)]
            place = f"around line {line} of {paths[example]}"
            sentences.append(f"{holders} of {everyone} students handed in the code {place}")
    return tuple(sentences)
