"""A tree back to text, in one layout."""

from functools import lru_cache

from np_core.cpp.lexer import KEYWORDS, would_fuse
from np_core.cpp.tree import ROOTS, Kind, Node

_INDENT = "    "
_TIGHT_AFTER = frozenset({"(", "[", "{", ".", "->", "::", "~", "!", "<", "*", "&"})
_STEPS = ("++", "--")
_TIGHT_BEFORE = frozenset({")", "]", "}", ",", ";", ".", "->", "<", ">", "..."})
_SPACED_KEYWORDS = frozenset(
    {"if", "for", "while", "switch", "catch", "return", "case", "else", "do", "throw", "constexpr", "auto"}
)
_CONTROL = frozenset({Kind.IF, Kind.FOR, Kind.RANGE_FOR, Kind.WHILE, Kind.DO, Kind.SWITCH, Kind.TRY})
_SET_APART = frozenset({Kind.FUNCTION, Kind.NAMESPACE, Kind.RECORD})
_TIGHT_AFTER_OPERAND = ("(", "[", *_STEPS)


@lru_cache(maxsize=1 << 14)
def _needs_space(left: str, right: str) -> bool:
    after_name = (left[-1].isalnum() or left[-1] == "_") and left not in _SPACED_KEYWORDS
    if left == right == ">":
        return False
    if left in _STEPS:
        tight = right in _TIGHT_BEFORE or right[0].isalpha() or right[0] in "_([*"
    elif right in _TIGHT_AFTER_OPERAND:
        tight = after_name or left in (")", "]", ">") or left in _TIGHT_AFTER
    elif right == "::":
        tight = (after_name and left not in KEYWORDS) or left == ">" or left in _TIGHT_AFTER
    else:
        tight = left in _TIGHT_AFTER or right in _TIGHT_BEFORE or left == "operator"
    return not tight or would_fuse(left, right)


def join_tokens(texts: list[str]) -> str:
    pairs = zip(["", *texts], texts, strict=False)
    return "".join(" " + right if left and _needs_space(left, right) else right for left, right in pairs)


def print_tree(node: Node) -> str:
    printer = _Printer()
    printer.write(node)
    return "".join(printer.parts) + ("\n" if node.kind in ROOTS and printer.parts else "")


def ends_with_open_if(statement: Node) -> bool:
    """Whether an `else` after this statement would be taken by an `if` inside it."""
    while statement.kind in (Kind.IF, Kind.FOR, Kind.RANGE_FOR, Kind.WHILE, Kind.SWITCH, Kind.LABELLED):
        if statement.kind is Kind.IF and not statement.has("else"):
            return True
        statement = statement.body
    return False


class _Printer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self._depth = 0
        self._last = ""
        self._line_breaks = 0
        self._space: bool | None = None  # None leaves it to the two tokens

    def write(self, node: Node) -> None:
        kind = node.kind
        if kind is Kind.DIRECTIVE:
            self._break_line()
            self._token(node.text)
            self._break_line()
        elif node.text:
            self._token(node.text)
        elif kind in ROOTS:
            self._lines(node.items)
        elif kind in (Kind.BLOCK, Kind.MEMBERS):
            self._block(node.statements)
        elif kind in _CONTROL:
            self._control(node)
        elif kind in (Kind.BINARY, Kind.CONDITIONAL):
            for item in node.items:
                if item.text:
                    self._space = item.text not in (",", ".*", "->*")
                self.write(item)
                if item.text:
                    self._space = item.text not in (".*", "->*")
        else:
            self._plain(node)

    def _plain(self, node: Node) -> None:
        last = node.last if node.items else None
        for item in node.items:
            if item is last and node.kind in (Kind.PREFIX, Kind.CAST):
                self._space = None if self._last.isidentifier() and node.kind is Kind.PREFIX else False
            if item.text == ":" and node.kind in (Kind.LABELLED, Kind.STATEMENT):
                self._space = False
            self.write(item)

    def _token(self, text: str) -> None:
        if self._line_breaks and self.parts:
            self.parts.append("\n" * self._line_breaks + _INDENT * self._depth)
        elif self._last and (
            _needs_space(self._last, text)
            if self._space is None
            else self._space or would_fuse(self._last, text)
        ):
            self.parts.append(" ")
        self.parts.append(text)
        self._last = text
        self._line_breaks = 0
        self._space = None

    def _break_line(self, count: int = 1) -> None:
        self._line_breaks = max(self._line_breaks, count)

    def _lines(self, items: tuple[Node, ...]) -> None:
        previous_apart = False
        for index, item in enumerate(items):
            apart = item.kind in _SET_APART and item.contains("{")
            self._break_line(2 if index and (apart or previous_apart) else 1)
            if self._depth or not item.items:
                self.write(item)
            elif printed := item.fact(print_tree):  # trees that share an item share its text
                self._token(printed)
            previous_apart = apart

    def _block(self, statements: tuple[Node, ...]) -> None:
        self._token("{")
        self._depth += 1
        self._lines(statements)
        self._depth -= 1
        if statements:
            self._break_line()
        self._token("}")

    def _control(self, node: Node) -> None:
        for index, item in enumerate(node.items):
            if item.text or item.kind is Kind.HEAD:
                if item.text in ("else", "while") and index and self._last != "}":
                    self._break_line()
                self.write(item)
            elif item.kind is Kind.BLOCK or (item.kind is Kind.IF and self._last == "else"):
                self.write(item)
            elif node.kind is Kind.IF and index + 1 < len(node.items) and ends_with_open_if(item):
                self._block((item,))
            else:
                self._depth += 1
                self._lines((item,))
                self._depth -= 1
