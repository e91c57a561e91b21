"""The rule `integer-type`."""

import re
from dataclasses import replace
from functools import partial

from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.retyping import (
    function_of,
    owner,
    require_free_type,
    respell,
)
from np_core.rewrite.queries.binding import FIRST_PARAMETER, deduces_from_a_container
from np_core.rewrite.queries.context import has_whole_arguments, parameter_type
from np_core.rewrite.queries.formats import FORMAT_POSITIONS, Conversion, format_literal, format_pieces
from np_core.rewrite.queries.overloads import has_colliding_overload
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import COMPARISONS, is_library, library_call, symbol_of
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Widens every integer type to `long long`, or `unsigned long long`. `char` and `size_t` stay.

A call such as `max(n, 0)` is given its template argument, since its operands no longer agree, and a `%d`
that remains in a format becomes `%lld`. A type stays where a declaration in another file, a library function,
an overload or a `memset` of its bytes fixes it, and in a file without `main` also in virtual functions and
callbacks. An argument is cast back where it would pick another overload. Lossy: arithmetic that used to
overflow no longer does, and `sizeof` changes.
"""
WORDS = ("int", "long", "short", "signed", "unsigned")
_SIZED = tuple(f"{sign}int{bits}_t" for sign in ("", "u") for bits in (16, 32, 64))
_OTHER_TYPES = ("char", "double", "__int128", "__int64")
_TYPE_WORDS = (*WORDS, *_OTHER_TYPES)
_QUALIFIERS = ("const", "static", "volatile")
_RUN = (*_TYPE_WORDS, *_QUALIFIERS)
_PRINTERS = ("printf", "fprintf", "sprintf", "snprintf")
_PAIR_MEMBERS = {"int", "long", "long long", "double"}
_LATER_PARAMETER = re.compile(r"type-parameter-0-[1-9]")


def _rewrite(site: Site, program: Program) -> Edit | None:
    if site.node.kind is Kind.CALL:
        if library_call(site.node) in _PRINTERS:
            return _widen_format(site)
        return _name_argument(site, program) or _keep_overload(site, program) or _widen_pair(site)
    if site.node.text == "auto":
        return {site: build.tokens("long long")} if _is_deduced_from_literal(site) else None
    run = type_words(site)
    words = [word.node.text for word in run]
    if not run or any(word in _OTHER_TYPES for word in words):
        return None
    if (cast := _cast_to(site.parent.around)) and cast == _needed_type(site.parent.parent, program):
        return None
    declaration = owner(site)
    function = function_of(declaration) if declaration else None
    if function and function.node.name == "main":
        wanted = "int"
    else:
        wanted = "unsigned long long" if any(word.startswith("u") for word in words) else "long long"
    if words == wanted.split():
        return None
    if wanted != "int" and words.count("long") < 2:
        require_free_type(run[0], program)
    return respell(run, build.tokens(wanted))


def type_words(site: Site) -> list[Site]:
    """The tokens that spell one type, if this is the first of them (or, for `std::int32_t`, the last)."""
    if site.node.text in _SIZED:
        start = site.index - 2 * (site.neighbour(-2) == "std")
        named = is_library(site.node) and not site.around.has("using")
        return [site.parent.item(index) for index in range(start, site.index + 1)] if named else []
    items = site.around.items
    start = site.index
    stop = site.index + 1
    while start and items[start - 1].text in _QUALIFIERS:
        start -= 1
    if start and items[start - 1].text in _TYPE_WORDS:
        return []
    while stop < len(items) and items[stop].text in _RUN:
        stop += 1
    return [site.parent.item(at) for at in range(site.index, stop) if items[at].text in _TYPE_WORDS]


def _name_argument(site: Site, program: Program) -> Edit | None:
    """Stop a template from deducing one type from several arguments."""
    callee = site.node.callee
    function = symbol_of(callee)
    if function is None or function.role is not Role.FUNCTION or callee.has("<"):
        return None
    given = site.node.arguments
    if edit := _widen_later_parameters(site, function):
        return edit
    if deduces_from_a_container(function):
        return None
    pairs = zip(given, function.parameters, strict=False)
    sharing = [(argument, expected) for argument, expected in pairs if expected.spelling == FIRST_PARAMETER]
    if len(sharing) > 1 and not all(expected.mutable_reference for _, expected in sharing):
        deduced = sharing[0][0].type
    elif given and given[0].kind is Kind.BRACES and library_call(site.node) in ("min", "max"):
        deduced = site.node.type
    else:
        return None
    spelled = _widened(deduced, site, program)
    if not spelled:
        return None
    return {site.callee: [callee.with_items([*callee.items, build.token("<"), *spelled, build.token(">")])]}


def _widen_later_parameters(call: Site, function: Symbol) -> Edit:
    """Only the first template argument can be given alone, so operands that share another are cast."""
    spellings = [parameter.spelling for parameter in function.parameters if not parameter.mutable_reference]
    pairs = zip(call.arguments, function.parameters, strict=False) if has_whole_arguments(call.node) else ()
    shared = (
        site
        for site, type_ in pairs
        if _LATER_PARAMETER.fullmatch(type_.spelling) and spellings.count(type_.spelling) > 1
    )
    return {
        site: _as_type
        for site in shared
        if site.node.type.category is Category.INTEGER and site.node.kind is not Kind.CAST
    }


def _non_integer_places(program: Program, name: str) -> set[int]:
    places = (place for function in program.overloads(name) for place in enumerate(function.parameters))
    return {at for at, type_ in places if type_.is_arithmetic and type_.category is not Category.INTEGER}


def _keep_overload(site: Site, program: Program) -> Edit | None:
    """`f(1)` fits `f(long long)` no better than `f(double)`, so the argument is widened too."""
    function = symbol_of(site.node.callee)
    overloads = program.overloads(function.name) if function and function.origin is Origin.FILE else ()
    if function is None or not overloads or not has_whole_arguments(site.node):
        return None
    if has_colliding_overload(function, program):
        narrow = ((given, spelled) for given in site.arguments if (spelled := _needed_type(given, program)))
        return {
            given: partial(_as_type, spelled=spelled)
            for given, spelled in narrow
            if _cast_to(given.node) != spelled
        }
    edit: Edit = {}
    for at, (argument, expected) in enumerate(zip(site.node.arguments, function.parameters, strict=False)):
        is_contested = at in program.fact(_non_integer_places, function.name)
        is_widened = argument.kind in (Kind.CAST, Kind.NAME) or expected.mutable_reference
        if is_contested and expected.category is Category.INTEGER and not is_widened:
            edit[site.arguments[at]] = _as_type
    return edit


def _needed_type(argument: Site, program: Program) -> str | None:
    """A widened argument would pick a wider overload, or fit the narrow ones equally badly."""
    expected = parameter_type(argument)
    if expected is None or expected.category is not Category.INTEGER or expected.mutable_reference:
        return None
    function = symbol_of(argument.around.callee)
    if not (function and function.origin is Origin.FILE and has_colliding_overload(function, program)):
        return None
    return None if expected.spelling == "long long" else expected.spelling


def _cast_to(node: Node) -> str | None:
    return " ".join(token.text for token in node.cast_type.items) if node.kind is Kind.CAST else None


def _as_type(node: Node, spelled: str = "long long") -> list[Node]:
    return [build.cast(spelled, node)]


def _widen_pair(site: Site) -> Edit | None:
    """Pairs convert when they are stored, but not when they are compared or chosen between."""
    around = site.with_parentheses().around
    if library_call(site.node) != "make_pair" or not (
        around.kind is Kind.CONDITIONAL or around.is_binary(*COMPARISONS)
    ):
        return None
    narrow = (member for member in site.arguments if member.node.kind not in (Kind.CAST, Kind.NAME))
    return {member: _as_type for member in narrow if member.node.type.category is Category.INTEGER}


def _is_deduced_from_literal(auto: Site) -> bool:
    """Any other `auto` widens along with its initializer."""
    declarators = auto.parent.around.children(Kind.DECLARATOR)
    symbols = [symbol_of(found) for found in declarators if not found.contains(Kind.WORD, "&", "&&")]
    return 0 < len(declarators) == sum(bool(symbol and symbol.type.spelling == "int") for symbol in symbols)


def _widened(type_: Type, site: Site, program: Program) -> list[Node] | None:
    if type_.category in (Category.INTEGER, Category.BOOL):
        return list(build.tokens("unsigned long long" if type_.is_unsigned else "long long"))
    if type_.category is Category.FLOATING:
        return list(build.tokens("long double" if type_.spelling == "long double" else "double"))
    parts = type_.spelling.removeprefix("std::pair<").removesuffix(">").split(", ")
    if not type_.spelling.startswith("std::pair<") or not set(parts) <= _PAIR_MEMBERS:
        return None
    members = ", ".join(part if part == "double" else "long long" for part in parts)
    return [*build.std("pair", site, program), *build.tokens(f"<{members}>")]


def _widen_format(site: Site) -> Edit | None:
    position = FORMAT_POSITIONS[library_call(site.node)]
    given = site.node.arguments
    pieces = (
        format_pieces(given[position]) if len(given) > position and has_whole_arguments(site.node) else None
    )
    edit: Edit = {}
    at = position
    for number, piece in enumerate(pieces or []):
        if pieces and isinstance(piece, Conversion):
            at += 1 + str(piece).count("*")
            is_decimal = piece.letter in ("d", "i", "u") and "I" not in piece.flags
            if not is_decimal or at >= len(given) or given[at].type.category is Category.FLOATING:
                continue
            if piece.length in ("", "l") or (piece.length == "ll" and given[at].kind is not Kind.CAST):
                pieces[number] = replace(piece, length="ll")
                edit[site.arguments[at]] = _as_type
    if not edit or pieces is None:
        return None
    return edit | {site.arguments[position]: [build.literal(format_literal(pieces))]}


RULE = Rule(
    id="integer-type",
    habit="An integer type narrower than long long",
    explanation=_EXPLANATION,
    triggers=(*WORDS, *_SIZED, "auto", Kind.CALL),
    rewrite=_rewrite,
    lossy=True,
    examples=(
        Example(
            "int f(vector<unsigned> v, int64_t n) { return max(int(v[0]), 0) + n; } signed main() {}",
            """long long f(vector<unsigned long long> v, long long n) {
            return max<long long>((long long)v[0], 0) + n; } int main() {}""",
        ),
        Example(
            'void f(char *s, int n) { sprintf(s, "%d", n); }',
            'void f(char *s, long long n) { sprintf(s, "%lld", (long long)n); }',
        ),
        Example(
            "bool f(pair<int, int> p) { auto n = 0; return p == make_pair(n, 1); }",
            """bool f(pair<long long, long long> p) {
            long long n = 0; return p == make_pair(n, (long long)1); }""",
        ),
        Example(
            "void show(int) {} void show(long long) {} void f(int n) { show(n); }",
            "void show(int) {} void show(long long) {} void f(long long n) { show((int)n); }",
            refusal="overloads-would-collide",
        ),
        Example("int d[9]; int main() { memset(d, 0x3f, sizeof d); }", refusal="shared-with-a-library"),
        Example("int elsewhere(int);", refusal="declared-elsewhere"),
        Example(
            "double f(double x) { int power; return frexp(x, &power); }", refusal="shared-with-a-library"
        ),
        Example("void f(int) {} void f(long long) {}", refusal="overloads-would-collide"),
        Example("long long f() { return numeric_limits<int>::max(); }", refusal="type-is-the-point"),
    ),
)
