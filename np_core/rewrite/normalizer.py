"""A tree's normal forms."""

from collections.abc import Sequence
from dataclasses import replace

from np_core.cpp.tree import Node
from np_core.rewrite.edits.library_spelling import respell_library_names
from np_core.rewrite.edits.name_clashes import qualify_clashing_globals, unqualify_globals
from np_core.rewrite.edits.preamble import arrange_preamble, include_everything
from np_core.rewrite.engine import Normalized, OnStep, run_rules
from np_core.rewrite.forms import Form
from np_core.rewrite.queries.program import Program
from np_core.rewrite.rule_order import RULES, STRICT_RULES
from np_core.rewrite.rules.control import helpers, returned_variables
from np_core.rewrite.rules.declarations import unused
from np_core.rewrite.rules.declarations.names import canonical_names, distinct_names
from np_core.rewrite.rules.rule import Rule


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
    return replace(result, tree=qualify_clashing_globals(arranged))


def strict_tree(tree: Node, remember: bool = False) -> Node:
    distinct = unqualify_globals(distinct_names(tree, remember))
    # Helpers go in first: the other rules decide by how a variable is used, which a call would hide.
    inlined = run_rules(distinct, (returned_variables.RULE, helpers.RULE), remember=remember).tree
    settled = run_rules(inlined, (*RULES, *STRICT_RULES), remember=remember).tree
    return include_everything(respell_library_names(canonical_names(settled)))


def tree_in(form: Form, tree: Node, remember: bool = False) -> Node:
    """`remember` speeds up the forms of trees that share items with this one."""
    if form is Form.RAW:
        return tree
    return (
        strict_tree(tree, remember) if form is Form.STRICT else normalize_tree(tree, remember=remember).tree
    )


def with_unused_code(form: Form, tree: Node) -> Node:
    """As near to a form as a tree comes while it keeps its unused functions and globals."""
    if form is Form.RAW:
        return tree
    settled = run_rules(tree, [rule for rule in RULES if rule is not unused.RULE]).tree
    return respell_library_names(canonical_names(settled) if form is Form.STRICT else settled)
