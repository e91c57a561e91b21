"""What a project gives away: whom it names, what it shares with other projects, and its style."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from np_core.analysis.analyser import Source, Wanted
from np_core.analysis.base_code import BaseCode, read_base_code
from np_core.analysis.selection import Selection
from np_core.analysis.settings import Settings
from np_core.comparing.comparison import AuthorComparison
from np_core.corpus.generated import looks_generated
from np_core.corpus.loading import projects_within
from np_core.features.extraction import Learner
from np_core.habits.comments import IDENTITY
from np_core.publishing.contents import as_text, published_files
from np_core.publishing.identities import Reading, read_project
from np_core.publishing.owner import Owner
from np_core.publishing.ownership import user_of
from np_core.publishing.results import Disclosure, ProjectStyle, SharedCode, Sharing
from np_core.publishing.shared_code import OtherCode, identical_texts, whole_file
from np_core.publishing.style import compare_style
from np_core.rewrite.forms import Form
from np_core.system.files import MAX_BYTES, find_sources, on_disk
from np_core.system.git import user_names
from np_core.system.languages import is_code
from np_core.system.progress import Progress
from np_core.system.text import counted


class Disclosed(NamedTuple):
    disclosure: Disclosure
    warnings: tuple[str, ...] = ()


def names_in(named: Sequence[Path], settings: Settings) -> Disclosed:
    return _disclosed(_read(named, settings, Owner()), settings)


def _read(named: Sequence[Path], settings: Settings, of_other_projects: Owner) -> Reading:
    configured = map(Owner.of, user_names(named[0]))
    return read_project(named, [Owner.of(settings.author or ""), of_other_projects, *configured])


def _disclosed(reading: Reading, settings: Settings) -> Disclosed:
    spellings = (*reading.owner.names, *reading.owner.accounts)
    if IDENTITY.id in settings.ignore:
        return Disclosed(Disclosure(owner_spellings=spellings))
    disclosure = Disclosure(
        reading.identities,
        owner=max(spellings, key=lambda name: " " in name, default=None),
        owner_spellings=spellings,
        is_user=reading.is_user,
        files_read=len(reading.files),
        files_unread=len(reading.unread),
    )
    return Disclosed(disclosure, reading.warnings)


@dataclass(frozen=True)
class OwnProjects:
    """Sets the files of a scan against the rest of the user's work."""

    mine: Path
    selection: Selection
    wanted: Wanted  # what the scan asked of each file, so that asking it again costs no second analysis
    settings: Settings
    progress: Progress | None

    def disclosure(self) -> Disclosed:
        others = self._other_sources
        user = user_of(self.mine, [file.resolve() for file in others]) if others else Owner()
        reading = _read(self.selection.named, self.settings, user)
        disclosure, warnings = _disclosed(reading, self.settings)
        disclosure = replace(disclosure, leads=True, other_files=len(others))
        if not others:
            return Disclosed(disclosure, warnings)
        sources = [source for source in self.selection.sources if self._is_scanned(source.path)]
        borrowed = {source.shown.as_posix() for source in sources if _is_borrowed(source, reading)}
        own = [source for source in sources if source.shown.as_posix() not in borrowed]
        comparison = self._compared(own or sources)
        texts = [file for file in reading.files if not is_code(file) and self._is_scanned(file)]
        shared = [*self._shared_code(sources, comparison), *identical_texts(texts, self._other_texts())]
        borrowed |= {file.as_posix() for file in reading.borrowed}
        shared = [replace(found, is_third_party=found.path in borrowed) for found in shared]
        style = _style(comparison, len(sources) - len(own or sources)) if comparison else None
        return Disclosed(replace(disclosure, shared_code=_in_order(shared), style=style), warnings)

    def copies_among(self, sources: Sequence[Source]) -> Disclosure:
        """Answers for a hook or a change, where only a few files are in question."""
        if not sources or not self._other_sources:
            return Disclosure()
        shared = self._shared_code(sources, self._compared(sources))
        return Disclosure(
            shared_code=_in_order([found for found in shared if found.kind is not Sharing.PASSAGE])
        )

    @cached_property
    def _apart(self) -> set[Path]:
        """These hold the scanned work, which must not match itself if it lies among the user's."""
        named = self.selection.named
        apart = {*projects_within(self.mine, named), *(path.resolve() for path in named if path.is_file())}
        return apart | ({self.mine.resolve()} & {path.resolve() for path in named})

    def _is_other(self, file: Path) -> bool:
        place = file.resolve()
        return self._apart.isdisjoint([place, *place.parents])

    def _is_scanned(self, file: Path) -> bool:
        """The user's other projects may in turn lie within the scanned folder."""
        return not (file.resolve().is_relative_to(self.mine.resolve()) and self._is_other(file))

    @cached_property
    def _other_sources(self) -> list[Path]:
        return sorted(filter(self._is_other, find_sources([self.mine])))

    def _other_texts(self) -> Iterator[Path]:
        files = published_files(self.mine) if self.mine.is_dir() else ()
        return (file for file in files if not is_code(file) and self._is_other(file))

    @cached_property
    def _base(self) -> BaseCode:
        return read_base_code(tuple(Form), Learner.LINEAR, self.settings)

    def _compared(self, sources: Sequence[Source]) -> AuthorComparison | None:
        return compare_style(
            sources, self._other_sources, self._base, self.wanted, self.settings, self.progress
        )

    def _shared_code(
        self, sources: Sequence[Source], comparison: AuthorComparison | None
    ) -> Iterator[SharedCode]:
        """A copy whose tokens differ is still known by its normal form."""
        originals = {file.path: file.copy_of for file in comparison.files} if comparison else {}
        other_code = OtherCode(self._other_sources, self._base.texts)
        for source in sources:
            path = source.shown.as_posix()
            text = as_text(_content(source))
            found = other_code.shared_with(path, text)
            original = originals.get(path)
            if original and (found is None or found.kind is Sharing.PASSAGE):
                found = whole_file(path, text, original, Sharing.COPY, found.share if found else 0)
            if found:
                yield found


def _content(source: Source) -> bytes:
    return on_disk(source.path, MAX_BYTES) if source.content is None else source.content


def _is_borrowed(source: Source, reading: Reading) -> bool:
    return source.path in reading.borrowed or looks_generated(source.path.name, _content(source))


def _in_order(shared: Sequence[SharedCode]) -> tuple[SharedCode, ...]:
    def importance(found: SharedCode) -> tuple[object, ...]:
        is_passage = found.kind is Sharing.PASSAGE
        return found.is_third_party, is_passage, not is_code(Path(found.path)), found.line - found.end_line

    return tuple(sorted(shared, key=importance))


def _style(comparison: AuthorComparison, borrowed: int) -> ProjectStyle:
    notes = comparison.notes
    if borrowed:
        notes += (f"It leaves out {counted(borrowed, 'file')} that others signed or a program wrote.",)
    weighed = sum(file.log10_ratio is not None for file in comparison.files)
    return ProjectStyle(comparison.conclusion, comparison.log10_ratio, weighed, len(comparison.known), notes)
