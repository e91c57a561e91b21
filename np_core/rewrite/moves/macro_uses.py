"""Writes another author's macros in the place of the tokens that they stand for."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from np_core.cpp.lexer import Token, lex
from np_core.cpp.tree import Kind
from np_core.rewrite.queries.library_names import NEVER_FREE

_DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_LONGEST_ARGUMENT = 12  # tokens


class _Macro(NamedTuple):
    name: str
    parameters: tuple[str, ...] | None
    body: tuple[str, ...]  # less the parentheses around a parameter
    wrapped: frozenset[str]  # the parameters that had them


def with_macros(tokens: list[Token], lines: Sequence[str]) -> tuple[list[Token], list[str]]:
    """The code, and the definitions that take no name from it."""
    taken = {token.text for token in tokens} | NEVER_FREE
    free = {_read(line).name: line for line in lines if _read(line).name not in taken}
    is_plain = not any(token.text == "#" for token in tokens)
    for macro in (
        sorted(map(_read, free.values()), key=lambda candidate: -len(candidate.body)) if is_plain else ()
    ):
        has_words = not set(macro.body) <= set(macro.parameters or ())
        if has_words and macro.body[0] in taken and free.keys().isdisjoint(macro.body):
            tokens = _with_uses(tokens, macro)
    return tokens, [*free.values()]


@lru_cache(maxsize=1 << 8)
def _read(line: str) -> _Macro:
    _, _, name, *rest = lex(line)
    texts = [token.text for token in rest]
    if not rest or rest[0].gap or texts[0] != "(" or ")" not in texts:
        return _Macro(name.text, None, tuple(texts), frozenset())
    end = texts.index(")")
    parameters = tuple(texts[1:end:2])
    body = texts[end + 1 :]
    wrapped = set()
    for at in reversed(range(1, len(body) - 1)):
        is_argument = at > 1 and body[at - 2].isidentifier()
        if body[at] in parameters and body[at - 1 : at + 2 : 2] == ["(", ")"] and not is_argument:
            wrapped.add(body[at])
            body[at - 1 : at + 2] = [body[at]]
    return _Macro(name.text, parameters, tuple(body), frozenset(wrapped))


def _with_uses(tokens: list[Token], macro: _Macro) -> list[Token]:
    result = []
    at = 0
    while at < len(tokens):
        bound: dict[str, list[Token]] = {}
        end = _match(tokens, at, macro, bound) if tokens[at].text == macro.body[0] else None
        if end is None or any(name not in bound for name in macro.parameters or ()):
            result.append(tokens[at])
            at += 1
            continue
        given = (" ".join(token.text for token in bound[name]) for name in macro.parameters or ())
        arguments = "" if macro.parameters is None else f"({', '.join(given)})"
        name, *rest = lex(macro.name + arguments)
        result += [name._replace(gap=tokens[at].gap), *rest]
        at = end
    return result


def _match(tokens: list[Token], at: int, macro: _Macro, bound: dict[str, list[Token]]) -> int | None:
    """Where the macro's body ends, if it starts here."""
    for wanted, following in zip(macro.body, (*macro.body[1:], ""), strict=True):
        end = at + 1
        depth = _DEPTHS.get(tokens[at].text, 0) if at < len(tokens) else -1
        if wanted not in (macro.parameters or ()):
            if at >= len(tokens) or tokens[at].text != wanted:
                return None
        else:
            while depth >= 0 and end < len(tokens) and (depth or tokens[end].text != following):
                end, depth = end + 1, depth + _DEPTHS.get(tokens[end].text, 0)
            given = tokens[at:end]
            texts = [token.text for token in given]
            is_whole = wanted not in macro.wrapped or (
                len(given) == 1 and given[0].kind is not Kind.PUNCTUATION
            )
            if depth or not is_whole or len(given) > _LONGEST_ARGUMENT or {",", ";"}.intersection(texts):
                return None
            if [token.text for token in bound.setdefault(wanted, given)] != texts:
                return None
        at = end
    return at
