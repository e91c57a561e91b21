"""Finds the scripts of a project that may read a source as text, rather than compile it.

To those, a comment or a line break may mean something. Which files a script reads cannot be told without
running it. So a step that a plain build does not have may read any source, unless it names its files.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from np_core.exposure.scripts import may_open_any_file, unknown_steps
from np_core.system.files import on_disk
from np_core.system.languages import SUFFIXES, is_code
from np_core.system.text import decode

_LARGEST_SCRIPT = 200_000  # bytes
_QUOTES_SOURCES = (".rst", ".tex", ".adoc", ".org", ".exp", ".gdb")
_LISTS_SOURCES = re.compile(  # for a build, an editor or git
    r"\.git\w+|compile_commands\.json|BUILD(\.\w+)?|[A-Z]\w*file(\..*)?|.*\.(\w*proj|filters|pr[oi]|cbp|lua|gyp|d)"
)
_MAY_STAND_FOR_FILES = re.compile(
    r"\$|\*|\s(?:\.|-[a-z]?[rR]\w?|--recursive)(?:\s|$)|^(?:find|tar|git|gtest_add_tests)\b"
)
_REMARK = re.compile(r"^\s*#.*", re.MULTILINE)
_OUTPUT = re.compile(r">\s*\S+")
_DATA_FILE = re.compile(r"\w\.(?:in|md|rst|txt|json|csv|log|out|pc|toml|ya?ml|cfg|ini|xml|1|png)\b")
_NEEDS_EVERY_BYTE = re.compile(
    r"\b(?:xxd|incbin|include_(?:str|bytes)|(?:md5|sha\d+)sum|patch -|git apply)"
    r"|-[bI][ ,]binary|-format=binary"
    r"|\bsed (?:-i|.*\| *(?:g?cc|g\+\+|clang)|.*> *\S+\.c)"  # it rewrites the code before that is compiled
)
_OPENS = re.compile(r"^.*(?:open|fstream|incbin|INCBIN|#\s*embed).*\".*$", re.MULTILINE)
_SUFFIX = "|".join(re.escape(suffix) for suffix in sorted(SUFFIXES, key=len, reverse=True))
_MENTION = re.compile(rf"(?<![\w*%+./-])(?:[\w*%+.-]*/)*([\w*%+.-]*(?:{_SUFFIX}))(?!\w)")
_CITES_LINES = re.compile(rf"^.*(?:(?:{_SUFFIX}):\d|firstline=|linerange=|lines=\d).*", re.MULTILINE)
_PATCHED = re.compile(r"^(?:---(?=.*\n\+)|\*\*\*) (.*)\n(?:\+\+\+|---) (.*)", re.MULTILINE)
_RULE = re.compile(r"^.+(?:(?<=\\)\n.*|\n\t.*)*", re.MULTILINE)  # a line, with its recipe if it has one


@dataclass(frozen=True)
class ReadingFile:
    path: Path
    needs_every_byte: bool  # it patches, rewrites, embeds or hashes the source, or cites its lines


class Readers:
    def __init__(self, files: Iterable[Path]) -> None:
        self._of_any: ReadingFile | None = None
        self._by_name: defaultdict[str, list[ReadingFile]] = defaultdict(list)
        self._by_wildcard: dict[tuple[str, bool], ReadingFile] = {}
        for file in files:
            text = decode(on_disk(file, _LARGEST_SCRIPT))
            if may_open_any_file(file, text):
                self._of_any = self._of_any or ReadingFile(file, needs_every_byte=False)
            if "\0" not in text:
                self._add(file, text)

    def of(self, path: Path) -> ReadingFile | None:
        """The one that asks the most of the file."""
        readers = [reader for reader in self._by_name.get(path.name, ()) if reader.path != path]
        for (pattern, _), reader in self._by_wildcard.items():
            if fnmatchcase(path.name, pattern):
                readers.append(reader)
        if self._of_any:
            readers.append(self._of_any)
        return max(readers, key=lambda reader: reader.needs_every_byte, default=None)

    def _add(self, file: Path, text: str) -> None:
        for passage in _exacting_passages(file, text):
            self._add_names(passage, ReadingFile(file, needs_every_byte=True))
        reader = ReadingFile(file, needs_every_byte=False)
        steps = unknown_steps(file, text)
        if steps is None and not (is_code(file) or _LISTS_SOURCES.fullmatch(file.name)):
            self._add_names(" ".join(name for name in _MENTION.findall(text) if name[0].isalnum()), reader)
        for step in steps or ():
            inputs = _OUTPUT.sub("", step)
            self._add_names(inputs, reader)
            is_unnamed = not (_MENTION.search(inputs) or _DATA_FILE.search(inputs))
            if is_unnamed and _MAY_STAND_FOR_FILES.search(inputs):
                self._of_any = self._of_any or reader

    def _add_names(self, passage: str, reader: ReadingFile) -> None:
        for name in _MENTION.findall(passage):
            pattern = re.sub(r"^(?=\.)|%", "*", name)
            if "*" in pattern:
                self._by_wildcard[pattern, reader.needs_every_byte] = reader
            else:
                self._by_name[name].append(reader)


def lists_findings(file: Path) -> bool:
    """Whether it may tell a linter which lines to pass over."""
    return "suppress" in file.name.lower()


def _takes_only_data(step: str) -> bool:
    inputs = _OUTPUT.sub("", step)
    return bool(_DATA_FILE.search(inputs)) and not _MENTION.search(inputs)


def _exacting_passages(file: Path, text: str) -> Iterator[str]:
    """The parts of a file that name the sources of which it needs every byte."""
    if is_code(file):
        yield from (line for line in _OPENS.findall(text) if "include" not in line)
    elif patched := _PATCHED.findall(text):
        # One that `fix --diff` printed gives the same name twice, and is no part of a build.
        yield from (new for old, new in patched if old != new)
    elif file.suffix in _QUOTES_SOURCES or lists_findings(file):
        yield from _CITES_LINES.findall(text)
    else:
        script = _REMARK.sub("", text)
        for rule in filter(_NEEDS_EVERY_BYTE.search, _RULE.findall(script)):
            if not _takes_only_data(rule):
                yield " ".join([rule, *_values_in(rule, script)])


def _values_in(rule: str, script: str) -> Iterator[str]:
    """What the script sets the rule's variables to."""
    for name in set(re.findall(r"\$[({]?(\w+)", rule)):
        yield from re.findall(rf"\b{name}(?:\s*[:+?]?=| )((?:.*\\\n)*.*)", script)
