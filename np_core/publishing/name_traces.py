"""What tells who wrote a text though we do not know the name: signatures, addresses, students' numbers."""

import re

from np_core.habits.signatures import TRACES, Span, spans_of, traces

_BLANK = r"[ \t]*"
_AUTHOR = r"(?:authors?|autor(?:in|es)?|autore|auteur|yazar|verfasser(?:in)?|coder|maintainers?)"
_PERSON = r"(?:(?:student|full|my|your|partner)[ _]?)?(?:name|student|partner|nombre|nom|ad[ ]soyad)"
_TEXT = r"""[^\W\d](?:(?![ \t]*\*/|\\n)[^\n"])*"""
_CAPITALIZED = r"(?-i:[^\W\d_a-z])[^\s\d_\"*\\:;,()]*"
_FULL_NAME = rf"{_CAPITALIZED}(?:,? {_CAPITALIZED}){{1,3}}(?![^\s\"*\\,;])"
# In a whole file, since a line that is quoted alone may come from the middle of a comment.
_SIGNATURES = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf'(?:^[ \t/*#=|-]*|"){_AUTHOR}{_BLANK}:(?!:){_BLANK}(?P<trace>{_TEXT})',
        rf"^[ \t/*]*{_AUTHOR}{_BLANK}:{_BLANK}\n[ \t/*-]*(?P<trace>{_FULL_NAME}|\w+{_BLANK}$)",
        rf"(?://|/?\*){_BLANK}{_AUTHOR}{_BLANK}[:=-]{_BLANK}(?P<trace>{_TEXT})",
        rf'(?:^[ \t/*#=|-]*|"|//{_BLANK}|/\*{_BLANK}){_PERSON}{_BLANK}:{_BLANK}(?P<trace>{_FULL_NAME})',
        rf'\b_*(?:{_AUTHOR}|student)_?(?:name|id)?_*(?:\[\d*\])?[ \t=]+"(?P<trace>[^"\n]+)"',
    )
]
_CREDIT = re.compile(
    rf"(?:\bby|contributions from|[Tt]hanks to) (?P<trace>{_CAPITALIZED}(?: {_CAPITALIZED}){{1,3}})"
)
# The words that announce a name are nobody's, and stay.
_LABEL = re.compile(
    r"(?i)[@\\]?(?:authors?|coder|maintainers?|handle|(?:created|written|coded) by|copyright(?:[ \t]*\(c\))?)"
    r"\b[ \t:©]*"
)
# A student's number in a path: any long one but a year, and those that a course system adds.
_NUMBER_IN_PATH = re.compile(
    r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d{4,}|(?<=_)\d+(?=_\d+_|_assignsubmission)|(?<=\d_)\d+(?=_)"
)
_LIKE_A_NUMBER = re.compile(r"(?<![\w.-])(?![1-9]0000)[A-Za-z]{0,2}(?:\d{5,8}|\d{2,4}-\d{4,6})(?![\w-])")
_LABELLED_NUMBER = re.compile(r"(?i)\b(?:\w*id|student|matr\w*|number|no|nr)\W{1,4}([a-z]{0,3}\d[\d-]{3,}\d)")


def signatures_in_file(text: str) -> list[Span]:
    """The names that follow a label, be it in a comment, a string or a macro."""
    return [found.span("trace") for pattern in _SIGNATURES for found in pattern.finditer(text)]


def credits_in_file(text: str) -> list[Span]:
    """The full names that a comment thanks or credits. Some are products, so they serve only for masking."""
    return [found.span("trace") for found in _CREDIT.finditer(text)]


def sure_traces(prose: str, is_comment: bool) -> list[Span]:
    """The signatures and addresses in one comment or string."""
    patterns = [pattern for variant, pattern in TRACES.items() if is_comment or variant != "signature"]
    return [without_label(prose, span) for pattern in patterns for span in spans_of(pattern, prose)]


def possible_traces(prose: str, is_comment: bool) -> list[Span]:
    """Those, and whatever else may be a signature or a student's number."""
    spans = [without_label(prose, span) for span in traces(prose, is_comment)]
    spans += [found.span(1) for found in _LABELLED_NUMBER.finditer(prose)]
    if is_comment:
        spans += [found.span() for found in _LIKE_A_NUMBER.finditer(prose)]
    return spans


def numbers_in_path(path: str) -> list[Span]:
    return [found.span() for found in _NUMBER_IN_PATH.finditer(path)]


def without_label(prose: str, span: Span) -> Span:
    start, end = span
    label = _LABEL.match(prose, start, end)
    if label and label.end() < end and prose[label.end()] not in "@.":  # not author@example.org
        return label.end(), end
    return span
