"""A buffer's state as diagnostics, hovers and code lenses."""

import re

from lsprotocol import types

from np_core.analysis.analyser import NO_CODE, Status
from np_core.exposure.findings import Depth, LocatedFinding
from np_core.habits.catalog import HABITS
from np_core.habits.comments import IDENTITY
from np_core.reporting import words
from np_core.system.text import printable
from np_lsp.buffer_state import BufferState
from np_lsp.buffers import Snapshot

SOURCE = "np"
SHOW_NORMAL_FORM, ATTACK, TRAIN, HIDE = "np.showNormalForm", "np.attack", "np.train", "np.hide"

_DEPTHS = {
    Depth.SURFACE: "Surface habit: normalization erases it.",
    Depth.DEEP: "Deep habit: a normalizing model still sees it.",
}
_CANDIDATES = 3
_TOP = types.Range(types.Position(0, 0), types.Position(0, 0))


def inert(text: str) -> str:
    """Some editors make links and icons of `](` and `$(` even in plain messages."""
    return re.sub(r"(?<=[\]$])\(", " (", printable(text))


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#&|~$@!:]", r"\\\g<0>", inert(text))


def percent(share: float) -> str:
    """Rounding must not turn evidence into certainty."""
    return f"{min(share, 0.99):.0%}"


def diagnostics(state: BufferState) -> list[types.Diagnostic]:
    return [diagnostic(shown, state.snapshot) for shown in state.scanned.findings]


def diagnostic(shown: LocatedFinding, snapshot: Snapshot) -> types.Diagnostic:
    finding, levels = shown.finding, types.DiagnosticSeverity
    return types.Diagnostic(
        range=snapshot.range_of(shown.sighting.spans[0]),
        message=f"{inert(finding.message)} ({finding.depth})",
        severity=levels.Warning if finding.rule == IDENTITY.id else levels.Information,
        code=finding.rule,
        source=SOURCE,
    )


def shown_at(state: BufferState, wanted: types.Range) -> dict[int, types.Range]:
    """By number, the findings that have any of their places in a range."""
    found = {}
    for number, shown in enumerate(state.scanned.findings):
        for place in map(state.snapshot.range_of, shown.sighting.spans):
            if place.start <= wanted.end and wanted.start <= place.end:
                found[number] = place
                break
    return found


def hover(state: BufferState, position: types.Position, in_markdown: bool) -> types.Hover | None:
    found = shown_at(state, types.Range(position, position))
    if not found:
        return None
    written = _escaped if in_markdown else inert
    sections = []
    for number in found:
        finding, habit = (
            state.scanned.findings[number].finding,
            HABITS[state.scanned.findings[number].finding.rule],
        )
        places = f" It shows in {finding.places} places." * (finding.places > 1)
        paragraphs = [
            f"{finding.evidence[0].upper()}{finding.evidence[1:]}.{places}",
            f"{_DEPTHS[finding.depth]} {habit.advice}",
            *([f"Fix ({finding.fix}): {habit.remedy.description}."] if habit.remedy and finding.fix else []),
        ]
        title = f"**{written(finding.habit)}** `{finding.rule}`" if in_markdown else written(finding.habit)
        sections.append("\n\n".join([title, *map(written, paragraphs)]))
    result = state.scanned.result
    if exposure := result.exposure:
        whom = "you" if exposure.is_user else exposure.author
        summary = f"This file's exposure toward {whom} is {min(exposure.score, 99):.0f} of 100."
        seen = " It was trained on, so it is scored by a model that never saw it." * result.seen_in_training
        sections.append(written(f"{summary}{seen} {exposure.note or ''}".strip()))
        sections[-1] = "\n\n".join([sections[-1], *map(written, words.grounds(result))])
    kind = types.MarkupKind.Markdown if in_markdown else types.MarkupKind.PlainText
    text = ("\n\n---\n\n" if in_markdown else "\n\n").join(sections)
    return types.Hover(types.MarkupContent(kind, text), next(iter(found.values())))


def lenses(state: BufferState) -> list[types.CodeLens]:
    analysis, result, exposure = state.analysis, state.scanned.result, state.scanned.result.exposure
    if analysis.reason == NO_CODE or not state.snapshot.text.strip():
        return []
    if analysis.status is Status.SKIPPED:
        entries = [(f"Not analysed: {analysis.reason}", SHOW_NORMAL_FORM)]
    elif exposure is None and state.question.model:
        entries = [
            ("No exposure: the model has no other file of this author to link it to", SHOW_NORMAL_FORM)
        ]
    elif exposure is None:
        entries = [("No model: habits are compared with the bundled crowd's. Train on this workspace", TRAIN)]
    else:
        best = [
            it
            for rank, it in enumerate(result.candidates[:_CANDIDATES])
            if not rank or it.probability >= 0.01
        ]
        authors = ", ".join(f"{found.author} {percent(found.probability)}" for found in best)
        marks = f", by its {result.rests_on}" * bool(result.rests_on)
        marks += " (from code with errors)" * (analysis.status is Status.PARTIAL)
        marks += " (possibly disguised)" * result.possibly_disguised
        whom = (
            "you"
            if exposure.is_user
            else exposure.author + " (you are not in the model)" * bool(exposure.note)
        )
        entries = [
            (
                ("Points to " if result.author else "Author unknown; nearest: ") + authors + marks,
                SHOW_NORMAL_FORM,
            ),
            (f"Exposure {min(exposure.score, 99):.0f} toward {whom}", SHOW_NORMAL_FORM),
            ("Attack", ATTACK),
        ]
        if result.shortlist is not None:
            entries.insert(1, (f"Structure fits {words.shortlist(result.shortlist, 2)}", SHOW_NORMAL_FORM))
    uri = state.snapshot.uri
    return [
        types.CodeLens(_TOP, types.Command(inert(title), command, arguments=[uri]))
        for title, command in entries
    ]
