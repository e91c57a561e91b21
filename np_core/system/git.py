"""The one place that runs git. Repositories are untrusted: nothing they configure is run or written."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory

from np_core.system.cache import digest
from np_core.system.errors import NpError
from np_core.system.programs import find_program
from np_core.system.store import cached_results
from np_core.system.text import decode, encode

_SAFE_OPTIONS = (
    "--no-pager",
    *("-c", "core.fsmonitor="),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "safe.bareRepository=explicit"),
)
_SAFE_VARIABLES = {
    "GIT_ALLOW_PROTOCOL": "",  # stops a lazy fetch where git is too old for the next variable
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",  # refusals are recognised by their English wording
}
_NO_WORK_TREE = ("not a git repository", "must be run in a work tree", "cannot use bare repository")

UNSHALLOW = (
    "Run `git fetch --unshallow` to get all of it; in CI, set `fetch-depth: 0` (GitHub) "
    "or `GIT_DEPTH: 0` (GitLab)."
)


class GitFailed(NpError):
    """Git ran and reported an error."""


def _run(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    variables: Mapping[str, str] | None = None,
    accept: tuple[int, ...] = (0,),
) -> bytes:
    """Run git. In a user's repository, run only commands that neither diff nor read tracked files."""
    # GIT_CONFIG_* stays, because CI systems set safe.directory through it; but not for a caller who
    # moves HOME in order to be rid of the user's configuration.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or (name.startswith("GIT_CONFIG_") and "HOME" not in (variables or {}))
    }
    if (program := find_program("git")) is None:
        raise NpError("Cannot run git. Install git and put it on PATH.")
    try:
        result = subprocess.run(
            [program, *_SAFE_OPTIONS, "-C", str(folder.absolute()), *arguments],
            input=stdin,
            capture_output=True,
            env={**inherited, **_SAFE_VARIABLES, **(variables or {})},
        )
    except OSError as error:
        raise NpError(f"Cannot run git ({error.strerror}).") from error
    if result.returncode in accept:
        return result.stdout
    message = decode(result.stderr, "replace").strip()
    if "dubious ownership" in message:
        start = folder.resolve()
        root = next((above for above in (start, *start.parents) if (above / ".git").exists()), start)
        raise NpError(
            f"Git refuses to read {root} because another user owns it (dubious ownership). "
            f"If you trust it, run: git config --global --add safe.directory {quote(str(root))}"
        )
    raise GitFailed(f"git {arguments[0]} failed: {' '.join(message.split())}")


def _rev_parse(folder: Path, *arguments: str) -> str:
    return os.fsdecode(_run(folder, "rev-parse", *arguments, accept=(0, 1))).removesuffix("\n")


def _records(output: bytes) -> list[bytes]:
    return output.split(b"\0")[:-1]


def work_tree(path: Path) -> Path | None:
    """Like `repository_root`, for callers that cannot do without git: its absence is an error."""
    folder = path.resolve() if path.is_dir() else path.parent.resolve()
    if not folder.is_dir():
        return None
    try:
        root = Path(_rev_parse(folder, "--show-toplevel"))
    except GitFailed as error:
        if any(wording in str(error) for wording in _NO_WORK_TREE):
            return None
        raise GitFailed(f"{folder}: {error}") from error
    return root if folder.is_relative_to(root) else None  # core.worktree can point anywhere


def repository_root(path: Path) -> Path | None:
    """The work tree that encloses a path; None if there is none or git is not installed."""
    return work_tree(path) if find_program("git") else None


def user_names(start: Path) -> tuple[str, ...]:
    """Git's user, as the .mailmap has them and as configured; none if git has none, or cannot say."""
    folder = next(filter(Path.is_dir, (start.absolute(), *start.absolute().parents)))
    names = []
    with suppress(NpError):
        name, address = (
            os.environ.get(f"GIT_AUTHOR_{part.upper()}")  # git gives its hooks the commit's author
            or decode(_run(folder, "config", "--get", f"user.{part}", accept=(0, 1)), "replace").strip()
            for part in ("name", "email")
        )
        names.append(name)
        mapped = _run(folder, "check-mailmap", "--stdin", stdin=encode(f"{name} <{address}>\n"))
        names.insert(0, decode(mapped, "replace").rpartition("<")[0].strip())
    return tuple(filter(None, names))


def head_commit(root: Path) -> str | None:
    """The full id of HEAD; None before the first commit."""
    return _rev_parse(root, "--verify", "--quiet", "HEAD") or None


def is_shallow(root: Path) -> bool:
    return _rev_parse(root, "--is-shallow-repository") == "true"


def shallow_boundary(root: Path) -> bytes:
    """The commits at which a shallow clone is cut off, a line each."""
    shallow = root / _rev_parse(root, "--git-path", "shallow")
    return shallow.read_bytes() if shallow.is_file() else b""


