"""Which standard headers a file includes, and which of them it does not need."""

from collections.abc import Iterable, Iterator

from np_core.cpp.headers import ALL_STANDARD, USUAL_C_HEADERS, included_name, is_standard_include
from np_core.cpp.preprocess import Directive
from np_core.cpp.tree import Kind, Node, Origin, Role
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, FixRequest, Habit, Mark, Patch, Refusal, Remedy, mark
from np_core.habits.header_names import home_of, is_listed, names_in
from np_core.habits.other_builds import (
    plain_io_names,
    why_includes_stay,
)
from np_core.habits.subject import Subject


def standard_includes(subject: Subject) -> Iterator[tuple[str, Node, Directive]]:
    written = {line.line[0].start: line for line in subject.directives}
    for line in subject.tree.children(Kind.DIRECTIVE):
        if is_standard_include(line.text) and line.span:
            yield str(included_name(line.text)), line, written[line.span[0]]


def unused_includes(subject: Subject) -> list[tuple[str, Node, Directive]]:
    """Goes by every word written, so that inactive code keeps its headers. A header's may serve others."""
    if subject.tree.kind is Kind.HEADER:
        return []
    words = "\n".join(subject.mentions)
    includes = standard_includes(subject)
    return [found for found in includes if is_listed(found[0]) and not names_in(found[0]).search(words)]


def _spot_unused(subject: Subject) -> Iterator[Mark]:
    return (mark(line, written.line, "", f"<{header}>") for header, line, written in unused_includes(subject))


def _spot_all(subject: Subject) -> Iterator[Mark]:
    return (mark(line, written.line, header) for header, line, written in standard_includes(subject))


def _spot_kind(subject: Subject) -> Iterator[Mark]:
    for header, line, written in standard_includes(subject):
        if header.endswith(".h"):
            yield mark(line, written.line, "all" if header == ALL_STANDARD else "c", f"<{header}>")


def added_includes(subject: Subject, headers: Iterable[str]) -> list[Change]:
    """They go before the first unconditional include, or else at the top."""
    depth = 0
    at = 0
    for line in subject.directives:
        depth += line.name.startswith("if") - (line.name == "endif")
        if line.name == "include" and depth == 0:
            at = line.line[0].start
            break
    lines = "".join(f"#include <{header}>\n" for header in sorted(headers))
    return [Change(at, at, lines)] if lines else []


def lacking_headers(subject: Draft, kept: set[str]) -> set[str]:
    """The headers of the library names that the file gets only by way of other headers."""
    names = {
        symbol.name
        for symbol in subject.tokens_by_symbol
        if symbol.origin is Origin.SYSTEM and symbol.role not in (Role.METHOD, Role.FIELD)
    }
    names |= {word for word in subject.mentions if word == "assert" or word.endswith(("_MAX", "_MIN"))}
    names |= plain_io_names(subject)
    listed = [names_in(header) for header in kept if is_listed(header)]
    homeless = (name for name in names if not any(pattern.match(name) for pattern in listed))
    words = "\n".join(subject.mentions)
    lacking = {header for header in map(home_of, homeless) if header and names_in(header).search(words)}
    return {f"{header[1:]}.h" for header in lacking} & USUAL_C_HEADERS if subject.program.is_c else lacking


def _patches(subject: Draft, _: FixRequest) -> Iterator[Patch | Refusal]:
    unused = []
    for found in unused_includes(subject):
        if spots := subject.blind_spots.touching(found[2].span):
            yield Refusal(f"<{found[0]}>", spots[0].reason)
        else:
            unused.append(found)
    if not unused:
        return
    removed = {header for header, *_ in unused}
    shown = ", ".join(f"<{header}>" for header, *_ in unused)
    kept = set(subject.standard_headers) - removed
    # A needed header may have come in only through an unused one, under some standard or library.
    added = set() if ALL_STANDARD in kept else lacking_headers(subject, kept) - removed
    if reason := why_includes_stay(subject, kept | added):
        yield Refusal(shown, reason)
        return
    first, *others = [Change(*written.span) for *_, written in unused]
    lines = "\n".join(f"#include <{header}>" for header in sorted(added))
    yield Patch(lines, [first._replace(text=lines), *others], shown=shown)


HABITS = (
    Habit(
        "unused-include",
        "Includes that are not needed",
        "A list of includes that is pasted into every file is as good as a signature.",
        _spot_unused,
        "#include <deque>\n#include <vector>\nstd::vector<int> all;",
        may_be_deep=True,
        remedy=Remedy(
            "Remove the unused includes",
            _patches,
            "#include <vector>\nstd::vector<int> all;",
        ),
    ),
    Habit(
        "header-kind",
        {"all": "One include for the whole library", "c": "C's names for the standard headers"},
        "People keep to one way of naming the standard headers.",
        _spot_kind,
        "#include <stdio.h>",
        may_be_deep=True,
    ),
    Habit(
        "include",
        "Including <{}>",
        "A header that few people use points to those who do.",
        _spot_all,
        "#include <bitset>",
        may_be_deep=True,
    ),
)
