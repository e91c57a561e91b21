"""The languages, and the one list of their suffixes. Tests hold the hooks and editors to it."""

from enum import StrEnum
from pathlib import PurePath


class Language(StrEnum):
    CPP = "c++"  # each as a compiler's -x names it
    C = "c"

    @property
    def label(self) -> str:
        return self.upper()

    @classmethod
    def of_standard(cls, standard: str) -> "Language":
        return cls.C if standard and "++" not in standard else cls.CPP

    @classmethod
    def of_name(cls, path: PurePath) -> "Language":
        """As compilers have it, `.C` is C++. A header's language also depends on what includes it."""
        return cls.C if path.suffix == ".c" else cls.CPP


# All are compared without case.
SOURCE_SUFFIXES = frozenset({".c", ".cpp", ".cc", ".cxx", ".c++", ".cp", ".cppm", ".ixx"})
FRAGMENT_SUFFIXES = frozenset({".inl", ".ipp", ".tpp", ".tcc", ".txx"})  # headers include these
HEADER_SUFFIXES = frozenset({".h", ".hpp", ".hh", ".hxx", ".h++"}) | FRAGMENT_SUFFIXES
SUFFIXES = SOURCE_SUFFIXES | HEADER_SUFFIXES
# Other languages use these too, so only an include shows that such a file is ours.
INCLUDE_SUFFIXES = frozenset({".inc", ".def"})
# Like ours, but they need a compiler or headers of their own: CUDA, Arduino, Objective-C.
DIALECT_SUFFIXES = frozenset({".cu", ".cuh", ".ino", ".m", ".mm"})


def is_header(path: PurePath) -> bool:
    return path.suffix.lower() in HEADER_SUFFIXES


def is_code(path: PurePath) -> bool:
    """Whether the name is that of a source or header, rather than of macOS's "._" copy of one."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith("._")


def is_include_file(path: PurePath) -> bool:
    return path.suffix.lower() in INCLUDE_SUFFIXES and not path.name.startswith("._")
