"""Puts the body of each helper, a function or a lambda, in the place of its calls.

A parameter becomes a variable, and a `return` stores its value and jumps to the end. The later passes take
away whatever of that is needless.
"""

from collections import Counter
from dataclasses import dataclass, replace

from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.conditions import as_test, negated
from np_core.rewrite.canonical.constants import ONE, ZERO
from np_core.rewrite.canonical.digests import total_size
from np_core.rewrite.canonical.expressions import gives_a_type, simplified
from np_core.rewrite.canonical.lowering import Lowering
from np_core.rewrite.canonical.statements import (
    Statements,
    bodies,
    branch,
    copied,
    head_of,
    inside,
    label,
    names_in,
    walk,
    with_bodies,
    with_jumps,
)
from np_core.rewrite.canonical.substitution import substituted
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import edited
from np_core.rewrite.edits.renaming import map_names
from np_core.rewrite.queries.accesses import accesses, is_stream_operation, variable_name
from np_core.rewrite.queries.context import is_conditional
from np_core.rewrite.queries.library_names import C_READERS, C_WRITERS
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import chain, declared_symbols, method_name, symbol_of

RESULT = "result"  # starts the name of each variable that carries a helper's value

_MAX_COPIED_TOKENS = 20_000
_STEPS_PER_COPIED_TOKEN = 8  # the copy is renamed, and the rules then read it too
_STEPS_PER_TOKEN_AROUND = 3  # the expression around a call is respelled without it
_NOT_OF_THE_TYPE = ("static", "inline", "constexpr", "extern", "const")
_TIED_TO_THEIR_FUNCTION = ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "alloca", "...")
_SHARE_A_STREAM = {"<<": ("cout", *C_WRITERS), ">>": ("cin", *C_READERS)}
_SPELLED = {Category.STRING: "string", Category.BOOL: "bool", Category.CHAR: "char"}


@dataclass(frozen=True)
class Helper:
    definition: Node  # a function or a lambda
    body: Statements
    written: tuple[Node, ...] | None  # the type of its value; None if that is deduced

    @property
    def parameters(self) -> list[Node]:
        found = self.definition.children(Kind.PARAMETER)
        return [node for node in found if len(node.items) > 1 or not node.specifiers.has("void")]


def helper_of(definition: Node, body: Statements, calls: int) -> Helper | None:
    """None for one that cannot be copied to so many places."""
    items = definition.items
    if definition.contains(*_TIED_TO_THEIR_FUNCTION) or definition.has("mutable", "<"):
        return None
    if any(parameter.specifiers.has("auto") for parameter in definition.children(Kind.PARAMETER)):
        return None
    is_single = definition.contains("static", Kind.RECORD, Kind.ENUM) and definition.body.contains(
        "static", Kind.RECORD, Kind.ENUM
    )
    if calls > 1 and (is_single or calls * total_size(body) > _MAX_COPIED_TOKENS):
        return None
    arrow = next((at for at, item in enumerate(items) if item.text == "->"), None)
    written = items[arrow + 1 : -1] if arrow else items[0].items
    if any(token.text in ("&", "&&", "decltype") for token in written):
        return None
    is_pointer = any(token.text == "*" for token in written)
    kept = tuple(
        node for node in written if node.text not in _NOT_OF_THE_TYPE or (node.text == "const" and is_pointer)
    )
    return Helper(definition, body, kept if kept and kept[0].text != "auto" else None)


