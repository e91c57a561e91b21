"""Finds the system compiler, for the folders where its headers are."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from np_core.system.programs import absolute_folders

_USUAL_FOLDERS = ("/usr/bin", "/usr/local/bin", "/opt/homebrew/bin", "/bin")


@dataclass(frozen=True)
class Toolchain:
    compiler: str | None
    include_folders: tuple[str, ...]

    @property
    def problem(self) -> str | None:
        if self.compiler is None:
            return "no C++ compiler was found, so the standard headers are missing: install g++ or set CXX"
        if not self.include_folders:
            return f"{self.compiler} did not name its header folders: set CXX to a working C++ compiler"
        return None

    @property
    def flags(self) -> list[str]:
        return ["-nostdinc", *(flag for folder in self.include_folders for flag in ("-isystem", folder))]


def find_toolchain() -> Toolchain:
    return _find(os.environ.get("CXX", ""), os.environ.get("PATH", ""))


@cache
def _find(chosen: str, path: str) -> Toolchain:
    path = os.pathsep.join([*absolute_folders(path), *_USUAL_FOLDERS])
    names = [word for word in chosen.split() if not word.startswith("-")][-1:] or ["c++", "g++", "clang++"]
    compiler = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    if compiler is None:
        return Toolchain(None, ())
    try:
        report = subprocess.run(
            [compiler, "-E", "-x", "c++", "-v", "-"],
            input="",
            capture_output=True,
            text=True,
            errors="surrogateescape",
            env={**os.environ, "PATH": path, "LC_ALL": "C"},
            timeout=30,
            check=False,
        ).stderr
    except (OSError, subprocess.TimeoutExpired):
        return Toolchain(compiler, ())
    listing = report.partition("#include <...> search starts here:")[2].partition("End of search list.")[0]
    lines = (line.strip() for line in listing.splitlines())
    return Toolchain(
        compiler, tuple(os.path.realpath(line) for line in lines if line and Path(line).is_dir())
    )
