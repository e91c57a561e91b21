"""Zip archives, unpacked into the cache so that a file can include its neighbours."""

import hashlib
import os
import re
import shutil
import stat
import time
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from np_core.system.atomic import replacing
from np_core.system.cache import cache_folder, stamp
from np_core.system.errors import NpError
from np_core.system.files import MAX_BYTES
from np_core.system.languages import is_code
from np_core.system.paths import storable

MOST_MEMBERS, MOST_BYTES = 100_000, 1_000_000_000  # in an archive and those within it; of what is unpacked
MOST_INNER_MEMBERS, MOST_INNER_BYTES = 10_000, 100_000_000  # in one of those within
DEEPEST = 3

_ALSO_INCLUDED = (".inc", ".def")
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # a read of the others may unpack any amount
_KEPT_SECONDS = 7 * 24 * 3600
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


class BadArchive(NpError):
    """The message goes on from the archive's name."""


@dataclass
class Allowance:
    members: int = MOST_MEMBERS
    size: int = MOST_BYTES


@dataclass(frozen=True)
class Member:
    name: str  # a folder's ends in a slash
    path: Path | None = None  # only code and archives are unpacked
    problem: str | None = None


def is_archive(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip" and not path.name.startswith("._")


def unpack(archive: Path, left: Allowance, is_inner: bool) -> list[Member]:
    """What it takes is taken from the allowance."""
    try:
        with _opened(archive) as opened:
            infos = opened.infolist()
            size = sum(_room_for(info) for info in infos)
            most_members = min(left.members, MOST_INNER_MEMBERS) if is_inner else left.members
            most_bytes = min(left.size, MOST_INNER_BYTES) if is_inner else left.size
            if len(infos) > most_members:
                raise BadArchive(f"it holds {len(infos):,} files, and the limit is {most_members:,}")
            if size > most_bytes:
                raise BadArchive(f"its code unpacks to {size:,} bytes, and the limit is {most_bytes:,}")
            left.members, left.size = left.members - len(infos), left.size - size
            with archive.open("rb") as file:
                folder = workspace(hashlib.file_digest(file, "sha256").hexdigest())
            names: set[str] = set()
            return [_unpacked(opened, info, folder, names) for info in infos]
    except _DAMAGE as error:
        raise BadArchive(f"it cannot be unpacked ({error})") from error


def workspace(key: str) -> Path:
    """A folder in the cache. Those that have not been asked for in a week go."""
    top = cache_folder() / "unpacked"
    try:
        top.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder := top / key[:24]).mkdir(exist_ok=True)
        os.utime(folder)
        for other in top.iterdir():
            if (found := stamp(other)) and found.modified / 1e9 < time.time() - _KEPT_SECONDS:
                shutil.rmtree(other, ignore_errors=True)
    except OSError as error:
        raise NpError(
            f"Cannot use the cache in {cache_folder()} ({error}). NP_CACHE_DIR moves it."
        ) from error
    return folder


def _opened(archive: Path) -> zipfile.ZipFile:
    with suppress(UnicodeDecodeError):  # macOS writes UTF-8 names without saying so
        return zipfile.ZipFile(archive, metadata_encoding="utf-8")
    return zipfile.ZipFile(archive)


def _room_for(info: zipfile.ZipInfo) -> int:
    """Of code past the limit for one file, only enough to tell that it is."""
    name = PurePath(info.filename.replace("\\", "/"))
    if is_code(name) or name.suffix.lower() in _ALSO_INCLUDED:
        return min(info.file_size, MAX_BYTES) + 1
    return min(info.file_size, MOST_INNER_BYTES) + 1 if is_archive(name) else 0


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo, folder: Path, names: set[str]) -> Member:
    given = info.filename.replace("\\", "/")
    parts = [part for part in given.split("/") if part not in ("", ".")]
    name = "/".join(part for part in parts if part != "..") or "unnamed"
    if ".." in parts or re.match(r"/|[A-Za-z]:", given) or (os.name == "nt" and ":" in given):
        return Member(name, problem="its path leads outside the archive")
    if given.endswith("/") or not _room_for(info):
        return Member(name + "/" * given.endswith("/"))
    problems = {
        "it is a symbolic link": stat.S_ISLNK(info.external_attr >> 16),
        "it is protected by a password": bool(info.flag_bits & 1),
        "its compression is not supported; zip it again": info.compress_type not in _BOUNDED,
        "the archive has another file of this name": name in names,
        f"it is larger than the limit of {MOST_INNER_BYTES:,} bytes": info.file_size > MOST_INNER_BYTES,
    }
    if problem := next((problem for problem, applies in problems.items() if applies), None):
        return Member(name, problem=problem)
    names.add(name)
    path = folder.joinpath(*map(storable, parts))
    try:
        if not path.is_file():
            with archive.open(info) as member, replacing(path) as temporary:
                temporary.write_bytes(member.read(_room_for(info)))
    except _DAMAGE as error:
        return Member(name, problem=f"it cannot be unpacked ({getattr(error, 'strerror', None) or error})")
    return Member(name, path)
