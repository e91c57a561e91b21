"""Writes over a user's file, whole or not at all, and never before its original is kept."""

import os
import shutil
from pathlib import Path

from np_core.exposure.originals import Originals
from np_core.system.atomic import replacing
from np_core.system.errors import Unanalysable
from np_core.system.files import on_disk


class Writer:
    """For one run. It may write several versions of a file, and its original again."""

    def __init__(self) -> None:
        self._originals = Originals()
        self._written: dict[Path, bytes] = {}

    def put(self, path: Path, original: bytes, content: bytes) -> None:
        current = self._written.get(path, original)
        if content == current:
            return
        require_writable(path)
        kept = self._originals.keep(path, original, current if content == original else content)
        try:
            overwrite(path, current, content)
        except Unanalysable:
            if current == original:
                kept.forget()
            raise
        self._written[path] = content
        if content == original:
            kept.forget()

    def put_copy(self, path: Path, content: bytes) -> None:
        """A file that is in its way is kept like any other original."""
        if path.is_file():
            self.put(path, on_disk(path), content)
            return
        try:
            with replacing(path) as temporary:
                temporary.write_bytes(content)
        except OSError as error:
            raise Unanalysable(f"{path} cannot be written: {error.strerror}") from error


def require_writable(path: Path) -> None:
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise Unanalysable("it is read-only")


def overwrite(path: Path, expected: bytes, content: bytes) -> None:
    """Its mode and its owner stay."""
    try:
        status = path.stat()
        with replacing(path) as temporary:
            temporary.write_bytes(content)
            shutil.copymode(path, temporary)
            if (status.st_uid, status.st_gid) != (temporary.stat().st_uid, temporary.stat().st_gid):
                shutil.chown(temporary, status.st_uid, status.st_gid)
            if path.read_bytes() != expected:
                raise Unanalysable("it changed while it was being fixed")
    except OSError as error:
        raise Unanalysable(f"it cannot be written: {error.strerror}") from error
