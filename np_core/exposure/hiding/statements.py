"""Gives statements their usual shape: bodies in braces, and one thing to a statement."""

from collections.abc import Iterator
from itertools import pairwise

from np_core.cpp.tree import LOOPS, Category, Kind, Node, Role
from np_core.exposure.hiding.plan import JOINED, Hiding
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.rewrite.queries.syntax import grouped, symbol_of, texts


def usual(hiding: Hiding, draft: Draft) -> Iterator[Patch]:
    yield from _braces(draft)
    yield from _commas(draft)
    yield from _empty_statements(draft)
    if not hiding.is_library:
        yield from _split(draft) if hiding.is_habitual(JOINED) else _joined(draft)


def _braces(draft: Draft) -> Iterator[Patch]:
    """Nested bodies that end together make one patch."""
    for end, starts in grouped((end, start) for start, end in _bare_bodies(draft)).items():
        closing = Change(end - 1, end, draft.text[end - 1] + " }" * len(starts))
        yield Patch(draft.text[starts[0] : end], [*(Change(start, start, "{ ") for start in starts), closing])


def _bare_bodies(draft: Draft) -> Iterator[tuple[int, int]]:
    for node in draft.tree.find(Kind.IF, *LOOPS):
        for before, body in pairwise(node.items):
            is_body = before.text in ("else", "do") or (before.kind is Kind.HEAD and node.kind is not Kind.DO)
            is_chained = before.text == "else" and body.kind is Kind.IF
            is_bare = is_body and not is_chained and body.kind is not Kind.BLOCK and not body.is_empty
            # In another build, a header's macro may be two statements.
            is_bare = is_bare and not _starts_with_a_macro(body, draft)
            if is_bare and draft.plain_span(before, body) and (span := draft.plain_span(body)):
                yield span


def _starts_with_a_macro(body: Node, draft: Draft) -> bool:
    statements = body.find(Kind.STATEMENT)
    return any(statement.tokens()[0].text in draft.place.headers.bodies for statement in statements)


def _commas(draft: Draft) -> Iterator[Patch]:
    for block in draft.tree.find(Kind.BLOCK):
        for statement in block.statements:
            joined, changes = statement.expression, []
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


def _declarations(draft: Draft) -> Iterator[list[Node | None]]:
    """For each block, its statements, with None for all but plain declarations of variables."""
    for block in (draft.tree, *draft.tree.find(Kind.BLOCK)):
        yield [item if _is_plain(item, draft) else None for item in block.items]


def _is_plain(item: Node, draft: Draft) -> bool:
    if item.kind is not Kind.DECLARATION or not item.declarators or not draft.plain_span(item):
        return False
    symbols = [symbol_of(it) for it in item.declarators]
    are_variables = all(it and it.role is Role.VARIABLE for it in symbols)
    is_deduced = item.specifiers.contains("auto", "decltype", "template", Kind.RECORD, Kind.ENUM, "[", "(")
    is_deduced |= item.specifiers.has("static", "thread_local", "constexpr", "constinit")
    return are_variables and not is_deduced and not item.contains("__attribute__", "extern")


def _split(draft: Draft) -> Iterator[Patch]:
    for items in _declarations(draft):
        for item in filter(None, items):
            type_, commas = (
                draft.plain_span(item.specifiers),
                [draft.plain_span(it) for it in item.items[2:-1:2]],
            )
            if type_ and commas and all(commas):
                text = f"; {draft.text[slice(*type_)]} "
                yield Patch(repr(item), [Change(*span, text) for span in commas if span])


def _joined(draft: Draft) -> Iterator[Patch]:
    for items in _declarations(draft):
        for first, second in pairwise(items):
            if first and second and texts(first.specifiers) == texts(second.specifiers):
                are_bare = all(len(it.items) == 1 for it in (*first.declarators, *second.declarators))
                span = draft.plain_span(first.last, second.specifiers)
                if are_bare and span and "/" not in draft.text[slice(*span)]:
                    yield Patch(repr(second), [Change(*span, ",")])
