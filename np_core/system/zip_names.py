"""The names of a zip's members, which are Unicode only if the program that made it took care."""

import struct
import zlib
from collections.abc import Collection, Iterator, Sequence
from zipfile import ZipInfo

from np_core.system.code_pages import DOS_PAGES, TWO_BYTE_PAGES, WINDOWS_PAGES, likeliest_code_page

_UTF8_FLAG = 1 << 11  # APPNOTE 4.4.4
_UNICODE_PATH = 0x7075  # APPNOTE 4.6.9
_FIELD_HEAD = struct.Struct("<HH")  # an extra field's kind and size
_DEFAULT_PAGE = "cp437"  # by which zipfile has read the names; it loses no byte
_PAGES = (*DOS_PAGES, *TWO_BYTE_PAGES, *WINDOWS_PAGES)


def member_names(infos: Sequence[ZipInfo], people: Collection[str] = ()) -> list[str]:
    """With slashes between their parts. One code page serves for all that do not say how they are written."""
    stated = [_stated_name(info) for info in infos]
    unstated = [_as_stored(info) for info, name in zip(infos, stated, strict=True) if name is None]
    page = _code_page(unstated, people)
    names = []
    for info, name in zip(infos, stated, strict=True):
        names.append(_decoded(_as_stored(info), page) if name is None else name.replace("\\", "/"))
    return [name.partition("\0")[0] for name in names]


def _as_stored(info: ZipInfo) -> bytes:
    return info.orig_filename.encode(_DEFAULT_PAGE)


def _stated_name(info: ZipInfo) -> str | None:
    if info.flag_bits & _UTF8_FLAG:
        return info.orig_filename
    # The field is stale if a program that does not know it has renamed the member since.
    head = struct.pack("<BL", 1, zlib.crc32(_as_stored(info)))
    for kind, data in _extra_fields(info.extra):
        if kind == _UNICODE_PATH and data.startswith(head):
            return _read(data.removeprefix(head), "utf-8") or None
    return None


def _extra_fields(extra: bytes) -> Iterator[tuple[int, bytes]]:
    start = 0
    while start + _FIELD_HEAD.size <= len(extra):
        kind, size = _FIELD_HEAD.unpack_from(extra, start)
        start += _FIELD_HEAD.size
        yield kind, extra[start : start + size]
        start += size


def _code_page(names: Sequence[bytes], people: Collection[str]) -> str:
    """macOS and many servers write UTF-8 without saying so."""
    others = [name for name in names if _read(name, "utf-8") is None]
    if not others:
        return "utf-8"
    # The ASCII parts, such as main.cpp, would only make every text look English.
    parts = dict.fromkeys(part for name in others for part in name.split(b"/") if not part.isascii())
    return likeliest_code_page(b" ".join(parts), _PAGES, people) or _DEFAULT_PAGE


def _decoded(stored: bytes, page: str) -> str:
    """A second program may have added members in UTF-8. A short name in GBK may be valid UTF-8 by chance."""
    order = (page, "utf-8") if page in TWO_BYTE_PAGES else ("utf-8", page)
    name = _read(stored, order[0]) or _read(stored, order[1]) or stored.decode(_DEFAULT_PAGE)
    if "/" in name and _read(stored, "utf-8") is None:
        return name.replace("\\", "%5C")  # half of a letter, if the guess was wrong, and so no separator
    return name.replace("\\", "/")


def _read(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
