"""Hashes of a subtree's text. They are the same in every process, so an order may go by them."""

from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node

_NAMES = (Kind.WORD, Kind.DECLARED)


@lru_cache(maxsize=1 << 14)
def text_hash(text: str) -> int:
    return crc32(text.encode("ascii", "ignore"))


def digest(node: Node) -> int:
    return node.fact(_digest) if node.items else text_hash(node.text)


def _digest(node: Node) -> int:
    return hash(
        tuple([child.fact(_digest) if child.items else text_hash(child.text) for child in node.items])
    )


def shape(node: Node) -> tuple[int, int]:
    """The number of tokens, and a hash that no name enters."""
    return node.size, _nameless_digest(node)


def _nameless_digest(node: Node) -> int:
    if node.items:
        return node.fact(_nameless_digest_of_items)
    return 0 if node.kind in _NAMES and node.text not in KEYWORDS else text_hash(node.text)


def _nameless_digest_of_items(node: Node) -> int:
    return hash(tuple([_nameless_digest(item) for item in node.items]))


def total_size(nodes: Iterable[Node]) -> int:
    return sum(node.size for node in nodes)
