"""Lets the rules stop early on many variants of one program, whose paths to the normal form soon meet."""

from collections.abc import Sequence

from np_core.cpp.tree import Node
from np_core.rewrite.engine import run_rules
from np_core.rewrite.rules.rule import Rule

_REMEMBERED = 300

_Place = tuple[int, str, int]  # how many rules run, the one that has just stepped, and the tree's mask


class _Met(Exception):
    """The argument is the end of the path that was met."""


class Shortcuts:
    def __init__(self) -> None:
        self._paths: dict[_Place, tuple[Node, Node]] = {}

    def settle(self, tree: Node, rules: Sequence[Rule]) -> Node:
        """The tree that `run_rules` gives."""
        passed: dict[_Place, Node] = {}

        def on_step(rule: Rule, reached: Node) -> None:
            place = (len(rules), rule.id, reached.mask)
            if place not in self._paths:
                passed[place] = reached
            elif _is_same(reached, self._paths[place][0]):
                raise _Met(self._paths[place][1])

        try:
            end: Node = run_rules(tree, rules, on_step).tree
        except _Met as met:
            end = met.args[0]
        if len(self._paths) > _REMEMBERED:
            self._paths.clear()
        self._paths |= {place: (reached, end) for place, reached in passed.items()}
        return end


def _is_same(one: Node, other: Node) -> bool:
    if one is other:
        return True
    is_alike = one.mask == other.mask and one.kind is other.kind and one.text == other.text
    return is_alike and len(one.items) == len(other.items) and all(map(_is_same, one.items, other.items))
