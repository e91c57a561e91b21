"""White space. None of it has a fix of its own, since hiding runs a formatter."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.tree import Kind
from np_core.habits.habit import Habit, Mark
from np_core.habits.subject import Subject

_ADVICE = "A formatter with a widely used style erases this, and so does np-cli fix --hide."
_PREVAILING = 0.7
_CONTROL = ("if", "for", "while", "switch")
_OPERATORS = frozenset({"=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "&&", "||", "<<", "+", "%"})
_INDENTS = {"tabs": "Indenting with tabs", **{width: f"Indenting with {width} spaces" for width in "2348"}}
_TRAILING_SPACE = re.compile(r"[ \t]+\n")

_Pairs = Iterable[tuple[Token, Token]]  # of neighbours
_Place = tuple[str, Token, tuple[Token, ...]]  # the variant, the token shown, and those whose gaps make it


def _spacing(token: Token) -> str:
    return "broken" if "\n" in token.gap else "spaced" if token.gap else "tight"


def _indents(subject: Subject) -> Iterator[Mark]:
    lines = [(token, token.gap.rpartition("\n")[2]) for token in subject.styled if "\n" in token.gap]
    steps = Counter(
        "tabs" if "\t" in indent else str(len(indent) - len(outer))
        for (_, outer), (_, indent) in pairwise(lines)
        if len(indent) > len(outer)
    )
    for usual, _ in steps.most_common(1):
        for token, indent in lines:
            if indent and usual in _INDENTS:
                yield Mark(token.start - len(indent), token.start, [(token.start, "")], usual)


def _braces(pairs: _Pairs) -> list[_Place]:
    return [
        (_spacing(token), token, (token,))
        for last, token in pairs
        if token.text == "{" and last.text in (")", "else")
    ]


def _keywords(pairs: _Pairs) -> list[_Place]:
    return [
        (_spacing(token), last, (token,))
        for last, token in pairs
        if token.text == "(" and last.text in _CONTROL
    ]


def _calls(pairs: _Pairs) -> Iterator[_Place]:
    for last, token in pairs:
        if token.text == "(" and last.text not in KEYWORDS and last.kind is Kind.WORD:
            yield _spacing(token), last, (token,)


def _operators(pairs: _Pairs) -> list[_Place]:
    return [
        (_spacing(token), token, (token, following)) for token, following in pairs if token.text in _OPERATORS
    ]


def _commas(pairs: _Pairs) -> Iterator[_Place]:
    for token, following in pairs:
        if token.text == "," and "\n" not in following.gap:
            yield "before" if token.gap else _spacing(following), token, (token, following)


def _brackets(pairs: _Pairs) -> Iterator[_Place]:
    for last, token in pairs:
        if (last.text == "(") != (token.text == ")"):
            yield _spacing(token), last if last.text == "(" else token, (token,)


def _blanks(subject: Subject) -> Iterator[Mark]:
    for token in (token for token in subject.styled if len(token.gap) > 1):
        start = token.start - len(token.gap)
        if found := _TRAILING_SPACE.search(token.gap):
            yield Mark(start + found.start(), start + found.end() - 1, [(token.start, "")], "trailing")
        if token.gap.count("\n") > 2:
            yield Mark(token.start, token.end, [(token.start, "")], "lines")


def _habit(
    rule: str, titles: Mapping[str, str], find: Callable[[_Pairs], Iterable[_Place]], example: str
) -> Habit:
    def prevailing(subject: Subject) -> Iterator[Mark]:
        places = list(find(pairwise(subject.styled)))
        for usual, count in Counter(place[0] for place in places).most_common(1):
            if usual in titles and count >= _PREVAILING * len(places):
                for variant, shown, spaced in places:
                    if variant == usual:
                        yield Mark(shown.start, shown.end, [(token.start, "") for token in spaced], usual)

    return Habit(rule, titles, _ADVICE, prevailing, example)


HABITS = (
    Habit("indent", _INDENTS, _ADVICE, _indents, "void f()\n{\n   f();\n}"),
    _habit(
        "brace-placement",
        {
            "broken": "Opening braces on a line of their own",
            "spaced": "Opening braces at the end of the line",
            "tight": "No space before an opening brace",
        },
        _braces,
        "void f(){}",
    ),
    _habit(
        "keyword-spacing",
        {"spaced": "A space after if, for and while", "tight": "No space after if, for and while"},
        _keywords,
        "void f() { while(true); }",
    ),
    _habit("call-spacing", {"spaced": "A space between a function and its arguments"}, _calls, "void f ();"),
    _habit(
        "operator-spacing",
        {"spaced": "Spaces around operators", "tight": "No spaces around operators"},
        _operators,
        "int a=1+2;",
    ),
    _habit(
        "comma-spacing",
        {
            "spaced": "A space after commas",
            "tight": "No space after commas",
            "before": "A space before commas",
        },
        _commas,
        "int a , b;",
    ),
    _habit("bracket-spacing", {"spaced": "Spaces inside parentheses"}, _brackets, "void f( int a );"),
    Habit(
        "blank-space",
        {"trailing": "Spaces at the ends of lines", "lines": "Several blank lines in a row"},
        _ADVICE,
        _blanks,
        "int a;\n\n\nint b;",
    ),
)
