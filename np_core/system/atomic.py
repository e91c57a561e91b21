"""Writing a file so that it is either whole or untouched."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from np_core.system.languages import is_code
from np_core.system.programs import IS_WINDOWS

_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)  # seconds
_OWNER_ONLY = 0o600


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block succeeds.

    A file that exists keeps its mode. A new one is its owner's alone, since reports, models and keys name
    people and quote their work. Only new source code gets the usual mode, as from an editor.
    """
    if path.exists() and not path.is_file():
        yield path  # a device or a pipe, such as /dev/stdout, must not be replaced
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid4().hex}.tmp")
    try:
        if path.exists() or not is_code(path):
            temporary.touch(_OWNER_ONLY)
        yield temporary
        _keep_access(path, temporary)
        _move(temporary, path)
    except OSError as error:
        if error.filename == str(temporary) or (error.errno and error.filename is None):
            error.filename = str(path)
            error.filename2 = None
        raise
    finally:
        temporary.unlink(missing_ok=True)


def _keep_access(path: Path, temporary: Path) -> None:
    if IS_WINDOWS or not path.exists():
        return  # on Windows a file takes its access from its folder
    # Only a group's members may give a file to it, and some file systems have no modes.
    with suppress(OSError):
        shutil.chown(temporary, group=path.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(path, temporary)


def _move(temporary: Path, path: Path) -> None:
    """Windows refuses while either file is open, as it briefly is for another run or a virus scanner."""
    for pause in _PAUSES if IS_WINDOWS else ():
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)
