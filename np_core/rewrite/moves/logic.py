"""Other spellings of a condition."""

from np_core.cpp.tree import Category, Kind
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import fitted
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import opposite
from np_core.rewrite.queries.accesses import only_gives_a_value
from np_core.rewrite.queries.context import is_tested
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import COMPARISONS, MIRRORED, is_ordered
from np_core.rewrite.rules.rule import Example


def _mirror(site: Site, _: MoveContext) -> Edit | None:
    node = site.node
    if not node.is_binary(*COMPARISONS) or not is_ordered(node):
        return None
    is_independent = only_gives_a_value(node) or any(side.literal_text for side in node.operands)
    mirrored = build.binary(node.right, MIRRORED[node.operator], node.left, node.type)
    return {site: [mirrored]} if is_independent else None


def _de_morgan(site: Site, context: MoveContext) -> Edit | None:
    node = site.node
    if not all(side.type.is_arithmetic for side in node.operands):
        return None
    if node.is_binary("&&", "||"):
        sign = "||" if node.operator == "&&" else "&&"
        is_plain = context.random.random() < 0.5
        left, right = (
            build.prefix("!", operand, build.BOOL) if is_plain else opposite(operand)
            for operand in node.operands
        )
        inner = build.binary(left, sign, right, build.BOOL)
    elif not node.is_binary(*COMPARISONS) or (inner := opposite(node)).kind is not Kind.BINARY:
        return None
    return {site: [fitted(build.prefix("!", inner, build.BOOL), site)]}


def _against_zero(site: Site, _: MoveContext) -> Edit | None:
    node = site.node
    zero = build.literal("0")
    if node.is_prefix("!") and node.operand.type.category is Category.INTEGER:
        new = build.binary(node.operand, "==", zero, build.BOOL)
    elif node.is_binary("==") and node.right.literal_text == "0" and node.left.type.is_arithmetic:
        new = build.prefix("!", node.left, build.BOOL)
    elif node.type.category is Category.INTEGER and is_tested(site) and site.around.kind is not Kind.PAREN:
        new = build.binary(node, "!=", zero, build.BOOL)
    else:
        return None
    return {site: [fitted(new, site)]}


MOVES = (
    Move(
        "mirror-comparison",
        "Write b > a for a < b",
        at_one_site([Kind.BINARY], _mirror),
        Example("bool f(int a) { return a < 9; }", "bool f(int a) { return 9 > a; }"),
        Family.WIDE,
    ),
    Move(
        "de-morgan",
        "Write a condition as the negation of its opposite",
        at_one_site([Kind.BINARY], _de_morgan),
        Example("bool f(int a, int b) { return a && b; }", "bool f(int a, int b) { return !(!a || !b); }"),
        Family.WIDE,
    ),
    Move(
        "compare-with-zero",
        "Switch between !n and n == 0, or write n != 0 for n",
        at_one_site([Kind.PREFIX, Kind.BINARY, Kind.NAME, Kind.POSTFIX, Kind.INDEX], _against_zero),
        Example("void f(int &n) { while (n) n /= 2; }", "void f(int &n) { while (n != 0) n /= 2; }"),
        Family.WIDE,
    ),
)
