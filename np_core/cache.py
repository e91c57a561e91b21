"""Where cached work lives. Deleting the folder only costs time."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("NP_CACHE_DIR") or user_cache_path("normalize-and-predict")).absolute()


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
