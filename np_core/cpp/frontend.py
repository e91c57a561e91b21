"""A file's bytes to a tree, and whether that tree can be trusted."""

from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from np_core.cpp.compiler import PROLOGUE, Compilation, Compiler, compile_text, probe_directives
from np_core.cpp.cursors import Annotations, annotate
from np_core.cpp.diagnostics import CompileError
from np_core.cpp.flags import Flags
from np_core.cpp.headers import USUAL_C_HEADERS, included_name, is_standard_header
from np_core.cpp.lexer import Token, ends_in_open_comment, lex
from np_core.cpp.lowering import lower
from np_core.cpp.parsed import Parsed
from np_core.cpp.preprocess import CONDITIONALS, preprocess, split_directives
from np_core.cpp.toolchain import Toolchain, find_toolchain
from np_core.cpp.tree import Kind, Node
from np_core.cpp.typedness import is_typed
from np_core.system.errors import Unanalysable
from np_core.system.files import MAX_BYTES
from np_core.system.languages import Language, is_header
from np_core.system.text import counted, decode, encode, is_damaged, position

_STANDARDS = {Language.CPP: ("gnu++17", "gnu++20", "gnu++11"), Language.C: ("gnu17", "gnu2x", "gnu89")}
_USUAL_HEADERS = {Language.CPP: "iostream", Language.C: "stdio.h"}
_FORCED_C_HEADERS = tuple(
    part for name in sorted({*USUAL_C_HEADERS, "stdbool.h"}) for part in ("-include", name)
)

Attempt = tuple[Flags, bool]


def parse(
    content: bytes, path: Path, flags: Flags, attempt: int | None = None, compiler: Compiler = compile_text
) -> Parsed:
    """Parse `content` as if it were the file at `path`. libclang may crash, so call this in a worker.

    With the `attempt` of an earlier parse under the same flags, errors do not lead to further tries.
    """
    if len(content) > MAX_BYTES:
        raise Unanalysable(f"it is larger than the limit of {MAX_BYTES:,} bytes")
    text = decode(content)
    if is_damaged(content):
        raise Unanalysable("it is marked as UTF-16, but is not valid as that")
    if "\0" in text:
        raise Unanalysable("it is binary, not text")
    written = lex(text)
    results = []
    for includer in dict.fromkeys((None, flags.includer)):
        ways = {number: way for number, way in enumerate(attempts(flags)) if way[0].includer == includer}
        if tried := {number: way for number, way in ways.items() if attempt in (None, number)}:
            results.append(_Reading(text, written, path, ways[min(ways)][0], compiler).best_of(tried))
            if not results[-1].errors:
                break
    # An includer's own errors are no reason to give up what the file shows alone.
    return results[0] if results[-1].errors else results[-1]


def attempts(flags: Flags) -> list[Attempt]:
    """The ways to compile a file, in order: each with its flags, and whether on the precompiled header."""
    each = [flags + Flags((f"-std={standard}",)) for standard in _STANDARDS[flags.language]]
    each = [flags] if flags.standard else each
    ways = [(variant, True) for variant in each]
    if flags.language is Language.CPP:
        ways.append((each[0], False))  # that header holds more than the file asked for, which may clash
    else:
        ways.append((each[0] + Flags((), _FORCED_C_HEADERS), True))  # a forgotten include is no error
        ways.append((each[0] + Flags(("-fno-builtin",)), True))  # nor, as in GCC, is `int index;`
    alone = [(replace(variant, includer=None), precompiled) for variant, precompiled in ways]
    return alone + ways if flags.includer else alone


