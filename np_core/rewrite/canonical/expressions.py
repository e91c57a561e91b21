"""Rewrites every expression, from the inside out, to one of the spellings that mean the same."""

from collections.abc import Callable

from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.canonical import conditions
from np_core.rewrite.canonical.constants import (
    ZERO,
    as_type,
    integer_of,
    number,
    number_of,
    respelled,
    worked_out,
)
from np_core.rewrite.canonical.digests import digest
from np_core.rewrite.canonical.sums import WHOLE, Sum, is_always_divisible, is_whole_sum, sum_of
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import is_stream_operation, only_gives_a_value
from np_core.rewrite.queries.binding import deduces_from_a_container
from np_core.rewrite.queries.effects import modifies_or_calls
from np_core.rewrite.queries.syntax import (
    ASSIGNMENTS,
    COMPARISONS,
    POSTFIX,
    PRECEDENCE,
    PREFIX,
    STEPS,
    is_ordered,
    library_call,
    method_name,
    precedence,
    symbol_of,
)

_ANY = PRECEDENCE[","]
_ARGUMENT = PRECEDENCE["="]
_LEAST = {
    Kind.PAREN: _ANY, Kind.HEAD: _ANY, Kind.STATEMENT: _ANY, Kind.RETURN: _ANY, Kind.BRACES: _ARGUMENT,
    Kind.DECLARATOR: _ARGUMENT, Kind.PREFIX: PREFIX, Kind.CAST: PREFIX, Kind.POSTFIX: POSTFIX,
    Kind.MEMBER: POSTFIX,
}  # fmt: skip
_CHAINED = ("+", "-", "&&", "||")
_LONGEST_CHAIN = 64  # the work on one grows with the square of its length
_COMMUTATIVE = ("+", "*", "&", "|", "^")
_COMPOUND = tuple(sign[:-1] for sign in ASSIGNMENTS[1:])
_NEUTRAL = {"*": 1, "/": 1, "|": 0, "^": 0, "<<": 0, ">>": 0}
_INDEXABLE = (Category.ARRAY, Category.POINTER)
_TAKE_THEIR_TYPE = ("accumulate", "inner_product")


def simplified(node: Node) -> Node:
    """An expression comes without parentheses around it."""
    return (node.fact(_changed) or node) if node.items else node


def _changed(node: Node) -> Node | None:
    if node.kind is Kind.CALL and (callee := symbol_of(node.callee)) and deduces_from_a_container(callee):
        return None  # here the width of a cast counts
    items = list(node.items)
    is_changed = False
    for index, item in enumerate(items):
        if item.items and ((new := item.fact(_changed)) or item.is_expression):
            new = new or item
            if new.is_expression and precedence(new) < _least(node, index) and not _is_pack(new):
                new = item if item.kind is Kind.PAREN and item.inner is new else build.paren(new)
            items[index] = new
            is_changed = is_changed or new is not item
    whole = node.with_items(items) if is_changed else node
    respell = _BY_KIND.get(node.kind)
    result = respell(whole) if respell else whole
    return None if result is node or (not is_changed and digest(result) == digest(node)) else result


def _is_pack(node: Node) -> bool:
    """`(args...)`, which keeps its parentheses anyway."""
    return node.kind is Kind.PAREN and node.inner.has("...")


def _is_macro_guard(call: Node, item: Node) -> bool:
    """`CHECK((f<a, b>))` hides a comma from the macro."""
    has_comma = item.kind is Kind.PAREN and any(part.has(",") for part in item.find(Kind.NAME, Kind.TYPE))
    return has_comma and call.callee.kind is Kind.NAME and symbol_of(call.callee) is None


def _least(parent: Node, index: int) -> int:
    """How tightly the expression at this place must bind."""
    kind = parent.kind
    if kind is Kind.BINARY:
        if parent.operator in ASSIGNMENTS:
            return _ARGUMENT if index else PRECEDENCE["||"]
        return precedence(parent) + bool(index)
    if kind is Kind.CALL and index and _is_macro_guard(parent, parent.items[index]):
        return POSTFIX + 1
    if kind in (Kind.CALL, Kind.INDEX):
        return _ARGUMENT if index else POSTFIX
    if kind is Kind.CONDITIONAL:
        return _ARGUMENT if index else PRECEDENCE["||"]
    is_odd_statement = kind is Kind.STATEMENT and parent.expression is None
    is_odd_prefix = kind is Kind.PREFIX and parent.operator.isidentifier() and parent.operator != "sizeof"
    is_list = kind is Kind.DECLARATOR and parent.items[index - 1].text not in ("=", "[", "(", ",")
    if kind in _LEAST and not (is_odd_statement or is_odd_prefix or is_list):
        return _LEAST[kind]
    # In a template, the parentheses of `member(value)` look like those of an expression.
    item = parent.items[index]
    return precedence(item) + (item.kind is Kind.PAREN)


