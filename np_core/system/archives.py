"""Zip archives, unpacked into the cache so that a file can include its neighbours."""

import hashlib
import os
import re
import shutil
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath

from np_core.system.atomic import replacing
from np_core.system.cache import cache_folder, stamp
from np_core.system.errors import NpError
from np_core.system.files import MAX_BYTES
from np_core.system.languages import is_code, is_include_file
from np_core.system.paths import storable
from np_core.system.zip_names import member_names

MOST_MEMBERS, MOST_BYTES = 100_000, 1_000_000_000  # in an archive and those within it; of what is unpacked
MOST_INNER_MEMBERS, MOST_INNER_BYTES = 10_000, 100_000_000  # in one of those within
DEEPEST = 3

# Gradescope's list of who handed in what, and Blackboard's receipt for an attempt.
_RECORD = re.compile(r"submission_metadata\.ya?ml|.+_\d{4}(?:-\d\d){5}\.txt")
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
    path: Path | None = None  # only code, archives and a course system's records are unpacked
    problem: str | None = None


def is_archive(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip" and not path.name.startswith("._")


def is_record(name: str) -> bool:
    return bool(_RECORD.fullmatch(name))


def unpack(archive: Path, left: Allowance, is_inner: bool, people: Collection[str] = ()) -> list[Member]:
    """What it takes is taken from the allowance. The names of `people` help to read its members' names."""
    try:
        with zipfile.ZipFile(archive) as opened:
            infos = opened.infolist()
            names = member_names(infos, people)
            size = sum(map(_room_for, infos, names))
            most_members = min(left.members, MOST_INNER_MEMBERS) if is_inner else left.members
            most_bytes = min(left.size, MOST_INNER_BYTES) if is_inner else left.size
            if len(infos) > most_members:
                raise BadArchive(f"it holds {len(infos):,} files, and the limit is {most_members:,}")
            if size > most_bytes:
                raise BadArchive(f"its code unpacks to {size:,} bytes, and the limit is {most_bytes:,}")
            left.members, left.size = left.members - len(infos), left.size - size
            with archive.open("rb") as file:
                folder = workspace(hashlib.file_digest(file, "sha256").hexdigest())
            places = _Places(folder)
            return [_unpacked(opened, info, name, places) for info, name in zip(infos, names, strict=True)]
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


class _Places:
    """Where members go. Names that differ only in case or in the form of an accent are one file on macOS."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._spellings: dict[str, list[str]] = {}

    def is_taken(self, name: str) -> bool:
        return name in self._alike(name)

    def take(self, name: str) -> Path:
        alike = self._alike(name)
        folder = self._folder / f"~{len(alike)}" if alike else self._folder
        alike.append(name)
        return folder.joinpath(*map(storable, name.split("/")))

    def _alike(self, name: str) -> list[str]:
        return self._spellings.setdefault(unicodedata.normalize("NFD", name.casefold()), [])


def _room_for(info: zipfile.ZipInfo, name: str) -> int:
    """Of code past the limit for one file, only enough to tell that it is."""
    path = PurePosixPath(name)
    if is_code(path) or is_include_file(path):
        return min(info.file_size, MAX_BYTES) + 1
    if is_archive(path) or is_record(path.name):
        return min(info.file_size, MOST_INNER_BYTES) + 1
    return 0


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo, given: str, places: _Places) -> Member:
    parts = [part for part in given.split("/") if part not in ("", ".")]
    name = "/".join(part for part in parts if part != "..") or "unnamed"
    if ".." in parts or re.match(r"/|[A-Za-z]:", given) or (os.name == "nt" and ":" in given):
        return Member(name, problem="its path leads outside the archive")
    if given.endswith("/"):
        return Member(f"{name}/")
    room = _room_for(info, given)
    if not room:
        return Member(name)
    if problem := _obstacle(info):
        return Member(name, problem=problem)
    if places.is_taken(name):
        return Member(name, problem="the archive has another file of this name")
    path = places.take(name)
    try:
        if not path.is_file():
            with archive.open(info) as member, replacing(path) as temporary:
                temporary.write_bytes(member.read(room))
    except _DAMAGE as error:
        return Member(name, problem=f"it cannot be unpacked ({getattr(error, 'strerror', None) or error})")
    return Member(name, path)


def _obstacle(info: zipfile.ZipInfo) -> str | None:
    if stat.S_ISLNK(info.external_attr >> 16):
        return "it is a symbolic link"
    if info.flag_bits & 1:
        return "it is protected by a password"
    if info.compress_type not in _BOUNDED:
        return "its compression is not supported; zip it again"
    if info.file_size > MOST_INNER_BYTES:
        return f"it is larger than the limit of {MOST_INNER_BYTES:,} bytes"
    return None
