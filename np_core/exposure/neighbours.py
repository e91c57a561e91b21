"""Looks through a file's project for the files that may include it or link to it."""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from np_core.cpp.surroundings import Neighbours
from np_core.system.files import is_cpp, is_header, is_hidden_folder, on_disk
from np_core.system.git import repository_root
from np_core.system.text import decode

_MOST_OUTSIDE_A_REPOSITORY = 5_000  # entries of folders, the nearest first
_OTHER_SUFFIXES = (".c", ".cu", ".def", ".in", ".inc", ".ino", ".m", ".mm", ".s")
_INCLUDED = re.compile(r'["<](?:[^"<>\n]*[/\\])?([^"<>/\\\n]+\.\w[\w+]*)[">]')
_INCLUDING_LINE = re.compile(r"^[ \t]*#[ \t]*(?:include|import|define)\b.*", re.MULTILINE)
_DEFINED = re.compile(r"#[ \t]*define[ \t]+(\w+)")
_CONDITIONAL = re.compile(r"^[ \t]*#[ \t]*(if|endif)", re.MULTILINE)
_MAIN = re.compile(r"^(?:(?![/*#])[^\n\"]*\s)?main\s*\([^;{]*\{", re.MULTILINE)
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class _File:
    text: str

    @cached_property
    def included(self) -> set[str]:
        """By their last names, which a macro may hold too."""
        lines = "\n".join(_INCLUDING_LINE.findall(self.text))
        return {name.casefold() for name in _INCLUDED.findall(lines)}

    @cached_property
    def is_program(self) -> bool:
        """Whether it has a `main` in every build, so that no other file with one is linked with it."""
        found = _MAIN.search(self.text)
        tests = _CONDITIONAL.findall(self.text, 0, found.start()) if found else []
        return found is not None and 2 * tests.count("if") == len(tests)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.text))


class NeighbourFinder:
    """For one run: it reads each file once."""

    def __init__(self) -> None:
        self._read = cache(lambda path: _File(decode(on_disk(path))))
        self._root, self._below = cache(repository_root), cache(_sources_below)

    def of(self, path: Path, content: bytes, with_links: bool) -> Neighbours:
        """Outside a repository, its project is taken to lie within the folder above its own."""
        path = path.resolve()
        root, is_program = self._root(path.parent), _File(decode(content)).is_program and not is_header(path)
        near = self._below(root or path.parent, root is None)
        files = near if root else {*near, *self._below(path.parent.parent, True)}
        is_included = any(path.name.casefold() in self._read(file).included for file in files)
        if is_included or is_header(path) or not (is_program or root):
            others = (self._read(file).text for file in files if file != path) if is_included else ()
            return Neighbours(macros=frozenset(name for text in others for name in _DEFINED.findall(text)))
        if not (with_links and is_program):
            return Neighbours(may_include=False)
        parts = (self._read(file) for file in near if file != path and not self._read(file).is_program)
        return Neighbours(False, linked_words=frozenset().union(*(part.words for part in parts)))


def _sources_below(folder: Path, is_bounded: bool) -> list[Path]:
    entries = islice(_entries(folder), _MOST_OUTSIDE_A_REPOSITORY if is_bounded else None)
    return [path for path in entries if is_cpp(path) or path.suffix.lower() in _OTHER_SUFFIXES]


def _entries(folder: Path) -> Iterator[Path]:
    waiting = deque([folder])
    while waiting:
        with suppress(OSError), os.scandir(waiting.popleft()) as entries:
            for entry in sorted(entries, key=lambda it: it.name):
                if entry.is_dir(follow_symlinks=False) and not is_hidden_folder(entry.name):
                    waiting.append(Path(entry.path))
                yield Path(entry.path)
