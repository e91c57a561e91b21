"""Other spellings of increments, assignments and subscripts."""

from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import fitted
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.queries.context import is_discarded
from np_core.rewrite.queries.effects import has_effects
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, POSTFIX
from np_core.rewrite.rules.rule import Example

_NUMBERS = (Category.INTEGER, Category.FLOATING)
_INDEXABLE = (Category.ARRAY, Category.POINTER)


def _step_of(node: Node) -> tuple[Node, str] | None:
    """The target and the sign of an expression that adds or takes 1."""
    if node.operator in ("++", "--"):
        return node.operand if node.kind is Kind.PREFIX else node.base, node.operator[0]
    if node.is_binary("+=", "-=") and node.right.literal_text == "1":
        return node.left, node.operator[0]
    value = node.right.bare if node.is_binary("=") else node
    if value.is_binary("+", "-") and value.right.literal_text == "1":
        return (node.left, value.operator) if repr(value.left) == repr(node.left) else None
    return None


def _respell_step(site: Site, context: MoveContext) -> Edit | None:
    step = _step_of(site.around)
    if step is None or not is_discarded(site.parent):
        return None
    target, sign = step
    if target.type.category is not Category.INTEGER or has_effects(target):
        return None
    one = build.literal("1")
    twice = build.token(sign * 2)
    spellings = [
        Node(Kind.POSTFIX, (build.operand(target, POSTFIX), twice), target.type),
        build.prefix(twice.text, target, target.type),
        build.assignment(target, one, f"{sign}="),
        build.assignment(target, build.binary(target, sign, one, target.type)),
    ]
    others = [new for new in spellings if repr(new) != repr(site.around)]
    return {site.parent: [context.random.choice(others)]}


def _respell_assignment(site: Site, _: MoveContext) -> Edit | None:
    node = site.node
    if not node.is_binary(*ASSIGNMENTS) or not all(
        operand.type.is_arithmetic and not has_effects(operand) for operand in node.operands
    ):
        return None
    target = node.left
    value = node.right.bare
    if node.operator != "=":
        is_promoted = (
            target.type.category is not Category.FLOATING and value.type.category is Category.FLOATING
        )
        type_ = value.type if is_promoted else target.type if target.type.category in _NUMBERS else build.INT
        return {site: [build.assignment(target, build.binary(target, node.operator[:-1], value, type_))]}
    is_update = (
        value.kind is Kind.BINARY and f"{value.operator}=" in ASSIGNMENTS and repr(value.left) == repr(target)
    )
    return {site: [build.assignment(target, value.right.bare, f"{value.operator}=")]} if is_update else None


def _to_pointer(site: Site, _: MoveContext) -> Edit | None:
    base, position = site.node.operands
    if base.type.category in _INDEXABLE:
        start = base
    elif base.type.spelling.startswith("std::vector<") and base.type.spelling.endswith(">"):
        start = build.method(base, "begin")
    else:
        return None
    if position.type.category is not Category.INTEGER or has_effects(site.node):
        return None
    type_ = Type(Category.POINTER, element=site.node.type) if start is base else build.OBJECT
    address = build.binary(start, "+", position, type_)
    return {site: [fitted(build.prefix("*", address, site.node.type), site)]}


def _to_index(site: Site, _: MoveContext) -> Edit | None:
    address = site.node.operand.bare if site.node.is_prefix("*") else site.node
    if not address.is_binary("+") or address.left.type.category not in _INDEXABLE:
        return None
    return {site: [build.index(address.left, address.right.bare, site.node.type)]}


MOVES = (
    Move(
        "respell-increment",
        "Switch between i++, ++i, i += 1 and i = i + 1",
        at_one_site(["++", "--", "+=", "-=", "="], _respell_step),
        Example("void f(int &n) { n++; }", "void f(int &n) { n += 1; }"),
        Family.WIDE,
    ),
    Move(
        "respell-assignment",
        "Switch between a += b and a = a + b",
        at_one_site([Kind.BINARY], _respell_assignment),
        Example("void f(int &n) { n *= 3; }", "void f(int &n) { n = n * 3; }"),
        Family.WIDE,
    ),
    Move(
        "index-to-pointer",
        "Write *(a + i) for a[i]",
        at_one_site([Kind.INDEX], _to_pointer),
        Example("int f(int *a) { return a[1]++; }", "int f(int *a) { return (*(a + 1))++; }"),
        Family.WIDE,
    ),
    Move(
        "pointer-to-index",
        "Write a[i] for *(a + i)",
        at_one_site([Kind.PREFIX], _to_index),
        Example("int f(int *a) { return *(a + 1); }", "int f(int *a) { return a[1]; }"),
        Family.WIDE,
    ),
)
