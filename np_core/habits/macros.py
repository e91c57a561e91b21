"""A file's own macros, and their expansion in place."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from np_core.cpp.lexer import Token
from np_core.cpp.preprocess import Directive, include_guard
from np_core.cpp.tree import Kind
from np_core.habits.changes import fuses
from np_core.habits.habit import Change, FixRequest, Habit, Mark, Patch, Remedy, mark
from np_core.habits.subject import Subject
from np_core.rewrite.queries.sites import Refused

_TITLES = {
    "loop": "Macros for loops",
    "shorthand": "Macros that shorten names or types",
    "function": "Macros in place of functions",
    "constant": "Constants as macros",
    "unused": "Macros that are never used",
}
_NEED_THE_PREPROCESSOR = frozenset({"#", "##", "...", "__LINE__", "__COUNTER__", "_Pragma"})


@dataclass(frozen=True)
class _Definition:
    directive: Directive
    parameters: list[str] | None
    body: list[Token]

    @classmethod
    def of(cls, directive: Directive) -> "_Definition":
        rest = directive.line[3:]
        texts = [token.text for token in rest]
        if not rest or texts[0] != "(" or rest[0].gap or ")" not in texts:
            return cls(directive, None, rest)
        close = texts.index(")")
        return cls(directive, texts[1:close:2], rest[close + 1 :])

    @property
    def name(self) -> str:
        return self.directive.operand

    def holds(self, token: Token) -> bool:
        return self.directive.line[0].start <= token.start < self.directive.line[-1].end

    def variant(self, subject: Subject) -> str:
        texts = [token.text for token in self.body]
        if len(subject.mentions.get(self.name, [])) <= 1:
            return "unused"
        if texts[:1] in (["for"], ["while"]):
            return "loop"
        if self.parameters is not None:
            return "function"
        has_value = any(token.kind in (Kind.NUMBER, Kind.STRING, Kind.CHARACTER) for token in self.body)
        return "constant" if has_value or not texts else "shorthand"


def _definitions(subject: Subject) -> list[_Definition]:
    guard = include_guard(subject.directives)
    lines = (line for line in subject.directives if line.name == "define" and line is not guard)
    return [_Definition.of(line) for line in lines if line.operand]


def _spot(subject: Subject) -> Iterator[Mark]:
    for macro in _definitions(subject):
        variant, line = macro.variant(subject), macro.directive.line
        if variant == "unused" and subject.tree.kind is Kind.HEADER:
            continue
        yield mark(line[2], line, variant, macro.name)
        uses = (subject.code[index] for index in subject.mentions.get(macro.name, []))
        yield from (mark(use, (), variant) for use in uses if not macro.holds(use))


def _patches(subject: Subject, request: FixRequest) -> Iterator[Patch]:
    macros = _definitions(subject)
    for macro in macros:
        if macro.variant(subject) == request.key.variant and _is_private(macro, subject):
            try:
                expansions = list(_Expander(subject, macro, macros).everywhere())
            except Refused:
                continue
            line = macro.directive.line
            yield Patch(macro.name, [Change(line[0].start, line[-1].end), *expansions])


def _is_private(macro: _Definition, subject: Subject) -> bool:
    """Whether it means the same in every build, and nothing but this file's code can see it."""
    at = subject.directives.index(macro.directive)
    before = Counter(line.name for line in subject.directives[:at])
    is_conditional = before["if"] + before["ifdef"] + before["ifndef"] > before["endif"]
    others = (line for line in subject.directives if line is not macro.directive)
    is_tested_or_redefined = any(
        macro.name in [token.text for token in line.line[2 : 3 if line.name == "define" else None]]
        for line in others
        if line.name != "include" or len(line.line) == 3
    )
    may_configure = any(line.name == "include" for line in subject.directives[at:]) and (
        macro.name.isupper() and macro.variant(subject) == "unused" and macro.parameters is None
    )
    is_kept = any(
        line.text.partition("(")[0].split()[:2] == ["#define", macro.name]
        for line in subject.tree.find(Kind.DIRECTIVE)
    )
    return not (is_conditional or is_tested_or_redefined or may_configure or is_kept)


class _Expander:
    """Writes one macro's body at its uses, with the arguments as they were written."""

    def __init__(self, subject: Subject, macro: _Definition, macros: list[_Definition]) -> None:
        self._text, self._code, self._macro, self._macros = subject.text, subject.code, macro, macros
        mentions = subject.mentions.get(macro.name, [])
        self._uses = [index for index in mentions if not macro.holds(self._code[index])]

    def everywhere(self) -> Iterator[Change]:
        return self._between(0, len(self._text))

    def _between(self, start: int, end: int) -> Iterator[Change]:
        for index in self._uses:
            if start <= self._code[index].start < end and self._sees_macro(self._code[index]):
                change = self._expansion(index)
                start = change.end
                yield change

    def _sees_macro(self, use: Token) -> bool:
        words = {token.text for token in self._macro.body}
        if _NEED_THE_PREPROCESSOR & words.union(token.text for token in self._macro.directive.line[3:]):
            raise Refused("needs-the-preprocessor")
        host = next((other for other in self._macros if other.holds(use)), None)
        if host is None:
            return use.start > self._macro.directive.line[0].start
        if (words - set(self._macro.parameters or []) | {use.text}) & set(host.parameters or []):
            raise Refused("captured-by-a-parameter")
        return True

    def _expansion(self, index: int) -> Change:
        use, parameters = self._code[index], self._macro.parameters
        bounds = [] if parameters is None else self._delimiters(index + 1)
        values = [self._argument(left.end, right.start) for left, right in pairwise(bounds)]
        if parameters is not None and len(values) != max(len(parameters), 1):
            raise Refused("arguments-do-not-match")
        arguments = dict(zip(parameters or [], values, strict=False))
        text = ""
        for token in self._macro.body:
            piece = arguments.get(token.text, token.text)
            text += " " * bool(text and (token.gap or fuses(text, piece))) + piece
        return Change(use.start, bounds[-1].end if bounds else use.end, text)

    def _argument(self, start: int, end: int) -> str:
        text = ""
        for change in self._between(start, end):
            text += self._text[start : change.start]
            text += " " * fuses(text, change.text) + change.text
            start = change.end
        return (text + self._text[start:end]).strip()

    def _delimiters(self, opening: int) -> list[Token]:
        """The parentheses and the commas of a call."""
        found, depth = [], 0
        for index in range(opening, len(self._code)):
            token = self._code[index]
            depth += token.text == "("
            if depth == 0 or token.text == "#":
                break
            if depth == 1 and token.text in ("(", ",", ")"):
                found.append(token)
            depth -= token.text == ")"
            if depth == 0:
                return found
        raise Refused("not-a-call")


HABITS = (
    Habit(
        "macro",
        _TITLES,
        "Personal macros are among the strongest signs there are. What they expand to stays visible.",
        _spot,
        "#define rep(i, n) for (int i = 0; i < n; i++)\nvoid f(int *a) { rep(k, 3) a[k] = 0; }",
        remedy=Remedy(
            "Expand these macros and delete them",
            _patches,
            "void f(int *a) { for (int k = 0; k < 3; k++) a[k] = 0; }",
            variants=("loop", "shorthand", "function", "unused"),
        ),
    ),
)
