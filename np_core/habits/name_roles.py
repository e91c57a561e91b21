"""What a variable or function is certainly for, and the names that people usually give to such a one."""

import re
from dataclasses import dataclass
from itertools import chain, pairwise
from string import digits

from np_core.cpp.literals import number_in
from np_core.cpp.tree import LOOPS, Category, Kind, Node, Origin, Role, Symbol
from np_core.habits.name_words import SYNONYMS, parts_of
from np_core.rewrite.queries.library_names import C_READERS, C_WRITERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, STEPS, VARIABLES, grouped, symbol_of

LONGEST_SMALL_PROGRAM = 300  # lines; hiding treats all lone programs up to this alike, whatever their style
_MAY_CHANGE = (*STEPS, "&", ">>")


@dataclass(frozen=True)
class NameRole:
    names: tuple[str, ...]  # the most usual first
    says_all: bool = False  # so that its descriptive names may stand in for another descriptive one
    plainest: str = ""  # what hiding calls it, where the most usual name is also another role's


def _role(names: str, says_all: bool = False, plainest: str = "") -> NameRole:
    return NameRole(tuple(names.split()), says_all, plainest)


_CASE = _role("t tc test testCase caseNumber currentCase caseIndex", True, "test")
_CASES = _role("t tests cases testCount numTests caseCount totalCases", True, "tests")
_COUNTER = _role("i j k idx")
_SUM = _role("sum total acc")
_COUNT = _role("cnt count counter")
_RESULT = _role("result res")
_ANSWER = _role("ans res result answer")
_ITERATOR = _role("it iter")
_SOLVER = _role("solve process run solveCase runCase", True)
_LIMIT = _role("MAXN MAX_N MAX_SIZE LIMIT CAPACITY", True)
_MODULUS = _role("MOD MODULO MODULUS", True)
_TOLERANCE = _role("EPS EPSILON TOLERANCE", True)
_PI = _role("PI", True)
_NONE = _role("")
_STREAMS = {"basic_ifstream": _role("in fin input"), "basic_ofstream": _role("out fout output")}
_ALL = (_CASE, _CASES, _COUNTER, _SUM, _COUNT, _ANSWER, _ITERATOR, _SOLVER, *_STREAMS.values())
_CONSTANTS = (_LIMIT, _MODULUS, _TOLERANCE, _PI)
CONVENTIONAL_NAMES = tuple(
    dict.fromkeys([*(name for role in (*_ALL, *_CONSTANTS) for name in role.names), *chain(*SYNONYMS)])
)
_READERS = ("cin", "fscanf", *C_READERS)
_WRITERS = ("cout", "fprintf", *C_WRITERS)
_VAGUE_WORDS = frozenset(
    "case do doit go it main one proc process run sol solution solve task test work".split()  # noqa: SIM905
)
_LIMIT_NAME = re.compile(r"_*(n+|m+|l|m[xn]\w?|sz|lim|\w?_?max_?(\w{0,2}|size))_*", re.IGNORECASE)
_CASE_LABEL = re.compile(r'"case\W*(%|"$)', re.IGNORECASE)
_ABOUT_CASES = ("case", "cas", "kase", "test", "tc")


def role_of(symbol: Symbol, site: Site, program: Program, is_small_program: bool) -> NameRole:
    """One with no names if it is not certain. Only in a small program can it be one of a contest's roles."""
    uses = program.fact(_uses).get(symbol, [])
    if is_small_program and (role := _role_in_a_contest(symbol, site, uses, program)):
        return role
    if symbol.role is not Role.VARIABLE or _is_global(site):
        return _NONE
    template = symbol.type.spelling.partition("<")[0].rpartition("::")[2]
    if "iterator" in template:
        return _ITERATOR
    if symbol.type.category is Category.INTEGER and _counts_a_loop(site, uses):
        return _NONE if len(symbol.name) == 1 and symbol.name.isalpha() else _COUNTER
    if symbol.type.is_arithmetic and (role := _as_a_tally(site, uses)):
        return role
    return _RESULT if _is_always_returned(symbol, site) else _STREAMS.get(template, _NONE)


