"""Where cached work lives, which only costs time to lose, and where state that must last does."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path, user_state_path

_LEAST_BYTES = 4096  # that a file takes on disk


def cache_folder() -> Path:
    return Path(os.environ.get("NP_CACHE_DIR") or user_cache_path("normalize-and-predict")).absolute()


def state_folder() -> Path:
    return Path(os.environ.get("NP_STATE_DIR") or user_state_path("normalize-and-predict")).absolute()


class Stamp(NamedTuple):
    """What changes whenever a file does, even if its date is set back."""

    mode: int
    inode: int
    size: int
    modified: int
    changed: int


def stamp(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return Stamp(found.st_mode, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def size_on_disk(size: int) -> int:
    return max(size, _LEAST_BYTES)


def beyond_room(files: Iterable[Path], room: int) -> list[Path]:
    """Those that do not fit once the more recently dated ones are in."""
    stamps = [(found.modified, found.size, file) for file in files if (found := stamp(file))]
    beyond = []
    for _, size, file in sorted(stamps, reverse=True):
        room -= size_on_disk(size)
        if room < 0:
            beyond.append(file)
    return beyond


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
