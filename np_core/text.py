"""Bytes to text, and offsets in that text to positions."""

from pathlib import Path

import webencodings

from np_core.errors import NpError


def decode(data: bytes, errors: str = "surrogateescape") -> str:
    """Decode by byte-order mark, else as UTF-8, with every line end turned into a line feed."""
    text: str = webencodings.decode(data, webencodings.UTF8, errors)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Read a file of settings or flags, where a byte that cannot be decoded would be a wrong value."""
    try:
        return decode(path.read_bytes(), "strict")
    except UnicodeDecodeError as error:
        raise NpError(f"{path} is not UTF-8 (at byte {error.start}): save it as UTF-8") from error


def encode(text: str) -> bytes:
    """Encode as UTF-8, giving back unchanged the bytes that `decode` could not read."""
    return text.encode("utf-8", "surrogateescape")


def position(text: str, offset: int) -> tuple[int, int]:
    """The line and column of an offset, both counted from 1, in characters."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
