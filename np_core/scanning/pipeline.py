"""Does the work that a report needs."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from np_core.analysis.analyser import Source, read_source
from np_core.analysis.selection import Selection, project_path
from np_core.analysis.settings import Settings
from np_core.exposure.findings import Assessment
from np_core.exposure.viewer import check_ignored
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.scanning.judging import Examination, Judged, examine
from np_core.scanning.owners import find_owners
from np_core.scanning.report import (
    Clue,
    Command,
    Entry,
    Exhibit,
    HeldOutAccuracy,
    Report,
    Thresholds,
    shown_form,
)
from np_core.scanning.robustness import Attacked, Effort, attack_files, outcomes_of, workers_for
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import decode, encode
from np_core.training.model_source import model_for


@dataclass(frozen=True)
class Request:
    command: Command
    selection: Selection
    effort: Effort | None = None
    sample: int | None = None  # how many files to attack, if not all
    exhibits: bool = False
    everyone: bool = False  # whether to look for the files' owners even where nothing checks them
    functions: bool = False  # of every file


def gather(request: Request, settings: Settings, progress: Progress | None) -> Report:
    check_ignored(settings)
    selection, is_scan = request.selection, request.command is Command.SCAN
    chosen = model_for(selection, settings, progress)
    model = chosen.model
    with_owners = is_scan and (not selection.for_hook or settings.max_mismatches is not None)
    texts = (shown_form(model.card.verdict if model else None),) * request.exhibits
    with workers_for(selection, settings):
        found = examine(
            selection,
            chosen,
            settings,
            progress,
            texts=texts,
            with_owners=with_owners,
            functions=request.functions,
        )
        attacks = _attacks(found, request, settings, progress)
    people = [*chosen.people, *(claim.claimed for claim in found.claims), *found.viewer.names]
    people += [it.claimed for file in found.files for it in file.result.functions if it.claimed]
    if request.everyone and not with_owners:
        people += [it.owner for it in find_owners(selection, chosen, settings, progress).values() if it.owner]
    return Report(
        request.command,
        found.summary,
        _held_out(model) if model else None,
        tuple(_entry(file, attacks.get(place, {}), found) for place, file in enumerate(found.files)),
        found.claims,
        request.effort,
        Thresholds(settings.max_mismatches, settings.max_exposure)
        if is_scan
        else Thresholds(min_robust=settings.min_robust),
        found.warnings,
        tuple(dict.fromkeys(people)),
        for_hook=selection.for_hook,
        lists_functions=request.functions or (len(found.files) == 1 and not selection.for_hook),
        secret=hashlib.sha256(model.fingerprints.sketches.tobytes()).digest() if model else b"",
    )


def _attacks(
    found: Examination, request: Request, settings: Settings, progress: Progress | None
) -> dict[int, dict[Form, Attacked]]:
    if request.effort is None:
        return {}
    places: Sequence[int] = range(len(found.files))
    if request.sample is not None:
        named = [place for place in places if found.files[place].result.author is not None]
        places = sorted(random.Random(settings.seed).sample(named, min(request.sample, len(named))))
    files = [found.files[place] for place in places]
    return dict(
        zip(places, attack_files(files, found.model, request.effort, settings, progress), strict=True)
    )


def _held_out(model: Model) -> HeldOutAccuracy:
    card = model.card
    accuracy = {form: view.accuracy for form, view in card.views.items()}
    return HeldOutAccuracy(card.authors, accuracy, card.views[card.verdict].confusion)


def _entry(file: Judged, attacks: Mapping[Form, Attacked], found: Examination) -> Entry:
    path, survey = file.source.path, file.analysis.survey
    text = survey.text if survey else _text_of(file.source)
    content = hashlib.sha256(encode(text)).hexdigest()[:16]
    exhibit = _exhibit(file, text, attacks, found) if file.analysis.texts else None
    return Entry(file.result, path, project_path(path), content, outcomes_of(attacks), exhibit)


def _text_of(source: Source) -> str:
    with suppress(Unanalysable):
        return decode(read_source(source.path) if source.content is None else source.content, "replace")
    return ""


def _exhibit(file: Judged, text: str, attacks: Mapping[Form, Attacked], found: Examination) -> Exhibit:
    shown = file.shown
    if found.viewer.author:
        reader = replace(found.viewer, author=None, names=())
        shown = Assessment(file.analysis, found.model, file.prediction, reader).strongest()
    # Where reprinting alone flipped it, the change is to the file as written.
    attacked = {
        form: attack.texts if attack.outcome.steps else (text, attack.texts[1])
        for form, attack in attacks.items()
        if attack.texts
    }
    (normal_form,) = file.analysis.texts.values()
    return Exhibit(text, tuple(Clue(it.finding, it.sighting.spans) for it in shown), normal_form, attacked)
