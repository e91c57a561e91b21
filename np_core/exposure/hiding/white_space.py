"""Takes the white space of a formatter's proposal, and nothing else of it."""

from bisect import bisect_left
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from np_core.cpp.lexer import Token, lex
from np_core.cpp.tree import Kind
from np_core.habits.draft import Draft


def respaced(draft: Draft, proposal: str) -> str:
    """The draft's text, where each token has the white space before it that it has in the proposal."""
    proposed = lex(proposal)
    if not proposed:
        return draft.text
    gaps = {token.start: twin.gap for token, twin in _twins(draft.written, proposed)}
    fixed = _fixed(draft)
    noted = _noted(draft)
    parts = []
    for token in draft.written:
        gap = token.gap if token.start in fixed else gaps.get(token.start, token.gap)
        if token.start in noted:
            gap = _with_the_same_breaks(token, gap)
        if token.kind is Kind.COMMENT and "\n" in token.text and "\n" in gap and "\n" in token.gap:
            # Its later lines stay where they are, so its first must too.
            gap = gap[: gap.rindex("\n")] + token.gap[token.gap.rindex("\n") :]
        parts += [gap, draft.text[token.start : token.end]]
    return "".join(parts) + proposal[proposed[-1].end :]


def _twins(written: list[Token], proposed: list[Token]) -> Iterator[tuple[Token, Token]]:
    """A style may add, drop or respell tokens, and the inside of a comment may be indented anew."""
    old, new = ([_likeness(token) for token in tokens] for tokens in (written, proposed))
    if old == new:
        yield from zip(written, proposed, strict=True)
        return
    for action, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if action in ("equal", "replace") and end - start == new_end - new_start:
            yield from zip(written[start:end], proposed[new_start:new_end], strict=True)


def _likeness(token: Token) -> str:
    return token.text[:2] if token.kind is Kind.COMMENT else token.text


def _fixed(draft: Draft) -> set[int]:
    """The starts of the tokens whose white space stays. Scripts read a project's directives as text."""
    spans = [(start, end + 1) for start, end in draft.blind_spots.inactive]
    if draft.place.project:
        spans += [(line.span[0] + 1, line.span[1]) for line in draft.directives if not line.standard_header]
    starts = [token.start for token in draft.written]
    fixed = {
        at for start, end in spans for at in starts[bisect_left(starts, start) : bisect_left(starts, end)]
    }
    if draft.place.reader:
        fixed.update(start for start in starts if not draft.is_inside(start, start))
    return fixed


def _noted(draft: Draft) -> set[int]:
    """The starts of the tokens on a line that a tool may read, and of the first on the next line."""
    following = {token.start: after.start for token, after in pairwise(draft.written)}
    starts: set[int] = set()
    for line in draft.blind_spots.noted:
        starts.update(token.start for token in line)
        starts.add(following.get(line[-1].start, line[-1].start))
    return starts


def _with_the_same_breaks(token: Token, proposed: str) -> str:
    """A comment in the first column stays there, since some tools look nowhere else."""
    breaks, line_end, indent = token.gap.rpartition("\n")
    if not line_end:
        return token.gap if "\n" in proposed else proposed
    if "\n" not in proposed or (token.kind is Kind.COMMENT and not indent):
        return token.gap
    return breaks + line_end + proposed.rpartition("\n")[2]
