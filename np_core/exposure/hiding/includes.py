"""Makes the list of standard includes the one that anybody would write for this code."""

from collections.abc import Iterator
from itertools import pairwise

from np_core.cpp.headers import ALL_STANDARD, is_standard_header
from np_core.cpp.preprocess import Directive
from np_core.exposure.hiding.plan import Hiding
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch, Refusal
from np_core.habits.includes import lacking_headers, standard_includes, unused_includes
from np_core.habits.other_builds import (
    why_includes_stay,
)


def tidied(hiding: Hiding, draft: Draft) -> Iterator[Patch | Refusal]:
    """Each patch asks less than the one before it."""
    every = [(header, line) for header, _, line in standard_includes(draft)]
    free = [(header, line) for header, line in every if not draft.blind_spots.touching(line.span)]
    if every and not free:
        yield Refusal("", draft.blind_spots.touching(every[0][1].span)[0].reason)
    # Only one run of lines is put in order, so none moves past code or another directive.
    ends = (n for n, (a, b) in enumerate(pairwise(free), 1) if not _are_adjacent(draft, a[1], b[1]))
    run = free[: next(ends, len(free))]
    written = [header for header, _ in run]
    elsewhere = {header for header, _ in every[len(run) :]}
    unused = {header for header, *_ in unused_includes(draft)}
    used = set(written) - unused
    needed = (
        {ALL_STANDARD}
        if ALL_STANDARD in used
        else used | lacking_headers(draft, used | elsewhere) - set(draft.standard_headers)
    )
    wishes = [{_in_cpp(header, draft) for header in needed}, needed, set(written)] if run else []
    if ALL_STANDARD in used and hiding.knows_the_author:
        wishes.insert(0, lacking_headers(draft, elsewhere))
    for headers in wishes:
        if (lines := sorted(headers)) == written and all(line.written.endswith(">") for _, line in run):
            break
        if reason := why_includes_stay(draft, headers | elsewhere) if set(written) != headers else None:
            yield Refusal("", reason)
            continue
        first, *others = (Change(*line.span) for _, line in run)
        text = "\n".join(f"#include <{header}>" for header in lines)
        yield Patch(text, [first._replace(text=text), *others])
    for header, line in free[len(run) :]:
        if header in unused and not why_includes_stay(draft, set(draft.standard_headers) - {header}):
            yield Patch(header, [Change(*line.span)])


def _are_adjacent(draft: Draft, first: Directive, second: Directive) -> bool:
    return not first.code_after and not any(
        first.span < directive.span < second.span for directive in draft.directives
    )


def _in_cpp(header: str, draft: Draft) -> str:
    name = f"c{header.removesuffix('.h')}"
    is_too_new = name in ("cfenv", "cinttypes", "cstdint", "cuchar") and draft.place.may_be_old
    return (
        name
        if not draft.program.is_c and header.endswith(".h") and is_standard_header(name) and not is_too_new
        else header
    )
