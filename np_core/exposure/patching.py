"""Makes fixes and checks each one. It parses, so it runs in a worker."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from np_core.analysis.analyser import Source, explained_failures, parse_here
from np_core.cpp.flags import Flags
from np_core.cpp.tree import Kind, Node
from np_core.habits.catalog import HABITS
from np_core.habits.changes import changed, overlap
from np_core.habits.habit import Change, FixRequest, Patch, Remedy
from np_core.habits.subject import Subject
from np_core.rewrite.edits.edit import apply_edits
from np_core.system.errors import Unanalysable

_MAX_STEPS = 1_000
_QUOTED = re.compile("'[^']*'")  # names, which a fix may change
_KNOW_THEIR_PLACE = ("__LINE__", "source_location", "__builtin_LINE")


@dataclass(frozen=True)
class FixTask:
    path: Path
    content: bytes
    flags: Flags
    fix_requests: Sequence[FixRequest]
    is_preview: bool = False  # leaves out the full parse; the result must not reach a file


@dataclass(frozen=True)
class Patched:
    content: bytes
    made: tuple[FixRequest, ...]


def apply_fixes(order: FixTask) -> Patched:
    with explained_failures():
        patcher = _Patcher(order)
        # A full parse takes many times a quick one, so the first try has just one, of the result.
        result = patcher.run(each_in_full=False)
        if order.is_preview or not result.made or patcher.compiles(result.content):
            return result
        return patcher.run(each_in_full=True)


class _Patcher:
    def __init__(self, order: FixTask) -> None:
        self._order = order
        self._original = Subject(parse_here(Source(order.path, order.content), order.flags))
        if problem := self._original.parsed.problem:
            raise Unanalysable(f"a fix cannot be checked while it has errors ({problem})")
        self._errors: dict[bytes, Counter[str]] = {}
        # A project's build may well turn warnings into errors.
        lines = (line.text for line in self._original.tree.find(Kind.DIRECTIVE))
        has_own_headers = any(line.startswith('#include "') for line in lines)
        self._minds_warnings = has_own_headers or not self._original.program.is_whole

    def run(self, each_in_full: bool) -> Patched:
        content, subject, made = self._order.content, self._original, []
        for request in self._order.fix_requests:
            remedy = HABITS[request.key.rule].remedy
            assert remedy, "only a habit with a remedy is wished away"
            in_full = (each_in_full or remedy.needs_full_parse) and not self._order.is_preview
            before = content
            content, subject = self._make(request, remedy, in_full, content, subject)
            made += [request] * (content != before)
        return Patched(content, tuple(made))

    def _make(
        self, request: FixRequest, remedy: Remedy, in_full: bool, content: bytes, subject: Subject
    ) -> tuple[bytes, Subject]:
        """Patches are tried together; if that fails, half as many, down to the one that is at fault."""
        failed: set[str] = set()
        most = _MAX_STEPS
        for _ in range(_MAX_STEPS):
            patches = _apart(
                [patch for patch in remedy.patches(subject, request) if patch.name not in failed]
            )[:most]
            if not patches:
                return content, subject
            new = changed(content, [change for patch in patches for change in patch.changes])
            result = self._checked(new, subject, patches, remedy) if new != content else None
            if result and (not in_full or self.compiles(new)):
                content, subject, most = new, result, _MAX_STEPS
            elif len(patches) == 1:
                failed.add(patches[0].name)
                most = _MAX_STEPS
            else:
                most = len(patches) // 2
        raise Unanalysable(f"the fix for {request.key.rule} does not settle on it; this is a bug")

    def _checked(self, content: bytes, old: Subject, patches: list[Patch], remedy: Remedy) -> Subject | None:
        source = Source(self._order.path, content, self._original.parsed.attempt)
        new = Subject(parse_here(source, self._order.flags))
        meant = apply_edits(old.tree, [patch.edit for patch in patches])[0]
        keeps_comments = [token.text for token in new.comments] == [token.text for token in old.comments]
        moves_lines = new.text.count("\n") != old.text.count("\n") and old.tree.contains(*_KNOW_THEIR_PLACE)
        is_sound = not new.parsed.errors and _code(new.tree) == _code(meant) and not moves_lines
        return new if is_sound and (keeps_comments or remedy.edits_comments) else None

    def compiles(self, content: bytes) -> bool:
        """Whether a full parse finds no error that the original lacks."""
        return not self._errors_in(content) or self._errors_in(content) <= self._original_errors

    @cached_property
    def _original_errors(self) -> Counter[str]:
        return self._errors_in(self._order.content)

    def _errors_in(self, content: bytes) -> Counter[str]:
        from np_core.cpp.compiler import errors_in_full  # only workers load libclang

        if content not in self._errors:
            standard = Flags((f"-std={self._original.tree.type.spelling}",))
            found = errors_in_full(
                content, self._order.path, self._order.flags + standard, self._minds_warnings
            )
            self._errors[content] = Counter(_QUOTED.sub("", error.message) for error in found)
        return self._errors[content]


def _apart(patches: list[Patch]) -> list[Patch]:
    chosen: list[Patch] = []
    taken: list[Change] = []
    for patch in patches:
        if not overlap(patch.changes, taken):
            chosen.append(patch)
            taken += patch.changes
    return chosen


def _code(tree: Node) -> list[str]:
    return [token.text for token in tree.tokens() if token.kind is not Kind.DIRECTIVE]
