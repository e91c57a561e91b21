"""Turns an edit to the tree into small changes to the text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind, Node
from np_core.habits.habit import Change, Patch
from np_core.habits.subject import Subject
from np_core.rewrite.edits.edit import Edit


def transcribed(subject: Subject, name: str, edit: Edit) -> Iterator[Patch]:
    """The patch for an edit, unless it would reach into a macro's body."""
    changes: list[Change] = []
    for site, replacement in edit.items():
        new = replacement(site.node) if callable(replacement) else replacement
        if len(new) == 1 and new[0] is site.node:
            continue
        old = site.node.tokens()
        span = site.node.source_span()
        if span is None or not (subject.is_written(old[0]) or (not new and len(old) > 1)):
            return
        kept = [token for node in new for token in node.tokens()]
        changes += _deletions(old, kept, span) or [Change(*span, _printed(subject, site.node, new))]
    yield Patch(name, changes, edit)


def _deletions(old: list[Node], kept: list[Node], span: tuple[int, int]) -> list[Change]:
    """The changes, if the edit only leaves tokens out. A rewrite makes commas and semicolons anew."""
    if not kept:
        return [Change(*span)]
    pending = kept[::-1]
    is_kept = []
    for token in old:
        wanted = pending[-1] if pending else None
        is_kept.append(
            wanted is not None and (wanted is token or (not wanted.span and wanted.text == token.text))
        )
        if is_kept[-1]:
            pending.pop()
    if pending:
        return []
    changes = []
    for stays, places in groupby(range(len(old)), is_kept.__getitem__):
        first, *_ = run = list(places)
        start, end = Node(Kind.OPAQUE, tuple(old[first : run[-1] + 1])).source_span() or span
        following = old[run[-1] + 1].span if run[-1] + 1 < len(old) else None
        if not stays:
            changes.append(Change(start, following[0] if following and following[0] > end else end))
    return changes


def _printed(subject: Subject, old: Node, new: Sequence[Node]) -> str:
    """Expressions that the edit only moves keep their spelling, macros and all."""
    moved = {id(node) for node in old.find(*(kind for kind in Kind if kind >= Kind.NAME))}

    def as_written(node: Node) -> Node:
        if id(node) in moved and (span := node.source_span()):
            return Node(Kind.WORD, text=subject.text[slice(*span)])
        return node.with_items(map(as_written, node.items)) if node.items else node

    return print_tree(Node(Kind.OPAQUE, tuple(map(as_written, new))))
