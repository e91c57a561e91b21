"""Habits that anyone can count in a file by eye, and the lines that show each.

A model's habits are of the compiled code, and only of the way that prevails in a file. These are of the text
as it was written, inactive branches included, and each title says exactly what is counted.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from np_core.cpp.lexer import KEYWORDS, Token, lex
from np_core.cpp.tree import Kind
from np_core.habits.habit import Key
from np_core.system.text import line_ends

# Changes whenever the lines that are counted for some title do, so that a model's old counts go unused.
COUNTING_VERSION = 1

NAME = "name"
INCLUDE = "include"
OPEN_TITLES = {NAME: "The name {}", INCLUDE: "An #include of {}"}

# Tokens in a row. Those of one rule are ways to do the same thing.
_PHRASES = {
    Key("output", "cout"): ("cout", "Use of cout"),
    Key("output", "printf"): ("printf", "Use of printf"),
    Key("input", "cin"): ("cin", "Use of cin"),
    Key("input", "scanf"): ("scanf", "Use of scanf"),
    Key("line-end", "endl"): ("endl", "Use of endl"),
    Key("null", "macro"): ("NULL", "Use of NULL"),
    Key("null", "keyword"): ("nullptr", "Use of nullptr"),
    Key("real", "float"): ("float", "Use of float"),
    Key("real", "double"): ("double", "Use of double"),
    Key("and", "word"): ("and", "The operator and, as a word"),
    Key("and", "sign"): ("&&", "Use of &&"),
    Key("or", "word"): ("or", "The operator or, as a word"),
    Key("or", "sign"): ("||", "Use of ||"),
    Key("std", "prefix"): ("std ::", "Names written with std::"),
    Key("std", "using"): ("using namespace std", "using namespace std"),
    Key("endless", "true"): ("while ( true )", "while (true)"),
    Key("endless", "one"): ("while ( 1 )", "while (1)"),
    Key("endless", "for"): ("for ( ; ; )", "for (;;)"),
    Key("define"): ("# define", "Use of #define"),
    Key("conditional"): ("?", "The ?: operator"),
    Key("return-zero"): ("return 0 ;", "return 0;"),
    **{
        Key(word): (word, f"Use of {word}")
        for word in (
            "auto",
            "const",
            "continue",
            "do",
            "goto",
            "static_cast",
            "switch",
            "typedef",
            "unsigned",
        )
    },
}
_INDENT_STEPS = (2, 3, 4, 8)
TITLES = {
    Key("brace", "first"): "An opening brace that starts its line",
    Key("brace", "last"): "An opening brace that ends a line of other code",
    Key("indent", "tab"): "A line of code that starts with a tab",
    Key("indent", "space"): "A line of code that starts with a space",
    **{
        Key("step", str(step)): f"The line after a {{ indented by {step} more spaces"
        for step in _INDENT_STEPS
    },
    Key("keyword", "spaced"): "A space between if, for or while and its (",
    Key("keyword", "tight"): "No space between if, for or while and its (",
    Key("block", "spaced"): "A space between ) and {",
    Key("block", "tight"): "No space between ) and {",
    Key("assignment", "spaced"): "A space on both sides of a single =",
    Key("assignment", "tight"): "No space on either side of a single =",
    Key("shift", "spaced"): "A space on both sides of <<",
    Key("shift", "tight"): "No space on either side of <<",
    Key("comma", "spaced"): "A space after a comma within a line",
    Key("comma", "tight"): "No space after a comma within a line",
    Key("parenthesis", "spaced"): "A space after ( within a line",
    Key("parenthesis", "tight"): "No space after ( within a line",
    Key("else", "joined"): "else right after a } on the same line",
    Key("else", "first"): "else at the start of a line",
    Key("increment", "prefix"): "++ or -- before what it changes",
    Key("increment", "postfix"): "++ or -- after what it changes",
    Key("comment", "line"): "A comment that starts with //",
    Key("comment", "block"): "A comment that starts with /*",
    Key("slashes", "spaced"): "A space after the // of a comment",
    Key("slashes", "tight"): "A letter right after the // of a comment",
    Key("line-end", "escape"): "\\n in a string or a character",
    Key("camel-case"): "A name in camelCase",
    **{key: title for key, (_, title) in _PHRASES.items()},
}

_HEADER = re.compile(r'#[ \t]*include[ \t]*(<[^>\n]+>|"[^"\n]+")')
_CAMEL_CASE = re.compile(r"[a-z][a-z0-9]*[A-Z][A-Za-z0-9]*")
_NEW_LINE = re.compile(r"(?<!\\)(?:\\\\)*\\n")
_NOT_NAMES = KEYWORDS | {word for phrase, _ in _PHRASES.values() for word in phrase.split()}
_EDGE = Token("", Kind.PUNCTUATION, 0, 0, "\n")  # stands before the first token and after the last


class _Sighting(NamedTuple):
    key: Key
    token: Token


class _Tokens:
    """A file's tokens, less the names of its headers, which only look like code."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.headers: list[_Sighting] = []
        self.all = [_EDGE]
        header_end = 0
        for token in lex(text):
            if token.text == "#" and (header := _HEADER.match(text, token.start)):
                self.headers.append(_Sighting(Key(INCLUDE, header[1]), token))
                self.all.append(token)
                header_end = header.end()
            elif token.start >= header_end:
                self.all.append(token)
        self.all.append(_EDGE)
        self.code = [token for token in self.all if token.kind is not Kind.COMMENT]
        self.places: defaultdict[str, list[int]] = defaultdict(list)  # in `code`
        for place, token in enumerate(self.code):
            self.places[token.text].append(place)

    def with_neighbours(self, *spellings: str) -> Iterator[tuple[Token, Token, Token]]:
        for spelling in spellings:
            for place in self.places.get(spelling, ()):
                yield self.code[place - 1], self.code[place], self.code[place + 1]

    def spacing(self, left: Token, right: Token) -> str | None:
        """None if a comment or the end of a line is between them."""
        if left is _EDGE or right is _EDGE:
            return None
        between = self.text[left.end : right.start]
        if not between:
            return "tight"
        return None if between.strip(" \t") else "spaced"

    def are_on_one_line(self, left: Token, right: Token) -> bool:
        return left is not _EDGE and right is not _EDGE and "\n" not in self.text[left.end : right.start]

    def indent(self, token: Token) -> str:
        """The white space that starts its line."""
        line = self.text[self.text.rfind("\n", 0, token.start) + 1 : token.start]
        return line.removesuffix(line.lstrip(" \t"))


