"""Which macros and words of a file any build may use."""

import re
from collections.abc import Iterable, Iterator, Sequence

from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.preprocess import CONDITIONALS, Directive, conditionals
from np_core.cpp.surroundings import Headers, bodies_of, merged, overridable, reached_from
from np_core.cpp.tree import Kind

DEFINING = ("define", "undef")
INCLUDING = ("include", "include_next", "import")
HOLD_NAMES_IN_STRINGS = frozenset({"pragma", "_Pragma", "__pragma", "__attribute__", "__declspec"})

_SWITCHES = ("NDEBUG", "FD_SETSIZE", "NOMINMAX", "UNICODE")
_WITH_SUFFIX = re.compile(r"""[\d.']+(?:[mun]?s|min|h|d|y|i[fl]?)|".*"\w+""")
_SHORTEST_STEM = 3
_WORD = re.compile(r"[^\W\d]\w*")


class MacroUsage:
    def __init__(self, code: list[Token], lines: list[Directive], headers: Headers, is_shared: bool) -> None:
        """If the file `is_shared`, code that is out of sight may use any of its macros."""
        self._lines = lines
        self._is_shared = is_shared
        tokens = (*code, *(token for line in lines for token in line.line))
        self._words = {token.text for token in tokens if token.kind is Kind.WORD}
        self.conditionals = conditionals(lines)
        self.bodies = merged([headers.bodies, bodies_of(lines)])
        self.expanded = reached_from((token.text for token in code), self.bodies)
        self._overridden = (headers.overridable | overridable(lines)) & self.expanded
        others = (line for line in lines if line.name not in (*DEFINING, *CONDITIONALS))
        wanted = {token.text for token in code} | headers.words
        wanted |= {word for line in others for word in words_of(line.line[1:])}
        wanted |= {line.operand for line in lines if line.name in DEFINING and self.configures(line)}
        # A conditional's test counts only once something in it does.
        self.used = set[str]()
        while (more := self.reached(wanted)) != self.used:
            self.used = more
            wanted = more.union(self.tested())

    def tested(self) -> Iterator[str]:
        lines = (line for lines in filter(self.matters, self.conditionals) for line in lines)
        return (word for line in lines if line.name in CONDITIONALS for word in words_of(line.line[2:]))

    def reached(self, texts: Iterable[str]) -> set[str]:
        """These tokens, and all that they may expand to or be pasted into."""
        found = reached_from(texts, self.bodies)
        if found & self._overridden:  # the build may make it stand for any name
            return found | self._words
        if "##" not in found:
            return found
        pieces = [text for text in found if text.isalnum() or text.isidentifier()]
        whole = re.compile(f"(?:{'|'.join(pieces)})+")
        # A flag may give the other piece.
        stems = tuple(piece for piece in pieces if len(piece) >= _SHORTEST_STEM)
        pasted = (
            word
            for word in self._words
            if whole.fullmatch(word) or word.startswith(stems) or word.endswith(stems)
        )
        return reached_from({*found, *pasted}, self.bodies)

    def configures(self, line: Directive) -> bool:
        """Whether a macro is of the sort that changes the headers after it."""
        name = line.operand
        later = [
            directive
            for directive in self._lines
            if directive.name in INCLUDING and directive.span > line.span
        ]
        is_switch = name.isupper() and line.parameters is None and ("_" in name or len(line.body) < 2)
        if all(
            directive.standard_header for directive in later
        ):  # which heed no name that a program may choose
            is_switch = name in _SWITCHES or (is_switch and not line.body)
        return bool(later) and (name.startswith("_") or name in KEYWORDS or is_switch)

    def is_unused(self, name: str) -> bool:
        return name not in self.used and not self._is_shared

    def is_idle(self, line: Directive) -> bool:
        return line.name in CONDITIONALS or (line.name in DEFINING and self.is_unused(line.operand))

    def matters(self, conditional: list[Directive]) -> bool:
        return any(line.code_after for line in conditional[:-1]) or not all(map(self.is_idle, conditional))


def words_of(tokens: Sequence[Token]) -> list[str]:
    words = [token.text for token in tokens if token.kind is Kind.WORD]
    if not HOLD_NAMES_IN_STRINGS.isdisjoint(words):
        return _WORD.findall(" ".join(token.text for token in tokens))
    if any(_WITH_SUFFIX.fullmatch(token.text) for token in tokens):
        return [*words, "a_suffix"]
    return words
