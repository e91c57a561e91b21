"""What GCC warns of and Clang does not. It keeps quiet inside a macro, so expanding one can break a build."""

from collections.abc import Iterator
from itertools import pairwise

from np_core.cpp.tree import Category, Kind, Node
from np_core.habits.draft import Draft
from np_core.rewrite.queries.context import is_tested
from np_core.rewrite.queries.syntax import texts

_GUARDS = (Kind.IF, Kind.FOR, Kind.RANGE_FOR, Kind.WHILE)


def gcc_warnings(draft: Draft) -> set[str]:
    found = {"-Wmisleading-indentation"} if any(statements_after_a_body(draft)) else set()
    for site in draft.program.find(Kind.BINARY, Kind.CONDITIONAL):
        node = site.node
        if len(node.items) < 3 or not draft.is_written(node.items[1]):
            continue
        is_number = node.is_binary("*", "<<") or (
            node.kind is Kind.CONDITIONAL and any(map(_is_large, node.operands[1:]))
        )
        if is_number and node.type.category is Category.INTEGER and is_tested(site):
            found.add("-Wint-in-bool-context")
        if node.is_binary("&&", "||") and (
            texts(node.left.bare) == texts(node.right.bare) or _is_large(node.right)
        ):
            found.add("-Wlogical-op")
        if (
            node.kind is Kind.CONDITIONAL
            and len(node.operands) == 3
            and texts(node.operands[1]) == texts(node.last)
        ):
            found.add("-Wduplicated-branches")
    return found


def statements_after_a_body(draft: Draft) -> Iterator[tuple[Node, Node]]:
    """The first token of a statement whose body has no braces, and of the next one on the same line."""
    for block in draft.tree.find(Kind.BLOCK):
        for guard, following in pairwise(block.statements):
            if guard.kind in _GUARDS and not following.is_empty:
                first, last, next_first = guard.first, guard.tokens()[-1], following.tokens()[0]
                is_plain = last.text == ";" and all(map(draft.is_written, (first, last, next_first)))
                if (
                    is_plain
                    and last.span
                    and next_first.span
                    and "\n" not in draft.text[last.span[1] : next_first.span[0]]
                ):
                    yield first, next_first


def _is_large(value: Node) -> bool:
    return value.literal_text.isdigit() and value.literal_text not in ("0", "1")
