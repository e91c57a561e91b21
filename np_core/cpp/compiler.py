"""Runs libclang on text that stands in for a file."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ctypes import c_void_p, cast
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from np_core.cpp.bridges import bridging_flags
from np_core.cpp.diagnostics import CompileError, errors_of, is_below
from np_core.cpp.flags import Flags
from np_core.cpp.headers import is_standard_include
from np_core.cpp.libclang import INCLUSION_VISITOR, cindex, library, release, text_of
from np_core.cpp.other_case import in_other_case
from np_core.cpp.precompiled import REWORDED, precompiled_header, stand_in_folder
from np_core.cpp.preprocess import Probe
from np_core.cpp.toolchain import find_toolchain
from np_core.system.errors import Unanalysable
from np_core.system.files import MAX_BYTES, on_disk
from np_core.system.languages import Language
from np_core.system.text import decode, encode

# A header that includes this file again must not get a second copy.
PROLOGUE = "#ifndef NP_MAIN_FILE\n#define NP_MAIN_FILE\n"
_EPILOGUE = "\n#endif\n"
_KEEP_GOING = 0x200
INCOMPLETE = cindex.TranslationUnit.PARSE_INCOMPLETE
_SILENT = "-Wno-everything"
_LENIENT = (_SILENT, "-ferror-limit=0", "-fno-spell-checking", "-fbracket-depth=1024")
_USUAL_WARNINGS = ("-Wall", "-Wextra", "-Wshadow-all", "-Wconversion")
_WARNINGS = {
    Language.CPP: (
        *_USUAL_WARNINGS,
        *("-Wold-style-cast", "-Wc++98-compat", "-Wno-error=c++11-narrowing", "-Wno-error=register"),
    ),
    Language.C: (*_USUAL_WARNINGS, "-Wpedantic", "-Wdeclaration-after-statement", "-Wmissing-prototypes"),
}
_FEW_STEPS = "-fconstexpr-steps=10000"  # or Clang spends seconds building a global array of pairs
_INCLUDE_LINE = re.compile(r"^#include.*", re.MULTILINE)
_WINDOWS_INTEGER = re.compile(r"\b__int(?:8|16|32|64)\b")
_WINDOWS_INTEGERS = ("-D__int8=char", "-D__int16=short", "-D__int32=int", "-D__int64=long long")
_MOST_REPAIRS = 50
_TEMPORARY_FOLDERS = ("TMP", "TEMP") if os.name == "nt" else ("TMPDIR",)


@dataclass(frozen=True)
class Compilation:
    unit: cindex.TranslationUnit
    name: bytes
    flags: Flags
    library_errors: tuple[CompileError, ...]  # met while precompiling

    @cached_property
    def file(self) -> cindex.File:
        return cindex.File.from_name(self.unit, self.name)

    @cached_property
    def start(self) -> int:
        """The file's first location as a plain number; 0 if its includer leaves it out."""
        return int(cindex.SourceLocation.from_offset(self.unit, self.file, 0).int_data)

    @cached_property
    def _handle(self) -> int | None:
        return cast(self.file.obj, c_void_p).value

    def is_own(self, file: c_void_p) -> bool:
        """A file has a handle for each name that it was included by."""
        return file.value == self._handle or bool(library().clang_File_isEqual(file, self._handle))

    @cached_property
    def errors(self) -> list[CompileError]:
        if self.flags.includer and not self.start:
            return [CompileError("it does not include this file in this build", self.flags.includer, 0, 0)]
        return [*self.diagnostics(cindex.Diagnostic.Error), *self.library_errors]

    def diagnostics(self, least: int) -> list[CompileError]:
        return errors_of(self.unit, self.is_own, system_folders(self.flags.language), least)

    @cached_property
    def project_headers(self) -> list[Path]:
        names: set[str] = set()

        def note(file: int, _stack: int, depth: int, _data: int) -> None:
            if depth:
                names.add(text_of(library().clang_getFileName(file)))

        library().clang_getInclusions(self.unit, INCLUSION_VISITOR(note), None)
        system = system_folders(self.flags.language)
        paths = [Path(name) for name in names if not is_below(name, system)]
        itself = Path(os.fsdecode(self.name)).resolve()
        return [path for path in paths if path.is_file() and path.resolve() != itself]


class Compiler(Protocol):
    def __call__(
        self, text: str, path: Path, flags: Flags, precompiled: bool, options: int = ..., hurried: bool = ...
    ) -> Compilation: ...


def compile_in_full(text: str, path: Path, flags: Flags, precompiled: bool) -> Compilation:
    """As a compiler would: it expands the macros itself, instantiates templates, and warns."""
    # Otherwise each parse instantiates the library's templates again, which takes five times as long.
    if precompiled and flags.language is Language.CPP:
        flags += Flags(("-fpch-instantiate-templates",))
    compilation = compile_text(text + "\n", path, flags, precompiled, 0, True, _WARNINGS[flags.language])
    if any(error.is_about_a_constant for error in compilation.errors):
        return compile_text(text + "\n", path, flags, precompiled, 0, False, _WARNINGS[flags.language])
    return compilation


