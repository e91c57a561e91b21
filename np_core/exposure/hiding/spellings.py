"""Where the language has two spellings for one thing, writes the usual one."""

from collections.abc import Iterator
from itertools import pairwise

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Category, Kind, Node
from np_core.exposure.hiding.plan import STEPS, Hiding
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.habits.header_names import home_of
from np_core.habits.other_builds import (
    has_settled_type,
    why_no_name_may_come,
)
from np_core.habits.parentheses import needless_parentheses
from np_core.rewrite.queries.context import is_discarded, return_type
from np_core.rewrite.queries.library_names import TAKEN_BY_HEADERS
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    declared_names,
    is_library,
    library_call,
    method_name,
    symbol_of,
    texts,
)

# With those of later standards, which a build may ask for.
_IN_STD = TAKEN_BY_HEADERS | frozenset(
    """barrier byteswap expected extents format generator latch print println span strong_order to_underlying
    unexpected unreachable variant views""".split()  # noqa: SIM905
)
_SIZES = ("long", "short")


def usual(hiding: Hiding, draft: Draft) -> Iterator[Patch]:
    """A header may be read as C, and a project has its own rules for the rest."""
    yield from needless_parentheses(draft)
    yield from _types(draft)
    yield from _steps(hiding, draft)
    if draft.program.is_whole and not hiding.is_library and not draft.blind_spots.is_shared:
        yield from _hints(draft)
        if draft.program.is_c:
            return
        yield from _main(draft)
        yield from _truth_values(draft)
        yield from _stream_settings(draft)
        yield from _casts(draft)
        yield from _std_prefixes(draft) if draft.program.opens_std else _opening_of_std(draft)


def _replaced(draft: Draft, text: str, *nodes: Node) -> Iterator[Patch]:
    if span := draft.plain_span(*nodes):
        yield Patch(f"{draft.text[slice(*span)]} to {text}", [Change(*span, text)])


def _types(draft: Draft) -> Iterator[Patch]:
    for size, word in pairwise(draft.tokens):
        if size.text in _SIZES and word.text == "int" and draft.is_written(size):
            yield from _replaced(draft, "", word)


def _steps(hiding: Hiding, draft: Draft) -> Iterator[Patch]:
    for sign in draft.program.find("+=", "-="):
        step = sign.around
        is_plain = step.kind is Kind.BINARY and step.left.kind in (Kind.NAME, Kind.INDEX)
        is_by_one = is_plain and step.left.type.spelling == "int" and step.right.kind is Kind.LITERAL
        if is_by_one and step.right.literal_text == "1" and is_discarded(sign.parent):
            span = draft.plain_span(step.left)
            doubled = sign.node.text[0] * 2
            if span and has_settled_type(draft, step.left) and draft.is_written(sign.node):
                name = draft.text[slice(*span)]
                is_prefix = hiding.choice(STEPS).variant == "prefix"
                yield from _replaced(draft, doubled + name if is_prefix else name + doubled, step)


def _main(draft: Draft) -> Iterator[Patch]:
    assert draft.program.main
    main = draft.program.main.node
    head = [token for item in main.items[:-1] for token in item.tokens()]
    parameters = {
        symbol_of(declarator)
        for parameter in main.children(Kind.PARAMETER)
        for declarator in parameter.children(Kind.DECLARATOR)
    }
    is_idle = not any(token.symbol in parameters for token in main.body.find(Kind.WORD) if token.symbol)
    is_idle &= draft.blind_spots.words.isdisjoint(parameter.name for parameter in parameters if parameter)
    is_plain = head[-1].text == ")" and not main.contains("try") | any(
        node.text == "__attribute__" for node in head
    )
    if is_idle and is_plain and [token.text for token in head] != ["int", "main", "(", ")"]:
        yield from _replaced(draft, "int main()", *head)


def _truth_values(draft: Draft) -> Iterator[Patch]:
    for site in draft.program.find(Kind.LITERAL):
        if site.node.literal_text in ("0", "1") and _is_a_truth_value(site):
            yield from _replaced(draft, "true" if site.node.literal_text == "1" else "false", site.node)
    for loop in draft.tree.find(Kind.FOR):
        if texts(loop.head) == ["(", ";", ";", ")"]:
            yield from _replaced(draft, "while (true)", loop.first, loop.head)


