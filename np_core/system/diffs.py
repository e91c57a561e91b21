"""Two texts as a diff."""

import difflib
import io

from np_core.system.text import decode, encode

_NO_LINE_END = b"\n\\ No newline at end of file\n"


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
