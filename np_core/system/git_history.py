"""A repository's history, read without its configuration."""

import io
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from np_core.system import git
from np_core.system.cache import digest
from np_core.system.patches import FileChange, read_patches
from np_core.system.paths import name_as_bytes
from np_core.system.store import cached_results
from np_core.system.text import decode, encode

Identity = tuple[str, str]  # a name and an e-mail address

# Nothing is checked out, so a name that Windows refuses does no harm.
_SETTINGS = b"[mailmap]\nfile = mailmap\n[core]\nprotectNTFS = false\n"
_SHA256_DIGITS = 64
_TIME = re.compile(r"\d{1,10}")
_CO_AUTHOR = re.compile(r"^[ \t]*co-authored-by:[ \t]*([^<>\n]*?)[ \t]*(?:<([^<>\n]*)>)?[ \t]*$", re.I | re.M)


class Commit(NamedTuple):
    id: str
    author: Identity
    time: int  # when it was written; 0 if that is unreadable or absurd
    is_merge: bool
    subject: str


@dataclass(frozen=True)
class History:
    """The history behind one commit, read through a scratch repository that borrows only the objects.

    Git never sees the real repository's configuration, so there is no list of dangerous settings
    (filters, textconv, gpg.program, promisor remotes and so on) to keep complete.
    """

    commit: str
    boundary: frozenset[str]  # the commits at which a shallow clone is cut off
    _root: Path
    _scratch: Path
    _objects: Path

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        variables = {
            **_without_settings(self._scratch),
            "GIT_DIR": str(self._scratch),
            "GIT_OBJECT_DIRECTORY": str(self._objects),
        }
        with git.reading_objects(self._root):
            return git.run(self._scratch, *arguments, stdin=stdin, variables=variables)

    def content(self, object_id: str) -> bytes:
        return self._git("cat-file", "blob", object_id)

    def contents(self, object_ids: Sequence[str]) -> list[bytes]:
        """Reads many blobs in one call. One that the clone lacks is empty."""
        query = encode("".join(f"{object_id}\n" for object_id in object_ids))
        answers = io.BytesIO(self._git("cat-file", "--batch=%(objectsize)", stdin=query))
        contents = []
        for _ in object_ids:
            size = answers.readline().strip()
            contents.append(answers.read(int(size) + 1)[:-1] if size.isdigit() else b"")
        return contents

    def flags(self, attribute: str, paths: Sequence[str]) -> dict[str, bool]:
        """A yes-or-no attribute from the committed .gitattributes, for the paths that specify it."""
        query = b"".join(name_as_bytes(path) + b"\0" for path in paths)
        values = git.records(self._git("check-attr", "--cached", "--stdin", "-z", attribute, stdin=query))[
            2::3
        ]
        return {
            path: value not in (b"unset", b"false")
            for path, value in zip(paths, values, strict=True)
            if value != b"unspecified"
        }

    def commits(self, mailmap: str, until: str | None = None) -> list[Commit]:
        """Parents first, with authors as this .mailmap text has them. With `until`, those that follow."""
        (self._scratch / "mailmap").write_bytes(encode(mailmap))
        which = f"{self.commit}..{until}" if until else self.commit
        shape = "--format=%H%x00%aN%x00%aE%x00%at%x00%P%x00%s"
        log = self._git("log", "-z", "--topo-order", "--reverse", shape, which, "--")
        fields = iter(log.decode(errors="replace").split("\0")[:-1])
        return [
            Commit(
                commit,
                (name, email),
                int(time) if _TIME.fullmatch(time) else 0,
                " " in parents,
                subject,
            )
            for commit, name, email, time, parents, subject in zip(*[fields] * 6, strict=True)
        ]

    def co_authors(self, commit: str) -> list[Identity]:
        """After the .mailmap that `commits` was given."""
        message = decode(self._git("log", "-1", "--format=%B", commit, "--"), "replace")
        contacts = "".join(f"{name} <{email}>\n" for name, email in _CO_AUTHOR.findall(message))
        mapped = decode(self._git("check-mailmap", "--stdin", stdin=encode(contacts))) if contacts else ""
        return [(name.strip(), email) for name, email in re.findall(r"(.*)<(.*)>", mapped)]

    def changes(self, commits: Sequence[str], suffixes: Collection[str]) -> dict[str, list[FileChange]]:
        """What each commit does to the files with these suffixes. A merge counts from its first parent."""
        options = ("-p", "-m", "-U0", "-M", "--root", "--full-index", "--no-prefix", "--format=%x00%H")
        paths = (f":(icase)*{suffix}" for suffix in sorted(suffixes))
        query = encode("".join(f"{commit}\n" for commit in commits))
        return read_patches(
            self._git("diff-tree", "--stdin", *options, "--", *paths, stdin=query), self.content
        )

    def ignore_in_blame(self, revisions: Sequence[str]) -> frozenset[str]:
        """Make `blame` look through these revisions. Gives the full ids of those that this clone has."""
        query = encode("".join(f"{revision}^{{commit}}\n" for revision in revisions))
        answers = decode(self._git("cat-file", "--batch-check=%(objectname)", stdin=query)).splitlines()
        known = frozenset(answer for answer in answers if " " not in answer)  # not "... missing"
        (self._scratch / "ignored").write_bytes(encode("".join(f"{commit}\n" for commit in known)))
        return known

    def blame(self, path: str) -> dict[int, str]:
        """The commit behind each line, counted from 1, looking through whitespace, moves and copies."""
        ignored = sorted((self._scratch / "ignored").read_bytes().split())
        key = digest("blame", self.commit, path, sorted(self.boundary), ignored)
        return cached_results().remembered(key, dict[int, str], partial(self._blame, path))

    def _blame(self, path: str) -> dict[int, str]:
        options = ("--incremental", "-w", "-M", "-C", "--ignore-revs-file=ignored")
        commits: dict[int, str] = {}
        starts_hunk = True
        for line in self._git("blame", *options, self.commit, "--", f"./{path}").split(b"\n")[:-1]:
            if starts_hunk:
                commit, _, first, count = decode(line).split()
                commits |= dict.fromkeys(range(int(first), int(first) + int(count)), commit)
            starts_hunk = line.startswith(b"filename ")
        return commits


def _without_settings(scratch: Path) -> dict[str, str]:
    """Hide the user's and the system's settings too, so that everyone gets the same blame."""
    return {
        "HOME": str(scratch),
        "XDG_CONFIG_HOME": str(scratch),
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_ATTR_NOSYSTEM": "1",
    }


@contextmanager
def open_history(root: Path, commit: str) -> Iterator[History]:
    """`commit` is a full id."""
    git.require_git()
    # Unlike the option, the variable is no error to a git that knows only SHA-1.
    object_format = {"GIT_DEFAULT_HASH": "sha256" if len(commit) == _SHA256_DIGITS else "sha1"}
    objects = git.object_folder(root)
    boundary = git.shallow_boundary(root)
    with TemporaryDirectory(prefix="np-git-") as name:
        scratch = Path(name)
        git.run(
            scratch, "init", "--bare", "--template=", variables=_without_settings(scratch) | object_format
        )
        with (scratch / "config").open("ab") as config:
            config.write(_SETTINGS)
        if boundary:  # even an empty file would switch off the commit graph
            (scratch / "shallow").write_bytes(boundary)
        (scratch / "ignored").touch()
        history = History(commit, frozenset(decode(boundary).split()), root, scratch, objects)
        history._git("read-tree", commit)  # attributes are looked up in the scratch index
        yield history