def converted(value: Node, type_: Type, written: tuple[Node, ...]) -> Node | None:
    """The value as it is after a stay in a variable. The width and sign of integers do not count."""
    value, given = value.bare, value.type
    if value.kind is Kind.BRACES and type_.is_arithmetic:
        return converted(value.inner, type_, written) if len(value.items) == 3 else None
    if type_.is_arithmetic and (found := number_of(value)):
        return as_type(found, type_)
    if type_.category is Category.BOOL and given.category is not Category.BOOL:
        return conditions.as_truth(conditions.as_test(value)) if given.is_arithmetic else None
    if type_.is_arithmetic:
        is_widened = type_.category is Category.INTEGER and given.category is Category.BOOL
        if type_.category is given.category or is_widened:
            return value
        return build.cast(written, value, type_) if given.is_arithmetic else None
    if type_.category is Category.STRING and given.is_c_string:
        return build.call(Node(Kind.TYPE, written), value, type_=type_)
    changes_sign = given.category is Category.OTHER and ("unsigned" in given.spelling) < (
        "<unsigned" in type_.spelling
    )
    return None if value.kind is Kind.BRACES or gives_a_type(value, type_) or changes_sign else value


def gives_a_type(value: Node, stored_as: Type) -> bool:
    """In C, storing a `void *` converts it."""
    given, kept = (compared.element and compared.element.spelling for compared in (value.type, stored_as))
    return given == "void" != kept


def _is_fold(paren: Node) -> bool:
    return paren.inner.has("...") or any(
        operation.has("...") for operation in paren.inner.children(Kind.BINARY)
    )


def chain_length(node: Node) -> int:
    """Counts the levels of `a + b - c` or `a && (b || c)`, which is written anew whenever one is added."""
    return node.fact(_chain_length) if node.is_binary(*_CHAINED) else 0


def _chain_length(node: Node) -> int:
    return 1 + max(chain_length(node.left.bare), chain_length(node.right.bare))


def _binary(node: Node) -> Node:
    sign = node.operator
    left = node.left.bare
    right = node.right.bare
    if sign in ASSIGNMENTS:
        return _assignment(node)
    if chain_length(node) > _LONGEST_CHAIN:
        return node
    if sign in ("&&", "||"):
        is_builtin = node.type.category in (Category.BOOL, Category.INTEGER)
        return conditions.logical(left, sign, right) if is_builtin else node
    if sign == ",":
        return right if only_gives_a_value(left) else node
    if is_stream_operation(node):
        return build.binary(left, sign, _as_text(right), node.type)
    if not (left.type.is_arithmetic and right.type.is_arithmetic):
        if sign in COMPARISONS and is_ordered(node):
            return conditions.comparison(_as_text(left), sign, _as_text(right))
        return node
    left = _promoted(left)
    right = _promoted(right)
    one = number_of(left)
    other = number_of(right)
    if one and other:
        return worked_out(one, sign, other) or node
    # Among numbers, a character is its code.
    left = number(*one) if one else left
    right = number(*other) if other else right
    if sign in COMPARISONS:
        return conditions.comparison(left, sign, right)
    if is_whole_sum(node):
        return sum_of(left).plus(sum_of(right), 1 if sign == "+" else -1).written(node.type)
    if one and sign in _COMMUTATIVE:
        left, right = right, left
    elif one and sign == "<<" and isinstance(one.value, int):
        left = number(one.value, one.suffix.rstrip("L") + "LL")
    return _without_identity(left, sign, right) or build.binary(left, sign, right, node.type)


def _promoted(operand: Node) -> Node:
    """An operator makes a signed integer of a character by itself."""
    is_cast = (
        operand.kind is Kind.CAST
        and operand.type.category is Category.INTEGER
        and not operand.type.is_unsigned
    )
    return operand.operand.bare if is_cast and operand.operand.type.category is Category.CHAR else operand


