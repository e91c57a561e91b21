"""What a project gives away: whom it names, what it shares with other projects, and its style."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from np_core.analysis.analyser import Source, Wanted
from np_core.analysis.base_code import read_base_code
from np_core.analysis.selection import Selection
from np_core.analysis.settings import Settings
from np_core.corpus.generated import looks_generated
from np_core.corpus.loading import projects_within
from np_core.features.extraction import Learner
from np_core.habits.comments import IDENTITY
from np_core.publishing.contents import as_text, published_files
from np_core.publishing.identities import Reading, read_project
from np_core.publishing.owner import Owner
from np_core.publishing.ownership import user_of
from np_core.publishing.results import Disclosure, Identity, ProjectStyle, SharedCode, Sharing
from np_core.publishing.shared_code import OtherCode, identical_texts, whole_file
from np_core.rewrite.forms import Form
from np_core.system.files import MAX_BYTES, find_sources, on_disk
from np_core.system.git import user_names
from np_core.system.languages import is_code
from np_core.system.progress import Progress
from np_core.system.text import counted


class Disclosed(NamedTuple):
    disclosure: Disclosure
    warnings: tuple[str, ...] = ()


class _Compared(NamedTuple):
    shared: list[SharedCode]
    style: ProjectStyle | None


def names_in(named: Sequence[Path], settings: Settings, user: Owner | None = None) -> Disclosed:
    """Looks only for what anyone can read. `user` is whom the user's other projects name."""
    return _disclosed(_read(named, settings, user), settings)


def _read(named: Sequence[Path], settings: Settings, user: Owner | None) -> Reading:
    configured = map(Owner.of, user_names(named[0]))
    return read_project(named, [Owner.of(settings.author or ""), user or Owner(), *configured])


def _disclosed(reading: Reading, settings: Settings) -> Disclosed:
    spellings = (*reading.owner.names, *reading.owner.accounts)
    if IDENTITY.id in settings.ignore:
        return Disclosed(Disclosure(owner_spellings=spellings))
    disclosure = Disclosure(
        reading.identities,
        owner=_shown_name(spellings, reading.identities),
        owner_spellings=spellings,
        is_user=reading.is_user,
        files_read=len(reading.files),
        files_unread=len(reading.unread),
    )
    return Disclosed(disclosure, reading.warnings)


def _shown_name(spellings: Sequence[str], identities: Sequence[Identity]) -> str | None:
    """Prefers a name that the project itself gives, and then a full one."""
    told = "\n".join({identity.text.lower() for identity in identities if identity.is_owner})
    return max(spellings, key=lambda name: (name.lower() in told, " " in name), default=None)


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
        user = user_of(self.mine, [file.resolve() for file in others]) if others else None
        reading = _read(self.selection.named, self.settings, user)
        disclosure, warnings = _disclosed(reading, self.settings)
        disclosure = replace(disclosure, leads=True, other_files=len(others))
        if not others:
            return Disclosed(disclosure, warnings)
        sources = [source for source in self.selection.sources if self._is_scanned(source.path)]
        borrowed = {file.as_posix() for file in reading.borrowed}
        borrowed |= {source.shown.as_posix() for source in sources if _is_generated(source)}
        shared, style = self._compared(sources, borrowed)
        texts = [file for file in reading.files if not is_code(file) and self._is_scanned(file)]
        shared += identical_texts(texts, self._other_texts())
        shared = [replace(found, is_third_party=found.path in borrowed) for found in shared]
        return Disclosed(replace(disclosure, shared_code=_in_order(shared), style=style), warnings)

    def copies_among(self, sources: Sequence[Source]) -> Disclosure:
        """Answers for a hook or a change, where only a few files are in question."""
        shared = self._compared(sources, borrowed=set()).shared
        copies = [found for found in shared if found.kind is not Sharing.PASSAGE]
        return Disclosure(shared_code=_in_order(copies))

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

    def _compared(self, sources: Sequence[Source], borrowed: Set[str]) -> _Compared:
        from np_core.publishing.style import judge_style  # a scan that only looks for names need not wait

        others = self._other_sources
        base = read_base_code(tuple(Form), Learner.LINEAR, self.settings)
        other_code = OtherCode(others, base.texts)
        by_path = {source.shown.as_posix(): source for source in sources}
        each = (other_code.shared_with(path, as_text(_content(source))) for path, source in by_path.items())
        shared = {found.path: found for found in each if found}
        copies = {path for path, found in shared.items() if found.kind is not Sharing.PASSAGE}
        left_out = (borrowed & by_path.keys()) - copies if by_path.keys() - borrowed else set()
        own = [source for path, source in by_path.items() if path not in copies and path not in left_out]
        style, originals = judge_style(own, others, base, self.wanted, self.settings, self.progress)
        for path, original in originals.items():
            if path in shared:
                shared[path] = replace(shared[path], kind=Sharing.COPY)
            else:
                shared[path] = whole_file(path, as_text(_content(by_path[path])), original, Sharing.COPY, 0)
        if style and left_out:
            note = f"It leaves out {counted(len(left_out), 'file')} that others signed or a program wrote."
            style = replace(style, notes=(*style.notes, note))
        return _Compared([*shared.values()], style)


def _content(source: Source) -> bytes:
    return on_disk(source.path, MAX_BYTES) if source.content is None else source.content


def _is_generated(source: Source) -> bool:
    return looks_generated(source.path.name, _content(source))


def _in_order(shared: Sequence[SharedCode]) -> tuple[SharedCode, ...]:
    def importance(found: SharedCode) -> tuple[object, ...]:
        is_passage = found.kind is Sharing.PASSAGE
        return found.is_third_party, is_passage, not is_code(Path(found.path)), found.line - found.end_line

    return tuple(sorted(shared, key=importance))
