"""Bytes to text, offsets in that text to positions, and two texts to a diff."""

import difflib
import io
import re
from pathlib import Path

import webencodings

from np_core.errors import NpError

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NO_LINE_END = b"\n\\ No newline at end of file\n"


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


def printable(text: str) -> str:
    """With control characters, and the bytes that were not text, spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def position(text: str, offset: int) -> tuple[int, int]:
    """The line and column of an offset, both counted from 1, in characters."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def unified_diff(name: str, before: str, after: str, label: str | None = None) -> str:
    old, new = (text.removesuffix("\n").split("\n") for text in (before, after))
    lines = difflib.unified_diff(old, new, name, f"{name} ({label})" if label else name, lineterm="")
    return "".join(line + "\n" for line in lines)


def exact_patch(name: str, before: bytes, after: bytes) -> str:
    """A diff of the bytes as saved, which git and patch can apply."""
    if b"\0" in before:  # UTF-16, which neither they nor a reader could follow
        return unified_diff(name, decode(before), decode(after))
    header = encode(name + "\t" * (" " in name))  # patch ends a name at a space, unless a tab follows
    old, new = (io.BytesIO(content).readlines() for content in (before, after))
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, header, header)
    whole = b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
    return whole.decode("utf-8", "surrogateescape")
