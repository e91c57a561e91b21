"""Compares two resolved trees, up to the renaming of what nothing out of sight can name."""

from dataclasses import replace
from itertools import zip_longest

from np_core.cpp.blind_spots import MENTIONED
from np_core.cpp.resolution import Construct, Declaration, Entity, Resolution
from np_core.cpp.tree import Role
from np_core.exposure.checks.folding import folded
from np_core.exposure.checks.liveness import is_sought, library_names_in, live
from np_core.habits.draft import Draft

DIFFERS = "the compiler would read another program"

_RENAMEABLE = (Role.VARIABLE, Role.PARAMETER, Role.FUNCTION)
_Twins = dict[Entity, Entity]


def difference(file: Draft, before: Resolution, after: Resolution) -> str | None:
    old, new = (_compared(resolution, file) for resolution in (before, after))
    twins: _Twins = {}
    if not all(first and second and _match(first, second, twins) for first, second in zip_longest(old, new)):
        return DIFFERS
    # A template finds functions by their name, so namesakes must stay namesakes, and strangers strangers.
    names = {(was.name, now.name) for was, now in twins.items() if was.role is Role.FUNCTION}
    are_paired = all(len(set(side)) == len(names) for side in zip(*names, strict=True))
    if not are_paired or len(set(twins.values())) < len(twins):
        return DIFFERS
    lost = _aliases(before) - _aliases(after)
    if lost and (file.blind_spots.fixes_file_scope or lost & file.blind_spots.words):
        return MENTIONED
    called = library_names_in([*old, *new])
    for was, now in twins.items():
        if len(both := {was.name, now.name}) > 1:
            if was.role is Role.FUNCTION and any(
                name in called or is_sought(name, twins, file) for name in both
            ):
                return "a library may call it by its name"
            if reason := _why_the_name_stays(file, was, both):
                return reason
    return None


def _compared(resolution: Resolution, file: Draft) -> list[Declaration]:
    """What `using` takes from `std` shows in what each name refers to."""
    kept = (
        declaration
        for declaration in resolution.declarations
        if file.blind_spots.fixes_file_scope or not _opens_std(declaration)
    )
    return live([replace(declaration, construct=folded(declaration.construct)) for declaration in kept], file)


def _opens_std(declaration: Declaration) -> bool:
    construct = declaration.construct
    scopes = [part.detail for part in construct.parts if part.kind == "NAMESPACE_REF"]
    return construct.kind in ("USING_DIRECTIVE", "USING_DECLARATION") and scopes == ["std"]


def _aliases(resolution: Resolution) -> set[str]:
    details = (
        construct.detail
        for declaration in resolution.declarations
        for construct in declaration.construct.walk()
    )
    return {detail.name for detail in details if isinstance(detail, Entity) and detail.role is Role.ALIAS}


def _match(first: Declaration, second: Declaration, twins: _Twins) -> bool:
    pairs = zip_longest(first.construct.walk(), second.construct.walk())
    are_alike = (first.scope, first.unexposed) == (second.scope, second.unexposed)
    return are_alike and all(was and now and _are_alike(was, now, twins) for was, now in pairs)


def _are_alike(was: Construct, now: Construct, twins: _Twins) -> bool:
    if (was.kind, was.type, len(was.parts)) != (now.kind, now.type, len(now.parts)):
        return False
    if isinstance(was.detail, Entity) and isinstance(now.detail, Entity):
        return twins.setdefault(was.detail, now.detail) is now.detail
    return was.detail == now.detail


def _why_the_name_stays(file: Draft, entity: Entity, names: set[str]) -> str | None:
    blind = file.blind_spots
    if entity.role not in _RENAMEABLE or entity.is_fixed or "main" in names:
        return DIFFERS
    if entity.function and not entity.is_external:
        if entity.is_static and blind.is_shared:
            return blind.is_shared
        return MENTIONED if names & blind.words_within(entity.function) else None
    if entity.is_external and any(map(file.may_be_linked, names)):
        return "another file may link to it"
    return blind.fixes_file_scope or (MENTIONED if names & blind.words else None)
