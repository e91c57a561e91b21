"""The one place that runs git. Repositories are untrusted: nothing they configure is run or written."""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from np_core.system.cache import stamp
from np_core.system.errors import NpError
from np_core.system.paths import name_from_bytes
from np_core.system.programs import find_program, join_command
from np_core.system.text import decode, encode

_OLDEST = (2, 23)  # which brought `blame --ignore-revs-file`
_USAGE_ERROR = 129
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
_PLACES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")  # the variables that name a repository
_NO_WORK_TREE = ("not a git repository", "must be run in a work tree", "cannot use bare repository")
_ASKED_OFTEN = ("rev-parse", "config", "check-mailmap", "ls-files", "ls-tree")

_answers: ContextVar[dict[object, bytes] | None] = ContextVar("answers", default=None)

UNSHALLOW = (
    "Run `git fetch --unshallow` to get all of it; in CI, set `fetch-depth: 0` (GitHub) "
    "or `GIT_DEPTH: 0` (GitLab)."
)
SHALLOW = f"This is a shallow clone, so only its history is learned. {UNSHALLOW}"
UNFILTER = (
    "Clone it again without --filter, or from git 2.36 on run `git config --unset "
    "remote.origin.partialclonefilter` and `git fetch --refetch`; in CI, check out with no filter."
)


class GitFailed(NpError):
    """Git ran and reported an error."""


class PartialClone(GitFailed):
    """What was asked for is among the objects that a clone made with --filter left out."""

    def __init__(self) -> None:
        super().__init__(
            f"This is a partial clone, which lacks earlier versions of files, and nothing is ever fetched. "
            f"{UNFILTER}"
        )


@contextmanager
def asking_once() -> Iterator[None]:
    """Within this, a repository is taken to stay as it is, so a question that comes again runs no git."""
    token = _answers.set({})
    try:
        yield
    finally:
        _answers.reset(token)


def run(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    variables: Mapping[str, str] | None = None,
    accept: tuple[int, ...] = (0,),
) -> bytes:
    """Run git. In a user's repository, run only commands that neither diff nor read tracked files."""
    answers = _answers.get()
    if answers is None or variables or arguments[0] not in _ASKED_OFTEN:
        return _run(folder, arguments, stdin, dict(variables or {}), accept)
    question = (folder.absolute(), arguments, stdin, accept)
    if question not in answers:
        answers[question] = _run(folder, arguments, stdin, {}, accept)
    return answers[question]


def _run(
    folder: Path, arguments: tuple[str, ...], stdin: bytes, variables: dict[str, str], accept: tuple[int, ...]
) -> bytes:
    is_placed = any(name in variables for name in ("HOME", *_PLACES))
    if not is_placed and (named := _named_repository()) and named.holds(folder):
        variables |= named.variables
    # GIT_CONFIG_* stays, because CI systems set safe.directory through it; but not for a caller who
    # moves HOME in order to be rid of the user's configuration.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or (name.startswith("GIT_CONFIG_") and "HOME" not in variables)
    }
    try:
        result = subprocess.run(
            [_program(), *_SAFE_OPTIONS, "-C", str(folder.absolute()), *arguments],
            input=stdin,
            capture_output=True,
            env={**inherited, **_SAFE_VARIABLES, **variables},
        )
    except OSError as error:
        raise NpError(f"Cannot run git ({error.strerror}).") from error
    if result.returncode in accept:
        return result.stdout
    if result.returncode == _USAGE_ERROR and arguments != ("version",):
        require_git()
    message = decode(result.stderr, "replace").strip()
    if "dubious ownership" in message:
        start = folder.resolve()
        root = _nearest_top(start, None) or start
        trust = join_command(["git", "config", "--global", "--add", "safe.directory", root.as_posix()])
        raise NpError(
            f"Git refuses to read {root} because another user owns it (dubious ownership). "
            f"If you trust it, run: {trust}"
        )
    raise GitFailed(f"git {arguments[0]} failed: {' '.join(message.split())}")


@dataclass(frozen=True)
class _NamedRepository:
    """One that no `.git` leads to. Its hooks learn of it from variables, as after `git --git-dir=...`."""

    root: Path
    variables: Mapping[str, str]

    def holds(self, folder: Path) -> bool:
        """A repository within its work tree is still one of its own."""
        folder = folder.resolve()
        return folder.is_relative_to(self.root) and _nearest_top(folder, self.root) == self.root


