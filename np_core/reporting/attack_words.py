"""What became of an answer under attack, in the one vocabulary of all formats.

An answer is *still named*, *now unknown* or *now named as* someone else. Named or not, the author is
*still first* among the candidates, or *no longer first*.
"""

from collections import Counter
from collections.abc import Sequence

from np_core.attacks.report_parts import AnswerStatus, StepTaken
from np_core.reporting.words import percent, view_name
from np_core.rewrite.forms import Form
from np_core.scanning.report import Effort, Report, ScannedFile
from np_core.scanning.results import AttackStatus, FileResult, Tally, ViewOutcome
from np_core.system.text import counted

UPPER_BOUND = "A search gives only an upper bound on robustness: a longer one, or a person, may do better."
VIEWS = "The author's place in each view of the model, attacked by itself:"
REPRINTING = "Lay the file out anew, with its macros expanded and without its comments"

_LINK = (
    "Where no author is named, the attack is on the link from a file's new code to its committer: that code "
    "fits their earlier commits, and the project's, better than outsiders' code does."
)
_LOSSY = "may change what the program does"
_MOVES_IN_A_SENTENCE = 2
_STATUSES = {
    AnswerStatus.NAMED: "still named",
    AnswerStatus.UNKNOWN: "now unknown",
    AnswerStatus.OTHER: "now named as someone else",
    AnswerStatus.UNTESTED: "untested",
}
_PLACES = {
    AttackStatus.HELD: "still first",
    AttackStatus.FLIPPED: "no longer first",
    AttackStatus.UNTESTED: "untested",
}


def status(outcome: AnswerStatus) -> str:
    return _STATUSES[outcome]


def place(attack: ViewOutcome) -> str:
    """Where the author now stands among the candidates."""
    return _PLACES[attack.result]


def outcome(attack: ViewOutcome) -> str:
    """What `scan` answers after the attack."""
    if attack.outcome is AnswerStatus.UNTESTED:
        return f"untested: {attack.reason}"
    if attack.linked_to:
        state = "still" if attack.result is AttackStatus.HELD else "no longer"
        return f"its new code is {state} linked to {attack.linked_to}'s earlier commits"
    marked = ", marked as possibly disguised" if attack.possibly_disguised else ""
    best = f"{attack.best.author} {percent(attack.best.probability)}" if attack.best else "no one"
    if attack.outcome is AnswerStatus.UNKNOWN:
        return f"now unknown (nearest: {best}){marked}"
    if attack.outcome is AnswerStatus.NAMED:
        return f"still named {best}{marked}"
    return f"now named as {best}{marked}"


def result(attack: ViewOutcome) -> str:
    """The author's place, and what it took. Someone who would not be named is left out."""
    if attack.result is AttackStatus.UNTESTED:
        return f"untested: {attack.reason}"
    if attack.result is AttackStatus.FLIPPED:
        rival = f", behind {attack.named}," if attack.named else ""
        return f"{place(attack)}{rival} after {edit_size(attack.steps)}"
    if not attack.queries:
        return f"{place(attack)}; this view undoes the moves, so it was not searched"
    return f"{place(attack)} after {attack.queries:,} queries"


def edit_size(steps: Sequence[StepTaken]) -> str:
    return f"a new layout and {counted(len(steps), 'move')}" if steps else "a new layout alone"


def moves(steps: Sequence[StepTaken]) -> list[str]:
    """Each kind of move once, in the order in which they were first played."""
    lines = []
    for step, count in Counter(steps).items():
        remarks = []
        if count > 1:
            remarks.append(f"{count} times")
        if step.template:
            remarks.append(f"from {step.template}")
        if step.lossy:
            remarks.append(_LOSSY)
        lines.append(f"{step.description} ({'; '.join(remarks)})" if remarks else step.description)
    return lines


def edit_heading(file: FileResult, attack: ViewOutcome) -> str:
    return f"{file.path}: {_answer(file, attack)} The shortest edit found:"


def attack_sentence(file: FileResult, attack: ViewOutcome) -> str:
    """For a format that has one line for a file."""
    answer = _answer(file, attack)
    size = f"It took {edit_size(attack.steps)}"
    if not attack.steps:
        return f"{answer} {size}."
    played = [move[0].lower() + move[1:] for move in moves(attack.steps)]
    shown = "; ".join(played[:_MOVES_IN_A_SENTENCE])
    if len(played) <= _MOVES_IN_A_SENTENCE:
        return f"{answer} {size}: {shown}."
    warning = f" The edit {_LOSSY}." if any(step.lossy for step in attack.steps) else ""
    return f"{answer} {size}, such as: {shown}.{warning}"


def _answer(file: FileResult, attack: ViewOutcome) -> str:
    if attack.linked_to:
        return f"Under attack, {outcome(attack)}."
    return f"Under attack, {file.author}'s file is {outcome(attack)}, and {file.author} is {place(attack)}."


def changed_answers(report: Report) -> list[tuple[ScannedFile, ViewOutcome]]:
    """The files whose answer an attack changed, the worst first."""
    attacks = ((entry, report.verdict_attack(entry)) for entry in report.by_urgency())
    return [(entry, attack) for entry, attack in attacks if attack and attack.is_changed]


def total(tally: Tally) -> str:
    if tally.robust is None:
        return "none tested"
    first = f"still first in {tally.held:,} of {counted(tally.held + tally.flipped, 'file')}"
    return f"{first}, {tally.untested:,} untested" if tally.untested else first


def view_totals(report: Report) -> list[str]:
    """For each view that was attacked beside the answer."""
    if report.model is None:
        return []
    views = [aim for aim in report.aims[1:] if isinstance(aim, Form)]
    return [f"{view_name(view, report.model)}: {total(report.tally_of(view))}" for view in views]


def effort(spent: Effort) -> str:
    seconds = f" or {spent.time_limit:g} seconds" if spent.time_limit else ""
    return f"Each attack had {spent.budget:,} queries{seconds}, in {spent.mode} mode. {UPPER_BOUND}"


def summary(report: Report) -> str:
    if report.model is None:
        return f"{counted(len(report.entries), 'file')} untested: there is no model."
    answers = f"Under attack: {outcomes(report)}."
    tally = report.tally_of(report.aims[0])
    tested = tally.held + tally.flipped
    links = _links(report)
    if len(links) == tested:
        return answers
    first = "first or linked" if links else "first"
    return f"{answers} The author is still {first} in {tally.held:,} of {counted(tested, 'tested file')}."


def outcomes(report: Report) -> str:
    links = _links(report)
    attacks = map(
        report.verdict_attack, (entry for entry in report.entries if entry.attacks or not report.model)
    )
    counts = Counter(attack.outcome if attack else AnswerStatus.UNTESTED for attack in attacks)
    counts.subtract(link.outcome for link in links)
    parts = [f"{counts[outcome]:,} {status(outcome)}" for outcome in AnswerStatus if counts[outcome]]
    if links:
        held = sum(link.result is AttackStatus.HELD for link in links)
        files = counted(len(links), "file")
        parts.insert(0, f"the new code stayed linked to its committer in {held:,} of {files}")
    return ", ".join(parts)


def footnotes(report: Report) -> list[str]:
    if report.model is None or report.effort is None:
        return []
    return [_LINK, effort(report.effort)] if _links(report) else [effort(report.effort)]


def _links(report: Report) -> list[ViewOutcome]:
    attacks = filter(None, map(report.verdict_attack, report.entries))
    return [attack for attack in attacks if attack.linked_to]
