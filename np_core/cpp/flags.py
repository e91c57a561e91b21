"""The compile flags that may pass, since a compile database or a settings file may be hostile."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from np_core.cpp.flag_spellings import in_short_spelling
from np_core.system.languages import Language

STANDARD = re.compile(
    r"(?:c|gnu)(?:\+\+(?:98|03|0x|11|1y|14|1z|17|2a|20|2b|23|2c|26)|89|90|9x|99|1x|11|17|18|2x|23)"
)
_FOLDER_FLAGS = ("-isystem", "-iquote", "-idirafter", "-I")
FORCING_FLAGS = ("-imacros", "-include")  # in the order in which a compiler reads their files
_PATH_FLAGS = (*_FOLDER_FLAGS, *FORCING_FLAGS)
_MACRO_FLAGS = ("-D", "-U")
_ONLY_FOR_CPP = re.compile(r"-f(?:no-)?(?:rtti|char8_t|operator-names)")
_DIALECT_FLAG = re.compile(
    rf"-std={STANDARD.pattern}|-pthread|{_ONLY_FOR_CPP.pattern}"
    r"|-f(?:no-)?(?:exceptions|ms-extensions|signed-char|unsigned-char)"
)


@dataclass(frozen=True)
class Flags:
    dialect: tuple[str, ...] = ()  # these decide which precompiled header fits
    preprocessor: tuple[str, ...] = ()
    language: Language = Language.CPP
    includer: str | None = None  # of a header that may make sense only where it is included
    is_also_c: bool = False  # of a header that both languages include

    def __add__(self, other: "Flags") -> "Flags":
        return replace(
            self, dialect=self.dialect + other.dialect, preprocessor=self.preprocessor + other.preprocessor
        )

    def for_language(self, language: Language) -> "Flags":
        """Without the flags that are meant for the other one."""
        fitting = tuple(flag for flag in self.dialect if _language_of(flag) in (None, language))
        return replace(self, dialect=fitting, language=language)

    def with_standard(self, standard: str) -> "Flags":
        others = (flag for flag in self.dialect if not flag.startswith("-std="))
        return replace(self, dialect=(*others, f"-std={standard}"))

    @property
    def preprocessor_arguments(self) -> list[str]:
        """The driver's own -include would load a precompiled header lying beside the file, so bypass it."""
        pairs = pairwise(("", *self.preprocessor))
        return [part for pair in pairs for part in (("-Xclang", pair[1]) if "-include" in pair else pair[1:])]

    @property
    def header_folders(self) -> tuple[str, ...]:
        return tuple(value for flag, value in pairwise(self.preprocessor) if flag in _FOLDER_FLAGS)

    @property
    def forced_headers(self) -> tuple[str, ...]:
        pairs = list(pairwise(self.preprocessor))
        return tuple(value for forcing in FORCING_FLAGS for flag, value in pairs if flag == forcing)

    def without_folders(self, folders: tuple[str, ...]) -> "Flags":
        """Naming one of the system's own folders would move it ahead of the standard library."""
        places = range(1, len(self.preprocessor))
        named = (at for at in places if self.preprocessor[at - 1] in _FOLDER_FLAGS)
        gone = {
            position
            for at in named
            if os.path.realpath(self.preprocessor[at]) in folders
            for position in (at - 1, at)
        }
        return replace(
            self,
            preprocessor=tuple(argument for at, argument in enumerate(self.preprocessor) if at not in gone),
        )

    @property
    def has_unknown(self) -> bool:
        """Whether the user passed a flag that is not among the allowed ones, and so may do anything."""
        return not all(map(_DIALECT_FLAG.fullmatch, self.dialect))

    @property
    def standard(self) -> str:
        """The standard that these flags name, or nothing."""
        return next((flag[5:] for flag in reversed(self.dialect) if flag.startswith("-std=")), "")


def _language_of(flag: str) -> Language | None:
    if flag.startswith("-std="):
        return Language.of_standard(flag)
    return Language.CPP if _ONLY_FOR_CPP.fullmatch(flag) else None


def sift(arguments: Iterable[str], folder: Path) -> tuple[Flags, list[str]]:
    """Split arguments into the allowed flags, with paths resolved against `folder`, and the rest."""
    dialect = []
    preprocessor = []
    rest = []
    remaining = iter(in_short_spelling(arguments))
    for argument in remaining:
        prefix = next((flag for flag in _PATH_FLAGS + _MACRO_FLAGS if argument.startswith(flag)), None)
        if argument in ("-Xclang", "-Xpreprocessor", "-Xlinker", "-Xassembler", "-include-pch"):
            rest += [argument, next(remaining, "")]
        elif prefix and (value := argument.removeprefix(prefix) or next(remaining, "")):
            if prefix in _MACRO_FLAGS:
                preprocessor.append(prefix + value)
            elif prefix in FORCING_FLAGS:
                preprocessor += [prefix, str(folder / value) if (folder / value).exists() else value]
            else:
                preprocessor += [prefix, os.path.normpath(folder / value)]
        elif _DIALECT_FLAG.fullmatch(argument):
            dialect.append(argument)
        else:
            rest.append(argument)
    return Flags(tuple(dialect), tuple(preprocessor)), rest
