"""The names that a file declares, their style, and the renaming of locals."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol
from np_core.habits.habit import Change, FixRequest, Habit, Key, Mark, Patch, Remedy, mark
from np_core.habits.subject import Subject
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.renaming import MEMBER_ACCESS
from np_core.rewrite.moves.free_names import is_free
from np_core.rewrite.queries.program import Program, is_local
from np_core.rewrite.queries.sites import Site

_VARIABLES = (Role.VARIABLE, Role.PARAMETER)
_STYLE = re.compile(
    r"""(?P<underscored>_\w*|\w*_) | (?P<prefixed>[mgs]_\w+|k[A-Z]\w+) | (?P<upper>[A-Z][A-Z0-9_]*)
    | (?P<pascal>[A-Z]\w*) | (?P<camel>[a-z0-9]+[A-Z][A-Za-z0-9]*) | (?P<snake>[a-z0-9]+_\w+)""",
    re.VERBOSE,
)
_STYLE_NAMES = {
    "underscored": "with an underscore at one end",
    "prefixed": "with a prefix such as m_ or k",
    "upper": "in capitals",
    "pascal": "in PascalCase",
    "camel": "in camelCase",
    "snake": "in snake_case",
}
_NOT_CHOSEN = KEYWORDS | {"main", "~"}
_PARTS = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Za-z][a-z]*\d*|\d+")
_COUNTERS = ("i", "j", "k", "l", "idx", "pos", "step", "round")
_INTEGERS = ("n", "m", "k", "x", "y", "t", "a", "b", "c", "d", "num", "cnt", "val", "value", "number")
_PLAIN_NAMES = {
    Category.INTEGER: _INTEGERS,
    Category.FLOATING: ("x", "y", "d", "r", "a", "b", "val", "value", "amount"),
    Category.BOOL: ("ok", "flag", "found", "done", "holds"),
    Category.CHAR: ("c", "ch", "letter", "symbol"),
    Category.STRING: ("s", "str", "t", "text", "word"),
    Category.OTHER: ("v", "a", "b", "p", "q", "w", "u", "item", "entry", "other", "object"),
}
_COMMON_NAMES = dict.fromkeys(name for names in (*_PLAIN_NAMES.values(), _COUNTERS) for name in names)


def _declarations(program: Program) -> dict[Symbol, Site]:
    found: dict[Symbol, Site] = {}
    for site in program.find(Kind.DECLARED):
        symbol = site.node.symbol
        if symbol and symbol.origin is Origin.FILE and site.node.text not in _NOT_CHOSEN:
            found.setdefault(symbol, site)
    return found


def _mark(subject: Subject, symbol: Symbol, site: Site, variant: str, example: str = "") -> Mark:
    tokens = subject.tokens_by_symbol[symbol]
    return mark(site.node, tokens, variant, example, is_fixable=_is_own(symbol, site))


def _spot_names(subject: Subject) -> Iterator[Mark]:
    for symbol, site in subject.program.fact(_declarations).items():
        if symbol.role is not Role.ALIAS:
            yield _mark(subject, symbol, site, site.node.text)


def _is_own(symbol: Symbol, site: Site) -> bool:
    """Whether nothing outside one function can name it."""
    is_inside = symbol.role is Role.PARAMETER or (symbol.role is Role.VARIABLE and is_local(site))
    return is_inside and not symbol.external_linkage


def _style(name: str) -> str | None:
    return found.lastgroup if (found := _STYLE.fullmatch(name)) else None


def _kind(symbol: Symbol, site: Site) -> str | None:
    if symbol.role in (Role.FUNCTION, Role.METHOD):
        return "function"
    if symbol.role is Role.VARIABLE and site.parent.parent.node.specifiers.has("const", "constexpr"):
        return "constant"
    return "variable" if symbol.role in (*_VARIABLES, Role.FIELD) else None


def _spot_style(kind: str, subject: Subject) -> Iterator[Mark]:
    for symbol, site in subject.program.fact(_declarations).items():
        if (style := _style(site.node.text)) and _kind(symbol, site) == kind:
            yield _mark(subject, symbol, site, style, site.node.text)


def _outermost_function(site: Site) -> Site | None:
    functions = [found for found in site.lineage() if found.node.kind in (Kind.FUNCTION, Kind.LAMBDA)]
    return functions[-1] if functions and functions[-1].node.contains(Kind.BLOCK) else None


def _renamings(subject: Subject, choices: Callable[[Symbol, Site], Sequence[str]]) -> Iterator[Patch]:
    """In one function, the locals of one name get the same new name, which no token in it has yet.

    So every name keeps its binding, even where one of them shadows another.
    """
    declarations = subject.program.fact(_declarations)
    groups: defaultdict[tuple[tuple[int, ...], str], list[Symbol]] = defaultdict(list)
    for symbol, site in declarations.items():
        if _is_own(symbol, site) and (function := _outermost_function(site)):
            groups[function.path, symbol.name].append(symbol)
    # A header's macro could name what is declared further out, and the file's own macros take any name.
    local = {symbol for symbols in groups.values() for symbol in symbols}
    reserved = {symbol.name for symbol in declarations if symbol not in local and symbol.used_out_of_sight}
    reserved |= {line.operand for line in subject.directives if line.name == "define"}
    given: set[tuple[tuple[int, ...], str]] = set()
    for (path, name), symbols in groups.items():
        function = _outermost_function(declarations[symbols[0]])
        candidates = [new for symbol in symbols for new in choices(symbol, declarations[symbol])]
        if not function or not candidates or not (uses := _uses(subject, function, name, symbols)):
            continue
        free = (new for new in candidates if new not in reserved and (path, new) not in given)
        new = next((new for new in free if _is_unheard_of(subject, new, function)), None)
        if new:
            given.add((path, new))
            edit: Edit = {site: [Node(site.node.kind, text=new)] for site in uses}
            changes = [Change(*site.node.span, new) for site in uses if site.node.span]
            yield Patch(f"{name} in {path}", changes, edit)


def _is_unheard_of(subject: Subject, name: str, function: Site) -> bool:
    return is_free(name, function) and not _is_mentioned_unseen(subject, name, function)


def _is_mentioned_unseen(subject: Subject, name: str, function: Site) -> bool:
    start, end = function.node.source_span() or (0, 0)
    unseen = subject.unseen_mentions(name)
    # Inactive code may use any macro, and through it any name in a macro's body.
    is_conditional = any(start < line.line[0].start < end for line in subject.directives)
    bodies = {token.start for line in subject.directives if line.name == "define" for token in line.line}
    return any(start <= token.start < end or (is_conditional and token.start in bodies) for token in unseen)


def _uses(subject: Subject, function: Site, name: str, symbols: list[Symbol]) -> list[Site]:
    """Every token to rename, or none if one is out of reach."""
    sites = function.find(name)
    uses = [site for site in sites if site.node.symbol in symbols]
    is_blocked = (
        any(symbol.used_out_of_sight for symbol in symbols)
        or any(site.node.symbol is None and site.neighbour(-1) not in MEMBER_ACCESS for site in sites)
        or not all(subject.is_written(site.node) for site in uses)
        or _is_mentioned_unseen(subject, name, function)
        or name in _passed_to_macros(function.node)
    )
    return [] if is_blocked else uses


def _passed_to_macros(function: Node) -> set[str]:
    """The words given to what may be a header's macro, which could print them or paste them together."""
    words, depth, previous = set(), 0, function
    for token in function.tokens():
        if depth:
            words.add(token.text)
            depth += (token.text == "(") - (token.text == ")")
        elif token.text == "(" and previous.kind is Kind.WORD and previous.symbol is None:
            depth = previous.text not in KEYWORDS and previous.text != "assert"
        previous = token
    return words


