"""Loading a labelled corpus from author folders, a CSV file or git history."""

import os
from collections import defaultdict
from pathlib import Path

from np_core.analysis.settings import Labels
from np_core.corpus.authors import folder_author
from np_core.corpus.history import load_history
from np_core.corpus.labels_csv import load_csv
from np_core.corpus.samples import Corpus, LeftOut, Sample
from np_core.system.errors import NpError
from np_core.system.files import (
    find_sources,
    is_cpp,
    is_hidden_folder,
    list_folder,
    require_existing,
    require_sources,
)
from np_core.system.progress import Progress


def choose_labels(source: Path) -> Labels:
    require_existing(source)
    if not source.is_dir():
        return Labels.CSV
    # Git is not asked: were it missing, a repository's folders would silently become authors.
    return Labels.GIT if os.path.lexists(source / ".git") else Labels.FOLDERS


def load_corpus(
    source: Path, labels: Labels | None = None, *, jobs: int = 1, progress: Progress | None = None
) -> Corpus:
    """The labelled files, sorted by name. There may be none; `left_out` then says why."""
    require_existing(source)
    labels = labels or choose_labels(source)
    if source.is_dir() == (labels == Labels.CSV):
        needed = "a file" if labels == Labels.CSV else "a folder"
        raise NpError(f"Labels from {labels} need {needed}, and {source} is not one.")
    if labels == Labels.CSV:
        corpus = load_csv(source)
    elif labels == Labels.GIT:
        corpus = load_history(source, jobs=jobs, progress=progress)
    else:
        corpus = _load_folders(source)
    return Corpus(
        source,
        labels,
        tuple(sorted(corpus.samples, key=lambda sample: sample.name)),
        tuple(sorted(corpus.left_out, key=lambda left: left.name)),
        corpus.warnings + _case_warnings(corpus.samples),
    )


def load_own_files(source: Path, author: str) -> Corpus:
    """A file or a folder of one person's work."""
    top = source.resolve() if source.is_dir() else source.resolve().parent
    files = sorted(require_sources([source.resolve()]))
    samples = tuple(Sample(file, file.relative_to(top).as_posix(), author) for file in files)
    return Corpus(source, Labels.FOLDERS, samples, (), ())


def _load_folders(source: Path) -> Corpus:
    root = source.resolve()
    samples: list[Sample] = []
    left_out: list[LeftOut] = []
    for entry in list_folder(root):
        path = root / entry.name
        if not path.is_dir():
            if is_cpp(path):
                left_out.append(LeftOut(entry.name, "not inside an author's folder"))
        elif not is_hidden_folder(entry.name):
            author = folder_author(entry.name)
            files = find_sources([path])
            samples += [Sample(file, file.relative_to(root).as_posix(), author) for file in files]
            if not files:
                left_out.append(LeftOut(entry.name, "no C++ files in this folder"))
    return Corpus(source, Labels.FOLDERS, tuple(samples), tuple(left_out), ())


def _case_warnings(samples: tuple[Sample, ...]) -> tuple[str, ...]:
    spellings = defaultdict(list)
    for author in sorted({sample.author for sample in samples}):
        spellings[author.casefold()].append(repr(author))
    return tuple(
        f"{' and '.join(names)} count as different authors. If they are one person, spell them alike."
        for names in spellings.values()
        if len(names) > 1
    )
