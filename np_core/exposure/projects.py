"""Tells a program that stands alone from a part of a project.

No search can find all that may use a file. So a file stands alone only if everything around it is known to be
unable to: another program, sample data or prose.
"""

import os
import re
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

from np_core.cpp.bodies import always_has_main
from np_core.exposure.readers import Readers, lists_findings
from np_core.habits.draft import Project
from np_core.system import git
from np_core.system.cache import cache_folder, state_folder
from np_core.system.files import MAX_BYTES, is_hidden_folder, on_disk
from np_core.system.languages import SOURCE_SUFFIXES, is_code
from np_core.system.paths import path_from
from np_core.system.text import decode

_MOST_ENTRIES = 50_000
_SAMPLE_BYTES = 20_000
_SOURCE_FOLDERS = frozenset({"src", "source", "sources", "lib", "app", "test", "tests", "tools", "examples"})
_PATCHES = (".patch", ".diff")
_CI_FOLDERS = frozenset({".github", ".gitea", ".forgejo", ".circleci", ".ci", ".githooks", ".husky"})

_BUILD_FILE = re.compile(
    r"""\w*[Mm]akefile(\..*)? | [A-Z]\w*file | justfile | mkfile | .*\.(mk|ninja|vcxproj|pro|gyp|bazel)
    | CMakeLists\.txt | meson\.build | xmake\.lua | premake\d\.lua | platformio\.ini | compile_commands\.json
    | BUILD | BUCK | WORKSPACE | SCons(truct|cript) | Kbuild | wscript | configure(\.ac)? | DESCRIPTION
    | setup\.py | Cargo\.toml | go\.mod | Package\.swift | library\.json""",
    re.VERBOSE,
)
_PROSE_OR_SETTINGS = re.compile(
    r"""(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(LOG|S)|NEWS|FAQ).*
    | .*\.(md|html|svg|csv|tsv|log|orig|bak|sarif)
    | np\.toml | np-baseline\.json | compile_flags\.txt | \.pre-commit-config\.yaml | _clang-format
    | \.[\w-]+ | \._.*""",
    re.VERBOSE | re.IGNORECASE,
)
_DATA_SUFFIX = re.compile(r"(\.(txt|in|out|ans|a|dat|input|output|expected|json|\d+))?", re.IGNORECASE)
_PATCH = re.compile(r"^--- .*\n\+\+\+ .*\n@@ ", re.MULTILINE)
_CODE_IN_DATA = re.compile(
    r"^#!|^--- \w|#\s*include|\)\s*[{;]|\$[({]|\b(?:g?cc|g\+\+|clang\S*) ", re.MULTILINE
)
_BUILD_IN_PROSE = re.compile(
    r"""\b(?:g?cc|[gc]\+\+|clang\S*)(?:\ .*)?\ -(?:shared|c|include|Wl,\S*)\s
    | ^\W*(?!g?cc|[gc]\+\+|clang|np-)\b[a-z][\w-]+\ -.*\w\.(?:c|cc|cpp)\b  # another tool takes a source""",
    re.VERBOSE | re.MULTILINE,
)
_LINKABLE = re.compile(r".*\.(o|obj|a|lib|so(\.\d+)*|dll|dylib)", re.IGNORECASE)
# A weak symbol joins programs that each have a `main`, and a listing of folders may find any source.
_REACHES_OUT = re.compile(r"\bweak\s*[)\],]|pragma\s+weak|directory_iterator|\b(?:opendir|n?ftw|glob)\(")
_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include[ \t]*(?:[<\"]([^>\"\n]*)|(\w))", re.MULTILINE)


class ProjectFinder:
    """For one run: it looks through each tree once."""

    def __init__(self, named: Iterable[Path] = (), apart: Iterable[Path | None] = ()) -> None:
        """What is `apart` is known to be other work, even if it lies in a file's tree."""
        self._named = {path.resolve() for path in named}
        self._apart = {path.resolve() for path in (*apart, cache_folder(), state_folder()) if path}
        self._common = {Path.home().resolve(), Path(tempfile.gettempdir()).resolve()}
        self._user_within = cache(self._first_user)
        self._readers_within = cache(self._readers)

    def project_of(self, path: Path) -> Project | None:
        """None if nothing around the file can use it."""
        path = path.resolve()
        tree = self._tree_of(path)
        apart = frozenset(folder for folder in self._apart if not path.is_relative_to(folder))
        reader = self._readers_within(tree, apart).of(path)
        user = self._user_within(tree, apart) or self._user_above(tree, path)
        if user is None and reader:
            user = reader.path
        if user is None:
            return None
        if user == tree:
            return Project(f"{tree} has too many files to look through")
        sign = f"{_shown(user)} may be part of the same project"
        return Project(sign, _shown(reader.path), reader.needs_every_byte) if reader else Project(sign)

    def _tree_of(self, path: Path) -> Path:
        """The repository; or else the outermost folder that was named, or the file's own."""
        if top := git.enclosing_top(path.parent):
            return top
        own = path.parent.parent if path.parent.name.lower() in _SOURCE_FOLDERS else path.parent
        return next((folder for folder in reversed(own.parents) if folder in self._named), own)

    def _first_user(self, tree: Path, apart: frozenset[Path]) -> Path | None:
        """The nearest file that may build, include or read others. It is `tree` if that is too large."""
        files = self._files(tree, apart)
        for file in islice(files, _MOST_ENTRIES):
            if file not in apart and not _is_harmless(file):
                return file
        return tree if next(files, None) else None

    def _readers(self, tree: Path, apart: frozenset[Path]) -> Readers:
        files = islice(self._files(tree, apart), _MOST_ENTRIES)
        return Readers(file for file in files if not _is_inert(file))

    def _files(self, tree: Path, apart: frozenset[Path]) -> Iterator[Path]:
        """The folders in a home or in the system's temporary folder have nothing to do with each other."""
        return _files_in(tree) if tree in self._common else _files_below(tree, apart)

    def _user_above(self, tree: Path, path: Path) -> Path | None:
        """Outside a repository, nothing marks a project's top. Most of what lies above is unrelated."""
        if git.enclosing_top(tree) == tree or tree in self._common:
            return None
        for folder in tree.parents[:-1]:
            if folder in self._common:
                break
            for file in _files_in(folder):
                if _BUILD_FILE.fullmatch(file.name):
                    return file
                if not _is_harmless(file) and _names_the_way(file, path.relative_to(folder)):
                    return file
        return None


def _shown(path: Path) -> str:
    return path_from(Path.cwd(), path).as_posix()


def _is_inert(file: Path) -> bool:
    """Whether it is data or prose. A program may open a source, however whole it is."""
    if is_code(file) or lists_findings(file) or _PATCH.search(decode(on_disk(file, _SAMPLE_BYTES))):
        return False
    if file.suffix in _PATCHES or file.name == "package.json":
        return False
    is_text = file.suffix == ".txt" and not _BUILD_FILE.fullmatch(file.name)
    return is_text or bool(_PROSE_OR_SETTINGS.fullmatch(file.name)) or _is_harmless(file)


def _is_harmless(file: Path) -> bool:
    if _BUILD_FILE.fullmatch(file.name):
        return False
    if is_code(file):
        return _is_a_program(file)
    sample = decode(on_disk(file, _SAMPLE_BYTES))
    if file.suffix in _PATCHES:
        return True  # unless it makes itself known as a reader
    if _PROSE_OR_SETTINGS.fullmatch(file.name):
        return not _BUILD_IN_PROSE.search(sample)
    if "\0" in sample:
        is_built_from_a_program = any(file.with_suffix(suffix).exists() for suffix in SOURCE_SUFFIXES)
        return is_built_from_a_program or not _LINKABLE.fullmatch(file.name)
    return bool(_DATA_SUFFIX.fullmatch(file.suffix)) and not _CODE_IN_DATA.search(sample)


def _is_a_program(file: Path) -> bool:
    """Whether it has a `main` of its own and includes no source, so that no other program is part of it."""
    text = decode(on_disk(file, MAX_BYTES))
    for name, computed in _INCLUDE.findall(text):
        if computed or Path(name).suffix.lower() in SOURCE_SUFFIXES:
            return False
    return file.suffix.lower() in SOURCE_SUFFIXES and always_has_main(text) and not _REACHES_OUT.search(text)


def _names_the_way(file: Path, way: Path) -> bool:
    """Whether it holds the first two parts of a path, or the first and then a wildcard."""
    first, second = map(re.escape, way.parts[:2])
    return bool(re.search(rf"\b{first}[/\\](?:{second}|\*)", decode(on_disk(file, _SAMPLE_BYTES))))


def _files_in(folder: Path) -> Iterator[Path]:
    return (Path(entry.path) for entry in _entries(folder) if not entry.is_dir())


def _files_below(tree: Path, apart: frozenset[Path]) -> Iterator[Path]:
    waiting = deque([tree])
    while waiting:
        for entry in _entries(waiting.popleft()):
            path = Path(entry.path)
            if not entry.is_dir():
                yield path
            elif entry.is_symlink() or path in apart:
                continue
            elif entry.name in _CI_FOLDERS or not is_hidden_folder(entry.name):
                waiting.append(path)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    """A build's own files come first, since they make the plainest reason."""
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted(entries, key=lambda entry: (not _BUILD_FILE.fullmatch(entry.name), entry.name))
    return []
