"""Windows and macOS find a header whatever the case of its name, and code written there relies on it."""

import os
from contextlib import suppress
from pathlib import Path


def in_other_case(path: Path) -> Path | None:
    with suppress(OSError, ValueError), os.scandir(path.parent) as entries:
        names = sorted(entry.name for entry in entries if entry.name.casefold() == path.name.casefold())
        return path.with_name(names[0]) if names else None
    return None
