"""Whether evaluating an expression, or making a variable, may do more than give a value.

Each question trusts calls to another degree. `modifies` ignores them, `has_effects` and `modifies_or_calls`
trust none, `is_pure` trusts the library's arithmetic, and `only_reads` also what measures or prints.
"""

from np_core.cpp.lexer import lex
from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.queries.library_names import CONTAINER_HEADERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import (
    ASSIGNMENTS,
    STEPS,
    declared_symbols,
    grouped,
    library_call,
    statements_of,
    symbol_of,
)

_MODIFIERS = (*STEPS, *ASSIGNMENTS, "new", "delete", "throw")
_STREAMS = ("cin", "cout", "cerr")
_READERS = ("printf", "puts", "min", "max", "size", "length", "empty", "c_str", "count", "strlen")
_PURE = frozenset(
    """abs acos asin atan atan2 acosl atanl ceil cos exp floor log log2 log10 make_pair max min pow sin sqrt
    tan""".split()  # noqa: SIM905
)
_PLAIN_CLASSES = tuple(
    f"std::{name}<"
    for name in """array basic_string bitset complex deque list map multimap multiset pair priority_queue
    queue set stack tuple unordered_map unordered_set vector""".split()  # noqa: SIM905
)
_CONTAINERS = ("std::basic_string<", *(f"std::{name}<" for name in CONTAINER_HEADERS))


def modifies(*nodes: Node) -> bool:
    return any(node.contains(*_MODIFIERS) for node in nodes)


def modifies_or_calls(*nodes: Node) -> bool:
    return any(node.contains(Kind.CALL, *_MODIFIERS) for node in nodes)


def has_effects(*nodes: Node) -> bool:
    return any(node.contains(Kind.CALL, Kind.LAMBDA, Kind.BLOCK, *_STREAMS, *_MODIFIERS) for node in nodes)


def is_pure(node: Node) -> bool:
    calls = (
        call
        for call in node.find(Kind.CALL)
        if not call.type.is_arithmetic or call.callee.kind is not Kind.TYPE
    )
    return not node.contains(*_STREAMS, *_MODIFIERS) and all(library_call(call) in _PURE for call in calls)


def only_reads(body: Node) -> bool:
    """Whether a body is one statement that changes no variable, so that an argument may be read late."""
    statements = statements_of(body)
    if len(statements) != 1 or statements[0].kind not in (Kind.STATEMENT, Kind.RETURN):
        return False
    callees = [symbol_of(call.callee) for call in body.find(Kind.CALL) if call.callee.kind is not Kind.TYPE]
    is_reading = body.contains("cin", "scanf", "fscanf", "sscanf", "getline", Kind.LAMBDA) or any(
        found.is_binary(">>") and not found.type.is_arithmetic for found in body.find(Kind.BINARY)
    )
    return not (modifies(body) or is_reading) and all(map(_leaves_variables, callees))


def _leaves_variables(callee: Symbol | None) -> bool:
    if callee is None or callee.origin is not Origin.SYSTEM:
        return False
    takes_values = all(type_.is_arithmetic and not type_.mutable_reference for type_ in callee.parameters)
    return callee.name in _READERS or (takes_values and callee.role is not Role.METHOD)


def is_plain_data(type_: Type, program: Program) -> bool:
    """Whether making and ending a variable of this type runs none of the program's code."""
    element = type_.innermost
    if element.is_arithmetic or element.category in (Category.POINTER, Category.STRING):
        return True
    words = {token.text for token in lex(element.spelling)}
    records = [record for word in words for record in program.fact(_records).get(word, ())]
    is_known = element.spelling.startswith(_PLAIN_CLASSES) or element.spelling in map(_record_name, records)
    return is_known and all(map(_is_plain_record, records))


def _records(program: Program) -> dict[str, list[Node]]:
    return grouped((_record_name(record), record) for record in program.tree.find(Kind.RECORD))


def _record_name(record: Node) -> str:
    return name.text if (name := record.child(Kind.DECLARED)) else ""


def _is_plain_record(record: Node) -> bool:
    """No base, no constructor or destructor, and no member that could have one."""
    symbols = declared_symbols(record.members)
    fields = [symbol.type.innermost for symbol in symbols if symbol.role is Role.FIELD]
    has_constructor = any(symbol.name.lstrip("~") == _record_name(record) for symbol in symbols)
    members = (
        declarator
        for member in record.members.children(Kind.DECLARATION)
        for declarator in member.declarators
    )
    is_special = record.has(":") or has_constructor or any(member.initial_value for member in members)
    return not is_special and all(field.is_arithmetic for field in fields)


def can_be_reordered(declaration: Node) -> bool:
    """Whether it only makes numbers and library containers, from values without effects."""
    types = [symbol.type.innermost for symbol in map(symbol_of, declaration.declarators) if symbol]
    is_known = all(type_.is_arithmetic or type_.spelling.startswith(_CONTAINERS) for type_ in types)
    return is_known and not has_effects(declaration)
