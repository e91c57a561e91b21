"""Results that were worked out before, a file for each. Any number of runs may share them."""

import json
import os
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, get_origin

import numpy as np
from cattrs import Converter
from cattrs.preconf.json import make_converter
from numpy.typing import NDArray
from pydantic import BaseModel

from np_core.system.atomic import replacing
from np_core.system.cache import beyond_room, cache_folder, digest, stamp

MAX_CACHE_BYTES = 1_000_000_000

_DRAWERS = 64  # each is kept to its share of the limit, so a write never lists the whole cache
_Result = TypeVar("_Result")


class ResultCache:
    def __init__(self, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self._folder, self._drawer_bytes = cache_folder() / "results", max_bytes // _DRAWERS

    def get(self, key: str, kind: type[_Result]) -> _Result | None:
        path = self._path(key)
        with suppress(Exception):  # missing or damaged, which each library reports in its own way
            filed_under, data = json.loads(zlib.decompress(path.read_bytes()))
            with suppress(OSError):
                os.utime(path)
            return _converter().structure(data, kind) if filed_under == key else None
        return None

    def put(self, key: str, result: object) -> None:
        path, entry = self._path(key), json.dumps([key, _converter().unstructure(result)])
        with suppress(OSError):  # a full disk, or another run that cleared the same drawer
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # results quote source code
            with replacing(path) as temporary:
                temporary.write_bytes(zlib.compress(entry.encode(), 1))
            for unused in beyond_room(path.parent.iterdir(), self._drawer_bytes):
                unused.unlink(missing_ok=True)

    def remembered(self, key: str | None, kind: type[_Result], work: Callable[[], _Result]) -> _Result:
        """With no key, nothing is kept."""
        if key and (known := self.get(key, kind)) is not None:
            return known
        result = work()
        if key:
            self.put(key, result)
        return result

    def _path(self, key: str) -> Path:
        name = digest(_release(), key)
        return self._folder / str(int(name, 16) % _DRAWERS) / name


@cache
def _release() -> str:
    """The modules themselves count, since a checkout changes under one version number."""
    modules = sorted(Path(__file__).parent.rglob("*.py"))
    return digest(version("numpy"), *map(stamp, modules))


@cache
def _converter() -> Converter:
    """An entry is plain JSON, read as the type that the caller expects, so a planted one can run nothing."""
    converter = make_converter(detailed_validation=False)
    converter.register_unstructure_hook_func(_is_array, _array_as_text)
    converter.register_structure_hook_func(_is_array, _array_from_text)
    converter.register_unstructure_hook(BaseModel, BaseModel.model_dump)
    converter.register_structure_hook(BaseModel, lambda data, kind: kind.model_validate(data))
    return converter


def _is_array(kind: Any) -> bool:
    return np.ndarray in (kind, get_origin(kind)) or get_origin(kind) is get_origin(NDArray[Any])


def _array_as_text(array: NDArray[Any]) -> list[Any]:
    return [np.lib.format.dtype_to_descr(array.dtype), array.shape, b64encode(array.tobytes()).decode()]


def _array_from_text(parts: list[Any], _: object) -> NDArray[Any]:
    kind, shape, text = parts
    return np.frombuffer(b64decode(text), np.lib.format.descr_to_dtype(kind)).reshape(shape)
