"""What a piece of code reads and writes, and so whether two pieces may change places.

A variable goes by its name. All that is reached through a pointer or a reference counts as one more variable,
and all input and output as another. A function that is not known may do anything to both.
"""

from collections.abc import Iterable, Set
from typing import NamedTuple

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import LOOPS, Category, Kind, Node, Origin, Role, Type
from np_core.rewrite.queries import library_calls
from np_core.rewrite.queries.syntax import ASSIGNMENTS, STEPS, library_call, may_declare, symbol_of

WORLD = "<world>"
MEMORY = "<memory>"
BREAKS = "<break>"
CONTINUES = "<continue>"
LEAVES = "<leave>"
ANYTHING = "<anything>"
BARRIERS = frozenset({BREAKS, CONTINUES, LEAVES, ANYTHING})

_NONE: frozenset[str] = frozenset()
_IN_MEMORY = frozenset({MEMORY})
_UNKNOWN_CALL = frozenset({MEMORY, WORLD})
_STREAMS = ("cin", "cout", "cerr", "clog", "stdin", "stdout", "stderr", "errno")
_CALLABLE = (Role.FUNCTION, Role.METHOD)
_STORAGE = (Role.VARIABLE, Role.PARAMETER, Role.FIELD, Role.OTHER)
_JUMPS = {"break": BREAKS, "continue": CONTINUES}
_LOOKS_INTO = ("iterator", "_Bit_reference", "string_view", "span<", "reference_wrapper", "(lambda", "&")
_GIVE_AN_OPERAND = (*ASSIGNMENTS, ",")


class Accesses(NamedTuple):
    reads: frozenset[str] = _NONE
    writes: frozenset[str] = _NONE
    escapes: frozenset[str] = _NONE  # the variables that other code may reach afterwards

    def plus(
        self, reads: Set[str] = _NONE, writes: Set[str] = _NONE, escapes: Set[str] = _NONE
    ) -> "Accesses":
        return Accesses(
            _joined(self.reads, reads), _joined(self.writes, writes), _joined(self.escapes, escapes)
        )

    @property
    def touched(self) -> frozenset[str]:
        return self.reads | self.writes


NO_ACCESS = Accesses()


def _joined(names: frozenset[str], more: Set[str]) -> frozenset[str]:
    """Most additions are empty, and then no new set is made."""
    return names.union(more) if more else names


def accesses(node: Node) -> Accesses:
    return node.fact(_accesses) if node.items else NO_ACCESS


def all_accesses(nodes: Iterable[Node]) -> Accesses:
    total = NO_ACCESS
    for node in nodes:
        if node.items and (found := node.fact(_accesses)) is not NO_ACCESS:
            total = found if total is NO_ACCESS else total.plus(*found)
    return total


def only_gives_a_value(expression: Node) -> bool:
    return not accesses(expression).writes


def share_data(one: Accesses, other: Accesses, private: Set[str]) -> bool:
    """`private` has the variables that nothing points to."""
    if not (one.writes.isdisjoint(other.reads) and other.writes.isdisjoint(one.touched)):
        return True
    return _may_reach(one, other, private) or _may_reach(other, one, private)


def keep_their_order(one: Accesses, other: Accesses, private: Set[str]) -> bool:
    is_barred = not (BARRIERS.isdisjoint(one.writes) and BARRIERS.isdisjoint(other.writes))
    return is_barred or share_data(one, other, private)


def _may_reach(one: Accesses, other: Accesses, private: Set[str]) -> bool:
    reached = other.touched if MEMORY in one.writes else other.writes if MEMORY in one.reads else _NONE
    return any(name not in private and name != WORLD and name not in BARRIERS for name in reached)