def _without_identity(left: Node, sign: str, right: Node) -> Node | None:
    if left.type.category is not Category.INTEGER or right.type.category is not Category.INTEGER:
        return None
    found = number_of(right)
    is_twice = digest(left) == digest(right)
    value = integer_of(right)
    if found and not found.suffix and value is not None and _NEUTRAL.get(sign) == value:
        return left
    if not only_gives_a_value(left):
        return None
    modulus = value if sign == "%" else 2 if (sign, value) == ("&", 1) else None
    is_zero = (sign in ("*", "&") and value == 0) or (sign == "^" and is_twice)
    if is_zero or (modulus and is_always_divisible(left, modulus)):
        return ZERO
    return left if is_twice and sign in ("&", "|") else None


def _as_text(value: Node) -> Node:
    """Where either will do, a string that is made of a C string is that C string."""
    if value.kind is Kind.CALL and value.callee.kind is Kind.TYPE and value.type.category is Category.STRING:
        given = value.arguments
        return given[0] if len(given) == 1 and given[0].type.is_c_string else value
    return value


def _assignment(node: Node) -> Node:
    """`a = a + b` becomes `a += b`, and `a += 1` a step."""
    target = node.left.bare
    sign = node.operator[:-1]
    value = node.right.bare
    category = target.type.category
    if category is Category.STRING:
        value = _as_text(value)
    elif category is Category.CHAR and not sign and (found := number_of(value)):
        value = as_type(found, target.type) or value
    is_plain = target.type.is_arithmetic or category in (Category.STRING, Category.POINTER)
    if not is_plain or not (sign or only_gives_a_value(target) or not modifies_or_calls(target)):
        return build.assignment(target, value, node.operator)
    if category in WHOLE and value.type.category in WHOLE and (sign in ("+", "-") or is_whole_sum(value)):
        total = sum_of(value)
        own = [at for at, term in enumerate(total.terms) if term[0] > 0 and digest(term[1]) == digest(target)]
        if sign in ("+", "-"):
            return _changed_by(target, Sum().plus(total, 1 if sign == "+" else -1), value.type)
        if own and not sign:
            others = total.terms[: own[0]] + total.terms[own[0] + 1 :]
            return _changed_by(target, total._replace(terms=others), value.type)
    if not sign and value.is_binary(*_COMPOUND):
        left = value.left.bare
        right = value.right.bare
        if digest(left) == digest(target):
            sign = value.operator
            value = right
        elif digest(right) == digest(target) and value.operator in _COMMUTATIVE and value.type.is_arithmetic:
            sign = value.operator
            value = left
    if sign in ("+", "-") and category is not Category.STRING and integer_of(value) == 1:
        return build.prefix(sign * 2, target, target.type)
    is_neutral = category is Category.INTEGER and _NEUTRAL.get(sign, "") == integer_of(value)
    is_idle = is_neutral or (not sign and digest(target) == digest(value))
    return target if is_idle and only_gives_a_value(target) else build.assignment(target, value, f"{sign}=")


def _changed_by(target: Node, change: Sum, type_: Type) -> Node:
    sign = change.terms[0][0] if change.terms else 1 if change.constant > 0 else -1
    if not change.terms and abs(change.constant) <= 1:
        return build.prefix("++" if sign > 0 else "--", target, target.type) if change.constant else target
    amount = Sum().plus(change, sign)
    is_alone = len(amount.terms) == 1 and not amount.constant
    written = amount.terms[0][1] if is_alone else amount.written(type_)
    return build.assignment(target, written, "+=" if sign > 0 else "-=")


def _prefix(node: Node) -> Node:
    sign = node.operator
    operand = node.operand.bare
    if chain_length(operand) > _LONGEST_CHAIN:
        return node
    found = number_of(operand)
    if sign == "!" and (operand.type.category is not Category.UNKNOWN or conditions.is_boolean(operand)):
        return conditions.as_truth(conditions.negated(operand))
    if found and sign in ("-", "+", "~") and "U" not in found.suffix:
        value = found.value
        return number(~int(value) if sign == "~" else -value if sign == "-" else value, found.suffix)
    if sign == "-" and (is_whole_sum(operand) or operand.is_prefix("-")) and node.type.category in WHOLE:
        return sum_of(node).written(node.type)
    if sign == "*":
        return _pointed_to(operand, node) or node
    if sign == "&" and operand.kind is Kind.INDEX and operand.base.type.category is Category.POINTER:
        return build.binary(operand.base.bare, "+", operand.subscript.bare, node.type)
    return node


