"""Which files a check looks at: all that were named, or only those that changed or are staged."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from pathlib import Path

from np_core.analysis.analyser import Source, read_source
from np_core.system import git
from np_core.system.archives import is_archive
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import (
    as_paths,
    find_sources,
    is_own_source,
    on_disk,
    passed_over_in,
    require_sources,
    walk,
)
from np_core.system.languages import DIALECT_SUFFIXES, is_code
from np_core.system.passed_over import suffix_warning
from np_core.system.text import counted, decode


@dataclass(frozen=True)
class RepositoryDiff:
    """What is checked is how a repository differs from one of its commits."""

    root: Path
    base: str


@dataclass(frozen=True)
class Selection:
    named: tuple[Path, ...]
    sources: tuple[Source, ...]
    for_hook: bool = False
    warnings: tuple[str, ...] = ()
    may_be_class: bool = False  # then archives and tables may stand for more files than `sources` has
    change: RepositoryDiff | None = None


@git.asking_once()
def select(
    paths: Iterable[Path | str] | Path | str,
    *,
    since: str | None = None,
    staged: bool = False,
    for_hook: bool = False,
    whole_files: bool = False,
    may_be_class: bool = False,
    for_edits: bool = False,
    for_attacks: bool = False,
) -> Selection:
    """A hook is handed files that no one chose, so for it vendored ones do not count even by name.

    An attack takes whole files, and still needs to know what the change adds to them.
    """
    named = as_paths(paths)
    if staged:
        sources = _staged(named, since)
        wanted = "staged"
    elif since is not None:
        sources = _changed(named, since)
        wanted = f"changed since {since}"
    elif may_be_class and not for_hook:
        files = find_sources(path for path in named if not is_export(path))
        if not any(is_export(path) or (path.is_dir() and any(walk(path))) for path in named):
            files = require_sources(named)
        return Selection(
            tuple(named), tuple(map(Source, files)), False, passed_over_in(named, may_be_class=True), True
        )
    else:
        files = find_sources(named) if for_hook else require_sources(named)
        sources = list(map(Source, files))
        wanted = "given"
    if for_hook:
        sources = [source for source in sources if is_own_source(Path(project_path(source.path)))]
    warnings = []
    if not sources and not for_hook:
        warnings.append(f"None of the project's own C or C++ files is {wanted}.")
    may_be_all = not staged and since is None
    root = git.repository_root(named[0]) if for_hook or not may_be_all else None
    base = root and _base(root, since or (os.environ.get("PRE_COMMIT_FROM_REF") if may_be_all else None))
    change = RepositoryDiff(root, base) if root and base else None
    if change and sources and not whole_files:
        compared, unchanged, unknown = _with_committed(sources, change)
        if unknown and for_edits:
            raise NpError(f"{git.PartialClone()} Or give --whole-files to edit every line.")
        if may_be_all and unchanged == len(sources) and "PRE_COMMIT" in os.environ:
            change = None  # this is no commit, but `pre-commit run --all-files`
        else:
            sources = compared
            if unchanged:
                files_named = counted(unchanged, "file")
                warnings.append(
                    f"No line of {files_named} has changed. Give --whole-files to go by every line."
                )
            if unknown:
                warnings.append(
                    f"Every line of {counted(unknown, 'file')} counts as changed. {git.PartialClone()}"
                )
    return Selection(
        tuple(named),
        tuple(sources),
        for_hook,
        (*warnings, *_passed_over(named, change, for_hook)),
        change=None if may_be_all and whole_files and not for_attacks else change,
    )


def _passed_over(named: Sequence[Path], change: RepositoryDiff | None, for_hook: bool) -> tuple[str, ...]:
    """Of a change, only what may be taken for checked code: most commits touch some other file."""
    if change is None and not for_hook:
        return passed_over_in(named)
    found: list[Path] = []
    for path in named:
        if path.is_dir():
            found += walk(path)
        elif for_hook:
            found.append(path)
    alike = [file for file in found if file.suffix.lower() in DIALECT_SUFFIXES]
    if alike and change:
        root = change.root
        before = _committed(change.root, change.base)
        alike = [file for file in alike if not _is_same(file, root, before.get(relative_path(file, root)))]
    return suffix_warning(alike)


def is_export(path: Path) -> bool:
    """An archive, or a table of paths and authors."""
    return (is_archive(path) or path.suffix.lower() in (".csv", ".tsv")) and path.is_file()


def unchanged_files(sources: Sequence[Source], root: Path) -> set[Path]:
    """Those that are as they were committed."""
    before = _committed(root, _base(root, None))
    return {
        source.path
        for source in sources
        if _is_same(source.path, root, before.get(relative_path(source.path, root)))
    }


def without_submodules(selection: Selection) -> Selection:
    """A repository within another is someone else's work, unless it or a file of it was named."""
    named = {path.resolve() for path in selection.named}

    def submodule_of(file: Path) -> Path | None:
        line = [file, *file.parents]
        below_named = list(takewhile(lambda path: path not in named, line))
        tops = [folder for folder in line[1:] if os.path.lexists(folder / ".git")]
        return tops[0] if len(tops) > 1 and tops[0] in below_named else None

    found = {source: submodule_of(source.path.resolve()) for source in selection.sources}
    folders = sorted({relative_path(folder, Path.cwd()) for folder in found.values() if folder})
    warnings = (
        f"{folder} is a repository of its own, so it is left alone unless named." for folder in folders
    )
    sources = tuple(source for source, folder in found.items() if not folder)
    return replace(selection, sources=sources, warnings=(*selection.warnings, *warnings))


