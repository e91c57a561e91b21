"""Brings a function's body down to the few kinds of statement that the other passes know."""

from collections.abc import Iterable, Iterator
from itertools import count

from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.conditions import as_test, joined_tests, truth_of
from np_core.rewrite.canonical.constants import ONE, number_of
from np_core.rewrite.canonical.digests import digest
from np_core.rewrite.canonical.expressions import simplified
from np_core.rewrite.canonical.statements import (
    BREAK,
    CONTINUE,
    NOTHING,
    Statements,
    always_jumps,
    bodies,
    branch,
    copied,
    endless,
    label,
    reads_of,
    with_jumps,
)
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import edited
from np_core.rewrite.queries.accesses import only_gives_a_value
from np_core.rewrite.queries.library_calls import ACTIVE_CLASSES
from np_core.rewrite.queries.program import stands_alone
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import (
    COMPARISONS,
    STEPS,
    chain,
    declared_symbols,
    may_declare,
    statements_of,
    symbol_of,
)
from np_core.system.languages import Language

_MAX_FALLING_THROUGH = 200  # statements, copied in one `switch`


class Lowering:
    """Serves all the functions of a tree, so that the names which it brings in differ."""

    def __init__(self, tree: Node) -> None:
        self.is_c = tree.language is Language.C
        self._numbers = count(1)
        has_destructors = any(token.symbol for token in tree.find("~"))
        self._ends_have_effects = has_destructors or not stands_alone(tree)

    def fresh(self, stem: str) -> str:
        return f"{stem}__{next(self._numbers)}"

    def body_of(self, function: Node) -> Statements:
        """Refuses code whose flow is not plain to see."""
        body = function.body
        if body.contains(Kind.TRY, Kind.DIRECTIVE, "asm", "__asm__", "co_return", "setjmp"):
            raise Refused("flow-is-hidden")
        if any(symbol.used_out_of_sight for symbol in declared_symbols(function)[1:]):
            raise Refused("flow-is-hidden")
        if _keeps_an_alias(body) or (body.contains("static") and _returns_a_reference(function)):
            raise Refused("flow-is-hidden")
        statements = self._all(body.statements)
        if body.contains("goto"):
            _require_forward_jumps(statements, frozenset())
        return statements

    def must_end_in_place(self, statement: Node) -> bool:
        """Whether it matters where the scope of what this declares ends."""
        if statement.kind is not Kind.DECLARATION:
            return statement.kind is not Kind.LABELLED and may_declare(statement)
        symbols = declared_symbols(statement.specifiers) + [
            symbol_of(declarator) for declarator in statement.declarators
        ]
        return any(
            symbol is None or symbol.role is not Role.VARIABLE or self._has_ending(symbol.type)
            for symbol in symbols
        )

    def _has_ending(self, type_: Type) -> bool:
        element = type_.innermost
        if type_.reference or element.category not in (Category.OTHER, Category.UNKNOWN):
            return False
        is_library = element.spelling.startswith(("std::", "__", "(lambda"))
        return element.spelling.startswith(ACTIVE_CLASSES) or (self._ends_have_effects and not is_library)

    def _all(self, statements: Iterable[Node]) -> Statements:
        return tuple(lowered for statement in statements for lowered in self.lowered(statement))

    def scoped(self, statements: Statements) -> Statements:
        return (build.block(statements),) if any(map(self.must_end_in_place, statements)) else statements

    def _inner(self, body: Node) -> Statements:
        return self.scoped(self._all(body.statements if body.kind is Kind.BLOCK else [body]))

    def lowered(self, statement: Node) -> Iterable[Node]:
        spend(1)
        kind = statement.kind
        if kind is Kind.BLOCK:
            return self._inner(statement)
        if kind is Kind.IF and (loop := _as_while(statement)):
            return self.lowered(loop)
        if kind is Kind.IF and not statement.has("constexpr"):
            otherwise = self._inner(statement.otherwise) if statement.otherwise else ()
            return self.scoped(
                self._tested(statement.head.items[1:-1], self._inner(statement.then), otherwise)
            )
        if kind in (Kind.FOR, Kind.WHILE, Kind.DO):
            return self.scoped(self._loop(statement))
        if kind is Kind.RANGE_FOR and statement.head.items[-3].text == ":":
            return [statement.with_items([*statement.items[:2], build.block(self._inner(statement.body))])]
        if kind is Kind.SWITCH:
            return self.scoped(self._switch(statement))
        if kind is Kind.LABELLED and len(statement.items) == 3 and not statement.has("default"):
            return [label(statement.first.text), *self.lowered(statement.body)]
        if kind is Kind.DECLARATION and not statement.specifiers.contains(Kind.RECORD, Kind.ENUM):
            return [
                build.declaration(statement.specifiers.items, [declarator])
                for declarator in statement.declarators
            ]
        if statement.expression:
            return self.evaluated(statement.expression, statement)
        if kind is Kind.RETURN and len(statement.items) == 3 and statement.value.is_binary(","):
            value = statement.value
            return [*self.evaluated(value.left), *self.lowered(build.return_statement(value.right.bare))]
        if kind in (Kind.RETURN, Kind.JUMP, Kind.DECLARATION, Kind.FUNCTION, Kind.STATEMENT):
            is_hidden = kind is Kind.STATEMENT and (statement.child(Kind.BLOCK) or not statement.has(";"))
            if not is_hidden:
                return [] if statement.is_empty else [statement]
        raise Refused("flow-is-hidden")

    def evaluated(self, expression: Node, statement: Node | None = None) -> Statements:
        """The statements for an expression whose value is not used."""
        expression = expression.bare
        if expression.kind is Kind.OPAQUE and expression.child(Kind.BLOCK):
            raise Refused("flow-is-hidden")
        if expression.is_binary(","):
            return (*self.evaluated(expression.left), *self.evaluated(expression.right))
        if (
            expression.kind is Kind.CAST
            and expression.cast_type.has("void")
            and len(expression.cast_type.items) == 1
        ):
            return self.evaluated(expression.operand)
        if expression.kind is Kind.CALL and [item.text for item in expression.callee.items] == ["void"]:
            return tuple(node for given in expression.arguments for node in self.evaluated(given))
        if expression.is_binary("&&", "||") and expression.type.is_arithmetic:
            arms = self.evaluated(expression.right), ()
            return self._tested([expression.left], *(arms if expression.operator == "&&" else arms[::-1]))
        if expression.kind is Kind.CONDITIONAL:
            return self._tested([expression.first], *map(self.evaluated, expression.operands[1:]))
        if len(targets := reads_of(expression)) > 1:
            return tuple(
                build.statement(build.binary(chain(expression, ">>")[0], ">>", target)) for target in targets
            )
        if expression.is_binary("=") and only_gives_a_value(expression.left):
            value = expression.right.bare
            if value.is_binary(","):
                return (
                    *self.evaluated(value.left),
                    *self.evaluated(build.assignment(expression.left, value.right)),
                )
            if value.is_binary("=") and only_gives_a_value(value.left):
                last = value
                while last.is_binary("="):
                    last = last.right.bare
                stored = last if number_of(last) else value.left
                return (*self.evaluated(value), *self.evaluated(build.assignment(expression.left, stored)))
        return (statement or simplified(build.statement(expression)),)

    def _tested(self, head: Iterable[Node], then: Statements, otherwise: Statements) -> Statements:
        """`head` is what stands in the parentheses of an `if`."""
        *before, test = *head, ONE
        test = before.pop() if before else test
        if test.kind is Kind.DECLARATION and (symbol := symbol_of(test.declarators[0])):
            before = [*before, build.declaration(test.specifiers.items, test.declarators)]
            test = build.name(symbol)
        if not test.is_expression or not all(node.items and node.last.text == ";" for node in before):
            raise Refused("flow-is-hidden")
        started = self._all(before)
        while (test := test.bare).is_binary(",") or (
            test.is_prefix("!") and test.operand.bare.is_binary(",")
        ):
            if test.is_prefix("!"):
                test, then, otherwise = test.operand.bare, otherwise, then
            started = (*started, *self.evaluated(test.left))
            test = test.right
        if test.is_binary("&&", "||") and _has_comma(test):
            second = self._tested([test.right], copied(then), copied(otherwise))
            arms = (second, otherwise) if test.operator == "&&" else (then, second)
            return (*started, *self._tested([test.left], *arms))
        first = root = Site(build.head(test)).inner
        while (
            first.node.is_binary("&&", "||", *COMPARISONS)
            or first.node.is_prefix("!")
            or first.node.kind is Kind.PAREN
        ):
            first = first.left if first.node.kind is Kind.BINARY else first.item(1)
        if first.node.is_prefix(*STEPS) and first.node.operand.kind is Kind.NAME:
            started += self.evaluated(first.node)
            test = simplified(edited(root.around, {first: [first.node.operand]})).inner
        truth = truth_of(test)
        if truth is not None and not any(node.contains(Kind.LABELLED) for node in (*then, *otherwise)):
            return (*started, *(then if truth else otherwise))
        return (*started, branch(as_test(test), then, otherwise))

    def _loop(self, loop: Node) -> Statements:
        if loop.kind is Kind.WHILE and loop.head.inner is ONE:
            return (endless(self._inner(loop.body)),)
        if loop.kind is Kind.WHILE:
            return (endless([*self._tested(loop.head.items[1:-1], (), (BREAK,)), *self._inner(loop.body)]),)
        if loop.kind is Kind.DO:
            if len(loop.items) != 5:
                raise Refused("flow-is-hidden")
            start = NOTHING
            guard = NOTHING
            body = self._inner(loop.items[1])
            step = self._tested(loop.items[3].items[1:-1], (), (BREAK,))
        else:
            head = loop.head
            if len(head.step) > 1 or not all(node.is_expression for node in head.step):
                raise Refused("flow-is-hidden")
            test = [head.test] if head.test.kind is Kind.DECLARATION else head.test.items[:-1]
            start = self._all([head.start])
            guard = self._tested(test, (), (BREAK,))
            body = self._inner(loop.body)
            step = self.evaluated(head.step[0]) if head.step else ()
        return (*start, endless([*guard, *with_jumps(body, "continue", lambda _: (*step, CONTINUE)), *step]))

    def _switch(self, switch: Node) -> Statements:
        chosen = switch.condition
        start = NOTHING
        if chosen is None or switch.body.kind is not Kind.BLOCK:
            raise Refused("flow-is-hidden")
        if not only_gives_a_value(chosen):
            symbol = Symbol(self.fresh("chosen"), Role.VARIABLE, Origin.FILE, build.INTEGER)
            start = (build.declaration(build.tokens("long long"), [build.declarator(symbol, chosen)]),)
            chosen = build.name(symbol)
        cases = list(self._cases(switch.body))
        end = self.fresh("end")
        entries = []
        for at, (values, body) in enumerate(cases):
            for _, following in cases[at + 1 :]:
                if always_jumps(body):
                    break
                if len(body := (*body, *following)) > _MAX_FALLING_THROUGH or any(
                    map(may_declare, following)
                ):
                    raise Refused("body-cannot-be-copied")
                copied(following)
            entries.append((values, with_jumps(body, "break", lambda _: (build.jump("goto", end),))))
        chain = next((body for values, body in entries if None in values), ())
        for values, body in reversed(entries):
            labels = () if None in values else filter(None, values)
            tests = [simplified(build.binary(chosen, "==", value, build.BOOL)) for value in labels]
            test = joined_tests(tests, "||")
            chain = (branch(as_test(test), body, chain),)
        return (*start, *chain, label(end))

    def _cases(self, body: Node) -> Iterator[tuple[list[Node | None], Statements]]:
        """Each run of labels, with None for `default`, and the statements up to the next."""
        values: list[Node | None] = []
        statements: list[Node] = []
        for statement in body.statements:
            while statement.kind is Kind.LABELLED and statement.has("case", "default"):
                if statements:
                    yield values, self._all(statements)
                    values = []
                    statements = []
                if len(statement.items) != 3 + statement.has("case"):
                    raise Refused("flow-is-hidden")
                values.append(statement.items[1] if statement.has("case") else None)
                statement = statement.body
            # A name that is declared between the labels may be used after any of them.
            if not values or may_declare(statement):
                raise Refused("flow-is-hidden")
            statements.append(statement)
        yield values, self._all(statements)


