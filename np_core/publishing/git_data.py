"""Whom a repository's commits, tags and remotes name."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from np_core.corpus.people import People, is_bot
from np_core.publishing.account_links import without_secrets
from np_core.publishing.contents import as_text
from np_core.system import git
from np_core.system.cache import digest
from np_core.system.store import cached_results

_ALL_BRANCHES = ("--branches", "--tags", "--ignore-missing", "HEAD")
_AUTHOR = b"\0A"  # no line of a message can start so
_OTHER = b"\0O"
_SITE_AS_COMMITTER = "noreply@github.com"


@dataclass(frozen=True)
class Contact:
    name: str
    address: str
    commits: int  # as their author; 0 for one who only committed, tagged or is credited in a message


@dataclass(frozen=True)
class Person:
    name: str
    contacts: tuple[Contact, ...]  # the most used first
    share: float  # of the commits


@dataclass(frozen=True)
class GitData:
    contacts: tuple[Contact, ...] = ()  # the most used first
    remotes: tuple[str, ...] = ()  # origin first, and none with its password

    @cached_property
    def people(self) -> list[Person]:
        """The one with most commits comes first."""
        identities = Counter(
            {(contact.name, contact.address): contact.commits or 1 for contact in self.contacts}
        )
        known = People(identities.elements())
        by_name: dict[str, list[Contact]] = {}
        for contact in self.contacts:
            by_name.setdefault(known.name_of((contact.name, contact.address)) or "", []).append(contact)
        total = sum(contact.commits for contact in self.contacts) or 1
        people = (
            Person(name, tuple(own), sum(contact.commits for contact in own) / total)
            for name, own in by_name.items()
        )
        return sorted(people, key=lambda person: -person.share)


def repository_of(folder: Path) -> Path | None:
    """Gives the repository that a folder is the top of, or that tracks some of its files."""
    place = folder.resolve()
    if git.enclosing_top(place) is None:
        return None
    root = git.work_tree(place)
    return root if root and (root == place or git.run(place, "ls-files", "-z")) else None


def read_git_data(root: Path) -> GitData:
    """The names are as they were committed: a .mailmap hides nothing from a reader."""
    tips = git.run(root, "rev-list", "--no-walk", *_ALL_BRANCHES, "--")
    taggers = git.run(root, "for-each-ref", "--format=%(taggername)%00%(taggeremail)", "refs/tags")
    key = digest("contacts", tips, taggers, git.shallow_boundary(root))
    contacts = cached_results().remembered(key, tuple[Contact, ...], partial(_contacts, root, taggers))
    return GitData(contacts, _remotes(root))


def _contacts(root: Path, taggers: bytes) -> tuple[Contact, ...]:
    shape = "--format=%x00A%an%x00%ae%n%x00O%cn%x00%ce%n%b"
    log = git.run(root, "rev-list", "--encoding=UTF-8", shape, *_ALL_BRANCHES, "--")
    lines = Counter(log.split(b"\n"))
    lines.update(_OTHER + tagger for tagger in taggers.split(b"\n"))
    commits: Counter[tuple[str, str]] = Counter()
    for line, count in lines.items():
        name, address = _named_in(line)
        if (name or address) and not is_bot(name, address) and address != _SITE_AS_COMMITTER:
            commits[name, address] += count if line.startswith(_AUTHOR) else 0
    return tuple(Contact(name, address, count) for (name, address), count in commits.most_common())


def _named_in(line: bytes) -> tuple[str, str]:
    """Reads an author's or committer's line, or one of a message such as `Signed-off-by: NAME <ADDRESS>`."""
    if line.startswith((_AUTHOR, _OTHER)):
        name, _, address = line[len(_AUTHOR) :].partition(b"\0")
    elif b"-by:" in line.lower() and line.rstrip().endswith(b">"):
        name, _, address = line.partition(b":")[2].partition(b"<")
    else:
        return "", ""
    return as_text(name).strip(), as_text(address).strip("<> \n")


def _remotes(root: Path) -> tuple[str, ...]:
    keys = r"^remote\..*\.(push)?url$"
    settings = git.records(git.run(root, "config", "--local", "-z", "--get-regexp", keys, accept=(0, 1)))
    settings.sort(key=lambda setting: not setting.startswith(b"remote.origin."))
    links = (without_secrets(as_text(setting.partition(b"\n")[2])) for setting in settings)
    return tuple(dict.fromkeys(filter(None, links)))