def _named_repository() -> _NamedRepository | None:
    places = tuple((name, os.environ[name]) for name in _PLACES if os.environ.get(name))
    return _repository_named_by(places, Path.cwd()) if places and find_program("git") else None


@cache
def _repository_named_by(places: tuple[tuple[str, str], ...], here: Path) -> _NamedRepository | None:
    # The variables may be relative to the working folder, and git is run in others too.
    variables = {name: str(here / value) for name, value in places}

    def answer(*arguments: str) -> str:
        output = run(here, *arguments, variables=variables, accept=(0, 1))
        return name_from_bytes(output).removesuffix("\n")

    try:
        root = answer("rev-parse", "--show-toplevel")
        variables["GIT_DIR"] = answer("rev-parse", "--absolute-git-dir")
        is_stated = "GIT_WORK_TREE" in variables or answer("config", "--get", "core.worktree")
    except GitFailed:
        return None
    # Told of no work tree, git takes the working folder for it, even if a hook has moved on from there.
    if not root or (not is_stated and _nearest_top(here, None)):
        return None
    return _NamedRepository(Path(root), variables | {"GIT_WORK_TREE": root})


def _nearest_top(folder: Path, named: Path | None) -> Path | None:
    line = (folder, *folder.parents)
    return next((above for above in line if above == named or os.path.lexists(above / ".git")), None)


def enclosing_top(folder: Path) -> Path | None:
    """The top of the work tree around a resolved folder. Unlike `work_tree`, this needs no git."""
    named = _named_repository()
    return _nearest_top(folder, named.root if named else None)


def _program() -> str:
    if (program := find_program("git")) is None:
        raise NpError("Cannot run git. Install git and put it on PATH.")
    return program


def require_git() -> str:
    """Its version and path, on one line. One that is missing, broken or too old is an error."""
    program = _program()
    version = _version(program)
    if tuple(map(int, version.split(".")[:2])) < _OLDEST:
        oldest = ".".join(map(str, _OLDEST))
        raise NpError(f"{program} is git {version}, and reading history needs {oldest} or later. Upgrade it.")
    return f"{version} ({program})"


@cache
def _version(program: str) -> str:
    said = decode(run(Path(program).parent, "version"), "replace")
    if found := re.match(r"git version (\d+\.\d+\S*)", said):
        return found[1]
    raise NpError(f"{program} does not say which version of git it is. Install git and put it first on PATH.")


def rev_parse(folder: Path, *arguments: str) -> str:
    return name_from_bytes(run(folder, "rev-parse", *arguments, accept=(0, 1))).removesuffix("\n")


def records(output: bytes) -> list[bytes]:
    return output.split(b"\0")[:-1]


def work_tree(path: Path) -> Path | None:
    """Like `repository_root`, for callers that cannot do without git: its absence is an error."""
    folder = path.resolve() if path.is_dir() else path.parent.resolve()
    if not folder.is_dir():
        return None
    try:
        root = Path(rev_parse(folder, "--show-toplevel"))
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
    folder = _nearest_folder(start)
    names = []
    with suppress(NpError):
        name = _of_user(folder, "name")
        address = _of_user(folder, "email")
        names.append(name)
        mapped = run(folder, "check-mailmap", "--stdin", stdin=encode(f"{name} <{address}>\n"))
        names.insert(0, decode(mapped, "replace").rpartition("<")[0].strip())
    return tuple(filter(None, names))


def user_address(start: Path) -> str:
    return _of_user(_nearest_folder(start), "email")


def _of_user(folder: Path, part: str) -> str:
    if given := os.environ.get(f"GIT_AUTHOR_{part.upper()}"):  # git gives its hooks the commit's author
        return given
    return decode(run(folder, "config", "--get", f"user.{part}", accept=(0, 1)), "replace").strip()


def _nearest_folder(start: Path) -> Path:
    return next(filter(Path.is_dir, (start.absolute(), *start.absolute().parents)))


def head_commit(root: Path) -> str | None:
    """The full id of HEAD; None before the first commit."""
    return rev_parse(root, "--verify", "--quiet", "HEAD") or None


def is_shallow(root: Path) -> bool:
    return rev_parse(root, "--is-shallow-repository") == "true"


