"""Text to preprocessing tokens."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, repeat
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
_BLANKS = r"[\s\ufeff\x1a]*"
_SUFFIX = r"(?:_\w*|sv?\b)?"
# A backslash after a non-ASCII character ends a Shift-JIS or GBK letter; it does not continue the comment.
_TOKEN = re.compile(
    rf"""({_BLANKS}(?:{_SPLICE}{_BLANKS})*)(
      [(){{}}\[\];,]  # the commonest come first
    | //(?:[^\n\\]+|(?<=[^\x00-\x7f])\\|{_SPLICE}|\\)* | /\*.*?(?:\*/|\Z)
    | (?:u8|[uUL]|)(?:
          R"(?P<fence>[^\s()\\]{{0,16}})\(.*?\)(?P=fence)"{_SUFFIX}
        | "(?:[^"\\\n]|\\.)*"{_SUFFIX}
        | '(?:[^'\\\n]|\\.)+')
    | \.?[0-9](?:[eEpP][+-]|'?\w|\.)*
    | [\w$]+(?:\\\n[\w$]+)*
    | <=>|->\*|\.\.\.|<<=|>>=|\#\#|::|\.\*|->|\+\+|--|<<|>>|&&|\|\||<%|%>|:>|<:(?!:[^:>])|[-+*/%^&|=!<>]=|.
    | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_KIND_BY_START = re.compile(
    r"""(?s)(?P<COMMENT>/[/*])|(?P<NUMBER>\.?[0-9])|(?P<STRING>\w*".)|(?P<CHARACTER>\w*'.)|(?P<WORD>[\w$])"""
)
_KINDS = {kind.name: kind for kind in Kind}
_RAW_STRING = re.compile(r'\w*R"')
_LINE_BREAK = re.compile(_SPLICE)


class Token(NamedTuple):
    text: str
    kind: Kind
    start: int
    end: int
    gap: str  # the white space before it


def lex(text: str) -> list[Token]:
    """Every token of the text, comments included. Any text lexes: a stray character is punctuation."""
    parts = _TOKEN.split(text)  # for each match: nothing, then its three groups
    spellings = list(filter(None, parts[2::4]))
    del parts[3::4]
    offsets = list(accumulate(map(len, parts)))
    kinds = map({spelling: _kind_of(spelling) for spelling in set(spellings)}.get, spellings)
    if "\\\n" in text:
        spellings = [
            spelling if _RAW_STRING.match(spelling) else spelling.replace("\\\n", "")
            for spelling in spellings
        ]
    fields = zip(spellings, kinds, offsets[1::3], offsets[2::3], parts[1::3], strict=False)
    return list(map(tuple.__new__, repeat(Token), fields))  # Token() itself is written in Python


def _kind_of(spelling: str) -> Kind:
    start = _KIND_BY_START.match(spelling)
    return _KINDS[str(start.lastgroup)] if start else Kind.PUNCTUATION


def of_kinds(tokens: Iterable[Token], *kinds: Kind) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def ends_in_open_comment(tokens: Sequence[Token]) -> bool:
    return any(token.text.startswith("/*") and not token.text[2:].endswith("*/") for token in tokens[-1:])


def starts_line(token: Token) -> bool:
    return "\n" in token.gap and ("\\" not in token.gap or "\n" in _LINE_BREAK.sub("", token.gap))


@lru_cache(maxsize=1 << 14)
def would_fuse(left: str, right: str) -> bool:
    """Whether two tokens read as something else when nothing stands between them."""
    return lex(left + right)[0].text != left
