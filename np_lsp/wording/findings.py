"""A buffer's findings as diagnostics and hovers."""

import re
from collections.abc import Iterator

from lsprotocol import types

from np_core.exposure.findings import Depth, Exposure, Finding, LocatedFinding
from np_core.habits.catalog import HABITS
from np_core.habits.comments import IDENTITY
from np_core.reporting import words
from np_core.reporting.exposure_words import mark_message
from np_lsp.buffer_state import BufferState
from np_lsp.buffers import Snapshot
from np_lsp.carrying import line_now
from np_lsp.command_names import EditorCommand, Naming
from np_lsp.markup import escaped, inert

SOURCE = "np"
HIGH_EXPOSURE = 50  # from here on, a number must not stand without a reason

_DEPTHS = {
    Depth.SURFACE: "A tool that evens out layout, macros and spellings no longer sees it.",
    Depth.DEEP: "It still shows when a tool has evened out layout, macros and spellings.",
}


def diagnostics(state: BufferState | None) -> list[types.Diagnostic]:
    if state is None:
        return []
    found = [
        diagnostic(shown, state.snapshot, span) for shown in state.marked for span in marked_places(shown)
    ]
    return [*found, *_telling_lines(state)]


def _telling_lines(state: BufferState) -> Iterator[types.Diagnostic]:
    """A high exposure that no rare habit explains is marked at each channel's strongest line."""
    setup = state.question.setup
    exposure = state.scanned.result.exposure
    if not (setup.switches.findings and setup.settings.max_findings):
        return
    if exposure is None or exposure.score < HIGH_EXPOSURE:
        return
    if any(shown.finding.rule != IDENTITY.id for shown in state.marked):
        return
    for reason in exposure.reasons:
        if reason.lines and (line := line_now(state, reason.lines[0].line)):
            yield types.Diagnostic(
                range=state.snapshot.range_of_line(line),
                message=inert(mark_message(reason, reason.lines[0])),
                severity=types.DiagnosticSeverity.Hint,
                code="exposure",
                source=SOURCE,
            )


def marked_places(shown: LocatedFinding) -> tuple[tuple[int, int], ...]:
    """A habit is marked once. Each name or address needs action."""
    return shown.sighting.spans[: None if shown.finding.rule == IDENTITY.id else 1]


def diagnostic(shown: LocatedFinding, snapshot: Snapshot, span: tuple[int, int]) -> types.Diagnostic:
    """Editors keep hints out of their lists of problems."""
    finding = shown.finding
    levels = types.DiagnosticSeverity
    is_identity = finding.rule == IDENTITY.id
    why = "It can tell who wrote this file" if is_identity else "A rare habit can give its writer away"
    return types.Diagnostic(
        range=snapshot.range_of(span),
        message=f"{inert(finding.message)}. {why}.",
        severity=levels.Warning if is_identity else levels.Hint,
        code=finding.rule,
        source=SOURCE,
    )


def shown_at(state: BufferState, wanted: types.Range) -> list[tuple[LocatedFinding, tuple[int, int]]]:
    """The findings that have any of their places in a range, each with the first such place."""
    found = []
    for shown in state.marked:
        for span in shown.sighting.spans:
            place = state.snapshot.range_of(span)
            if place.start <= wanted.end and wanted.start <= place.end:
                found.append((shown, span))
                break
    return found


def hover(
    state: BufferState, position: types.Position, in_markdown: bool, is_merged: bool, named: Naming
) -> types.Hover | None:
    """`is_merged` says that the editor shows a diagnostic's message in the same box."""
    if not (found := shown_at(state, types.Range(position, position))):
        return None
    written = escaped if in_markdown else inert
    sections = []
    for shown, span in found:
        finding = shown.finding
        paragraphs = [*map(written, _advice(finding, state.scanned.result.exposure, named))]
        if not (is_merged and span in marked_places(shown)):
            title = f"**{written(finding.habit)}**" if in_markdown else written(finding.habit)
            paragraphs[:0] = title, written(f"{finding.evidence[0].upper()}{finding.evidence[1:]}.")
        sections.append("\n\n".join(paragraphs))
    kind = types.MarkupKind.Markdown if in_markdown else types.MarkupKind.PlainText
    text = ("\n\n---\n\n" if in_markdown else "\n\n").join(sections)
    return types.Hover(types.MarkupContent(kind, text), state.snapshot.range_of(found[0][1]))


def whom(exposure: Exposure) -> str:
    return "you" if exposure.is_user else exposure.author


def in_editor_terms(advice: str, named: Naming) -> str:
    """A habit's advice is written for the terminal, where hiding is a flag."""
    hide = named(EditorCommand.HIDE)
    advice = re.sub(r"np-cli fix (.*?) only with --hide", lambda found: f"Only {hide} {found[1]}", advice)
    return advice.replace("np-cli fix --hide", hide)


def _advice(finding: Finding, exposure: Exposure | None, named: Naming) -> Iterator[str]:
    advice = in_editor_terms(HABITS[finding.rule].advice, named)
    if finding.rule == IDENTITY.id:
        yield advice
        return
    places = f" This file has it in {finding.places} places." if finding.places > 1 else ""
    yield f"{advice} {_DEPTHS[finding.depth]}{places}"
    if exposure and finding.points is not None:
        yield (
            f"The points are its part of this file's exposure, {words.score(exposure.score)} of 100: how "
            f"strongly the style points to {whom(exposure)}."
        )
