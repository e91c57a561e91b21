"""The parts of the explaining page that lead to lines: what the number comes from, and what is marked."""

from collections.abc import Iterator

from np_core.exposure.findings import Exposure
from np_core.exposure.reasons import KnownLine
from np_core.reporting import exposure_words
from np_core.system.git import enclosing_top
from np_core.system.text import position
from np_lsp.buffer_state import BufferState
from np_lsp.carrying import line_now
from np_lsp.command_names import EditorCommand, Naming
from np_lsp.wording.blocks import Block, Heading, Hyperlink, ListItem, QuotedPair
from np_lsp.wording.findings import HIGH_EXPOSURE, marked_places

_LONGEST_QUOTE = 120  # characters


def reasons(state: BufferState, exposure: Exposure) -> Iterator[Block]:
    if not exposure.reasons:
        if exposure.score >= HIGH_EXPOSURE:
            yield "With this model the number cannot be split into layout, names, comments and structure."
        return
    yield Heading("Where it comes from")
    for reason in exposure.reasons:
        if round(reason.points) < 1:
            continue
        yield Heading(exposure_words.reason_title(reason), 2)
        entries = []
        for telling in reason.lines:
            if line := line_now(state, telling.line):
                known = _known_line(state, telling.known) if telling.known else None
                entries.append(QuotedPair(_own_line(state, line), known))
        yield entries or "No single line can be shown for it."
        yield exposure_words.advice(reason)


def marks(state: BufferState, named: Naming) -> Iterator[Block]:
    """They are listed even where they are switched off, since the user has asked for this page."""
    yield Heading("Findings")
    text = state.snapshot.analysed_text
    entries = [
        ListItem(f"{shown.finding.message}.", _own_line(state, position(text, start)[0]))
        for shown in state.scanned.findings
        for start, _ in marked_places(shown)
    ]
    if not entries:
        yield "No rare habit, name or address was found in this file."
        return
    yield entries
    if state.question.setup.switches.findings:
        yield (
            "Dots in the code mark rare habits, and a warning marks a name or an address. Hover over one "
            "to see why. The light bulb there can fix it or ignore it."
        )
    else:
        yield f"They are not marked in the code until you run {named(EditorCommand.TOGGLE_FINDINGS)}."


def _own_line(state: BufferState, line: int) -> Hyperlink:
    code = state.snapshot.lines[line - 1].removeprefix("\ufeff").strip()
    return Hyperlink(f"Line {line}", state.snapshot.uri, line, code[:_LONGEST_QUOTE])


def _known_line(state: BufferState, known: KnownLine) -> Hyperlink:
    settings = state.question.setup.settings
    source = next(iter(settings.model_sources), None) or enclosing_top(state.snapshot.path.parent.resolve())
    uri = None
    if source:
        file = (source if source.is_dir() else source.parent) / known.path
        uri = file.absolute().as_uri() if file.is_file() else None
    return Hyperlink(f"{known.path}:{known.line}", uri, known.line, known.text.strip())
