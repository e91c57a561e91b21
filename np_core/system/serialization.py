"""The one way between our types and JSON. Reading goes by type annotations, so no data can run code."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path, PurePath
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta

_Value = TypeVar("_Value")

UNIT_INTERVAL = Meta(ge=0, le=1)


class InvalidData(ValueError):
    """The message names the place, then the problem."""


def to_plain(value: object, other: Callable[[Any], Any] = str) -> Any:
    """As dictionaries, lists, strings and numbers. `other` is given what JSON has no type for."""
    return msgspec.to_builtins(value, enc_hook=other, str_keys=True)


def from_plain(data: object, kind: type[_Value], other: Callable[[Any], Any] | None = None) -> _Value:
    """Numbers may be written as strings, as people do in settings. `other` makes what is not a path."""

    def made(wanted: type, given: Any) -> Any:
        return other(given) if other and wanted is not Path else Path(msgspec.convert(given, str))

    try:
        return msgspec.convert(data, kind, strict=False, dec_hook=made, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at `$")
        raise InvalidData(f"{place.strip('.`')}: {problem}" if place else problem) from error


def from_json(text: str | bytes, kind: type[_Value]) -> _Value:
    try:
        return from_plain(json.loads(text), kind)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InvalidData(f"it is not valid JSON ({error})") from error


def to_json(value: object) -> bytes:
    return json.dumps(to_plain(value), separators=(",", ":")).encode()


def pack(value: object) -> list[bytes]:
    """A line of JSON, then the bytes of the arrays in it."""
    buffers: list[bytes] = []

    def set_aside(found: Any) -> Any:
        if isinstance(found, PurePath):
            return str(found)
        buffers.append(found.tobytes())
        return np.lib.format.dtype_to_descr(found.dtype), found.shape, len(buffers) - 1

    plain = to_plain(value, set_aside)
    return [json.dumps([[*map(len, buffers)], plain]).encode(), b"\n", *buffers]


def unpack(packed: bytes, kind: type[_Value]) -> _Value:
    starts = [packed.index(b"\n") + 1]
    sizes, plain = json.loads(packed[: starts[0]])
    for size in sizes:
        starts.append(starts[-1] + size)

    def array(described: Any) -> Any:
        items, shape, number = described
        buffer = memoryview(packed)[starts[number] : starts[number + 1]]
        return np.frombuffer(buffer, np.lib.format.descr_to_dtype(items)).reshape(shape).copy()

    return from_plain(plain, kind, array)


def content_digest(value: object) -> str:
    """Equal for equal values, however large their arrays."""
    whole = sha256()
    for part in pack(value):
        whole.update(part)
    return whole.hexdigest()