def _role_in_a_contest(symbol: Symbol, site: Site, uses: list[Site], program: Program) -> NameRole | None:
    if symbol.role is Role.FUNCTION:
        return _SOLVER if _solves_a_case(symbol, uses, program) else None
    is_variable = symbol.role is Role.VARIABLE
    if is_variable and _is_global(site) and site.parent.around.specifiers.has("const", "constexpr"):
        is_bound = any(map(_is_bound, uses)) and says_limit(symbol.name)
        is_divisor = any(use.is_right and use.around.operator in ("%", "%=") for use in uses)
        return role_of_constant([token.text for token in site.parent.node.tokens()[1:]], is_bound, is_divisor)
    if symbol.type.category is Category.INTEGER and (role := _role_among_cases(symbol, uses, program)):
        return role
    return _ANSWER if is_variable and symbol.type.is_arithmetic and _is_the_answer(uses) else None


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
    return grouped((word.node.symbol, word.parent) for word in program.find(Kind.WORD) if word.node.symbol)


def _is_global(site: Site) -> bool:
    return site.enclosing(Kind.FUNCTION, Kind.LAMBDA, Kind.RECORD) is None


def _is_bound(use: Site) -> bool:
    declarator = use.enclosing(Kind.DECLARATOR)
    return declarator is not None and declarator.node.has("[") and not declarator.node.has("=")


def _is_in(use: Site, names: tuple[str, ...]) -> bool:
    statement = use.enclosing(Kind.STATEMENT, Kind.HEAD)
    return statement is not None and statement.node.contains(*names)


def _case_loops(program: Program) -> list[Site]:
    """The outermost loops of `main` that both read and print, and so take one case in each turn."""
    loops = [site for site in program.main.find(*LOOPS) if not site.enclosing(*LOOPS)] if program.main else []

    def is_one(loop: Node) -> bool:
        words = {token.text for token in program.reachable_tokens(loop)} | {
            token.text for token in loop.tokens()
        }
        return loop.kind in (Kind.FOR, Kind.WHILE) and _reads_and_prints(words)

    return [loop for loop in loops if is_one(loop.node)]


def _reads_and_prints(words: set[str]) -> bool:
    return not words.isdisjoint((*_READERS, ">>")) and not words.isdisjoint((*_WRITERS, "<<"))


def _role_among_cases(symbol: Symbol, uses: list[Site], program: Program) -> NameRole | None:
    """The number of cases is read and then only bounds their loop. A case's own number is only shown."""
    parts = parts_of(symbol.name)
    is_named_so = any(part.startswith(_ABOUT_CASES) or part[1:].startswith(_ABOUT_CASES) for part in parts)
    prints_a_case = program.fact(_prints_a_case)
    heads = [loop.head for loop in program.fact(_case_loops)]
    elsewhere = [use for use in uses if not any(map(use.is_within, heads))]
    is_in_a_head = len(elsewhere) < len(uses)
    if any(map(_is_read, uses)):
        is_likely = is_named_so or prints_a_case or not symbol.name.lower().strip("t")
        is_only_a_bound = all(_is_read(use) or _is_assigned(use) for use in elsewhere)
        return _CASES if is_in_a_head and is_likely and is_only_a_bound else None
    is_stepped = any(use.around.operator in STEPS for use in uses)
    others = (use for use in elsewhere if use.around.operator not in STEPS)
    is_counted_up = is_stepped or symbol.role is Role.PARAMETER
    if is_counted_up and _only_numbers_a_case(uses):
        return _CASE
    is_only_shown = all(_is_in(use, _WRITERS) or use.around.kind is Kind.CALL for use in others)
    if not (is_only_shown and is_counted_up):
        return None
    if is_in_a_head:
        return _CASE if is_named_so or (prints_a_case and len(symbol.name) <= 3) else None
    return _CASE if is_named_so and prints_a_case else None


