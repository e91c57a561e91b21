"""The words in a name: their style, whether they tell a reader anything, and which others say the same."""

import re
from collections.abc import Iterable
from itertools import takewhile

_STYLE = re.compile(
    r"""(?P<underscored>_\w*|\w*_) | (?P<prefixed>[mgs]_\w+|k[A-Z]\w+) | (?P<upper>[A-Z][A-Z0-9_]*)
    | (?P<pascal>[A-Z]\w*) | (?P<camel>[a-z0-9]+[A-Z][A-Za-z0-9]*) | (?P<snake>[a-z0-9]+_\w+)""",
    re.VERBOSE,
)
_PARTS = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Za-z][a-z]*\d*|\d+")
# Four letters or more that could be said aloud.
_SAYABLE = re.compile(
    r"(?!.*(.)\1\1)(?=.{4})(?:s?[cptk]?[hlr]?|[bfg][lr]|[dw]r|s[mnqw]|[tw][hw]r?|[a-z])[aeiouy]"
)
_SHORT_WORDS = frozenset(
    """acc add adj age all alt ans arc arg arr avg bad bag bar bfs big bin bit box buf cap car cat cfg cmd
    cmp cnt col cpu ctx cur cut day db deg del dep dfs dim dir div doc dot dp dst dsu dx dy dz end env eof eps
    err exp fd fib fmt fn foo fps gap gcd get gpu has hex hi hit id idx img in inf inv ip it job key lca lcm
    len lhs lim lo loc log low map mat max mem mid min mod msg mul neg net new nil now num obj odd off ok old
    op opt ord out pad par pay per pi pid pop pos pow pre ptr put raw red ref rem res ret rev rgb rhs rng row
    run seg sep seq set sgn sig sqrt src str sub sum tag tax tmp tol top try uid url use val var vec vis way
    win xor lb mn mx nx nxt ny prv sz ub""".split()  # noqa: SIM905
)
# Words that mean the same in a name, the plainest first.
SYNONYMS = tuple(
    tuple(words.split())
    for words in (
        "result res outcome ans answer ret",
        "count counter cnt tally",
        "total sum tot",
        "temp tmp aux",
        "current cur curr now",
        "length len",
        "index idx ind",
        "position pos",
        "value val",
        "number num",
        "text str",
        "values arr items",
        "next nxt following",
        "previous prev pre",
        "visited vis seen",
        "distance dist dis",
        "valid ok good",
        "middle mid",
        "maximum mx",
        "minimum mn",
        "compute calc evaluate",
        "check verify",
        "setup init prepare",
    )
)
# Outside a small program these are as often a resource, a temperature, a time and so on.
_AMBIGUOUS = frozenset("aux check dis good ind init now ok pre res setup temp valid".split())  # noqa: SIM905
_ANSWERS = ("ans", "answer")


def synonyms_of(name: str, is_small_program: bool) -> list[str]:
    """Those that are no harder to read. Only what was called an answer may be called one again."""
    words = [word for each in SYNONYMS if name.lower() in each for word in each]
    if name.lower() not in _ANSWERS:
        words = [word for word in words if word not in _ANSWERS]
    if not is_small_program:
        words = [] if name.lower() in _AMBIGUOUS else [word for word in words if word not in _AMBIGUOUS]
    return [word for word in words if word != name and len(word) >= min(len(name), 5)]


def plainer_synonyms_of(name: str, is_small_program: bool) -> list[str]:
    """Returns those that come before it, so that whoever starts from any of them ends at the same."""
    plainer = [word for words in SYNONYMS if name.lower() in words for word in ahead_of(name.lower(), words)]
    return [word for word in synonyms_of(name, is_small_program) if word in plainer]


def ahead_of(name: str, ranking: Iterable[str]) -> list[str]:
    return list(takewhile(lambda other: other != name, ranking))


def style_of(name: str) -> str | None:
    return found.lastgroup if (found := _STYLE.fullmatch(name)) else None


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in _PARTS.findall(name)]


def is_descriptive(name: str) -> bool:
    """In doubt it is, since then it stays."""
    words = [part.rstrip("0123456789") for part in parts_of(name)]
    return not name.isascii() or any(
        word in _SHORT_WORDS or _SAYABLE.match(word) or (len(word) > 5 and len(set(word)) > 3)
        for word in words
    )


def is_noise(name: str) -> bool:
    """Says whether it is one letter with repeats or underscores, such as `tt` or `_n`, or has no letter."""
    letters = set(name.lower()) - {"_"}
    return not letters or (len(letters) == 1 and len(name) > 1)


def in_style(name: str, style: str) -> str | None:
    """None if its words cannot be written in that style."""
    parts = parts_of(name)
    if not (name.isascii() and parts and parts[0][0].isalpha()) or any(
        len(part) == 1 for part in parts[1:-1]
    ):
        return None
    new = parts[0] + "".join(map(str.capitalize, parts[1:])) if style == "camel" else "_".join(parts)
    return new if style_of(new) in (None, style) else None
