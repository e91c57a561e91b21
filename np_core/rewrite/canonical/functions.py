"""Runs the passes on each function of a tree."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from np_core.cpp.tree import Category, Kind, Node, Symbol
from np_core.rewrite.budget import Budget, OverBudget, paid_from, spend
from np_core.rewrite.canonical.callbacks import with_callbacks_in_place
from np_core.rewrite.canonical.control import structured
from np_core.rewrite.canonical.dead_code import without_dead_code
from np_core.rewrite.canonical.digests import digest, shape, total_size
from np_core.rewrite.canonical.expressions import simplified
from np_core.rewrite.canonical.flags import without_flags
from np_core.rewrite.canonical.inlining import Helper, Inliner, helper_of, is_helper
from np_core.rewrite.canonical.live_ranges import LiveRanges
from np_core.rewrite.canonical.lowering import Lowering
from np_core.rewrite.canonical.ordering import ordered
from np_core.rewrite.canonical.propagation import propagated
from np_core.rewrite.canonical.raising import raised, with_reads_joined
from np_core.rewrite.canonical.statements import NAMES_PER_STEP, Statements, names_in
from np_core.rewrite.canonical.variables import Locals, redeclared, undeclared
from np_core.rewrite.edits import build
from np_core.rewrite.engine import does_not_settle, run_rules
from np_core.rewrite.queries.accesses import is_indirect
from np_core.rewrite.queries.effects import is_plain_data
from np_core.rewrite.queries.library_calls import PRINTING, READING
from np_core.rewrite.queries.program import Program, stands_alone
from np_core.rewrite.queries.sites import Refused
from np_core.rewrite.queries.syntax import declared_names, grouped, symbol_of
from np_core.rewrite.rule_order import CONTROL_RULES

_MAX_ROUNDS = 16
_OWN_STEPS_PER_TOKEN = 150  # less than a file has, since no helper is inlined
_WITH_BODIES = (Kind.FUNCTION, Kind.LAMBDA)
_NOISY = PRINTING | READING | {"cin", "cout", "cerr"}


def with_helpers_inlined(tree: Node, lowering: Lowering) -> Node:
    reached = _reached_names(tree)
    tree = with_callbacks_in_place(tree, _plain_functions(tree, reached))
    by_symbol = _plain_functions(tree, reached)
    calls = Counter([token.symbol for token in tree.find(Kind.WORD)])
    helpers: dict[Symbol, Helper] = {}
    done: dict[Node, Statements | None] = {}

    def inlined(function: Node) -> Statements | None:
        if function not in done:
            done[function] = None
            for symbol in dict.fromkeys(word.symbol for word in function.body.find(Kind.WORD)):
                if symbol in by_symbol and symbol:
                    body = inlined(by_symbol[symbol])
                    if body is not None and (helper := helper_of(by_symbol[symbol], body, calls[symbol])):
                        helpers[symbol] = helper
            is_generic = function.kind is Kind.FUNCTION and function.first.has("template", "constexpr")
            visible = {} if is_generic else _visible(helpers, function, tree)
            try:
                body = Inliner(lowering, visible).of_function(lowering.body_of(function))
            except Refused:
                return None
            done[function] = tuple(_with_functions(node, partial(of_lambda, visible)) for node in body)
        return done[function]

    def of_lambda(visible: dict[Symbol, Helper], function: Node) -> Statements | None:
        try:
            return Inliner(lowering, visible).of_function(lowering.body_of(function))
        except Refused:
            return None

    return _with_functions(tree, inlined, skip_lambdas=True)


def _plain_functions(tree: Node, reached: dict[str, set[str]]) -> dict[Symbol, Node]:
    defined = (
        function
        for function in tree.children(Kind.FUNCTION)
        if function.body.kind is Kind.BLOCK and is_helper(function)
    )
    return {
        symbol: node
        for node in defined
        if (symbol := symbol_of(node)) and node.name not in reached[node.name]
    }


def _visible(helpers: dict[Symbol, Helper], caller: Node, tree: Node) -> dict[Symbol, Helper]:
    """Less those that need something which is declared after the caller, where that order must stay."""
    spend(len(tree.items) // NAMES_PER_STEP)
    span = caller.source_span() if caller not in tree.items else None
    place = next(
        (
            at
            for at, node in enumerate(tree.items)
            if node is caller or (span and caller in node.find(Kind.FUNCTION))
        ),
        0,
    )
    is_movable = (
        Program(tree).is_whole
        and stands_alone(tree)
        and tree.items[place].name.startswith(("main", "function_"))
    )
    later = set(tree.items[place:])
    if is_movable or later.isdisjoint(helper.definition for helper in helpers.values()):
        return helpers
    earlier = {name for item in tree.items[: place + 1] for name in item.fact(declared_names)}
    outer = {
        name for item in tree.items[place:] if item.kind is not Kind.FUNCTION for name in declared_names(item)
    }
    outer = (outer | {item.name for item in tree.items[place:]}) - earlier
    return {
        symbol: helper
        for symbol, helper in helpers.items()
        if all(outer.isdisjoint(names_in(part)) for part in helper.body)
    }


def _reached_names(tree: Node) -> dict[str, set[str]]:
    """For each function's name, the names in it and in all that it may call."""
    direct = grouped(
        (function.name, names_in(function.body))
        for function in tree.find(Kind.FUNCTION)
        if function.body.kind is Kind.BLOCK
    )
    wanted = _NOISY.union(direct)
    called = {name: wanted.intersection(frozenset().union(*found)) for name, found in direct.items()}
    reached: dict[str, set[str]] = {}
    for name in called:
        found = set[str]()
        waiting = [name]
        while waiting:
            new = called.get(waiting.pop(), frozenset()) - found
            found |= new
            waiting += new
        spend(len(found))
        reached[name] = found
    return reached


