"""Which of the library's modules are compiled."""

from pathlib import Path

_COMPILED = (
    *(f"cpp/{name}.py" for name in ("parts", "tree", "lexer", "preprocess", "shapes", "lowering", "printer")),
    "rewrite/**/*.py",
    "features/*.py",
    "habits/*.py",
)
# In a compiled class, `cached_property` would silently stop caching.
_CACHING = ("habits/counted_text.py", "habits/draft.py", "habits/subject.py")
# What is stored is read back and validated by its annotations, which a compiled class loses.
_STORED = (
    "features/as_written.py",
    "habits/habit.py",
    "habits/sightings.py",
    "habits/silencing.py",
    "rewrite/moves/specimen.py",
    "rewrite/moves/template.py",
)


def compiled_sources(root: Path) -> list[Path]:
    library = root / "np_core"
    found = {path for pattern in _COMPILED for path in library.glob(pattern) if path.name != "__init__.py"}
    return sorted(found.difference(library / name for name in (*_CACHING, *_STORED)))
