"""Finding the system's programs."""

import os
from pathlib import Path
from shutil import which


def absolute_folders(search_path: str) -> list[str]:
    """A relative entry in PATH would find a program inside the repository being analysed."""
    return [folder for folder in search_path.split(os.pathsep) if Path(folder).is_absolute()]


def find_program(name: str) -> str | None:
    return which(name, path=os.pathsep.join(absolute_folders(os.environ.get("PATH", os.defpath))))
