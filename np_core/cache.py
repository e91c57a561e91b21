"""Where cached work lives. Deleting the folder only costs time."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("NP_CACHE_DIR") or user_cache_path("normalize-and-predict")).absolute()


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


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
