"""The channels of evidence that need only the lexer, so that errors and missing headers cost them nothing."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Final

from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import KEYWORDS, Token
from np_core.cpp.preprocess import split_directives
from np_core.cpp.tree import Kind
from np_core.features.extraction import Learner
from np_core.features.ngrams import ASCII_WORDS, NgramSequence, features_of, layout_class
from np_core.features.pieces import NAME_PARTS
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes


class Lexical(StrEnum):
    LAYOUT = "layout"
    COMMENTS = "comments"  # and macros
    NAMES = "names"


Channel = Form | Lexical
CHANNELS: tuple[Channel, ...] = (*Form, *Lexical)

# People space the members of each group alike, so which one a task calls for must not count.
_SPACED_ALIKE = (
    "< > <= >= == !=",
    "= += -= *= /= %= |= &=",
    "+ -",
    "/ %",
    "&& || and or",
    "<< >>",
    "++ --",
    "if for while switch",
    "int char double float void long short bool unsigned auto",
    "WORD NUMBER CHARACTER",
)
_GROUPS: Final = {member: group for group in _SPACED_ALIKE for member in group.split()}
_LONG_REPEAT = re.compile(r"(.)\1{3,}")


def channels_of(forms: Sequence[Form], learner: Learner) -> tuple[Channel, ...]:
    """The lexical channels serve the joint verdict, which only profiles of all the forms give."""
    has_verdict = learner is Learner.LINEAR and len(forms) == len(Form)
    return CHANNELS if has_verdict else tuple(forms)


def lexical_features(written: Sequence[Token]) -> dict[Lexical, Hashes]:
    tokens = without_banners(written)
    return {
        Lexical.LAYOUT: features_of(_layout(tokens)),
        Lexical.COMMENTS: features_of([*_comments(tokens), *_directives(tokens)]),
        Lexical.NAMES: features_of([_names(tokens)]),
    }


def _layout(tokens: Sequence[Token]) -> list[NgramSequence]:
    """Indentation counts by its steps, since its depth follows from the subject."""
    exact: list[str] = []
    rough: list[str] = []
    indent = ""
    for token in tokens:
        kind = layout_class(token)
        gap = token.gap
        group = _GROUPS.get(kind, kind)
        if "\n" in gap:
            line_break, indent = _line_break(gap, indent)
            exact += (line_break, kind)
            rough += ("\n\n" if gap.count("\n") > 1 else "\n", group)
        else:
            exact += (gap[:2], kind)
            rough += (gap[:1], group)
    return [NgramSequence("steps", exact, range(1, 6)), NgramSequence("spacing", rough, range(2, 8))]


@lru_cache(maxsize=1 << 12)
def _line_break(gap: str, last_indent: str) -> tuple[str, str]:
    """Describes a gap that holds a line break, and gives the indentation that it ends with."""
    before, _, indent = gap.rpartition("\n")
    if indent.startswith(last_indent):
        step = "+" + indent.removeprefix(last_indent)
    elif last_indent.startswith(indent):
        step = "-" + last_indent.removeprefix(indent)
    else:
        step = "?"
    breaks = min(gap.count("\n"), 3)
    has_trailing_blank = not gap.startswith("\n")
    has_indented_empty_line = "\n" in before and not before.endswith("\n")
    return f"{breaks} {has_trailing_blank} {has_indented_empty_line} {step}", indent


def _comments(tokens: Sequence[Token]) -> list[NgramSequence]:
    words: list[str] = []
    frames: list[str] = []
    follows = ""
    for token in tokens:
        if token.kind is Kind.COMMENT:
            words += ASCII_WORDS.findall(token.text)
            frames += _frame(token, follows)
        follows = token.text if token.kind is Kind.PUNCTUATION else ""
    return [NgramSequence("words", words, [1, 2]), NgramSequence("frame", frames, [1])]


def _frame(comment: Token, follows: str) -> Iterator[str]:
    """Yields how a comment starts and ends, whatever it says."""
    shape = _LONG_REPEAT.sub(r"\1\1\1", _letters_as_shapes(comment.text))
    place = "\n" * min(comment.gap.count("\n"), 2) or comment.gap[:1]
    yield from (f"starts {shape[:length]}" for length in range(3, 7))
    yield from (f"ends {shape[-length:]}" for length in range(1, 5))
    yield f"{place} starts {shape[:4]}"
    yield f"{place} after {follows} {shape[:2]}"
    yield from (f"goes on {line[:4]}" for line in shape.split("\n")[1:])


def _directives(tokens: Sequence[Token]) -> list[NgramSequence]:
    directives = split_directives(list(tokens))[1]
    lines = ["".join(token.gap[-1:] + token.text for token in directive.line) for directive in directives]
    texts = [token.text for directive in directives for token in directive.line]
    return [NgramSequence("directive", lines, [1, 2]), NgramSequence("macro", texts, [2, 3])]


def _names(tokens: Sequence[Token]) -> NgramSequence:
    names = {token.text for token in tokens if token.kind is Kind.WORD} - KEYWORDS
    return NgramSequence("name", [piece for name in names for piece in _pieces(name)], [1])


@lru_cache(maxsize=1 << 14)
def _pieces(name: str) -> tuple[str, ...]:
    name = _in_ascii(name)
    parts = (f"part {part.lower()}" for part in NAME_PARTS.findall(name))
    shape = re.sub(r"(Aaa|_aa|_AA)\1+", r"\1", _letters_as_shapes(name))
    return (name, f"shape {shape}", f"starts {name[:2]}", f"ends {name[-2:]}", *parts)


def _letters_as_shapes(text: str) -> str:
    shape = re.sub(r"[A-Z]", "A", re.sub(r"[a-z]", "a", _in_ascii(text)))
    return re.sub(r"([aA])\1+", r"\1\1", re.sub(r"\d+", "0", shape))


def _in_ascii(text: str) -> str:
    """The rest depends on the file's encoding, which is no part of anyone's style."""
    return text.encode("ascii", "ignore").decode()
