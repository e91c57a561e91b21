"""Memory that a program fills, copies or allocates by the byte, where a wider number would not fit."""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.queries.syntax import library_call, texts

BYTEWISE = ("memset", "memcpy", "memmove", "memcmp")
ALLOCATING = ("malloc", "calloc", "realloc", "alloca")

_ALIKE_IN_ANY_WIDTH = ("0", "-1", "false", "0xff", "0xFF", "255", "0x00", "'\\0'")


def sized_by_hand(item: Node) -> list[Node]:
    """`memset(d, 0x3f, sizeof d)` gives a wider number another value, and `4 * n` bytes hold fewer."""
    found: list[Node] = []
    for call in item.find(Kind.CALL):
        if library_call(call) in BYTEWISE and len(given := call.arguments) == 3:
            is_filled = library_call(call) == "memset"
            is_patterned = is_filled and "".join(texts(given[1].bare)) not in _ALIKE_IN_ANY_WIDTH
            found += given[: 1 if is_filled else 2] if is_patterned or not given[2].contains("sizeof") else []
    for store in item.find(Kind.DECLARATOR, Kind.BINARY) if item.contains(*ALLOCATING) else ():
        if store.has("=") and allocates_bytes(store.last):
            found.append(store if store.kind is Kind.DECLARATOR else store.left)
    return found


def allocates_bytes(value: Node) -> bool:
    value = value.bare
    if value.kind is Kind.CAST:
        return allocates_bytes(value.operand)
    return library_call(value) in ALLOCATING and not value.contains("sizeof")
