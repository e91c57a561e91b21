"""Headers of our own, and one precompiled header of the whole C++ library for each language setting."""

import os
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from np_core.cpp import libclang
from np_core.cpp.bridges import gnu_stand_ins, reworded_headers
from np_core.cpp.diagnostics import CompileError, errors_of
from np_core.cpp.headers import ALL_STANDARD, all_standard_headers
from np_core.cpp.libclang import cindex
from np_core.cpp.toolchain import Toolchain
from np_core.system.atomic import replacing
from np_core.system.cache import beyond_room, cache_folder, digest
from np_core.system.files import on_disk
from np_core.system.serialization import InvalidData, from_json, to_json
from np_core.system.text import decode

MAX_HEADER_BYTES = 500_000_000
REWORDED = "reworded"  # the stand-ins' folder for those that go before the system's

_ROOM = 50_000_000


class Precompiled(NamedTuple):
    path: Path
    errors: tuple[CompileError, ...]  # the first, if any: libclang does not tell them again


def stand_in_folder(toolchain: Toolchain) -> Path:
    """A header folder with `<bits/stdc++.h>` and more, for the standard libraries that lack them."""
    place = cache_folder(), toolchain.include_folders
    if not (_stand_in_folder(*place) / ALL_STANDARD).is_file():  # the cache was deleted meanwhile
        _stand_in_folder.cache_clear()
    return _stand_in_folder(*place)


@cache
def _stand_in_folder(root: Path, system: tuple[str, ...]) -> Path:
    contents = {f"{REWORDED}/{name}": content for name, content in reworded_headers(system).items()}
    contents |= {ALL_STANDARD: all_standard_headers().encode(), **gnu_stand_ins()}
    folder = root.absolute() / "headers" / digest(*contents.values())
    folder.mkdir(parents=True, exist_ok=True)
    # Writing one again would change its date, which invalidates every precompiled header.
    with FileLock(folder / "lock"):
        for name, content in contents.items():
            if on_disk(header := folder / name) != content:
                header.parent.mkdir(parents=True, exist_ok=True)
                with replacing(header) as temporary:
                    temporary.write_bytes(content)
    return folder


def precompiled_header(folder: Path, arguments: tuple[str, ...]) -> Precompiled | None:
    """The header for these arguments, built if missing, damaged or outdated; None if it cannot be."""
    if (known := _checked_header(folder, arguments)) and not known.path.is_file():
        _checked_header.cache_clear()
    return _checked_header(folder, arguments)


@cache
def _checked_header(folder: Path, arguments: tuple[str, ...]) -> Precompiled | None:
    path = folder / f"{digest(libclang.version(), *arguments)}.pch"
    with FileLock(path.with_suffix(".lock")):
        found = _kept(path, arguments) or _built(path, arguments)
    for unused in beyond_room(folder.parent.glob("*/*.pch"), MAX_HEADER_BYTES):
        unused.unlink(missing_ok=True)
    return found


def _kept(path: Path, arguments: tuple[str, ...]) -> Precompiled | None:
    try:
        checksum, errors = from_json(
            decode(on_disk(path.with_suffix(".json"))), tuple[int, tuple[CompileError, ...]]
        )
    except InvalidData:
        return None
    if checksum != zlib.crc32(on_disk(path)):
        return None
    unit = _parse("empty.cpp", [*arguments, "-include-pch", str(path)], "")
    if unit is None or errors_of(unit):
        return None
    os.utime(path)
    return Precompiled(path, errors)


def _built(path: Path, arguments: tuple[str, ...]) -> Precompiled | None:
    unit = _parse(str(path.parent / ALL_STANDARD), ["-xc++-header", *arguments], None)
    errors = errors_of(unit) if unit else []
    if unit is None or any(error.missing_header or not error.line for error in errors):
        return None
    with replacing(path) as temporary:
        temporary.write_bytes(bytes(_ROOM))  # libclang would meet a full disk by crashing
        temporary.unlink()
        try:
            unit.save(temporary)
        except cindex.TranslationUnitSaveError as error:
            raise OSError(f"cannot write to the cache in {path.parent}") from error
    first = tuple(CompileError(error.message, error.file, error.line, 0, "", True) for error in errors[:1])
    path.with_suffix(".json").write_bytes(to_json((zlib.crc32(path.read_bytes()), first)))
    return Precompiled(path, first)


def _parse(name: str, arguments: list[str], content: str | None) -> cindex.TranslationUnit | None:
    unsaved = [] if content is None else [(name, content)]
    try:
        return cindex.Index.create().parse(name, arguments, unsaved, cindex.TranslationUnit.PARSE_INCOMPLETE)
    except cindex.TranslationUnitLoadError:
        return None