def _rename(subject: Subject, request: FixRequest) -> Iterator[Patch]:
    def choices(symbol: Symbol, site: Site) -> list[str]:
        if symbol.name != request.key.variant:
            return []
        is_counter = symbol.type.category is Category.INTEGER and site.enclosing(Kind.HEAD) is not None
        fitting = _COUNTERS if is_counter else _PLAIN_NAMES.get(symbol.type.category)
        return [name for name in request.toward if name in (fitting or _PLAIN_NAMES[Category.OTHER])]

    return _renamings(subject, choices)


def _restyle(subject: Subject, request: FixRequest) -> Iterator[Patch]:
    def choices(symbol: Symbol, site: Site) -> list[str]:
        parts = [part.lower() for part in _PARTS.findall(symbol.name)]
        is_meant = _style(symbol.name) == request.key.variant and _kind(symbol, site) == "variable"
        if not (is_meant and symbol.name.isascii() and parts and parts[0][0].isalpha()):
            return []
        camel = parts[0] + "".join(map(str.capitalize, parts[1:]))
        name = camel if request.toward[0] == "camel" else "_".join(parts)
        return [name] if _style(name) in (None, request.toward[0]) else []

    return _renamings(subject, choices)


def _style_habit(kind: str, example: str, remedy: Remedy | None = None) -> Habit:
    return Habit(
        f"{kind}-style",
        {style: f"{kind.capitalize()}s named {words}" for style, words in _STYLE_NAMES.items()},
        "The standard form keeps names, so their style shows through normalization.",
        partial(_spot_style, kind),
        example,
        may_be_deep=True,
        remedy=remedy,
    )


HABITS = (
    Habit(
        "name",
        "The name {}",
        "People reuse their names, and the standard form keeps them. The fix renames locals only.",
        _spot_names,
        "int f(int tc) { return tc + 1; }",
        may_be_deep=True,
        remedy=Remedy(
            "Give these locals a common name",
            _rename,
            "int f(int n) { return n + 1; }",
            alternatives=tuple(Key("name", name) for name in _COMMON_NAMES),
        ),
    ),
    _style_habit(
        "variable",
        "int f(int RowCount) { return RowCount; }",
        Remedy(
            "Rename these locals in the more common style",
            _restyle,
            "int f(int rowCount) { return rowCount; }",
            alternatives=(Key("variable-style", "camel"), Key("variable-style", "snake")),
        ),
    ),
    _style_habit("function", "void read_input();"),
    _style_habit("constant", "const int kLimit = 9;"),
)
