"""Gives a variable of its own to each set of stores and reads that belong together.

So it does not show whether one counter served three loops, or each had its own.
"""

from collections.abc import Iterator

from np_core.cpp.tree import Kind, Node, Symbol
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.constants import ONE
from np_core.rewrite.canonical.expressions import simplified
from np_core.rewrite.canonical.statements import (
    NAMES_PER_STEP,
    REPEATING,
    Statements,
    assigned_name,
    bodies,
    branch,
    head_of,
    names_in,
    uncounted_names_in,
    with_bodies,
)
from np_core.rewrite.canonical.substitution import renamed
from np_core.rewrite.canonical.variables import Locals
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import accesses, is_stream_operation, variable_name
from np_core.rewrite.queries.syntax import ASSIGNMENTS, COMPARISONS, STEPS, chain, library_call

_UPDATES = (*ASSIGNMENTS, *STEPS)


class _Store:
    """A store, or a meeting of the ways from several. Those that one read may see are joined."""

    __slots__ = ("joined", "sources")

    def __init__(self, *sources: "_Store") -> None:
        self.sources = list(sources)
        self.joined: _Store | None = None

    @property
    def range(self) -> "_Store":
        """The one store that stands for all that are joined."""
        root = self
        while root.joined is not None:
            root = root.joined
        if root is not self:
            self.joined = root
        return root

    def join(self, other: "_Store") -> None:
        if self.range is not other.range:
            self.range.joined = other.range


_Seen = dict[str, _Store]  # by variable, the store that a read would see