def private_variables(function: Node) -> frozenset[str]:
    """Those of a function or a lambda that only their own names reach."""
    own = set[str]()
    shared = set(accesses(function.body).escapes)
    for declaration in function.find(Kind.DECLARATION, Kind.PARAMETER):
        for symbol in filter(None, map(symbol_of, declaration.children(Kind.DECLARATOR))):
            is_lasting = declaration.specifiers.has("static", "extern", "thread_local")
            (shared if is_lasting or symbol.type.reference else own).add(symbol.name)
    symbols = {token.symbol for token in function.find(Kind.DECLARED)}
    namesakes = {word.text for word in function.find(Kind.WORD) if word.symbol and word.symbol not in symbols}
    return frozenset(own - shared - namesakes)


def is_indirect(type_: Type) -> bool:
    """Whether a value of this type may stand for something that lies elsewhere."""
    if type_.category is Category.OTHER:
        return (
            type_.reference
            or "*" in type_.spelling
            or any(viewer in type_.spelling for viewer in _LOOKS_INTO)
        )
    return type_.reference or type_.innermost.category in (Category.POINTER, Category.UNKNOWN)


def roots(place: Node) -> frozenset[str]:
    """The variables that an expression names a part of, or points into."""
    kind = place.kind
    if kind is Kind.NAME:
        name = variable_name(place)
        symbol = symbol_of(place)
        is_array_parameter = symbol and symbol.role is Role.PARAMETER and symbol.type.lengths
        if name and (
            not symbol or is_indirect(symbol.type) or is_array_parameter or symbol.role is Role.OTHER
        ):
            return frozenset({name, MEMORY})
        return frozenset({name}) if name else _IN_MEMORY if place.has("this") else _NONE
    if kind in (Kind.INDEX, Kind.MEMBER):
        is_through = place.has("->") or place.base.type.category is Category.POINTER
        return roots(place.base) | _IN_MEMORY if is_through else roots(place.base)
    if kind is Kind.CALL and place.callee.kind is Kind.MEMBER:
        is_known = _is_library_method(place.callee)
        return roots(place.callee) if is_known else roots(place.callee) | _IN_MEMORY
    if place.is_prefix("*"):
        return roots(place.operand) | _IN_MEMORY
    if kind is Kind.BINARY and place.type.is_arithmetic and place.operator not in _GIVE_AN_OPERAND:
        return _NONE
    parts = place.operands[1:] if kind is Kind.CONDITIONAL else place.items[kind is Kind.CALL :]
    is_offset = kind is Kind.BINARY and place.operator in ("+", "-")
    found = (
        roots(part) for part in parts if part.is_expression and not (is_offset and part.type.is_arithmetic)
    )
    return _NONE.union(*found, _IN_MEMORY if kind is Kind.CALL and not library_call(place) else _NONE)


def variable_name(expression: Node) -> str:
    """Of a name that is, or for all we know may be, one of the program's variables."""
    token = expression.name_token if expression.kind is Kind.NAME else None
    if token is None or token.text in KEYWORDS:
        return ""
    if token.symbol is None:
        return "" if token.text.isupper() or token.text in _STREAMS else token.text
    return token.text if token.symbol.origin is not Origin.SYSTEM and token.symbol.role in _STORAGE else ""


def is_stream_operation(node: Node) -> bool:
    return node.is_binary("<<", ">>") and not node.type.is_arithmetic and "bitset" not in node.type.spelling


def _accesses(node: Node) -> Accesses:
    kind = node.kind
    if kind is Kind.NAME:
        return _of_name(node)
    if kind is Kind.CALL:
        return _of_call(node)
    if kind is Kind.BINARY:
        return _of_binary(node)
    found = all_accesses(node.items)
    if kind >= Kind.NAME:
        return _of_expression(node, found)
    if kind is Kind.DECLARATOR:
        return _of_declarator(node, found)
    if kind in (Kind.RETURN, Kind.JUMP):
        return found.plus(writes={_JUMPS.get(node.first.text, LEAVES)})
    if kind is Kind.RANGE_FOR:
        variable = node.head.items[1]
        ranged = node.head.items[-2]
        found = found.plus(roots(ranged), escapes=roots(ranged) if variable.contains("&", "&&") else _NONE)
    if kind in LOOPS or kind is Kind.SWITCH:
        return found._replace(writes=found.writes - {BREAKS, CONTINUES if kind in LOOPS else BREAKS})
    if kind in (Kind.LABELLED, Kind.TRY, Kind.FUNCTION) or (kind is Kind.STATEMENT and may_declare(node)):
        words = _words(node) if kind is not Kind.LABELLED else _NONE
        return found.plus(words, {ANYTHING}, words)
    return found