def _pointed_to(address: Node, whole: Node) -> Node | None:
    if address.is_prefix("&"):
        return address.operand.bare
    offset = Sum()
    while address.is_binary("+", "-") and not address.type.is_arithmetic:
        start, step = (operand.bare for operand in address.operands)
        start, step = (step, start) if start.type.is_arithmetic else (start, step)
        if step.type.category not in WHOLE:
            return None
        address, offset = start, Sum().plus(sum_of(step), 1 if address.operator == "+" else -1).plus(offset)
    container = _container(address)
    if container is None and not (address.type.category is Category.ARRAY or offset != Sum()):
        return None
    is_alone = len(offset.terms) == 1 and offset.terms[0][0] > 0 and not offset.constant
    position = offset.terms[0][1] if is_alone else offset.written(build.INTEGER)
    is_indexable = container or address.type.category in _INDEXABLE
    return build.index(container or address, position, whole.type) if is_indexable else None


def _container(start: Node) -> Node | None:
    """The vector or string whose first element this points to."""
    if method_name(start) not in ("begin", "data", "c_str") or not start.callee.has("."):
        return None
    owner = start.callee.base.bare
    is_sequence = owner.type.spelling.startswith(("std::vector<", "std::basic_string<", "std::array<"))
    return owner if is_sequence or owner.type.category is Category.ARRAY else None


def _index(node: Node) -> Node:
    container = _container(node.base.bare)
    return build.index(container, node.subscript, node.type) if container else node


def _member(node: Node) -> Node:
    base = node.base.bare
    if len(node.items) == 3 and node.has(".") and base.is_prefix("*"):
        return node.with_items([build.operand(base.operand, POSTFIX), build.token("->"), node.last])
    if len(node.items) == 3 and node.has("->") and base.type.category is Category.POINTER:
        is_computed = base.is_prefix("&") or base.is_binary("+")
        if is_computed and (whole := _pointed_to(base, Node(Kind.NAME, type=base.type.element or base.type))):
            return node.with_items([build.operand(whole, POSTFIX), build.token("."), node.last])
    return node


def _conditional(node: Node) -> Node:
    test, one, other = (operand.bare for operand in node.operands)
    return conditions.choice(conditions.as_test(test), one, other, node)


def _cast(node: Node) -> Node:
    found = number_of(node.operand)
    is_plain = node.type.category is not Category.FLOATING or node.cast_type.items[0].text == "double"
    if found and is_plain and node.type.is_arithmetic and not node.type.is_unsigned:
        is_wide = node.type.spelling == "long long"
        return as_type(found._replace(suffix="LL" if is_wide else found.suffix), node.type) or node
    return node


def _call(node: Node) -> Node:
    callee = node.callee
    given = node.arguments
    if callee.kind is Kind.TYPE and node.type.is_arithmetic and len(given) == 1 and given[0].is_expression:
        is_static = callee.first.text == "static_cast"
        if is_static or not callee.has("sizeof", "alignof", "noexcept", "<"):
            return _cast(build.cast(callee.items[2:-1] if is_static else callee.items, given[0], node.type))
    if library_call(node) in _TAKE_THEIR_TYPE and given and (value := integer_of(given[-1])) is not None:
        return build.call(callee, *given[:-1], number(value, "LL"), type_=node.type)
    return node


def discarded(expression: Node) -> Node:
    """The spelling for an expression whose value is not used."""
    is_library = expression.type.category is not Category.OTHER or "iterator" in expression.type.spelling
    if expression.is_prefix(*STEPS) and is_library and expression.type.category is not Category.UNKNOWN:
        target = build.operand(expression.operand.bare, POSTFIX)
        return Node(Kind.POSTFIX, (target, expression.first), expression.type)
    return expression


def _statement(node: Node) -> Node:
    expression = node.expression
    return (
        node if expression is None or (new := discarded(expression)) is expression else build.statement(new)
    )


_BY_KIND: dict[Kind, Callable[[Node], Node]] = {
    Kind.LITERAL: respelled,
    Kind.PAREN: lambda node: node if _is_fold(node) else node.inner,
    Kind.BINARY: _binary,
    Kind.PREFIX: _prefix,
    Kind.INDEX: _index,
    Kind.MEMBER: _member,
    Kind.CONDITIONAL: _conditional,
    Kind.CAST: _cast,
    Kind.CALL: _call,
    Kind.STATEMENT: _statement,
}
