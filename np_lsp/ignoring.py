"""Where a comment that silences a finding can go without changing the code."""

import re
from collections.abc import Iterator
from itertools import takewhile

from np_core.cpp.lexer import lex, of_kinds, starts_line
from np_core.cpp.tree import Kind
from np_core.habits.silencing import silencers
from np_core.system.languages import Language

Insertion = tuple[int, str]

_CONTINUED = re.compile(r"(?<=[ \t])\\[ \t]*$")  # with no blank, a comment would part what touches
_SHEBANG = re.compile(r"(?:#!.*)?")
_COMES_FIRST = re.compile(r"copyright|licen[cs]e|spdx|-\*-", re.IGNORECASE)


def on_line(text: str, rule: str, offset: int, language: Language) -> Insertion | None:
    """None inside a comment or a string of several lines, say."""
    end = text.find("\n", offset) if "\n" in text[offset:] else len(text)
    start = text.rfind("\n", 0, offset) + 1
    tokens = [token for token in lex(text) if start <= token.start < end]
    if all(token.kind is Kind.COMMENT for token in tokens):
        return None  # there it would silence the whole file
    if tokens[-1].text.startswith("//"):  # as a part of that comment, it would keep hiding from deleting it
        insertion = tokens[-1].start, f" {_comment(rule, Language.C)} "
    elif continued := _CONTINUED.search(text, start, end):
        insertion = continued.start(), f"{_comment(rule, Language.C)} "
    else:
        insertion = end, f"  {_comment(rule, language)}"
    return insertion if start in _newly_silenced(text, insertion) else None


def in_file(text: str, rule: str, language: Language) -> Insertion:
    """Below the comments at the top, such as a licence, but for one that belongs to the code under it."""
    end = len((_SHEBANG.match(text) or "")[0])
    written = [token for token in lex(text) if token.start >= end]
    leading = [*takewhile(lambda token: token.kind is Kind.COMMENT, written)]
    block = ""
    for comment, following in zip(leading, [*written[1:], None], strict=False):
        block += comment.text
        is_apart = following is None or following.text == "#" or following.gap.count("\n") > 1
        if is_apart or _COMES_FIRST.search(block):
            end = comment.end
            block = "" if is_apart else block
    if not end:
        return 0, f"{_comment(rule, language)}\n"
    rest_of_line = text[end:].partition("\n")[0]
    ending = "\n" if rest_of_line.strip() else ""
    return end, f"\n\n{_comment(rule, language)}{ending}"


def _comment(rule: str, language: Language) -> str:
    """C89 has no other kind."""
    return f"/* np: ignore[{rule}] */" if language is Language.C else f"// np: ignore[{rule}]"


def _newly_silenced(text: str, insertion: Insertion) -> Iterator[int]:
    """The starts of the lines that the inserted comment covers, if the code is still the same."""
    at, comment = insertion
    changed = text[:at] + comment + text[at:]
    if _code(changed) == _code(text):
        comments = [comment for comment in of_kinds(lex(changed), Kind.COMMENT) if "\n" not in comment.text]
        yield from (
            silencer.start for silencer in silencers(changed, comments) if silencer.start <= at < silencer.end
        )


def _code(text: str) -> list[tuple[str, bool]]:
    return [(token.text, starts_line(token)) for token in lex(text) if token.kind is not Kind.COMMENT]
