"""Takes what is no student's work into account: a class's starter code, and the known solutions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from np_core.analysis.analyser import Source, read_source
from np_core.analysis.settings import Settings
from np_core.corpus.listing import list_entries
from np_core.scanning.batch import Batch
from np_core.scanning.report import Unread
from np_core.scanning.starter_code import Given, StarterCode, TokenRuns, announcements
from np_core.system.cache import digest
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import find_sources
from np_core.system.store import cached_results
from np_core.system.text import decode

_GIVEN = "it holds only starter code"


@dataclass(frozen=True)
class _Starter:
    """The starter code in each file of a class, and what the report says of it."""

    in_handed_in: list[Given]
    in_solutions: list[Given]
    sentences: tuple[str, ...]


def with_known_solutions(batch: Batch, paths: Sequence[Path]) -> Batch:
    scanned = {source.path.resolve() for source in batch.sources}
    known: dict[Path, Source] = {}
    for path in paths:
        for source in _sources_in(path):
            if source.path.resolve() not in scanned:
                known.setdefault(source.path.resolve(), source)
    if not known:
        raise NpError(f"The known solutions in {paths[0]} are the very files that are scanned.")
    return replace(batch, known=tuple(known.values()), may_hold_copies=True)


def _sources_in(path: Path) -> list[Source]:
    if not path.exists():
        raise NpError(f"The known solutions {path} do not exist.")
    top, entries = list_entries([path])
    sources = [Source(entry.path, name=top / entry.name) for entry in entries if entry.path]
    if not sources:
        raise NpError(f"The known solutions in {path} hold no C or C++ files.")
    return sources


def without_starter_code(batch: Batch, settings: Settings) -> Batch:
    """Marks the starter code's lines in each file, and sets aside a file that holds nothing else."""
    handed_in = [_content(source) for source in batch.sources]
    declared = [_content(Source(path)) for path in find_sources(settings.base_code)]
    solutions = [_content(source) for source in batch.known]
    paths = [source.shown.as_posix() for source in batch.sources]
    contents = [[sha256(content).digest() for content in files] for files in (handed_in, declared, solutions)]
    key = digest("starter code", contents, batch.claimed, paths)
    starter = cached_results().remembered(
        key, _Starter, lambda: _find_starter(handed_in, declared, solutions, batch.claimed, paths)
    )
    sources = []
    claimed = []
    unread = list(batch.unread)
    for source, student, found in zip(batch.sources, batch.claimed, starter.in_handed_in, strict=True):
        if found.is_whole:
            unread.append(Unread(source.shown, student, _GIVEN))
        else:
            sources.append(replace(source, starter_lines=found.lines, is_handed_in=True))
            claimed.append(student)
    known = [
        replace(source, starter_lines=found.lines, is_handed_in=True)
        for source, found in zip(batch.known, starter.in_solutions, strict=True)
    ]
    return replace(
        batch, sources=sources, claimed=claimed, unread=unread, known=known, shared_files=starter.sentences
    )


def _find_starter(
    handed_in: Sequence[bytes],
    declared: Sequence[bytes],
    solutions: Sequence[bytes],
    students: Sequence[str | None],
    paths: Sequence[str],
) -> _Starter:
    texts = _texts(handed_in)
    declared_texts = _texts(declared)
    solution_texts = _texts(solutions)
    starter = StarterCode.among(texts, students, solution_texts).with_declared(declared_texts)
    starter = starter.with_renamed([*texts, *declared_texts])
    given = [starter.given_in(text) for text in texts]
    sentences = () if declared else announcements(given, texts, students, paths)
    return _Starter(given, [starter.given_in(text) for text in solution_texts], sentences)


def _texts(contents: Sequence[bytes]) -> list[TokenRuns]:
    return [TokenRuns.of(decode(content)) for content in contents]


def _content(source: Source) -> bytes:
    with suppress(Unanalysable):  # its analysis will give the reason
        return read_source(source.path) if source.content is None else source.content
    return b""
