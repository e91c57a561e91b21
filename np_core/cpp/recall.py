"""Spares libclang the text that it has just read, since many edits change no directive or no token."""

from pathlib import Path
from typing import NamedTuple

from np_core.cpp.compiler import INCOMPLETE, Compilation, compile_text
from np_core.cpp.flags import Flags
from np_core.system.cache import Stamp, stamp


class _Kept(NamedTuple):
    question: tuple[object, ...]
    compilation: Compilation
    headers: dict[Path, Stamp | None]


class Recall:
    """`compile_text`, with a memory of its last answer of each kind."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, bool], _Kept] = {}

    def __call__(
        self,
        text: str,
        path: Path,
        flags: Flags,
        precompiled: bool,
        options: int = INCOMPLETE,
        hurried: bool = False,
    ) -> Compilation:
        kind = (options, hurried)
        question = (text, path, flags, precompiled)
        kept = self._kept.get(kind)
        if (
            kept
            and kept.question == question
            and all(stamp(header) == old for header, old in kept.headers.items())
        ):
            return kept.compilation
        compilation = compile_text(text, path, flags, precompiled, options, hurried)
        if not any(error.missing_header for error in compilation.errors):  # it may turn up at any time
            headers = (*compilation.project_headers, *map(Path, filter(None, [flags.includer])))
            self._kept[kind] = _Kept(question, compilation, {header: stamp(header) for header in headers})
        return compilation

    def forget(self) -> None:
        self._kept.clear()


RECALL = Recall()  # a worker's own
