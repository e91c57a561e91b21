"""Finds the system compiler, for the folders where its headers are."""

import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from np_core.system.languages import Language
from np_core.system.programs import absolute_folders, find_program, split_command

_USUAL_FOLDERS = ("/usr/bin", "/usr/local/bin", "/opt/homebrew/bin", "/bin") if os.name == "posix" else ()
_VARIABLES = {Language.CPP: "CXX", Language.C: "CC"}
_NAMES = {Language.CPP: ("c++", "g++", "clang++"), Language.C: ("cc", "gcc", "clang")}
# Elsewhere libclang's own target fits the headers.
_WINDOWS_TARGET = re.compile(r"^Target: (\S*(?:mingw|windows)\S*)", re.MULTILINE)


@dataclass(frozen=True)
class Toolchain:
    language: Language
    command: tuple[str, ...] = ()  # the compiler, with any launcher and flags of the variable that named it
    include_folders: tuple[str, ...] = ()
    target: str = ""
    is_clang: bool = False

    @property
    def problem(self) -> str | None:
        compiler = f"{self.language.label} compiler"
        variable = _VARIABLES[self.language]
        if not self.command:
            cure = f"install {_NAMES[self.language][1]} or set {variable}"
            return f"no {compiler} was found, so the standard headers are missing: {cure}"
        if not self.include_folders:
            return (
                f"{self.command[0]} did not name its header folders: set {variable} to a working {compiler}"
            )
        return None

    @property
    def flags(self) -> list[str]:
        folders = (flag for folder in self.include_folders for flag in ("-isystem", folder))
        target = [f"--target={self.target}"] if self.target else []
        return [*target, "-nostdinc", *folders]


def find_toolchain(language: Language = Language.CPP) -> Toolchain:
    return _find(language, os.environ.get(_VARIABLES[language], "").strip(), os.environ.get("PATH", ""))


def compiler_environment() -> dict[str, str]:
    folders = [*absolute_folders(os.environ.get("PATH", "")), *_USUAL_FOLDERS]
    return {**os.environ, "PATH": os.pathsep.join(folders), "LC_ALL": "C"}


@cache
def _find(language: Language, chosen: str, _path: str) -> Toolchain:
    try:
        words = split_command(chosen)
    except ValueError:
        words = [chosen]
    commands = [[chosen], words] if chosen else [[name] for name in _NAMES[language]]
    found = ((program, *rest) for name, *rest in commands if (program := find_program(name, _USUAL_FOLDERS)))
    if not (command := next(found, ())):
        return Toolchain(language)
    try:
        report = subprocess.run(
            [*command, "-E", "-x", language, "-v", "-"],
            input="",
            capture_output=True,
            text=True,
            errors="surrogateescape",
            env=compiler_environment(),
            timeout=30,
            check=False,
        ).stderr
    except (OSError, subprocess.TimeoutExpired):
        return Toolchain(language, command)
    listing = report.partition("#include <...> search starts here:")[2].partition("End of search list.")[0]
    lines = (line.strip() for line in listing.splitlines())
    folders = tuple(os.path.realpath(line) for line in lines if line and Path(line).is_dir())
    target = _WINDOWS_TARGET.search(report)
    return Toolchain(language, command, folders, target[1] if target else "", "clang version" in report)
