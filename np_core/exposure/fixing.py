"""Changes files so that they show fewer of their author's habits."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from np_core.analysis.selection import Selection, select, without_folder, without_submodules
from np_core.analysis.settings import Labels, Settings
from np_core.exposure.fixer import FileFix, Fixer, Proposal, Reach
from np_core.exposure.projects import ProjectFinder
from np_core.exposure.steps import EditName
from np_core.exposure.trials import Trials
from np_core.exposure.user_check import UserCheck
from np_core.exposure.viewer import check_ignored, find_viewer
from np_core.exposure.writing import Writer, require_writable
from np_core.model.model import Model
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import mirrored_paths
from np_core.system.progress import Progress
from np_core.system.workers import isolated
from np_core.training.model_source import model_for

_NO_MODEL_FOR_HOOK = "Without a model the hook edits nothing. Run np-cli fix to go by the background."
_NO_EXPOSURE_FOR_HOOK = "without an exposure to lower, the hook edits nothing"
_NO_MODEL_FOR_LIMIT = "--until needs an exposure to go by. Give --mine with your other files."


@dataclass(frozen=True)
class Fixes:
    files: tuple[FileFix, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Destination:
    """Where the fixed files go: over the originals, into a folder, or nowhere."""

    write: bool = True
    folder: Path | None = None

    @property
    def is_in_place(self) -> bool:
        return self.write and self.folder is None


def fix(
    paths: Iterable[Path | str] | Path | str,
    *,
    model: Model | None = None,
    unsafe: bool = False,
    hide: bool = False,
    until: float | None = None,
    keep_names: bool = False,
    keep_comments: bool = False,
    check: str | None = None,
    output_dir: Path | str | None = None,
    write: bool = True,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Fixes:
    """Make the safe fixes, and with `unsafe` the lossy ones. `undo_fix` restores the originals.

    `hide` also changes layout and names and deletes comments, and stops at an exposure of `until`. In a
    project, what lies outside functions changes only if the shell command `check` passes with the change.
    """
    reach = Reach(unsafe, hide, until, keep_names, keep_comments, check)
    destination = Destination(write, None if output_dir is None else Path(output_dir))
    return fix_selected(select(paths), model, reach, destination, settings or Settings(), progress)


def fix_selected(
    selection: Selection,
    model: Model | None,
    reach: Reach,
    destination: Destination,
    settings: Settings,
    progress: Progress | None,
) -> Fixes:
    check_ignored(settings)
    selection = without_submodules(selection)
    if destination.folder:
        selection = without_folder(selection, destination.folder)
    named = selection.named
    sources = selection.sources
    files = [source.path for source in sources]
    copies = mirrored_paths(files, named, destination.folder) if destination.folder else {}
    chosen = model_for(selection, settings, progress, model)
    if selection.for_hook and sources and chosen.model is None:
        return Fixes((), (*chosen.warnings, _NO_MODEL_FOR_HOOK))
    if reach.until is not None and sources and chosen.model is None:
        raise NpError(_NO_MODEL_FOR_LIMIT)
    check = UserCheck(reach.check) if reach.check is not None and sources else None
    projects = ProjectFinder(named, apart=(settings.mine, settings.train_on, destination.folder))
    flags = list(map(settings.flag_finder().flags_for, files))
    workers = max(min(settings.workers, len(sources)), 1)
    writer = Writer()
    with ThreadPoolExecutor(workers) as threads, isolated(settings.timeout, workers) as call:
        fixer = Fixer(call, chosen.model, find_viewer(named[0], chosen.model, settings), reach, projects)
        proposals = []
        for proposal in threads.map(fixer.fix_file, sources, flags):
            proposals.append(_if_writable(proposal) if destination.is_in_place or check else proposal)
            if progress:
                progress("Fixing", len(proposals), len(sources))
        if selection.for_hook and chosen.model and chosen.model.card.labels is Labels.GIT:
            proposals = [_if_measured(proposal) for proposal in proposals]
        if check:
            proposals = _tried(proposals, check, fixer, writer, progress)
    if destination.write:
        proposals = [_written(proposal, writer, copies.get(proposal.source.path)) for proposal in proposals]
    return Fixes(tuple(proposal.result for proposal in proposals), selection.warnings + chosen.warnings)


def _if_measured(proposal: Proposal) -> Proposal:
    """A hook must not edit the commits of someone whom the history does not know."""
    return proposal if proposal.result.before else proposal.declined(_NO_EXPOSURE_FOR_HOOK)


def _if_writable(proposal: Proposal) -> Proposal:
    try:
        if proposal.changes_it:
            require_writable(proposal.source.path)
    except Unanalysable as reason:
        return Proposal.skipped(proposal.source, proposal.flags, str(reason))
    return proposal


def _tried(
    proposals: Sequence[Proposal], check: UserCheck, fixer: Fixer, writer: Writer, progress: Progress | None
) -> list[Proposal]:
    runs = count(1)

    def refix(proposal: Proposal, barred: frozenset[EditName]) -> Proposal:
        try:
            return fixer.fix_content(proposal.source, proposal.flags, barred=barred)
        except Unanalysable as reason:
            return proposal.declined(str(reason))

    def on_run() -> None:
        done = next(runs)
        if progress:
            progress("Running your check", done, done)

    return Trials(check, writer, refix, on_run).passing(proposals)


def _written(proposal: Proposal, writer: Writer, copy: Path | None) -> Proposal:
    """A file that could not be fixed gets no copy, which might be taken for a fixed one."""
    try:
        if copy is None:
            writer.put(proposal.source.path, proposal.original, proposal.content)
        elif proposal.result.reason is None:
            writer.put_copy(copy, proposal.content)
    except Unanalysable as reason:
        return Proposal.skipped(proposal.source, proposal.flags, str(reason))
    return proposal
