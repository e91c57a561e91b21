"""What the front end gives. It is apart from the front end so that using it does not load libclang."""

from dataclasses import dataclass

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Node


@dataclass(frozen=True)
class Parsed:
    text: str
    written: list[Token]  # as in the file: with comments, directives and macro uses
    tree: Node
    problem: str | None  # why the tree is partial
    has_standard_library: bool
    errors: int
    attempt: int  # which of the ways to compile it went best
    own_errors: int = 0  # those that the text itself has, which no missing header explains
