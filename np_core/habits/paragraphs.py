"""A file's comments as the paragraphs that a reader sees, and what each of those is."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from itertools import dropwhile, takewhile

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Kind
from np_core.habits import prose
from np_core.habits.signatures import TRACES, spans_of, traces

_DOC_COMMENT = re.compile(r"/\*[*!](?![*/])|//[/!](?!/)")
_SWITCHES_CODE = re.compile(r"^//[ \t]*/?\*/?[ \t]*$|^/\*/|\{\{\{|\}\}\}")  # or folds it
_ONLY_A_FALL = re.compile(r"falls?[ -]?thr(?:ough|u)\W*", re.IGNORECASE)
_TRANSLATED = re.compile(r"(?:\w*gettext\w*|[A-Z]{0,2}_|tr|i18n\w*|translate)")
_ABOUT_THE_AUTHOR = re.compile(
    r"(?:name|e?-?mail|contact|institut\w+|college|university|school|country|team|website|github|date)\s*:",
    re.IGNORECASE,
)
_LEAVING = ("break", "continue", "goto", "return", "throw")
_TOKENS_AHEAD = 60


class Sort(StrEnum):
    """Each value says why a paragraph of that sort is kept."""

    PROSE = "it is prose"
    TERMS = "it may be a licence or a credit"
    PROPER_NOUN = "it may give someone credit"
    DOCUMENTATION = "a tool may make documentation of it"
    NOTE = "it is not plainly prose, and a tool may read it"
    READ = "a script may read this file as text"


@dataclass(frozen=True)
class Paragraph:
    """One comment, or several on consecutive lines of their own."""

    comments: Sequence[Token]
    sort: Sort


def paragraphs(
    written: Sequence[Token], names: Set[str], is_lone: bool, is_read: bool
) -> Iterator[Paragraph]:
    """`names` are the words of the code. In a program that `is_lone`, jottings count as prose.

    If the file `is_read` as text by a script, nothing but a signature does.
    """
    for start, end in _runs(written):
        each = list(_split(written, start, end))
        # A licence has blank lines, and its clauses need not have a word of law.
        is_under_terms = any(prose.states_terms(_lines(comments)) for comments in each)
        # At the top of a file, words that the patterns cannot read may well be one.
        is_under_terms |= start == 0 and _is_foreign(written[start:end])
        for comments in each:
            if is_under_terms and not _is_only_a_signature(comments):
                sort = Sort.TERMS
            elif comments is each[-1] and _is_read_for_its_place(written, start, end, is_lone):
                sort = Sort.NOTE
            else:
                sort = _sort_of(comments, names, is_lone)
            if sort is Sort.PROSE and is_read and not _is_only_a_signature(comments):
                sort = Sort.READ
            yield Paragraph(comments, sort)


def note_in(paragraph: Paragraph, names: Set[str]) -> Token | None:
    """The comment that ties a paragraph to its line of code, if it may be a note about that line.

    It is the last, since that is next to the code. A name or an address must be free to go, and ties nothing.
    """
    worded = [comment for comment in paragraph.comments if any(prose.lines_of(comment.text))]
    if paragraph.sort is Sort.PROSE or not worded or traces(worded[-1].text, is_comment=True):
        return None
    last = worded[-1]
    lines = _lines(worded[-1:])
    if _ONLY_A_FALL.fullmatch(lines[0]):  # which is about the `case` after it, on whatever line
        return None
    first = paragraph.comments[0]
    if "\n" not in first.gap and first.start > len(first.gap):  # it follows code
        return worded[0]
    if all(prose.is_code(line, names) for line in lines):
        return None
    if paragraph.sort in (Sort.NOTE, Sort.READ):
        return last
    # A licence or documentation is about no one line, but a note may follow it.
    is_its_own = prose.states_terms(lines) or prose.is_jotting(lines, names) or lines[0][0] in "@\\"
    return None if is_its_own or len(lines) > 1 else last


def _sort_of(comments: Sequence[Token], names: Set[str], is_lone: bool) -> Sort:
    lines = _lines(comments)
    unsigned = _unsigned(comments)
    if prose.gives_credit(unsigned):
        return Sort.TERMS
    if any(_SWITCHES_CODE.search(comment.text) for comment in comments):
        return Sort.NOTE
    if not is_lone and any(_DOC_COMMENT.match(comment.text) for comment in comments):
        return Sort.DOCUMENTATION
    may_be_jotting = is_lone or unsigned != lines
    if prose.is_prose(unsigned, names) or (may_be_jotting and prose.is_jotting(unsigned, names)):
        return Sort.PROPER_NOUN if prose.has_proper_noun(unsigned, names) else Sort.PROSE
    return Sort.NOTE


def _lines(comments: Sequence[Token]) -> list[str]:
    return [line for comment in comments for line in prose.lines_of(comment.text)]


def _unsigned(comments: Sequence[Token]) -> list[str]:
    """The lines, less the names and addresses of the file's own author."""
    lines: list[str] = []
    for comment in comments:
        text = comment.text
        for pattern in (TRACES["signature"], TRACES["address"], TRACES["profile"], TRACES["home"]):
            for start, end in reversed(spans_of(pattern, text)):
                text = re.sub(r"(?:<|https?://(?:www\.)?)$", "", text[:start]) + text[end:].removeprefix(">")
        lines += prose.lines_of(text)
    is_signed = lines != _lines(comments)
    return [line for line in lines if not (is_signed and _ABOUT_THE_AUTHOR.match(line))]