def _words(node: Node) -> frozenset[str]:
    return frozenset(token.text for token in node.find(Kind.WORD) if token.text not in KEYWORDS)


def _of_name(node: Node) -> Accesses:
    inner = all_accesses(node.items)
    name = variable_name(node)
    symbol = symbol_of(node)
    if name:
        if symbol and "stream<" in symbol.type.spelling:
            return inner.plus({name}, {name, WORLD} if "string" not in symbol.type.spelling else roots(node))
        is_elsewhere = not symbol or symbol.type.reference or symbol.role is Role.OTHER
        return inner.plus({name, MEMORY} if is_elsewhere else {name})
    if node.name in _STREAMS:
        return inner.plus(writes={WORLD})
    is_own_function = symbol and symbol.role in _CALLABLE and symbol.origin is not Origin.SYSTEM
    return inner.plus(writes=_UNKNOWN_CALL) if is_own_function else inner


def _of_binary(node: Node) -> Accesses:
    left = node.left
    operator = node.operator
    right = node.right
    if operator in ASSIGNMENTS:
        kept = _NONE if left.type.is_arithmetic or not is_indirect(left.type) else roots(right)
        return _stored_in(left, operator == "=").plus(*accesses(right)).plus(escapes=kept)
    if not is_stream_operation(node):
        found = all_accesses(node.operands)
        return found.plus(_IN_MEMORY) if operator in (".*", "->*") else found
    operand = _stored_in(right, True, is_input=True) if operator == ">>" else accesses(right)
    is_own = not (right.type.is_arithmetic or right.type.spelling.startswith("std::") or right.type.element)
    is_known = "stream" in left.type.spelling or WORLD in accesses(left).writes
    unknown = _UNKNOWN_CALL if not is_known or (is_own and roots(right)) else _NONE
    return accesses(left).plus(*operand).plus(roots(right) if right.type.is_c_string else _NONE, unknown)


def _stored_in(place: Node, is_whole: bool, is_input: bool = False) -> Accesses:
    name = variable_name(place)
    symbol = symbol_of(place)
    if name and symbol and not symbol.type.reference and symbol.role is not Role.OTHER:
        is_into_memory = is_input and symbol.type.category is Category.POINTER
        if not is_into_memory:
            return Accesses(_NONE if is_whole else frozenset({name}), frozenset({name}))
    return accesses(place).plus(writes=roots(place))


def _of_expression(node: Node, found: Accesses) -> Accesses:
    if node.operator in STEPS:
        return _stored_in(node.operand if node.kind is Kind.PREFIX else node.base, False)
    if node.kind in (Kind.INDEX, Kind.MEMBER) or node.is_prefix("*"):
        is_inserting = node.kind is Kind.INDEX and "map<" in node.base.type.spelling.partition("<")[0] + "<"
        return found.plus(roots(node), roots(node) if is_inserting else _NONE)
    if node.is_prefix("&"):
        return found.plus(escapes=roots(node.operand))
    if node.kind is Kind.LAMBDA:
        own = {token.text for token in node.find(Kind.DECLARED)}
        outer = (found.touched - own) - BARRIERS
        return Accesses(found.reads - own, found.writes - own - BARRIERS, outer | found.escapes)
    if node.kind is Kind.OPAQUE or node.operator in ("delete", "throw", "co_await", "co_yield", "co_return"):
        is_allocation = node.has("new") and not node.contains(Kind.BLOCK)
        words = _NONE if is_allocation else _words(node)
        return found.plus(words, _UNKNOWN_CALL if is_allocation else {*_UNKNOWN_CALL, ANYTHING}, words)
    return found


