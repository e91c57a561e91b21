"""`scan` and `robustness` in one pass: select, label, get a model, analyse, judge, attack, report."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from np_core.analysis.analyser import Source, Wanted
from np_core.analysis.base_code import read_base_code
from np_core.analysis.selection import RepositoryDiff, Selection, relative_path, select
from np_core.analysis.settings import Labels, Settings
from np_core.attacks.imitated import Imitated, read_imitated
from np_core.attacks.modes import Mode, chosen_mode
from np_core.corpus.people import label_inputs
from np_core.exposure.viewer import Viewer, check_ignored, find_viewer
from np_core.features.extraction import Learner
from np_core.model.model import Model, ModelCard
from np_core.model.past_work import MOST_FILES
from np_core.rewrite.forms import Form, chosen_forms
from np_core.scanning.batch import Batch, gather, is_surely_a_class
from np_core.scanning.batch_judging import judge_batch, judge_known
from np_core.scanning.case_exhibits import with_cases
from np_core.scanning.claims import unchecked
from np_core.scanning.class_bar import accuracy_in, weakness_of, without_loose_name
from np_core.scanning.judging import pooled
from np_core.scanning.publication import with_disclosure
from np_core.scanning.report import (
    Command,
    Copies,
    Effort,
    HeldOutAccuracy,
    Report,
    ScannedFile,
    Thresholds,
    shown_form,
)
from np_core.scanning.results import HistoryOverview, ModelSummary, Robustness, Scan, summarize
from np_core.system import git
from np_core.system.arrays import union
from np_core.system.cache import digest
from np_core.system.errors import NpError
from np_core.system.files import on_disk
from np_core.system.git import PartialClone
from np_core.system.progress import Progress
from np_core.system.serialization import content_digest
from np_core.system.store import cached_results
from np_core.system.workers import shared_workers
from np_core.training.model_source import ModelChoice, Need, model_for

if TYPE_CHECKING:
    from np_core.attacks.attacking import OwnModel

_CANNOT_ACCUSE = "This model cannot tell a mismatch from chance, and reports none. A new linear model can."


@dataclass(frozen=True)
class Request:
    command: Command
    selection: Selection
    effort: Effort | None = None
    sample: int | None = None  # how many files to attack, if not all
    exhibits: bool = False
    everyone: bool = False  # whether to look for the files' owners even where nothing checks them
    functions: bool = False  # of every file
    lists_all: bool = False
    model: Model | None = None  # in place of the one that the settings lead to


@dataclass(frozen=True)
class _Overview:
    history: HistoryOverview
    people: tuple[str, ...]  # whom that history names


def scan(
    paths: Iterable[Path | str] | Path | str = ".",
    *,
    model: Model | None = None,
    functions: bool = False,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Scan:
    """Without a model, use the one in `settings`, else learn from git history, else report habits only.

    With `functions`, every file is attributed function by function, and not only those with several authors.
    """
    request = Request(Command.SCAN, select(paths, may_be_class=True), functions=functions, model=model)
    return make_report(request, settings or Settings(), progress).as_scan()


def robustness(
    paths: Iterable[Path | str] | Path | str = ".",
    *,
    model: "Model | OwnModel | None" = None,
    mode: Mode | str = Mode.WIDE,
    budget: int = 200,
    time_limit: float | None = None,
    form: Form | str | None = None,
    imitate: Path | str | None = None,
    templates_from: Model | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Robustness:
    """Try to take each file away from the author that it points to. A model is found as for `scan`.

    With `form`, only that view is attacked. In `forge` mode, `imitate` holds the target's files.
    As for `attack`, `model` may be a function, and `templates_from` then lends the authors' habits.
    """
    effort = Effort(
        chosen_mode(mode),
        budget,
        time_limit,
        chosen_forms(form)[0] if form else None,
        Path(imitate) if imitate else None,
    )
    if callable(model):
        from np_core.scanning.own_robustness import own_robustness  # a plain scan need not load the search

        files = [source.path for source in select(paths).sources]
        return own_robustness(files, model, templates_from, effort, settings or Settings(), progress)
    request = Request(Command.ROBUSTNESS, select(paths, may_be_class=True), effort, model=model)
    return make_report(request, settings or Settings(), progress).as_robustness()


@git.asking_once()
def make_report(request: Request, settings: Settings, progress: Progress | None) -> Report:
    check_ignored(settings)
    selection = request.selection
    is_scan = request.command is Command.SCAN
    chosen = _model_for(request, settings, progress)
    model = chosen.model
    card = chosen.model.card if chosen.model else None
    effort = request.effort
    aims = effort.aims(card) if card and effort else ()
    imitated = read_imitated(effort.mode, effort.imitate, model, settings) if effort else Imitated()
    # Copies of the user's files are found in `with_disclosure`, which also tells a library from their own.
    viewer = replace(find_viewer(selection.named[0], model, settings), mine=None)
    # A newcomer has no exposure, so the fit of their code to the project is what a hook can tell them.
    is_newcomer = bool(card and _is_of_history(card, request, settings) and viewer.user and not viewer.author)
    is_asked = not selection.for_hook or settings.max_mismatches is not None
    is_checked = is_scan and (is_asked or (is_newcomer and selection.change is not None))
    is_own = settings.mine is not None and not request.model
    batch = gather(
        selection, chosen, settings, progress, is_checked and not is_own, request.everyone and not is_own
    )
    batch = _without_others_work(batch, request, settings)
    seeks_copies = is_scan and batch.may_hold_copies and not selection.for_hook and not is_own
    # An attack has one file in view, so its verdict must be that of the file alone.
    uses_cohorts = (batch.is_class or batch.may_hold_copies) and not effort
    workers = min(settings.workers, len(batch.sources) * (len(Form) if effort else 1))
    with shared_workers(max(workers, 1)):
        wanted = _wanted(request, chosen, settings, seeks_copies or batch.is_class)
        files = judge_batch(batch, wanted, chosen, viewer, settings, progress, uses_cohorts)
        if model and effort:
            from np_core.scanning.robustness import with_attacks  # a plain scan need not load the search

            targets = {
                n: (batch.sources[n], files[n]) for n in _to_attack(files, batch, request, settings.seed)
            }
            attacked = with_attacks(targets, model, effort, imitated, settings, progress)
            if not is_scan:
                attacked |= _attacks_on_links(targets, request, model.card, viewer, settings, progress)
            files = tuple(attacked.get(place, file) for place, file in enumerate(files))
        copies = _copies(files, batch, chosen, settings, request.exhibits) if seeks_copies else Copies()
        if request.exhibits:
            files = with_cases(files, chosen, settings)
    absent = (unchecked(student, 0, "nothing was handed in") for student in batch.absent)
    claims = (*pooled(files, card), *absent) if is_scan else ()
    if card and batch.is_class:
        claims = tuple(without_loose_name(claim, card) for claim in claims)
    people = [*chosen.people, *batch.people, *viewer.names]
    people += [function.claimed for file in files for function in file.result.functions if function.claimed]
    people += [attack.linked_to for file in files for attack in file.attacks.values() if attack.linked_to]
    warnings = (*selection.warnings, *chosen.warnings, *batch.warnings, *imitated.warnings)
    shared_files = (*batch.shared_files, *copies.shared_files)
    warnings += tuple(
        f"{file}, so it is taken for starter code. Otherwise they are all copies." for file in shared_files
    )
    warnings += (viewer.note,) if viewer.note and settings.author else ()
    report = Report(
        request.command,
        _summary(card, files if batch.is_class else ()) if card else None,
        _held_out(card) if card else None,
        files,
        claims,
        effort,
        Thresholds(settings.max_mismatches, settings.max_exposure)
        if is_scan
        else Thresholds(min_robust=settings.min_robust),
        warnings + (_limits(model, batch) if model and claims else ()),
        tuple(dict.fromkeys(people)),
        aims,
        for_hook=selection.for_hook,
        lists_functions=request.functions or (len(files) == 1 and not selection.for_hook),
        secret=hashlib.sha256(model.fingerprints.sketches.tobytes()).digest() if model else b"",
        copies=copies.found,
        groups=copies.groups,
        shared_files=shared_files,
        copy_exhibits=copies.exhibits,
        matching=batch.matching if is_scan else None,
        is_class=batch.is_class,
        seeks_copies=seeks_copies,
        spellings=batch.spellings,
        lists_all=request.lists_all,
        weakness=weakness_of(files, card) if card and batch.is_class else None,
    )
    report = with_disclosure(report, selection, wanted, settings, progress)
    if batch.change:
        return _with_commits(report, selection, batch.change, viewer, settings, progress)
    if (
        is_scan
        and card
        and _is_of_history(card, request, settings)
        and selection.may_be_class
        and not batch.is_class
    ):
        return _with_overview(report, selection, viewer, progress)
    return report


def _is_of_history(card: ModelCard, request: Request, settings: Settings) -> bool:
    """Says whether the model was learned from the enclosing repository, since none was named."""
    return card.labels is Labels.GIT and not request.model and not settings.model_sources


def _with_commits(
    report: Report,
    selection: Selection,
    change: RepositoryDiff,
    viewer: Viewer,
    settings: Settings,
    progress: Progress | None,
) -> Report:
    from np_core.scanning.commits import check_commits  # most scans have no use for these
    from np_core.scanning.proposals import read_change

    try:
        return check_commits(read_change(selection, change, viewer.user, progress)).added_to(report)
    except PartialClone as error:
        problem = f"No commit could be checked against its author. {error}"
        if settings.max_mismatches is not None:
            raise NpError(problem) from error
        return replace(report, warnings=(*report.warnings, problem))


def _with_overview(report: Report, selection: Selection, viewer: Viewer, progress: Progress | None) -> Report:
    """Only a scan of a folder of the repository has one."""
    first = selection.named[0]
    root = git.repository_root(first) if first.is_dir() else None
    head = git.head_commit(root) if root else None
    if root is None or head is None:
        return report

    def work() -> _Overview:
        from np_core.scanning.overview import overview_of  # a single file need not wait for these
        from np_core.scanning.proposals import read_change

        uncommitted = read_change(selection, RepositoryDiff(root, head), viewer.user, progress)
        paths = {relative_path(source.path, root) for source in selection.sources}
        history = overview_of(uncommitted, paths, viewer.user)
        claimed = (commit.claimed for commit in history.foreign)
        return _Overview(history, (*uncommitted.learned.log.people.names, *claimed))

    files = [
        (source.path.absolute(), git.object_id(source.content or on_disk(source.path)))
        for source in selection.sources
    ]
    state = (root, head, label_inputs(root), git.is_taking_in_commits(root))
    key = digest("overview", state, [path.resolve() for path in selection.named], files, viewer.user)
    overview = cached_results().remembered(key, _Overview, work)
    people = dict.fromkeys((*report.people, *overview.people))
    return replace(report, history=overview.history, people=tuple(people))


def _attacks_on_links(
    targets: Mapping[int, tuple[Source, ScannedFile]],
    request: Request,
    card: ModelCard,
    viewer: Viewer,
    settings: Settings,
    progress: Progress | None,
) -> dict[int, ScannedFile]:
    """In a change to a repository, the files that have no name to take away."""
    change = request.selection.change
    effort = request.effort
    unnamed = {place: target for place, target in targets.items() if not target[1].result.author}
    if not (unnamed and change and effort and card.labels is Labels.GIT) or effort.imitate:
        return {}
    from np_core.scanning.commit_attacks import with_attacks_on_links  # a named model has no use for these
    from np_core.scanning.proposals import read_change

    try:
        proposed = read_change(request.selection, change, viewer.user, progress)
    except PartialClone:  # learning has said so
        return {}
    return with_attacks_on_links(unnamed, proposed, effort.aims(card), effort, settings, progress)


def _summary(card: ModelCard, of_a_class: Sequence[ScannedFile]) -> ModelSummary:
    """A class's new work shows what an estimate for later work could only guess."""
    summary = summarize(card)
    measured = accuracy_in(of_a_class)
    if measured is None or not summary.is_estimate:
        return summary
    return replace(summary, accuracy=measured, is_estimate=False, on_this_class=True)


