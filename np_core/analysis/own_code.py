"""What of a hand-in counts as the student's work: neither starter code, nor code that is switched off."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping

from np_core.cpp.parsed import Parsed
from np_core.cpp.preprocess import CONDITIONALS, split_directives
from np_core.cpp.tree import ROOTS, Kind, Node
from np_core.features.ngrams import MIN_SHINGLES, shingles
from np_core.habits.habit import Key, Mark
from np_core.rewrite.forms import Form
from np_core.rewrite.normalizer import tree_in
from np_core.system.text import line_ends

_LISTS = (*ROOTS, Kind.MEMBERS, Kind.BLOCK)  # any of whose declarations and statements may be left out
_LONG_BRANCH = 60  # tokens; a few lines for debugging are a habit


class OwnCode:
    """A form is made of the whole file and then cut, since a rule must see every use of a name."""

    def __init__(
        self, parsed: Parsed, starter_lines: Collection[int] = (), is_handed_in: bool = False
    ) -> None:
        self._parsed = parsed
        self._source = parsed.tree
        self._is_handed_in = is_handed_in
        self._line_ends = line_ends(parsed.text).tolist() if is_handed_in or starter_lines else []
        self._left_out = {*starter_lines, *self._inactive_lines()} if is_handed_in else {*starter_lines}
        self.written = parsed.written
        if self._left_out:
            self.written = [token for token in parsed.written if not self._is_set_aside(token.start)]

    def in_form(self, form: Form) -> Node:
        """Gives the whole file in a form. `standard` must be asked for before `strict`.

        It shows whether homework's `main` is a stub. Without that, the uncalled functions are kept.
        """
        whole = tree_in(form, self._source)
        if form is Form.STANDARD and self._is_handed_in and len(shingles(self.tree(whole))) < MIN_SHINGLES:
            self._source = self._source.with_items(item for item in self._source.items if not _is_main(item))
            return tree_in(form, self._source)
        return whole

    def _inactive_lines(self) -> Iterator[int]:
        """Yields those of long stretches, with which old work of one's own could cover for another's."""
        directives = split_directives(self._parsed.written)[1]
        branches = [directive.code_after for directive in directives]
        branches = [code for code in branches if len(code) >= _LONG_BRANCH]
        if not branches or not any(directive.name in CONDITIONALS for directive in directives):
            return
        active = {self._line_at(token.span[0]) for token in self._parsed.tree.tokens() if token.span}
        for code in branches:
            lines = range(self._line_at(code[0].start), self._line_at(code[-1].start) + 1)
            if active.isdisjoint(lines):
                yield from lines

    def tree(self, whole: Node) -> Node:
        if not self._left_out or not whole.items or whole.is_expression:
            return whole
        items = whole.items
        if whole.kind in _LISTS:
            items = tuple(item for item in items if not self._is_left_out(item))
        return whole.with_items(self.tree(item) for item in items)

    def marks(self, whole: Mapping[Key, list[Mark]]) -> Mapping[Key, list[Mark]]:
        if not self._left_out:
            return whole
        own = {
            key: [mark for mark in marks if not self._is_set_aside(mark.start)]
            for key, marks in whole.items()
        }
        return {key: marks for key, marks in own.items() if marks}

    def _is_left_out(self, item: Node) -> bool:
        if item.kind is Kind.PUNCTUATION:
            return False
        starts = [token.span[0] for token in item.tokens() if token.span]
        return bool(starts) and all(map(self._is_set_aside, starts))

    def _is_set_aside(self, offset: int) -> bool:
        return self._line_at(offset) in self._left_out

    def _line_at(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1


def _is_main(item: Node) -> bool:
    return item.kind is Kind.FUNCTION and item.name == "main"
