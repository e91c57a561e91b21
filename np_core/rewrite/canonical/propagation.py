"""Takes out the variables that only carry a value to where it is used, and moves a first value to its use."""

from collections import Counter
from dataclasses import dataclass

from np_core.cpp.tree import Category, Kind, Node, Role, Type
from np_core.rewrite.canonical.conditions import are_alike, as_test, choice
from np_core.rewrite.canonical.constants import number_of
from np_core.rewrite.canonical.digests import digest
from np_core.rewrite.canonical.expressions import converted, simplified
from np_core.rewrite.canonical.inlining import RESULT
from np_core.rewrite.canonical.statements import (
    REPEATING,
    Statements,
    assigned_name,
    bodies,
    head_of,
    inside,
    mentions,
    names_in,
    test_of,
    times_mentioned,
    walk,
    with_bodies,
)
from np_core.rewrite.canonical.substitution import renamed, substituted
from np_core.rewrite.canonical.variables import Locals
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import (
    MEMORY,
    NO_ACCESS,
    WORLD,
    Accesses,
    accesses,
    all_accesses,
    is_stream_operation,
    variable_name,
)
from np_core.rewrite.queries.sites import Refused
from np_core.rewrite.queries.syntax import ASSIGNMENTS, chain, method_name, symbol_of

_MAX_COPIED_TOKENS = 40
_PLACES = (Kind.NAME, Kind.INDEX, Kind.MEMBER)


@dataclass(frozen=True)
class _Value:
    name: str
    expression: Node
    needs: Accesses  # what must not change on its way, and what it does itself
    stores: int = 1


def propagated(statements: Statements, known: Locals) -> Statements:
    return _Propagation(statements, known).within(statements)


