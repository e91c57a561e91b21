"""Finds the scripts of a project that may read a source as text, rather than compile it.

To those, a comment or a line break may mean something. Which files a script reads cannot be told without
running it. So a text tool that takes its files from a listing or a variable may read any source.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from np_core.system.files import on_disk
from np_core.system.languages import SUFFIXES, is_code
from np_core.system.text import decode

_LARGEST_SCRIPT = 200_000  # bytes
_QUOTES_SOURCES = (".rst", ".tex", ".adoc", ".org", ".exp", ".gdb")
_TEXT_LANGUAGES = (".sed", ".awk", ".pl")

# A pipe is not among these: a tool after one reads some output, and no file.
_COMMAND_STARTS = r"""(?:^|[;&(`@=:!"]|\|\||\b(?:xargs\b.*|if|then|do|shell|exec|git|COMMAND)\s)\s*"""
_TEXT_TOOL = r"""(?:LC_ALL=C\s)?(?:sed|[gmn]?awk|[ef]?grep|rg|head|tail|cut|perl|m4|cog)\s+[-'"$/{\w]"""
_READS = re.compile(
    "|".join(
        [
            _COMMAND_STARTS + _TEXT_TOOL,
            r"\bcat\s.*\|",
            r"\$[({](?:SED|AWK|GREP|PERL)\b",
            r"\bgtest_add_tests\b|(?i:\bfile\s*\(\s*(?:READ|STRINGS))",  # in CMake
            r"\b(?:open|[Rr]ead\w*|get_data)\(",
        ]
    )
)
_LISTS_FILES = re.compile(
    r"\b(?:walk|scandir|listdir|iterdir|copytree|r?glob)\(|\bfind [.$\w].* -|git (?:grep|ls-files)|grep -\w*r"
)
_MATCHES_A_COMMENT = re.compile(r"""(?:\^|\.\*)// |["']//[ "']|/\\\*""")
_PASSES_FILES = re.compile(
    r"\$[<^]|/\*|\$[({]?\w*(?i:src|source|file|header|hdr)|^\w+\s*:?=\s*\w*(?:sed|awk)\b"
)
_REMARK = re.compile(r"^\s*#.*", re.MULTILINE)
_OUTPUT = re.compile(r">\s*\S+")
_DATA_FILE = re.compile(r"\w\.(?:in|md|rst|txt|json|csv|log|out|pc|toml|ya?ml|cfg|ini|gz|xz|zip)\b")
_NEEDS_EVERY_BYTE = re.compile(
    r"\b(?:xxd|incbin|include_(?:str|bytes)|(?:md5|sha\d+)sum|patch -|git apply)|-[bI] binary"
    r"|\bsed (?:-i|.*\| *(?:g?cc|g\+\+|clang)|.*> *\S+\.c)"  # it rewrites the code before that is compiled
)
_OPENS = re.compile(r"^.*(?:open|fstream|incbin|INCBIN|#\s*embed).*\".*$", re.MULTILINE)
_SUFFIX = "|".join(re.escape(suffix) for suffix in sorted(SUFFIXES, key=len, reverse=True))
_MENTION = re.compile(rf"(?<![\w*%+./-])(?:[\w*%+.-]*/)*([\w*%+.-]*(?:{_SUFFIX}))(?!\w)")
_CITES_LINES = re.compile(rf"^.*(?:(?:{_SUFFIX}):\d|firstline=|linerange=|lines=\d).*", re.MULTILINE)
_PATCHED = re.compile(r"^(?:---(?=.*\n\+)|\*\*\*) (.*)\n(?:\+\+\+|---) (.*)", re.MULTILINE)
_RULE = re.compile(r"^.+(?:(?<=\\)\n.*|\n\t.*)*", re.MULTILINE)  # a line, with its recipe if it has one


@dataclass(frozen=True)
class Reader:
    path: Path
    needs_every_byte: bool  # it patches, rewrites, embeds or hashes the source, or cites its lines


class Readers:
    def __init__(self, files: Iterable[Path]) -> None:
        self._of_any: Reader | None = None
        self._by_name: defaultdict[str, list[Reader]] = defaultdict(list)
        self._by_wildcard: dict[tuple[str, bool], Reader] = {}
        for file in files:
            text = decode(on_disk(file, _LARGEST_SCRIPT))
            if "\0" not in text:
                self._add(file, text)

    def of(self, path: Path) -> Reader | None:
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
            self._add_names(passage, Reader(file, needs_every_byte=True))
        if file.suffix in _QUOTES_SOURCES:
            self._add_names(text, Reader(file, needs_every_byte=False))
        is_about_code = bool(_LISTS_FILES.search(text) or _MATCHES_A_COMMENT.search(text))
        for step in _reading_steps(file, text):
            inputs = _OUTPUT.sub("", step)
            self._add_names(inputs, Reader(file, needs_every_byte=False))
            is_unnamed = not (_MENTION.search(inputs) or _DATA_FILE.search(inputs))
            if is_unnamed and not self._of_any and (is_about_code or _PASSES_FILES.search(inputs)):
                self._of_any = Reader(file, needs_every_byte=False)

    def _add_names(self, passage: str, reader: Reader) -> None:
        for name in _MENTION.findall(passage):
            pattern = re.sub(r"^(?=\.)|%", "*", name)
            if "*" in pattern:
                self._by_wildcard[pattern, reader.needs_every_byte] = reader
            else:
                self._by_name[name].append(reader)


def lists_findings(file: Path) -> bool:
    """Whether it may tell a linter which lines to pass over."""
    return "suppress" in file.name.lower()


def _reading_steps(file: Path, text: str) -> list[str]:
    """The lines of a script that run a text tool on a file."""
    if is_code(file) or file.suffix in _QUOTES_SOURCES or _PATCHED.search(text):
        return []
    if file.suffix in _TEXT_LANGUAGES:
        return [file.name]
    if text.startswith(('.\\"', ".TH ")):  # a manual page
        return []
    lines = _REMARK.sub("", text).replace("\\\n", " ").split("\n")
    return [line for line in lines if _READS.search(line)]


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
