"""`scan` and `robustness` in one pass: select, label, get a model, analyse, judge, attack, report."""

import hashlib
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.analyser import (
    Analysis,
    AnalysisTask,
    Source,
    Wanted,
    analyse,
    analysis_tasks,
    lasts,
    run_analyses,
)
from np_core.analysis.selection import Selection, project_path, select
from np_core.analysis.settings import Settings
from np_core.attacks.imitated import Imitated, read_imitated
from np_core.attacks.modes import Mode, chosen_mode
from np_core.exposure.viewer import Viewer, check_ignored, find_viewer
from np_core.model.model import Model, ModelCard
from np_core.rewrite.forms import Form, chosen_forms
from np_core.scanning.judging import judge, pooled, ranked
from np_core.scanning.owners import Ownership, find_owners
from np_core.scanning.report import (
    Command,
    Effort,
    HeldOutAccuracy,
    Report,
    ScannedFile,
    Thresholds,
    shown_form,
)
from np_core.scanning.results import Robustness, Scan, summarize
from np_core.scanning.robustness import aims_of, with_attacks
from np_core.system.cache import digest
from np_core.system.progress import Progress
from np_core.system.store import cached_results
from np_core.system.workers import shared_workers
from np_core.training.model_source import ModelChoice, model_for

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
    model: Model | None = None  # in place of the one that the settings lead to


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
    request = Request(Command.SCAN, select(paths), functions=functions, model=model)
    return make_report(request, settings or Settings(), progress).as_scan()


