"""The text of some known files, which a model keeps only if it was learned for a scan, to quote from."""

from collections.abc import Iterable

from msgspec import Struct

_MOST_TEXT = 120_000  # characters of one author, since all of them are lexed for a quote


class KnownFile(Struct, array_like=True, frozen=True):
    name: str  # below the model's source
    fold: int
    text: str


def quotable(files: Iterable[KnownFile]) -> tuple[KnownFile, ...]:
    """Returns as many of one author's files as there is room for."""
    kept = []
    room = _MOST_TEXT
    for file in files:
        if len(file.text) <= room:
            kept.append(file)
            room -= len(file.text)
    return tuple(kept)
