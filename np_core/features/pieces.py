"""Small pieces of a tree: each construct under its ancestors and over its items, and each declared name."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from np_core.cpp.tree import ROOTS, Kind, Node

NAME_PARTS: Final = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+")

_LABELLED_BY_TEXT: Final = (Kind.PUNCTUATION, Kind.PREFIX, Kind.POSTFIX, Kind.BINARY)
KIND_LABELS: Final = {kind: "" if kind in _LABELLED_BY_TEXT else kind.name for kind in Kind}
_HOLD_STATEMENTS: Final = frozenset({Kind.BLOCK, Kind.MEMBERS}).union(ROOTS)
_ITEMS_IN_A_LAYOUT: Final = 8


class Nested(NamedTuple):
    """A construct, with the labels of the two above it."""

    node: Node
    parent: str
    grandparent: str


class Pieces:
    """Lists the pieces at and below a node."""

    def __init__(self, node: Node, parent: str = "", grandparent: str = "", is_shallow: bool = False) -> None:
        """With `is_shallow`, the statements within are only listed, in `statements`."""
        self.constructs: list[Node] = []
        self.paths: list[str] = []  # this and the next have an entry for each construct
        self.layouts: list[str] = []
        self.name_parts: list[str] = []
        self.names: list[Node] = []  # for each part, the name that it is from
        self.statements: list[Nested] = []
        self._is_shallow = is_shallow
        if node.items:
            self._add(node, _label(node), parent, grandparent)

    def _add(self, node: Node, label: str, parent: str, grandparent: str) -> None:
        labels = [_label(item) for item in node.items]
        self.constructs.append(node)
        self.paths.append(f"{grandparent}>{parent}>{label}")
        self.layouts.append(f"{label}:{' '.join(labels[:_ITEMS_IN_A_LAYOUT])}")
        for item in node.items:
            if item.kind is Kind.DECLARED:
                self._add_name(item, parent)
        stops = self._is_shallow and node.kind in _HOLD_STATEMENTS
        # A feature is traced to the first place that is listed for it, so this order shows in findings.
        for place in range(len(labels) - 1, -1, -1):
            item = node.items[place]
            if not item.items:
                continue
            if stops:
                self.statements.append(Nested(item, label, parent))
            else:
                self._add(item, labels[place], label, parent)

    def _add_name(self, name: Node, place: str) -> None:
        for part in _name_parts(name.text, place):
            self.name_parts.append(part)
            self.names.append(name)


def _label(node: Node) -> str:
    """Gives a node's kind, or for punctuation and operations, the operator."""
    label = KIND_LABELS[node.kind] or node.text
    if label:
        return label
    return node.first.text + "_" if node.kind is Kind.PREFIX else node.items[1].text


@lru_cache(maxsize=1 << 14)
def _name_parts(name: str, place: str) -> tuple[str, ...]:
    shape = re.sub(r"\d+", "0", re.sub(r"[a-z]{2,}", "aa", re.sub(r"[A-Z]{2,}", "AA", name)))
    shape = re.sub(r"[A-Z]", "A", re.sub(r"[a-z]", "a", shape))
    parts = [f"part {part.lower()}" for part in NAME_PARTS.findall(name)]
    return (f"{place} named {name}", f"{place} shaped {shape}", f"length {min(len(name), 12)}", *parts)
