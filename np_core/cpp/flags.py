"""Compile flags for a file, from a compile database that may be hostile."""

import os
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from np_core.system.errors import NpError
from np_core.system.serialization import InvalidData, from_json
from np_core.system.text import read_text

STANDARD = re.compile(r"(?:c|gnu)\+\+(?:98|03|0x|11|1y|14|1z|17|2a|20|2b|23|2c|26)")
_FOLDER_FLAGS = ("-isystem", "-iquote", "-idirafter", "-I")
_PATH_FLAGS = (*_FOLDER_FLAGS, "-include")
_MACRO_FLAGS = ("-D", "-U")
_LANGUAGE_FLAG = re.compile(
    rf"-std={STANDARD.pattern}|-pthread"
    r"|-f(?:no-)?(?:exceptions|rtti|char8_t|ms-extensions|signed-char|unsigned-char|operator-names)"
)
_DATABASES = ("compile_commands.json", "compile_flags.txt")
_BUILD_FOLDERS = ("build*", "cmake-build-*", "out", "build/*", "out/build/*")


@dataclass(frozen=True)
class Flags:
    language: tuple[str, ...] = ()  # these decide which precompiled header fits
    preprocessor: tuple[str, ...] = ()

    def __add__(self, other: "Flags") -> "Flags":
        return Flags(self.language + other.language, self.preprocessor + other.preprocessor)

    @property
    def preprocessor_arguments(self) -> list[str]:
        """The driver's own -include would load a precompiled header lying beside the file, so bypass it."""
        pairs = pairwise(("", *self.preprocessor))
        return [part for pair in pairs for part in (("-Xclang", pair[1]) if "-include" in pair else pair[1:])]

    @property
    def header_folders(self) -> tuple[str, ...]:
        return tuple(value for flag, value in pairwise(self.preprocessor) if flag in _FOLDER_FLAGS)

    @property
    def forced_headers(self) -> tuple[str, ...]:
        return tuple(value for flag, value in pairwise(self.preprocessor) if flag == "-include")

    @property
    def has_unknown(self) -> bool:
        """Whether the user passed a flag that is not among the allowed ones, and so may do anything."""
        return not all(map(_LANGUAGE_FLAG.fullmatch, self.language))

    @property
    def standard(self) -> str:
        """The standard that these flags name, or nothing."""
        return next((flag[5:] for flag in reversed(self.language) if flag.startswith("-std=")), "")


def sift(arguments: Iterable[str], folder: Path) -> tuple[Flags, list[str]]:
    """Split arguments into the allowed flags, with paths resolved against `folder`, and the rest."""
    language, preprocessor, rest = [], [], []
    remaining = iter(arguments)
    for argument in remaining:
        prefix = next((flag for flag in _PATH_FLAGS + _MACRO_FLAGS if argument.startswith(flag)), None)
        if argument in ("-Xclang", "-Xpreprocessor", "-include-pch"):
            rest += [argument, next(remaining, "")]
        elif prefix and (value := argument.removeprefix(prefix) or next(remaining, "")):
            if prefix in _MACRO_FLAGS:
                preprocessor.append(prefix + value)
            elif prefix == "-include":
                preprocessor += [prefix, str(folder / value) if (folder / value).exists() else value]
            else:
                preprocessor += [prefix, os.path.normpath(folder / value)]
        elif _LANGUAGE_FLAG.fullmatch(argument):
            language.append(argument)
        else:
            rest.append(argument)
    return Flags(tuple(language), tuple(preprocessor)), rest


class _Entry(Struct):
    directory: str
    file: str
    arguments: list[str] | None = None
    command: str = ""


class FlagFinder:
    """Gives each file the flags of the named database, or of the nearest one above it."""

    def __init__(self, database: Path | None = None, extra: Flags | None = None) -> None:
        self._extra = extra or Flags()
        self._guessed = cache(_guessed)
        self._nearest: dict[Path, Path | None] = {}
        self._entries: dict[Path, dict[Path, _Entry]] = {}
        self._named = database if database is None or database.is_file() else _database_in([database])
        if database and not self._named:
            raise NpError(f"{database} holds neither {' nor '.join(_DATABASES)}")

    def database_for(self, path: Path) -> Path | None:
        return self._named or self._find_above(path.resolve().parent)

    def flags_for(self, path: Path) -> Flags:
        path = path.resolve()
        if (database := self._named or self._find_above(path.parent)) is None:
            return self._guessed(path.parent) + self._extra
        if database.suffix == ".txt":
            lines = (line.strip() for line in read_text(database).split("\n"))
            return sift(filter(None, lines), database.resolve().parent)[0] + self._extra
        if database not in self._entries:
            self._entries[database] = _read_entries(database)
        entries = self._entries[database]
        if not entries:
            return self._extra
        entry = entries.get(path) or entries[max(entries, key=lambda other: _closeness(path, other))]
        try:
            arguments = entry.arguments or shlex.split(entry.command)
        except ValueError as error:
            raise NpError(f"{database}: the command for {entry.file} cannot be read: {error}") from error
        return sift(arguments[1:], database.resolve().parent / entry.directory)[0] + self._extra

    def _find_above(self, folder: Path) -> Path | None:
        if folder not in self._nearest:
            builds = [found for pattern in _BUILD_FOLDERS for found in sorted(folder.glob(pattern))]
            found = _database_in([folder, *builds])
            at_top = folder == folder.parent or (folder / ".git").exists()
            self._nearest[folder] = found if found or at_top else self._find_above(folder.parent)
        return self._nearest[folder]


def _database_in(folders: Sequence[Path]) -> Path | None:
    # Unlike Path.is_file, this takes a folder that may not be entered for one without the file.
    return next(filter(os.path.isfile, (folder / name for folder in folders for name in _DATABASES)), None)


def _read_entries(database: Path) -> dict[Path, _Entry]:
    try:
        entries = from_json(read_text(database), list[_Entry])
    except InvalidData as error:
        raise NpError(f"{database} is not a compile database: {error}") from error
    return {(database.parent / entry.directory / entry.file).resolve(): entry for entry in entries}


def _closeness(path: Path, other: Path) -> tuple[bool, int]:
    return path.stem == other.stem, sum(path.is_relative_to(folder) for folder in other.parents)


def _guessed(here: Path) -> Flags:
    """With no database, a repository's root and its `include` and `src` are the usual header folders."""
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), None)
    folders = [root / "include", root / "src", root] if root else []
    return Flags(
        (), tuple(flag for folder in folders if folder.is_dir() for flag in ("-idirafter", str(folder)))
    )