def without_folder(selection: Selection, folder: Path) -> Selection:
    """Less the files in a folder for output that lies within one that was named."""
    folder = folder.resolve()
    if any(path.resolve().is_relative_to(folder) for path in selection.named):
        return selection
    sources = (source for source in selection.sources if not source.path.resolve().is_relative_to(folder))
    return replace(selection, sources=tuple(sources))


def project_path(file: Path) -> str:
    """From the top of the working folder's repository, or else from the working folder, or else absolute."""
    here = Path.cwd()
    return relative_path(file, git.enclosing_top(here) or here)


def relative_path(file: Path, folder: Path) -> str:
    file = file.parent.resolve() / file.name
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def _root(path: Path, option: str) -> Path:
    if root := git.work_tree(path):
        return root
    raise NpError(f"{option} needs a git repository, and {path} is not in one.")


def _base(root: Path, since: str | None) -> str | None:
    return git.head_commit(root) if since is None else git.fork_point(root, since)


def _committed(root: Path, commit: str | None) -> dict[str, git.TreeEntry]:
    return {entry.path: entry for entry in git.tree_entries(root, commit)} if commit else {}


def _with_committed(sources: list[Source], change: RepositoryDiff) -> tuple[list[Source], int, int]:
    """Each with its earlier version, if any; how many equal that; and for how many the clone lacks it."""
    root = change.root
    before = _committed(change.root, change.base)
    gone = cache(lambda: _gone(root, before.values()))
    compared = []
    unchanged = 0
    unknown = 0
    for source in sources:
        entry = before.get(relative_path(source.path, root))
        content = source.content or on_disk(source.path)
        try:
            committed = git.blob(root, entry) if entry else _renamed_from(content, gone())
        except git.PartialClone:
            compared.append(source)
            unknown += 1
            continue
        unchanged += entry is not None and decode(content) == decode(committed or b"")
        compared.append(replace(source, committed=committed))
    return compared, unchanged, unknown


def _gone(root: Path, entries: Iterable[git.TreeEntry]) -> list[bytes]:
    files = (entry for entry in entries if is_code(Path(entry.path)) and not entry.is_submodule)
    absent = [file for file in files if not os.path.lexists(root / file.path)]
    sparse = git.sparse_paths(root) if absent else set()
    return [git.blob(root, entry) for entry in absent if entry.path not in sparse]


def _renamed_from(content: bytes, gone: list[bytes]) -> bytes | None:
    """As for git, a new file that shares half its lines with a deleted one is that file."""
    lines = set(decode(content).split("\n"))

    def likeness(other: bytes) -> float:
        others = set(decode(other).split("\n"))
        return len(lines & others) / max(len(lines), len(others))

    nearest = max(gone, key=likeness, default=None)
    return nearest if nearest is not None and likeness(nearest) >= 0.5 else None


def _staged(named: Sequence[Path], since: str | None) -> list[Source]:
    root = _root(named[0], "--staged")
    before = _committed(root, _base(root, since))
    tops = [path.resolve() for path in named]
    sources = []
    for entry in git.staged_entries(root):
        earlier = before.get(entry.path)
        path = root / entry.path
        is_changed = earlier is None or earlier.object_id != entry.object_id
        if is_changed and not (entry.is_symlink or entry.is_submodule) and is_own_source(Path(entry.path)):
            content = git.blob(root, entry) if any(map(path.is_relative_to, tops)) else b""
            if content:  # `git add --intent-to-add` stages nothing
                sources.append(Source(Path(relative_path(path, Path.cwd())), content))
    return sources


def _changed(named: Sequence[Path], since: str) -> list[Source]:
    files = find_sources(named)
    root = _root(named[0], "--since")
    before = _committed(root, _base(root, since))
    return [Source(file) for file in files if not _is_same(file, root, before.get(relative_path(file, root)))]


def _is_same(file: Path, root: Path, entry: git.TreeEntry | None) -> bool:
    """Git is not asked, since it would run the repository's filters. Line ends alone are no change."""
    with suppress(Unanalysable, git.PartialClone):  # a clone has what it checked out
        if entry is not None:
            content = read_source(file)
            return git.object_id(content) == entry.object_id or decode(content) == decode(
                git.blob(root, entry)
            )
    return False