def written_habits(text: str) -> dict[Key, list[int]]:
    """The lines that show each habit, in order and counted from 1."""
    tokens = _Tokens(text)
    spotters = (_braces, _indents, _spaces, _elses, _increments, _prose, _phrases, _names)
    sightings = [*tokens.headers, *(sighting for spot in spotters for sighting in spot(tokens))]
    numbers = line_ends(text).searchsorted([sighting.token.start for sighting in sightings]) + 1
    lines = defaultdict(set)
    for sighting, number in zip(sightings, numbers.tolist(), strict=True):
        lines[sighting.key].add(number)
    return {key: sorted(found) for key, found in lines.items()}


def _braces(tokens: _Tokens) -> Iterator[_Sighting]:
    for before, brace, after in tokens.with_neighbours("{"):
        is_last = not tokens.are_on_one_line(brace, after)
        if not tokens.are_on_one_line(before, brace):
            yield _Sighting(Key("brace", "first"), brace)
        elif is_last:
            yield _Sighting(Key("brace", "last"), brace)
        if is_last and after is not _EDGE:
            outer = tokens.indent(brace)
            inner = tokens.indent(after)
            step = len(inner) - len(outer)
            if step in _INDENT_STEPS and inner == outer + " " * step:
                yield _Sighting(Key("step", str(step)), after)