def _with_functions(
    node: Node, rewrite: Callable[[Node], Statements | None], skip_lambdas: bool = False
) -> Node:
    """The inner ones first."""
    if not node.contains(*_WITH_BODIES):
        return node
    is_function = node.kind in _WITH_BODIES and node.body.kind is Kind.BLOCK
    if not (is_function and skip_lambdas):
        items = [_with_functions(child, rewrite, skip_lambdas) for child in node.items]
        node = node if items == list(node.items) else node.with_items(items)
    body = rewrite(node) if is_function else None
    return node if body is None else node.with_items([*node.items[:-1], build.block(body)])


class OwnBudgets:
    """Gives each function a budget of its own, so that one which runs out does not hold up the others."""

    def __init__(self) -> None:
        self._given_up: set[Symbol] = set()  # a later turn would only run out again

    def rewritten(self, rewrite: Callable[[Node], Statements | None], function: Node) -> Statements | None:
        """Returns None for a function that must stay as it was."""
        symbol = symbol_of(function)
        if symbol in self._given_up:
            return None
        try:
            with paid_from(Budget(_OWN_STEPS_PER_TOKEN * function.size)):
                return rewrite(function)
        except OverBudget:
            if symbol:
                self._given_up.add(symbol)
            return None


def with_canonical_bodies(tree: Node, lowering: Lowering, budgets: OwnBudgets | None = None) -> Node:
    program = Program(tree)
    reached = _reached_names(tree)
    noisy = _NOISY.union(name for name, found in reached.items() if not found.isdisjoint(_NOISY))

    def is_plain_record(symbol: Symbol) -> bool:
        type_ = symbol.type
        is_own = type_.category is Category.OTHER and not type_.spelling.startswith(("std::", "__"))
        return is_own and is_plain_data(type_, program)

    def canonical(function: Node) -> Statements | None:
        parameters = tuple(parameter.last.name for parameter in function.children(Kind.PARAMETER))
        known = Locals(lowering, is_plain_record, noisy, parameters, own=_own_parameters(function))
        if function.name == "main" and program.is_whole:
            known.own |= _globals_of_main(tree)
        return _canonical(function, known)

    return _with_functions(tree, partial(budgets.rewritten, canonical) if budgets else canonical)


def _own_parameters(function: Node) -> set[str]:
    symbols = filter(None, (symbol_of(parameter.last) for parameter in function.children(Kind.PARAMETER)))
    return {symbol.name for symbol in symbols if not symbol.type.reference and not symbol.type.lengths}


def _globals_of_main(tree: Node) -> set[str]:
    """Those that nothing else mentions."""
    declarations = [
        declaration for declaration in tree.children(Kind.DECLARATION) if len(declaration.items) == 3
    ]
    names = {
        it.name
        for item in declarations
        if (it := symbol_of(item.declarators[0])) and not is_indirect(it.type)
    }
    others = (item for item in tree.items if item.items and item.name != "main")
    return {name for name in names if name.startswith("global_")}.difference(
        word.text for other in others for word in other.find(Kind.WORD)
    )


def _canonical(function: Node, known: Locals) -> Statements:
    try:
        statements = known.lowering.body_of(simplified(function))
    except Refused:
        return run_rules(Node(Kind.HEADER, (function,)), CONTROL_RULES).tree.last.body.statements
    shapes = []
    for _ in range(_MAX_ROUNDS):
        settled, ranges = _with_data_settled(statements, known)
        statements = ordered(structured(settled, known), known)
        shapes.append([*map(shape, statements)])
        # Where a choice needs two copies of a branch, each round gives their variables new names.
        if _digests(statements) == _digests(settled):
            break
        if shapes[-3:] == [shapes[-1]] * 3:
            ranges = LiveRanges(statements, known)
            break
    else:
        raise does_not_settle("the flow of control")
    return raised(redeclared(with_reads_joined(statements), known, ranges.read_unset()))


def _with_data_settled(statements: Statements, known: Locals) -> tuple[Statements, LiveRanges]:
    known.may_reorder = False
    for _ in range(_MAX_ROUNDS):
        spend(total_size(statements))
        statements = without_dead_code(undeclared(statements, known), known)
        ranges = LiveRanges(statements, known)
        known.is_order_in_the_way = False
        before = statements
        statements = without_flags(propagated(ranges.split(), known))
        if _digests(statements) == _digests(before):
            if known.may_reorder or not known.is_order_in_the_way:
                break
            known.may_reorder = True
    else:
        raise does_not_settle("the flow of data")
    return statements, ranges


def _digests(statements: Statements) -> tuple[int, ...]:
    return tuple(map(digest, statements))
