"""What a run judges, and against whom: a class's students, a repository's owners, or a change's authors."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from np_core.analysis.analyser import Source
from np_core.analysis.selection import RepositoryDiff, Selection, is_export, unchanged_files
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.course_systems import is_exported
from np_core.scanning.owners import Ownership, find_owners
from np_core.scanning.report import Unread
from np_core.system import git
from np_core.system.files import list_folder, require_sources
from np_core.system.progress import Progress
from np_core.training.model_source import ModelChoice


@dataclass(frozen=True)
class Batch:
    sources: Sequence[Source]
    claimed: Sequence[str | None]  # for each
    people: Sequence[str] = ()  # whom the files name, checked or not
    change: RepositoryDiff | None = None  # if its commits are to be checked
    untouched: frozenset[Path] = frozenset()  # as they were when the model learned them
    may_hold_copies: bool = False
    is_class: bool = False
    unread: Sequence[Unread] = ()
    absent: Sequence[str] = ()
    matching: str | None = None
    warnings: tuple[str, ...] = ()
    spellings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    shared_files: tuple[str, ...] = ()  # a sentence on each piece of starter code that the class shows
    known: Sequence[Source] = ()  # solutions that are no student's


def is_surely_a_class(selection: Selection, settings: Settings) -> bool:
    """Whatever repository it may lie in."""
    if settings.mine or not selection.may_be_class:
        return False
    names = (
        file.name for path in selection.named for file in (list_folder(path) if path.is_dir() else [path])
    )
    is_told = (
        settings.author_pattern
        or settings.roster
        or (settings.labels is Labels.FOLDERS and not settings.train_on)
    )
    return bool(is_told) or any(map(is_export, selection.named)) or sum(map(is_exported, names)) > 1


def gather(
    selection: Selection,
    chosen: ModelChoice,
    settings: Settings,
    progress: Progress | None,
    is_checked: bool,
    wants_people: bool,
) -> Batch:
    """With `wants_people`, the files' owners are looked up even where nothing checks them."""
    first, *others = selection.named
    if (
        first.is_file()
        and not others
        and not selection.change
        and not _may_be_claimed(first, chosen, settings)
    ):
        return Batch(selection.sources, [None] * len(selection.sources))
    card = chosen.model.card if chosen.model else None
    sources = selection.sources
    root = git.repository_root(selection.named[0]) if card is None or card.labels is Labels.GIT else None
    is_project = (
        root
        and (not selection.may_be_class or git.head_commit(root))
        and not is_surely_a_class(selection, settings)
    )
    has_export = selection.may_be_class and any(map(is_export, selection.named))
    if not is_project and (is_checked or wants_people or has_export or not sources):
        batch = _of_class(selection, card.authors if card else (), settings, is_checked)
        return batch if batch.is_class or not is_checked else replace(batch, change=selection.change)
    if selection.may_be_class and not sources:
        require_sources(selection.named)
    # A model that names no one checks no claim, so it has no use for owners.
    is_checked_by_blame = is_checked and not selection.change and card and not card.is_no_better_than_guessing
    by_blame = card and (wants_people or is_checked_by_blame)
    owners, warnings = (
        find_owners(selection, chosen, settings, progress) if by_blame and sources else ({}, ())
    )
    own = [owners.get(source.path, Ownership()) if is_checked_by_blame else Ownership() for source in sources]
    return Batch(
        [replace(source, writers=ownership.writers) for source, ownership in zip(sources, own, strict=True)],
        [ownership.owner for ownership in own],
        [ownership.owner for ownership in owners.values() if ownership.owner],
        selection.change if is_checked else None,
        frozenset(unchanged_files(sources, root)) if card and root and not selection.change else frozenset(),
        warnings=warnings,
    )


def _may_be_claimed(file: Path, chosen: ModelChoice, settings: Settings) -> bool:
    is_history = chosen.model is not None and chosen.model.card.labels is Labels.GIT
    return (
        is_history
        or bool(settings.author_pattern or settings.roster)
        or is_export(file)
        or is_exported(file.name)
    )


def _of_class(selection: Selection, authors: Sequence[str], settings: Settings, is_checked: bool) -> Batch:
    from np_core.scanning.intake import take_in  # a single file need not wait for it

    intake = take_in(selection, authors, settings)
    people = [
        *filter(None, (*intake.students, *(unread.student for unread in intake.unread))),
        *intake.absent,
    ]
    return Batch(
        intake.sources,
        intake.students if is_checked else [None] * len(intake.sources),
        [*people, *intake.spellings],
        may_hold_copies=len(intake.sources) > 1 or bool(people),
        is_class=is_checked and bool(people),
        unread=intake.unread if is_checked else [file._replace(student=None) for file in intake.unread],
        absent=intake.absent,
        matching=intake.matching,
        warnings=intake.warnings,
        spellings=intake.spellings,
    )
