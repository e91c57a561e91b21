"""Writing a file so that it is either whole or untouched."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from np_core.system.programs import IS_WINDOWS

_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block succeeds."""
    if path.exists() and not path.is_file():
        yield path  # a device or a pipe, such as /dev/stdout, must not be replaced
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid4().hex}.tmp")
    try:
        yield temporary
        _move(temporary, path)
    except OSError as error:
        if error.filename == str(temporary) or (error.errno and error.filename is None):
            error.filename, error.filename2 = str(path), None
        raise
    finally:
        temporary.unlink(missing_ok=True)


def _move(temporary: Path, path: Path) -> None:
    """Windows refuses while either file is open, as it briefly is for another run or a virus scanner."""
    for pause in _PAUSES if IS_WINDOWS else ():
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)
