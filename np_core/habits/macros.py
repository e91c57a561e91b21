"""A file's own macros, and their expansion in place."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from np_core.cpp.lexer import Token
from np_core.cpp.preprocess import Directive, conditionals, include_guard
from np_core.cpp.tree import Kind
from np_core.habits.changes import fuses, space_between
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, FixRequest, Habit, Mark, Patch, Refusal, Remedy, mark
from np_core.habits.subject import Subject
from np_core.rewrite.queries.sites import Refused

_TITLES = {
    "loop": "Macros for loops",
    "shorthand": "Macros that shorten names or types",
    "function": "Macros in place of functions",
    "constant": "Constants as macros",
    "unused": "Macros that this file never uses",
}
UNUSED_TEXT = "a text that the program does not use may be there for a tool or a reader"

_CODE = (";", "{", "cin", "cout", "return", "sync_with_stdio", "freopen", "printf")
_NEED_THE_PREPROCESSOR = frozenset({"#", "##", "...", "__LINE__", "__COUNTER__", "_Pragma"})


@dataclass(frozen=True)
class _Definition:
    directive: Directive
    parameters: list[str] | None
    body: list[Token]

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

    def kind_to_fix(self, subject: Subject) -> str:
        """A name for a number or a message is worth keeping; one for a statement or a character is not."""
        texts = {token.text for token in self.body}
        is_code = not texts or not texts.isdisjoint(_CODE) or self.name == "endl"
        is_character = [token.kind for token in self.body] == [Kind.CHARACTER] and not self.name.isupper()
        variant = self.variant(subject)
        return "shorthand" if variant == "constant" and (is_code or is_character) else variant


def _definitions(subject: Subject) -> list[_Definition]:
    guard = include_guard(subject.directives)
    lines = (line for line in subject.directives if line.name == "define" and line is not guard)
    return [_Definition(line, line.parameters, line.body) for line in lines if line.operand]


def _conditional(subject: Subject) -> set[tuple[int, int]]:
    return {line.span for lines in conditionals(subject.directives) for line in lines}


def _spot(subject: Subject) -> Iterator[Mark]:
    conditional = _conditional(subject)
    for macro in _definitions(subject):
        variant = macro.variant(subject)
        line = macro.directive.line
        if variant == "unused" and subject.tree.kind is Kind.HEADER:
            continue
        is_fixable = macro.directive.span not in conditional or variant == "unused"
        yield mark(line[2], line, variant, macro.name, is_fixable)
        uses = (subject.code[index] for index in subject.mentions.get(macro.name, []))
        yield from (mark(use, (), variant, is_fixable=is_fixable) for use in uses if not macro.holds(use))


def expand_macros(draft: Draft, request: FixRequest) -> Iterator[Patch | Refusal]:
    """A macro that only unused macros use is unused too, whatever it looks like."""
    macros = _definitions(draft)
    blind = draft.blind_spots
    conditional = _conditional(draft)
    for_tools = _for_tools(draft, macros)
    for macro in macros:
        is_unused = blind.usage.is_unused(macro.name)
        if request.key.variant != ("unused" if is_unused else macro.kind_to_fix(draft)):
            continue
        own = [
            directive
            for directive in draft.directives
            if directive.name in ("define", "undef") and directive.operand == macro.name
        ]
        if spots := blind.touching(macro.directive.span):
            yield Refusal(macro.name, spots[0].reason)
        elif is_unused and macro.name in for_tools:
            yield Refusal(macro.name, UNUSED_TEXT)
        elif is_unused:
            lines = [line for line in own if line.span not in conditional]
            if lines:
                yield Patch(macro.name, [Change(*line.span) for line in lines], shown=macro.name)
        elif len(own) > 1:
            yield Refusal(macro.name, "it is redefined or undefined")
        else:
            try:
                expansions = list(_Expander(draft, macro, macros).everywhere())
            except Refused:
                yield Refusal(macro.name, "it cannot be written out wherever it is used")
            else:
                yield Patch(macro.name, [Change(*macro.directive.span), *expansions], shown=macro.name)


def _for_tools(draft: Draft, macros: list[_Definition]) -> set[str]:
    """The unused macros that hold a text, such as a version or a link, and the constants that follow one."""
    found: set[str] = set()
    follows_one = False
    for macro in macros:
        kinds = [token.kind for token in macro.body]
        is_unused = macro.name.isupper() and draft.blind_spots.usage.is_unused(macro.name)
        follows_one = is_unused and (kinds == [Kind.STRING] or (follows_one and kinds == [Kind.NUMBER]))
        if follows_one:
            found.add(macro.name)
    return found


class _Expander:
    """Writes one macro's body at its uses, with the arguments as they were written."""

    def __init__(self, subject: Subject, macro: _Definition, macros: list[_Definition]) -> None:
        self._text = subject.text
        self._code = subject.code
        self._macro = macro
        self._macros = macros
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
        use = self._code[index]
        parameters = self._macro.parameters
        bounds = [] if parameters is None else self._delimiters(index + 1)
        values = [self._argument(left.end, right.start) for left, right in pairwise(bounds)]
        if parameters is not None and len(values) != max(len(parameters), 1):
            raise Refused("arguments-do-not-match")
        arguments = dict(zip(parameters or [], values, strict=False))
        text = ""
        for token in self._macro.body:
            piece = arguments.get(token.text, token.text)
            if text and (token.gap or fuses(text, piece)):
                text += " "
            text += piece
        last = bounds[-1] if bounds else use
        following = self._code[(after := self._code.index(last, index) + 1) : after + 1]
        # `#define READ(x) cin >> x;` is used as `READ(x);`, which would leave two semicolons.
        is_doubled = (
            text.endswith(";")
            and [next_token.text for next_token in following] == [";"]
            and "for" not in text
        )
        is_in_head = self._code[index - 1].text == "(" and self._code[index - 2].text == "for"
        return Change(use.start, last.end, text.removesuffix(";") if is_doubled and not is_in_head else text)

    def _argument(self, start: int, end: int) -> str:
        text = ""
        for change in self._between(start, end):
            text += self._text[start : change.start]
            text += space_between(text, change.text) + change.text
            start = change.end
        return (text + self._text[start:end]).strip()

    def _delimiters(self, opening: int) -> list[Token]:
        """The parentheses and the commas of a call."""
        found = []
        depth = 0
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
        "Personal macros are among the strongest signs there are.",
        _spot,
        "#define rep(i, n) for (int i = 0; i < n; i++)\nvoid f(int *a) { rep(k, 3) a[k] = 0; }",
        remedy=Remedy(
            "Expand these macros and delete them",
            expand_macros,
            "void f(int *a) { for (int k = 0; k < 3; k++) a[k] = 0; }",
            variants=("loop", "shorthand", "function", "unused"),
        ),
    ),
)
