"""A file with several authors, taken function by function: each function, and each person's share."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from np_core.analysis.writers import Writers, main_writer
from np_core.cpp.lexer import Token
from np_core.cpp.parsed import Parsed
from np_core.cpp.printer import join_tokens
from np_core.cpp.tree import Kind, Node
from np_core.features.channels import Channel, Lexical, lexical_features
from np_core.features.extraction import Features, Learner
from np_core.features.ngrams import MIN_SHINGLES, shingles
from np_core.habits.habit import Key, Mark, habit_hashes
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import strict_tree
from np_core.system.arrays import Hashes

_REST = -1  # stands for all that is outside the functions, whose numbers count from 0
_SCOPES = (Kind.NAMESPACE, Kind.RECORD, Kind.MEMBERS, Kind.DECLARATION, Kind.SPECIFIERS, Kind.STATEMENT)


@dataclass(frozen=True)
class Share:
    """All that one person wrote of a file."""

    features: dict[Form, Features]
    shingles: Hashes
    habits: Hashes
    template: Template
    lexical: dict[Lexical, Hashes] = field(default_factory=dict)

    @property
    def channels(self) -> dict[Channel, Features]:
        return dict([*self.features.items(), *self.lexical.items()])


@dataclass(frozen=True)
class Function:
    name: str
    line: int
    end_line: int
    writer: str | None
    features: dict[Form, Features]
    shingles: Hashes


class FunctionSplit:
    """The forms are made of the whole file and then cut, since a rule must see every use of a name."""

    def __init__(
        self, parsed: Parsed, trees: Mapping[Form, Node], learner: Learner, writers: Writers
    ) -> None:
        self._trees = trees
        self._learner = learner
        self._writers = writers
        # The functions that one use of a macro defines have one span, and count as one.
        self._nodes = {span: node for node in _definitions(parsed.tree) if (span := node.source_span())}
        self._spans = sorted(self._nodes)
        self._line_ends = [found.start() for found in re.finditer("\n", parsed.text)]
        self._written: defaultdict[int, list[Token]] = defaultdict(list)
        number = _REST
        for token in reversed(parsed.written):  # a comment goes with the code that follows it
            number = number if token.kind is Kind.COMMENT else self._number_at(token.start)
            self._written[number].append(token)
        self._cuts: dict[Form, tuple[Node, dict[int, list[Node]]]] = {}

    def functions(self, form: Form) -> tuple[Function, ...]:
        """One that the form drops as unused has no features."""
        found = []
        for number, span in enumerate(self._spans):
            first, last = self._lines(span)
            tree = self._excerpt(form, [number])
            features = (
                {form: self._learner.features(form, tree, self._tokens([number]))} if tree.items else {}
            )
            marks = shingles(self._excerpt(Form.STANDARD, [number]))
            writer = main_writer(self._writers[first - 1 : last])
            found.append(Function(_name(self._nodes[span]), first, last, writer, features, marks))
        return tuple(found)

    def features_of(self, person: str, form: Form) -> Features:
        own = self._by_writer[person]
        return self._learner.features(form, self._excerpt(form, own), self._tokens(own))

    def lexical_features_of(self, person: str) -> dict[Lexical, Hashes]:
        return lexical_features(self._tokens(self._by_writer[person]))

    def shares(self, marks: Mapping[Key, list[Mark]]) -> dict[str, Share]:
        """Empty if the file has an owner, and no one else has enough in it to learn from.

        Their features are left for the caller to add, one form at a time.
        """
        numbers = {
            person: own
            for person, own in self._by_writer.items()
            if len(shingles(self._excerpt(Form.STANDARD, own))) >= MIN_SHINGLES
        }
        if set(numbers) <= {main_writer(self._writers)}:
            return {}
        places = {key: {self._number_at(mark.start) for mark in found} for key, found in marks.items()}
        return {
            person: Share(
                {},
                shingles(self._excerpt(Form.STANDARD, own)),
                habit_hashes(key for key, shown in places.items() if not shown.isdisjoint(own)),
                Template.of(self._excerpt(Form.RAW, own)),
            )
            for person, own in numbers.items()
        }

    @cached_property
    def _by_writer(self) -> dict[str, list[int]]:
        lines = {number: self._lines(span) for number, span in enumerate(self._spans)}
        inside = {line for first, last in lines.values() for line in range(first, last + 1)}
        parts = {number: self._writers[first - 1 : last] for number, (first, last) in lines.items()}
        parts[_REST] = tuple(writer for line, writer in enumerate(self._writers, 1) if line not in inside)
        found = defaultdict(list)
        for number, writers in parts.items():
            if person := main_writer(writers):
                found[person].append(number)
        return found

    def _lines(self, span: tuple[int, int]) -> tuple[int, int]:
        return bisect_left(self._line_ends, span[0]) + 1, bisect_left(self._line_ends, span[1]) + 1

    def _number_at(self, offset: int) -> int:
        number = bisect_right(self._spans, offset, key=lambda span: span[0]) - 1
        return number if number >= 0 and offset < self._spans[number][1] else _REST

    def _place(self, tree: Node) -> dict[int, list[Node]]:
        """A rewritten function still has some of its own tokens, and those come first."""
        placed = defaultdict(list)
        for node in _definitions(tree):
            numbers = (self._number_at(token.span[0]) for token in node.tokens() if token.span)
            placed[next((number for number in numbers if number != _REST), _REST)].append(node)
        return placed

    def _excerpt(self, form: Form, numbers: Sequence[int]) -> Node:
        if form not in self._cuts:
            # An inlined helper would count for whoever wrote its caller.
            is_strict = form is Form.STRICT
            tree = strict_tree(self._trees[Form.RAW], keep_helpers=True) if is_strict else self._trees[form]
            self._cuts[form] = tree, self._place(tree)
        tree, placed = self._cuts[form]
        if _REST not in numbers:
            return tree.with_items(node for number in numbers for node in placed.get(number, ()))
        return _without(tree, {node for number in placed.keys() - set(numbers) for node in placed[number]})

    def _tokens(self, numbers: Sequence[int]) -> list[Token]:
        return sorted(
            (token for number in numbers for token in self._written[number]), key=lambda token: token.start
        )


def _definitions(scope: Node) -> Iterator[Node]:
    """The outermost functions with a body. A header's macro, such as `TEST(a, b) {}`, counts as one."""
    for node in scope.items:
        if node.kind in (Kind.FUNCTION, Kind.STATEMENT) and node.child(Kind.BLOCK):
            yield node
        elif node.kind in _SCOPES:
            yield from _definitions(node)


def _without(scope: Node, dropped: Container[Node]) -> Node:
    kept = (node for node in scope.items if node not in dropped)
    return scope.with_items(_without(node, dropped) if node.kind in _SCOPES else node for node in kept)


def _name(definition: Node) -> str:
    """As it is written, with any class before it; for a macro, with its arguments."""
    head = [token for item in definition.items if item.kind is not Kind.BLOCK for token in item.tokens()]
    texts = [token.text for token in head]
    names = [item for item in definition.items if item.kind is Kind.DECLARED]
    if not names:
        return join_tokens(texts)
    start = head.index(names[0])
    is_longer = texts[start] in ("operator", "~") and "(" in texts[start + 2 :]
    stop = texts.index("(", start + 2) if is_longer else start + 1
    while start > 1 and texts[start - 1] == "::" and texts[start - 2].isidentifier():
        start -= 2
    return join_tokens(texts[start:stop])
