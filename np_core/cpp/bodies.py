"""Where a text's functions are, going by its brackets alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from np_core.cpp.lexer import Token, lex
from np_core.cpp.preprocess import split_directives
from np_core.cpp.tree import Kind
from np_core.system.text import decode

_MAINS = ("main", "wmain", "_tmain", "WinMain")
_SCOPES = ("class", "struct", "union", "namespace", "enum")
_MAIN_DEFINITION = re.compile(r"^(?![ \t]*[/*#])(?:[^\n]*[\s;}])?main\s*\([^;{\"]*\{", re.MULTILINE)
_CONDITIONAL = re.compile(r"^[ \t]*#[ \t]*(if|endif)", re.MULTILINE)


def has_main(content: bytes) -> bool:
    text = decode(content)
    texts = (
        [token.text for token in lex(text) if token.kind is not Kind.COMMENT]
        if "main" in text.lower()
        else []
    )
    return any(name in _MAINS and after == "(" for name, after in pairwise(texts))


def always_has_main(text: str) -> bool:
    """Whether it defines `main` in every build, so that no other file with one is linked with it."""
    for found in _MAIN_DEFINITION.finditer(text):
        lines = _CONDITIONAL.findall(text, 0, found.start())
        if lines.count("if") == lines.count("endif"):
            return True
    return False


def function_spans(written: list[Token]) -> Iterator[tuple[int, int]]:
    """The outermost ones, from the start of the head to the closing brace."""
    in_directives = {token.start for directive in split_directives(written)[1] for token in directive.line}
    head: list[Token] = []
    depth = 0
    for token in written:
        if token.kind is Kind.COMMENT or token.start in in_directives:
            continue
        if depth:
            depth += (token.text == "{") - (token.text == "}")
            if not depth and not _goes_on(head):
                yield head[0].start, token.end
                head = []
            elif not depth:
                head.append(token)
        elif token.text == "{" and _is_function(head):
            depth = 1
        elif token.text in ("{", "}", ";") or (token.text == ":" and len(head) == 1):
            head = []
        else:
            head.append(token)


def _is_function(head: list[Token]) -> bool:
    texts = [token.text for token in head]
    return "(" in texts and not (texts[0] in _SCOPES and texts[-1] != ")")


def _goes_on(head: list[Token]) -> bool:
    """A constructor's `member{value}` is not yet its body."""
    return len(head) > 2 and head[-2].text in (":", ",") and head[-1].kind is Kind.WORD
