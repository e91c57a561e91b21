"""Runs libclang on text that stands in for a file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_uint, c_void_p
from dataclasses import dataclass
from pathlib import Path

from np_core.cpp.flags import Flags
from np_core.cpp.headers import is_standard_include
from np_core.cpp.libclang import INCLUSION_VISITOR, cindex, library, text_of
from np_core.cpp.precompiled import precompiled_header, stand_in_folder
from np_core.cpp.preprocess import Probe
from np_core.cpp.toolchain import find_toolchain
from np_core.system.errors import Unanalysable
from np_core.system.text import decode, encode

# A header that includes this file again must not get a second copy.
PROLOGUE = "#ifndef NP_MAIN_FILE\n#define NP_MAIN_FILE\n"
_EPILOGUE = "\n#endif\n"
_KEEP_GOING = 0x200
_INCOMPLETE = cindex.TranslationUnit.PARSE_INCOMPLETE
_SILENT = "-Wno-everything"
_LENIENT = (_SILENT, "-ferror-limit=0", "-fno-spell-checking", "-fbracket-depth=1024")
_USUAL_WARNINGS = (
    "-Wall",
    "-Wextra",
    "-Wshadow-all",
    "-Wconversion",
    "-Wold-style-cast",
    "-Wc++98-compat",
    "-Wno-error=c++11-narrowing",
    "-Wno-error=register",
)
_FEW_STEPS = "-fconstexpr-steps=10000"  # or Clang spends seconds building a global array of pairs
_INCLUDE_LINE = re.compile(r"^#include.*", re.MULTILINE)
_MISSING_HEADER = re.compile(r"'(.+)' file not found")
_INTRINSICS_HEADER = re.compile(r"(intrin|arm_neon|arm_acle|mm3dnow)\.h$")


@dataclass(frozen=True)
class CompileError:
    message: str
    file: str | None  # None for the file itself
    line: int
    offset: int
    option: str = ""  # that switches it on, if it is a warning

    @property
    def missing_header(self) -> str | None:
        match = _MISSING_HEADER.match(self.message)
        return match[1] if match else None

    @property
    def is_undeclared(self) -> bool:
        return self.message.startswith("use of undeclared identifier")

    @property
    def is_about_a_constant(self) -> bool:
        return "constant" in self.message or "variable length" in self.message


@dataclass(frozen=True)
class Compilation:
    unit: cindex.TranslationUnit
    name: bytes
    standard: str

    @property
    def file(self) -> cindex.File:
        return cindex.File.from_name(self.unit, self.name)

    def errors(self, least: int = cindex.Diagnostic.Error) -> list[CompileError]:
        errors = []
        for found in self.unit.diagnostics:
            if found.severity < least:
                continue
            file, line, offset = c_void_p(), c_uint(), c_uint()
            library().clang_getFileLocation(found.location, byref(file), byref(line), None, byref(offset))
            name = text_of(library().clang_getFileName(file)) if file else "the compile flags"
            # GCC's intrinsics are declared well enough, but their bodies use built-ins that Clang lacks.
            if not _INTRINSICS_HEADER.search(name):
                message = text_of(library().clang_getDiagnosticSpelling(found))
                elsewhere = None if os.fsencode(name) == self.name else name
                option = text_of(library().clang_getDiagnosticOption(found, None))
                errors.append(CompileError(message, elsewhere, line.value, offset.value, option))
        return errors


def compile_in_full(text: str, path: Path, flags: Flags, precompiled: bool) -> Compilation:
    """As a compiler would: it expands the macros itself, instantiates templates, and warns."""
    # Otherwise each parse instantiates the library's templates again, which takes five times as long.
    flags += Flags(("-fpch-instantiate-templates",) * precompiled)
    compilation = compile_text(text + "\n", path, flags, precompiled, 0, True, _USUAL_WARNINGS)
    if any(error.is_about_a_constant for error in compilation.errors()):
        return compile_text(text + "\n", path, flags, precompiled, 0, False, _USUAL_WARNINGS)
    return compilation


def compile_text(
    text: str,
    path: Path,
    flags: Flags,
    precompiled: bool,
    options: int = _INCOMPLETE,
    hurried: bool = False,
    warnings: tuple[str, ...] = (),
) -> Compilation:
    """`hurried` gives up early on constant expressions, which is an error only where one is required."""
    library()
    toolchain, stand_ins = find_toolchain(), stand_in_folder()
    arguments = [*_LENIENT, *flags.language, *toolchain.flags]
    if toolchain.include_folders:
        arguments += ["-idirafter", str(stand_ins)]
        if precompiled and (header := precompiled_header(stand_ins, tuple(arguments))):
            # It was validated when this process first asked for it, and holds every standard header.
            arguments += ["-include-pch", str(header), "-Xclang", "-fno-validate-pch"]
            text = _INCLUDE_LINE.sub(_blank_if_standard, text)
    arguments = [it for it in arguments if not (warnings and it == _SILENT)]
    arguments += [*warnings, *[_FEW_STEPS] * hurried]
    name = os.fsencode(path.absolute())
    try:
        with _no_temporary_folder():
            unit = cindex.Index.create(excludeDecls=True).parse(
                name,
                [os.fsencode(argument) for argument in ("-xc++", *arguments, *flags.preprocessor_arguments)],
                [(name, encode(PROLOGUE + text + _EPILOGUE))],
                options | _KEEP_GOING,
            )
    except cindex.TranslationUnitLoadError as error:
        given = " ".join(flags.language + flags.preprocessor)
        raise Unanalysable(f"libclang gave up on it, with the flags {given}") from error
    return Compilation(unit, name, flags.standard)


@contextmanager
def _no_temporary_folder() -> Iterator[None]:
    """A header's `#pragma clang module build` would make Clang write a file there, and leave it."""
    usual = os.environ.get("TMPDIR")
    os.environ["TMPDIR"] = os.devnull
    try:
        yield
    finally:
        del os.environ["TMPDIR"]
        if usual is not None:
            os.environ["TMPDIR"] = usual


def _blank_if_standard(line: re.Match[str]) -> str:
    return " " * len(line[0]) if is_standard_include(line[0]) else line[0]


def probe_directives(directives: list[str], path: Path, flags: Flags) -> Probe:
    """Let the real preprocessor decide the conditionals, since they may test any header's macros."""
    options = (
        _INCOMPLETE
        | cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        | cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    )
    compilation = compile_text("\n".join(directives), path, flags, True, options)
    first_line = PROLOGUE.count("\n") + 1
    found = library().clang_getSkippedRanges(compilation.unit, compilation.file)
    skipped = frozenset(
        line - first_line
        for extent in found.contents.ranges[: found.contents.count]
        for line in range(extent.start.line, extent.end.line)
    )
    library().clang_disposeSourceRangeList(found)
    words = (word for header in _project_headers(compilation) for word in re.findall(r"\w+", header))
    return Probe(skipped, frozenset(words))


def system_folders() -> tuple[str, ...]:
    return (*find_toolchain().include_folders, str(stand_in_folder()))


def _project_headers(compilation: Compilation) -> list[str]:
    names: set[str] = set()

    def note(file: int, _stack: int, depth: int, _data: int) -> None:
        if depth:
            names.add(text_of(library().clang_getFileName(file)))

    library().clang_getInclusions(compilation.unit, INCLUSION_VISITOR(note), None)
    system = system_folders()
    paths = [Path(name) for name in names if not name.startswith(system)]
    itself = Path(os.fsdecode(compilation.name)).resolve()
    return [decode(path.read_bytes()) for path in paths if path.is_file() and path.resolve() != itself]