def _model_for(request: Request, settings: Settings, progress: Progress | None) -> ModelChoice:
    """The repository that a class's files may lie in is not their past work."""
    if not (request.model or settings.model_sources) and is_surely_a_class(request.selection, settings):
        return ModelChoice(None)
    return model_for(request.selection, settings, progress, request.model, _need(request))


def _need(request: Request) -> Need:
    """A check of a pull request must not wait for a parse of the files that it leaves alone."""
    change = request.selection.change
    if change is None:
        return Need.HABITS
    if change.base != git.head_commit(change.root):
        return Need.TEXT
    shows_habits = request.selection.for_hook and request.command is Command.SCAN
    return Need.HABITS if shows_habits else Need.FORMS


def _without_others_work(batch: Batch, request: Request, settings: Settings) -> Batch:
    has_known = settings.known and request.command is Command.SCAN and not request.selection.for_hook
    if not (has_known or batch.is_class):
        return batch
    from np_core.scanning import setting_aside  # a single file need not wait for it

    if has_known:
        batch = setting_aside.with_known_solutions(batch, settings.known)
    return setting_aside.without_starter_code(batch, settings) if batch.is_class else batch


def _copies(
    files: Sequence[ScannedFile], batch: Batch, chosen: ModelChoice, settings: Settings, exhibits: bool
) -> Copies:
    base = union([]) if chosen.model else read_base_code((), Learner.LINEAR, settings).runs
    known = judge_known(batch.known, settings)

    def work() -> Copies:
        from np_core.scanning.copies import find_copies  # which waits for SciPy

        return find_copies(files, chosen.model, base, known, settings.min_share)

    prints = [(file.result, file.content, file.wording, file.landmarks) for file in (*files, *known)]
    key = content_digest(("copies", prints, len(known), chosen.identity, base, settings.min_share))
    copies = cached_results().remembered(key, Copies, work)
    if not exhibits:
        return copies
    from np_core.scanning.copy_exhibits import copy_exhibits  # only a page needs it

    return copies._replace(exhibits=copy_exhibits(copies.found, files, batch.known, chosen, base, settings))


