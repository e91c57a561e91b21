"""Says who wrote each file, and whether that fits who is supposed to have written it."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from np_core.analysis.analyser import Analysis, Source, Status
from np_core.analysis.selection import project_path
from np_core.corpus.samples import MAY_BE_THEIR_WORK
from np_core.exposure.findings import DRIFT, Assessment, LocatedFinding
from np_core.exposure.viewer import Viewer, may_be_exposed
from np_core.model.model import Model, ModelCard, Prediction, Scored
from np_core.model.verdicts import answer, basis, may_be_judged, shortlist, verdicts
from np_core.rewrite.forms import Form
from np_core.scanning.claims import (
    Check,
    Claim,
    Evidence,
    check_of,
    most_doubtful_first,
    pool,
    stated_probability,
    unchecked,
)
from np_core.scanning.exhibits import Clue, Exhibit
from np_core.scanning.function_verdicts import judge_functions
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import DISGUISED_NOTE, OLD_EXPOSURE_NOTE, ONLY_FILE_NOTE, FileResult
from np_core.system.diffs import ChangedLines
from np_core.system.text import decode, encode

NO_MODEL = "there is no past work to check against"
NO_PAST_WORK = "there is no past work under this name"

_OTHER_LANGUAGE = "the claimed author's past work is in another language"
_TOO_SHORT = "too little code to judge"
_UNREAD_WORK = "code that may be their real work lies among the files that were skipped"
_SEEN_NOTE = "the model had learned it or a close copy, which was set aside so that it cannot match itself"


def judge(
    source: Source,
    analysis: Analysis,
    model: Model | None,
    claimed: str | None = None,
    viewer: Viewer | None = None,
    earlier: Analysis | None = None,
    scored: Scored | None = None,
) -> ScannedFile:
    """The one judgement of a file, for the commands and the server alike.

    `earlier` is the analysis of `source.committed`. `scored` has the file's scores, if they are known.
    """
    viewer = (viewer or Viewer()).looking_at(source.path)
    prediction = None
    if model and analysis.status is not Status.SKIPPED:
        prediction = model.weigh(analysis, scored or model.scored(analysis))
    assessment = Assessment(analysis, model, prediction, viewer) if analysis.survey else None
    text = analysis.survey.text if analysis.survey else decode(source.content or b"", "replace")
    lines = None if source.committed is None else ChangedLines(decode(source.committed), text)
    shown = assessment.strongest(lines) if assessment else []
    result = FileResult(
        source.shown.as_posix(),
        analysis.overall_status,
        analysis.overall_reason,
        claimed=claimed,
        check=None if claimed is None else Check.INCONCLUSIVE,
        findings=tuple(found.finding for found in shown),
    )
    content = hashlib.sha256(encode(text)).hexdigest()[:16]
    file = ScannedFile(result, source.shown, project_path(source.shown), content, tuple(shown), prediction)
    if analysis.texts:
        # A reader of the report is shown what points to the best candidate, whoever ran the command.
        reader = replace(viewer, author=None, names=())
        clues = Assessment(analysis, model, prediction, reader).strongest(lines) if viewer.author else shown
        file = replace(file, exhibit=_exhibit(text, analysis, clues))
    if model is None or prediction is None:
        return file
    card = model.card
    best = answer(card, prediction, analysis)
    by_strict = prediction.probabilities.get(Form.STRICT) if may_be_judged(prediction, analysis) else None
    evidence = None if claimed is None else Evidence.of(claimed, card, prediction, analysis)
    is_old = bool(
        assessment and earlier and _was_as_exposed(assessment, shown, earlier, model, prediction, viewer)
    )
    is_faced = may_be_exposed(model, prediction, analysis, viewer)
    notes = {
        OLD_EXPOSURE_NOTE: is_old,
        _SEEN_NOTE: prediction.seen_in_training,
        DISGUISED_NOTE: prediction.possibly_disguised,
        _TOO_SHORT: not prediction.has_enough_code,
        "the claimed author is not in the model": claimed is not None and claimed not in card.authors,
        _OTHER_LANGUAGE: claimed in card.authors and not card.has_seen(str(claimed), analysis.language),
        ONLY_FILE_NOTE: is_faced and assessment is not None and assessment.exposure is None,
    }
    result = replace(
        result,
        author=best.author,
        candidates=best.candidates,
        views=verdicts(card, prediction, analysis),
        seen_in_training=prediction.seen_in_training,
        possibly_disguised=prediction.possibly_disguised,
        check=None if claimed is None else check_of(evidence, card),
        notes=tuple(note for note, applies in notes.items() if applies),
        exposure=assessment.exposure if assessment else None,
        claimed_probability=stated_probability(evidence),
        rests_on=basis(card, best.author, by_strict),
        shortlist=shortlist(card, by_strict),
        cohort=prediction.cohort,
        functions=judge_functions(analysis, model, prediction),
    )
    return replace(file, result=result, evidence=evidence)


def _was_as_exposed(
    now: Assessment,
    shown: Sequence[LocatedFinding],
    earlier: Analysis,
    model: Model,
    prediction: Prediction,
    viewer: Viewer,
) -> bool:
    """A score near 100 cannot rise, so a habit that shows more often than before counts too."""
    if now.exposure is None or earlier.survey is None:
        return False
    toward = replace(viewer, author=now.exposure.author)
    before = Assessment(earlier, model, model.predict(earlier, prediction.scorer), toward)
    has_more = any(
        now.places_of(finding.sighting.key) > before.places_of(finding.sighting.key) for finding in shown
    )
    return (
        before.exposure is not None and now.exposure.score <= before.exposure.score + DRIFT and not has_more
    )


def _exhibit(text: str, analysis: Analysis, findings: Sequence[LocatedFinding]) -> Exhibit:
    (normal_form,) = analysis.texts.values()
    return Exhibit(
        text, tuple(Clue(finding.finding, finding.sighting.spans) for finding in findings), normal_form
    )


def ranked(files: Sequence[ScannedFile]) -> tuple[ScannedFile, ...]:
    """The files of one program share a rank."""
    mismatches = sorted(
        (file.evidence.own, place, file.judged_as or place)
        for place, file in enumerate(files)
        if file.evidence and file.result.check is Check.MISMATCH
    )
    ranks = {unit: rank for rank, unit in enumerate(dict.fromkeys(unit for *_, unit in mismatches), 1)}
    return tuple(
        replace(file, result=replace(file.result, rank=ranks.get(file.judged_as or place)))
        for place, file in enumerate(files)
    )


def pooled(files: Sequence[ScannedFile], card: ModelCard | None) -> tuple[Claim, ...]:
    by_person = defaultdict(list)
    for file in files:
        if file.result.claimed is not None:
            by_person[file.result.claimed].append(file)
    claims = (_claim(person, own, card) for person, own in by_person.items())
    return tuple(sorted(claims, key=most_doubtful_first))


def _claim(person: str, files: Sequence[ScannedFile], card: ModelCard | None) -> Claim:
    results = [file.result for file in files]
    if card is None or not any(file.evidence for file in files):
        return unchecked(person, len(files), _why_unchecked(person, results, card))
    claim = pool(person, [file.evidence for file in files], card)
    if claim.check is Check.CONSISTENT and _may_hide_work(results):
        return replace(claim, check=Check.INCONCLUSIVE, reason=_UNREAD_WORK)
    return claim


def _may_hide_work(files: Sequence[FileResult]) -> bool:
    return any(file.reason and file.reason.endswith(MAY_BE_THEIR_WORK) for file in files)


def _lack_the_verdict(files: Sequence[FileResult], card: ModelCard) -> bool:
    return not card.joint and all(card.verdict not in file.views for file in files)


def _why_unchecked(person: str, files: Sequence[FileResult], card: ModelCard | None) -> str:
    if all(file.status is Status.SKIPPED for file in files):
        return f"nothing could be read ({PurePosixPath(files[0].path).name}: {files[0].reason})"
    reasons = {
        NO_MODEL: card is None,
        NO_PAST_WORK: card and person not in card.authors,
        "the view that the model goes by is missing": card and _lack_the_verdict(files, card),
        "the model does no better than guessing": card and card.is_no_better_than_guessing,
        "their past work is in another language": any(_OTHER_LANGUAGE in file.notes for file in files),
        "this is their only known code": any(
            file.seen_in_training and _TOO_SHORT not in file.notes for file in files
        ),
        _UNREAD_WORK: _may_hide_work(files),
        "there is too little code of their own": all(
            _TOO_SHORT in file.notes or not file.candidates for file in files
        ),
        "the standard library's headers cannot be read; see np-cli doctor": True,
    }
    return next(reason for reason, applies in reasons.items() if applies)
