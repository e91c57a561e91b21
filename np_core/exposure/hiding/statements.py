"""Gives statements their usual shape: bodies in braces, and one thing to a statement."""

from collections.abc import Iterator
from itertools import pairwise

from np_core.cpp.tree import LOOPS, Category, Kind, Node, Role
from np_core.exposure.hiding.plan import Hiding
from np_core.habits.as_hidden import is_bare_body
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.rewrite.queries.syntax import grouped, symbol_of


def usual(hiding: Hiding, draft: Draft) -> Iterator[Patch]:
    yield from _braces(draft)
    yield from _commas(draft)
    yield from _empty_statements(draft)
    if not hiding.is_library:
        yield from _split(draft)


def _braces(draft: Draft) -> Iterator[Patch]:
    """Nested bodies that end together make one patch."""
    for end, starts in grouped((end, start) for start, end in _bare_bodies(draft)).items():
        closing = Change(end - 1, end, draft.text[end - 1] + " }" * len(starts))
        yield Patch(draft.text[starts[0] : end], [*(Change(start, start, "{ ") for start in starts), closing])


def _bare_bodies(draft: Draft) -> Iterator[tuple[int, int]]:
    for node in draft.tree.find(Kind.IF, *LOOPS):
        for before, body in pairwise(node.items):
            # In another build, a header's macro may be two statements.
            is_bare = is_bare_body(node, before, body) and not _starts_with_a_macro(body, draft)
            if is_bare and draft.plain_span(before, body) and (span := draft.plain_span(body)):
                yield span


def _starts_with_a_macro(body: Node, draft: Draft) -> bool:
    statements = body.find(Kind.STATEMENT)
    return any(statement.tokens()[0].text in draft.place.headers.bodies for statement in statements)


def _commas(draft: Draft) -> Iterator[Patch]:
    for block in draft.tree.find(Kind.BLOCK):
        for statement in block.statements:
            joined = statement.expression
            changes = []
            while joined and joined.is_binary(",") and (span := draft.plain_span(joined.items[1])):
                # A temporary lives until its statement ends.
                if not any(_is_an_object(call) for call in joined.left.find(Kind.CALL, Kind.BRACES)):
                    changes.append(Change(*span, ";"))
                joined = joined.left
            if changes and (span := draft.plain_span(statement)):
                yield Patch(draft.text[slice(*span)], changes)


def _is_an_object(expression: Node) -> bool:
    is_void = expression.type.spelling == "void"
    return expression.type.category in (Category.OTHER, Category.STRING, Category.UNKNOWN) and not is_void


def _empty_statements(draft: Draft) -> Iterator[Patch]:
    for block in (draft.tree, *draft.tree.find(Kind.BLOCK)):
        for before, statement in pairwise(block.items):
            is_stray = statement.is_empty and before.tokens()[-1].text in ("{", "}", ";")
            if (
                is_stray
                and draft.plain_span(before.tokens()[-1], statement)
                and (span := draft.plain_span(statement))
            ):
                yield Patch(repr(before), [Change(*span)])


def _is_plain(item: Node, draft: Draft) -> bool:
    if item.kind is not Kind.DECLARATION or not item.declarators or not draft.plain_span(item):
        return False
    symbols = [symbol_of(declarator) for declarator in item.declarators]
    are_variables = all(symbol and symbol.role is Role.VARIABLE for symbol in symbols)
    is_deduced = item.specifiers.contains("auto", "decltype", "template", Kind.RECORD, Kind.ENUM, "[", "(")
    is_deduced |= item.specifiers.has("static", "thread_local", "constexpr", "constinit")
    return are_variables and not is_deduced and not item.contains("__attribute__", "extern")


def _split(draft: Draft) -> Iterator[Patch]:
    """Gives each variable a declaration of its own. Not all can be joined, so only this evens people out."""
    for block in (draft.tree, *draft.tree.find(Kind.BLOCK)):
        for item in block.items:
            if not _is_plain(item, draft):
                continue
            type_ = draft.plain_span(item.specifiers)
            commas = [draft.plain_span(comma) for comma in item.items[2:-1:2]]
            if type_ and commas and all(commas):
                text = f"; {draft.text[slice(*type_)]} "
                yield Patch(repr(item), [Change(*span, text) for span in commas if span])