def shallow_boundary(root: Path) -> bytes:
    """The commits at which a shallow clone is cut off, a line each."""
    shallow = root / rev_parse(root, "--git-path", "shallow")
    return shallow.read_bytes() if shallow.is_file() else b""


def object_folder(root: Path) -> Path:
    return (root / rev_parse(root, "--git-path", "objects")).absolute()


def largest_filtered_pack(root: Path) -> str | None:
    """Only a partial clone has one. Everyday fetches leave it the largest, and a fetch of all does not."""
    packs = (marker.with_suffix(".pack") for marker in object_folder(root).glob("pack/*.promisor"))
    return max(((found.size, pack.name) for pack in packs if (found := stamp(pack))), default=(0, None))[1]


@contextmanager
def reading_objects(root: Path) -> Iterator[None]:
    """Git's words for an object that a partial clone lacks vary, and none of them names the cause."""
    try:
        yield
    except GitFailed as error:
        if largest_filtered_pack(root):
            raise PartialClone from error
        raise


def ignored_paths(folder: Path) -> set[Path]:
    """The untracked files and nested repositories that git ignores; none if it ignores the folder itself."""
    root = repository_root(folder)
    if root is None:
        return set()
    inside = folder.resolve().relative_to(root)
    if inside.parts:
        query = os.fsencode(f"./{inside.as_posix()}/\0")  # "./" keeps a leading colon literal
        if run(root, "check-ignore", "--no-index", "--stdin", "-z", stdin=query, accept=(0, 1)):
            return set()
    listing = run(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard")
    return {folder / name_from_bytes(name) for name in records(listing)}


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
    with reading_objects(root):
        listing = run(root, "ls-tree", "-r", "-z", commit)
    entries = []
    for record in records(listing):
        details, path = name_from_bytes(record).split("\t", 1)
        mode, _, object_id = details.split()
        entries.append(TreeEntry(path, mode, object_id))
    return entries


def staged_entries(root: Path) -> list[TreeEntry]:
    """All that the next commit would hold, but for files in conflict."""
    # For `commit --all` and `commit PATH`, git gives its hooks an index of their own.
    index = os.environ.get("GIT_INDEX_FILE")
    variables = {"GIT_INDEX_FILE": str(root / index)} if index else None
    entries = []
    for record in records(run(root, "ls-files", "--stage", "-z", variables=variables)):
        details, path = name_from_bytes(record).split("\t", 1)
        mode, object_id, stage = details.split()
        if stage == "0":
            entries.append(TreeEntry(path, mode, object_id))
    return entries


def sparse_paths(root: Path) -> set[str]:
    """The files that a sparse checkout keeps off the disk."""
    listing = records(run(root, "ls-files", "-t", "-z"))
    return {name_from_bytes(record[2:]) for record in listing if record.startswith(b"S ")}


def object_id(content: bytes) -> str:
    """As a repository with SHA-1 has it."""
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content), usedforsecurity=False).hexdigest()


def blob(root: Path, entry: TreeEntry) -> bytes:
    with reading_objects(root):
        return run(root, "cat-file", "blob", entry.object_id)


def fork_point(root: Path, revision: str) -> str:
    """The last commit that HEAD shares with a revision."""
    require_git()
    cure = f" This is a shallow clone. {UNSHALLOW}" if is_shallow(root) else ""
    is_option = revision.startswith("-")  # no name starts so, and older gits lack --end-of-options
    commit = None if is_option else rev_parse(root, "--verify", "--quiet", f"{revision}^{{commit}}")
    if not commit:
        raise NpError(f"{root} has no commit or branch {revision!r}.{cure}")
    shared = decode(run(root, "merge-base", commit, "HEAD", accept=(0, 1))).strip()
    if not shared:
        raise NpError(f"{revision!r} and HEAD share no commit.{cure}")
    return shared


def is_ancestor(root: Path, earlier: str, later: str) -> bool:
    """A commit counts as its own. One that is gone is no one's."""
    with suppress(GitFailed):
        return decode(run(root, "merge-base", earlier, later, accept=(0, 1))).strip() == earlier
    return False


def is_taking_in_commits(root: Path) -> bool:
    """Whether what is staged may come from other commits than HEAD."""
    folder = root / rev_parse(root, "--git-dir")
    return any(
        (folder / name).exists()
        for name in ("MERGE_HEAD", "CHERRY_PICK_HEAD", "SQUASH_MSG", "rebase-merge", "rebase-apply")
    )
