"""Says how many files were passed over for their suffix, so that no one takes them for checked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from np_core.system.languages import DIALECT_SUFFIXES, INCLUDE_SUFFIXES, SUFFIXES
from np_core.system.text import counted, listed


def suffix_warning(files: Iterable[PurePath], places: Sequence[Path] = ()) -> tuple[str, ...]:
    suffixes = (file.suffix.lower() for file in files if not file.name.startswith("."))
    counts = Counter(suffix for suffix in suffixes if suffix and suffix not in SUFFIXES)
    if not counts:
        return ()
    ranked = sorted(counts, key=lambda suffix: (suffix not in DIALECT_SUFFIXES, -counts[suffix], suffix))
    dialects = DIALECT_SUFFIXES & counts.keys()
    shown = listed([f"{suffix} ({counts[suffix]:,})" for suffix in ranked], len(dialects) + 3)
    whose = "its" if counts.total() == 1 else "their"
    cure = " np-cli scan FILE tries one as C++." if dialects else ""
    where = f" in {places[0]}" if len(places) == 1 and places[0] != Path() else ""
    return (f"Passed over {counted(counts.total(), 'file')}{where} for {whose} suffix: {shown}.{cure}",)


def include_files_warning(files: Iterable[PurePath]) -> tuple[str, ...]:
    """For what may be a class, where it is not yet known whether these will be read."""
    counts = Counter(file.suffix.lower() for file in files if file.suffix.lower() in INCLUDE_SUFFIXES)
    if not counts:
        return ()
    shown = listed([f"{suffix} ({count:,})" for suffix, count in sorted(counts.items())])
    return (f"Files with these suffixes are read only where a student's program includes them: {shown}.",)