class Inliner:
    """Works on one function's statements. The bodies of its helpers hold no calls of helpers."""

    def __init__(self, lowering: Lowering, helpers: dict[Symbol, Helper]) -> None:
        self._lowering = lowering
        self._helpers = helpers
        self._lambdas: dict[str, Helper] = {}
        self._declined: set[Node] = set()

    def of_function(self, statements: Statements) -> Statements:
        declarators = (node.declarators[0] for node in walk(statements) if node.kind is Kind.DECLARATION)
        if not any(statement.contains(Kind.LAMBDA) for statement in statements):
            return self._all(statements)
        whole = build.block(statements)
        calls = Counter(variable_name(call.callee) for call in whole.find(Kind.CALL))
        changed = Counter(name for node in walk(statements) for name in accesses(head_of(node)).writes)
        for declarator in declarators:
            (value, *_) = declarator.initial_value or [ZERO]
            name = declarator.name
            is_only_called = len(list(whole.find(name))) == calls[name] + 1 and not value.contains(name)
            if value.kind is Kind.LAMBDA and is_only_called and not _copies_changing(value, changed):
                self._learn(name, value, calls[name])
        return self._without_lambdas(self._all(statements))

    def _without_lambdas(self, statements: Statements) -> Statements:
        """Those that have gone into all their calls."""

        def visit(statements: Statements) -> Statements:
            kept: Statements = ()
            for statement in reversed(statements):
                name = statement.declarators[0].name if statement.kind is Kind.DECLARATION else ""
                if name not in self._lambdas or any(name in names_in(later) for later in kept):
                    kept = (inside(statement, visit), *kept)
            return kept

        return visit(statements)

    def _learn(self, name: str, definition: Node, calls: int) -> Helper | None:
        try:
            inner = Inliner(self._lowering, self._helpers)
            inner._lambdas = self._lambdas
            helper = helper_of(definition, inner.of_function(self._lowering.body_of(definition)), calls)
        except Refused:
            return None
        if helper and name:
            self._lambdas[name] = helper
        return helper

    def _all(self, statements: Statements) -> Statements:
        return tuple(new for statement in statements for new in self._inlined(statement))

    def _inlined(self, statement: Node) -> Statements:
        head = head_of(statement)
        call = self._first_call(Site(build.head(head)).inner)
        if call is None:
            return (with_bodies(statement, [self._all(body) for body in bodies(statement)]),)
        try:
            before, after = self._hoisted(call, statement)
        except Refused:
            self._declined.add(call.node)
            return self._inlined(statement)
        return (*before, *self._all(after))

    def _first_call(self, site: Site) -> Site | None:
        spend(1)
        node = site.node
        if node.kind in (Kind.LAMBDA, Kind.SPECIFIERS, Kind.TYPE) or not node.contains(Kind.CALL):
            return None
        if node.is_prefix("sizeof") or (node.kind is Kind.STATEMENT and node.expression is None):
            return None
        if node.kind is Kind.DECLARATION and node.specifiers.has("static", "constexpr"):
            return None
        if node.kind is Kind.CALL and node not in self._declined and self._helper(node):
            return site
        return next(filter(None, map(self._first_call, site.items)), None)

    def _helper(self, call: Node) -> Helper | None:
        callee = call.callee.bare
        if callee.kind is Kind.LAMBDA:
            return self._learn("", callee, 1)
        symbol = symbol_of(callee) if callee.kind is Kind.NAME else None
        return (self._helpers.get(symbol) or self._lambdas.get(symbol.name)) if symbol else None

    def _hoisted(self, call: Site, statement: Node) -> tuple[Statements, Statements]:
        """Statements that are done, then those that may still call helpers."""
        helper = self._helper(call.node)
        assert helper
        root = [*call.lineage()][-1]
        spend(_STEPS_PER_TOKEN_AROUND * root.node.size)

        def rest(site: Site, value: Node) -> Node:
            head = simplified(edited(root.node, {site: [build.paren(value)]})).inner
            return with_bodies(
                statement, bodies(statement), as_test(head) if statement.kind is Kind.IF else head
            )

        if choices := [site.parent for site in call.lineage() if is_conditional(site)]:
            before, value = self._chosen(choices[-1].node)
            return (), (*before, rest(choices[-1], value))
        if statement.expression and (parts := _split_stream(statement.expression, call, helper)):
            return (), parts
        bindings, body = self._copy(helper, call.node.arguments)
        if statement.kind is Kind.RETURN and call.node.type.spelling == "void":
            return (), (build.statement(call.node), build.return_statement())
        body, result = self._returning(body, helper, call.node, statement.expression is call.node)
        inlined = self._lowering.scoped((*self._all(bindings), *body[bool(result) :]))
        if result and result.first.text.startswith(RESULT):
            return (body[0], *inlined), (rest(call, result),)
        if result and inlined[0].kind is Kind.BLOCK:
            raise Refused("value-cannot-be-carried")
        return inlined, (rest(call, result),) if result else ()

    def _chosen(self, choice: Node) -> tuple[Statements, Node]:
        """An `&&`, `||` or `?:` as branches that set a variable."""
        if choice.is_binary("||"):
            statements, opposite = self._chosen(negated(choice))
            return statements, negated(opposite)
        type_ = choice.type if choice.kind is Kind.CONDITIONAL else build.BOOL
        symbol = build.variable(self._lowering.fresh(RESULT), type_)

        def stored(value: Node) -> Statements:
            return (build.statement(build.assignment(build.name(symbol), value.bare)),)

        def decided(test: Node, then: Statements, otherwise: Statements) -> Statements:
            if (test := as_test(test)).is_binary("&&"):
                return decided(test.left, decided(test.right, then, otherwise), otherwise)
            if test.is_binary("||"):
                return decided(test.left, then, decided(test.right, then, otherwise))
            return copied((branch(test, then, otherwise),))

        test, *arms = choice.operands if choice.kind is Kind.CONDITIONAL else (choice, ONE, ZERO)
        declaration = build.declaration(_spelled(type_), [build.declarator(symbol)])
        return (declaration, *decided(test, *map(stored, arms))), build.name(symbol)

    def _copy(self, helper: Helper, given: list[Node]) -> tuple[Statements, Statements]:
        """The declarations of the parameters, and the body, under new names."""
        parameters = helper.parameters
        if len(given) > len(parameters) or not all(argument.is_expression for argument in given):
            raise Refused("arguments-do-not-match")
        whole = build.block([*parameters, *helper.body])
        spend(_STEPS_PER_COPIED_TOKEN * whole.size)
        symbols = {
            declared.name: declared
            for declared in declared_symbols(whole)
            if declared.role in (Role.VARIABLE, Role.PARAMETER)
        }
        own = {name for parameter in parameters for name in names_in(parameter.last)}
        copies = {
            name: replace(declared, name=self._lowering.fresh(name.partition("_")[0]), role=Role.VARIABLE)
            if name in own or declared.role is Role.VARIABLE
            else replace(declared, name=self._lowering.fresh("parameter"))
            for name, declared in symbols.items()
        }
        labels = {node.first.text: self._lowering.fresh("end") for node in whole.find(Kind.LABELLED)}

        def rename(token: Node, before: str) -> Node:
            if token.text in copies:
                return Node(
                    token.kind, text=copies[token.text].name, symbol=copies[token.text], span=token.span
                )
            return (
                build.token(labels[token.text]) if token.text in labels and before in ("goto", "") else token
            )

        statements = map_names(whole, rename).statements
        body = build.block(statements[len(parameters) :])
        bindings = []
        for at, parameter in enumerate(statements[: len(parameters)]):
            declarator = parameter.child(Kind.DECLARATOR)
            values = given[at : at + 1] or _default_value(declarator)
            if len(values) != 1:
                raise Refused("arguments-do-not-match")
            symbol = symbol_of(declarator) if declarator else None
            if declarator is None or symbol is None:
                bindings.append(build.statement(values[0]))
            elif _can_stand_in(values[0], symbol, body):
                body = substituted(body, symbol.name, values[0])
            else:
                bindings.append(_binding(parameter, declarator, symbol, values[0], self._lowering.is_c))
        return tuple(bindings), body.statements

    def _returning(
        self, body: Statements, helper: Helper, call: Node, is_discarded: bool
    ) -> tuple[Statements, Node | None]:
        """The body without its returns, and what stands for its value. The first statement declares that."""
        end = self._lowering.fresh("end")
        leave = build.jump("goto", end)
        returns = [node for node in walk(body) if node.kind is Kind.RETURN]
        if not all(value.is_expression for node in returns for value in node.returned):
            raise Refused("value-cannot-be-carried")
        if is_discarded:
            done = with_jumps(body, "return", lambda node: (*map(build.statement, node.returned), leave))
            return ((*done, label(end)) if returns else tuple(done)), None
        if not returns or not all(node.returned for node in returns):
            raise Refused("value-cannot-be-carried")
        type_ = call.type if call.type.category is not Category.UNKNOWN else returns[0].value.type
        is_plain = type_.is_arithmetic or type_.category in (Category.STRING, Category.POINTER)
        if returns == [body[-1]] and not (type_.is_arithmetic or (is_plain and helper.written)):
            symbol = build.variable(self._lowering.fresh("value"), type_)
            declarator = build.declarator(symbol, body[-1].value)
            declaration = build.declaration(helper.written or build.tokens("auto"), [declarator])
            return (build.EMPTY_STATEMENT, *body[:-1], declaration), build.name(symbol)
        if not (is_plain or type_.spelling.startswith("std::")):
            raise Refused("value-cannot-be-carried")
        symbol = build.variable(self._lowering.fresh(RESULT), type_)
        result = build.name(symbol)
        declaration = build.declaration(helper.written or _spelled(type_), [build.declarator(symbol)])
        stored = with_jumps(
            body,
            "return",
            lambda node: (*self._lowering.evaluated(build.assignment(result, node.value)), leave),
        )
        is_straight = returns == [body[-1]]
        return (declaration, *(stored[:-1] if is_straight else (*stored, label(end)))), result


