"""Bytes to text, and offsets in that text to positions."""

import webencodings


def decode(data: bytes, errors: str = "surrogateescape") -> str:
    """Decode by byte-order mark, else as UTF-8, with every line end turned into a line feed."""
    text: str = webencodings.decode(data, webencodings.UTF8, errors)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encode(text: str) -> bytes:
    """Encode as UTF-8, giving back unchanged the bytes that `decode` could not read."""
    return text.encode("utf-8", "surrogateescape")


def position(text: str, offset: int) -> tuple[int, int]:
    """The line and column of an offset, both counted from 1, in characters."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
