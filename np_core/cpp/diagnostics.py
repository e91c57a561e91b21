"""libclang's errors and warnings, and whose fault each is."""

import os
import re
from collections.abc import Callable
from ctypes import byref, c_uint, c_void_p
from dataclasses import dataclass

from np_core.cpp.libclang import cindex, library, text_of

_MISSING_HEADER = re.compile(r"'(.+)' file not found")
_UNREAD_ENCODING = re.compile(r"UTF-(?:16|32) \(\w+\) byte order mark detected in '(.+)', but")
_GCC_ALLOWS = "variable-sized object may not be initialized"
_SYNTAX = ("expected", "extraneous", "missing terminating", "unexpected")
# These errors say that something is lacking, and their notes only list what the library has instead.
_LACKING = (
    "use of undeclared identifier",
    "no matching",
    "no viable",
    "invalid operands",
    "too few template arguments",
    "use of class template",
    "implicit instantiation of undefined template",
    "constexpr variable",
)


@dataclass(frozen=True)
class CompileError:
    message: str
    file: str | None  # None for the file itself
    line: int
    offset: int
    option: str = ""  # that switches it on, if it is a warning
    is_in_system: bool = False
    has_note_in_system: bool = False  # such as "previous definition is here" or "expanded from macro"

    @property
    def may_be_harmless(self) -> bool:
        """Whether it may lie with libclang, and leave the user's code as their own compiler reads it."""
        return (self.is_in_system and not self.missing_header) or self.message == _GCC_ALLOWS

    @property
    def missing_header(self) -> str | None:
        match = _MISSING_HEADER.match(self.message)
        return match[1] if match else None

    @property
    def unread_header(self) -> str | None:
        match = _UNREAD_ENCODING.match(self.message)
        return match[1] if match else None

    @property
    def may_be_a_clash(self) -> bool:
        """Says whether a name that the library declares may be its cause."""
        return self.is_in_system or (self.has_note_in_system and not self.message.startswith(_LACKING))

    @property
    def is_syntactic(self) -> bool:
        return self.message.startswith(_SYNTAX)

    @property
    def is_about_a_constant(self) -> bool:
        return "constant" in self.message or "variable length" in self.message


def errors_of(
    unit: cindex.TranslationUnit,
    is_own: Callable[[c_void_p], bool] = lambda _: False,
    system: tuple[str, ...] = (),
    least: int = cindex.Diagnostic.Error,
) -> list[CompileError]:
    clang = library()
    errors = []
    for found in unit.diagnostics:
        if found.severity >= least:
            file = c_void_p()
            line = c_uint()
            offset = c_uint()
            clang.clang_getFileLocation(found.location, byref(file), byref(line), None, byref(offset))
            name = text_of(clang.clang_getFileName(file)) if file else "the compile flags"
            elsewhere = None if file and is_own(file) else name
            message = text_of(clang.clang_getDiagnosticSpelling(found))
            option = text_of(clang.clang_getDiagnosticOption(found, None))
            is_in_system = bool(elsewhere) and is_below(name, system)
            has_note_in_system = any(_lies_below(note, system) for note in found.children)
            place = elsewhere, line.value, offset.value
            errors.append(CompileError(message, *place, option, is_in_system, has_note_in_system))
    return errors


def _lies_below(note: cindex.Diagnostic, folders: tuple[str, ...]) -> bool:
    file = c_void_p()
    library().clang_getFileLocation(note.location, byref(file), None, None, None)
    return bool(file) and is_below(text_of(library().clang_getFileName(file)), folders)


def is_below(name: str, folders: tuple[str, ...]) -> bool:
    return os.path.normpath(name).startswith(tuple(folder + os.sep for folder in folders))
