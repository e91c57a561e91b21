"""Makes changes to a file's bytes, and leaves its encoding, byte-order mark and other line ends alone."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

import webencodings

from np_core.cpp.lexer import would_fuse
from np_core.habits.habit import Change
from np_core.system.errors import Unanalysable
from np_core.system.text import decode

_BLANKS = " \t"
_WORD_OR_SIGN = re.compile(r"\w+|\S")


def overlap(changes: Iterable[Change], others: Sequence[Change]) -> bool:
    """Equal changes do not overlap: they are made once."""
    return any(
        one != other and (one.start == other.start or max(one.start, other.start) < min(one.end, other.end))
        for one in changes
        for other in others
    )


def changed(content: bytes, changes: Iterable[Change], keeps_blank_lines: bool = False) -> bytes:
    """The offsets are those of the decoded text, where every line ends in a line feed."""
    saved, encoding = webencodings.decode(content, webencodings.UTF8, "surrogateescape")

    def encoded(text: str) -> bytes:
        return text.encode(encoding.codec_info.name, "surrogateescape")

    mark = content.removesuffix(encoded(saved))
    if mark not in (b"", encoded("\ufeff")):
        raise Unanalysable(f"it is not valid {encoding.name}, so it cannot be written back as it is")
    pairs = [found.start() - count for count, found in enumerate(re.finditer("\r\n", saved))]
    line_end = (re.search("\r\n?|\n", saved) or "\n")[0]
    parts = []
    done = 0
    for change in _tidied(decode(content), changes, keeps_blank_lines):
        start, end = (offset + bisect_left(pairs, offset) for offset in change[:2])
        parts += [saved[done:start], change.text.replace("\n", line_end)]
        done = end
    return mark + encoded("".join([*parts, saved[done:]]))


def _tidied(text: str, changes: Iterable[Change], keeps_blank_lines: bool) -> list[Change]:
    """A deletion takes along the blanks, or the line, that it would leave behind."""
    joined: list[Change] = []
    for change in sorted(set(changes)):
        last = joined[-1] if joined else None
        between = text[last.end : change.start] if last else ""
        is_next = not between.strip() and not (keeps_blank_lines and between.count("\n") > 1)
        if last and not last.text and not change.text and is_next:
            joined[-1] = Change(last.start, change.end)
        else:
            joined.append(change)
    tidy: list[Change] = []
    for change, following in zip(joined, [*joined[1:], Change(len(text), len(text))], strict=False):
        start, end, new = (
            _kept_apart(text, change) if change.text else _widened(text, change, keeps_blank_lines)
        )
        tidy.append(Change(max(start, tidy[-1].end if tidy else 0), min(end, following.start), new))
    return tidy


def _widened(text: str, deletion: Change, keeps_blank_lines: bool) -> Change:
    start, end, _ = deletion
    line_start = text.rfind("\n", 0, start) + 1
    line_end = text.find("\n", end) % (len(text) + 1)
    before = text[line_start:start]
    after = text[end:line_end]
    if after.strip():
        if before.strip() and after[0] in ");," and not before.endswith("; "):
            return Change(line_start + len(before.rstrip(_BLANKS)), end)
        stands_apart = not before or before[-1] in _BLANKS + "(["
        end = line_end - len(after.lstrip(_BLANKS)) if stands_apart else end
        return Change(start, end, space_between(before, text[end:line_end]))
    if before.strip():
        return Change(line_start + len(before.rstrip(_BLANKS)), line_end)
    doubles_blank_line = text[:line_start][-2:] in ("", "\n\n") and text.startswith("\n\n", line_end)
    return Change(line_start, min(line_end + 1 + (doubles_blank_line and not keeps_blank_lines), len(text)))


def _kept_apart(text: str, change: Change) -> Change:
    start, end, new = change
    if fuses(text[max(start - 1, 0) : start], new):
        new = " " + new
    return Change(start, end, new + space_between(new, text[end : end + 1]))


def space_between(left: str, right: str) -> str:
    """Gives a space where the two would otherwise run together."""
    return " " if fuses(left, right) else ""


def fuses(left: str, right: str) -> bool:
    """Whether two pieces of code need a space between them."""
    ends = left[-1:], right[:1]
    if ends[0].isdigit() and left[-2:-1].isalpha() and not ends[1].isalnum():
        return False  # the end of a name, which a dot does not continue
    return all(map(_WORD_OR_SIGN.match, ends)) and ends != (">", ">") and would_fuse(*ends)
