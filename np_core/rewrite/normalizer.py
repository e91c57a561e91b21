"""A tree's normal forms."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from np_core.cpp.tree import Node
from np_core.rewrite.budget import Budget, OverBudget, paid_from
from np_core.rewrite.canonical.deduction import with_agreeing_returns
from np_core.rewrite.canonical.digests import shape
from np_core.rewrite.canonical.expressions import simplified
from np_core.rewrite.canonical.functions import OwnBudgets, with_canonical_bodies, with_helpers_inlined
from np_core.rewrite.canonical.layout import (
    in_order_of_use,
    with_declarations_apart,
    with_globals_apart,
    with_std_open,
)
from np_core.rewrite.canonical.lowering import Lowering
from np_core.rewrite.edits.array_declarations import with_container_types
from np_core.rewrite.edits.c_spelling import in_its_language
from np_core.rewrite.edits.library_spelling import respell_library_names
from np_core.rewrite.edits.name_clashes import qualify_clashing_globals, unqualify_globals
from np_core.rewrite.edits.preamble import arrange_preamble, include_everything
from np_core.rewrite.engine import Normalized, OnStep, does_not_settle, run_rules
from np_core.rewrite.forms import Form
from np_core.rewrite.queries.program import Program
from np_core.rewrite.rule_order import RULES, TYPE_AND_IO_RULES
from np_core.rewrite.rules.declarations import unused
from np_core.rewrite.rules.declarations.names import canonical_names, distinct_names
from np_core.rewrite.rules.rule import Rule
from np_core.rewrite.rules.types import integers, scanned_types

_MAX_TURNS = 4
_STEPS_PER_TOKEN = 350  # a usual file takes about 20, and 99 in a hundred at most about 200
_SPARE_TOKENS = 100  # for what any file costs, however short


def order(tree: Node, rules: Sequence[Rule] = RULES) -> tuple[int, ...]:
    """λ, compared lexicographically. A rule lowers its own term and raises none before it."""
    program = Program(tree)
    return tuple(rule.measure(program) if rule.measure else len(rule.survey(program)) for rule in rules)


def normalize_tree(
    tree: Node, on_step: OnStep | None = None, rules: Sequence[Rule] = RULES, remember: bool = False
) -> Normalized:
    """The `standard` form."""
    result = run_rules(tree, rules, on_step, remember)
    arranged = arrange_preamble(respell_library_names(result.tree))
    if not remember:
        for item in result.tree.items:
            item.forget()  # what an item remembers may refer to it, and so would wait for the collector
    return replace(result, tree=qualify_clashing_globals(arranged))


def strict_tree(tree: Node, keep_helpers: bool = False) -> Node:
    used = run_rules(_with_plain_names(tree), [unused.RULE]).tree
    settled = _settled(used, TYPE_AND_IO_RULES, keep_helpers)
    arranged = with_std_open(in_order_of_use(settled))
    return include_everything(respell_library_names(canonical_names(arranged)))


def _with_plain_names(tree: Node) -> Node:
    return simplified(respell_library_names(with_std_open(unqualify_globals(distinct_names(tree)))))


def _settled(tree: Node, rules: Sequence[Rule], keep_helpers: bool = False) -> Node:
    """Works on the file as a whole, or if that takes too many steps, on each function by itself."""
    steps = _STEPS_PER_TOKEN * (tree.size + _SPARE_TOKENS)
    with suppress(OverBudget), paid_from(Budget(steps)):
        lowering = Lowering(tree)
        # Helpers go in first: the rules decide by how a variable is used, which a call would hide.
        whole = tree if keep_helpers else with_helpers_inlined(tree, lowering)
        return _after_turns(whole, rules, lowering)
    with suppress(OverBudget), paid_from(Budget(steps)):
        return _after_turns(tree, rules, Lowering(tree), OwnBudgets())
    return with_declarations_apart(tree)


def _after_turns(
    tree: Node, rules: Sequence[Rule], lowering: Lowering, budgets: OwnBudgets | None = None
) -> Node:
    tree = run_rules(with_globals_apart(tree), rules).tree
    for _ in range(_MAX_TURNS):
        canonical = with_canonical_bodies(simplified(with_container_types(tree)), lowering, budgets)
        result = run_rules(with_globals_apart(in_its_language(canonical)), rules)
        changes_only_types = result.rewritten.keys() <= {integers.RULE.id, scanned_types.RULE.id}
        # After an endless loop, the passes drop the `return` that a rule gives `main`.
        is_as_before = shape(result.tree) == shape(tree)
        tree = result.tree
        if changes_only_types or is_as_before:
            return with_agreeing_returns(tree)
    raise does_not_settle("the turn between rules and passes")


def tree_in(form: Form, tree: Node, remember: bool = False) -> Node:
    """`remember` speeds up the forms of trees that share items with this one."""
    if form is Form.RAW:
        return tree
    return strict_tree(tree) if form is Form.STRICT else normalize_tree(tree, remember=remember).tree


def with_unused_code(form: Form, tree: Node) -> Node:
    """As near to a form as a tree comes while it keeps its unused functions and globals."""
    if form is Form.RAW:
        return tree
    if form is Form.STANDARD:
        return respell_library_names(
            run_rules(tree, [rule for rule in RULES if rule is not unused.RULE]).tree
        )
    settled = _settled(
        _with_plain_names(tree), [rule for rule in TYPE_AND_IO_RULES if rule is not unused.RULE]
    )
    return respell_library_names(canonical_names(settled))