def _prints_a_case(program: Program) -> bool:
    return any("case" in string.node.text.lower() for string in program.find(Kind.STRING))


def _only_numbers_a_case(uses: list[Site]) -> bool:
    """Says whether it is printed right after the word "Case", and is otherwise only stepped."""
    shown = [use for use in uses if _follows_the_word_case(use)]
    others = [use for use in uses if not _follows_the_word_case(use)]
    is_idle = all(use.around.operator in STEPS and use.parent.around.kind is Kind.STATEMENT for use in others)
    return bool(shown) and is_idle


def _follows_the_word_case(use: Site) -> bool:
    statement = use.enclosing(Kind.STATEMENT)
    tokens = statement.node.tokens() if statement else []
    operands = [token for token in tokens if token.kind is not Kind.PUNCTUATION]
    return any(
        string.kind is Kind.STRING and _CASE_LABEL.match(string.text) and value is use.node.last
        for string, value in pairwise(operands)
    )


def _is_read(use: Site) -> bool:
    if use.around.operator == ">>" and use.is_right:
        return use.around.type.category is Category.OTHER
    return use.around.operator == "&" and _is_in(use, _READERS)


def _counts_a_loop(site: Site, uses: list[Site]) -> bool:
    """Whether the head of a `for` declares it and steps it."""
    head = site.enclosing(Kind.HEAD)
    if head is None or head.around.kind is not Kind.FOR:
        return False
    return any(use.around.operator in STEPS and use.is_within(head) for use in uses)


def _changes(uses: list[Site]) -> list[str]:
    """The operator of each use that may change it."""
    changing = (use for use in uses if use.around.operator in _MAY_CHANGE or _is_assigned(use))
    return [use.around.operator for use in changing]


def _is_assigned(use: Site) -> bool:
    return use.is_first and use.around.is_binary(*ASSIGNMENTS)


def _as_a_tally(site: Site, uses: list[Site]) -> NameRole | None:
    """It starts at nought and only grows."""
    if [node.literal_text for node in site.parent.node.initial_value] != ["0"]:
        return None
    if any(use.around.kind is Kind.INDEX for use in uses):
        return None
    changes = set(_changes(uses))
    return _SUM if changes == {"+="} else _COUNT if changes == {"++"} else None


def _is_always_returned(symbol: Symbol, site: Site) -> bool:
    function = site.enclosing(Kind.FUNCTION, Kind.LAMBDA)
    returned = [node.returned for node in function.node.find(Kind.RETURN)] if function else []
    return bool(returned) and all(
        len(value) == 1 and value[0].kind is Kind.NAME and symbol_of(value[0]) is symbol for value in returned
    )


def _is_the_answer(uses: list[Site]) -> bool:
    """It is worked out over several steps, and its last use prints it as the last value of a line."""
    is_worked_out = any(
        use.enclosing(*LOOPS) for use in uses if _is_assigned(use) or use.around.operator in STEPS
    )
    if not is_worked_out or any(map(_is_read, uses)) or not _is_in(uses[-1], _WRITERS):
        return False
    statement = uses[-1].enclosing(Kind.STATEMENT)
    shown = (
        [word.symbol for word in statement.node.find(Kind.WORD) if _is_own_variable(word)]
        if statement
        else []
    )
    return shown[-1:] == [symbol_of(uses[-1].node)] and uses[-1].around.kind is not Kind.INDEX


def _is_own_variable(word: Node) -> bool:
    return word.symbol is not None and word.symbol.origin is Origin.FILE and word.symbol.role in VARIABLES


def _solves_a_case(symbol: Symbol, uses: list[Site], program: Program) -> bool:
    """It is called once, in the loop over the cases, and has a name that says no more than that."""
    is_vague = _VAGUE_WORDS.issuperset(part.rstrip(digits) for part in parts_of(symbol.name))
    is_once = len(uses) == 1 and symbol_of(uses[0].node) is symbol
    return is_vague and is_once and any(map(uses[0].is_within, program.fact(_case_loops)))
