"""Finds the code that much of a class was given, whatever comments and layout its students added."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token, lex
from np_core.cpp.tree import Kind
from np_core.features.ngrams import ASCII_WORDS, NgramSequence
from np_core.system.arrays import Hashes, Indices, places_in, repeated, union
from np_core.system.text import line_ends

_RUN_TOKENS = 24  # with their names; many students write a shorter run alike
_LEAST_STUDENTS = 5
_IN_A_LARGE_CLASS = 12, 50  # a quarter of the class is enough, within these bounds
_NOTABLE_LINES = 8
_LEAST_COMMENT_WORDS = 3


def given_from(students: int) -> int:
    """Says how many of a class must have a piece of code for it to be taken for starter code."""
    quarter = int(np.clip(ceil(students / 4), *_IN_A_LARGE_CLASS))
    many = max(_LEAST_STUDENTS, min(ceil(students / 2), quarter))
    return max(min(many, students), 3)


def shared_file(holders: int, students: int, path: str) -> str:
    return f"{holders} of {students} students handed in the same file as {path}"


@dataclass(frozen=True)
class Text:
    """A file's code as runs of tokens, and its comments."""

    runs: NDArray[np.uint32]  # the one that starts at each token
    token_lines: Indices
    comments: NDArray[np.uint32]
    comment_lines: Indices

    @classmethod
    def of(cls, text: str) -> "Text":
        tokens = lex(text.replace("\0", " "))
        code = [token for token in tokens if token.kind is not Kind.COMMENT]
        comments = [token for token in tokens if token.kind is Kind.COMMENT]
        ends = line_ends(text)
        length = max(min(_RUN_TOKENS, len(code)), 1)
        return cls(
            NgramSequence("starter", [token.text for token in code], [length]).runs[0],
            ends.searchsorted([token.start for token in code]) + 1,
            NgramSequence("comment", [_words(comment) for comment in comments], [1]).runs[0],
            ends.searchsorted([comment.start for comment in comments]) + 1,
        )

    @property
    def marks(self) -> Hashes:
        return union([self.runs, self.comments])


def _words(comment: Token) -> str:
    """A comment of few words is told apart by its place too, or everyone's `// done` would be given."""
    words = ASCII_WORDS.findall(comment.text)
    if sum(word.isalpha() for word in words) < _LEAST_COMMENT_WORDS:
        words.append(str(comment.start))
    return " ".join(words)


class Given(NamedTuple):
    """The starter code in one file."""

    lines: tuple[int, ...]
    is_whole: bool  # whether the file has no other code
    middle_run: int | None  # stands for this piece of starter code, if it is long enough to be named


@dataclass(frozen=True)
class StarterCode:
    marks: Hashes  # of runs and comments

    @classmethod
    def among(cls, texts: Sequence[Text], students: Sequence[str | None]) -> "StarterCode":
        by_student = defaultdict(list)
        for text, student in zip(texts, students, strict=True):
            if student is not None:
                by_student[student].append(text.marks)
        return cls(repeated(map(union, by_student.values()), given_from(len(by_student))))

    def with_declared(self, texts: Iterable[Text]) -> "StarterCode":
        return StarterCode(union([self.marks, *(text.marks for text in texts)]))

    def given_in(self, text: Text) -> Given:
        """A line is given if all its code is, or if it has only a given comment."""
        if not len(text.runs):
            return Given((), False, None)
        starts = places_in(self.marks, text.runs)[1]
        is_given = np.convolve(starts, np.ones(len(text.token_lines) - len(starts) + 1)) > 0
        code_lines = np.setdiff1d(text.token_lines, text.token_lines[~is_given])
        is_given_comment = places_in(self.marks, text.comments)[1]
        comment_lines = np.setdiff1d(text.comment_lines[is_given_comment], text.token_lines)
        is_whole = bool(is_given.all())
        runs = text.runs[starts]
        middle_run = int(runs[len(runs) // 2]) if is_whole or len(code_lines) >= _NOTABLE_LINES else None
        return Given(tuple(np.union1d(code_lines, comment_lines).tolist()), is_whole, middle_run)


def announcements(
    given: Sequence[Given], texts: Sequence[Text], students: Sequence[str | None], paths: Sequence[str]
) -> tuple[str, ...]:
    """Gives a sentence on each piece of starter code that the class itself shows."""
    everyone = len(set(students) - {None})
    counts = Counter(file.middle_run for file in given if file.middle_run is not None)
    sentences = []
    told: set[int] = set()
    for run, _ in counts.most_common():
        holding = [number for number, text in enumerate(texts) if run in text.runs]
        holders = {students[number] for number in holding} - {None}
        untold = [number for number in holding if given[number].middle_run == run and number not in told]
        if not untold or len(holders) < given_from(everyone):
            continue
        told.update(holding)
        example = min(untold, key=paths.__getitem__)
        if all(given[number].is_whole for number in holding):
            sentences.append(shared_file(len(holders), everyone, paths[example]))
        else:
            line = texts[example].token_lines[np.argmax(texts[example].runs == run)]
            place = f"around line {line} of {paths[example]}"
            sentences.append(f"{len(holders)} of {everyone} students handed in the code {place}")
    return tuple(sentences)
