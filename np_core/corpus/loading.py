"""Loading a labelled corpus from author folders, a CSV file or git history."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from np_core.analysis.settings import Labels, Settings
from np_core.corpus.history import load_history
from np_core.corpus.samples import Corpus, LeftOut, Sample
from np_core.system import git
from np_core.system.archives import is_archive
from np_core.system.errors import NpError
from np_core.system.files import require_existing, require_sources, walk
from np_core.system.languages import DIALECT_SUFFIXES
from np_core.system.passed_over import suffix_warning
from np_core.system.progress import Progress

_NO_AUTHOR = "its path names no author; --author-pattern can say where the name is"


def choose_labels(source: Path) -> Labels:
    require_existing(source)
    if not source.is_dir():
        return Labels.FOLDERS if is_archive(source) else Labels.CSV
    # Git is not asked: were it missing, a repository's folders would silently become authors.
    return Labels.GIT if git.enclosing_top(source.resolve()) == source.resolve() else Labels.FOLDERS


def load_corpus(
    source: Path, settings: Settings | None = None, progress: Progress | None = None, at: str | None = None
) -> Corpus:
    """The labelled files, sorted by name. There may be none; `left_out` then says why.

    A repository is taken `at` a commit, or else at HEAD.
    """
    require_existing(source)
    settings = settings or Settings()
    labels = settings.labels or choose_labels(source)
    if (source.is_dir() or (is_archive(source) and labels != Labels.GIT)) == (labels == Labels.CSV):
        needed = "a file" if labels == Labels.CSV else "a folder"
        raise NpError(f"Labels from {labels} need {needed}, and {source} is not one.")
    if labels == Labels.GIT:
        corpus = load_history(source, at=at, jobs=settings.workers, progress=progress)
    else:
        corpus = _load_class(source, labels, settings)
    return replace(
        corpus,
        samples=tuple(sorted(corpus.samples, key=lambda sample: sample.name)),
        left_out=tuple(sorted(corpus.left_out, key=lambda left: left.name)),
        warnings=corpus.warnings + _case_warnings(corpus.samples),
    )


def projects_within(source: Path, checked: Sequence[Path]) -> list[Path]:
    """Gives the folders below `source` that hold the work being checked, and so are no other work.

    Such a folder is a repository that a checked path lies in, or else a checked folder itself.
    """
    top = source.resolve()
    projects = set()
    for path in map(Path.resolve, checked):
        folders = [folder for folder in (path, *path.parents) if top in folder.parents and folder.is_dir()]
        repositories = [folder for folder in folders if os.path.lexists(folder / ".git")]
        if repositories:
            projects.add(repositories[0])
        elif path in folders:
            projects.add(path)
    return sorted(projects)


def load_own_files(source: Path, author: str, apart: Sequence[Path] = ()) -> Corpus:
    """A file or a folder of one person's work, less the folders `apart` unless they are all of it."""
    top = source.resolve() if source.is_dir() else source.resolve().parent
    everything = sorted(require_sources([source.resolve()]))
    files = [file for file in everything if not any(map(file.is_relative_to, apart))] or everything
    samples = tuple(Sample(file, file.relative_to(top).as_posix(), author) for file in files)
    # Only what might be taken for code is worth a warning, which must not tell where the user's files lie.
    alike = (
        (file for file in walk(source) if file.suffix.lower() in DIALECT_SUFFIXES) if source.is_dir() else ()
    )
    warnings = tuple(f"Among your other files: {warning}" for warning in suffix_warning(alike))
    return Corpus(source, Labels.FOLDERS, samples, (), warnings)


def _load_class(source: Path, labels: Labels, settings: Settings) -> Corpus:
    from np_core.corpus.class_list import ClassList  # a scan with a model file reads no corpus
    from np_core.corpus.exports import read_export
    from np_core.corpus.labels_csv import load_csv
    from np_core.corpus.roster import load_roster

    known = ClassList(roster=load_roster(settings.roster) if settings.roster else ())
    if labels == Labels.CSV:
        return load_csv(source, known)
    export = read_export([source.resolve()], known, settings.author_pattern)
    matching = export.matching
    unfit = matching.unfit_as_authors()
    samples = []
    left_out = []
    unread = {}
    for file in export.files:
        if not file.path or not file.student:
            left_out.append(LeftOut(file.name, file.problem or _NO_AUTHOR))
        elif file.student in unfit:
            left_out.append(LeftOut(file.name, unfit[file.student]))
            unread[file.name] = file.student
        else:
            samples.append(Sample(file.path, file.name, file.student))
    warnings = matching.warnings + suffix_warning((Path(file.name) for file in export.others), [source])
    return Corpus(source, Labels.FOLDERS, tuple(samples), tuple(left_out), warnings, matching.how, unread)


def _case_warnings(samples: tuple[Sample, ...]) -> tuple[str, ...]:
    spellings = defaultdict(list)
    for author in sorted({sample.author for sample in samples}):
        spellings[author.casefold()].append(repr(author))
    return tuple(
        f"{' and '.join(names)} count as different authors. If they are one person, spell them alike."
        for names in spellings.values()
        if len(names) > 1
    )
