"""Finds what anyone can read of people in a project's files, its file names and git's data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from hashlib import sha256
from operator import or_
from pathlib import Path
from typing import NamedTuple

from np_core.publishing import ownership
from np_core.publishing.contents import published_files, text_of
from np_core.publishing.git_data import GitData, read_git_data, repository_of
from np_core.publishing.owner import Owner
from np_core.publishing.results import GIT_DATA, Identity, IdentityKind
from np_core.publishing.traces import Trace, traces_in
from np_core.system.cache import digest
from np_core.system.errors import NpError
from np_core.system.files import is_vendored_folder
from np_core.system.languages import is_code
from np_core.system.store import cached_results


@dataclass(frozen=True)
class Reading:
    identities: tuple[Identity, ...] = ()  # the owner's first
    owner: Owner = field(default_factory=Owner)
    is_user: bool = False  # whether the owner is the one whom the other projects or the settings name
    borrowed: frozenset[Path] = frozenset()  # the files that seem to be other people's work
    files: tuple[Path, ...] = ()  # that were read
    unread: tuple[Path, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class _File:
    path: Path
    parts: tuple[str, ...]  # of its path within the project
    traces: Sequence[Trace]
    is_named: bool  # by the user, so that a link is followed

    @property
    def text(self) -> str:
        """It is read anew, so that a large project is never in memory all at once."""
        return text_of(self.path, self.is_named) or ""

    @property
    def is_in_vendored_folder(self) -> bool:
        return any(map(is_vendored_folder, self.parts[:-1]))

    @property
    def signers(self) -> list[Trace]:
        return [trace for trace in self.traces if trace.kind is IdentityKind.NAME]


class _InFiles(NamedTuple):
    identities: list[Identity]
    borrowed: frozenset[Path]


def read_project(named: Sequence[Path], users: Sequence[Owner]) -> Reading:
    """`users` are those who may be the user. Each counts only if the project names them."""
    places = _places(named)
    files, unread = _read_files(places, named)
    folders = [path for path in named if path.is_dir()]
    histories, warnings = _histories(folders)
    tops = [*histories] or folders
    user = reduce(or_, (user for user in users if _names(user, files, histories)), Owner())
    owner = user or _likely_owner(files, histories, tops)
    for top in tops:
        owner = ownership.with_project(owner, histories.get(top, GitData()), top)
    owner = _with_signatures(owner, files)
    in_files, borrowed = _in_files(files, owner, tops)
    found = [identity for data in histories.values() for identity in _in_git(data, owner)]
    found += [*_in_file_names(places, owner), *in_files]
    found.sort(key=lambda identity: not identity.is_owner)
    paths = tuple(file.path for file in files)
    return Reading(tuple(dict.fromkeys(found)), owner, bool(user), borrowed, paths, tuple(unread), warnings)


def _read_files(places: dict[Path, tuple[str, ...]], named: Sequence[Path]) -> tuple[list[_File], list[Path]]:
    """Gives the files that hold text, and the others. Only a text that the last run lacked is searched."""
    key = digest("traces", [path.absolute() for path in named])
    earlier = cached_results().get(key, dict[str, list[Trace]]) or {}
    by_text: dict[str, list[Trace]] = {}
    files = []
    unread = []
    named_paths = set(named)
    for path, parts in places.items():
        is_named = path in named_paths
        if (text := text_of(path, is_named)) is None:
            unread.append(path)
            continue
        mark = sha256(text.encode(errors="surrogatepass")).hexdigest()
        by_text[mark] = earlier[mark] if mark in earlier else traces_in(text)
        files.append(_File(path, parts, by_text[mark], is_named))
    if by_text.keys() != earlier.keys():
        cached_results().put(key, by_text)
    return files, unread


def _in_files(files: Sequence[_File], owner: Owner, tops: Sequence[Path]) -> _InFiles:
    holders = {trace.text for top in tops for trace in ownership.licence_lines(top)}
    libraries = _libraries(files, owner, holders)
    found = []
    borrowed = set()
    for file in files:
        is_vendored = file.is_in_vendored_folder or not libraries.isdisjoint(file.path.parents)
        identities = list(_in_file(file, owner, is_vendored))
        found += identities
        # While the owner is unknown, any signature may be theirs.
        may_be_own = not owner or any(identity.is_owner for identity in identities)
        if not may_be_own and (is_vendored or _is_signed_by_others(file, holders)):
            borrowed.add(file.path)
    return _InFiles(found, frozenset(borrowed))


def _places(named: Sequence[Path]) -> dict[Path, tuple[str, ...]]:
    places: dict[Path, tuple[str, ...]] = {}
    for path in named:
        if path.is_dir():
            places |= {file: file.relative_to(path).parts for file in published_files(path)}
        else:
            places[path] = (path.name,)
    return places


def _histories(folders: Sequence[Path]) -> tuple[dict[Path, GitData], tuple[str, ...]]:
    histories = {}
    warnings = []
    for folder in folders:
        try:
            if (root := repository_of(folder)) and root not in histories:
                histories[root] = read_git_data(root)
        except NpError as error:
            warnings.append(f"Git's authors and remotes could not be read, and may name you. {error}")
    return histories, tuple(dict.fromkeys(warnings))


def _names(user: Owner, files: Sequence[_File], histories: dict[Path, GitData]) -> bool:
    """Says whether the project names the user anywhere."""
    if not user:
        return False
    return (
        any(ownership.is_person(user, person) for data in histories.values() for person in data.people)
        or any(user.has_link(remote) for data in histories.values() for remote in data.remotes)
        or any(user.has(trace) for file in files for trace in file.traces)
        or any(user.is_in_file_name(part) for file in files for part in file.parts)
        or any(any(user.mentions_in(file.text)) for file in files)
    )


def _likely_owner(files: Sequence[_File], histories: dict[Path, GitData], tops: Sequence[Path]) -> Owner:
    """Gives git's main author, or else the holder of the licence, or else whoever signs the sources."""
    for data in histories.values():
        if data.people and (author := ownership.as_owner(data.people[0])):
            return author
    holder = next(filter(None, map(ownership.licence_holder, tops)), None)
    sources = [file for file in files if is_code(file.path) and not file.is_in_vendored_folder]
    return Owner.of(holder or ownership.usual_signer([file.traces for file in sources]) or "")


