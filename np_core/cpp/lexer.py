"""Text to preprocessing tokens."""

import re
from functools import lru_cache
from typing import NamedTuple

from np_core.cpp.tree import Kind

KEYWORDS = frozenset(
    """alignas alignof asm auto bool break case catch char char8_t char16_t char32_t class co_await co_return
    co_yield concept const const_cast consteval constexpr constinit continue decltype default delete do double
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable
    namespace new noexcept nullptr operator private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local throw true
    try typedef typeid typename union unsigned using virtual void volatile wchar_t while""".split()  # noqa: SIM905
)

_SPLICE = r"\\[ \t]*\n"
_PREFIX = r"(?:u8|[uUL])?"
# A backslash after a non-ASCII character ends a Shift-JIS or GBK letter; it does not continue the comment.
_TOKEN = re.compile(
    rf"""(?P<gap>(?:[\s\ufeff\x1a]|{_SPLICE})*)(?:
      (?P<COMMENT>//(?:[^\n\\]+|(?<=[^\x00-\x7f])\\|{_SPLICE}|\\)*|/\*.*?(?:\*/|\Z))
    | (?P<RAW>{_PREFIX}R"(?P<fence>[^\s()\\]{{0,16}})\(.*?\)(?P=fence)"(?:_\w*|sv?\b)?)
    | (?P<STRING>{_PREFIX}"(?:[^"\\\n]|\\.)*"(?:_\w*|sv?\b)?)
    | (?P<CHARACTER>{_PREFIX}'(?:[^'\\\n]|\\.)+')
    | (?P<NUMBER>\.?[0-9](?:[eEpP][+-]|'?\w|\.)*)
    | (?P<WORD>[\w$]+(?:\\\n[\w$]+)*)
    | (?P<PUNCTUATION><=>|->\*|\.\.\.|<<=|>>=|\#\#|::|\.\*|->|\+\+|--|<<|>>|&&|\|\||<%|%>|:>|<:(?!:[^:>])
        |[-+*/%^&|=!<>]=|.)
    | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_KINDS = {kind.name: kind for kind in Kind} | {"RAW": Kind.STRING}
_LINE_BREAK = re.compile(_SPLICE)


class Token(NamedTuple):
    text: str
    kind: Kind
    start: int
    end: int
    gap: str  # the white space before it


def lex(text: str) -> list[Token]:
    """Every token of the text, comments included. Any text lexes: a stray character is punctuation."""
    tokens = []
    for match in _TOKEN.finditer(text):
        group = match.lastgroup
        if group and group != "gap":
            spelling = match[group]
            if "\\\n" in spelling and group != "RAW":
                spelling = spelling.replace("\\\n", "")
            tokens.append(Token(spelling, _KINDS[group], match.start(group), match.end(), match["gap"]))
    return tokens


def starts_line(token: Token) -> bool:
    return "\n" in token.gap and ("\\" not in token.gap or "\n" in _LINE_BREAK.sub("", token.gap))


@lru_cache(maxsize=1 << 14)
def would_fuse(left: str, right: str) -> bool:
    """Whether two tokens read as something else when nothing stands between them."""
    return lex(left + right)[0].text != left
