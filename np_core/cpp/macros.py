"""Expansion of a file's own macros. Every resulting token keeps the place where the programmer wrote it."""

from dataclasses import dataclass

from np_core.cpp.lexer import Token, lex
from np_core.cpp.tree import Kind
from np_core.system.errors import Unanalysable

MAX_EXPANDED_TOKENS = 1_000_000

# A token, with the macros that produced it and so may not expand it again.
_Marked = tuple[Token, frozenset[str]]
_UNMARKED: frozenset[str] = frozenset()
_COUNTING = ("__LINE__", "__COUNTER__")
_FIRST_SERIAL = 100_001  # above the numbers that people put into names themselves


@dataclass(frozen=True)
class _Macro:
    parameters: list[str] | None
    variadic: bool
    body: list[Token]


class Macros:
    def __init__(self) -> None:
        self._defined: dict[str, _Macro] = {}
        self._budget = MAX_EXPANDED_TOKENS
        self._serials: dict[int, int] = {}  # by place in the file

    def define(self, tokens: list[Token]) -> None:
        """Record a macro from the tokens that follow `#define`."""
        name, *rest = tokens
        texts = [token.text for token in rest]
        if not rest or texts[0] != "(" or rest[0].gap.replace("\\\n", "") or ")" not in texts:
            self._defined[name.text] = _Macro(None, False, rest)
            return
        close = texts.index(")")
        parameters = [token.text for token in rest[1:close] if token.kind is Kind.WORD]
        variadic = texts[close - 1] == "..."
        if variadic and rest[close - 2].kind is not Kind.WORD:
            parameters.append("__VA_ARGS__")
        self._defined[name.text] = _Macro(parameters, variadic, rest[close + 1 :])

    def undefine(self, name: str) -> None:
        self._defined.pop(name, None)

    def expand(self, tokens: list[Token]) -> list[Token]:
        if not self._defined:
            return tokens
        return [token for token, _ in self._expand([(token, _UNMARKED) for token in tokens])]

    def _expand(self, tokens: list[_Marked]) -> list[_Marked]:
        done = []
        pending = tokens[::-1]
        while pending:
            token, hidden = marked = pending.pop()
            macro = self._defined.get(token.text)
            if macro is None or token.text in hidden:
                done.append((token, hidden | {token.text}) if token.text in _COUNTING else marked)
                continue
            arguments: dict[str, list[_Marked]] = {}
            if macro.parameters is not None:
                call = _take_arguments(macro.parameters, macro.variadic, pending)
                if call is None:
                    done.append(marked)
                    continue
                arguments, (close, hidden_at_close) = call
                hidden &= hidden_at_close
                token = token._replace(end=max(token.end, close.end))
            result = self._substitute(macro, macro.body, arguments, token)
            self._budget -= len(result) + 1
            if self._budget < 0:
                raise Unanalysable(f"its macros expand to more than {MAX_EXPANDED_TOKENS:,} tokens")
            if result:
                result[0] = (result[0][0]._replace(gap=token.gap), result[0][1])
            hidden |= {token.text}
            pending += [(piece, own | hidden if own else hidden) for piece, own in reversed(result)]
        return done

    def _substitute(
        self, macro: _Macro, body: list[Token], arguments: dict[str, list[_Marked]], use: Token
    ) -> list[_Marked]:
        rest = macro.parameters[-1] if macro.variadic and macro.parameters else None
        result: list[_Marked] = []
        expanded: dict[str, list[_Marked]] = {}
        index = 0
        pasting = False
        left_is_empty = True
        while index < len(body):
            token = body[index]
            index += 1
            following = body[index].text if index < len(body) else ""
            if token.text == "##":
                pasting = True
                continue
            if token.text == "#" and following in arguments:
                quoted = Token(_stringize(arguments[following]), Kind.STRING, use.start, use.end, token.gap)
                piece = [(quoted, _UNMARKED)]
                index += 1
            elif token.text == "__VA_OPT__" and rest and following == "(":
                close = _closing(body, index)
                optional = body[index + 1 : close] if arguments[rest] else []
                piece = self._substitute(macro, optional, arguments, use)
                index = close + 1
            elif token.text in arguments:
                piece = arguments[token.text]
                if not pasting and following != "##":
                    if token.text not in expanded:
                        expanded[token.text] = self._expand(piece)
                    piece = expanded[token.text]
                piece = [(first._replace(gap=token.gap), own) for first, own in piece[:1]] + piece[1:]
            else:
                piece = [(Token(token.text, token.kind, use.start, use.end, token.gap), _UNMARKED)]
            if pasting and not left_is_empty:
                if token.text == rest and result[-1][0].text == ",":
                    # GNU's `, ## __VA_ARGS__` drops the comma when there are no arguments.
                    piece = [result.pop(), *piece][: len(piece) + 1 if piece else 0]
                else:
                    piece = _paste(
                        self._counted(result.pop())[0], [*map(self._counted, piece[:1]), *piece[1:]], use
                    )
            result += piece
            pasting = False
            left_is_empty = not piece
        return result

    def _counted(self, marked: _Marked) -> _Marked:
        """A pasted `__LINE__` only makes a name unique. A serial number does so whatever the layout."""
        token, hidden = marked
        if token.text not in _COUNTING or token.text not in hidden:
            return marked
        serial = self._serials.setdefault(token.start, _FIRST_SERIAL + len(self._serials))
        return token._replace(text=str(serial)), hidden


def _take_arguments(
    parameters: list[str], variadic: bool, pending: list[_Marked]
) -> tuple[dict[str, list[_Marked]], _Marked] | None:
    """Remove a complete argument list from the stack, and return it with its closing parenthesis."""
    if not pending or pending[-1][0].text != "(":
        return None
    values: list[list[_Marked]] = [[]]
    depth = 0
    for index in range(len(pending) - 2, -1, -1):
        marked = pending[index]
        text = marked[0].text
        if depth == 0 and text == ")":
            if len(values) > max(len(parameters), 1):
                return None
            del pending[index:]
            return dict(zip(parameters, values + [[]] * len(parameters), strict=False)), marked
        if depth == 0 and text == "," and not (variadic and len(values) == len(parameters)):
            values.append([])
        else:
            depth += (text == "(") - (text == ")")
            values[-1].append(marked)
    return None


def _closing(tokens: list[Token], opening: int) -> int:
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index].text == "(") - (tokens[index].text == ")")
        if depth == 0:
            return index
    return len(tokens)


def _paste(left: Token, right: list[_Marked], use: Token) -> list[_Marked]:
    joined = lex(left.text + "".join(token.text for token, _ in right[:1]))
    pasted = [Token(token.text, token.kind, use.start, use.end, left.gap) for token in joined]
    return [(token, _UNMARKED) for token in pasted if token.kind is not Kind.COMMENT] + right[1:]


def _stringize(argument: list[_Marked]) -> str:
    text = "".join(" " + token.text if token.gap else token.text for token, _ in argument).lstrip()
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