def ignored_paths(folder: Path) -> set[Path]:
    """The untracked files and nested repositories that git ignores; none if it ignores the folder itself."""
    root = repository_root(folder)
    if root is None:
        return set()
    inside = folder.resolve().relative_to(root)
    if inside.parts:
        query = os.fsencode(f"./{inside.as_posix()}/\0")  # "./" keeps a leading colon literal
        if _run(root, "check-ignore", "--no-index", "--stdin", "-z", stdin=query, accept=(0, 1)):
            return set()
    listing = _run(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard")
    return {folder / os.fsdecode(name) for name in _records(listing)}


@dataclass(frozen=True)
class TreeEntry:
    path: str
    mode: str
    object_id: str

    @property
    def is_symlink(self) -> bool:
        return self.mode == "120000"

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"


def tree_entries(root: Path, commit: str) -> list[TreeEntry]:
    entries = []
    for record in _records(_run(root, "ls-tree", "-r", "-z", commit)):
        details, path = os.fsdecode(record).split("\t", 1)
        mode, _, object_id = details.split()
        entries.append(TreeEntry(path, mode, object_id))
    return entries


def staged_entries(root: Path) -> list[TreeEntry]:
    """All that the next commit would hold, but for files in conflict."""
    # For `commit --all` and `commit PATH`, git gives its hooks an index of their own.
    index = os.environ.get("GIT_INDEX_FILE")
    variables = {"GIT_INDEX_FILE": str(root / index)} if index else None
    entries = []
    for record in _records(_run(root, "ls-files", "--stage", "-z", variables=variables)):
        details, path = os.fsdecode(record).split("\t", 1)
        mode, object_id, stage = details.split()
        entries += [TreeEntry(path, mode, object_id)] * (stage == "0")
    return entries


def blob(root: Path, entry: TreeEntry) -> bytes:
    return _run(root, "cat-file", "blob", entry.object_id)


def fork_point(root: Path, revision: str) -> str:
    """The last commit that HEAD shares with a revision."""
    cure = f" This is a shallow clone. {UNSHALLOW}" if is_shallow(root) else ""
    commit = _rev_parse(root, "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if not commit:
        raise NpError(f"{root} has no commit or branch {revision!r}.{cure}")
    shared = decode(_run(root, "merge-base", commit, "HEAD", accept=(0, 1))).strip()
    if not shared:
        raise NpError(f"{revision!r} and HEAD share no commit.{cure}")
    return shared


@dataclass(frozen=True)
class History:
    """The history behind one commit, read through a scratch repository that borrows only the objects.

    Git never sees the real repository's configuration, so there is no list of dangerous settings
    (filters, textconv, gpg.program, promisor remotes and so on) to keep complete.
    """

    commit: str
    boundary: frozenset[str]  # the commits at which a shallow clone is cut off
    _scratch: Path
    _objects: Path

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        variables = {
            **_without_settings(self._scratch),
            "GIT_DIR": str(self._scratch),
            "GIT_OBJECT_DIRECTORY": str(self._objects),
        }
        return _run(self._scratch, *arguments, stdin=stdin, variables=variables)

    @property
    def is_partial(self) -> bool:
        """Whether this is a clone made with --filter, which lacks some objects."""
        return any(self._objects.glob("pack/*.promisor"))

    def content(self, entry: TreeEntry) -> bytes:
        return self._git("cat-file", "blob", entry.object_id)

    def flags(self, attribute: str, paths: Sequence[str]) -> dict[str, bool]:
        """A yes-or-no attribute from the committed .gitattributes, for the paths that specify it."""
        query = b"".join(os.fsencode(path) + b"\0" for path in paths)
        values = _records(self._git("check-attr", "--cached", "--stdin", "-z", attribute, stdin=query))[2::3]
        return {
            path: value not in (b"unset", b"false")
            for path, value in zip(paths, values, strict=True)
            if value != b"unspecified"
        }

    def authors(self, mailmap: str) -> dict[str, tuple[str, str]]:
        """The name and e-mail address behind every commit, after the given .mailmap text."""
        (self._scratch / "mailmap").write_bytes(encode(mailmap))
        log = self._git("log", "-z", "--format=%H%x00%aN%x00%aE", self.commit, "--")
        fields = [decode(field, "replace") for field in _records(log)]
        return {fields[at]: (fields[at + 1], fields[at + 2]) for at in range(0, len(fields), 3)}

    def dates(self) -> dict[str, int]:
        """When each commit was written, in Unix time. A date that is unreadable or absurd counts as 0."""
        log = decode(self._git("log", "--format=%H %at", self.commit, "--"))
        times = (line.partition(" ") for line in log.splitlines())
        return {commit: int(time) if re.fullmatch(r"\d{1,10}", time) else 0 for commit, _, time in times}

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
    object_format = _rev_parse(root, "--show-object-format")
    objects = (root / _rev_parse(root, "--git-path", "objects")).absolute()
    boundary = shallow_boundary(root)
    with TemporaryDirectory(prefix="np-git-") as name:
        scratch = Path(name)
        variables = _without_settings(scratch)
        _run(
            scratch, "init", "--bare", "--template=", f"--object-format={object_format}", variables=variables
        )
        _run(scratch, "config", "--file=config", "mailmap.file", "mailmap", variables=variables)
        if boundary:  # even an empty file would switch off the commit graph
            (scratch / "shallow").write_bytes(boundary)
        (scratch / "ignored").touch()
        history = History(commit, frozenset(decode(boundary).split()), scratch, objects)
        history._git("read-tree", commit)  # attributes are looked up in the scratch index
        yield history
