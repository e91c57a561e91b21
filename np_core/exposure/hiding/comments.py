"""Deletes the comments that are plainly prose, and authors' lines. All others stay."""

import re
from collections.abc import Iterator

from np_core.cpp.lexer import Token
from np_core.exposure.hiding.plan import Hiding
from np_core.exposure.steps import KeptComment
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch
from np_core.habits.paragraphs import Paragraph, Sort
from np_core.habits.prose import lines_of
from np_core.habits.signatures import TRACES, own_name, spans_of
from np_core.system.text import position


def deletions(draft: Draft) -> Iterator[Patch]:
    for paragraph in _within_reach(draft):
        if paragraph.sort is Sort.PROSE:
            yield _deletion(draft, paragraph)


def signed(hiding: Hiding, draft: Draft) -> Iterator[Patch]:
    """Of a paragraph that must stay, only the lines go that hold nothing but a signature."""
    patterns = [*TRACES.values(), own_name(hiding.names)]
    for paragraph in _within_reach(draft):
        is_signed = any(spans_of(pattern, token.text) for token in paragraph.comments for pattern in patterns)
        if is_signed and paragraph.sort is Sort.PROSE:
            yield _deletion(draft, paragraph)
        elif is_signed and paragraph.sort is not Sort.TERMS and not draft.blind_spots.counted_until:
            for comment in paragraph.comments:
                yield from _signature_lines(draft, comment)


def kept_comments(draft: Draft) -> Iterator[KeptComment]:
    for paragraph in draft.paragraphs:
        start = paragraph.comments[0].start
        end = paragraph.comments[-1].end
        if draft.blind_spots.is_inactive(start):
            reason = "it stands in a branch that was not compiled"
        elif paragraph.sort is Sort.PROSE:
            reason = "it could not be deleted here"
        elif paragraph.sort is Sort.READ:
            reason = f"{draft.place.reader} may read this file as text, and no --check vouches for it"
        else:
            reason = paragraph.sort.value
        yield KeptComment(position(draft.text, start)[0], draft.text[start:end], reason)


def _within_reach(draft: Draft) -> Iterator[Paragraph]:
    return (
        paragraph
        for paragraph in draft.paragraphs
        if not draft.blind_spots.is_inactive(paragraph.comments[0].start)
    )


def _deletion(draft: Draft, paragraph: Paragraph) -> Patch:
    changes = [
        Change(comment.start, comment.end, _blank_for(draft, comment)) for comment in paragraph.comments
    ]
    return Patch("\n".join(comment.text for comment in paragraph.comments), changes)


def _blank_for(draft: Draft, comment: Token) -> str:
    """A comment is a blank to the preprocessor, which counts in a directive and in a printed argument."""
    if comment.start < draft.blind_spots.counted_until:
        return "\n" * draft.text.count("\n", comment.start, comment.end) or " "
    around = draft.text[max(comment.start - 1, 0) : comment.start] + draft.text[comment.end : comment.end + 1]
    return " " if len(around) == 2 and not any(map(str.isspace, around)) else ""


def _signature_lines(draft: Draft, comment: Token) -> Iterator[Patch]:
    text = draft.text[comment.start : comment.end]
    for start, end in spans_of(TRACES["signature"], text):
        line_start = text.rfind("\n", 0, start) + 1
        if re.search(r"\w", text[line_start:start]):
            continue
        if not any(lines_of(text[:start] + text[end:])):
            start = 0
            end = len(text)
        elif line_start and text[end : end + 1] == "\n":
            start = line_start
        yield Patch(text[start:end], [Change(comment.start + start, comment.start + end)])