def _limits(model: Model, batch: Batch) -> tuple[str, ...]:
    """What this model cannot do for a claim."""
    from np_core.scanning.submissions import seeks_passages  # only for claims

    card = model.card
    again = "A new model with the default learner and forms can."
    limits = {
        _CANNOT_ACCUSE: not card.answer.mismatch_below,
        f"This model cannot mark pasted passages. {again}": batch.is_class and not seeks_passages(model),
        "This model keeps nothing of the past work, so copies of that are not looked for. One trained "
        f"again does, up to {MOST_FILES:,} files.": batch.is_class and (card.is_stale or not model.past_work),
    }
    return tuple(limit for limit, applies in reversed(limits.items()) if applies)


def _wanted(request: Request, chosen: ModelChoice, settings: Settings, landmarks: bool) -> Wanted:
    """Where the model was learned for this check, it asks what learning asked, and finds that done."""
    card = chosen.model.card if chosen.model else None
    is_learned = card is not None and not request.model and bool(settings.mine or not settings.model)
    return replace(
        card.wanted if card else Wanted(),
        texts=(shown_form(card.verdict if card else None),) if request.exhibits else (),
        findings=True,
        functions=request.functions,
        habits=is_learned,
        template=is_learned,
        landmarks=landmarks or (is_learned and bool(chosen.model and chosen.model.past_work)),
    )


def _to_attack(files: Sequence[ScannedFile], batch: Batch, request: Request, seed: int) -> Sequence[int]:
    if request.sample is None:
        return range(len(batch.sources))
    named = [place for place, file in enumerate(files) if file.result.author and not file.judged_as]
    return sorted(random.Random(seed).sample(named, min(request.sample, len(named))))


def _held_out(card: ModelCard) -> HeldOutAccuracy:
    accuracy = {form: view.accuracy for form, view in card.views.items()}
    return HeldOutAccuracy(card.authors, accuracy, card.answer.confusion)