class _Propagation:
    def __init__(self, statements: Statements, known: Locals) -> None:
        self._known = known
        self._mentions = mentions(statements)
        self._stores = Counter([name for node in walk(statements) for name in accesses(head_of(node)).writes])

    def within(self, statements: Statements) -> Statements:
        done: list[Node] = []
        rest = list(statements)
        while rest:
            statement = inside(rest.pop(0), self.within)
            try:
                if value := self._value(statement):
                    rest = self._carried(value, statement, rest)
                    continue
            except Refused:
                pass
            if (merged := self._merged(done, statement, rest)) is not None:
                done, rest = merged
            elif (sunk := self._sunk(statement, rest)) is not None:
                rest = sunk
            else:
                done.append(statement)
        return tuple(done)

    def _value(self, statement: Node) -> _Value | None:
        if statement.kind is Kind.DECLARATION:
            return self._declared_value(statement)
        name, expression, stores = _stored(statement)
        variable = self._known.plain.get(name)
        if not variable or not expression or self._stores[name] != stores or name in names_in(expression):
            return None
        type_ = variable.symbol.type
        if variable.spelling == "long long":  # it may have been a `bool`
            type_ = Type(Category.INTEGER, "long long")
        value = converted(expression, type_, variable.written)
        return _Value(name, simplified(value), accesses(value), stores) if value else None

    def _declared_value(self, declaration: Node) -> _Value | None:
        declarator = declaration.declarators[0]
        specifiers = declaration.specifiers
        symbol = symbol_of(declarator)
        given = declarator.initial_value
        if not symbol or symbol.role is not Role.VARIABLE or len(given) != 1 or declarator.has("[", "("):
            return None
        name = symbol.name
        type_ = symbol.type
        if type_.reference and _is_place(given[0]) and type_.category is given[0].type.category:
            needs = _finding(given[0])
            return None if needs.writes else _Value(name, given[0], needs)
        is_lasting = specifiers.has("static", "extern", "thread_local", "volatile")
        if self._stores[name] != 1 or (is_lasting and accesses(given[0]).touched) or type_.mutable_reference:
            return None
        if self._known.lowering.must_end_in_place(declaration) or given[0].kind is Kind.LAMBDA:
            return None
        if name not in self._known.private and not (type_.reference or number_of(given[0])):
            return None
        written = tuple(
            item for item in specifiers.items if item.text not in ("const", "constexpr", "static")
        )
        value = given[0] if specifiers.has("auto") else converted(given[0], type_, written)
        is_converted = value and not type_.is_arithmetic and value.type.category is not type_.category
        return _Value(name, simplified(value), accesses(value)) if value and not is_converted else None

    def _carried(self, value: _Value, statement: Node, rest: list[Node]) -> list[Node]:
        uses = self._mentions[value.name] - value.stores
        expression = value.expression
        if not uses or _is_made_empty(expression):
            raise Refused("not-worth-carrying")
        if uses > 1 and (value.needs.writes or not _may_be_copied(expression)):
            raise Refused("cannot-be-copied")
        end = 0
        found = 0
        while found < uses and end < len(rest):
            found += (
                times_mentioned(value.name, rest[end : end + 1]) if value.name in names_in(rest[end]) else 0
            )
            end += 1
        if found != uses:
            raise Refused("used-elsewhere")
        carried = self._into(tuple(rest[:end]), value)
        for name, count in mentions([expression]).items():
            self._mentions[name] += count * (uses - 1)
        if (
            statement.kind is Kind.DECLARATION and not value.needs.writes
        ):  # a reference brings its stores along
            self._stores.update(list(names_in(expression)) * (self._stores[value.name] - 1))
        return [*carried, *rest[end:]]

    def _is_in_the_way(self, value: _Value, other: Accesses) -> bool:
        known = self._known
        return (known.keep_their_order if value.needs.writes else known.share_data)(value.needs, other)

    def _arranged(self, statements: Statements, value: _Value) -> tuple[Statements, Statements]:
        """Up to the last use and after it, in an order in which nothing spoils the value before."""
        last = max(at for at, node in enumerate(statements) if value.name in names_in(node))
        if not any(self._is_in_the_way(value, accesses(node)) for node in statements[:last]):
            return statements[: last + 1], statements[last + 1 :]
        early = list[Node]()
        final = list[Node]()
        late = list[Node]()
        put_off = NO_ACCESS
        for statement in statements[: last + 1]:
            found = accesses(statement)
            is_use = value.name in names_in(statement)
            must_wait = bool(final or late) and self._known.keep_their_order(put_off, found)
            if not must_wait and not self._is_in_the_way(value, found):
                early.append(statement)
                continue
            if is_use and (must_wait or final):
                raise Refused("value-changes")
            (final if is_use else late).append(statement)
            put_off = put_off.plus(*found)
        if not self._known.may_reorder:
            self._known.is_order_in_the_way = True
            raise Refused("value-changes")
        return (*early, *final), (*late, *statements[last + 1 :])

    def _into(self, statements: Statements, value: _Value) -> Statements:
        if not any(value.name in names_in(statement) for statement in statements):
            return statements
        reached, after = self._arranged(statements, value)
        return (
            *(self._into_one(node, value) if value.name in names_in(node) else node for node in reached),
            *after,
        )

    def _into_one(self, statement: Node, value: _Value) -> Node:
        head = head_of(statement)
        inner = bodies(statement)
        if any(value.name in names_in(node) for body in inner for node in body):
            passed = statement if statement.kind in REPEATING else head
            if value.needs.writes or self._is_in_the_way(value, accesses(passed)):
                raise Refused("value-changes")
            inner = [self._into(body, value) for body in inner]
        if value.name in names_in(head):
            self._require_unspoilt(head, value)
            head = substituted(head, value.name, value.expression)
        return with_bodies(statement, inner, as_test(head) if statement.kind is Kind.IF else head)

    def _require_unspoilt(self, node: Node, value: _Value) -> None:
        """By the other parts of the expression that the value goes into."""
        is_constant = value.needs is NO_ACCESS or not value.needs.touched
        if node.kind is Kind.LAMBDA:
            if not is_constant or any(
                child.kind is Kind.NAME and child.name == value.name for child in node.items
            ):
                raise Refused("is-captured")
        elif node.kind is Kind.STATEMENT and node.expression is None and not is_constant:
            raise Refused("is-captured")
        if is_constant and not node.contains(Kind.LAMBDA):
            return
        for at, item in enumerate(node.items):
            if not item.items or value.name not in names_in(item):
                continue
            is_chosen = at and (node.is_binary("&&", "||") or node.kind is Kind.CONDITIONAL)
            if (is_chosen and value.needs.writes) or self._known.share_data(
                value.needs, self._before(node, at, value)
            ):
                raise Refused("value-changes")
            self._require_unspoilt(item, value)

    def _before(self, node: Node, at: int, value: _Value) -> Accesses:
        """What may be done before the part at this place."""
        if is_stream_operation(node):
            if not at:
                return NO_ACCESS
            is_quiet = self._known.noisy.isdisjoint(names_in(value.expression))
            if node.operator == "<<" and is_quiet and MEMORY in value.needs.writes:
                return all_accesses(chain(node.left, "<<")[1:])
            return accesses(node.left)
        if node.is_binary(*ASSIGNMENTS):
            return NO_ACCESS if at else accesses(node.right)
        if node.is_binary("&&", "||", ",") or node.kind is Kind.CONDITIONAL:
            return accesses(node.first) if at else NO_ACCESS
        if value.name.startswith(RESULT):
            return NO_ACCESS  # the helper's call stood here, in no fixed order with the rest
        others = (item for place, item in enumerate(node.items) if place != at)
        is_call = node.kind is Kind.CALL
        return all_accesses(
            other for other in others if not (is_call and other is node.callee and other.kind is Kind.NAME)
        )

    def _merged(
        self, done: list[Node], statement: Node, rest: list[Node]
    ) -> tuple[list[Node], list[Node]] | None:
        """After `new = old`, where `old` is done with and `new` begins, they are one variable."""
        plain = self._known.plain
        new = assigned_name(statement)
        old = variable_name(statement.first.right) if new in plain else ""
        if old not in plain or old == new or plain[old].spelling != plain[new].spelling:
            return None
        if self._mentions[old] == 2 and done and assigned_name(done[-1]) == old:
            return done[:-1], [
                build.statement(build.assignment(statement.first.left, done[-1].first.right)),
                *rest,
            ]
        if (
            times_mentioned(old, done) + 1 != self._mentions[old]
            or times_mentioned(new, rest) + 1 != self._mentions[new]
        ):
            return None
        self._mentions[old] += self._mentions[new] - 2
        self._stores[old] += self._stores[new]
        return done, [renamed(node, {new: plain[old].symbol}) for node in rest]

    def _sunk(self, statement: Node, rest: list[Node]) -> list[Node] | None:
        """A variable that only one branch uses starts there."""
        is_declared = statement.kind is Kind.DECLARATION and not self._known.lowering.must_end_in_place(
            statement
        )
        name = statement.declarators[0].name if is_declared else assigned_name(statement)
        found = accesses(statement)
        if found.writes != {name} or name not in (self._known.own if is_declared else self._known.plain):
            return None
        user = next((later for later in rest if name in names_in(later)), None)
        if user is None or user.kind is not Kind.IF or name in found.reads:
            return None
        inner = bodies(user)
        value = _Value(name, statement, Accesses(found.reads))
        side = next(
            (
                at
                for at, statements in enumerate(inner)
                if times_mentioned(name, statements) + 1 == self._mentions[name]
            ),
            None,
        )
        if side is None or self._is_in_the_way(value, accesses(test_of(user))):
            return None
        at = rest.index(user)
        try:
            reached, after = self._arranged(tuple(rest[: at + 1]), value)
        except Refused:
            return None
        inner[side] = (statement, *inner[side])
        return [
            *(with_bodies(user, inner) if node is user else node for node in reached),
            *after,
            *rest[at + 1 :],
        ]


