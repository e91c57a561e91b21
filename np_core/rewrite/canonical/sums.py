"""Sums of integers as lists of terms, and what can be known of an integer without running the program."""

from math import inf
from typing import NamedTuple

from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.canonical.constants import COMPARE, integer_of, number, number_of
from np_core.rewrite.canonical.digests import digest
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import only_gives_a_value
from np_core.rewrite.queries.syntax import COMPARISONS, library_call, method_name

WHOLE = (Category.INTEGER, Category.CHAR, Category.BOOL)

_LARGEST_MODULUS = 12
_NEVER_NEGATIVE = ("abs", "labs", "llabs", "strlen", "size", "length", "count")
Bounds = tuple[float, float]


class Sum(NamedTuple):
    terms: tuple[tuple[int, Node], ...] = ()  # each with its sign
    constant: int = 0

    def plus(self, other: "Sum", sign: int = 1) -> "Sum":
        terms = list(self.terms)
        for own, term in other.terms:
            twins = (
                candidate
                for candidate in terms
                if candidate[0] != own * sign and digest(candidate[1]) == digest(term)
            )
            if (twin := next(twins, None)) and only_gives_a_value(term):
                terms.remove(twin)
            else:
                terms.append((own * sign, term))
        return Sum(tuple(terms), self.constant + sign * other.constant)

    def written(self, type_: Type) -> Node:
        """The constant comes last, unless the first term is taken from it."""
        terms = list(self.terms)
        if self.constant or not terms:
            is_first = not terms or (terms[0][0] < 0 < self.constant)
            constant = (1, number(self.constant)) if is_first else signed(self.constant)
            terms.insert(0 if is_first else len(terms), constant)
        (sign, total), *rest = terms
        if not rest and sign > 0 and total.type.category is Category.CHAR:
            return build.cast("long long", total)
        total = total if sign > 0 else build.prefix("-", total, type_)
        for sign, term in rest:
            total = build.binary(total, "+" if sign > 0 else "-", term, type_)
        return total


def signed(value: int) -> tuple[int, Node]:
    return 1 if value > 0 else -1, number(abs(value))


def is_whole_sum(node: Node) -> bool:
    return node.is_binary("+", "-") and all(operand.type.category in WHOLE for operand in node.operands)


def sum_of(expression: Node) -> Sum:
    expression = expression.bare
    if is_whole_sum(expression):
        return expression.fact(_sum_of_sides)
    if (found := number_of(expression)) and isinstance(found.value, int) and "U" not in found.suffix:
        return Sum((), found.value)
    if expression.is_prefix("-") and expression.operand.type.category in WHOLE:
        return Sum().plus(sum_of(expression.operand), -1)
    return Sum(((1, expression),))


def _sum_of_sides(expression: Node) -> Sum:
    return sum_of(expression.left).plus(sum_of(expression.right), 1 if expression.operator == "+" else -1)


def decided(left: Node, sign: str, right: Node) -> bool | None:
    """The outcome of a comparison of integers that cannot come out otherwise."""
    difference = sum_of(left).plus(sum_of(right), -1)
    low = high = float(difference.constant)
    for own, term in difference.terms:
        least, most = _bounds(term)
        low, high = (low + least, high + most) if own > 0 else (low - most, high - least)
    if low <= 0 <= high and low < high and sign in ("==", "!="):
        return None
    return COMPARE[sign](low, 0) if COMPARE[sign](low, 0) == COMPARE[sign](high, 0) else None


def _bounds(term: Node) -> Bounds:
    term = term.bare
    if (value := integer_of(term)) is not None:
        return value, value
    if term.is_binary(*COMPARISONS, "&&", "||") or term.is_prefix("!"):
        return 0, 1
    if term.is_prefix("sizeof") or (term.kind is Kind.CALL and term.callee.has("sizeof")):
        return 1, inf
    if term.kind is Kind.CAST and term.type.category is Category.INTEGER:
        return _bounds(term.operand) if term.operand.type.category is Category.INTEGER else (-inf, inf)
    if (library_call(term) or method_name(term)) in _NEVER_NEGATIVE:
        return 0, inf
    if term.is_binary("*"):
        left, right = (
            operand.operand.bare if operand.kind is Kind.CAST else operand.bare for operand in term.operands
        )
        if left.is_binary("*") and integer_of(left.left) == 1:
            left = left.right.bare
        return (0, inf) if digest(left) == digest(right) else (-inf, inf)
    if term.is_binary("%", "&", "|") and (value := integer_of(term.right)) and value > 0:
        if term.operator == "%":
            return 0 if _bounds(term.left)[0] >= 0 else 1 - value, value - 1
        return (0, value) if term.operator == "&" else (-inf, inf)
    return -inf, inf


def is_always_divisible(expression: Node, modulus: int) -> bool:
    """For a polynomial of one unknown, such as `n * (n + 1)` by 2."""
    if not 1 < modulus <= _LARGEST_MODULUS or not expression.bare.is_binary("+", "-", "*"):
        return False
    unknowns: set[int] = set()

    def value_at(node: Node, unknown: int) -> int:
        node = node.bare
        if node.is_binary("+", "-", "*"):
            left = value_at(node.left, unknown)
            right = value_at(node.right, unknown)
            return (
                left * right if node.operator == "*" else left + right * (1 if node.operator == "+" else -1)
            )
        if node.kind is Kind.CAST and node.type.category is node.operand.type.category:
            return value_at(node.operand, unknown)
        if (value := integer_of(node)) is None:
            unknowns.add(digest(node))
        return unknown if value is None else value

    return (
        not any(value_at(expression, residue) % modulus for residue in range(modulus)) and len(unknowns) == 1
    )
