"""Results that were worked out before, a file for each. Any number of runs may share them."""

import io
import os
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from np_core.cache import cache_folder, digest, stamp
from np_core.storage import replacing

MAX_CACHE_BYTES = 1_000_000_000

_DRAWERS = 64  # each is kept to its share of the limit, so a write never lists the whole cache
_NUMPY_PARTS = ("dtype", "_frombuffer")
_LEAST_BYTES = 4096  # that a file takes on disk
_Result = TypeVar("_Result")


class ResultCache:
    def __init__(self, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self._folder, self._drawer_bytes = cache_folder() / "results", max_bytes // _DRAWERS

    def get(self, key: str) -> object | None:
        path = self._path(key)
        with suppress(Exception):  # missing or damaged, which zlib and pickle report in many ways
            filed_under, result = _DataUnpickler(io.BytesIO(zlib.decompress(path.read_bytes()))).load()
            with suppress(OSError):
                os.utime(path)
            return result if filed_under == key else None
        return None

    def put(self, key: str, result: object) -> None:
        path = self._path(key)
        with suppress(OSError):  # a full disk, or another run that cleared the same drawer
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # results quote source code
            with replacing(path) as temporary:
                temporary.write_bytes(zlib.compress(pickle.dumps((key, result), protocol=5), 1))
            self._drop_least_used(path.parent)

    def remembered(self, key: str | None, work: Callable[[], _Result]) -> _Result:
        """With no key, nothing is kept."""
        if key and (known := self.get(key)) is not None:
            return cast("_Result", known)
        result = work()
        if key:
            self.put(key, result)
        return result

    def _path(self, key: str) -> Path:
        name = digest(_release(), key)
        return self._folder / str(int(name, 16) % _DRAWERS) / name

    def _drop_least_used(self, drawer: Path) -> None:
        with os.scandir(drawer) as entries:
            files = [(entry.stat().st_mtime_ns, entry.stat().st_size, entry.path) for entry in entries]
        room = self._drawer_bytes
        for _, size, path in sorted(files, reverse=True):
            room -= max(size, _LEAST_BYTES)
            if room < 0:
                Path(path).unlink(missing_ok=True)


@cache
def _release() -> str:
    """The modules themselves count, since a checkout changes under one version number."""
    modules = sorted(Path(__file__).parent.rglob("*.py"))
    return digest(version("numpy"), *map(stamp, modules))


class _DataUnpickler(pickle.Unpickler):
    """Builds only arrays and our own records, so a planted entry can run nothing."""

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if package == "numpy" and name in _NUMPY_PARTS:
            return super().find_class(module, name)
        if package == "np_core":
            found = super().find_class(module, name)
            if isinstance(found, type) and (
                is_dataclass(found) or issubclass(found, Enum | tuple | BaseModel)
            ):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")