def _has_comma(test: Node) -> bool:
    test = test.operand.bare if test.bare.is_prefix("!") and test.kind is Kind.PREFIX else test.bare
    return test.is_binary(",") or (test.is_binary("&&", "||") and any(map(_has_comma, test.operands)))


def _as_while(guard: Node) -> Node | None:
    """`if (c) do ... while (c);`"""
    loop, *others = statements_of(guard.body) or (guard,)
    if (
        others
        or loop.kind is not Kind.DO
        or len(guard.items) != 3
        or not (guard.condition and loop.condition)
    ):
        return None
    is_same = digest(as_test(guard.condition)) == digest(as_test(loop.condition))
    return build.while_statement(guard.condition, loop.items[1]) if is_same else None


def _require_forward_jumps(statements: Statements, ahead: frozenset[str]) -> None:
    for statement in reversed(statements):
        if statement.kind is Kind.LABELLED:
            ahead |= {statement.first.text}
        elif statement.kind is Kind.JUMP and statement.has("goto") and statement.items[1].text not in ahead:
            raise Refused("jumps-backward")
        for body in bodies(statement):
            _require_forward_jumps(body, ahead)


def _returns_a_reference(function: Node) -> bool:
    symbol = symbol_of(function)
    return symbol is not None and symbol.type.reference


def _keeps_an_alias(body: Node) -> bool:
    """`typedef Outer::Run Run;` is not written out, so no declaration may move above it."""
    aliases = (
        declaration for declaration in body.find(Kind.DECLARATION) if declaration.specifiers.has("typedef")
    )
    return any(
        alias.specifiers.contains(declarator.name) for alias in aliases for declarator in alias.declarators
    )
