"""Everything besides a file's own bytes that can change how it parses, found without parsing it."""

import os
import re
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from np_core.cpp.flags import Flags
from np_core.cpp.headers import is_standard_header
from np_core.cpp.libclang_choice import chosen_library
from np_core.cpp.other_case import in_other_case
from np_core.cpp.toolchain import find_toolchain
from np_core.system.cache import Stamp, digest, stamp
from np_core.system.files import MAX_BYTES, on_disk
from np_core.system.languages import Language
from np_core.system.text import decode

_NAMED = re.compile(
    r'(?:#\s*(?:include|import)|%:\s*(?:include|import)|__has_include)(?:_next)?\s*\(?\s*(?:<([^>\n\0]+)>|"([^"\n\0]+)")'
)
# Each starts with a literal, which is found many times faster than a choice.
_COMPUTED = (
    re.compile(r'\n[ \t]*(?:#|%:)[ \t]*(?:/\*|(?:include(?:_next)?|import)\b[ \t]*[^<"\s])'),
    re.compile(r"__has_include\w*\s*\(\s*\w"),
)
_SEARCH_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH")


class _Untraceable(Exception):
    """Only a preprocessor could tell which header is meant."""


class _Header(NamedTuple):
    folder: str  # where its own includes are sought first
    name: str
    stamp: Stamp


class Dependencies:
    """For one run: it looks at each header once."""

    def __init__(self) -> None:
        self._find = cache(_find)
        self._includes_of = cache(_includes_of)
        lists = filter(None, map(os.environ.get, _SEARCH_VARIABLES))
        self._from_environment = [folder for found in lists for folder in found.split(os.pathsep)]
        self._compiler = cache(_compiler_digest)

    def of(self, content: bytes, path: Path, flags: Flags) -> str | None:
        """Their digest, or None if they cannot be known."""
        if flags.has_unknown:
            return None
        try:
            return digest(self._compiler(flags.language), flags, *self._headers(content, path, flags))
        except _Untraceable:
            return None

    def own_headers(self, content: bytes, path: Path, flags: Flags) -> tuple[list[Path], bool]:
        """Those outside the system's folders, under any condition; and whether all were found."""
        try:
            headers = self._headers(content, path, replace(flags, includer=None))
            system = find_toolchain(flags.language).include_folders
            own = [header for header in headers if not header.folder.startswith(system)]
            # A project's headers name other platforms' too, which know nothing of the project.
            wanted = [*_includes(content), *(name for header in own for name in _quoted_includes(header))]
        except _Untraceable:
            return [], False
        found = {header.name for header in headers}
        is_complete = all(Path(name).name in found or is_standard_header(name) for name in wanted)
        return [Path(header.folder, header.name) for header in own], is_complete

    def _headers(self, content: bytes, path: Path, flags: Flags) -> list[_Header]:
        """Every file that an include might mean, under any condition, so a new one is noticed too."""
        folders = [
            str(Path(folder).absolute()) for folder in (*flags.header_folders, *self._from_environment)
        ]
        waiting = [(str(path.absolute().parent), _includes(content)), (str(Path.cwd()), flags.forced_headers)]
        waiting += [(folder, (name,)) for folder, name in map(os.path.split, filter(None, [flags.includer]))]
        system = find_toolchain(flags.language).include_folders
        found: dict[_Header, None] = {}
        while waiting:
            beside, names = waiting.pop()
            for folder, name in product((beside, *folders, *system), names):
                header = self._find(folder, name, folder == beside and not is_standard_header(name))
                if header and header not in found:
                    found[header] = None
                    if folder not in system:
                        waiting.append((header.folder, self._includes_of(header)))
        return list(found)


def _compiler_digest(language: Language) -> str:
    bindings = find_spec("clang")
    toolchain = find_toolchain(language)
    newer = chosen_library()
    installed = filter(None, (*toolchain.include_folders, bindings.origin if bindings else None, newer))
    return digest(toolchain, newer, *(stamp(Path(found)) for found in installed))


def _find(folder: str, name: str, in_any_case: bool) -> _Header | None:
    path = Path(folder, name)
    if in_any_case and not stamp(path):
        path = in_other_case(path) or path
    state = stamp(path)
    return _Header(os.path.realpath(path.parent), path.name, state) if state and S_ISREG(state.mode) else None


def _includes_of(header: _Header) -> tuple[str, ...]:
    if header.stamp.size > MAX_BYTES:
        raise _Untraceable
    return _includes(on_disk(Path(header.folder, header.name)))


def _quoted_includes(header: _Header) -> list[str]:
    text = decode(on_disk(Path(header.folder, header.name)))
    return [quoted for _, quoted in _NAMED.findall(text) if quoted]


def _includes(content: bytes) -> tuple[str, ...]:
    text = "\n" + decode(content).replace("\\\n", "")
    if any(pattern.search(text) for pattern in _COMPUTED):
        raise _Untraceable
    return tuple(angled or quoted for angled, quoted in _NAMED.findall(text))
