"""Gives conventional names to the variables, functions and constants whose names point to their author."""

from collections.abc import Iterator

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Role, Symbol
from np_core.exposure.hiding.plan import STYLES, Hiding
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Key, Patch, Refusal
from np_core.habits.name_roles import role_of, role_of_constant, says_limit
from np_core.habits.name_words import in_style, is_descriptive, style_of, synonyms_of
from np_core.habits.renaming import Renamer, declarations
from np_core.rewrite.queries.sites import Site

UNSURE_ROLE = "its role is not certain, so only you can choose another name"

_RENAMED = (Role.VARIABLE, Role.PARAMETER, Role.FUNCTION)
_STYLES = ("underscored", "upper", "pascal", "snake", "camel")


def renamings(hiding: Hiding, draft: Draft) -> Iterator[Patch | Refusal]:
    def is_telling(symbol: Symbol) -> bool:
        if symbol.role not in _RENAMED:
            return False
        return symbol.name == hiding.only_name if hiding.only_name else hiding.links(Key("name", symbol.name))

    def choices(symbol: Symbol, site: Site) -> list[str]:
        return _better_names(hiding, draft, symbol, site) if is_telling(symbol) else []

    renamer = Renamer(draft, is_thorough=True)
    found = list(renamer.each(choices))
    yield from found
    for symbol, site in draft.program.fact(declarations).items():
        if is_telling(symbol) and not choices(symbol, site):
            yield Refusal(symbol.name, UNSURE_ROLE)
    if not hiding.only_name and not any(isinstance(it, Patch) for it in found):
        yield from _restyled(hiding, renamer)


def _better_names(hiding: Hiding, draft: Draft, symbol: Symbol, site: Site) -> list[str]:
    """A name that says something gives way only to one that says the same."""
    is_small_program = draft.place.is_whole and not hiding.is_library
    role = role_of(symbol, site, draft.program, is_small_program)
    names = list(role.names)
    if is_descriptive(symbol.name):
        names = [name for name in names if role.says_all and is_descriptive(name)]
    names += synonyms_of(symbol.name, is_small_program)
    style = hiding.choice(STYLES).variant
    names = [name for name in names if name != symbol.name and not hiding.is_personal(Key("name", name))]
    return [in_style(name, style) or name if style_of(name) == "camel" else name for name in names]


def _restyled(hiding: Hiding, renamer: Renamer) -> Iterator[Patch | Refusal]:
    """A project's style guide is no one's habit."""
    if hiding.is_library:
        return
    usual = hiding.choice(STYLES).variant
    for style in _STYLES:
        for sort in ("variable", "function"):
            if style != usual and hiding.links(Key(f"{sort}-style", style)):
                yield from renamer.restyled(sort, style, usual)


def constants(draft: Draft) -> Iterator[Patch]:
    """Those that are macros. No model counts their names, so the gauge must tell whether they link."""
    taken = {*draft.mentions, *draft.blind_spots.words, *draft.place.headers.words}
    for line in draft.directives:
        name, value = line.operand, [token.text for token in line.body] if line.name == "define" else []
        if (
            not value
            or line.parameters is not None
            or name in KEYWORDS
            or draft.blind_spots.touching(line.span)
        ):
            continue
        places = draft.mentions.get(name, [])
        before = {draft.code[place - 1].text for place in places}
        role = role_of_constant(value, "[" in before and says_limit(name), "%" in before)
        new = next((it for it in role.names if it not in taken), None)
        if new and name not in role.names and not is_descriptive(name):
            taken.add(new)
            changes = [Change(draft.code[place].start, draft.code[place].end, new) for place in places]
            yield Patch(name, changes, shown=f"{name} to {new}")