def _indents(tokens: _Tokens) -> Iterator[_Sighting]:
    text = tokens.text
    keys = {"\t": Key("indent", "tab"), " ": Key("indent", "space")}
    line_end = -1
    for token in tokens.code[1:-1]:
        if token.start > line_end:
            first = text[text.rfind("\n", 0, token.start) + 1]
            if first in keys:
                yield _Sighting(keys[first], token)
            line_end = text.find("\n", token.start)
            if line_end < 0:
                return


def _spaces(tokens: _Tokens) -> Iterator[_Sighting]:
    for before, keyword, after in tokens.with_neighbours("if", "for", "while"):
        if after.text == "(" and before.text != "#" and (spacing := tokens.spacing(keyword, after)):
            yield _Sighting(Key("keyword", spacing), keyword)
    for before, brace, _ in tokens.with_neighbours("{"):
        if before.text == ")" and (spacing := tokens.spacing(before, brace)):
            yield _Sighting(Key("block", spacing), brace)
    for rule, spelling in (("assignment", "="), ("shift", "<<")):
        for before, operator, after in tokens.with_neighbours(spelling):
            spacing = tokens.spacing(before, operator)
            if spacing and spacing == tokens.spacing(operator, after):
                yield _Sighting(Key(rule, spacing), operator)
    for rule, spelling in (("comma", ","), ("parenthesis", "(")):
        for _, token, after in tokens.with_neighbours(spelling):
            if spacing := tokens.spacing(token, after):
                yield _Sighting(Key(rule, spacing), token)


def _elses(tokens: _Tokens) -> Iterator[_Sighting]:
    for before, keyword, _ in tokens.with_neighbours("else"):
        if not tokens.are_on_one_line(before, keyword):
            yield _Sighting(Key("else", "first"), keyword)
        elif before.text == "}":
            yield _Sighting(Key("else", "joined"), keyword)


def _increments(tokens: _Tokens) -> Iterator[_Sighting]:
    for before, step, after in tokens.with_neighbours("++", "--"):
        if before.text == "operator":
            continue
        is_value = before.text == "]" or (before.kind is Kind.WORD and before.text not in KEYWORDS)
        follows_value = is_value and tokens.are_on_one_line(before, step)  # and not `#endif` above
        leads_value = after.kind is Kind.WORD or after.text in ("(", "*", "::")
        yield _Sighting(Key("increment", "prefix" if leads_value and not follows_value else "postfix"), step)


def _prose(tokens: _Tokens) -> Iterator[_Sighting]:
    comment = Kind.COMMENT
    quoted = (Kind.STRING, Kind.CHARACTER)
    for token in tokens.all:
        if token.kind in quoted and _NEW_LINE.search(token.text):
            yield _Sighting(Key("line-end", "escape"), token)
        elif token.kind is comment and token.text.startswith("/*"):
            yield _Sighting(Key("comment", "block"), token)
        elif token.kind is comment:
            yield _Sighting(Key("comment", "line"), token)
            if token.text[2:3] == " ":
                yield _Sighting(Key("slashes", "spaced"), token)
            elif token.text[2:3].isalpha():
                yield _Sighting(Key("slashes", "tight"), token)


def _phrases(tokens: _Tokens) -> Iterator[_Sighting]:
    for key, (phrase, _) in _PHRASES.items():
        words = phrase.split()
        for place in tokens.places.get(words[0], ()):
            if [token.text for token in tokens.code[place : place + len(words)]] == words:
                yield _Sighting(key, tokens.code[place])


def _names(tokens: _Tokens) -> Iterator[_Sighting]:
    for name, places in tokens.places.items():
        if tokens.code[places[0]].kind is not Kind.WORD or name in _NOT_NAMES:
            continue
        keys = [Key(NAME, name)]
        if _CAMEL_CASE.fullmatch(name):
            keys.append(Key("camel-case"))
        for key in keys:
            for place in places:
                yield _Sighting(key, tokens.code[place])