class _Reading:
    """A file's active tokens, and the text that libclang is given for them."""

    def __init__(self, text: str, written: list[Token], path: Path, flags: Flags, compiler: Compiler) -> None:
        self._text = text
        self._written = written
        self._path = path
        self._flags = flags
        self._compile = compiler
        self._tokens = preprocess(
            written,
            lambda lines: probe_directives(lines, path, flags, compiler),
            is_header(path),
            flags.language,
        )
        self._source, self._offsets = _lay_out(self._tokens)

    def best_of(self, tried: dict[int, Attempt]) -> Parsed:
        results: list[tuple[Compilation, int]] = []
        for number, (flags, precompiled) in tried.items():
            if (
                not precompiled
                and results
                and not any(attempted.errors[0].may_be_a_clash for attempted, _ in results)
            ):
                break  # fewer declarations can cure only a clash, and this try costs the most
            compilation = self._compile(self._source, self._path, flags, precompiled, hurried=precompiled)
            if precompiled and any(error.is_about_a_constant for error in compilation.errors):
                compilation = self._compile(self._source, self._path, flags, precompiled)
            if all(error.may_be_harmless for error in compilation.errors):
                annotations, tree = self._lowered(compilation)
                if not compilation.errors or (annotations.is_valid and is_typed(tree)):
                    return self._result(tree, [], number)
            results.append((compilation, number))
            if any(error.missing_header for error in compilation.errors):
                break
        compilation, number = min(results, key=lambda result: len(result[0].errors))
        return self._result(self._lowered(compilation)[1], compilation.errors, number)

    def _lowered(self, compilation: Compilation) -> tuple[Annotations, Node]:
        is_seen = self._tokens and compilation.start
        annotations = annotate(compilation, self._tokens, self._offsets) if is_seen else Annotations()
        root = Kind.HEADER if is_header(self._path) else Kind.SOURCE
        return annotations, lower(self._tokens, annotations, root, compilation.flags.standard)

    def _result(self, tree: Node, errors: list[CompileError], attempt: int) -> Parsed:
        toolchain = find_toolchain(self._flags.language)
        is_suspect = any(
            is_standard_header(error.missing_header or "") or error.is_in_system for error in errors
        )
        has_library = not (
            toolchain.problem
            or (is_suspect and not _standard_library_parses(toolchain, replace(self._flags, includer=None)))
        )
        problem = toolchain.problem or (self._describe(errors) if errors else self._unseen_error())
        lacks_header = any(error.missing_header for error in errors)
        own_errors = sum(error.is_syntactic or not lacks_header for error in errors)
        return Parsed(self._text, self._written, tree, problem, has_library, len(errors), attempt, own_errors)

    def _unseen_error(self) -> str | None:
        """libclang gets no comments, and the prologue spares it an endless include."""
        if ends_in_open_comment(self._written):
            return f"line {position(self._text, self._written[-1].start)[0]}: a comment is never closed"
        for token in self._tokens:
            name = token.kind is Kind.DIRECTIVE and token.text.endswith('"') and included_name(token.text)
            if name and name.endswith(self._path.name):
                lines = split_directives(self._written)[1]
                has_end = any(line.name in CONDITIONALS or line.operand == "once" for line in lines)
                if not has_end and (self._path.parent / name).resolve() == self._path.resolve():
                    return f"line {position(self._text, token.start)[0]}: it includes itself without end"
        return None

    def _describe(self, errors: list[CompileError]) -> str:
        first = min(errors, key=lambda error: (not error.missing_header, error.may_be_harmless))
        if first.file is None and self._tokens:
            token = self._tokens[min(bisect_right(self._offsets, first.offset), len(self._tokens)) - 1]
            place = f"line {position(self._text, token.start)[0]}"
        else:
            place = f"{first.file}:{first.line}" if first.line else str(first.file)
        more = len(errors) - 1
        others = f" (and {counted(more, 'more error')})" if more else ""
        return f"{place}: {first.message}{others}"


@lru_cache(maxsize=16)
def _standard_library_parses(toolchain: Toolchain, flags: Flags) -> bool:
    return not compile_text(
        f"#include <{_USUAL_HEADERS[toolchain.language]}>\n", Path("trial"), flags, False
    ).errors


def _lay_out(tokens: list[Token]) -> tuple[str, list[int]]:
    parts = []
    offsets = [len(PROLOGUE)]
    directive = Kind.DIRECTIVE
    for token in tokens:
        if token.kind is not directive:
            part = token.text + ("\n" if token.text == ";" else " ")
        else:
            part = "\n" if token.text.startswith("#pragma") else f"\n{token.text}\n"
        parts.append(part)
        offsets.append(offsets[-1] + (len(part) if part.isascii() else len(encode(part))))
    return "".join(parts), offsets
