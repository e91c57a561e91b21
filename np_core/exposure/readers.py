"""Finds the scripts of a project that read a source as text, rather than compile it.

To those, a comment or a line break may mean something.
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
_BUILD_FILE = re.compile(r"\w*[Mm]akefile.*|CMakeLists\.txt|.*\.(mk|ya?ml|cmake)")
_SHORT_SCRIPT = 60  # lines; one this short does one job
_TOOL_AND_OPTIONS = 4  # words, as in `AWK = gawk -f`
_QUOTES_SOURCES = (".rst", ".tex", ".adoc", ".org", ".exp", ".gdb")
_SCRIPT_FOLDERS = ("scripts", "script", "tools", "util", "utils", "bin", "ci", ".ci", ".github", "workflows")
PATCHES = (".patch", ".diff")

_READS = re.compile(
    r"""\b(?:sed|[gmn]?awk|[ef]?grep|rg|head|tail|cut|perl|python[\d.]*|ruby|node|lua|tclsh|m4|cog
    |open|read\w*|READ|STRINGS|configure_file|gtest_add_tests)\b
    (?!\.(?:[cho]|cc|[ch]pp)\b)  # which is the name of a source, such as read.c""",
    re.VERBOSE,
)
_NEEDS_EVERY_BYTE = re.compile(
    r"\b(?:xxd|incbin|include_(?:str|bytes)|(?:md5|sha\d+)sum|patch -|git apply)|-[bI] binary"
    r"|\bsed (?:-i|.*\| *(?:g?cc|g\+\+|clang)|.*> *\S+\.c)"  # it rewrites the code before that is compiled
)
_OPENS = re.compile(r"^.*(?:open|fstream|incbin|INCBIN|#\s*embed).*\".*$", re.MULTILINE)
_SUFFIX = "|".join(re.escape(suffix) for suffix in sorted(SUFFIXES, key=len, reverse=True))
_MENTION = re.compile(rf"(?<![\w*%+./-])((?:[\w*%+.-]*/)*)([\w*%+.-]*(?:{_SUFFIX}))(?!\w)")
_PATCHED = re.compile(r"^--- (.*)\n\+\+\+ (.*)", re.MULTILINE)
_RULE = re.compile(r"^[^\s#].*(?:(?<=\\)\n.*|\n[ \t].*)*", re.MULTILINE)
_STEP = re.compile(r"\n\s*- ")
_VARIABLE = re.compile(r"(\w+)\s*[:+?]?=|(?i:set|add_executable)\s*\((\w+)")


@dataclass(frozen=True)
class Reader:
    path: Path
    needs_every_byte: bool  # it patches, rewrites, embeds or hashes the source


class Readers:
    def __init__(self, files: Iterable[Path]) -> None:
        self._by_name: defaultdict[str, list[Reader]] = defaultdict(list)
        self._wildcards: dict[tuple[Path, str], Reader] = {}
        for file in files:
            for passage, needs_every_byte in _reading_passages(file):
                for folders, name in _MENTION.findall(passage):
                    pattern = re.sub(r"^(?=\.)|%", "*", name)
                    if "*" in pattern:
                        self._wildcards[_top_for(file, folders), pattern] = Reader(file, False)
                    else:
                        self._by_name[name].append(Reader(file, needs_every_byte))

    def of(self, path: Path) -> Reader | None:
        """The one that asks the most, of those that give its name or a wildcard that fits."""
        readers = list(self._by_name.get(path.name, ()))
        for (top, pattern), reader in self._wildcards.items():
            if path.is_relative_to(top) and fnmatchcase(path.name, pattern):
                readers.append(reader)
        others = (reader for reader in readers if reader.path != path)
        return max(others, key=lambda reader: reader.needs_every_byte, default=None)


def _top_for(script: Path, folders: str) -> Path:
    """The folder below which a wildcard may find files. A project's scripts are often run from its top."""
    top = script.parent
    while top.name in _SCRIPT_FOLDERS:
        top = top.parent
    for _ in range(folders.count("..")):
        top = top.parent
    return top


def _reading_passages(file: Path) -> Iterator[tuple[str, bool]]:
    """The parts of a file that may read what they name, each with whether it needs every byte."""
    text = decode(on_disk(file, _LARGEST_SCRIPT))
    if "\0" in text or (file.suffix == ".txt" and not _BUILD_FILE.fullmatch(file.name)):
        return
    if is_code(file):
        yield from ((line, True) for line in _OPENS.findall(text) if "include" not in line)
    elif file.suffix in PATCHES:
        # One that `fix --diff` printed gives the same name twice, and is no part of a build.
        yield from ((new, True) for old, new in _PATCHED.findall(text) if old != new)
    elif file.suffix in _QUOTES_SOURCES:
        yield text, False
    else:
        has_many_jobs = _BUILD_FILE.fullmatch(file.name) or text.count("\n") > _SHORT_SCRIPT
        for passage in _rules(text) if has_many_jobs else [text]:
            if _READS.search(passage):
                yield passage, False
            is_a_make_rule = has_many_jobs and "\n\t" in passage
            steps = [passage] if is_a_make_rule else passage.split("\n")
            yield from ((step, True) for step in steps if _NEEDS_EVERY_BYTE.search(step))


def _rules(text: str) -> Iterator[str]:
    """Each line with those indented below it, or each step of a CI job, with the variables that it uses."""
    values: dict[str, str] = {}
    for rule in _STEP.split(text) if _STEP.search(text) else _RULE.findall(text):
        used = (values[name] for name in re.findall(r"\w+", rule) if name in values)
        expanded = " ".join([rule, *dict.fromkeys(used)])
        if variable := _VARIABLE.match(rule):
            name = variable[1] or variable[2]
            mentions = map("".join, _MENTION.findall(f"{values.get(name, '')} {expanded}"))
            tools = _READS.findall(expanded) if len(rule.split()) <= _TOOL_AND_OPTIONS else []
            values[name] = " ".join(dict.fromkeys([*mentions, *tools]))
        yield expanded
