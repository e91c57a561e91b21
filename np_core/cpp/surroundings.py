"""The headers that a file may include, and the macros that they and the file define."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from np_core.cpp.dependencies import Dependencies
from np_core.cpp.flags import Flags
from np_core.cpp.lexer import lex
from np_core.cpp.preprocess import CONDITIONALS, Directive, conditionals, split_directives, unguarded
from np_core.cpp.tree import Kind
from np_core.system.files import on_disk
from np_core.system.text import decode

# For each macro, the tokens of all its definitions, less its parameters.
Bodies = Mapping[str, frozenset[str]]

_MACRO_FLAG = re.compile(r"-[DU](\w+)")


@dataclass(frozen=True)
class Headers:
    words: frozenset[str]
    bodies: Bodies
    settable: frozenset[str]  # the macros that are defined under a condition, or by a flag
    overridable: frozenset[str]  # those whose value a build can choose
    are_all_found: bool

    @classmethod
    def of(cls, content: bytes, path: Path, flags: Flags) -> "Headers":
        paths, are_all_found = Dependencies().own_headers(content, path, flags)
        each = [_read(on_disk(header)) for header in paths]
        by_flags = frozenset(found[1] for found in map(_MACRO_FLAG.match, flags.preprocessor) if found)
        return cls(
            frozenset().union(*(headers.words for headers in each)),
            merged(headers.bodies for headers in each),
            by_flags.union(*(headers.settable for headers in each)),
            by_flags.union(*(headers.overridable for headers in each)),
            are_all_found,
        )


@lru_cache(maxsize=512)
def _read(content: bytes) -> Headers:
    tokens = lex(decode(content))
    directives = unguarded(split_directives(tokens)[1])
    words = frozenset(token.text for token in tokens if token.kind is Kind.WORD)
    return Headers(
        words, bodies_of(directives), set_under_a_condition(directives), overridable(directives), True
    )


def bodies_of(directives: Iterable[Directive]) -> Bodies:
    return merged({line.operand: _body(line)} for line in directives if line.name == "define")


def _body(line: Directive) -> frozenset[str]:
    texts = [token.text for token in line.body]
    # GNU's `, ## __VA_ARGS__` makes no name.
    kept = (text for last, text in zip(["", *texts], texts, strict=False) if (last, text) != (",", "##"))
    return frozenset(kept).difference(line.parameters or ())


def merged(tables: Iterable[Bodies]) -> Bodies:
    found: dict[str, frozenset[str]] = {}
    for table in tables:
        for name, body in table.items():
            found[name] = found.get(name, frozenset()) | body
    return found


def set_under_a_condition(directives: list[Directive]) -> frozenset[str]:
    lines = (line for lines in conditionals(directives) for line in lines)
    return frozenset(line.operand for line in lines if line.name in ("define", "undef"))


def overridable(directives: list[Directive]) -> frozenset[str]:
    """The macros that are tested, but for the compiler's own and those that are defined in any case."""
    tested = {
        token.text
        for line in directives
        if line.name in CONDITIONALS
        for token in line.line[2:]
        if token.kind is Kind.WORD
    }
    conditional = {line.span for lines in conditionals(directives) for line in lines}
    fixed = {line.operand for line in directives if line.name == "define" and line.span not in conditional}
    return frozenset(name for name in tested - fixed if not name.startswith("__") and name != "defined")


def reached_from(texts: Iterable[str], bodies: Bodies) -> set[str]:
    """These tokens, and all that the macros among them may expand to."""
    found = set(texts)
    waiting = list(found)
    while waiting:
        new = bodies.get(waiting.pop(), frozenset()) - found
        found |= new
        waiting += new
    return found


def leading_to(texts: Iterable[str], bodies: Bodies) -> set[str]:
    """These tokens, and the macros that may expand to one of them."""
    found = set(texts)
    while new := {name for name, body in bodies.items() if name not in found and not found.isdisjoint(body)}:
        found |= new
    return found
