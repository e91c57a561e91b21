"""One shape for a choice, however its tests were joined, split, negated or nested.

The tests are taken apart into a diagram in which equal outcomes are one node, and then joined again wherever
two of them lead to the same place.
"""

from collections import Counter
from dataclasses import dataclass

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.conditions import (
    as_test,
    comparison,
    is_boolean,
    is_positive,
    logical,
    negated,
    truth_of,
)
from np_core.rewrite.canonical.constants import COMPARE, integer_of, number
from np_core.rewrite.canonical.digests import digest, shape, total_size
from np_core.rewrite.canonical.statements import Statements, bodies, branch, mentions, test_of
from np_core.rewrite.canonical.sums import WHOLE
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import only_gives_a_value

_STEPS_PER_TEST = 6
_BRANCH_TOKENS = 8  # in `if () {} else {}`
_MAX_DEPTH = 32  # of the branches that are taken apart; each `if` of a chain would redo all that follow
_MAX_UNFOLDING = 4  # times the diagram's size


@dataclass(eq=False)
class _Decision:
    test: Node
    yes: "_Decision | Statements"
    no: "_Decision | Statements"


_Outcome = _Decision | Statements


def decided(test: Node, then: Statements, otherwise: Statements, counts: Counter[str]) -> Statements:
    """`counts` says how often the function mentions each name."""
    is_single = not (
        test.is_binary("&&", "||") or test.kind is Kind.CONDITIONAL or truth_of(test) is not None
    )
    is_nested = any(len(arm) == 1 and arm[0].kind is Kind.IF for arm in (then, otherwise))
    if is_single and not is_nested and len(then) != len(otherwise):
        is_turned = not then or (otherwise and not is_positive(test))
        return (branch(negated(test), otherwise, then) if is_turned else branch(test, then, otherwise),)
    diagram = _Diagram(counts)
    root = diagram.decision(test, diagram.outcome(then), diagram.outcome(otherwise))
    ways = Counter[int]()
    folded_size = _count_ways(root, ways)
    written = _written(root, ways, {})
    # An outcome is written once for each way to it, and the ways can double with every test.
    if total_size(written) > _MAX_UNFOLDING * folded_size:
        return (branch(test, then, otherwise) if then else branch(negated(test), otherwise),)
    return written


def are_the_same(one: Statements, other: Statements, counts: Counter[str]) -> bool:
    """But for the names of the variables and labels that occur nowhere else."""
    if list(map(shape, one)) != list(map(shape, other)) or any(node.contains("static") for node in one):
        return False
    if list(map(digest, one)) == list(map(digest, other)):
        return True
    spend(total_size(one))
    both = mentions((*one, *other))
    pairs = {
        (mine.text, theirs.text)
        for left, right in zip(one, other, strict=True)
        for mine, theirs in zip(left.tokens(), right.tokens(), strict=True)
    }
    differing = {name for pair in pairs if pair[0] != pair[1] for name in pair}
    is_one_to_one = len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs})
    return is_one_to_one and all(both[name] >= counts[name] and _is_local(name) for name in differing)


def _is_local(name: str) -> bool:
    return "__" in name[1:] or name.startswith("local_")


