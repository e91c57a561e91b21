"""The check that every fix must pass."""

from functools import cache
from itertools import zip_longest

from np_core.cpp.blind_spots import MENTIONED
from np_core.cpp.own_compiler import complaints
from np_core.cpp.resolution import Resolution
from np_core.exposure.checks.sameness import difference
from np_core.exposure.checks.standards import OtherStandards
from np_core.habits.draft import Draft
from np_core.habits.other_builds import (
    why_includes_stay,
    why_no_name_may_come,
)
from np_core.system.errors import Unanalysable
from np_core.system.languages import Language

# GCC's -Wall has these too.
_IN_NO_STRICT_BUILD = frozenset(
    """-Wchar-subscripts -Wdangling-else -Wlogical-op-parentheses -Wparentheses -Wreturn-type -Wsign-compare
    -Wunused-but-set-variable -Wunused-variable""".split()  # noqa: SIM905
)
_EXPECTED = frozenset({"-Wdangling-else", "-Wmisleading-indentation", "-Wempty-body"})
_ONLY_FOR_MICROSOFT = ("_CRT_", "_SCL_", "_USE_MATH_DEFINES")


def textual_objection(old: Draft, new: Draft) -> str | None:
    """What no parse can see must not have changed. This takes no parse."""
    before = old.blind_spots
    after = new.blind_spots
    if before.fixes_all:
        return before.fixes_all
    for spot, was, now in zip_longest(before.spots, before.signature, after.signature):
        if was != now:
            return spot.reason if spot else MENTIONED
    if before.verbatim != after.verbatim:
        return "it would change an inactive branch, or a line that a tool may read"
    return None


class Checker:
    def __init__(self) -> None:
        self._resolved: dict[tuple[bytes, bool, str, Language | None], Resolution] = {}
        self._complaints = cache(
            lambda version: complaints(version.text, version.place.path, version.place.compiled_with)
        )
        self._standards = OtherStandards()

    @property
    def parses(self) -> int:
        return len(self._resolved)

    def objection(self, old: Draft, new: Draft, may_differ: bool = False) -> str | None:
        """With `may_differ`, the new version need only compile as cleanly as the old."""
        if reason := textual_objection(old, new):
            return reason
        if old.blind_spots.is_shared and old.outline != new.outline:
            return old.blind_spots.is_shared
        kept = set(new.standard_headers)
        if set(old.standard_headers) != kept and (reason := why_includes_stay(old, kept)):
            return reason
        if _openings(old) != _openings(new) and (reason := why_no_name_may_come(old)):
            return reason
        is_precompiled = _sees_the_same_library(old, new)
        # A header may define a macro that decides a branch only in another build.
        tested = () if is_precompiled else sorted(old.blind_spots.tested - old.blind_spots.defined)
        probes = "".join(f"\n#ifdef {word}\nenum {{ np_has_{word} }};\n#endif" for word in tested)
        before = self._resolve(old, is_precompiled, probes)
        if before.error and is_precompiled:  # the whole library may clash with its names
            is_precompiled = False
            before = self._resolve(old, False, probes)
        if before.error:
            raise Unanalysable(f"a fix cannot be checked while it has errors ({before.error})")
        after = self._resolve(new, is_precompiled, probes)
        if error := after.error_beyond(before):
            return f"it would not compile ({error})"
        warnings = sorted(after.warnings - before.warnings)
        if warnings := [
            warning for warning in warnings if not warning.startswith("-Wc++98") or old.place.may_be_old
        ]:
            return f"it would add a warning ({warnings[0]})"
        # A project may keep a file to see that its compiler warns of it.
        if old.blind_spots.is_shared and (lost := sorted(_EXPECTED & (before.warnings - after.warnings))):
            return f"it would silence a warning that a test may expect ({lost[0]})"
        reason = None if may_differ else difference(old, before, after)
        reason = reason or self._harm_to_c(old, new) or self._new_complaint(old, new, before)
        return reason or self._standards.objection(old, new, is_precompiled)

    def _harm_to_c(self, old: Draft, new: Draft) -> str | None:
        """Of a header that both languages include, or a C program that has the suffix of C++."""
        is_included = old.place.flags.is_also_c
        if not (is_included or _looks_like_c(old)):
            return None
        before = self._resolve(old, False, "", Language.C)
        if before.error:
            reason = f"C includes it too, and it cannot be checked as C ({before.error})"
            return reason if is_included else None
        after = self._resolve(new, False, "", Language.C)
        harm = after.error or min(after.warnings - before.warnings, default=None)
        sign = "C includes it too" if is_included else "it compiles as C too"
        return harm and f"{sign}, and would give {harm}"

    def _new_complaint(self, old: Draft, new: Draft, before: Resolution) -> str | None:
        """GCC warns of other things than Clang, which matters to a build that turns warnings into errors."""
        may_be_strict = bool(old.place.headers.words) or before.warnings.isdisjoint(_IN_NO_STRICT_BUILD)
        if may_be_strict and self._complaints(new):
            added = sorted(self._complaints(new) - self._complaints(old))
            return f"your compiler would give {added[0]}" if added else None
        return None

    def _resolve(
        self, draft: Draft, is_precompiled: bool, probes: str, language: Language | None = None
    ) -> Resolution:
        from np_core.cpp.resolving import resolve  # only workers load libclang

        if (key := (draft.content, is_precompiled, probes, language)) not in self._resolved:
            flags = draft.place.compiled_with.for_language(language or draft.place.flags.language)
            self._resolved[key] = resolve(draft.text + probes, draft.place.path, flags, is_precompiled)
        return self._resolved[key]


def _looks_like_c(draft: Draft) -> bool:
    flags = draft.place.flags
    headers = draft.standard_headers
    has_only_c_headers = bool(headers) and all(name.endswith(".h") and "/" not in name for name in headers)
    return flags.language is Language.CPP and not flags.standard and has_only_c_headers


def _sees_the_same_library(old: Draft, new: Draft) -> bool:
    """If so, the precompiled header can stand in for the includes of both."""
    names = [line.name for line in old.directives if not line.operand.startswith(_ONLY_FOR_MICROSOFT)]
    is_configured = "define" in names and "include" in names[names.index("define") :]
    are_alike = old.standard_headers == new.standard_headers and _openings(old) == _openings(new)
    return are_alike and not is_configured


def _openings(draft: Draft) -> list[str]:
    """`using namespace` brings in other overloads with other includes."""
    return [draft.code[place + 1].text for place in draft.mentions.get("namespace", [])]
