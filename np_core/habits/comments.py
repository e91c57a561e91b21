"""Comments, and the names and addresses that are left in a file's text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from np_core.cpp.lexer import Token, of_kinds
from np_core.cpp.tree import Kind
from np_core.habits.habit import Change, FixRequest, Habit, Mark, Patch, Remedy, mark
from np_core.habits.silencing import is_silencer
from np_core.habits.subject import Subject, anchor_of

OWN_NAME = "name"

_SHORTEST_NAME = 4
_CODE = re.compile(r"[;{}][ \t]*(?:\*/)?$|^//\s*#\s*(?:include|define|pragma)", re.MULTILINE)
_REST_OF_LINE = r"[^\W\d](?:(?!\s*\*/)[^\n])*"
_COLLECTIVE_COPYRIGHT = re.compile(
    r"copyright\b.*\b(?:authors|contributors|developers|team|project|foundation|university|inc|llc|ltd|gmbh"
    r"|corp|corporation|company|limited)\b",
    re.IGNORECASE,
)
_TRACES = {
    "address": re.compile(r"(?<![\w.+-])[\w.+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}"),
    "signature": re.compile(
        r"(?:[@\\]authors?\b:?|\b(?:authors?|coder|handle|maintainer)[ \t]*:|\b(?:created|written|coded) by\b"
        rf"|\bcopyright\b(?=[ \t]*(?:\(c\)|©|\d))(?:[ \t\d,©-]|\(c\))+)[ \t]*{_REST_OF_LINE}",
        re.IGNORECASE,
    ),
    "home": re.compile(r"(?:/home/|[/\\]Users[/\\]+|Documents and Settings\\+)[\w.-]+"),
    "profile": re.compile(
        r"\b(?:git(?:hub|lab)\.com|codeforces\.com/profile|linkedin\.com/in|twitter\.com)/[\w.-]+/?(?![\w./-])"
    ),
}


def _comments(subject: Subject) -> Iterator[tuple[str, Token]]:
    for comment in of_kinds(subject.styled, Kind.COMMENT):
        if not is_silencer(comment):
            is_block = comment.text.startswith("/*")
            yield "code" if _CODE.search(comment.text) else "block" if is_block else "line", comment


def _spot_comments(subject: Subject) -> Iterator[Mark]:
    return (mark(comment, (), variant) for variant, comment in _comments(subject))


def _delete_code(subject: Subject, _: FixRequest) -> Iterator[Patch]:
    changes = [
        Change(comment.start, comment.end) for variant, comment in _comments(subject) if variant == "code"
    ]
    return iter([Patch("comments", changes)] if changes else [])


def _found(pattern: re.Pattern[str], variant: str, text: str, prose: Iterable[Token]) -> Iterator[Mark]:
    for token in prose:
        if variant != "signature" or token.kind is Kind.COMMENT:
            for match in pattern.finditer(text, token.start, token.end):
                if variant != "signature" or not _COLLECTIVE_COPYRIGHT.match(match[0]):
                    is_comment = token.kind is Kind.COMMENT
                    yield Mark(*match.span(), [anchor_of(token)], variant, match[0], is_comment)


def traces(text: str, is_comment: bool) -> list[tuple[int, int]]:
    """The places in one comment or string that tell who wrote it."""
    patterns = (pattern for variant, pattern in _TRACES.items() if is_comment or variant != "signature")
    return [match.span() for pattern in patterns for match in pattern.finditer(text)]


def own_name_marks(names: Sequence[str], text: str, prose: Iterable[Token]) -> Iterator[Mark]:
    spellings = [
        r"[\s_.-]*".join(map(re.escape, name.split())) for name in names if len(name) >= _SHORTEST_NAME
    ]
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings)})(?![^\W_])", re.IGNORECASE)
    return _found(pattern, OWN_NAME, text, prose if spellings else [])


def _spot_traces(subject: Subject) -> Iterator[Mark]:
    for variant, pattern in _TRACES.items():
        yield from _found(pattern, variant, subject.text, subject.prose)


def erase_traces(subject: Subject, request: FixRequest) -> Iterator[Patch]:
    variant, text = request.key.variant, subject.text
    for comment in subject.comments:
        if variant == OWN_NAME:
            marks = own_name_marks(request.toward, text, [comment])
        else:
            marks = _found(_TRACES[variant], variant, text, [comment])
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
