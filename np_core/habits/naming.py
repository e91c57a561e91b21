"""The names that a file declares, and their style."""

from collections.abc import Iterator
from functools import partial

from np_core.cpp.tree import Role, Symbol
from np_core.habits.draft import Draft
from np_core.habits.habit import FixRequest, Habit, Key, Mark, Patch, Refusal, Remedy, mark
from np_core.habits.name_roles import CONVENTIONAL_NAMES, role_of
from np_core.habits.name_words import is_descriptive, style_of
from np_core.habits.renaming import Renamer, declarations, is_own, sort_of
from np_core.habits.subject import Subject
from np_core.rewrite.queries.sites import Site

NAMING_RULES = ("name", "variable-style")  # whose fixes rename

_STYLE_NAMES = {
    "underscored": "with an underscore at one end",
    "prefixed": "with a prefix such as m_ or k",
    "upper": "in capitals",
    "pascal": "in PascalCase",
    "camel": "in camelCase",
    "snake": "in snake_case",
}


def _mark(subject: Subject, symbol: Symbol, site: Site, variant: str, example: str = "") -> Mark:
    is_fixable = is_own(symbol, site) and (bool(example) or not is_descriptive(symbol.name))
    return mark(site.node, subject.tokens_by_symbol[symbol], variant, example, is_fixable)


def _spot_names(subject: Subject) -> Iterator[Mark]:
    for symbol, site in subject.program.fact(declarations).items():
        if symbol.role is not Role.ALIAS:
            yield _mark(subject, symbol, site, site.node.text)


def _spot_style(kind: str, subject: Subject) -> Iterator[Mark]:
    for symbol, site in subject.program.fact(declarations).items():
        if (style := style_of(site.node.text)) and sort_of(symbol, site) == kind:
            yield _mark(subject, symbol, site, style, site.node.text)


def _rename(draft: Draft, request: FixRequest) -> Iterator[Patch | Refusal]:
    def choices(symbol: Symbol, site: Site) -> list[str]:
        if symbol.name != request.key.variant or is_descriptive(symbol.name):
            return []
        role = role_of(symbol, site, draft.program, is_small_program=draft.place.is_whole)
        return [name for name in role.names if name in request.toward]

    return Renamer(draft).each(choices)


def _restyle(draft: Draft, request: FixRequest) -> Iterator[Patch | Refusal]:
    return Renamer(draft).restyled("variable", request.key.variant, request.toward[0])


def _style_habit(kind: str, example: str, remedy: Remedy | None = None) -> Habit:
    return Habit(
        f"{kind}-style",
        {style: f"{kind.capitalize()}s named {words}" for style, words in _STYLE_NAMES.items()},
        "People keep to one style of names, and no formatter changes it.",
        partial(_spot_style, kind),
        example,
        may_be_deep=True,
        remedy=remedy,
    )


HABITS = (
    Habit(
        "name",
        "The name {}",
        "People use the same names from file to file. A cryptic local's is fixed if its role is certain.",
        _spot_names,
        'void f() { for (int zz = 0; zz < 9; zz++) puts(""); }',
        may_be_deep=True,
        remedy=Remedy(
            "Give these locals a common name",
            _rename,
            'void f() { for (int i = 0; i < 9; i++) puts(""); }',
            alternatives=tuple(Key("name", name) for name in CONVENTIONAL_NAMES),
        ),
    ),
    _style_habit(
        "variable",
        "int f() { int RowCount = 2; return RowCount; }",
        Remedy(
            "Rename these locals in the more common style",
            _restyle,
            "int f() { int rowCount = 2; return rowCount; }",
            alternatives=(Key("variable-style", "camel"), Key("variable-style", "snake")),
        ),
    ),
    _style_habit("function", "void read_input();"),
    _style_habit("constant", "const int kLimit = 9;"),
)
