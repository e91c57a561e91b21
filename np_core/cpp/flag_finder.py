"""Gives each file its language and its flags."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from np_core.cpp.databases import NAMES, CompileCommand, Database, database_in
from np_core.cpp.flags import Flags
from np_core.cpp.includers import Includers, project_of
from np_core.system.errors import NpError
from np_core.system.git import enclosing_top
from np_core.system.languages import FRAGMENT_SUFFIXES, Language, is_header

_BUILD_FOLDERS = ("build*", "cmake-build-*", "out", "build/*", "out/build/*")


class FlagFinder:
    """The flags are those of the named database, or of the nearest one above the file."""

    def __init__(self, database: Path | None = None, extra: Flags | None = None) -> None:
        self._extra = extra or Flags()
        self._guessed = cache(_guessed)
        self._opened = cache(Database)
        self._project_of = cache(project_of)
        self._includers = cache(Includers)
        self._nearest: dict[Path, Path | None] = {}
        self._named = database if database is None or database.is_file() else database_in([database])
        if database and not self._named:
            raise NpError(f"{database} holds neither {' nor '.join(NAMES)}")

    def database_for(self, path: Path) -> Path | None:
        return self._named or self._find_above(path.resolve().parent)

    def flags_for(self, path: Path) -> Flags:
        return self.command_for(path).flags

    def command_for(self, path: Path) -> CompileCommand:
        named = path
        path = path.resolve()
        used = (
            self._as_used(path, named.suffix) if is_header(named) else Flags(language=Language.of_name(named))
        )
        database = self._named or self._find_above(path.parent)
        if database is None:
            command = CompileCommand(self._guessed(path.parent))
        else:
            command = self._opened(database).command_for(path, used.language)
        language = (
            command.language if command.language and command.written_for in (path, None) else used.language
        )
        return replace(command, flags=(used + command.flags + self._extra).for_language(language))

    def forget_sources(self) -> None:
        self._includers.cache_clear()

    def _as_used(self, header: Path, suffix: str) -> Flags:
        """A `.h` is C if only C includes it. If nothing does, the standard or its neighbours decide."""
        includers = self._includers(self._project_of(header.parent))
        asked = {Language.of_standard(self._extra.standard)} if self._extra.standard else set()
        may_be_c = suffix.lower() == ".h" and Language.C in includers.languages | asked
        if not may_be_c and suffix.lower() not in FRAGMENT_SUFFIXES:
            includer = includers.first_of(header, Language.CPP)
            return Flags(includer=str(includer) if includer else None)
        users = includers.languages_of(header)
        language = (
            Language.C
            if (users or asked or includers.languages_near(header)) == {Language.C}
            else Language.CPP
        )
        includer = includers.first_of(header, language)
        return Flags((), (), language, str(includer) if includer else None, len(users) > 1)

    def _find_above(self, folder: Path) -> Path | None:
        if folder not in self._nearest:
            builds = [found for pattern in _BUILD_FOLDERS for found in sorted(folder.glob(pattern))]
            found = database_in([folder, *builds])
            at_top = folder == folder.parent or folder == enclosing_top(folder)
            self._nearest[folder] = found if found or at_top else self._find_above(folder.parent)
        return self._nearest[folder]


def _guessed(here: Path) -> Flags:
    """With no database, a repository's root and its `include` and `src` are the usual header folders."""
    root = enclosing_top(here)
    folders = [root / "include", root / "src", root] if root else []
    return Flags(
        (), tuple(flag for folder in folders if folder.is_dir() for flag in ("-idirafter", str(folder)))
    )