def _stored(statement: Node) -> tuple[str, Node | None, int]:
    """The variable that a statement does nothing but set, its value, and the number of stores."""
    if statement.kind is not Kind.IF:
        name = assigned_name(statement)
        return name, statement.first.right.bare if name else None, 1
    arms = [_stored(body[0]) for body in bodies(statement) if len(body) == 1]
    if len(arms) == 2:
        (name, one, first), (same, other, second) = arms
        if one and other and name == same and are_alike(one, other):
            like = other if number_of(one) or one.type.is_c_string else one
            value = one if digest(one) == digest(other) and not accesses(statement.head).writes else None
            return name, value or choice(test_of(statement), one, other, like), first + second
    return "", None, 0


def _is_place(expression: Node) -> bool:
    if expression.kind in (Kind.INDEX, Kind.MEMBER):
        return _is_place(expression.base.bare)
    return bool(variable_name(expression))


def _finding(place: Node) -> Accesses:
    """What it takes to find a place, whatever is stored there."""
    if place.kind is Kind.NAME:
        return accesses(place) if place.type.category is Category.POINTER else NO_ACCESS
    found = _finding(place.base.bare)
    if place.kind is Kind.INDEX and "map<" in place.base.type.spelling.partition("<")[0] + "<":
        return found.plus(writes={WORLD})
    return found.plus(*accesses(place.subscript)) if place.kind is Kind.INDEX else found


def _is_made_empty(expression: Node) -> bool:
    """A container that is built, and not just copied or converted."""
    if expression.kind is not Kind.CALL or expression.callee.kind is not Kind.TYPE:
        return False
    given = expression.arguments
    is_container = not expression.type.spelling or expression.type.category is Category.STRING
    return is_container and not (len(given) == 1 and given[0].type.is_c_string)


def _may_be_copied(expression: Node) -> bool:
    is_object = expression.type.category in (Category.OTHER, Category.STRING, Category.UNKNOWN)
    is_there = expression.kind in _PLACES or method_name(expression) in ("front", "back", "top", "at")
    if (is_object and not is_there) or expression.contains(Kind.CONDITIONAL):
        return False
    return expression.size <= _MAX_COPIED_TOKENS
