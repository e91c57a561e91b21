"""Runs the rules to a fixed point."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from np_core.cpp.tree import Node
from np_core.rewrite.budget import spend
from np_core.rewrite.queries.program import Program
from np_core.rewrite.rules.rule import Rule
from np_core.system.errors import Unanalysable

OnStep = Callable[[Rule, Node], None]
_MAX_STEPS = 5_000


@dataclass(frozen=True)
class Normalized:
    tree: Node
    rewritten: Counter[str]  # sites, by rule
    refused: Counter[tuple[str, str]]  # sites left in the normal form, by rule and reason


def run_rules(
    tree: Node, rules: Sequence[Rule], on_step: OnStep | None = None, remember: bool = False
) -> Normalized:
    """A step applies one rule at all its sites that do not overlap.

    `remember` leaves all that was worked out with the tree's items, for other trees that share them.
    """
    program = Program(tree)
    items = set(tree.items)
    rewritten: Counter[str] = Counter()
    refused: list[tuple[str, str]] = []
    steps = turn = settled = 0
    while settled < len(rules):
        rule = rules[turn % len(rules)]
        tree, made, refusals = rule.sweep(program)
        if not made:
            refused += [(rule.id, reason) for reason in refusals]
            turn = turn + 1
            settled = settled + 1
            continue
        steps += 1
        if steps > _MAX_STEPS:
            raise does_not_settle(f"rule {rule.id}")
        spend(_steps_to_read(tree, program.tree))
        program = Program(tree)
        settled = 0
        refused = []
        rewritten[rule.id] += made
        items.update(tree.items)
        if on_step:
            on_step(rule, tree)
    for item in () if remember else items:
        item.forget()
    return Normalized(tree, rewritten, Counter(refused))


def does_not_settle(what: str) -> Unanalysable:
    """The error for a round limit that is hit. A half-finished form would pass for a normal one."""
    return Unanalysable(f"{what} does not settle on it; this is a bug in the normalizer")


def _steps_to_read(tree: Node, before: Node) -> int:
    """The rules pass over each item of the root, and read those that are new."""
    new_items = set(tree.items).difference(before.items)
    return len(tree.items) + sum(item.size for item in new_items)


def changed_by(tree: Node, *rules: Rule) -> Node | None:
    result = run_rules(tree, rules, remember=True)
    return result.tree if result.rewritten else None
