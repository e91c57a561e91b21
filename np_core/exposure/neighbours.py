"""Looks through a file's project for the files that may include it or link to it."""

import os
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from np_core.cpp.surroundings import Neighbours
from np_core.system.files import MAX_BYTES, is_hidden_folder, on_disk
from np_core.system.git import repository_root
from np_core.system.languages import DIALECT_SUFFIXES, is_code, is_header
from np_core.system.text import decode

_MOST_OUTSIDE_A_REPOSITORY = 5_000  # entries of folders, the nearest first
_LARGEST_OTHER_FILE = 100_000  # bytes, of one that may be a build's script
_LINKED_SUFFIXES = (*DIALECT_SUFFIXES, ".s")
_PROSE_SUFFIXES = (".md", ".rst", ".html", ".diff", ".patch")
_INCLUDING = re.compile(
    r'#[ \t]*(?:include|import|define[ \t]+\w+)[ \t]*["<][^">\n]*[">]|-include[ =]*\S+|-D\w+=\S+'
)
_PATH = re.compile(r'["<]([^"<>]+?)\\?[">]|([\w+./-]+\.\w[\w+]*)')
_COMPUTED_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include[ \t]+\w", re.MULTILINE)
_DEFINED, _DEFINED_BY_A_FLAG = re.compile(r"#[ \t]*define[ \t]+(\w+)"), re.compile(r"-D ?(\w+)")
_CONDITIONAL = re.compile(r"^[ \t]*#[ \t]*(if|endif)", re.MULTILINE)
_MAIN = re.compile(r"^(?!\s*[/*#])(?:[^\n]*[\s;}])?main\s*\([^;{\"]*\{", re.MULTILINE)
_OFFERED = re.compile(r"#[ \t]*define[ \t]+(\w+)|\btypedef\b[^;]*?(\w+)\s*;|\busing\s+(\w+)\s*=")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class _File:
    text: str

    @cached_property
    def is_program(self) -> bool:
        """Whether it has a `main` in every build, so that no other file with one is linked with it."""
        found = _MAIN.search(self.text) if "main" in self.text else None
        tests = _CONDITIONAL.findall(self.text, 0, found.start()) if found else []
        return found is not None and 2 * tests.count("if") == len(tests)

    @property
    def has_spare_names(self) -> bool:
        """Whether it defines a macro or an alias that it does not use, as a file to be included does."""
        counts = Counter(_WORD.findall(self.text))
        return any(counts["".join(name)] == 1 for name in _OFFERED.findall(self.text))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.text))


class _Project:
    """The text files below a folder."""

    def __init__(self, folder: Path, is_bounded: bool) -> None:
        paths = islice(_entries(folder), _MOST_OUTSIDE_A_REPOSITORY if is_bounded else None)
        self.sources: dict[Path, _File] = {}
        # By last name, the paths that an include, a macro or a flag gives, each with the file that holds it.
        self._included: defaultdict[str, set[tuple[Path, Path]]] = defaultdict(set)
        self.set_by_flags: set[str] = set()
        for path in filter(_may_matter, paths):
            text = decode(on_disk(path))
            for groups in _PATH.findall("\n".join(_INCLUDING.findall(text))):
                meant = path.parent / "".join(groups).replace("\\", "/")
                self._included[meant.name.casefold()].add((meant, path))
            if _is_source(path):
                self.sources[path] = _File(text)
            elif "\0" not in text:
                self.set_by_flags.update(_DEFINED_BY_A_FLAG.findall(text))

    def includes(self, path: Path, is_near: bool) -> bool:
        """A path that leads to no file may lead to this one by way of -I, if it is written close by."""
        for meant, includer in self._included.get(path.name.casefold(), ()):
            is_close = is_near or (_is_source(includer) and path.parent.parent in includer.parents[:2])
            if path.exists() and meant.samefile(path) if on_disk(meant) else is_close:
                return True
        return False

    @cached_property
    def macros(self) -> frozenset[str]:
        return frozenset(name for file in self.sources.values() for name in _DEFINED.findall(file.text))

    @cached_property
    def open_folders(self) -> set[Path]:
        """Those of the sources that let a macro name what they include."""
        sources = (path for path, file in self.sources.items() if _COMPUTED_INCLUDE.search(file.text))
        return {path.parent for path in sources if not is_header(path)}


class NeighbourFinder:
    """For one run: it reads each project once."""

    def __init__(self) -> None:
        self._root, self._project = cache(repository_root), cache(_Project)

    def of(self, path: Path, content: bytes, with_links: bool) -> Neighbours:
        """Outside a repository, its project is taken to lie within the folder above its own."""
        path = path.resolve()
        root, above = self._root(path.parent), path.parent.parent
        near = self._project(root or path.parent, root is None)
        projects = [near] if root else [near, self._project(above, True)]
        file = _File(decode(content))
        is_program = file.is_program and not is_header(path)
        nearby = {path.parent, above, *(at for at in near.open_folders if root and at.parent == above)}
        is_included = any(
            it.includes(path, it is near) or not nearby.isdisjoint(it.open_folders) for it in projects
        )
        macros = frozenset[str]().union(*(it.set_by_flags for it in projects))
        if is_included or is_header(path) or (file.has_spare_names and not (is_program or root)):
            return Neighbours(macros=macros.union(*(it.macros for it in projects if is_included)))
        if not (with_links and is_program):
            return Neighbours(False, macros)
        parts = (part for at, part in near.sources.items() if at != path and not part.is_program)
        return Neighbours(False, macros, frozenset[str]().union(*(part.words for part in parts)))


def _is_source(path: Path) -> bool:
    return is_code(path) or path.suffix.lower() in _LINKED_SUFFIXES


def _may_matter(path: Path) -> bool:
    with suppress(OSError):
        most = MAX_BYTES if _is_source(path) else _LARGEST_OTHER_FILE
        is_prose = path.suffix.lower() in _PROSE_SUFFIXES or path.name.startswith(".")
        return not is_prose and path.stat().st_size <= most
    return False


def _entries(folder: Path) -> Iterator[Path]:
    waiting = deque([folder])
    while waiting:
        with suppress(OSError), os.scandir(waiting.popleft()) as entries:
            for entry in sorted(entries, key=lambda it: it.name):
                if entry.is_dir(follow_symlinks=False) and not is_hidden_folder(entry.name):
                    waiting.append(Path(entry.path))
                yield Path(entry.path)
