"""Names that a move may give to something."""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase

from np_core.cpp.lexer import KEYWORDS
from np_core.rewrite.queries.library_names import NEVER_FREE, TAKEN_BY_HEADERS
from np_core.rewrite.queries.sites import Site

_OPERATOR_WORDS = frozenset({"and", "or", "not", "xor", "compl", "bitand", "bitor", "typeof"})


def is_free(name: str, scope: Site) -> bool:
    is_taken = name in KEYWORDS or name in _OPERATOR_WORDS or name in NEVER_FREE
    return not (is_taken or (scope.is_root and name in TAKEN_BY_HEADERS) or scope.node.contains(name))


def free_name(wishes: Sequence[str], scope: Site, random: Random) -> str:
    """One of the wishes that nothing in the scope has, or else letters at random."""
    for name in random.sample(wishes, len(wishes)):
        if is_free(name, scope):
            return name
    while not is_free(name := "".join(random.choices(ascii_lowercase, k=5)), scope):
        pass
    return name
