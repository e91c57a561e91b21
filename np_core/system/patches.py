"""What a commit does to each file, from git's patches or from two versions."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from np_core.system.diffs import ChangedLines
from np_core.system.paths import name_from_bytes
from np_core.system.text import decode

_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)\S* @@.*\n", re.MULTILINE)
_ADDED, _REMOVED = (re.compile(rb"^%s(.*\n)" % sign, re.MULTILINE) for sign in (rb"\+", b"-"))
_SYMBOLIC = (b"120000", b"160000")  # the modes of a link and of a submodule


@dataclass(frozen=True)
class FileChange:
    path: str
    added: tuple[tuple[int, str], ...]  # each run of new lines, with the number of its first
    removed: str
    old_path: str | None = None  # if it was renamed


def change_between(path: str, old: bytes, new: bytes) -> FileChange:
    before = decode(old, "replace")
    after = decode(new, "replace")
    lines = after.split("\n")
    changed = ChangedLines(before, after).numbers
    runs = ([*run] for is_new, run in groupby(range(len(lines)), changed.__contains__) if is_new)
    added = tuple((run[0] + 1, "\n".join(lines[run[0] : run[-1] + 1])) for run in runs)
    kept = set(lines)
    return FileChange(path, added, "\n".join(line for line in before.split("\n") if line not in kept))


def read_patches(output: bytes, content_of: Callable[[str], bytes]) -> dict[str, list[FileChange]]:
    """By commit. Each starts with a NUL and its id, on a line of their own."""
    changes: dict[str, list[FileChange]] = {}
    for record in (b"\n" + output).split(b"\n\0")[1:]:
        commit, *files = (record + b"\n").split(b"\ndiff --git ")
        if (name := commit.decode().strip()) not in changes:  # a merge comes once for each parent
            changes[name] = [*filter(None, (_change(patch + b"\n", content_of) for patch in files))]
    return changes


def _change(patch: bytes, content_of: Callable[[str], bytes]) -> FileChange | None:
    header, *parts = _HUNK.split(patch)
    names = header.partition(b"\n")[0]
    renamed = re.search(rb"\nrename from (.*)\nrename to (.*)", header)
    # Unless it is renamed, the first line has the same name twice.
    path = _unquoted(renamed[2] if renamed else names[: len(names) // 2])
    old_path = _unquoted(renamed[1]) if renamed else None
    if any(mode in _SYMBOLIC for mode in re.findall(rb"\n(?:new file mode|index \S+) (\d{6})", header)):
        return None
    if b"\nBinary files " in header and (
        blobs := re.search(r"\nindex (\w+)\.\.(\w+)", header.decode("latin-1"))
    ):
        old, new = (content_of(blob) if blob.strip("0") else b"" for blob in blobs.groups())  # UTF-16 is such
        return None if "\0" in decode(new, "replace") else change_between(path, old, new)

    def text(sign: re.Pattern[bytes], hunk: bytes) -> str:
        return decode(b"".join(sign.findall(hunk)), "replace").removesuffix("\n")

    hunks = zip(parts[::2], parts[1::2], strict=True)
    added = tuple((int(line), lines) for line, hunk in hunks if (lines := text(_ADDED, hunk)))
    return FileChange(path, added, text(_REMOVED, b"".join(parts[1::2])), old_path)


def _unquoted(name: bytes) -> str:
    is_quoted = name.startswith(b'"')
    return name_from_bytes(
        codecs.decode(name[1:-1], "unicode_escape").encode("latin-1") if is_quoted else name
    )
