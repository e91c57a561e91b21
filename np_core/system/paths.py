"""File names, where Windows differs."""

import os
import re
import sys
from pathlib import Path

from np_core.system.programs import IS_WINDOWS

_REFUSED = re.compile(
    r'[<>:"\\|?*\x00-\x1f]|[. ]$|^(?=(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|$)).',
    re.I,
)


def name_from_bytes(name: bytes) -> str:
    """On Windows `os.fsdecode` refuses what is not UTF-8, which a history or a table may hold."""
    return name.decode(sys.getfilesystemencoding(), "surrogateescape")


def name_as_bytes(name: str) -> bytes:
    return name.encode(sys.getfilesystemencoding(), "surrogateescape")


def storable(name: str, as_on_windows: bool = IS_WINDOWS) -> str:
    """A name for a file of ours. Windows refuses some characters, and takes `aux.h` for a device."""
    return _REFUSED.sub(lambda found: f"%{ord(found[0]):02X}", name) if as_on_windows else name


def path_from(folder: Path, path: Path) -> Path:
    """Relative, unless it is on another drive."""
    try:
        return Path(os.path.relpath(path, folder))
    except ValueError:
        return path
