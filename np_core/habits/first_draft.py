"""Reads a file before any fix, and settles how much of it may change."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from np_core.cpp.blind_spots import Unseen
from np_core.cpp.bodies import always_has_main
from np_core.cpp.flags import Flags
from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.preprocess import branches_of
from np_core.cpp.surroundings import Headers
from np_core.cpp.tree import Kind, Role
from np_core.habits.draft import Draft, Place, Project
from np_core.habits.paragraphs import Sort, note_in
from np_core.system.languages import Language, is_header

IN_A_PROJECT = "another file or a build may rely on it"

_GENERATED = re.compile(r"DO NOT EDIT|@generated|\[\[\[end|(?i:generated\b.*\b(?:not|n't) (?:edit|modify))")
_LACKS_A_NAME = re.compile(
    r"undeclared|no (?:member|template|type) named|unknown type|not found|requires compiler"
)
_EXPECTS_DIAGNOSTICS = re.compile(r"\{ dg-|\bexpected-(?:error|warning|note)")


def first_draft(
    content: bytes, path: Path, flags: Flags, attempt: int, project: Project | None, has_check: bool = False
) -> Draft:
    """`project` is the one that the files around it make it a part of, if any."""
    headers = Headers.of(content, path, flags)
    draft = Draft(content, Place(path, flags, attempt, Unseen(headers, IN_A_PROJECT)))
    gap = _why_not_whole(draft)
    project = project or (Project(gap) if gap else None)
    project = project and replace(project, has_check=has_check)
    draft.place = replace(
        draft.place, project=project, is_whole=not gap, names=headers.words.union(draft.mentions)
    )
    unseen = Unseen(
        headers,
        _why_shared(draft.place),
        _unknown_macros(draft),
        frozenset(_inactive_branches(draft)),
        frozenset(
            note.text for paragraph in draft.paragraphs if (note := note_in(paragraph, draft.place.names))
        ),
        _why_all_stays(draft),
    )
    draft.place = replace(draft.place, unseen=unseen, fits_old_standard=partial(_may_be_old, draft))
    return draft


def _why_not_whole(draft: Draft) -> str | None:
    if is_header(draft.place.path):
        return "it is a header"
    if not (draft.program.is_whole and always_has_main(draft.text)):
        return "it is not a whole program"
    if draft.other_headers:
        return f"it includes {draft.other_headers[0]}"
    if draft.place.headers.words:
        return "it is compiled with a header of its project"
    functions = draft.program.functions
    defined = {symbol.name for symbol, function in functions if function.child(Kind.BLOCK)}
    undefined = (
        symbol for symbol, _ in functions if symbol.role is Role.FUNCTION and symbol.name not in defined
    )
    if "extern" in draft.mentions or any(_is_called(draft, symbol.name) for symbol in undefined):
        return "it declares something that another file defines"
    return None


def _is_called(draft: Draft, name: str) -> bool:
    return any(token.kind is Kind.WORD for token in draft.tree.find(name))


def _why_shared(place: Place) -> str | None:
    """No build or test of one project can vouch for all who include its headers."""
    if is_header(place.path):
        return "other files include this one"
    if place.project and not place.project.has_check:
        return IN_A_PROJECT
    return None if place.headers.are_all_found else "a header that it may include was not found"


def _why_all_stays(draft: Draft) -> str | None:
    project = draft.place.project
    if project and project.has_check:
        return None
    if any(_EXPECTS_DIAGNOSTICS.search(comment.text) for comment in draft.comments):
        return "its comments say what a compiler must report, and on which lines"
    if project is None:
        return None
    if project.needs_every_byte:
        return f"{project.reader} needs its exact text"
    notes = (comment for each in draft.paragraphs if each.sort is not Sort.PROSE for comment in each.comments)
    return (
        "a comment says that a tool wrote it" if any(_GENERATED.search(note.text) for note in notes) else None
    )


def _may_be_old(draft: Draft) -> bool:
    from np_core.cpp.resolving import diagnose  # only workers load libclang

    flags = draft.place.flags
    if flags.language is Language.C:
        return False
    if flags.standard:
        return flags.standard.endswith(("98", "03"))
    # Clang takes `auto` and range-based loops in C++98, and GCC does not.
    is_deduced = any(
        node.text == "auto" and after.text not in KEYWORDS for node, after in pairwise(draft.tokens)
    )
    if is_deduced or draft.tree.contains(Kind.RANGE_FOR) or draft.joined_brackets:
        return False
    old_flags = draft.place.compiled_with.with_standard("gnu++98")
    # In C++98 the precompiled header lacks some that a program may include, such as <stdint.h>.
    error = diagnose(draft.text, draft.place.path, old_flags, precompiled=False).error
    # GCC takes much of the later syntax in C++98 too, so only a name that is lacking rules it out.
    return not (error and _LACKS_A_NAME.search(error))


def _unknown_macros(draft: Draft) -> frozenset[str]:
    called = {
        token.text for token, after in pairwise(draft.code) if after.text == "(" and token.text.isupper()
    }
    called -= {line.operand for line in draft.directives}.union(draft.place.headers.bodies)
    called -= {
        parameter for line in draft.directives if line.name == "define" for parameter in line.parameters or ()
    }
    if draft.place.project:  # whose build may define one in place of a function
        return frozenset(called)
    unknown = (name for name in called if not any(node.symbol for node in draft.tree.find(name)))
    return frozenset(filter(str.isidentifier, unknown))


def _inactive_branches(draft: Draft) -> Iterator[str]:
    """Those that gave the tree no token."""
    starts = sorted(token.span[0] for token in draft.tokens if token.span)
    for start, end in branches_of(draft.directives):
        if bisect_left(starts, start) == bisect_left(starts, end):
            yield draft.text[start:end]
