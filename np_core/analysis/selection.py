"""Which files a check looks at: all that were named, or only those that changed or are staged."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from np_core.analysis.analyser import Source, read_source
from np_core.system import git
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import as_paths, find_sources, is_own_source, require_sources
from np_core.system.text import decode


@dataclass(frozen=True)
class Selection:
    named: tuple[Path, ...]
    sources: tuple[Source, ...]
    for_hook: bool = False
    warnings: tuple[str, ...] = ()


def select(
    paths: Iterable[Path | str] | Path | str,
    *,
    since: str | None = None,
    staged: bool = False,
    for_hook: bool = False,
) -> Selection:
    """A hook is handed files that no one chose, so for it vendored ones do not count even by name."""
    named = as_paths(paths)
    if staged:
        sources, wanted = _staged(named, since), "staged"
    elif since is not None:
        sources, wanted = _changed(named, since), f"changed since {since}"
    else:
        files = find_sources(named) if for_hook else require_sources(named)
        sources, wanted = list(map(Source, files)), "given"
    if for_hook:
        sources = [source for source in sources if is_own_source(Path(project_path(source.path)))]
    warnings = () if sources or for_hook else (f"None of the project's own C++ files is {wanted}.",)
    return Selection(tuple(named), tuple(sources), for_hook, warnings)


def project_path(file: Path) -> str:
    """From the top of the working folder's repository, or else from the working folder, or else absolute."""
    here = Path.cwd()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return relative_path(file, top)


def relative_path(file: Path, folder: Path) -> str:
    file = file.parent.resolve() / file.name
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def _root(path: Path, option: str) -> Path:
    if root := git.work_tree(path):
        return root
    raise NpError(f"{option} needs a git repository, and {path} is not in one.")


def _committed(root: Path, since: str | None) -> dict[str, git.TreeEntry]:
    commit = git.head_commit(root) if since is None else git.fork_point(root, since)
    return {entry.path: entry for entry in git.tree_entries(root, commit)} if commit else {}


def _staged(named: Sequence[Path], since: str | None) -> list[Source]:
    root = _root(named[0], "--staged")
    before, tops = _committed(root, since), [path.resolve() for path in named]
    sources = []
    for entry in git.staged_entries(root):
        earlier, path = before.get(entry.path), root / entry.path
        is_changed = earlier is None or earlier.object_id != entry.object_id
        if is_changed and not (entry.is_symlink or entry.is_submodule) and is_own_source(Path(entry.path)):
            content = git.blob(root, entry) if any(map(path.is_relative_to, tops)) else b""
            if content:  # `git add --intent-to-add` stages nothing
                sources.append(Source(Path(relative_path(path, Path.cwd())), content))
    return sources


def _changed(named: Sequence[Path], since: str) -> list[Source]:
    files = find_sources(named)
    root = _root(named[0], "--since")
    before = _committed(root, since)
    return [Source(file) for file in files if not _is_same(file, root, before.get(relative_path(file, root)))]


def _is_same(file: Path, root: Path, entry: git.TreeEntry | None) -> bool:
    """Git is not asked, since it would run the repository's filters. Line ends alone are no change."""
    with suppress(Unanalysable):
        if entry is not None:
            content = read_source(file)
            object_id = hashlib.sha1(b"blob %d\0%s" % (len(content), content), usedforsecurity=False)
            return object_id.hexdigest() == entry.object_id or decode(content) == decode(
                git.blob(root, entry)
            )
    return False
