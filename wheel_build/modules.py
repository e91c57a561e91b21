"""Which of the library's modules are compiled."""

from pathlib import Path

_COMPILED = (
    *(f"cpp/{name}.py" for name in ("parts", "tree", "lexer", "preprocess", "shapes", "lowering", "printer")),
    "rewrite/**/*.py",
    "features/*.py",
    "habits/*.py",
)
# In a compiled class, `cached_property` would silently stop caching.
_INTERPRETED = ("__init__.py", "counted_text.py", "draft.py", "subject.py")


def compiled_sources(root: Path) -> list[Path]:
    found = (path for pattern in _COMPILED for path in (root / "np_core").glob(pattern))
    return sorted(path for path in found if path.name not in _INTERPRETED)
