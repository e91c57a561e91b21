"""The habits that an attack borrows from another author: names, typedefs, includes and constants.

A template comes from a model file and ends up in a program that may be run, so each part is held to a
pattern that leaves no room for a statement or a call.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from np_core.cpp.headers import included_name, is_standard_header
from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node, Role
from np_core.rewrite.queries.library_names import CONTAINER_HEADERS
from np_core.rewrite.queries.program import Program, is_local
from np_core.rewrite.queries.syntax import symbol_of, texts

_KEPT = 40
_NAME = r"[A-Za-z][A-Za-z0-9_]{0,39}"
_NUMBER_TYPE = "bool|char|short|int|long|unsigned|float|double"
_TYPE_PART = rf"(?:{_NUMBER_TYPE}|{'|'.join(CONTAINER_HEADERS)}|[<>,])"
_NUMBER = r"[0-9][0-9a-fA-FxXlLuU.]*(?:[+-][0-9]+)?"
_PATTERNS = {
    "typedefs": re.compile(rf"(?:{_TYPE_PART} ){{1,30}}{_NAME}"),
    "constants": re.compile(
        rf"(?:(?:{_NUMBER_TYPE}) ){{1,4}}{_NAME} = {_NUMBER}(?: (?:[-+*]|<<) {_NUMBER})?"
    ),
}


_Names = tuple[Annotated[str, Meta(pattern=rf"^{_NAME}\Z")], ...]
_NOT_CHOSEN = (*KEYWORDS, "main")


class Template(Struct, frozen=True):
    """Typedefs read `vector < int > vi`, and constants `int MOD = 1e9 + 7`."""

    locals: _Names = ()
    globals: _Names = ()
    functions: _Names = ()
    includes: tuple[str, ...] = ()
    typedefs: tuple[Annotated[str, Meta(pattern=rf"^{_PATTERNS['typedefs'].pattern}\Z")], ...] = ()
    constants: tuple[Annotated[str, Meta(pattern=rf"^{_PATTERNS['constants'].pattern}\Z")], ...] = ()

    def __post_init__(self) -> None:
        if not all(map(is_standard_header, self.includes)):
            raise ValueError("one of the includes is not a standard header")

    @classmethod
    def of(cls, tree: Node) -> "Template":
        found: dict[str, dict[str, None]] = {part: {} for part in cls.__struct_fields__}
        for part, text in _parts(Program(tree)):
            if part == "includes" or re.fullmatch(_PATTERNS.get(part, _NAME), text):
                found[part][text] = None
        return cls(**{part: tuple(entries) for part, entries in found.items()})

    def avoiding(self, words: Set[str]) -> Self:
        """Without the names that a file's own headers have, and so may have taken."""
        names = {
            part: tuple(word for word in getattr(self, part) if word not in words)
            for part in ("globals", "functions")
        }
        typedefs = tuple(typedef for typedef in self.typedefs if typedef.split()[-1] not in words)
        constants = tuple(
            constant for constant in self.constants if constant.partition(" = ")[0].split()[-1] not in words
        )
        return structs.replace(self, typedefs=typedefs, constants=constants, **names)

    @classmethod
    def shared_by(cls, files: Sequence["Template"]) -> "Template":
        """What recurs in one author's files, the most frequent first; failing that, what occurs."""
        parts = {}
        for part in cls.__struct_fields__:
            ranked = Counter(entry for file in files for entry in getattr(file, part)).most_common(_KEPT)
            parts[part] = [entry for entry, count in ranked if count > 1] or [entry for entry, _ in ranked]
        return cls(**{part: tuple(entries) for part, entries in parts.items()})


def _parts(program: Program) -> Iterator[tuple[str, str]]:
    for line in program.tree.children(Kind.DIRECTIVE):
        if is_standard_header(header := included_name(line.text) or ""):
            yield "includes", header
    for function in program.tree.children(Kind.FUNCTION):
        if (name := function.name) not in _NOT_CHOSEN:
            yield "functions", name
    aliases: dict[str, list[str]] = {}
    for site in program.find(Kind.DECLARATOR):
        symbol = symbol_of(site.node)
        if symbol is None or symbol.role is Role.FIELD:
            continue
        if is_local(site) or symbol.role is Role.PARAMETER:
            yield "locals", symbol.name
            continue
        specifiers = texts(site.around.specifiers)
        written = texts(site.node)[2:] if "using" in specifiers else specifiers
        plain = [
            word for word in written if word not in ("typedef", "const", "constexpr", "static", "std", "::")
        ]
        spelled = [part for word in plain for part in aliases.get(word, [word])]
        value = site.node.initial_value
        if symbol.role is Role.ALIAS and ("using" in specifiers or len(site.node.items) == 1):
            aliases[symbol.name] = spelled
            yield "typedefs", " ".join([*spelled, symbol.name])
        elif {"const", "constexpr"} & set(specifiers) and len(value) == 1 and symbol.type.is_arithmetic:
            yield "constants", " ".join([*spelled, symbol.name, "=", *texts(value[0].bare)])
        elif symbol.role is Role.VARIABLE:
            yield "globals", symbol.name
