"""Restores the files that the last fix changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from np_core.exposure.originals import Original, kept_originals
from np_core.exposure.writing import overwrite, require_writable
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import as_paths, on_disk


@dataclass(frozen=True)
class UndoneFile:
    path: str
    restored: bool
    reason: str | None = None  # why it was not
    original: str | None = None  # in that case, the path of the copy that is still kept


@dataclass(frozen=True)
class Undone:
    files: tuple[UndoneFile, ...]


def undo_fix(paths: Iterable[Path | str] | Path | str) -> Undone:
    """Restore what the last fix at or below each path changed. A file that has changed since stays."""
    named = as_paths(paths)
    originals = kept_originals()
    chosen: dict[Path, tuple[Path, Original]] = {}
    for path in named:
        top = path.resolve()
        below = [original for original in originals if original.path.is_relative_to(top)]
        for original in below:
            if original.run == below[-1].run:
                chosen.setdefault(original.path, (path / original.path.relative_to(top), original))
    if not chosen:
        raise NpError(f"There is no fix to undo in {', '.join(map(str, named))}.")
    return Undone(tuple(_restored(*chosen[path]) for path in sorted(chosen)))


def _restored(shown: Path, original: Original) -> UndoneFile:
    try:
        _restore(original)
    except Unanalysable as reason:
        return UndoneFile(shown.as_posix(), False, str(reason), str(original.copy))
    original.forget()
    return UndoneFile(shown.as_posix(), True)


def _restore(original: Original) -> None:
    if not original.path.is_file():
        raise Unanalysable("it has been moved or deleted since the fix")
    try:
        content = original.copy.read_bytes()
    except OSError as error:
        raise Unanalysable(f"its original cannot be read ({error.strerror})") from error
    current = on_disk(original.path)
    if current == content:
        return
    if not original.is_as_written(current):
        raise Unanalysable("it has changed since the fix")
    require_writable(original.path)
    overwrite(original.path, current, content)
