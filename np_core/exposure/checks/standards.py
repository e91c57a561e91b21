"""Where no flag names the standard, an edit must compile under each one that the original compiles in."""

from collections.abc import Sequence
from functools import cache

from np_core.cpp.resolution import Resolution
from np_core.habits.draft import Draft
from np_core.system.languages import Language

_C = ("c89", "gnu89", "c99", "gnu99", "c11", "gnu17", "gnu2x")
_OLD_CPP = "gnu++98"
_CPP = ("gnu++11", "gnu++14", "gnu++17", "gnu++20", "gnu++2b")


class OtherStandards:
    """The trees are compared under one standard. Under the others, an edit may add no error or extension."""

    def __init__(self) -> None:
        self._diagnosed = cache(_diagnosed)

    def objection(self, old: Draft, new: Draft, is_precompiled: bool) -> str | None:
        if old.place.flags.standard or [token.text for token in old.code] == [
            token.text for token in new.code
        ]:
            return None
        for standards in _series(old, new):
            if reason := self._under_the_first_that_fits(standards, old, new, is_precompiled):
                return reason
        return None

    def _under_the_first_that_fits(
        self, standards: Sequence[str], old: Draft, new: Draft, is_precompiled: bool
    ) -> str | None:
        for standard in standards:
            if standard == old.place.compiled_with.standard:
                return None
            after = self._diagnosed(new, standard, is_precompiled)
            extensions = {warning for warning in after.warnings if warning.endswith("-extensions")}
            if not (after.tolerated or extensions):
                return None
            before = self._diagnosed(old, standard, is_precompiled)
            if not before.error:
                harm = after.error_beyond(before) or min(extensions - before.warnings, default=None)
                return harm and f"it would not compile with -std={standard} ({harm})"
        return None


def _series(old: Draft, new: Draft) -> list[Sequence[str]]:
    """Of each series of standards, the first that the original compiles in must be tried."""
    if old.place.flags.language is Language.C:
        return [[standard] for standard in _C]
    standards = (_OLD_CPP, *_CPP) if old.place.may_be_old else _CPP
    if old.standard_headers != new.standard_headers:
        # What one header brings in of another differs from each standard to the next.
        return [[standard] for standard in standards]
    # A name or a piece of syntax comes or goes only once, so the oldest and the newest speak for the rest.
    return [standards, standards[::-1]]


def _diagnosed(draft: Draft, standard: str, is_precompiled: bool) -> Resolution:
    from np_core.cpp.resolving import diagnose  # only workers load libclang

    flags = draft.place.compiled_with.with_standard(standard)
    # In C++98 the precompiled header lacks some that a program may include, such as <stdint.h>.
    return diagnose(draft.text, draft.place.path, flags, is_precompiled and standard != _OLD_CPP)
