"""The people behind a repository's commits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from np_core.corpus.authors import author_name
from np_core.system import git
from np_core.system.cache import stamp
from np_core.system.errors import NpError
from np_core.system.files import on_disk
from np_core.system.git_history import Commit, History, Identity
from np_core.system.text import decode

_BOT = re.compile(
    r"(?<![^\W_])bot(?![^\W_])|(?-i:[a-z]Bot\b)|github[-_ ]?actions?|^actions?@github\.com$"
    r"|(?:dependa|build|ci|format|lint|merge|release|style|tidy)bot|clang[-_ ]?(?:format|tidy)|pre-commit-ci"
    r"|autoroll|restyled|^(?:renovate|jenkins|travis[- ]ci|gitlab[- ]ci|copybara(?:-\w+)?)(?:@|$)",
    re.IGNORECASE,
)
# Bot and Jenkins are surnames too, so a full name outweighs them unless it says what a tool does.
_SURNAME_BOT = re.compile(r"\b(?:de|den|der|du|el|la|le|ten|ter|van|von) ?bot\b|\bbot, \w", re.IGNORECASE)
_TOOL_WORD = re.compile(
    r"\b(?:actions?|admin|agent|app|auto\w*|build\w*|cd|ci|clang|code\w*|commit|community|deploy|devops"
    r"|docs?|format\w*|git\w*|import|infra|lint\w*|merge|pipeline|release|renovate|review|security|server"
    r"|service|style|sync|team|test\w*|the|tidy|translat\w+|update\w*|user|weblate)\b",
    re.IGNORECASE,
)
_MACHINE_ACCOUNT = re.compile(r"^bot$|[-_+]bot\b|\bbot[-_]|\[bot\]|no-?reply", re.IGNORECASE)
# Defaults that unrelated people share, and that therefore must not join them into one author.
_PLACEHOLDER_NAME = re.compile(r"|=|unknown|root|admin|administrator|user|ubuntu|your name|\(no author\)")
_PLACEHOLDER_EMAIL = re.compile(
    r"[^@]*|(?:no-?reply|none|nobody|unknown|devnull)@.*|(?:you|user|email|your\.?email)@example\.com"
    r"|root@localhost.*|.*\(none\)"
)
_MAILMAP = ".mailmap"
_IGNORED_REVISIONS = ".git-blame-ignore-revs"


class People:
    """One name, the most used, for all the identities that share a name or an address."""

    def __init__(self, identities: Iterable[Identity]) -> None:
        counts = {identity: count for identity, count in Counter(identities).items() if not is_bot(*identity)}
        self._parents: dict[str, str] = {}
        for identity in counts:
            first, *_, last = map(self._leader, _links(identity) * 2)
            if first != last:
                self._parents[last] = first
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for identity in sorted(counts):  # so that ties fall the same way every time
            is_real = not _PLACEHOLDER_NAME.fullmatch(author_name(identity[0]).casefold())
            spellings[self._leader(_links(identity)[0])][_spelling(identity)] += (
                counts[identity] if is_real else 0
            )
        self._names = {leader: names.most_common(1)[0][0] for leader, names in spellings.items()}

    @property
    def names(self) -> list[str]:
        return sorted(self._names.values())

    def name_of(self, identity: Identity) -> str | None:
        """Also for an identity that is new. A bot has none."""
        known = (self._names.get(self._leader(link)) for link in _links(identity))
        return None if is_bot(*identity) else next(filter(None, known), _spelling(identity))

    def _leader(self, key: str) -> str:
        while key in self._parents:
            key = self._parents[key]
        return key


def _links(identity: Identity) -> list[str]:
    name = author_name(identity[0]).casefold()
    address = re.sub(r"^\d+\+(?=.*@users\.noreply\.github\.com$)", "", identity[1].casefold())
    links = [] if _PLACEHOLDER_NAME.fullmatch(name) else [name]
    links += [] if _PLACEHOLDER_EMAIL.fullmatch(address) else [f"<{address}>"]
    return links or [f"{name} <{address}>"]


def _spelling(identity: Identity) -> str:
    name = author_name(identity[0])
    email = identity[1]
    return author_name(f"{name} <{email}>") if _PLACEHOLDER_NAME.fullmatch(name.casefold()) else name


def is_bot(name: str, email: str) -> bool:
    # The domain says where someone works, not what they are.
    account = email if email.lower().endswith("@github.com") else email.partition("@")[0]
    is_suspect = _BOT.search(name) or _BOT.search(account)
    return bool(is_suspect) and not _is_namesake_of_a_bot(name, account)


def _is_namesake_of_a_bot(name: str, account: str) -> bool:
    """Whether this is a person's full name, in which the surname alone suggests a bot."""
    words = re.split(r"[\s,.'-]+", author_name(name))
    if " " not in name.strip() or not all(map(str.isalpha, words)) or _TOOL_WORD.search(name):
        return False
    if _SURNAME_BOT.search(name):
        return True
    is_full_name = all(word.istitle() for word in words) and words[-1] in ("Bot", "Jenkins")
    return is_full_name and bool(account) and not _MACHINE_ACCOUNT.search(account)


@dataclass(frozen=True)
class Log:
    commits: Sequence[Commit]
    people: People
    writers: dict[str, str]  # by commit. Those whose lines belong to nobody are absent.
    mailmap: str


def read_log(history: History, root: Path, entries: Sequence[git.TreeEntry]) -> Log:
    """`entries` are those of the history's last commit."""

    def read(name: str) -> str:
        entry = next(
            (
                candidate
                for candidate in entries
                if candidate.path == name and not candidate.is_symlink and not candidate.is_submodule
            ),
            None,
        )
        # The work tree's copy wins, as in git, so that labels can be corrected without a commit. But the
        # commits that are being checked must not choose their own labels.
        path = root / name
        if path.is_file() and not path.is_symlink():
            latest = git.rev_parse(root, "--verify", "--quiet", f"HEAD:{name}")
            try:
                if latest == (entry.object_id if entry else ""):
                    return decode(path.read_bytes(), "replace")
            except OSError as error:
                raise NpError(f"Cannot read {path}: {error.strerror}.") from error
        return decode(history.content(entry.object_id), "replace") if entry else ""

    revisions = re.findall(r"^[ \t]*([0-9a-fA-F]{7,64})\b", read(_IGNORED_REVISIONS), re.MULTILINE)
    unowned = history.ignore_in_blame(revisions) | history.boundary
    mailmap = read(_MAILMAP)
    commits = history.commits(mailmap)
    people = People(commit.author for commit in commits)
    names = {identity: people.name_of(identity) for identity in {commit.author for commit in commits}}
    writers = {
        commit.id: name for commit in commits if (name := names[commit.author]) and commit.id not in unowned
    }
    return Log(commits, people, writers, mailmap)


def label_inputs(root: Path) -> tuple[object, ...]:
    """All that decides the labels, besides the commit."""
    copies = (root / name for name in (_MAILMAP, _IGNORED_REVISIONS))
    extent = git.shallow_boundary(root), git.largest_filtered_pack(root)
    return *extent, *(stamp(path) and (path.is_symlink(), on_disk(path)) for path in copies)
