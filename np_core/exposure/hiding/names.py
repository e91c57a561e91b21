"""Gives conventional names to the variables, functions and constants whose names point to their author."""

from collections.abc import Iterator

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Role, Symbol
from np_core.exposure.hiding.plan import STYLES, Hiding
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Key, Patch, Refusal
from np_core.habits.name_roles import (
    CONVENTIONAL_NAMES,
    NameRole,
    role_of,
    role_of_constant,
    says_limit,
    synonyms_of,
)
from np_core.habits.name_words import in_style, is_descriptive, style_of
from np_core.habits.renaming import Renamer
from np_core.rewrite.queries.sites import Site


def renamings(hiding: Hiding, draft: Draft) -> Iterator[Patch | Refusal]:
    def choices(symbol: Symbol, site: Site) -> list[str]:
        if symbol.role not in (Role.VARIABLE, Role.PARAMETER, Role.FUNCTION) or hiding.only_name not in (
            None,
            symbol.name,
        ):
            return []
        return better_names(hiding, symbol.name, role_of(symbol, site, draft.program))

    renamer = Renamer(draft, is_thorough=True)
    found = [*renamer.each(choices), *(() if hiding.only_name else _constants(draft))]
    yield from found
    if not hiding.only_name and not any(isinstance(it, Patch) for it in found):
        yield from _restyled(hiding, renamer)


def better_names(hiding: Hiding, name: str, role: NameRole) -> list[str]:
    """None for a name that the author uses nowhere else, or for a letter: those belong to the task."""
    key = Key("name", name)
    is_odd = hiding.is_rare(key) and not is_descriptive(name) and name not in CONVENTIONAL_NAMES
    is_telling = (
        hiding.is_personal(key) or name == hiding.only_name or (is_odd and (role.is_certain or len(name) > 2))
    )
    if not is_telling or (len(name) == 1 and name != "_" and not role.is_certain):
        return []
    names = list(role.names)
    if is_descriptive(name):
        names = [it for it in names if role.is_certain and is_descriptive(it)] + synonyms_of(name)
    style = hiding.choice(STYLES).variant
    names = [it for it in names if it != name and not hiding.is_personal(Key("name", it))]
    return [in_style(it, style) or it if style_of(it) == "camel" else it for it in names]


def _restyled(hiding: Hiding, renamer: Renamer) -> Iterator[Patch | Refusal]:
    """A project's style guide is no one's habit."""
    usual = hiding.choice(STYLES).variant
    styles = (
        ()
        if hiding.is_library
        else [it for it in ("underscored", "upper", "pascal", "snake", "camel") if it != usual]
    )
    for style in styles:
        yield from renamer.restyled("variable", style, usual)
        yield from renamer.restyled("function", style, usual)


def _constants(draft: Draft) -> Iterator[Patch]:
    """Those that are macros."""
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