def compile_text(
    text: str,
    path: Path,
    flags: Flags,
    precompiled: bool,
    options: int = INCOMPLETE,
    hurried: bool = False,
    warnings: tuple[str, ...] = (),
) -> Compilation:
    """`hurried` gives up early on constant expressions, which is an error only where one is required."""
    toolchain = find_toolchain(flags.language)
    stand_ins = stand_in_folder(toolchain)
    library_errors: tuple[CompileError, ...] = ()
    arguments = [*_LENIENT, *flags.dialect, *bridging_flags(release())]
    system = ["-isystem", str(stand_ins / REWORDED), *toolchain.flags]
    if toolchain.include_folders and flags.language is Language.CPP:  # C's headers are quick to read
        system += ["-idirafter", str(stand_ins)]
        if precompiled and (header := precompiled_header(stand_ins, (*arguments, *system))):
            # It was validated when this process first asked for it, and holds every standard header.
            arguments += ["-include-pch", str(header.path), "-Xclang", "-fno-validate-pch"]
            text = _INCLUDE_LINE.sub(_blank_if_standard, text)
            library_errors = header.errors
    arguments = [argument for argument in arguments if not (warnings and argument == _SILENT)]
    own = flags.without_folders(toolchain.include_folders).preprocessor_arguments
    # The project's -isystem folders go before the system's, and its -idirafter ones after ours.
    limits = [_FEW_STEPS] if hurried else []
    arguments = [f"-x{flags.language}", *arguments, *warnings, *limits, *own, *system]
    name = os.fsencode(path.absolute())

    def parsed(contents: Mapping[bytes, bytes], *more: str) -> Compilation:
        try:
            with _no_temporary_folder():
                unit = cindex.Index.create(excludeDecls=True).parse(
                    os.fsencode(flags.includer) if flags.includer else name,
                    [*map(os.fsencode, (*arguments, *more))],
                    [*contents.items()],
                    options | _KEEP_GOING,
                )
        except cindex.TranslationUnitLoadError as error:
            given = " ".join(flags.dialect + flags.preprocessor)
            raise Unanalysable(f"libclang gave up on it, with the flags {given}") from error
        return Compilation(unit, name, flags, library_errors)

    contents = {name: encode(PROLOGUE + text + _EPILOGUE)}
    compilation = parsed(contents)
    # What Windows compilers take: headers in UTF-16 or named in another case, and integer types of their own.
    while len(contents) < _MOST_REPAIRS and (unread := _unread_headers(compilation, contents)):
        compilation = parsed(contents := contents | unread)
    if _has_windows_integers(compilation, text):
        return min(
            compilation, parsed(contents, *_WINDOWS_INTEGERS), key=lambda attempted: len(attempted.errors)
        )
    return compilation


def _unread_headers(compilation: Compilation, known: Mapping[bytes, bytes]) -> dict[bytes, bytes]:
    found: dict[str, str] = {}
    for error in compilation.errors:
        if error.unread_header:
            found[error.unread_header] = error.unread_header
        elif error.missing_header and not error.is_in_system:
            wanted = Path(error.file or os.fsdecode(compilation.name)).parent / error.missing_header
            found |= {str(wanted): str(there)} if (there := in_other_case(wanted)) else {}
    return {
        key: encode(_text_of(content))
        for name, content in found.items()
        if (key := os.fsencode(name)) not in known
    }


def _has_windows_integers(compilation: Compilation, text: str) -> bool:
    files = {error.file for error in compilation.errors if not error.is_in_system}
    return any(_WINDOWS_INTEGER.search(_text_of(file) if file else text) for file in files)


def _text_of(name: str) -> str:
    return decode(on_disk(Path(name), MAX_BYTES))


@contextmanager
def _no_temporary_folder() -> Iterator[None]:
    """A header's `#pragma clang module build` would make Clang write a file there, and leave it."""
    usual = {name: os.environ[name] for name in _TEMPORARY_FOLDERS if name in os.environ}
    os.environ.update(dict.fromkeys(_TEMPORARY_FOLDERS, os.devnull))
    try:
        yield
    finally:
        for name in _TEMPORARY_FOLDERS:
            del os.environ[name]
        os.environ.update(usual)


def _blank_if_standard(line: re.Match[str]) -> str:
    return " " * len(line[0]) if is_standard_include(line[0]) else line[0]


def probe_directives(directives: list[str], path: Path, flags: Flags, compiler: Compiler) -> Probe:
    """Let the real preprocessor decide the conditionals, since they may test any header's macros."""
    options = (
        INCOMPLETE
        | cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        | cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    )
    # In the body of a function that is skipped, the headers are preprocessed and not parsed.
    text = "\n".join(["void np_probe() {", *directives, "}"])
    compilation = compiler(text, path, flags, True, options)
    first_line = PROLOGUE.count("\n") + 2
    found = library().clang_getSkippedRanges(compilation.unit, compilation.file)
    skipped = frozenset(
        line - first_line
        for extent in found.contents.ranges[: found.contents.count]
        for line in range(extent.start.line, extent.end.line)
        if extent.start.line >= first_line  # or it is the file's second copy
    )
    library().clang_disposeSourceRangeList(found)
    headers = (decode(header.read_bytes()) for header in compilation.project_headers)
    return Probe(skipped, frozenset(word for header in headers for word in re.findall(r"\w+", header)))


def system_folders(language: Language) -> tuple[str, ...]:
    toolchain = find_toolchain(language)
    return (*toolchain.include_folders, str(stand_in_folder(toolchain)))