def _default_value(declarator: Node | None) -> list[Node]:
    """For a parameter of a class type, libclang takes the `=` to be part of the value."""
    values = declarator.initial_value if declarator else ()
    return [value.operand if value.is_prefix("=") else value for value in values]


def _spelled(type_: Type) -> tuple[Node, ...]:
    if not type_.is_arithmetic and type_.category is not Category.STRING:
        raise Refused("value-cannot-be-carried")
    return build.tokens(_SPELLED.get(type_.category, type_.spelling))


def _split_stream(expression: Node, call: Site, helper: Helper) -> Statements:
    """`cout << a << f()` prints `a` before `f` prints."""
    is_mixed = any(node.contains(*_SHARE_A_STREAM.get(expression.operator, ())) for node in helper.body)
    if not is_mixed or not is_stream_operation(expression):
        return ()
    stream, *operands = chain(expression, expression.operator)
    at = next((at for at, operand in enumerate(operands) if call.node in operand.find(Kind.CALL)), 0)
    parts = (operands[:at], operands[at:]) if at and stream.kind is Kind.NAME else ()
    return tuple(build.statement(build.joined(stream, expression.operator, part)) for part in parts)


def _copies_changing(definition: Node, changed: Counter[str]) -> bool:
    """Whether a lambda holds its own copy of a variable that is set more than once."""
    captures = definition.items[1 : [item.text for item in definition.items].index("]")]
    pairs = list(zip(["", *(capture.text for capture in captures)], captures, strict=False))
    if any(
        (node.text == "=" and before not in ("", ",")) or node.kind is Kind.DECLARED for before, node in pairs
    ):
        return True
    by_reference = {variable_name(node) for before, node in pairs if before == "&"}
    named = {variable_name(node) for _, node in pairs}
    copied = accesses(definition).reads if captures and captures[0].text == "=" else named
    return any(changed[name] > 2 for name in copied - by_reference if name.startswith(("local", "parameter")))


