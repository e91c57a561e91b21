"""Loads libclang, and binds the calls that the walk makes for every cursor.

The stock wrappers cost several times the call itself, and raise on cursor kinds that they do not list.
"""

import ctypes
import re
from ctypes import POINTER, c_char_p, c_double, c_int, c_longlong, c_uint, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from np_core.cpp.libclang_choice import BUNDLED, VARIABLE, chosen_library, named_library
from np_core.system.errors import NpError

_REPAIR = (
    "libclang cannot be loaded ({cause}). The `clang` and `libclang` packages overwrite each other; repair "
    "with: pip uninstall -y clang libclang && pip install libclang==18.1.1"
)

try:
    from clang import cindex
except ImportError as error:
    raise NpError(_REPAIR.format(cause=error)) from error

__all__ = ["INCLUSION_VISITOR", "VISITOR", "cindex", "file", "library", "release", "text_of", "version"]


class _String(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("flags", c_uint))


class _Ranges(ctypes.Structure):
    _fields_ = (("count", c_uint), ("ranges", POINTER(cindex.SourceRange)))


INCLUSION_VISITOR = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_uint, c_void_p)
VISITOR = ctypes.CFUNCTYPE(c_int, cindex.Cursor, cindex.Cursor, c_void_p)


def _prototypes() -> dict[str, tuple[Any, ...]]:
    cursor = cindex.Cursor
    type_ = cindex.Type
    location = cindex.SourceLocation
    return {
        "disposeSourceRangeList": (None, POINTER(_Ranges)),
        "disposeString": (None, _String),
        "disposeOverriddenCursors": (None, POINTER(cursor)),
        "Cursor_Evaluate": (c_void_p, cursor),
        "Cursor_getStorageClass": (c_int, cursor),
        "Cursor_hasAttrs": (c_uint, cursor),
        "File_isEqual": (c_int, c_void_p, c_void_p),
        "isInvalidDeclaration": (c_uint, cursor),
        "EvalResult_dispose": (None, c_void_p),
        "EvalResult_getAsDouble": (c_double, c_void_p),
        "EvalResult_getAsLongLong": (c_longlong, c_void_p),
        "EvalResult_getKind": (c_int, c_void_p),
        "getArgType": (type_, type_, c_uint),
        "getArrayElementType": (type_, type_),
        "getArraySize": (c_longlong, type_),
        "getBinaryOperatorKindSpelling": (_String, c_int),
        "getCanonicalCursor": (cursor, cursor),
        "getCanonicalType": (type_, type_),
        "getClangVersion": (_String,),
        "getCString": (c_char_p, _String),
        "getCursorBinaryOperatorKind": (c_int, cursor),
        "getCursorDefinition": (cursor, cursor),
        "getCursorExtent": (cindex.SourceRange, cursor),
        "getCursorLinkage": (c_int, cursor),
        "getCursorLocation": (location, cursor),
        "getCursorPrettyPrinted": (_String, cursor, c_void_p),
        "getCursorReferenced": (cursor, cursor),
        "getCursorSemanticParent": (cursor, cursor),
        "getCursorSpelling": (_String, cursor),
        "getCursorUSR": (_String, cursor),
        "getCursorType": (type_, cursor),
        "getCursorUnaryOperatorKind": (c_int, cursor),
        "getDiagnosticOption": (_String, cindex.Diagnostic, c_void_p),
        "getDiagnosticSpelling": (_String, cindex.Diagnostic),
        "getExpansionLocation": (None, location, POINTER(c_void_p), c_void_p, c_void_p, POINTER(c_uint)),
        "getFileName": (_String, c_void_p),
        "getInclusions": (None, cindex.TranslationUnit, INCLUSION_VISITOR, c_void_p),
        "getFileLocation": (None, location, POINTER(c_void_p), c_void_p, c_void_p, POINTER(c_uint)),
        "getNumArgTypes": (c_int, type_),
        "getNumOverloadedDecls": (c_uint, cursor),
        "getOverloadedDecl": (cursor, cursor, c_uint),
        "getOverriddenCursors": (None, cursor, POINTER(POINTER(cursor)), POINTER(c_uint)),
        "getPointeeType": (type_, type_),
        "getRangeEnd": (location, cindex.SourceRange),
        "getRangeStart": (location, cindex.SourceRange),
        "getResultType": (type_, type_),
        "getSkippedRanges": (POINTER(_Ranges), cindex.TranslationUnit, cindex.File),
        "getSpecializedCursorTemplate": (cursor, cursor),
        "getTypeSpelling": (_String, type_),
        "getUnaryOperatorKindSpelling": (_String, c_int),
        "getUnqualifiedType": (type_, type_),
        "isConstQualifiedType": (c_uint, type_),
        "Location_isInSystemHeader": (c_int, location),
        "visitChildren": (c_uint, cursor, VISITOR, c_void_p),
    }


@cache
def library() -> ctypes.PyDLL:
    """One that was found rather than named is passed over if it does not load."""
    if (newer := chosen_library()) and not cindex.Config.loaded:
        try:
            loaded = _bound(str(newer))
            cindex.Config.set_library_file(str(newer))
            cindex.Config.set_compatibility_check(False)  # the bindings list calls that we do not make
            return loaded
        except (OSError, AttributeError) as error:
            if named_library():
                cure = f"Name a libclang of release 18 or later, or '{BUNDLED}'."
                raise NpError(f"{VARIABLE} names a library that cannot be used ({error}). {cure}") from error
    try:
        cindex.conf.lib  # noqa: B018 - fails if the bindings and the library are of different versions
        return _bound(cindex.conf.get_filename())
    except (cindex.LibclangError, OSError, AttributeError) as error:
        raise NpError(_REPAIR.format(cause=str(error).partition(". ")[0])) from error


def _bound(file: str) -> ctypes.PyDLL:
    loaded = ctypes.PyDLL(file)  # the calls are too short to give up the GIL for
    for name, (result, *arguments) in _prototypes().items():
        function = getattr(loaded, f"clang_{name}")
        function.restype = result
        function.argtypes = arguments
    return loaded


def text_of(string: _String) -> str:
    data: bytes | None = library().clang_getCString(string)
    library().clang_disposeString(string)
    return (data or b"").decode("utf-8", "surrogateescape")


def file() -> Path:
    library()
    return Path(cindex.conf.get_filename())


def version() -> str:
    return text_of(library().clang_getClangVersion())


@cache
def release() -> int:
    """Apple numbers its own lower, which costs only a needless bridge."""
    number = re.search(r"version (\d+)", version())
    return int(number[1]) if number else 0
