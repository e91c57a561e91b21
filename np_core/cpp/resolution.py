"""A file as Clang resolved it. It is apart from `resolving.py` so that using it does not load libclang."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from np_core.cpp.tree import Role


@dataclass(eq=False)
class Entity:
    """Something that the file declares."""

    name: str
    role: Role
    is_external: bool
    is_fixed: bool  # a member, or named by a linkage or an attribute
    is_static: bool = False
    function: tuple[int, int] | None = None  # the span of the outermost one around it


@dataclass(slots=True)
class Construct:
    kind: str  # libclang's name for it
    type: str = ""  # canonical
    detail: "str | Entity" = ""  # its operator, its value, or what it declares or refers to
    parts: "list[Construct]" = field(default_factory=list)
    is_expression: bool = False
    is_temporary: bool = False  # a call that gives an object
    library_name: str = ""  # of what it refers to, if that may not be the file's

    def walk(self) -> "Iterator[Construct]":
        waiting = [self]
        while waiting:
            yield (construct := waiting.pop())
            waiting += reversed(construct.parts)


@dataclass(eq=False)
class Declaration:
    """One outside classes and functions."""

    construct: Construct
    scope: str
    is_special: bool  # it extends what is declared elsewhere, or has a linkage or an attribute
    unexposed: list[str]  # the tokens that libclang has no construct for

    @property
    def entity(self) -> Entity | None:
        """None if a header declared it first."""
        return self.construct.detail if isinstance(self.construct.detail, Entity) else None


@dataclass(frozen=True)
class Resolution:
    declarations: list[Declaration]
    error: str | None
    warnings: frozenset[str]  # their options, such as -Wshadow
    tolerated: tuple[str, ...] = ()  # errors that may be libclang's own, unless an edit brought them

    def error_beyond(self, earlier: "Resolution") -> str | None:
        """An error that an earlier version of the file did not have."""
        return self.error or next(iter(Counter(self.tolerated) - Counter(earlier.tolerated)), None)