def _of_declarator(node: Node, found: Accesses) -> Accesses:
    symbol = symbol_of(node)
    if symbol is None:
        return found
    given = (
        roots(value)
        for value in node.initial_value
        if value.is_expression and (symbol.type.reference or not value.type.is_arithmetic)
    )
    kept = _NONE.union(*given) if is_indirect(symbol.type) or _is_own_class(symbol.type) else _NONE
    is_copy = symbol.type.reference or node.has("=") or node.child(Kind.BRACES)
    is_made = _is_own_class(symbol.type.innermost) and not is_copy and symbol.role is Role.VARIABLE
    is_copied = _is_own_class(symbol.type) and not is_indirect(symbol.type) and node.has("=")
    return found.plus(
        writes={symbol.name, *(_UNKNOWN_CALL if is_made else ())}, escapes=_NONE if is_copied else kept
    )


def _is_own_class(type_: Type) -> bool:
    """Or one of the library's that does more than hold values."""
    spelling = type_.spelling
    is_holder = spelling.startswith(("std::", "__")) and not spelling.startswith(library_calls.ACTIVE_CLASSES)
    return type_.category in (Category.OTHER, Category.UNKNOWN) and bool(spelling) and not is_holder


def _is_library_method(member: Node) -> bool:
    symbol = symbol_of(member)
    return symbol is not None and symbol.origin is Origin.SYSTEM


def _of_call(call: Node) -> Accesses:
    callee = call.callee
    given = call.arguments
    if not all(argument.is_expression for argument in given):
        words = _words(call)
        is_measure = callee.has("sizeof", "alignof")
        return NO_ACCESS if is_measure else all_accesses(call.items).plus(words, _UNKNOWN_CALL, words)
    name = library_call(call)
    if callee.kind is Kind.TYPE:
        found = all_accesses(call.items)
        kept = _NONE.union(*(roots(node) for node in given if not node.type.is_arithmetic))
        return found.plus(writes=_UNKNOWN_CALL, escapes=kept) if _is_own_class(call.type) else found
    if callee.kind is Kind.MEMBER and _is_library_method(callee):
        changed = _NONE if callee.name in library_calls.READING_METHODS else roots(callee)
        handed = [node for node in given if callee.name in library_calls.FILLING_METHODS]
        stored = (
            roots(node)
            for node in given
            if changed and not node.type.is_arithmetic and is_indirect(node.type)
        )
        return all_accesses(call.items).plus(
            writes=changed.union(*map(roots, handed)), escapes=_NONE.union(*stored)
        )
    # An address that is handed to a function is taken not to outlive the call.
    found = all_accesses([callee, *(node.operand if node.is_prefix("&") else node for node in given)])
    pointed = _NONE.union(*(roots(node) for node in given if not node.type.is_arithmetic))
    if name in library_calls.PURE:
        return all_accesses(given).plus(pointed)
    if name in library_calls.PRINTING:
        return all_accesses(given).plus(pointed, {WORLD})
    symbol = symbol_of(callee)
    expected = symbol.parameters if symbol and symbol.role in _CALLABLE else ()
    changed = _NONE.union(
        *(roots(node) for at, node in enumerate(given) if _may_change(node, expected[at:], name))
    )
    if name in library_calls.CHANGING or name in library_calls.READING:
        found = found._replace(reads=found.reads - {name, MEMORY} | found.reads & pointed)
        return found.plus(pointed, changed | {WORLD} if name in library_calls.READING else changed)
    return found.plus(pointed, changed | _UNKNOWN_CALL | (roots(callee) if not name else _NONE))


def _may_change(argument: Node, expected: tuple[Type, ...], library_function: str) -> bool:
    if not argument.type.is_arithmetic and (is_indirect(argument.type) or argument.type.lengths):
        return True
    if expected and expected[0].category is not Category.UNKNOWN:
        return expected[0].mutable_reference
    return not (library_function and argument.type.is_arithmetic) or library_function in ("swap", "tie")