class _Diagram:
    def __init__(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._leaves: dict[tuple[tuple[int, int], ...], list[Statements]] = {}
        self._decisions: dict[tuple[int, int, int], _Decision] = {}

    def outcome(self, statements: Statements, depth: int = 0) -> _Outcome:
        if len(statements) == 1 and statements[0].kind is Kind.IF and depth < _MAX_DEPTH:
            yes, no = (self.outcome(body, depth + 1) for body in bodies(statements[0]))
            return self.decision(test_of(statements[0]), yes, no)
        alike = self._leaves.setdefault(tuple(map(shape, statements)), [])
        for leaf in alike:
            spend(_STEPS_PER_TEST)
            if are_the_same(leaf, statements, self._counts):
                return leaf
        alike.append(statements)
        return statements

    def decision(self, test: Node, yes: _Outcome, no: _Outcome) -> _Outcome:
        spend(_STEPS_PER_TEST)
        test = as_test(test)
        if (truth := truth_of(test)) is not None:
            return yes if truth else no
        if test.is_binary("&&") and test.type.is_arithmetic:
            return self.decision(test.left, self.decision(test.right, yes, no), no)
        if test.is_binary("||") and test.type.is_arithmetic:
            return self.decision(test.left, yes, self.decision(test.right, yes, no))
        if test.kind is Kind.CONDITIONAL:
            return self.decision(
                test.first, *(self.decision(operand, yes, no) for operand in test.operands[1:])
            )
        if not is_positive(test):
            return self.decision(negated(test), no, yes)
        if only_gives_a_value(test):
            yes = _given(test, True, yes)
            no = _given(test, False, no)
            if yes is no:
                return yes
            if cases := self._in_order(test, yes, no):
                return cases
        return self._decisions.setdefault((digest(test), id(yes), id(no)), _Decision(test, yes, no))

    def _in_order(self, test: Node, yes: _Outcome, no: _Outcome) -> _Outcome | None:
        """Tests of one value for several constants go by those constants."""
        first = _case(_Decision(test, yes, no))
        second = _case(first[3]) if first and isinstance(first[3], _Decision) else None
        if not first or not second or digest(first[0]) != digest(second[0]) or first[1] <= second[1]:
            return None

        def equal(value: int, then: _Outcome, otherwise: _Outcome) -> _Outcome:
            return self.decision(comparison(first[0], "==", number(value)), then, otherwise)

        return equal(second[1], second[2], equal(first[1], first[2], second[3]))


def _case(decision: _Decision) -> tuple[Node, int, _Outcome, _Outcome] | None:
    """What is compared with which constant, then the outcomes if they are equal and if not."""
    subject, sign, value = _against_constant(decision.test)
    if subject.type.category not in WHOLE or is_boolean(subject) or sign not in ("==", "!="):
        return None
    return (
        (subject, value, decision.yes, decision.no)
        if sign == "=="
        else (subject, 0, decision.no, decision.yes)
    )


def _given(test: Node, truth: bool, outcome: _Outcome) -> _Outcome:
    """Skip the tests that the one before has settled."""
    while isinstance(outcome, _Decision) and (implied := _implied(test, truth, outcome.test)) is not None:
        outcome = outcome.yes if implied else outcome.no
    return outcome


def _implied(test: Node, truth: bool, other: Node) -> bool | None:
    spend(_STEPS_PER_TEST)
    if digest(test) == digest(other):
        return truth
    (subject, sign, value) = _against_constant(test)
    (same, other_sign, other_value) = _against_constant(other)
    if subject.type.category not in WHOLE or digest(subject) != digest(same):
        return None
    near = (bound + step for bound in (value, other_value) for step in (-1, 0, 1))
    outcomes = {
        COMPARE[other_sign](sample, other_value) for sample in near if COMPARE[sign](sample, value) == truth
    }
    return outcomes.pop() if len(outcomes) == 1 else None


def _against_constant(test: Node) -> tuple[Node, str, int]:
    return test.fact(_as_comparison) or (test, "!=", 0)


def _as_comparison(test: Node) -> tuple[Node, str, int] | None:
    value = integer_of(test.right) if test.is_binary(*COMPARE) else None
    return None if value is None else (test.left.bare, test.operator, value)


def _count_ways(outcome: _Outcome, ways: Counter[int]) -> int:
    """Counts the ways to each outcome, and returns the tokens that it would take to write each just once."""
    ways[id(outcome)] += 1
    if ways[id(outcome)] > 1:
        return 0
    if not isinstance(outcome, _Decision):
        return total_size(outcome)
    below = _count_ways(outcome.yes, ways) + _count_ways(outcome.no, ways)
    return _BRANCH_TOKENS + outcome.test.size + below


def _join(decision: _Decision, ways: Counter[int]) -> None:
    """Take in the tests that only this one leads to, and that share an outcome with it."""
    while True:
        for truth, inner, other in ((True, decision.yes, decision.no), (False, decision.no, decision.yes)):
            if not isinstance(inner, _Decision) or ways[id(inner)] > 1 or inner is other:
                continue
            _join(inner, ways)
            if other is inner.yes or other is inner.no:
                is_turned = (other is inner.yes) == truth
                second = negated(inner.test) if is_turned else inner.test
                rest = inner.no if other is inner.yes else inner.yes
                decision.test = as_test(logical(decision.test, "&&" if truth else "||", second))
                decision.yes, decision.no = (rest, other) if truth else (other, rest)
                spend(decision.test.size)
                ways[id(other)] -= 1
                break
        else:
            return


def _written(outcome: _Outcome, ways: Counter[int], done: dict[int, Statements]) -> Statements:
    if not isinstance(outcome, _Decision):
        return outcome
    if id(outcome) not in done:
        _join(outcome, ways)
        test = outcome.test
        (then, otherwise) = (_written(way, ways, done) for way in (outcome.yes, outcome.no))
        if outcome.yes is outcome.no and not test.is_binary("&&", "||"):
            done[id(outcome)] = (build.statement(test), *then)
        else:
            done[id(outcome)] = (branch(test, then, otherwise) if then else branch(negated(test), otherwise),)
    return done[id(outcome)]
