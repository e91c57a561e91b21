"""Finding the system's programs, and reading command lines."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

import mslex

IS_WINDOWS = os.name == "nt"


def absolute_folders(search_path: str) -> list[str]:
    """A relative entry in PATH would find a program inside the repository being analysed."""
    return [folder for folder in search_path.split(os.pathsep) if Path(folder).is_absolute()]


def find_program(name: str, further_folders: Sequence[str] = ()) -> str | None:
    """Not by `shutil.which`, which on Windows looks in the working folder first."""
    file = f"{name}.exe" if IS_WINDOWS and not name.lower().endswith(".exe") else name
    folders = [*absolute_folders(os.environ.get("PATH", os.defpath)), *further_folders]
    paths = [Path(file).absolute()] if Path(file).name != file else [Path(folder, file) for folder in folders]
    return next((str(path) for path in paths if os.access(path, os.X_OK) and path.is_file()), None)


def split_command(command: str, as_on_windows: bool = IS_WINDOWS) -> list[str]:
    """On Windows a backslash parts folders. Raises `ValueError` for an open quote elsewhere."""
    return mslex.split(command, like_cmd=False, check=False) if as_on_windows else shlex.split(command)


def join_command(words: Sequence[str], as_on_windows: bool = IS_WINDOWS) -> str:
    """For the user to paste. Single quotes mean nothing to cmd.exe."""
    return subprocess.list2cmdline(words) if as_on_windows else shlex.join(words)
