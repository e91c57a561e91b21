"""Comments, and the names and addresses that are left in a file's text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from np_core.cpp.lexer import Token, of_kinds
from np_core.cpp.tree import Kind
from np_core.habits.habit import Change, FixRequest, Habit, Mark, Patch, Remedy, mark
from np_core.habits.signatures import TRACES, own_name, spans_of
from np_core.habits.silencing import is_silencer
from np_core.habits.subject import Subject, anchor_of

OWN_NAME = "name"

_CODE = re.compile(r"[;{}][ \t]*(?:\*/)?$|^//\s*#\s*(?:include|define|pragma)", re.MULTILINE)


def _comments(subject: Subject) -> Iterator[tuple[str, Token]]:
    for comment in of_kinds(subject.styled, Kind.COMMENT):
        if not is_silencer(comment):
            is_block = comment.text.startswith("/*")
            yield "code" if _CODE.search(comment.text) else "block" if is_block else "line", comment


def _spot_comments(subject: Subject) -> Iterator[Mark]:
    return (mark(comment, (), variant) for variant, comment in _comments(subject))


def _delete_code(subject: Subject, _: FixRequest) -> Iterator[Patch]:
    for variant, comment in _comments(subject):
        if variant == "code":
            yield Patch(comment.text, [Change(comment.start, comment.end)])


def _found(pattern: re.Pattern[str], variant: str, text: str, prose: Iterable[Token]) -> Iterator[Mark]:
    for token in prose:
        is_comment = token.kind is Kind.COMMENT
        if is_comment or variant != "signature":
            for start, end in spans_of(pattern, text[token.start : token.end]):
                span = token.start + start, token.start + end
                yield Mark(*span, [anchor_of(token)], variant, text[slice(*span)], is_comment)


def own_name_marks(names: Sequence[str], text: str, prose: Iterable[Token]) -> Iterator[Mark]:
    return _found(own_name(names), OWN_NAME, text, prose if names else [])


def _spot_traces(subject: Subject) -> Iterator[Mark]:
    for variant, pattern in TRACES.items():
        yield from _found(pattern, variant, subject.text, subject.prose)


def erase_traces(subject: Subject, request: FixRequest) -> Iterator[Patch]:
    variant = request.key.variant
    text = subject.text
    for comment in subject.comments:
        if variant == OWN_NAME:
            marks = own_name_marks(request.toward, text, [comment])
        else:
            marks = _found(TRACES[variant], variant, text, [comment])
        if changes := [Change(found.start, found.end) for found in marks]:
            rest = comment.text
            for change in changes:
                rest = rest.replace(text[change.start : change.end], "")
            yield Patch(
                comment.text, changes if re.search(r"\w", rest) else [Change(comment.start, comment.end)]
            )


IDENTITY = Habit(
    "identity",
    {
        "address": "An e-mail address",
        "signature": "An author's or owner's line",
        "home": "A path with a user's name",
        "profile": "A link to a profile",
        OWN_NAME: "The author's name",
    },
    "Anyone can read this, with no model. The fix erases it from comments only; a licence may forbid that.",
    _spot_traces,
    "// Write to someone@example.org\nint a;",
    may_be_deep=True,
    remedy=Remedy(
        "Erase it from the comments",
        erase_traces,
        "// Write to\nint a;",
        may_change="credit that a licence asks for",
        edits_comments=True,
    ),
)

HABITS = (
    IDENTITY,
    Habit(
        "comment",
        {"line": "Comments with //", "block": "Comments with /* */", "code": "Code that is commented out"},
        "Their form and their words are both a matter of habit. np-cli fix deletes them only with --hide.",
        _spot_comments,
        "int a;\n// int b;",
        remedy=Remedy(
            "Delete the commented-out code",
            _delete_code,
            "int a;",
            variants=("code",),
            may_change="what a reader learns from it",
            edits_comments=True,
        ),
    ),
)
