"""What a variable or function is for, and the names that people usually give to such a one."""

import re
from dataclasses import dataclass
from string import digits

from np_core.cpp.literals import number_in
from np_core.cpp.tree import LOOPS, Category, Kind, Node, Role, Symbol
from np_core.habits.name_words import parts_of
from np_core.rewrite.queries.library_names import C_READERS, C_WRITERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import grouped, symbol_of


@dataclass(frozen=True)
class NameRole:
    names: tuple[str, ...]  # the most usual first
    is_certain: bool = False  # enough so that its descriptive names may stand in for another descriptive one


def _role(names: str, is_certain: bool = False) -> NameRole:
    return NameRole(tuple(names.split()), is_certain)


_CASE = _role("t tc test testCase caseNumber currentCase caseIndex", True)
_CASES = _role("t tests cases testCount numTests caseCount totalCases", True)
_COUNTER = _role("i j k l p idx pos step")
_INPUT = _role("n m k q x y a b d p num val value number")
_SUM, _COUNT = _role("sum total acc"), _role("cnt count num counter")
_RESULT = _role("ans res result answer")
_ITERATOR = _role("it iter pos")
_SOLVER = _role("solve process run solveCase runCase", True)
_LIMIT = _role("MAXN MAX_N MAX_SIZE LIMIT CAPACITY", True)
_MODULUS = _role("MOD MODULO MODULUS", True)
_TOLERANCE, _PI = _role("EPS EPSILON TOLERANCE", True), _role("PI", True)
_SEQUENCE, _TABLE = _role("a b v c w arr values items data"), _role("a b g f d grid table matrix")
_OTHER = _role("v a b p q w u item entry other object")
_NONE = _role("")
_BY_CATEGORY = {
    Category.INTEGER: _role("x y z a b c d p q r w v u num val value number"),
    Category.FLOATING: _role("x y d r a b p z w val value amount"),
    Category.BOOL: _role("ok flag found done holds"),
    Category.CHAR: _role("c ch letter symbol"),
    Category.STRING: _role("s str t text word"),
    Category.POINTER: _role("p q ptr"),
}
_BY_CONTAINER = {
    **dict.fromkeys(("vector", "array", "deque", "list"), _SEQUENCE),
    **dict.fromkeys(("map", "unordered_map"), _role("m mp table lookup")),
    **dict.fromkeys(("set", "unordered_set", "multiset"), _role("s st items")),
    **dict.fromkeys(("queue", "priority_queue"), _role("q pq pending")),
    "pair": _role("p q entry"),
    "basic_ifstream": _role("in fin input", True),
    "basic_ofstream": _role("out fout output", True),
}
# Words that mean the same in a name.
_SYNONYMS = tuple(
    tuple(words.split())
    for words in (
        "ans res ret result answer outcome",
        "cnt count counter tally",
        "sum tot total",
        "tmp temp aux",
        "cur curr now current",
        "len length",
        "idx ind index",
        "pos position",
        "val value",
        "num number",
        "str text",
        "arr values items",
        "nxt next following",
        "pre prev previous",
        "vis visited seen",
        "dist dis distance",
        "ok good valid",
        "mid middle",
        "mx maximum",
        "mn minimum",
        "calc compute evaluate",
        "check verify",
        "init setup prepare",
    )
)
_ALL = (_CASE, _CASES, _COUNTER, _INPUT, _SUM, _COUNT, _RESULT, _ITERATOR, _SOLVER, _TABLE, _OTHER)
_CONSTANTS = (_LIMIT, _MODULUS, _TOLERANCE, _PI)
CONVENTIONAL_NAMES = tuple(
    dict.fromkeys(
        [
            name
            for it in (*_ALL, *_CONSTANTS, *_BY_CATEGORY.values(), *_BY_CONTAINER.values())
            for name in it.names
        ]
        + [word for words in _SYNONYMS for word in words]
    )
)
_READERS, _WRITERS = ("cin", "fscanf", *C_READERS), ("cout", "fprintf", *C_WRITERS)
_VAGUE_WORDS = frozenset(
    "case do doit go it main one proc process run sol solution solve task test work".split()  # noqa: SIM905
)
_LIMIT_NAME = re.compile(r"_*(n+|m+|l|m[xn]\w?|sz|lim|\w?_?max_?(\w{0,2}|size))_*", re.IGNORECASE)
_ABOUT_CASES = ("case", "cas", "kase", "test", "tc")


def synonyms_of(name: str) -> list[str]:
    """Those that are no harder to read."""
    words = next((words for words in _SYNONYMS if name.lower() in words), ())
    return [word for word in words if word != name and len(word) >= min(len(name), 5)]


def role_of(symbol: Symbol, site: Site, program: Program) -> NameRole:
    uses = program.fact(_uses).get(symbol, [])
    if symbol.role is Role.FUNCTION:
        return _SOLVER if _solves_a_case(symbol, uses, program) else _NONE
    declaration, type_ = site.parent.parent.node, symbol.type
    if symbol.role is Role.VARIABLE and declaration.specifiers.has("const", "constexpr") and _is_global(site):
        is_bound = any(map(_is_bound, uses))
        is_divisor = any(use.is_right and use.around.operator in ("%", "%=") for use in uses)
        return role_of_constant(
            [it.text for it in site.parent.node.tokens()[1:]],
            is_bound and says_limit(symbol.name),
            is_divisor,
        )
    if type_.category is Category.INTEGER and (role := _role_of_integer(symbol, site, uses, program)):
        return role
    if type_.is_arithmetic and type_.category is not Category.BOOL and (role := _by_use(symbol, uses)):
        return role
    if type_.category is Category.ARRAY:
        is_text = type_.is_c_string
        return _TABLE if len(type_.lengths) > 1 else _BY_CATEGORY[Category.STRING] if is_text else _SEQUENCE
    template = type_.spelling.partition("<")[0].rpartition("::")[2]
    if "iterator" in template:
        return _ITERATOR
    if type_.spelling.startswith("std::vector<std::vector"):
        return _TABLE
    return _BY_CATEGORY.get(type_.category) or _BY_CONTAINER.get(template, _OTHER)


