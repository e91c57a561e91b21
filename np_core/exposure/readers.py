"""Finds the scripts of a project that read a source as text, rather than compile it.

To those, a comment or a line break may mean something.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from np_core.system.files import on_disk
from np_core.system.languages import SUFFIXES, is_code
from np_core.system.text import decode

_LARGEST_SCRIPT = 200_000  # bytes
_MAKEFILE = re.compile(r"\w*[Mm]akefile.*|.*\.(mk|ya?ml)")
_QUOTES_SOURCES = (".rst", ".tex", ".adoc", ".org", ".exp", ".gdb")
_PATCHES = (".patch", ".diff")

_READS = re.compile(
    r"""\b(?:sed|[gmn]?awk|[ef]?grep|rg|head|tail|cut|perl|python[\d.]*|ruby|node|lua|tclsh|m4|cog
    |open|read\w*|READ|STRINGS|configure_file|gtest_add_tests)\b""",
    re.VERBOSE,
)
_NEEDS_EVERY_BYTE = re.compile(
    r"\b(?:xxd|incbin|include_(?:str|bytes)|(?:md5|sha\d+)sum|patch -)|-[bI] binary"
)
_OPENS = re.compile(r"^.*(?:open|fstream|incbin|INCBIN|#\s*embed).*\".*$", re.MULTILINE)
_SUFFIX = "|".join(re.escape(suffix) for suffix in sorted(SUFFIXES, key=len, reverse=True))
_MENTION = re.compile(rf"(?<![\w*%+.-])([\w*%+.-]*(?:{_SUFFIX}))(?!\w)")
_RULE = re.compile(r"^\S.*(?:(?<=\\)\n.*|\n\t.*)*", re.MULTILINE)
_STEP = re.compile(r"\n\s*- ")
_VARIABLE = re.compile(r"(\w+)\s*[:+?]?=(.*)", re.DOTALL)


@dataclass(frozen=True)
class Reader:
    path: Path
    needs_every_byte: bool  # it patches, embeds or hashes the source


class Readers:
    def __init__(self, files: Iterable[Path]) -> None:
        self._by_pattern: dict[str, list[Reader]] = {}
        for file in files:
            for passage, needs_every_byte in _reading_passages(file):
                for mention in set(_MENTION.findall(passage)):
                    is_wildcard = mention.startswith(".") or "*" in mention or "%" in mention
                    pattern = re.sub(r"^(?=\.)|%", "*", mention)
                    reader = Reader(file, needs_every_byte and not is_wildcard)
                    self._by_pattern.setdefault(pattern, []).append(reader)

    def of(self, path: Path) -> Reader | None:
        """The one that asks the most, of those that give its name or a wildcard that fits."""
        fitting = (readers for it, readers in self._by_pattern.items() if fnmatchcase(path.name, it))
        others = (reader for readers in fitting for reader in readers if reader.path != path)
        return max(others, key=lambda reader: reader.needs_every_byte, default=None)


def _reading_passages(file: Path) -> Iterator[tuple[str, bool]]:
    """The parts of a file that may read what they name, each with whether it needs every byte."""
    text = decode(on_disk(file, _LARGEST_SCRIPT))
    if "\0" in text:
        return
    if is_code(file):
        yield from ((line, True) for line in _OPENS.findall(text) if "include" not in line)
    elif file.suffix in _PATCHES:
        if "patch" in file.parent.name:
            yield from ((line, True) for line in text.split("\n") if line.startswith("+++ "))
    elif file.suffix in _QUOTES_SOURCES:
        yield text, False
    else:
        for passage in _rules(text) if _MAKEFILE.fullmatch(file.name) else [text]:
            if _READS.search(passage):
                yield passage, False
            yield from ((line, True) for line in passage.split("\n") if _NEEDS_EVERY_BYTE.search(line))


def _rules(text: str) -> Iterator[str]:
    """A makefile's rules, or a CI job's steps, each with the values of the variables that it uses."""
    values: dict[str, str] = {}
    for rule in _STEP.split(text) if _STEP.search(text) else _RULE.findall(text):
        used = (values.get(name, "") for name in re.findall(r"\$[({](\w+)", rule))
        expanded = " ".join([rule, *dict.fromkeys(used)])
        if variable := _VARIABLE.match(rule):
            mentions = _MENTION.findall(f"{values.get(variable[1], '')} {expanded}")
            values[variable[1]] = " ".join(dict.fromkeys([*mentions, *_READS.findall(expanded)]))
        yield expanded
