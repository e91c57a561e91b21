"""Keeps each file as it was before a fix, in the user's state folder, where only they can read it.

Each run has a folder, named by its time. For each file it holds a copy and a record.
"""

import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from np_core.system.atomic import replacing
from np_core.system.cache import digest, size_on_disk, state_folder
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import on_disk
from np_core.system.serialization import InvalidData, from_json, to_json

ROOM = 200_000_000  # bytes

_RECORD = ".json"
_COPY = ".original"


@dataclass(frozen=True)
class KeptOriginal:
    path: str  # resolved, and as `os.fsencode` gives it, in hexadecimal: a name need not be text
    written: str  # the SHA-256 of what the fix wrote


@dataclass(frozen=True)
class Original:
    path: Path
    written: str
    copy: Path

    @property
    def run(self) -> Path:
        return self.copy.parent

    def is_as_written(self, content: bytes) -> bool:
        return sha256(content).hexdigest() == self.written

    def forget(self) -> None:
        self.copy.with_suffix(_RECORD).unlink(missing_ok=True)
        self.copy.unlink(missing_ok=True)
        with suppress(OSError):  # it has others
            self.run.rmdir()


class Originals:
    """Those of one run. The oldest runs make room for it."""

    def __init__(self) -> None:
        self._run = _folder() / f"{time.time_ns():020}-{os.getpid()}"
        self._earlier: dict[Path, int] | None = None
        self._size = 0

    def keep(self, path: Path, original: bytes, written: bytes) -> Original:
        """Call it before each write. Once it returns, the original is on the disk."""
        path = path.resolve()
        kept = Original(path, sha256(written).hexdigest(), self._run / f"{digest(str(path))}{_COPY}")
        try:
            if not kept.copy.exists():
                self._make_room(size_on_disk(len(original)) + size_on_disk(0))
                _make_private(self._run)
                _write_privately(kept.copy, original)
            record = KeptOriginal(os.fsencode(path).hex(), kept.written)
            _write_privately(kept.copy.with_suffix(_RECORD), to_json(record))
        except OSError as error:
            raise NpError(
                f"Cannot keep the original of {path} in {_folder()} ({error.strerror}), so it was not "
                "changed. NP_STATE_DIR moves that folder."
            ) from error
        return kept

    def _make_room(self, needed: int) -> None:
        if self._size + needed > ROOM:
            raise Unanalysable("there is no room to keep its original; fix fewer files at once")
        self._size += needed
        if self._earlier is None:
            self._earlier = {run: _size_of(run) for run in _runs()}
        while self._size + sum(self._earlier.values()) > ROOM:
            oldest = min(self._earlier)
            shutil.rmtree(oldest, ignore_errors=True)
            del self._earlier[oldest]


def kept_originals() -> list[Original]:
    """The oldest first."""
    found = []
    for run in _runs():
        for file in sorted(run.glob(f"*{_RECORD}")):
            with suppress(InvalidData):  # another run may be writing or deleting it
                record = from_json(on_disk(file), KeptOriginal)
                path = Path(os.fsdecode(bytes.fromhex(record.path)))
                found.append(Original(path, record.written, file.with_suffix(_COPY)))
    return found


def _folder() -> Path:
    return state_folder() / "originals"


def _runs() -> list[Path]:
    return sorted(_folder().glob("*-*"))


def _size_of(run: Path) -> int:
    with suppress(OSError):
        return sum(size_on_disk(file.stat().st_size) for file in run.iterdir())
    return 0


def _make_private(run: Path) -> None:
    for folder in (run.parent, run):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)


def _write_privately(path: Path, content: bytes) -> None:
    with replacing(path) as temporary:
        temporary.touch(0o600)
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
