"""The one store of finished work: a file for each result, which any number of runs may share.

A result is filed under its inputs and this library's own code, so there is one way to go stale.
"""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import numpy as np

from np_core.system.atomic import replacing
from np_core.system.cache import beyond_room, cache_folder, digest, size_on_disk
from np_core.system.serialization import pack, unpack

MAX_BYTES = 1_000_000_000

_CHECKSUM_BYTES = 4
_SLACK = 1 / 8  # of a shard's share, which clearing leaves free
_CLEARINGS_IN_THE_SLACK = 3  # on average, while that fills

_Result = TypeVar("_Result")
_Failure = TypeVar("_Failure")


@dataclass(frozen=True)
class Store:
    """A key of None is never kept. With a limit it is a cache, whose faults only cost time."""

    folder: Path | None  # None keeps nothing
    max_bytes: int | None = None
    shards: int = 1  # each is kept to its share of the limit, so a write never lists the whole store

    def get(self, key: str | None, kind: type[_Result]) -> _Result | None:
        if (path := self._path(key)) is None:
            return None
        with suppress(OSError, ValueError, TypeError, LookupError):  # missing, or not what was written
            with path.open("rb") as file:
                checksum = file.read(_CHECKSUM_BYTES)
                packed = file.read()
            with suppress(OSError):
                os.utime(path)
            return unpack(packed, kind) if checksum == _checksum(path, packed) else None
        return None

    def put(self, key: str | None, result: object) -> None:
        if self.folder is None or (path := self._path(key)) is None:
            return
        packed = b"".join(pack(result))
        with suppress(OSError) if self.max_bytes else nullcontext():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # results quote source code
            with replacing(path) as temporary, temporary.open("wb") as file:
                file.writelines([_checksum(path, packed), packed])
            self._make_room(path, len(packed))

    def remembered(self, key: str | None, kind: type[_Result], work: Callable[[], _Result]) -> _Result:
        if (result := self.get(key, kind)) is None:
            self.put(key, result := work())
        return result

    def completed(
        self,
        keys: Sequence[str | None],
        kind: type[_Result],
        work: Callable[[list[int]], Iterator[_Result | _Failure]],
        may_keep: Callable[[_Result], bool] = lambda _: True,
    ) -> Iterator[_Result | _Failure]:
        """A result for each key, in order. `work` is given the numbers of those that the store lacks.

        What is not of this kind is a failure, which is passed on and not kept.
        """
        known = {number: self.get(key, kind) for number, key in enumerate(keys)}
        missing = [number for number, result in known.items() if result is None]
        fresh = work(missing) if missing else iter(())
        for number, key in enumerate(keys):
            if (result := known.pop(number)) is not None:
                yield result
                continue
            made = next(fresh)
            if isinstance(made, kind) and may_keep(made):
                self.put(key, made)
            yield made

    def _make_room(self, newest: Path, size: int) -> None:
        """Listing a full shard costs more than a write, so one of many shards is cleared only by lot."""
        if not self.max_bytes:
            return
        share = self.max_bytes / self.shards
        slack = share * _SLACK if self.shards > 1 else 0
        lot = zlib.crc32(newest.name.encode()) / 2**32
        if lot * slack < _CLEARINGS_IN_THE_SLACK * size_on_disk(size):
            for unused in set(beyond_room(newest.parent.iterdir(), int(share - slack))) - {newest}:
                unused.unlink(missing_ok=True)

    def _path(self, key: str | None) -> Path | None:
        if self.folder is None or key is None:
            return None
        name = digest(code_digest(), key)
        return self.folder / str(int(name, 16) % self.shards) / name


def cached_results() -> Store:
    return Store(cache_folder() / "results", MAX_BYTES, shards=64)


def cached_models() -> Store:
    return Store(cache_folder() / "models", MAX_BYTES)


def cached_scorers() -> Store:
    """Holds those of named models, unpacked. They are apart, so that they push out no learned model."""
    return Store(cache_folder() / "scorers", MAX_BYTES // 2)


@cache
def code_digest() -> str:
    """A checkout changes under one version number, so the files themselves count."""
    whole = sha256(np.__version__.encode())
    library = Path(__file__).parent.parent
    for folder, _, names in sorted(os.walk(library)):
        for name in sorted(name for name in names if name.endswith((".py", ".json"))):
            whole.update(Path(folder, name).read_bytes())
    return whole.hexdigest()


def _checksum(path: Path, packed: bytes) -> bytes:
    """It covers the name too, so one entry cannot pass for another."""
    return zlib.crc32(packed, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)
