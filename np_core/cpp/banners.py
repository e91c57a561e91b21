"""Licence banners, which a project pastes into every file whoever wrote it."""

import re
from collections.abc import Iterator, Sequence

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Kind

_LICENCE_WORDS = re.compile(
    r"copyright\W*(?:c\W+)?\d{4}|copyright\s*(?:\(c\)|©)|(?:\(c\)|©)\s*\d{4}|all rights reserved"
    r"|spdx-(?:license|filecopyright)|(?:under|governed by)\b[^;]{0,60}?\blicen[cs]e|public license"
    r"|permission is hereby granted|redistribution and use in source|without (?:any )?warrant"
    r"|provided \W?as\Wis|(?:above|this) copyright notice|public domain",
    re.IGNORECASE,
)
_LEGAL_WORD = re.compile(r"copyright|licen[cs]|warrant|liab(?:le|ility)|spdx", re.IGNORECASE)


def without_banners(written: Sequence[Token]) -> list[Token]:
    """As if the file had none."""
    banners = {comment.start for block in _blocks(written) for comment in _banner_in(block)}
    kept = [token for token in written if token.start not in banners] if banners else list(written)
    if kept and written[0].start in banners:
        kept[0] = kept[0]._replace(gap=kept[0].gap.rpartition("\n")[2])
    return kept


def _blocks(written: Sequence[Token]) -> Iterator[list[Token]]:
    """The runs of comments that stand on lines of their own, with no blank line between them."""
    block: list[Token] = []
    comment = Kind.COMMENT
    for token in written:
        is_comment = token.kind is comment
        if block and not (is_comment and token.gap.count("\n") < 2 and _are_alike(block[-1], token)):
            yield block
            block = []
        if is_comment and (block or "\n" in token.gap or token is written[0]):
            block.append(token)
    yield block


def _are_alike(comment: Token, following: Token) -> bool:
    """A comment over several lines is complete in itself."""
    return comment.text[:2] == following.text[:2] and "\n" not in comment.text + following.text


def _banner_in(block: list[Token]) -> list[Token]:
    """Paragraphs that follow the legal ones are someone's own words."""
    words = " ".join(word for comment in block for word in comment.text.split() if word.strip("/*"))
    if not _LICENCE_WORDS.search(words):
        return []
    last = max((place for place, comment in enumerate(block) if _LEGAL_WORD.search(comment.text)), default=0)
    breaks = (place for place in range(last + 1, len(block) - 1) if block[place].text.rstrip() == "//")
    return block[: next(breaks, len(block)) + 1]
