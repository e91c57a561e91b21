"""Labels from git blame: who wrote each line, and who owns each file by having more than half of them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path, PurePosixPath
from statistics import median_low

from np_core.analysis.settings import Labels
from np_core.analysis.writers import NOT_CODE, lines_by_writer, main_writer
from np_core.corpus.generated import COMMENT_OR_LITERAL, looks_generated
from np_core.corpus.people import label_inputs, read_log
from np_core.corpus.samples import Corpus, LeftOut, Sample
from np_core.system import git
from np_core.system.cache import digest
from np_core.system.errors import NpError
from np_core.system.files import is_vendored_folder
from np_core.system.git_history import History, open_history
from np_core.system.languages import is_code
from np_core.system.progress import Progress
from np_core.system.store import cached_results
from np_core.system.text import encode

_LEAST_SHARE = 4  # lines; fewer hardly ever hold enough code to learn from


def load_history(
    source: Path,
    *,
    only: Collection[Path] | None = None,
    at: str | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Corpus:
    """Label the code of a repository or one of its folders, at a commit or HEAD. `only` is absolute."""
    root = git.work_tree(source)
    if root is None:
        raise NpError(f"{source} is not in a git work tree. Take the labels from folders or a CSV file.")
    head = at or git.head_commit(root)
    if head is None:
        raise NpError(f"{root} has no commits, so there is no history to take labels from.")
    key = digest("labels", source.resolve(), head, label_inputs(root), only and sorted(only))
    if (corpus := cached_results().get(key, Corpus)) is None:
        corpus, is_whole = _blamed(source, root, head, only, jobs, progress)
        cached_results().put(key if is_whole else None, corpus)  # what a clone lacks may yet be fetched
    return replace(corpus, source=source)


def _blamed(
    source: Path, root: Path, head: str, only: Collection[Path] | None, jobs: int, progress: Progress | None
) -> tuple[Corpus, bool]:
    """The corpus, and whether all its history could be read."""
    folder = PurePosixPath(source.resolve().relative_to(root).as_posix())
    with open_history(root, head) as history:
        entries = git.tree_entries(root, head)
        candidates = {
            path.relative_to(folder).as_posix(): entry
            for entry in entries
            if (path := PurePosixPath(entry.path)).is_relative_to(folder)
            and (is_code(path) or entry.is_submodule)
            and (only is None or root / path in only)
        }
        paths = [entry.path for entry in candidates.values()]
        vendored = history.flags("linguist-vendored", paths)
        generated = history.flags("linguist-generated", paths)
        log = read_log(history, root, entries)
        writers = log.writers
        dates = {commit.id: commit.time for commit in log.commits}

        unreadable: list[str] = []

        def label(name: str) -> Sequence[Sample | LeftOut]:
            entry = candidates[name]
            if entry.is_submodule or entry.is_symlink:
                return [LeftOut(name, "a submodule" if entry.is_submodule else "a symbolic link")]
            if vendored.get(entry.path, any(map(is_vendored_folder, name.split("/")[:-1]))):
                return [LeftOut(name, "vendored code")]
            try:
                content = history.content(entry.object_id)
                if generated.get(entry.path, looks_generated(name, content)):
                    return [LeftOut(name, "generated code")]
                commits = history.blame(entry.path)
            except git.GitFailed as error:
                unreadable.append(name)
                is_filtered = isinstance(error, git.PartialClone)
                return [LeftOut(name, "the partial clone lacks its history" if is_filtered else str(error))]
            origins = _origins(content, commits)
            return _labelled(Sample(root / entry.path, name, "", content), origins, writers, dates)

        results: list[Sample | LeftOut] = []
        pool = ThreadPoolExecutor(max(jobs, 1))
        try:
            for done, found in enumerate(pool.map(label, candidates), 1):
                results += found
                if progress:
                    progress("Reading history", done, len(candidates))
        finally:
            pool.shutdown(cancel_futures=True)  # Ctrl-C must not wait for the queued files
        samples = tuple(result for result in results if isinstance(result, Sample))
        left_out = tuple(result for result in results if isinstance(result, LeftOut))
        warnings = _clone_warnings(history, root, len(unreadable))
        return Corpus(source, Labels.GIT, samples, left_out, warnings), not unreadable


def _origins(content: bytes, commits: Mapping[int, str]) -> list[str | None]:
    """The commit behind each line of code. To git, a carriage return alone ends no line."""
    code = set(_code_lines(content))
    return [
        commits[number] if number in code else None
        for number, line in enumerate(content.replace(b"\0", b"").split(b"\n"), 1)
        for _ in line.removesuffix(b"\r").split(b"\r")
    ]


def _labelled(
    file: Sample, origins: Sequence[str | None], people: Mapping[str, str], dates: Mapping[str, int]
) -> Sequence[Sample | LeftOut]:
    writers = tuple(people.get(commit) if commit else NOT_CODE for commit in origins)
    owner = main_writer(writers)
    lines = lines_by_writer(writers)
    authors = sorted(
        name for name, count in lines.items() if name and (name == owner or count >= _LEAST_SHARE)
    )
    return [
        replace(
            file,
            author=author,
            written=median_low(
                dates[commit] for commit in origins if commit and people.get(commit) == author
            ),
            writers=() if authors == [owner] else writers,
            is_owner=author == owner,
        )
        for author in authors
    ] or [LeftOut(file.name, _why_no_owner(lines))]


def _clone_warnings(history: History, root: Path, unreadable: int) -> tuple[str, ...]:
    warnings = []
    if history.boundary:
        warnings.append(
            f"This is a shallow clone, so lines older than its history belong to nobody. {git.UNSHALLOW}"
        )
    if unreadable:
        is_partial = git.largest_filtered_pack(root)
        cure = f"It is a partial clone. {git.UNFILTER}" if is_partial else "Check it with `git fsck`."
        warnings.append(f"The repository lacks part of the history of {unreadable} file(s). {cure}")
    return tuple(warnings)


def _why_no_owner(lines: Counter[str | None]) -> str:
    if not lines:
        return "no lines of code"
    if 2 * lines[None] >= lines.total():
        return "half or more of its code is from bots, ignored revisions or before a shallow clone's history"
    largest = max(count for writer, count in lines.items() if writer is not None)
    return f"nobody wrote more than half of its code (at most {largest} of {lines.total()} lines)"


def _code_lines(content: bytes) -> list[int]:
    """The lines with a word outside comments. Blame matches lone braces at random, so they do not count."""
    # On bytes, so that lines are numbered as git numbers them; dropping NULs makes that work for UTF-16.
    code = re.sub(
        encode(COMMENT_OR_LITERAL),
        lambda match: b"\n" * match[0].count(b"\n") if match["comment"] else match[0],
        content.replace(b"\0", b""),
    )
    return [number for number, line in enumerate(code.split(b"\n"), 1) if re.search(rb"\w", line)]
