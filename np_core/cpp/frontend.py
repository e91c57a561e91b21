"""A file's bytes to a tree, and whether that tree can be trusted."""

from bisect import bisect_right
from pathlib import Path

from np_core.cpp.compiler import PROLOGUE, Compilation, CompileError, compile_text, probe_directives
from np_core.cpp.cursors import Annotations, annotate
from np_core.cpp.flags import Flags
from np_core.cpp.headers import is_standard_header
from np_core.cpp.lexer import Token, lex
from np_core.cpp.lowering import lower
from np_core.cpp.parsed import Parsed
from np_core.cpp.preprocess import preprocess
from np_core.cpp.toolchain import find_toolchain
from np_core.cpp.tree import Kind
from np_core.system.errors import Unanalysable
from np_core.system.files import MAX_BYTES, is_header
from np_core.system.text import decode, encode, position

_DEFAULT_STANDARD = Flags(("-std=gnu++17",))
_OTHER_STANDARDS = (Flags(("-std=gnu++20",)), Flags(("-std=gnu++11",)))


def parse(content: bytes, path: Path, flags: Flags, attempt: int | None = None) -> Parsed:
    """Parse `content` as if it were the file at `path`. libclang may crash, so call this in a worker.

    With the `attempt` of an earlier parse under the same flags, errors do not lead to further tries.
    """
    if len(content) > MAX_BYTES:
        raise Unanalysable(f"it is larger than the limit of {MAX_BYTES:,} bytes")
    text = decode(content)
    if "\0" in text:
        raise Unanalysable("it is binary, not text")
    written = lex(text)
    first_flags = attempts(flags)[0][0]
    tokens = preprocess(written, lambda lines: probe_directives(lines, path, first_flags), is_header(path))
    source, offsets = _lay_out(tokens)
    tried = attempts(flags) if attempt is None else attempts(flags)[attempt : attempt + 1]
    compilation, errors, best = _best_compilation(source, path, tried)
    root = Kind.HEADER if is_header(path) else Kind.SOURCE
    annotations = annotate(compilation, tokens, offsets) if tokens else Annotations()
    tree = lower(tokens, annotations, root, compilation.standard)
    toolchain = find_toolchain()
    library_broken = any(
        is_standard_header(error.missing_header or "")
        or (error.file or "").startswith(toolchain.include_folders[:1])
        for error in errors
    ) and not _standard_library_parses(path, first_flags)
    problem = toolchain.problem or (_describe(errors, text, tokens, offsets) if errors else None)
    has_library = not (toolchain.problem or library_broken)
    return Parsed(text, written, tree, problem, has_library, len(errors), attempt or best)


def attempts(flags: Flags) -> list[tuple[Flags, bool]]:
    """The ways to compile a file, in order: each with its flags, and whether on the precompiled header."""
    each = [flags] if flags.standard else [it + flags for it in (_DEFAULT_STANDARD, *_OTHER_STANDARDS)]
    # The precompiled header holds more than the file asked for, which may clash with its names.
    return [*((it, True) for it in each), (each[0], False)]


def _lay_out(tokens: list[Token]) -> tuple[str, list[int]]:
    parts, offsets, directive = [], [len(PROLOGUE)], Kind.DIRECTIVE
    for token in tokens:
        if token.kind is not directive:
            part = token.text + ("\n" if token.text == ";" else " ")
        else:
            part = "\n" if token.text.startswith("#pragma") else f"\n{token.text}\n"
        parts.append(part)
        offsets.append(offsets[-1] + (len(part) if part.isascii() else len(encode(part))))
    return "".join(parts), offsets


def _best_compilation(
    source: str, path: Path, tried: list[tuple[Flags, bool]]
) -> tuple[Compilation, list[CompileError], int]:
    results: list[tuple[Compilation, list[CompileError], int]] = []
    for number, (flags, precompiled) in enumerate(tried):
        if not precompiled and results and all(errors[0].is_undeclared for _, errors, _ in results):
            break  # fewer declarations cannot supply one, and this try costs the most
        compilation = compile_text(source, path, flags, precompiled, hurried=precompiled)
        errors = compilation.errors()
        if precompiled and any(error.is_about_a_constant for error in errors):
            compilation = compile_text(source, path, flags, precompiled)
            errors = compilation.errors()
        results.append((compilation, errors, number))
        if not errors or any(error.missing_header for error in errors):
            break
    return min(results, key=lambda result: len(result[1]))


def _standard_library_parses(path: Path, flags: Flags) -> bool:
    return not compile_text("#include <iostream>\n", path, flags, True).errors()


def _describe(errors: list[CompileError], text: str, tokens: list[Token], offsets: list[int]) -> str:
    first = next((error for error in errors if error.missing_header), errors[0])
    if first.file is None and tokens:
        token = tokens[min(bisect_right(offsets, first.offset), len(tokens)) - 1]
        place = f"line {position(text, token.start)[0]}"
    else:
        place = f"{first.file}:{first.line}" if first.line else str(first.file)
    more = len(errors) - 1
    return f"{place}: {first.message}" + (f" (and {more} more error{'s' * (more > 1)})" if more else "")
