"""Tells our own words in a message from those that it quotes, for a student whose name is Will or Case.

A message is one string by the time that it is masked, and may be from the store. So a word counts as ours
where it lies within a phrase that the library's own source spells out.
"""

import ast
import re
from functools import cache
from pathlib import Path

from np_core.habits.catalog import HABITS
from np_core.habits.signatures import Span

_LIBRARY = Path(__file__).parent.parent
_COUNT = re.compile(r"(?<!\S)[\d,]*\d \Z")


def is_own_word(sentence: str, start: int, end: int) -> bool:
    word = sentence[start:end]
    for phrase in _strings_with(word):
        is_around = phrase in sentence[max(end - len(phrase), 0) : start + len(phrase)]
        if is_around and phrase != word and " " in phrase:
            return True
    noun = word.removesuffix("s")  # `counted` puts these together
    return bool(_COUNT.search(sentence, 0, start)) and noun in _strings_with(noun)


def quoted_in_title(title: str) -> Span:
    """The part of a habit's title that comes from a file. It is empty for most."""
    for habit in HABITS.values():
        for own in [habit.titles] if isinstance(habit.titles, str) else habit.titles.values():
            pattern = re.escape(own).replace(r"\{\}", "(.*)") if habit.is_open else _with_examples(own)
            if found := re.fullmatch(pattern, title, re.DOTALL):
                return found.span(1) if found[1] else (0, 0)
    return 0, len(title)


def _with_examples(title: str) -> str:
    return re.escape(title) + r"(?: \((.*?)(?: and \d+ more)?\))?"


@cache
def _strings_with(word: str) -> set[str]:
    """Few files have a given word, so few are parsed."""
    return {text for source in _sources() if word in source for text in _strings_of(source) if word in text}


@cache
def _sources() -> list[str]:
    return [file.read_text("utf-8") for file in _LIBRARY.rglob("*.py")]


@cache
def _strings_of(source: str) -> list[str]:
    """Each is cut where a value is filled in."""
    constants = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [part for value in constants if isinstance(value, str) for part in re.split(r"\{\w*\}", value)]
