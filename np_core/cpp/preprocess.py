"""Resolves a file's conditionals and macros, and leaves what its headers define untouched."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from np_core.cpp.headers import included_name, is_standard_header, is_standard_include
from np_core.cpp.lexer import Token, starts_line
from np_core.cpp.literals import characters, is_plain_string, string_literal
from np_core.cpp.macros import Macros
from np_core.cpp.printer import join_tokens
from np_core.cpp.tree import Kind
from np_core.system.languages import Language

CONDITIONALS = frozenset({"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"})
_CONFIGURES_SYSTEM_HEADERS = re.compile(
    r"NDEBUG|_\w+_SOURCE|_GLIBCXX_\w+|__STDC_\w+|_FILE_OFFSET_BITS|_XOPEN_\w+|__USE_\w+|BOOST_\w+|CATCH_CONFIG_\w+"
)
_ALTERNATIVE_SPELLINGS = {
    "and": "&&", "or": "||", "not": "!", "not_eq": "!=", "xor": "^", "bitand": "&", "bitor": "|",
    "compl": "~", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^=", "<%": "{", "%>": "}", "<:": "[", ":>": "]",
}  # fmt: skip


@dataclass(frozen=True)
class Probe:
    """What the compiler makes of a file's directives, given one to a line."""

    skipped_after: frozenset[int] = frozenset()  # the directives that are followed by inactive text
    header_words: frozenset[str] = frozenset()  # the words in the project headers that they include


@dataclass(frozen=True)
class Directive:
    line: list[Token]
    code_after: list[Token]

    @property
    def name(self) -> str:
        return self.line[1].text if len(self.line) > 1 else ""

    @property
    def operand(self) -> str:
        return self.line[2].text if len(self.line) > 2 else ""

    @property
    def written(self) -> str:
        return "#" + "".join(" " + token.text if token.gap else token.text for token in self.line[1:]).strip()

    @property
    def span(self) -> tuple[int, int]:
        return self.line[0].start, self.line[-1].end

    @property
    def parameters(self) -> list[str] | None:
        """Of a `#define`; None if it takes no arguments."""
        rest = self.line[3:]
        texts = [token.text for token in rest]
        if not rest or texts[0] != "(" or rest[0].gap.replace("\\\n", "") or ")" not in texts:
            return None
        return [text for text in texts[1 : texts.index(")")] if text != ","]

    @property
    def body(self) -> list[Token]:
        """Of a `#define`."""
        texts = [token.text for token in self.line]
        return self.line[3 if self.parameters is None else texts.index(")") + 1 :]

    @property
    def standard_header(self) -> str | None:
        return _standard_header("".join(token.text for token in self.line))

    def as_token(self, text: str) -> Token:
        return Token(text, Kind.DIRECTIVE, *self.span, "\n")


def preprocess(
    tokens: list[Token], probe: Callable[[list[str]], Probe], is_header: bool, language: Language
) -> list[Token]:
    """The active code with the file's macros expanded. Each directive that still matters is one token."""
    code, directives = split_directives(tokens)
    found = probe([_for_probe(item) for item in directives]) if _needs_probe(directives) else Probe()
    guard = include_guard(directives) if is_header and not code else None
    macros = Macros()
    output: list[Token] = []
    active = True
    for number, directive in enumerate(directives):
        if directive.name in CONDITIONALS:
            active = number not in found.skipped_after
        elif active:
            output += macros.expand(code)
            code = []
            text = _apply(directive, macros)
            if directive is guard:
                text = "#pragma once"
            elif directive.name in ("define", "undef") and not is_header:
                needed = directive.operand in found.header_words
                text = text if needed or _CONFIGURES_SYSTEM_HEADERS.fullmatch(directive.operand) else None
            if text:
                output.append(directive.as_token(text))
        if active:
            code += directive.code_after
    has_words = language is Language.CPP or any(token.text == "#include <iso646.h>" for token in output)
    return _respell(output + macros.expand(code), has_words)


def split_directives(tokens: list[Token]) -> tuple[list[Token], list[Directive]]:
    leading_code: list[Token] = []
    directives: list[Directive] = []
    code = target = leading_code
    at_line_start = True
    after_comment = False
    comment = Kind.COMMENT
    for token in tokens:
        if "\n" in token.gap and starts_line(token):
            at_line_start = True
            target = code
        if token.kind is comment:
            after_comment = True
            continue
        if at_line_start and token.text == "#":
            target = []
            code = []
            directives.append(Directive(target, code))
        target.append(token._replace(gap=" ") if after_comment else token)
        at_line_start = after_comment = False
    return leading_code, directives


