"""Learns who the user is, and whose a project is. Git's configured user is often neither."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from np_core.publishing import account_links
from np_core.publishing.contents import text_of
from np_core.publishing.git_data import GitData, Person, read_git_data, repository_of
from np_core.publishing.owner import Owner, joined
from np_core.publishing.results import IdentityKind
from np_core.publishing.traces import Trace, traces_in
from np_core.system.errors import NpError

LICENCE = re.compile(r"(?i)(?:un)?licen[cs]e.*|copying.*|copyright.*")

_MOST_SAMPLED = 200  # of the user's files, which is plenty to find a banner


def user_of(mine: Path, files: Sequence[Path]) -> Owner:
    """Finds who made the projects that these files are of, by their commits, licences and banners."""
    top = mine.resolve() if mine.is_dir() else mine.resolve().parent
    folders = {folder for file in files for folder in file.parents if folder.is_relative_to(top)}
    histories = dict(_histories(top, folders))
    user = _main_author_of(histories.values())
    for root, data in histories.items():
        user = with_project(user, data, root)
    if user:
        return user
    projects = sorted(folder for folder in folders if top in (folder, folder.parent))
    holders = Counter(filter(None, map(licence_holder, projects)))
    sample = files[:: len(files) // _MOST_SAMPLED + 1]
    signer = usual_signer([traces_in(text_of(file) or "") for file in sample])
    return Owner.of(holders.most_common(1)[0][0] if holders else signer or "")


def _histories(top: Path, folders: Iterable[Path]) -> Iterator[tuple[Path, GitData]]:
    for folder in sorted({top, *(folder for folder in folders if os.path.lexists(folder / ".git"))}):
        with suppress(NpError):  # the user is then learned from the rest
            if root := repository_of(folder):
                yield root, read_git_data(root)


def _main_author_of(histories: Iterable[GitData]) -> Owner:
    """Someone else's project may lie among the user's, so each counts as one, however many commits it has."""
    shares: Counter[str] = Counter()
    for data in histories:
        for person in data.people:
            shares[person.name] += round(1000 * person.share)
    most = max(shares.values(), default=0)
    user = Owner()
    for name, share in shares.most_common():
        if most and 3 * share > 2 * most:
            user |= Owner.of(name)
    return user


def is_person(owner: Owner, person: Person) -> bool:
    return any(
        owner.is_called(contact.name) or owner.has_address(contact.address) for contact in person.contacts
    )


def with_project(owner: Owner, data: GitData, top: Path) -> Owner:
    """Adds the other names, the addresses and the account that a project shows to be the same person's."""
    own = [person for person in data.people if is_person(owner, person)]
    for person in own:
        owner |= as_owner(person)
    if data.people and data.people[0] not in own:
        return owner
    holder = licence_holder(top)
    others = (Owner.of(person.name) for person in data.people if person not in own)
    # Someone who commits under a handle often signs the licence in full. A fork's licence is another's.
    may_be_theirs = holder and own and (owner.is_called(holder) or not owner.has_full_name)
    if holder and may_be_theirs and not any(other.is_called(holder) for other in others):
        owner |= Owner.of(holder)
    if data.remotes and (not data.people or sum(person.share for person in own) > 1 / 2):
        owner |= _account_of(data.remotes[0])
    return owner


def as_owner(person: Person) -> Owner:
    owner = Owner.of(person.name)
    for contact in person.contacts:
        owner |= Owner.of(contact.name, contact.address)
    return owner


def _account_of(remote: str) -> Owner:
    """An account that is named after the project would be found on every other line."""
    account = account_links.account_of(remote)
    project = joined(remote.rstrip("/").rpartition("/")[2].removesuffix(".git"))
    if not account or joined(account) == project:
        return Owner()
    return Owner(accounts=(account,))


def licence_lines(folder: Path) -> list[Trace]:
    """Gives the holders that the licences in a folder name, in order."""
    with suppress(OSError):
        files = sorted(file for file in folder.iterdir() if LICENCE.fullmatch(file.name))
        traces = (trace for file in files for trace in traces_in(text_of(file) or ""))
        return [trace for trace in traces if trace.kind is IdentityKind.NAME]
    return []


def licence_holder(folder: Path) -> str | None:
    """Only the first counts: those that follow are often the authors of what the project borrows."""
    holders = licence_lines(folder)
    return holders[0].text if holders and holders[0].is_sure else None


def usual_signer(files: Sequence[Sequence[Trace]]) -> str | None:
    """Gives the person who signs at least half of these files, if anyone does."""
    counts = Counter(
        name
        for traces in files
        for name in dict.fromkeys(
            trace.text for trace in traces if trace.kind is IdentityKind.NAME and trace.is_sure
        )
    )
    return next((name for name, count in counts.most_common(1) if 2 * count >= len(files)), None)
