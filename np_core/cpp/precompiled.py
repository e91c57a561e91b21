"""One precompiled header of the whole standard library for each language setting."""

import os
import zlib
from functools import cache
from pathlib import Path

from filelock import FileLock

from np_core.cpp import libclang
from np_core.cpp.headers import ALL_STANDARD, all_standard_headers
from np_core.cpp.libclang import cindex
from np_core.system.atomic import replacing
from np_core.system.cache import beyond_room, cache_folder, digest

MAX_HEADER_BYTES = 500_000_000

_ROOM = 50_000_000


def stand_in_folder() -> Path:
    """A header folder with a `<bits/stdc++.h>` for the standard libraries that lack one."""
    if not (_stand_in_folder(cache_folder()) / ALL_STANDARD).is_file():  # the cache was deleted meanwhile
        _stand_in_folder.cache_clear()
    return _stand_in_folder(cache_folder())


@cache
def _stand_in_folder(root: Path) -> Path:
    content = all_standard_headers().encode()
    folder = root / "headers" / digest(content)
    header = folder / ALL_STANDARD
    header.parent.mkdir(parents=True, exist_ok=True)
    # Writing it again would change its date, which invalidates every precompiled header.
    with FileLock(folder / "lock"):
        if not header.is_file() or header.read_bytes() != content:
            with replacing(header) as temporary:
                temporary.write_bytes(content)
    return folder


def precompiled_header(folder: Path, arguments: tuple[str, ...]) -> Path | None:
    """The header for these arguments, built if missing, damaged or outdated; None if it has errors."""
    if (known := _checked_header(folder, arguments)) and not known.is_file():
        _checked_header.cache_clear()
    return _checked_header(folder, arguments)


@cache
def _checked_header(folder: Path, arguments: tuple[str, ...]) -> Path | None:
    path = folder / f"{digest(libclang.version(), *arguments)}.pch"
    checksum = path.with_suffix(".crc")
    with FileLock(path.with_suffix(".lock")):
        intact = path.is_file() and checksum.is_file() and checksum.read_bytes() == _checksum(path)
        if intact and _parse("empty.cpp", [*arguments, "-include-pch", str(path)], ""):
            os.utime(path)
            return path
        unit = _parse(str(folder / ALL_STANDARD), ["-xc++-header", *arguments], None)
        if unit is None:
            return None
        with replacing(path) as temporary:
            temporary.write_bytes(bytes(_ROOM))  # libclang would meet a full disk by crashing
            temporary.unlink()
            try:
                unit.save(temporary)
            except cindex.TranslationUnitSaveError as error:
                raise OSError(f"cannot write to the cache in {folder}") from error
        checksum.write_bytes(_checksum(path))
    for unused in beyond_room(folder.parent.glob("*/*.pch"), MAX_HEADER_BYTES):
        unused.unlink(missing_ok=True)
    return path


def _checksum(path: Path) -> bytes:
    return b"%08x" % zlib.crc32(path.read_bytes())


def _parse(name: str, arguments: list[str], content: str | None) -> cindex.TranslationUnit | None:
    unsaved = [] if content is None else [(name, content)]
    try:
        unit = cindex.Index.create().parse(name, arguments, unsaved, cindex.TranslationUnit.PARSE_INCOMPLETE)
    except cindex.TranslationUnitLoadError:
        return None
    return None if any(found.severity >= cindex.Diagnostic.Error for found in unit.diagnostics) else unit
