"""Takes what is no student's work into account: a class's starter code, and the known solutions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from np_core.analysis.analyser import Source, read_source
from np_core.analysis.settings import Settings
from np_core.corpus.listing import list_entries
from np_core.scanning.batch import Batch
from np_core.scanning.report import Unread
from np_core.scanning.starter_code import StarterCode, Text, announcements
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import find_sources
from np_core.system.text import decode

_GIVEN = "it holds only starter code"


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
    texts = [_text_of(source) for source in batch.sources]
    declared = [_text_of(Source(path)) for path in find_sources(settings.base_code)]
    solutions = [_text_of(source) for source in batch.known]
    starter = StarterCode.among(texts, batch.claimed, solutions).with_declared(declared)
    starter = starter.with_renamed([*texts, *declared])
    given = [starter.given_in(text) for text in texts]
    sources, claimed, unread = [], [], list(batch.unread)
    for source, student, found in zip(batch.sources, batch.claimed, given, strict=True):
        if found.is_whole:
            unread.append(Unread(source.shown, student, _GIVEN))
        else:
            sources.append(replace(source, starter_lines=found.lines, is_handed_in=True))
            claimed.append(student)
    known = [
        replace(source, starter_lines=starter.given_in(text).lines, is_handed_in=True)
        for source, text in zip(batch.known, solutions, strict=True)
    ]
    paths = [source.shown.as_posix() for source in batch.sources]
    shared_files = () if declared else announcements(given, texts, batch.claimed, paths)
    return replace(
        batch, sources=sources, claimed=claimed, unread=unread, known=known, shared_files=shared_files
    )


def _text_of(source: Source) -> Text:
    content = b""
    with suppress(Unanalysable):  # its analysis will give the reason
        content = read_source(source.path) if source.content is None else source.content
    return Text.of(decode(content))
