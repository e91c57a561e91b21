"""Who is supposed to have written each file: its owner by blame, or the person whose folder it is in."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from np_core.analysis.analyser import Source
from np_core.analysis.selection import Selection
from np_core.analysis.settings import Labels, Settings
from np_core.analysis.writers import Writers, carried_over
from np_core.corpus.authors import folder_author
from np_core.corpus.history import load_history
from np_core.corpus.samples import Sample
from np_core.system.files import on_disk
from np_core.system.git import head_commit, repository_root
from np_core.system.progress import Progress
from np_core.training.model_source import ModelChoice


@dataclass(frozen=True)
class Ownership:
    owner: str | None = None
    writers: Writers = ()  # of the text that is scanned, if there are several


def find_owners(
    selection: Selection, chosen: ModelChoice, settings: Settings, progress: Progress | None
) -> dict[Path, Ownership]:
    if chosen.model is None:
        return {}
    files = [source.path for source in selection.sources]
    if chosen.model.card.labels is not Labels.GIT:
        owners = _by_folder(files, selection.named, chosen.model.card.authors)
        return {file: Ownership(owner) for file, owner in owners.items()}
    history, root = chosen.corpus, repository_root(selection.named[0])
    if root and head_commit(root) and (history is None or history.source.resolve() != root):
        only = {file.resolve() for file in files}
        history = load_history(root, only=only, jobs=settings.workers, progress=progress)
    samples = sorted(history.samples if history else (), key=lambda sample: sample.is_owner)
    by_file = {sample.path.resolve(): sample for sample in samples}
    blamed = ((source, by_file.get(source.path.resolve())) for source in selection.sources)
    return {source.path: _by_blame(source, sample) for source, sample in blamed if sample}


def _by_blame(source: Source, sample: Sample) -> Ownership:
    owner = sample.author if sample.is_owner else None
    if not sample.writers or sample.content is None:
        return Ownership(owner)
    scanned = on_disk(source.path) if source.content is None else source.content
    return Ownership(owner, carried_over(sample.writers, sample.content, scanned))


def _by_folder(files: Sequence[Path], named: Sequence[Path], authors: Sequence[str]) -> dict[Path, str]:
    """The folders below the named ones, or else those themselves. If one is an author's, all are people's."""
    tops = {path: path.resolve().name for path in named if path.is_dir()}
    pairs = [(file, top) for file in files for top in file.parents if top in tops]
    below = {file: file.relative_to(top).parts[0] for file, top in pairs if file.parent != top}
    known = {author.casefold(): author for author in authors} | {author: author for author in authors}
    for folders in (below, {file: tops[top] for file, top in pairs}):
        names = {file: folder_author(folder) for file, folder in folders.items()}
        if any(name.casefold() in known for name in names.values()):
            return {file: known.get(name) or known.get(name.casefold(), name) for file, name in names.items()}
    return {}
