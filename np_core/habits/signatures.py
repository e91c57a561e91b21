"""The names and addresses in a comment or a string."""

import re
from collections.abc import Sequence

_SHORTEST_NAME = 4
_LINE_START = r"(?m:^)[^\w\n]*"
_LINE_END = r"[^\w\n]*(?m:$)"
_REST_OF_LINE = r"(?:(?![ \t]*\*/)[^\n])*"
_WORDS = rf"[ \t]*[^\W\d]{_REST_OF_LINE}"
_ADDRESS = r"(?<![\w.+-])[\w.+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}"
_MADE_BY = r"\b(?i:(?:created|written|coded) by)\b"
_CAPITAL = r"[^\W\d_a-z]"
_FULL_NAME = rf"(?:{_CAPITAL}(?:\.|[^\W\dA-Z_]+)[ -]){{1,3}}{_CAPITAL}[^\W\d_]+\b(?![:(<])"
_DATE = r"(?:,| on| at| in)? +\d+\b[./-]?\d"
_NO_HANDLE = r"(?!(?:hand|default|us|me|it|them|users?|caller|callee|[\w]*(?:er|or)s?)\b)"
# "Created by" is also how people speak of objects, so a name, a date or an address must follow.
_MAKER = (
    rf"{_MADE_BY}:?[ \t]+(?:{_FULL_NAME}|[\w.-]+(?: [\w.-]+)?(?:{_DATE}|[ <(]+{_ADDRESS})|{_ADDRESS}"
    rf"|{_NO_HANDLE}@?[\w-]+(?=[ \t]*(?:\*/|(?m:$))))"
)
_LABEL = r"(?i:(?:authors?|coder|maintainers?)[ \t]*:)"
_COPYRIGHT = r"(?i:\bcopyright\b(?=[ \t]*(?:\(c\)|©|\d))(?:[ \t\d,©-]|\(c\))+)"
_COLLECTIVE = re.compile(
    r"copyright\b.*\b(?:authors|contributors|developers|team|project|foundation|university|inc|llc|ltd|gmbh"
    r"|corp|corporation|company|limited)\b",
    re.IGNORECASE,
)

# The group `trace` of each is what tells who wrote the text.
TRACES = {
    "address": re.compile(rf"(?P<trace>{_ADDRESS})"),
    "signature": re.compile(
        rf"""(?:{_LINE_START}(?=(?:Created|Written|Coded|CREATED|WRITTEN|CODED|written|coded))
                (?=(?-x:{_MAKER}))
            | {_LINE_START}(?=(?i:handle)[ \t]*:[ \t]*\S+{_LINE_END})
            | \b(?=(?-x:{_MADE_BY}[ \t]+(?:{_FULL_NAME}|[\w.-]+{_DATE})))
            | \b(?={_LABEL}{_WORDS})
            | (?=[@\\]authors?\b:?{_WORDS})
            | (?=(?-x:{_COPYRIGHT}){_WORDS})
        )(?P<trace>{_REST_OF_LINE})""",
        re.VERBOSE,
    ),
    "home": re.compile(r"(?P<trace>(?:/home/|[/\\]Users[/\\]+|Documents and Settings\\+)[\w.-]+)"),
    "profile": re.compile(
        r"(?P<trace>\b(?:git(?:hub|lab)\.com|codeforces\.com/profile|linkedin\.com/in|twitter\.com)"
        r"/[\w.-]+/?(?![\w./-]))"
    ),
}
_PERHAPS_A_MAKER = re.compile(rf"(?P<trace>(?:{_MADE_BY}|\b(?i:handle)[ \t]*:){_WORDS})")

Span = tuple[int, int]


def spans_of(pattern: re.Pattern[str], text: str) -> list[Span]:
    """The places of one kind of trace. A project's or a firm's copyright line is no one's signature."""
    matches = pattern.finditer(text)
    return [match.span("trace") for match in matches if not _COLLECTIVE.match(match["trace"])]


def traces(text: str, is_comment: bool) -> list[Span]:
    """The places in one comment or string that may tell who wrote it, for a report that must name no one."""
    patterns = [pattern for variant, pattern in TRACES.items() if is_comment or variant != "signature"]
    if is_comment:
        patterns.append(_PERHAPS_A_MAKER)
    return [match.span("trace") for pattern in patterns for match in pattern.finditer(text)]


def own_name(names: Sequence[str]) -> re.Pattern[str]:
    """Matches any of these names, however its parts are joined."""
    long_enough = [name for name in names if len(name) >= _SHORTEST_NAME]
    spellings = "|".join(r"[\s_.-]*".join(map(re.escape, name.split())) for name in long_enough)
    return re.compile(rf"(?<![^\W_])(?P<trace>{spellings or '(?!)'})(?![^\W_])", re.IGNORECASE)