def says_limit(name: str) -> bool:
    """Whether it says no more than that something is the largest."""
    return bool(_LIMIT_NAME.fullmatch(name))


def role_of_constant(value: list[str], is_bound: bool, is_divisor: bool) -> NameRole:
    """By the tokens of its value, and whether it is the size of an array or follows a `%`."""
    numbers = [found.value for text in value if (found := number_in(text))]
    if is_bound:
        return _LIMIT
    if "acos" in value or any(3.14 <= number < 3.1416 for number in numbers):
        return _PI
    if is_divisor and any(number > 1e6 for number in numbers):
        return _MODULUS
    if len(numbers) == 1 and 0 < numbers[0] <= 1e-5:
        return _TOLERANCE
    return _NONE


def _uses(program: Program) -> dict[Symbol, list[Site]]:
    return grouped((it.node.symbol, it.parent) for it in program.find(Kind.WORD) if it.node.symbol)


def _is_global(site: Site) -> bool:
    return site.enclosing(Kind.FUNCTION, Kind.LAMBDA, Kind.RECORD) is None


def _is_bound(use: Site) -> bool:
    declarator = use.enclosing(Kind.DECLARATOR)
    return declarator is not None and declarator.node.has("[") and not declarator.node.has("=")


def _is_in(use: Site, names: tuple[str, ...]) -> bool:
    statement = use.enclosing(Kind.STATEMENT, Kind.HEAD)
    return statement is not None and statement.node.contains(*names)


def _case_loops(program: Program) -> list[Site]:
    """The outermost loops that both read and print, and so take one case of the input in each turn."""
    loops = [it for it in program.find(*LOOPS) if not it.enclosing(*LOOPS)]

    def is_one(loop: Node) -> bool:
        words = {token.text for token in program.reachable_tokens(loop)} | {it.text for it in loop.tokens()}
        return loop.kind is not Kind.DO and _reads_and_prints(words)

    return [loop for loop in loops if is_one(loop.node)]


def _reads_and_prints(words: set[str]) -> bool:
    return not words.isdisjoint((*_READERS, ">>")) and not words.isdisjoint((*_WRITERS, "<<"))


def _role_of_integer(symbol: Symbol, site: Site, uses: list[Site], program: Program) -> NameRole | None:
    is_stepped = any(it.around.operator in ("++", "--") for it in uses)
    is_read = any(_is_in(it, _READERS) and it.around.operator in (">>", "&") for it in uses)
    is_read |= any(
        it.around.operator == ">>" and it.is_right and it.around.type.category is Category.OTHER
        for it in uses
    )
    is_about_cases = len(symbol.name) <= 3 or any(
        part.startswith(_ABOUT_CASES) or part[1:].startswith(_ABOUT_CASES) for part in parts_of(symbol.name)
    )
    for loop in program.fact(_case_loops) if is_about_cases else ():
        if any(token.symbol is symbol for token in loop.node.head.tokens()):
            return _CASES if is_read else _CASE if is_stepped else None
    if is_about_cases and is_stepped and len(symbol.name) > 2 and any(_is_in(it, _WRITERS) for it in uses):
        return _CASE if any(word in symbol.name.lower() for word in _ABOUT_CASES) else None
    if symbol.role is Role.PARAMETER and symbol.name.lower() in _ABOUT_CASES:
        return _CASE
    heads = (it.enclosing(Kind.HEAD) for it in uses if it.around.operator in ("++", "--"))
    if any(head and head.around.kind is Kind.FOR for head in heads):
        return _COUNTER
    return _INPUT if is_read else _COUNT if is_stepped and not _is_result(uses) else None


def _by_use(symbol: Symbol, uses: list[Site]) -> NameRole | None:
    if symbol.role is Role.PARAMETER:
        return None
    if _is_result(uses):
        return _RESULT
    return _SUM if any(it.is_first and it.around.operator == "+=" for it in uses) else None


def _is_result(uses: list[Site]) -> bool:
    """It is worked out, and its last use returns or prints it."""
    is_changed = any(it.is_first and it.around.operator.endswith(("=", "++")) for it in uses)
    return is_changed and (uses[-1].around.kind is Kind.RETURN or _is_in(uses[-1], _WRITERS))


def _solves_a_case(symbol: Symbol, uses: list[Site], program: Program) -> bool:
    """It is called once, in the loop over the cases, and has a name that says no more than that."""
    is_vague = _VAGUE_WORDS.issuperset(part.rstrip(digits) for part in parts_of(symbol.name))
    is_once = len(uses) == 1 and symbol_of(uses[0].node) is symbol
    return is_vague and is_once and any(map(uses[0].is_within, program.fact(_case_loops)))