def _needs_probe(directives: list[Directive]) -> bool:
    names = {directive.name for directive in directives}
    return bool(names & CONDITIONALS) or (
        not names.isdisjoint({"define", "undef"})
        and any(item.name == "include" and not is_standard_include(item.written) for item in directives)
    )


def _for_probe(directive: Directive) -> str:
    relevant = directive.name in CONDITIONALS or directive.name in ("define", "undef", "include")
    return directive.written.replace("\n", " ") if relevant else ""


def include_guard(directives: list[Directive]) -> Directive | None:
    if len(directives) < 3 or directives[-1].name != "endif" or directives[-1].code_after:
        return None
    test, definition = directives[:2]
    is_guard = (test.name, definition.name) == ("ifndef", "define") and test.operand == definition.operand
    return definition if is_guard and len(definition.line) == 3 else None


def conditionals(directives: list[Directive]) -> list[list[Directive]]:
    """The lines of each outermost conditional, from its `#if` to its `#endif`."""
    found: list[list[Directive]] = []
    depth = 0
    for line in directives:
        if line.name.startswith("if"):
            if depth == 0:
                found.append([])
            depth += 1
        if depth:
            found[-1].append(line)
            depth -= line.name == "endif"
    return found


def branches_of(directives: list[Directive]) -> Iterator[tuple[int, int]]:
    """The span between each conditional's line and the next that belongs to the same `#if`."""
    starts: list[int] = []
    for line in directives:
        if line.name not in CONDITIONALS:
            continue
        if starts and not line.name.startswith("if"):
            yield starts.pop(), line.span[0]
        if line.name != "endif":
            starts.append(line.span[1])


def unguarded(directives: list[Directive]) -> list[Directive]:
    """A header's, less the three of its include guard."""
    inner = directives[2:-1]
    nested = {id(line) for lines in conditionals(inner) for line in lines}
    is_whole = all(id(line) in nested for line in inner if line.name in CONDITIONALS)
    return inner if include_guard(directives) and is_whole else directives


def _apply(directive: Directive, macros: Macros) -> str | None:
    """Carry out an active directive, and return it in one layout."""
    operands = directive.line[2:]
    if not operands or directive.name in ("line", "warning") or directive.line[1].kind is not Kind.WORD:
        return None
    if directive.name in ("include", "include_next", "import"):
        operands = macros.expand(operands) if operands[0].kind is Kind.WORD else operands
        text = f"#{directive.name} " + "".join(token.text for token in operands)
        header = _standard_header(text)
        return f"#include <{header}>" if header else text
    texts = [token.text for token in operands]
    if directive.name == "undef":
        macros.undefine(directive.operand)
    if directive.name == "define":
        macros.define(operands)
        if len(operands) > 1 and operands[1].gap:
            return f"#define {texts[0]} {join_tokens(texts[1:])}"
    return f"#{directive.name} {join_tokens(texts)}"


def _standard_header(line: str) -> str | None:
    """`"vector"` finds the same standard header as `<vector>`, but `"math.h"` may be the project's."""
    name = included_name(line) or ""
    return (
        name if is_standard_header(name) and (line.endswith(">") or "/" in name or "." not in name) else None
    )


def _joined(left: str, right: str) -> str | None:
    are_plain = is_plain_string(left) and is_plain_string(right)
    return string_literal(characters(left) + characters(right)) if are_plain else None


def _respell(tokens: list[Token], has_operator_words: bool) -> list[Token]:
    """Spell each operator one way, and join adjacent strings, which formatters split at will."""
    result: list[Token] = []
    for token in tokens:
        if token.text in _ALTERNATIVE_SPELLINGS and (has_operator_words or token.kind is not Kind.WORD):
            token = token._replace(text=_ALTERNATIVE_SPELLINGS[token.text], kind=Kind.PUNCTUATION)
        elif token.text[-1] == '"' and result and (joined := _joined(result[-1].text, token.text)):
            first = result.pop()
            token = first._replace(text=joined, end=max(first.end, token.end))
        elif token.text == "main" and _ends_between_declarations(result):
            result.append(token._replace(text="int"))  # GCC lets it go unsaid, and Clang does not
        result.append(token)
    return result


def _ends_between_declarations(tokens: list[Token]) -> bool:
    has_ended = not tokens or tokens[-1].text in (";", "}") or tokens[-1].kind is Kind.DIRECTIVE
    return has_ended and not sum((token.text == "{") - (token.text == "}") for token in tokens)
