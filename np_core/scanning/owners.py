"""Who is supposed to have written each file of a repository: its owner by blame."""

from dataclasses import dataclass
from pathlib import Path

from np_core.analysis.analyser import Source
from np_core.analysis.selection import Selection
from np_core.analysis.settings import Settings
from np_core.analysis.writers import Writers, carried_over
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
) -> tuple[dict[Path, Ownership], tuple[str, ...]]:
    """Also the warnings of a clone that lacks history, unless learning the model gave them."""
    files = [source.path for source in selection.sources]
    history = chosen.corpus
    root = repository_root(selection.named[0])
    if root and head_commit(root) and (history is None or history.source.resolve() != root):
        only = {file.resolve() for file in files}
        history = load_history(root, only=only, jobs=settings.workers, progress=progress)
    samples = sorted(history.samples if history else (), key=lambda sample: sample.is_owner)
    by_file = {sample.path.resolve(): sample for sample in samples}
    blamed = ((source, by_file.get(source.path.resolve())) for source in selection.sources)
    warnings = (
        tuple(warning for warning in history.warnings if warning not in "".join(chosen.warnings))
        if history
        else ()
    )
    return {source.path: _by_blame(source, sample) for source, sample in blamed if sample}, warnings


def _by_blame(source: Source, sample: Sample) -> Ownership:
    owner = sample.author if sample.is_owner else None
    if not sample.writers or sample.content is None:
        return Ownership(owner)
    scanned = on_disk(source.path) if source.content is None else source.content
    return Ownership(owner, carried_over(sample.writers, sample.content, scanned))
