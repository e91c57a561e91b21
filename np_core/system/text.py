"""Bytes as text, and text as it is shown."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import webencodings

from np_core.system.arrays import Indices
from np_core.system.errors import NpError

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, errors: str | None = None) -> str:
    """Decode by byte-order mark, else as UTF-8, with every line end turned into a line feed."""
    errors = errors or ("replace" if data.startswith(_UTF16_MARKS) else "surrogateescape")
    text: str = webencodings.decode(data, webencodings.UTF8, errors)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_damaged(data: bytes) -> bool:
    """Whether `decode` loses some of it. Only in UTF-8 can stray bytes be kept."""
    return data.startswith(_UTF16_MARKS) and decode(data) != decode(data, "ignore")


def read_text(path: Path) -> str:
    """Read a file of settings or flags, where a byte that cannot be decoded would be a wrong value."""
    try:
        return decode(path.read_bytes(), "strict")
    except UnicodeDecodeError as error:
        raise NpError(f"{path} is not UTF-8 (at byte {error.start}): save it as UTF-8") from error


def encode(text: str) -> bytes:
    """Encode as UTF-8, giving back unchanged the bytes that `decode` could not read."""
    return text.encode("utf-8", "surrogateescape")


def printable(text: str) -> str:
    """With control characters, and the bytes that were not text, spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def readable(text: str) -> str:
    """With a replacement mark for each byte that was not text."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def and_more(count: int) -> str:
    return f"and {count:,} more"


def first_few(names: Sequence[str], most: int, joint: str = ", ") -> str:
    shown = joint.join(names[:most])
    return f"{shown} {and_more(len(names) - most)}" if len(names) > most else shown


def listed(names: Sequence[str], most: int = 3) -> str:
    joint = "; " if any("," in name for name in names) else ", "
    return first_few(names, most, joint)


def position(text: str, offset: int) -> tuple[int, int]:
    """The line and column of an offset, both counted from 1, in characters."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def line_ends(text: str) -> Indices:
    return np.array([found.start() for found in re.finditer("\n", text)], np.intp)