def _is_a_truth_value(site: Site) -> bool:
    around = site.around
    if around.kind is Kind.HEAD:
        return site.parent.around.kind is Kind.WHILE
    if around.kind is Kind.CALL:
        return library_call(around) == "sync_with_stdio" or method_name(around) == "sync_with_stdio"
    symbol = symbol_of(around) if around.kind is Kind.DECLARATOR and around.has("=") else None
    is_assigned = around.is_binary("=") and site.is_right
    type_ = symbol.type if symbol else around.left.type if is_assigned else None
    type_ = return_type(site) if around.kind is Kind.RETURN and "auto" not in texts(site.top.node) else type_
    return type_ is not None and type_.category is Category.BOOL


def _stream_settings(draft: Draft) -> Iterator[Patch]:
    for call in draft.tree.find(Kind.CALL):
        if library_call(call) == "sync_with_stdio":
            for token in call.callee.find("ios_base"):
                yield from _replaced(draft, "ios", token)
        is_untied = method_name(call) == "tie" and [*map(texts, call.arguments)] in ([["0"]], [["NULL"]])
        if is_untied and is_library(call.callee.last) and not draft.place.may_be_old:
            yield from _replaced(draft, "nullptr", *call.arguments)


def _hints(draft: Draft) -> Iterator[Patch]:
    """Compilers go by neither."""
    for token in draft.tree.find("register"):
        yield from _replaced(draft, "", token)
    for function in draft.tree.children(Kind.FUNCTION):
        specifiers = function.child(Kind.SPECIFIERS)
        is_plain = not function.contains("__attribute__", "extern", "static") and not draft.may_be_linked(
            function.name
        )
        for token in specifiers.find("inline") if specifiers and is_plain else ():
            yield from _replaced(draft, "", token)


def _casts(draft: Draft) -> Iterator[Patch]:
    """Between numbers, all spellings of a cast mean the same."""
    for node in draft.tree.find(Kind.CAST):
        type_ = draft.plain_span(node.cast_type)
        value = draft.plain_span(node.operand.bare)
        if type_ and value and node.type.is_arithmetic and node.operand.type.is_arithmetic:
            is_keywords = KEYWORDS.issuperset(texts(node.cast_type)) and not node.cast_type.contains(
                "&", "&&"
            )
            text = f"static_cast<{draft.text[slice(*type_)]}>({draft.text[slice(*value)]})"
            yield from _replaced(draft, text, node) if is_keywords else ()


def _opening_of_std(draft: Draft) -> Iterator[Patch]:
    includes = [line for line in draft.directives if line.name == "include"]
    if "std" not in draft.mentions or not includes or draft.blind_spots.touching(includes[-1].span):
        return
    outer = (node for item in draft.tree.items for node in (item, *item.children(Kind.DECLARATOR)))
    may_clash = any(node.name in _IN_STD or (node.name and home_of(node.name)) for node in outer) or bool(
        draft.place.headers.words
    )
    follows_code = any(line.code_after for line in draft.directives if line.span < includes[-1].span)
    if not (may_clash or follows_code or why_no_name_may_come(draft)):
        end = includes[-1].span[1]
        taken = (
            draft.plain_span(item) for item in draft.tree.items if texts(item)[:3] == ["using", "std", "::"]
        )
        yield Patch(
            "using", [Change(end, end, "\nusing namespace std;"), *(Change(*span) for span in taken if span)]
        )


def _std_prefixes(draft: Draft) -> Iterator[Patch]:
    # Unqualified, a call also looks among its arguments' own functions.
    kept = {*declared_names(draft.tree), *draft.blind_spots.macros, "move", "forward"}
    for site in draft.program.find("std"):
        is_prefix = site.neighbour(1) == "::" and site.neighbour(-1) not in ("::", "using", "namespace")
        if is_prefix and site.neighbour(2) not in ("", *kept) and draft.program.is_in_std(site):
            yield from _replaced(draft, "", site.node, site.around.items[site.index + 1])