def _can_stand_in(argument: Node, parameter: Symbol, body: Node) -> bool:
    """Whether the argument means the same place all through the body."""
    type_ = parameter.type
    symbol = symbol_of(argument)
    if type_.reference:
        is_alike = type_.mutable_reference or type_.category is argument.type.category
        return bool(variable_name(argument)) and is_alike
    if gives_a_type(argument, type_):
        return False
    if type_.category not in (Category.ARRAY, Category.POINTER) or any(
        _is_moved(use) for use in Site(body).find(parameter.name)
    ):
        return False
    if argument.is_prefix("&") or method_name(argument) in ("data", "c_str"):
        return bool(variable_name(argument.operand if argument.is_prefix("&") else argument.callee.base))
    is_fixed = symbol is not None and (symbol.type.lengths or not symbol.name.startswith("global"))
    return argument.kind is Kind.LITERAL or bool(variable_name(argument) and is_fixed)


def _is_moved(token: Site) -> bool:
    around = token.parent.around
    return around.operator in ("++", "--", "sizeof", "&") or (
        token.parent.is_first and around.operator[-1:] == "="
    )


def _binding(parameter: Node, declarator: Node, symbol: Symbol, value: Node, is_c: bool) -> Node:
    specifiers = parameter.specifiers.items
    written = declarator.items[: declarator.name_place + 1]
    if declarator.has("[", "("):
        if is_c:
            written = _as_pointer(declarator)
        else:
            specifiers = build.tokens("auto")
            written = (*build.tokens("&" if symbol.type.reference else ""), written[-1])
        if not symbol.type.reference:
            symbol.type = Type(Category.POINTER, f"{symbol.type.spelling} *", symbol.type.element)
    return build.declaration(specifiers, [declarator.with_items([*written, build.token("="), value])])


def _as_pointer(declarator: Node) -> tuple[Node, ...]:
    """`a[][9]` as `(*a)[9]`."""
    at = declarator.name_place
    texts = [item.text for item in declarator.items]
    if texts[at + 1 : at + 2] == [")"]:
        return declarator.items
    if texts[at + 1 : at + 2] != ["["]:
        raise Refused("arguments-do-not-match")
    name = (build.token("*"), declarator.items[at])
    rest = declarator.items[texts.index("]", at) + 1 :]
    return *declarator.items[:at], *((build.token("("), *name, build.token(")")) if rest else name), *rest


def is_helper(function: Node) -> bool:
    symbol = symbol_of(function)
    specifiers = function.child(Kind.SPECIFIERS)
    if not symbol or not specifiers or symbol.role is not Role.FUNCTION or symbol.origin is not Origin.FILE:
        return False
    is_special = function.name in ("main", "operator") or specifiers.has("template", "__attribute__", "[")
    return not is_special and specifiers.last.text != "::"
