"""Reads compile databases: `compile_commands.json` and `compile_flags.txt`. No command of one is run."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from np_core.cpp.flag_spellings import from_msvc, in_short_spelling, is_msvc
from np_core.cpp.flags import Flags, sift
from np_core.system.errors import NpError
from np_core.system.files import MAX_BYTES, on_disk
from np_core.system.languages import Language
from np_core.system.programs import IS_WINDOWS, split_command
from np_core.system.serialization import InvalidData, from_json
from np_core.system.text import decode, read_text

NAMES = ("compile_commands.json", "compile_flags.txt")

_MOST_RESPONSE_FILES = 100  # in one command; they may name each other
_WINDOWS_COMMAND = re.compile(r'"?(?:[A-Za-z]:[/\\]|\S+\.exe\b)')
_CPP_DRIVER = re.compile(r"\+\+(?:-[\d.]+)?(?:\.exe)?$")


@dataclass(frozen=True)
class CompileCommand:
    """What a database says of a file."""

    flags: Flags
    dropped: tuple[str, ...] = ()
    written_for: Path | None = None  # None if it is for all files
    language: Language | None = None  # if it overrules the suffix


class _Entry(Struct):
    directory: str
    file: str
    arguments: list[str] | None = None
    command: str = ""


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._folder = path.resolve().parent
        try:
            entries = [] if path.suffix == ".txt" else from_json(read_text(path), list[_Entry])
        except InvalidData as error:
            raise NpError(f"{path} is not a compile database: {error}") from error
        self._entries = {(self._folder / entry.directory / entry.file).resolve(): entry for entry in entries}

    def command_for(self, path: Path, language: Language) -> CompileCommand:
        """A file without an entry, such as a header, gets that of the nearest source."""
        if self._path.suffix == ".txt":
            lines = (line.strip() for line in read_text(self._path).split("\n"))
            return _sifted(["cc", *filter(None, lines)], self._folder, None)
        if not self._entries:
            return CompileCommand(Flags())
        if path not in self._entries:
            path = max(self._entries, key=lambda other: _closeness(path, language, other))
        entry = self._entries[path]
        try:
            arguments = entry.arguments or _split(entry.command)
            named = [argument for argument in arguments if argument != entry.file] or ["cc"]
            return _sifted(named, self._folder / entry.directory, path)
        except ValueError as error:
            raise NpError(f"{self._path}: the command for {entry.file} cannot be read: {error}") from error


def database_in(folders: Sequence[Path]) -> Path | None:
    # Unlike Path.is_file, this takes a folder that may not be entered for one without the file.
    return next(filter(os.path.isfile, (folder / name for folder in folders for name in NAMES)), None)


def _closeness(path: Path, language: Language, other: Path) -> tuple[bool, bool, int]:
    shared_folders = sum(path.is_relative_to(folder) for folder in other.parents)
    return Language.of_name(other) is language, path.stem == other.stem, shared_folders


def _split(command: str) -> list[str]:
    as_on_windows = split_command(command, True)
    is_for_windows = IS_WINDOWS or _WINDOWS_COMMAND.match(command) or is_msvc(as_on_windows)
    return as_on_windows if is_for_windows else split_command(command)


def _sifted(command: list[str], folder: Path, written_for: Path | None) -> CompileCommand:
    for_msvc = is_msvc(command)
    arguments = list(_with_response_files(command[1:], folder, for_msvc or IS_WINDOWS))
    arguments = in_short_spelling(from_msvc(arguments) if for_msvc else arguments)
    flags, dropped = sift(arguments, folder)
    named = (
        this if last == "-x" else this[2:]
        for last, this in pairwise(["", *dropped])
        if "-x" in (last, this[:2])
    )
    names = [language.removesuffix("-header") for language in named]
    chosen = [Language(name) for name in names if name in tuple(Language)]
    by_driver = Language.CPP if any(map(_CPP_DRIVER.search, command[:2])) else None
    return CompileCommand(flags, tuple(dropped), written_for, chosen[-1] if chosen else by_driver)


def _with_response_files(arguments: list[str], folder: Path, as_on_windows: bool) -> Iterator[str]:
    """One that cannot be read stays, and so is among the dropped flags."""
    waiting = arguments[::-1]
    read = set[str]()
    while waiting:
        argument = waiting.pop()
        is_file = argument.startswith("@") and argument not in read and len(read) < _MOST_RESPONSE_FILES
        name = argument[1:].replace("\\", "/") if as_on_windows else argument[1:]
        if is_file and (content := on_disk(folder / name, MAX_BYTES)):
            read.add(argument)
            waiting += reversed(split_command(decode(content).replace("\n", " "), as_on_windows))
        else:
            yield argument