def _is_foreign(comments: Sequence[Token]) -> bool:
    return any(sign.isalpha() and not sign.isascii() for line in _unsigned(comments) for sign in line)


def _is_only_a_signature(comments: Sequence[Token]) -> bool:
    lines = _lines(comments)
    return bool(lines) and not _unsigned(comments) and not prose.states_terms(lines)


def _runs(written: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The ranges of comments with no code between them."""
    start = None
    for place, token in enumerate(written):
        is_comment = token.kind is Kind.COMMENT
        if is_comment and start is None:
            start = place
        elif not is_comment and start is not None:
            yield start, place
            start = None
    if start is not None:
        yield start, len(written)


def _split(written: Sequence[Token], start: int, end: int) -> Iterator[Sequence[Token]]:
    """A comment after code is continued only by those that are lined up below it."""
    first = start
    for place in range(start + 1, end):
        comment = written[place]
        last = written[place - 1]
        is_next = comment.gap.count("\n") < 2 and comment.text[:2] == last.text[:2] and "\n" not in last.text
        follows_code = first > 0 and "\n" not in written[first].gap
        if not is_next or (follows_code and not _is_further_in(written, place, end)):
            yield written[first:place]
            first = place
    yield written[first:end]


def _is_further_in(written: Sequence[Token], place: int, end: int) -> bool:
    code_indent = written[end].gap.rpartition("\n")[2] if end < len(written) else ""
    return len(written[place].gap.rpartition("\n")[2]) > len(code_indent) + 4


def _is_read_for_its_place(written: Sequence[Token], start: int, end: int, is_lone: bool) -> bool:
    """Tools take any comment: GCC before a `case`, xgettext before a message, linters in an empty block."""
    ahead = written[end : end + _TOKENS_AHEAD]
    before, after = (written[at].text if 0 <= at < len(written) else "" for at in (start - 1, end))
    is_an_argument = before in ("(", ":") and after in (",", ")")
    fills_a_block = after == "}" and _last_but_semicolons(written, start) == "{"
    pastes_words = bool(ahead) and not (written[start].gap or ahead[0].gap) and before.isidentifier()
    if not is_lone and (fills_a_block or is_an_argument or pastes_words):
        return True
    if ahead and ahead[0].text in ("case", "default"):
        return _falls_through(written[:start])
    if before in ("(", ",") and ahead and ahead[0].kind is Kind.STRING:  # it may be a message's argument
        return True
    line = [*ahead[:1], *takewhile(lambda token: "\n" not in token.gap, ahead[1:])]
    calls = zip(line, line[1:], line[2:], strict=False)
    return any(
        _TRANSLATED.fullmatch(name.text) and opening.text == "(" and message.kind is Kind.STRING
        for name, opening, message in calls
    )


def _last_but_semicolons(written: Sequence[Token], end: int) -> str:
    return next((written[at].text for at in reversed(range(end)) if written[at].text != ";"), "")


def _falls_through(before: Sequence[Token]) -> bool:
    if not before or before[-1].text not in (";", "}"):
        return False
    backwards = (token.text for token in reversed(before) if token.kind is not Kind.COMMENT)
    from_its_end = dropwhile(lambda text: text in (";", "}"), backwards)
    statement = list(takewhile(lambda text: text not in (";", "{", "}", ":"), from_its_end))
    return not statement or statement[-1] not in _LEAVING
