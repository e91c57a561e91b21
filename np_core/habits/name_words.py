"""The words in a name: their style, whether they tell a reader anything, and which others say the same."""

import re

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
# Words that mean the same in a name.
SYNONYMS = tuple(
    tuple(words.split())
    for words in (
        "result res outcome ans answer ret",
        "cnt count counter tally",
        "sum tot total",
        "tmp temp aux",
        "cur curr current now",
        "len length",
        "idx index ind",
        "pos position",
        "val value",
        "num number",
        "str text",
        "arr values items",
        "nxt next following",
        "prev previous pre",
        "vis visited seen",
        "dist dis distance",
        "ok good valid",
        "mid middle",
        "mx maximum",
        "mn minimum",
        "calc compute evaluate",
        "check verify",
        "init setup prepare",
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


def in_style(name: str, style: str) -> str | None:
    """None if its words cannot be written in that style."""
    parts = parts_of(name)
    if not (name.isascii() and parts and parts[0][0].isalpha()) or any(len(it) == 1 for it in parts[1:-1]):
        return None
    new = parts[0] + "".join(map(str.capitalize, parts[1:])) if style == "camel" else "_".join(parts)
    return new if style_of(new) in (None, style) else None
