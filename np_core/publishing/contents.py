"""The files that would be published with a folder, and their text."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from np_core.system import git
from np_core.system.errors import NpError
from np_core.system.files import on_disk
from np_core.system.paths import name_from_bytes
from np_core.system.text import decode

_MOST_BYTES = 20_000_000
_SAMPLE_BYTES = 8_000  # as many as git looks at to tell text from the rest


def published_files(folder: Path) -> Iterator[Path]:
    """Lists all that git does not ignore, hidden and vendored files too. A submodule is only a link."""
    if known := _known_to_git(folder):
        return (path for path in known if path.is_symlink() or path.is_file())
    return _everything_in(folder)


def _everything_in(folder: Path) -> Iterator[Path]:
    try:
        children = sorted(child for child in folder.iterdir() if child.name != ".git")
    except OSError:
        yield folder  # it is then among what could not be read
        return
    for child in children:
        if child.is_symlink() or not child.is_dir():
            yield child
        elif os.path.lexists(child / ".git"):
            yield from published_files(child)
        else:
            yield from _everything_in(child)


def _known_to_git(folder: Path) -> list[Path]:
    with suppress(NpError):  # outside a repository; any other fault is reported when its authors are read
        listing = git.run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return sorted({folder / name_from_bytes(name) for name in git.records(listing)})
    return []


def text_of(file: Path, follows_link: bool = False) -> str | None:
    """Gives None for what is binary, huge or unreadable. The text of a link is the path that it holds."""
    try:
        if file.is_symlink() and not follows_link:
            return file.readlink().as_posix()
        size = file.stat().st_size
    except OSError:
        return None
    if size > _MOST_BYTES:
        return None
    content = on_disk(file, _SAMPLE_BYTES)
    if "\0" in decode(content, "replace"):
        return None
    if len(content) == _SAMPLE_BYTES:
        content = on_disk(file)
    if not content and (size or not file.is_file()):
        return None
    return as_text(content)


def as_text(content: bytes) -> str:
    """What is not Unicode is read as Western European, so that a name keeps its accents."""
    try:
        text = decode(content, "strict")
    except UnicodeDecodeError:
        text = decode(content, "replace") if b"\0" in content else decode(_from_western(content))
    return unicodedata.normalize("NFC", text)


def _from_western(content: bytes) -> bytes:
    return content.decode("cp1252", "replace").encode()
