"""Finds the files and passages that a project has in common with the user's other projects."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.comparing.shared_code import ComparedText
from np_core.publishing.contents import text_of
from np_core.publishing.ownership import LICENCE
from np_core.publishing.results import SharedCode, Sharing
from np_core.system.arrays import Hashes, places_in, repeated, union, without
from np_core.system.text import encode, position

# Tokens. Unrelated projects share shorter stretches: the usual loops, and calls of the same library.
_SHORTEST_PASSAGE = 80
_SHORTEST_COPY = 30
_FEWEST_KINDS = 12  # of tokens, since a table of numbers or a list of includes is nobody's
_MOST_OF_A_FILE = 0.7
_NEARLY_ALL = 0.97
_TEMPLATE_FILES = 3
_MOST_CANDIDATES = 5
_MOST_KEPT = 200  # files, as tokens
_SHORTEST_TEXT = 200  # characters, of a file that is not code
_FROM_A_TEMPLATE = re.compile(r"(?i)\.git(?:ignore|attributes)|code.of.conduct.*")


class _Stretch(NamedTuple):
    start: int  # among the tokens of code
    end: int


class OtherCode:
    """The sources of the other projects, by the runs of tokens that they hold."""

    def __init__(self, files: Sequence[Path], base_code: Iterable[str]) -> None:
        self._files = files
        self._code_of = lru_cache(_MOST_KEPT)(_code_of)
        self._base_runs = union(ComparedText(text).run_set for text in base_code)
        each = [without(self._code_of(file).run_set, self._base_runs) for file in files]
        self._runs: Hashes = np.concatenate([union([]), *each])
        self._holders = np.repeat(np.arange(len(files)), [len(runs) for runs in each])
        order = self._runs.argsort(kind="stable")
        self._runs = self._runs[order]
        self._holders = self._holders[order]
        self._template = repeated(each, _TEMPLATE_FILES)

    def shared_with(self, path: str, text: str) -> SharedCode | None:
        """Gives what this file shares with the one that has most of it."""
        code = ComparedText(text)
        places, _ = places_in(self._runs, code.run_set)
        counts = np.bincount(self._holders[places], minlength=len(self._files))
        likeliest = [
            number for number in (-counts).argsort(kind="stable")[:_MOST_CANDIDATES] if counts[number]
        ]
        found = filter(None, (self._in_both(path, code, self._files[number]) for number in likeliest))
        return max(found, key=lambda shared: (shared.kind is Sharing.IDENTICAL, shared.share), default=None)

    def _in_both(self, path: str, code: ComparedText, file: Path) -> SharedCode | None:
        other = self._code_of(file)
        is_shared = code.shared_with(without(other.run_set, self._base_runs))
        share = round(float(is_shared.mean()), 2)
        if code.text == other.text and len(code.code) >= _SHORTEST_COPY:
            return whole_file(path, code.text, file.as_posix(), Sharing.IDENTICAL, share=1)
        stretches = [stretch for stretch in _stretches(is_shared) if _is_varied(code, stretch)]
        if not stretches:
            return None
        longest = max(stretches, key=lambda stretch: _size(code, stretch))
        is_long = sum(_size(code, stretch) for stretch in stretches) >= _SHORTEST_COPY
        if is_long and self._is_most_of(code, is_shared):
            return whole_file(path, code.text, file.as_posix(), Sharing.COPY, share)
        if _size(code, longest) < _SHORTEST_PASSAGE:
            return None
        other_start = int((other.runs == code.runs[longest.start]).argmax())
        return SharedCode(
            path,
            _line_of(code, longest.start),
            _line_of(code, longest.end - 1),
            file.as_posix(),
            _line_of(other, other_start),
            Sharing.PASSAGE,
            share,
        )

    def _is_most_of(self, code: ComparedText, is_shared: NDArray[np.bool_]) -> bool:
        """A template may be most of each of someone's small programs, and makes none a copy of another."""
        if is_shared.mean() >= _NEARLY_ALL:
            return True
        is_own = ~code.shared_with(self._template)
        is_most_of_own = is_shared[is_own].sum() >= _MOST_OF_A_FILE * is_own.sum()
        return bool(is_shared.mean() >= _MOST_OF_A_FILE and is_most_of_own)


def whole_file(path: str, text: str, other_path: str, kind: Sharing, share: float) -> SharedCode:
    return SharedCode(path, 1, text.rstrip("\n").count("\n") + 1, other_path, 1, kind, share)


def identical_texts(files: Iterable[Path], others: Iterable[Path]) -> Iterator[SharedCode]:
    """Finds scripts, settings and documents that are in both. Many projects have the same licence."""
    by_suffix: defaultdict[str, dict[bytes, Path]] = defaultdict(dict)
    for file in files:
        text = text_of(file) or ""
        is_common = LICENCE.fullmatch(file.name) or _FROM_A_TEMPLATE.fullmatch(file.name)
        if len(text) >= _SHORTEST_TEXT and not is_common:
            by_suffix[file.suffix].setdefault(sha256(encode(text)).digest(), file)
    for other in others:
        if candidates := by_suffix[other.suffix]:
            text = text_of(other) or ""
            if twin := candidates.pop(sha256(encode(text)).digest(), None):
                yield whole_file(twin.as_posix(), text, other.as_posix(), Sharing.IDENTICAL, share=1)


def _code_of(file: Path) -> ComparedText:
    return ComparedText(text_of(file, follows_link=True) or "")


def _stretches(is_shared: NDArray[np.bool_]) -> list[_Stretch]:
    edges = np.flatnonzero(np.diff(is_shared, prepend=False, append=False)).tolist()
    return [_Stretch(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _own_tokens(code: ComparedText, stretch: _Stretch) -> list[str]:
    """Leaves out the includes, which are the same in many files."""
    texts = []
    is_include = bool(code.is_directive[stretch.start]) and code.code[stretch.start].text != "#"
    for number in range(*stretch):
        token = code.code[number]
        if token.text == "#" or not code.is_directive[number]:
            is_include = [following.text for following in code.code[number : number + 2]] == ["#", "include"]
        if not is_include:
            texts.append(token.text)
    return texts


def _size(code: ComparedText, stretch: _Stretch) -> int:
    return len(_own_tokens(code, stretch))


def _is_varied(code: ComparedText, stretch: _Stretch) -> bool:
    kinds = {text for text in _own_tokens(code, stretch) if not text[0].isdigit()}
    return len(kinds) >= _FEWEST_KINDS


def _line_of(code: ComparedText, token: int) -> int:
    return position(code.text, code.code[token].start)[0]
