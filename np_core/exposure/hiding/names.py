"""Gives conventional names to the variables, functions and constants whose names point to their author."""

from collections.abc import Iterator, Sequence

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Role, Symbol
from np_core.exposure.hiding.plan import STYLES, Hiding
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Key, Patch, Refusal
from np_core.habits.name_roles import NameRole, role_of, role_of_constant, says_limit
from np_core.habits.name_words import (
    ahead_of,
    in_style,
    is_descriptive,
    is_noise,
    plainer_synonyms_of,
    style_of,
    synonyms_of,
)
from np_core.habits.renaming import Renamer, declarations
from np_core.rewrite.queries.sites import Site

UNSURE_ROLE = "its role is not certain, so only you can choose another name"

_PLAINEST = "it is the name that hiding gives everyone, and any other would stand out more"
_SPARE_LETTERS = "xyz"  # for a name that has no letter of its own
_RENAMED = (Role.VARIABLE, Role.PARAMETER, Role.FUNCTION)
_STYLES = ("underscored", "upper", "pascal", "snake", "camel")


def renamings(hiding: Hiding, draft: Draft) -> Iterator[Patch | Refusal]:
    def choices(symbol: Symbol, site: Site) -> list[str]:
        if symbol.role not in _RENAMED:
            return []
        if hiding.only_name:
            names = _other_names(hiding, draft, symbol, site) if symbol.name == hiding.only_name else []
        else:
            names = _plainer_names(hiding, draft, symbol, site)
        style = hiding.choice(STYLES).variant
        return [in_style(name, style) or name if style_of(name) == "camel" else name for name in names]

    renamer = Renamer(draft, is_thorough=True)
    found = list(renamer.each(choices))
    yield from found
    for symbol, site in draft.program.fact(declarations).items():
        is_telling = symbol.name == hiding.only_name if hiding.only_name else _links(hiding, symbol)
        if is_telling and symbol.role in _RENAMED and not choices(symbol, site):
            is_plainest = not hiding.only_name and _other_names(hiding, draft, symbol, site)
            yield Refusal(symbol.name, _PLAINEST if is_plainest else UNSURE_ROLE)
    if not hiding.only_name and not any(isinstance(offer, Patch) for offer in found):
        yield from _restyled(hiding, renamer)


def _links(hiding: Hiding, symbol: Symbol) -> bool:
    return hiding.links(Key("name", symbol.name))


def _is_small_program(hiding: Hiding, draft: Draft) -> bool:
    return draft.place.is_whole and not hiding.is_library


def _plainer_names(hiding: Hiding, draft: Draft, symbol: Symbol, site: Site) -> list[str]:
    """Everyone's names move toward the same ones, since a name that only this author gets would be a tell."""
    is_small = _is_small_program(hiding, draft)
    links = _links(hiding, symbol)
    if not (links or is_small):
        return []
    role = role_of(symbol, site, draft.program, is_small)
    ranking = filter(None, (role.plainest, *role.names))
    names = _as_telling(ahead_of(symbol.name, ranking), symbol.name, role)
    if links:
        names += plainer_synonyms_of(symbol.name, is_small)
    if links and is_small and not role.names and symbol.role is not Role.FUNCTION and is_noise(symbol.name):
        names += symbol.name.strip("_")[:1].lower() or _SPARE_LETTERS
    return names


def _other_names(hiding: Hiding, draft: Draft, symbol: Symbol, site: Site) -> list[str]:
    """Returns any that fit and are not the author's, for someone who asks to be rid of this one."""
    is_small = _is_small_program(hiding, draft)
    role = role_of(symbol, site, draft.program, is_small)
    names = _as_telling(role.names, symbol.name, role) + synonyms_of(symbol.name, is_small)
    return [name for name in names if name != symbol.name and not hiding.is_personal(Key("name", name))]


def _as_telling(names: Sequence[str], old: str, role: NameRole) -> list[str]:
    """A name that says something gives way only to one that says the same."""
    if not is_descriptive(old):
        return list(names)
    return [name for name in names if role.says_all and is_descriptive(name)]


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
        name = line.operand
        value = [token.text for token in line.body] if line.name == "define" else []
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
        new = next((candidate for candidate in role.names if candidate not in taken), None)
        if new and name not in role.names and not is_descriptive(name):
            taken.add(new)
            changes = [Change(draft.code[place].start, draft.code[place].end, new) for place in places]
            yield Patch(name, changes, shown=f"{name} to {new}")
