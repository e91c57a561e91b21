"""A report as a table for a spreadsheet, with a row for each file."""

from collections import Counter
from collections.abc import Mapping

from np_cli.output.spreadsheet import table_of
from np_core.analysis.analyser import Status
from np_core.attacks.report_parts import AnswerStatus
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Claim
from np_core.scanning.report import Command, Report, ScannedFile
from np_core.scanning.results import AttackStatus, ViewOutcome

_SHARED = ("path", "status", "reason", "author", "best_candidate", "probability", "seen_in_training")
_COLUMNS = {
    Command.SCAN: (
        *_SHARED,
        *("possibly_disguised", "claimed", "check", "claimed_probability", "rank", "pooled_check"),
        *("exposure", "exposure_toward", "findings", "rests_on", "shortlist", "passages", "copies"),
    ),
    Command.ROBUSTNESS: (
        *_SHARED,
        *("outcome", "answer_after", "result", "untested_because", "after", "queries", "moves", *Form),
    ),
}


def render(report: Report) -> str:
    claims = {claim.claimed: claim for claim in report.claims}
    rows = [_values(report, entry, claims) for entry in report.by_urgency()]
    absent = (claim for claim in report.claims if not claim.files and report.is_class)
    rows += [
        {"status": Status.SKIPPED, "reason": claim.reason, "claimed": claim.claimed, "check": claim.check}
        for claim in absent
    ]
    return table_of(_COLUMNS[report.command], rows)


def _values(report: Report, entry: ScannedFile, claims: Mapping[str, Claim]) -> dict[str, object]:
    file = entry.result
    values: dict[str, object] = vars(file) | {"exposure": None, "outcome": AnswerStatus.UNTESTED}
    values |= {"result": AttackStatus.UNTESTED, "shortlist": "; ".join(file.shortlist or ())}
    values["findings"] = " ".join(dict.fromkeys(finding.rule for finding in file.findings))
    values["passages"] = " ".join(f"{passage.line}..{passage.end_line}" for passage in file.passages)
    pairs = (
        (copy.paths for copy in report.flagged_copies if file.path in copy.paths)
        if file.path in report.copied_paths
        else ()
    )
    values["copies"] = "; ".join(second if first == file.path else first for first, second in pairs)
    if file.candidates:
        values |= {"best_candidate": file.candidates[0].author, "probability": file.candidates[0].probability}
    if file.claimed is not None:
        values["pooled_check"] = claims[file.claimed].check
    if file.exposure:
        values |= {"exposure": file.exposure.score, "exposure_toward": file.exposure.author}
    if attack := report.verdict_attack(entry):
        values |= {"result": attack.result, "untested_because": attack.reason, "after": attack.after}
        values |= {"outcome": attack.outcome, "answer_after": attack.answer}
        values |= {"queries": attack.queries, "moves": _moves(attack) if attack.is_changed else None}
    return values | {form: attack.result for form, attack in entry.attacks.items()}


def _moves(attack: ViewOutcome) -> str:
    counts = Counter(step.move for step in attack.steps)
    named = [f"{move} ({count})" if count > 1 else move for move, count in counts.items()]
    return ", ".join(named) or "reprinting alone"
