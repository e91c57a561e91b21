"""Comparisons and logic in one spelling. A *test* is an expression of which only the truth counts."""

from collections.abc import Iterable

from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.canonical.constants import ONE, ZERO, integer_of, number, number_of
from np_core.rewrite.canonical.digests import shape
from np_core.rewrite.canonical.sums import WHOLE, decided
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import only_gives_a_value
from np_core.rewrite.queries.syntax import COMPARISONS, MIRRORED, OPPOSITES, chain, is_ordered


def is_boolean(value: Node) -> bool:
    return value.is_binary("&&", "||", *COMPARISONS) or value.is_prefix("!")


def truth_of(test: Node) -> bool | None:
    found = number_of(test)
    return bool(found.value) if found else None


def as_test(value: Node) -> Node:
    value = value.bare
    if (truth := truth_of(value)) is not None:
        return ONE if truth else ZERO
    if value.is_binary("!=") and integer_of(value.right) == 0 and value.left.type.is_arithmetic:
        return as_test(value.left)
    if value.is_prefix("!") and value.operand.bare.is_prefix("!"):
        return as_test(value.operand.bare.operand)
    is_conversion = value.kind is Kind.CAST and value.type.category is Category.BOOL
    return as_test(value.operand) if is_conversion else value


def as_truth(test: Node) -> Node:
    """The value 1 or 0."""
    if is_boolean(test) or truth_of(test) is not None:
        return test
    if test.type.is_arithmetic:
        return build.binary(test, "!=", ZERO, build.BOOL)
    return build.prefix("!", build.prefix("!", test, build.BOOL), build.BOOL)


def negated(test: Node) -> Node:
    """NaN is taken not to occur, so the opposite of `<` is `>=` for real numbers too."""
    return as_test(test).fact(_negated)


def _negated(test: Node) -> Node:
    if (truth := truth_of(test)) is not None:
        return ZERO if truth else ONE
    if test.is_prefix("!"):
        return as_test(test.operand)
    if test.is_binary("&&", "||"):
        opposites = [negated(operand) for operand in chain(test, test.operator)]
        return as_test(joined_tests(opposites, "||" if test.operator == "&&" else "&&"))
    if test.is_binary(*COMPARISONS) and is_ordered(test):
        return as_test(comparison(test.left.bare, OPPOSITES[test.operator], test.right.bare))
    return build.prefix("!", test, build.BOOL)


def is_positive(test: Node) -> bool:
    """Of a test and its negation, exactly one is."""
    is_comparison = test.is_binary("!=", "<=", ">=") and is_ordered(test)
    return not (is_comparison or test.is_prefix("!"))


def logical(left: Node, sign: str, right: Node) -> Node:
    return joined_tests((left, right), sign)


def joined_tests(tests: Iterable[Node], sign: str) -> Node:
    total = None
    deciding = sign == "||"
    for operand in (as_test(node) for side in tests for node in chain(as_test(side), sign)):
        truth = truth_of(operand)
        if truth is deciding and (total is None or only_gives_a_value(total)):
            return number(int(deciding))
        if truth is None or truth is deciding:
            total = operand if total is None else build.binary(total, sign, operand, build.BOOL)
        if truth is deciding:
            break
    return number(int(not deciding)) if total is None else as_truth(total)


def comparison(left: Node, sign: str, right: Node) -> Node:
    """A constant goes to the right. Otherwise the lesser side goes to the left, or of equals the longer."""
    are_whole = left.type.category in WHOLE and right.type.category in WHOLE
    if are_whole and only_gives_a_value(left) and only_gives_a_value(right):
        outcome = decided(left, sign, right)
        if outcome is not None:
            return number(int(outcome))
    if _is_constant(left) != _is_constant(right):
        is_mirrored = _is_constant(left)
    else:
        is_mirrored = shape(left) < shape(right) if sign in ("==", "!=") else sign in (">", ">=")
    if is_mirrored:
        left, sign, right = right, MIRRORED[sign], left
    value = integer_of(right) if left.type.is_arithmetic and sign in ("==", "!=") else None
    if value == 0 or (value == 1 and is_boolean(left)):
        return as_truth(negated(left) if (sign == "==") == (value == 0) else as_test(left))
    return build.binary(left, sign, right, build.BOOL)


def _is_constant(operand: Node) -> bool:
    is_macro = operand.kind is Kind.NAME and operand.first.text.isupper() and not operand.first.symbol
    return is_macro or operand.kind is Kind.LITERAL or number_of(operand) is not None


def choice(test: Node, one: Node, other: Node, like: Node) -> Node:
    """`test ? one : other`, with the type of `like`."""
    if (truth := truth_of(test)) is not None:
        return one if truth else other
    if not is_positive(chain(chain(chain(test, "||")[0], "&&")[0].bare, "||")[0].bare):
        test, one, other = negated(test), other, one
    if all(
        is_boolean(node) or (node.type.category in WHOLE and node.literal_text in ("0", "1"))
        for node in (one, other)
    ):
        if (truth := truth_of(one)) is not None:
            return logical(test, "||", other) if truth else logical(negated(test), "&&", other)
        if (truth := truth_of(other)) is not None:
            return logical(negated(test), "||", one) if truth else logical(test, "&&", one)
    return build.conditional(test, one, other, like.type)


def are_alike(one: Node, other: Node) -> bool:
    """Whether `?:` would leave both as they are, but for their width."""
    return _sort_of(one.type) is _sort_of(other.type) and Kind.BRACES not in (one.kind, other.kind)


def _sort_of(type_: Type) -> Category:
    if type_.is_c_string:
        return Category.STRING
    return Category.INTEGER if type_.category is Category.BOOL else type_.category