def _with_signatures(owner: Owner, files: Sequence[_File]) -> Owner:
    """A line with one name and one address shows that the two belong together."""
    for file in files:
        for signer in file.signers:
            on_line = [trace for trace in file.traces if trace.line == signer.line and trace.is_sure]
            names = [trace for trace in on_line if trace.kind is IdentityKind.NAME]
            addresses = [trace.text for trace in on_line if trace.kind is IdentityKind.ADDRESS]
            if names == [signer] and len(addresses) == 1:
                has_name = owner.is_called(signer.text)
                if has_name != (addresses[0].lower() in owner.addresses):
                    owner |= Owner.of(signer.text, addresses[0])
    return owner


def _libraries(files: Sequence[_File], owner: Owner, holders: set[str]) -> set[Path]:
    """Finds the folders that have a licence of their own, from someone else."""
    return {
        file.path.parent
        for file in files
        if len(file.parts) > 1
        and ownership.LICENCE.fullmatch(file.path.name)
        and _is_signed_by_others(file, holders)
        and not any(map(owner.has, file.traces))
    }


def _is_signed_by_others(file: _File, holders: set[str]) -> bool:
    signers = {trace.text for trace in file.signers if trace.is_sure or trace.text[0].isupper()}
    return bool(signers) and signers.isdisjoint(holders)


def _in_git(data: GitData, owner: Owner) -> Iterator[Identity]:
    for person in data.people:
        is_owner = ownership.is_person(owner, person)
        for contact in person.contacts:
            text = f"{contact.name} <{contact.address}>" if contact.address else contact.name
            yield Identity(GIT_DATA, None, IdentityKind.GIT_AUTHOR, text, is_owner)
    for remote in data.remotes:
        is_owner = owner.has_link(remote) or any(map(owner.has, traces_in(remote)))
        yield Identity(GIT_DATA, None, IdentityKind.GIT_REMOTE, remote, is_owner)


def _in_file_names(places: dict[Path, tuple[str, ...]], owner: Owner) -> Iterator[Identity]:
    """A folder is listed once, however many files it holds."""
    for path, parts in places.items():
        for place, name in zip((path, *path.parents), reversed(parts), strict=False):
            if owner.is_in_file_name(name):
                yield Identity(place.as_posix(), None, IdentityKind.FILE_NAME, name, True)


def _is_worth_a_look(trace: Trace, owner: Owner) -> bool:
    may_be_theirs = trace.kind is IdentityKind.LINK and owner.may_have_site(trace.text)
    return (trace.is_sure or may_be_theirs) and not owner.has(trace)


def _in_file(file: _File, owner: Owner, is_vendored: bool) -> Iterator[Identity]:
    """Of a library that the project only carries, and of a licence's fixed text, only the owner's count."""
    own = [trace for trace in file.traces if owner.has(trace)]
    told: dict[int, str] = {}
    for trace in file.traces:
        if trace.kind is not IdentityKind.NAME or owner.has(trace):
            told[trace.line] = f"{told.get(trace.line, '')} {trace.text}"
    mentions = owner.mentions_in(file.text) if owner else ()
    own += [trace for trace in mentions if trace.text not in told.get(trace.line, "")]
    others = [] if is_vendored else [trace for trace in file.traces if _is_worth_a_look(trace, owner)]
    if ownership.LICENCE.fullmatch(file.path.name):
        lines = {trace.line for trace in others if trace.kind is IdentityKind.NAME}
        others = [trace for trace in others if trace.line in lines]
    for traces, is_owner in ((own, True), (others, False)):
        for trace in sorted(traces):
            yield Identity(file.path.as_posix(), trace.line, trace.kind, trace.text, is_owner)