def robustness(
    paths: Iterable[Path | str] | Path | str = ".",
    *,
    model: Model | None = None,
    mode: Mode | str = Mode.WIDE,
    budget: int = 200,
    time_limit: float | None = None,
    form: Form | str | None = None,
    imitate: Path | str | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Robustness:
    """Try to take each file away from the author that it points to. A model is found as for `scan`.

    With `form`, only that view is attacked. In `forge` mode, `imitate` holds the target's files.
    """
    effort = Effort(
        chosen_mode(mode),
        budget,
        time_limit,
        chosen_forms(form)[0] if form else None,
        Path(imitate) if imitate else None,
    )
    request = Request(Command.ROBUSTNESS, select(paths), effort, model=model)
    return make_report(request, settings or Settings(), progress).as_robustness()


def make_report(request: Request, settings: Settings, progress: Progress | None) -> Report:
    check_ignored(settings)
    selection, is_scan = request.selection, request.command is Command.SCAN
    chosen = model_for(selection, settings, progress, request.model)
    model, card = chosen.model, chosen.model.card if chosen.model else None
    effort = request.effort
    aims = aims_of(card, effort) if card and effort else ()
    imitated = read_imitated(effort.mode, effort.imitate, model, settings) if effort else Imitated()
    is_checked = is_scan and (not selection.for_hook or settings.max_mismatches is not None)
    has_owners = (is_checked or request.everyone) and bool(request.model or not settings.mine)
    everyone = find_owners(selection, chosen, settings, progress) if has_owners else {}
    owners = [everyone.get(it.path, Ownership()) if is_checked else Ownership() for it in selection.sources]
    sources = [replace(it, writers=own.writers) for it, own in zip(selection.sources, owners, strict=True)]
    viewer = find_viewer(selection.named[0], model, settings)
    with shared_workers(max(min(settings.workers, len(sources) * (len(Form) if request.effort else 1)), 1)):
        tasks = analysis_tasks(sources, _wanted(request, card, settings), settings)
        files = ranked(_judged(tasks, owners, chosen, viewer, settings, progress))
        if model and request.effort:
            targets = {n: (selection.sources[n], files[n]) for n in _to_attack(files, request, settings.seed)}
            attacked = with_attacks(targets, model, request.effort, imitated, settings, progress)
            files = tuple(attacked.get(place, file) for place, file in enumerate(files))
    claims = pooled(files, card) if card else ()
    people = [*chosen.people, *(claim.claimed for claim in claims), *viewer.names]
    people += [it.claimed for file in files for it in file.result.functions if it.claimed]
    people += [it.owner for it in everyone.values() if it.owner]
    warnings = (*selection.warnings, *chosen.warnings, *imitated.warnings)
    warnings += (viewer.note,) if viewer.note and settings.author else ()
    if is_checked and everyone and card and not card.answer.mismatch_below:
        warnings += (_CANNOT_ACCUSE,)
    return Report(
        request.command,
        summarize(card) if card else None,
        _held_out(card) if card else None,
        files,
        claims,
        request.effort,
        Thresholds(settings.max_mismatches, settings.max_exposure)
        if is_scan
        else Thresholds(min_robust=settings.min_robust),
        warnings,
        tuple(dict.fromkeys(people)),
        aims,
        for_hook=selection.for_hook,
        lists_functions=request.functions or (len(files) == 1 and not selection.for_hook),
        secret=hashlib.sha256(model.fingerprints.sketches.tobytes()).digest() if model else b"",
    )


def _wanted(request: Request, card: ModelCard | None, settings: Settings) -> Wanted:
    """Where the model was learned for this check, it asks what learning asked, and finds that done."""
    is_learned = card is not None and not request.model and bool(settings.mine or not settings.model)
    return replace(
        card.wanted if card else Wanted(),
        texts=(shown_form(card.verdict if card else None),) * request.exhibits,
        findings=True,
        functions=request.functions,
        habits=is_learned,
        template=is_learned,
    )


def _judged(
    tasks: Sequence[AnalysisTask],
    owners: Sequence[Ownership],
    chosen: ModelChoice,
    viewer: Viewer,
    settings: Settings,
    progress: Progress | None,
) -> list[ScannedFile]:
    """A file that was judged before is not even analysed."""

    has_limit = chosen.model is not None and settings.max_exposure is not None

    def work(numbers: list[int]) -> Iterator[ScannedFile]:
        earlier = _committed_versions({n: tasks[n] for n in numbers}, settings) if has_limit else {}
        analyses = run_analyses([tasks[number] for number in numbers], settings, progress)
        for number, analysis in zip(numbers, analyses, strict=True):
            source, owner = tasks[number].source, owners[number].owner
            file = judge(source, analysis, chosen.model, owner, viewer, earlier.get(number))
            yield replace(file, findings=())  # they would be most of what is kept

    asked = chosen.identity, replace(viewer, ignore=frozenset()), sorted(viewer.ignore)
    keys = [
        task.key
        and digest(
            task.key,
            task.source.path,
            project_path(task.source.path),
            own.owner,
            asked,
            task.source.committed,
            has_limit,
        )
        for task, own in zip(tasks, owners, strict=True)
    ]
    store = cached_results()
    return [*store.completed(keys, ScannedFile, work, lambda it: lasts(it.result.status, it.result.reason))]


def _committed_versions(tasks: Mapping[int, AnalysisTask], settings: Settings) -> dict[int, Analysis]:
    sources = {
        n: Source(it.source.path, it.source.committed) for n, it in tasks.items() if it.source.committed
    }
    wanted = replace(next(iter(tasks.values())).wanted, texts=(), functions=False) if sources else Wanted()
    return dict(zip(sources, analyse([*sources.values()], wanted, settings), strict=True))


def _to_attack(files: Sequence[ScannedFile], request: Request, seed: int) -> Sequence[int]:
    if request.sample is None:
        return range(len(files))
    named = [place for place, file in enumerate(files) if file.result.author is not None]
    return sorted(random.Random(seed).sample(named, min(request.sample, len(named))))


def _held_out(card: ModelCard) -> HeldOutAccuracy:
    accuracy = {form: view.accuracy for form, view in card.views.items()}
    return HeldOutAccuracy(card.authors, accuracy, card.answer.confusion)