class LiveRanges:
    def __init__(self, statements: Statements, known: Locals) -> None:
        self._statements = statements
        self._known = known
        self._names = frozenset(known.plain).intersection(frozenset().union(*map(names_in, statements)))
        self._start = {name: _Store() for name in self._names}
        self._visits: list[tuple[_Seen, _Seen]] = []  # what each statement reads, and what it sets
        self._jumps: dict[str, list[_Seen]] = {}
        self._flow(statements, dict(self._start))
        waiting = [store for read, _ in self._visits for store in read.values()]
        while waiting:
            store = waiting.pop()
            sources = store.sources
            store.sources = []
            for source in sources:
                source.join(store)
            waiting += sources

    def read_unset(self) -> set[str]:
        reads = (pair for read, _ in self._visits for pair in read.items())
        return {name for name, store in reads if store.range is self._start[name].range}

    def split(self) -> Statements:
        symbols: dict[_Store, Symbol] = {}
        taken: set[str] = set()
        for name, store in (pair for visit in self._visits for part in visit for pair in part.items()):
            if store.range not in symbols:
                symbols[store.range] = (
                    self._known.twin(name) if name in taken else self._known.plain[name].symbol
                )
                taken.add(name)
        if len(symbols) == len(taken):
            return self._statements
        return self._renamed(self._statements, iter(self._visits), symbols)

    def _renamed(
        self, statements: Statements, visits: Iterator[tuple[_Seen, _Seen]], symbols: dict[_Store, Symbol]
    ) -> Statements:
        result = []
        for statement in statements:
            read, stored = (
                {name: symbols[store.range] for name, store in part.items()} for part in next(visits)
            )
            head = head_of(statement)
            both = stored | read
            is_new = any(both[name] is not symbol for name, symbol in stored.items())
            if _overridden(statement) in self._names:
                target, value = statement.then.inner.first.operands
                values = [renamed(build.paren(node), both) for node in (value, target)]
                stores = (
                    [simplified(build.statement(build.assignment(renamed(target, stored), node)))]
                    for node in values
                )
                result.append(branch(renamed(head, both), next(stores), next(stores) if is_new else ()))
                continue
            if is_new:
                target, value = _as_store(head.first)
                new = build.assignment(renamed(target, stored), renamed(build.paren(value), both))
                head = simplified(build.statement(new))
            else:
                head = renamed(head, {name: symbol for name, symbol in both.items() if symbol.name != name})
            inner = [self._renamed(body, visits, symbols) for body in bodies(statement)]
            result.append(with_bodies(statement, inner, head))
        return tuple(result)

    def _flow(self, statements: Statements, seen: _Seen | None) -> _Seen | None:
        """None stands for a place that cannot be reached."""
        for statement in statements:
            kind = statement.kind
            if bodies(statement):  # each way through it has its own table of the variables
                spend(len(self._names) // NAMES_PER_STEP)
            if kind is Kind.LABELLED:
                seen = _met([seen, *self._jumps.pop(statement.first.text, [])])
            is_reached = seen is not None
            seen = dict(self._start) if seen is None else seen
            after: _Seen | None = seen
            if (name := _overridden(statement)) in self._names:
                self._visit(sorted(names_in(statement)), [name], seen)
                seen = seen if is_reached else None
                continue
            self._visit(*head_of(statement).fact(_reads_and_sets), seen)
            if kind is Kind.IF:
                after = _met([self._flow(body, dict(seen)) for body in bodies(statement)])
            elif kind in REPEATING:
                after = self._loop(statement, seen)
            elif kind is Kind.BLOCK:
                after = self._flow(statement.statements, seen)
            elif kind in (Kind.RETURN, Kind.JUMP):
                if kind is Kind.JUMP and is_reached:
                    self._jumps.setdefault(statement.items[-2].text, []).append(seen)
                after = None
            seen = after if is_reached else None
        return seen

    def _loop(self, loop: Node, seen: _Seen) -> _Seen | None:
        outer = {word: self._jumps.pop(word, []) for word in ("break", "continue")}
        meetings = {name: _Store(seen[name]) for name in self._names & accesses(loop).writes}
        start = seen | meetings
        end = self._flow(loop.body.statements, dict(start))
        for again in filter(None, [end, *self._jumps.pop("continue", [])]):
            for name, meeting in meetings.items():
                meeting.sources.append(again[name])
        exits = self._jumps.pop("break", [])
        if loop.kind is Kind.RANGE_FOR:
            exits = [*exits, start]
        self._jumps |= outer
        return _met([*exits])

    def _visit(self, reads: list[str], sets: list[str], seen: _Seen) -> None:
        read = {name: seen[name] for name in reads if name in self._names}
        stored = {name: _Store() for name in sets if name in self._names}
        seen |= stored
        self._visits.append((read, stored))


def _met(ways: list[_Seen | None]) -> _Seen | None:
    met: _Seen | None = None
    for way in (way for way in ways if way is not None):
        met = (
            way
            if met is None
            else met
            | {name: _Store(store, met[name]) for name, store in way.items() if store is not met[name]}
        )
    return met


def _reads_and_sets(head: Node) -> tuple[list[str], list[str]]:
    """A variable that is only changed in part counts as read."""
    expression = head if head.is_expression else head.expression
    if name := assigned_name(head):
        value = head.first.right
        return sorted(uncounted_names_in(value)), [] if name in accesses(value).writes else [name]
    if expression and expression is not head and (name := _updated_number(expression)):
        return sorted(uncounted_names_in(head)), [name]
    sets = _read_into(expression) if expression else []
    return sorted(uncounted_names_in(head).difference(sets)), sets


def _overridden(statement: Node) -> str:
    """The `x` of `if (c) x = a;`, which is `x = c ? a : x`."""
    is_short = statement.kind is Kind.IF and len(statement.then.items) == 3 and len(statement.last.items) == 2
    name = assigned_name(statement.then.inner) if is_short else ""
    return (
        name if name and accesses(statement).writes == {name} and not accesses(statement.head).writes else ""
    )


def _updated_number(expression: Node) -> str:
    if expression.operator not in _UPDATES or not expression.type.is_arithmetic:
        return ""
    target = expression.operand if expression.kind is Kind.PREFIX else expression.first
    name = variable_name(target)
    return "" if expression.kind is Kind.BINARY and name in accesses(expression.right).writes else name


def _as_store(expression: Node) -> tuple[Node, Node]:
    if expression.is_binary("="):
        return expression.left, expression.right
    target = expression.operand if expression.kind is Kind.PREFIX else expression.first
    sign = expression.operator[:-1]
    amount = expression.right if expression.kind is Kind.BINARY else ONE
    type_ = build.INTEGER if target.type.is_arithmetic and amount is ONE else amount.type
    is_real = "double" in target.type.spelling or "float" in target.type.spelling
    return target, build.binary(target, sign, amount, target.type if is_real else type_)


def _read_into(expression: Node) -> list[str]:
    """The variables that surely get a new value from input, before anything looks at them."""
    while (expression := expression.bare).is_binary("&&", "||", *COMPARISONS) or expression.is_prefix("!"):
        expression = expression.operand if expression.kind is Kind.PREFIX else expression.left
    if expression.is_binary(">>") and is_stream_operation(expression):
        targets = chain(expression, ">>")
    elif library_call(expression) in ("getline", "scanf"):
        targets = [
            argument.operand if argument.is_prefix("&") else argument for argument in expression.arguments
        ]
    else:
        return []
    found = []
    earlier = uncounted_names_in(targets[0])
    for target in targets[1:]:
        if (name := variable_name(target)) and name not in earlier and target.type.element is None:
            found.append(name)
        earlier |= uncounted_names_in(target)
    return found
