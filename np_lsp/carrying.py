"""Code in mid-edit is mostly broken. Its last sound findings are carried along with the text."""

from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

from np_core.analysis.analyser import Analysis, Status
from np_core.cpp.lexer import ends_in_open_comment, lex
from np_core.exposure.findings import LocatedFinding
from np_core.habits.comments import IDENTITY
from np_lsp.buffer_state import BufferState
from np_lsp.buffers import Snapshot, changes_between, edited_length

_MOST_CHANGED = 0.5  # of the text; beyond that it is another file
_LONGEST_STATEMENT = 120  # characters
_LONGEST_DRAFT = 1500  # characters; an error that outlasts this much typing is there to stay


def fallback_for(snapshot: Snapshot, earlier: BufferState | None) -> Analysis | None:
    """That of a text which parsed and differs by at most a statement, so that an error is one half typed."""
    sound = earlier and earlier.sound
    if not sound or sound.analysis.status is not Status.OK:
        return None
    old = sound.snapshot.analysed_text
    text = snapshot.analysed_text
    most = min(_LONGEST_STATEMENT, _MOST_CHANGED * max(len(old), len(text)))
    return sound.analysis if edited_length(changes_between(old, text)) <= most else None


def carried(state: BufferState, earlier: BufferState | None, has_fallback: bool) -> BufferState:
    """The state as it is to be shown."""
    sound = earlier and earlier.sound
    text = state.snapshot.analysed_text
    if state.analysis.status is Status.OK:
        return state
    old = sound.snapshot.analysed_text if sound else ""
    moves = _Moves(old, text)
    is_half_typed = has_fallback and state.analysis.status is Status.PARTIAL
    is_draft = sound and state.own_errors > sound.own_errors and moves.size <= _LONGEST_DRAFT
    if not (is_half_typed or is_draft) and _is_balanced(text):
        return state  # it lacks a header, say, and will never parse
    if not (sound and sound.analysis.survey) or moves.size > _MOST_CHANGED * max(len(old), len(text)):
        return replace(state, is_broken=True)
    silencers = state.analysis.survey.silencers if state.analysis.survey else ()
    # Names and addresses are found in any text, and a new one must not wait.
    fresh = [finding for finding in state.scanned.findings if finding.finding.rule == IDENTITY.id]
    moved = (
        moves.finding(finding) for finding in sound.scanned.findings if finding.finding.rule != IDENTITY.id
    )
    kept = [
        finding
        for finding in moved
        if finding.sighting.spans
        and not any(silencer.covers(finding.finding.rule, finding.sighting.spans) for silencer in silencers)
    ]
    scanned = replace(sound.scanned, findings=(*fresh, *kept))
    return replace(state, scanned=scanned, is_broken=True, carried_from=sound)


def line_now(state: BufferState, line: int) -> int | None:
    """Where a line of the state's result lies in its text. It is None if that line has been edited."""
    if state.carried_from is None:
        return line
    old = state.carried_from.snapshot.lines
    for block in SequenceMatcher(None, old, state.snapshot.lines, autojunk=False).get_matching_blocks():
        if block.a < line <= block.a + block.size:
            return line - block.a + block.b
    return None


def _is_balanced(text: str) -> bool:
    tokens = lex(text)
    counts = Counter(token.text for token in tokens)
    is_paired = all(counts[left] == counts[right] for left, right in ("{}", "()", "[]"))
    return is_paired and not ends_in_open_comment(tokens)


class _Moves:
    """Where the places of one text lie in another."""

    def __init__(self, old: str, new: str) -> None:
        self._changes = [*changes_between(old, new)]
        self._ends = [end for _, end, _ in self._changes]
        self._shifts = [
            *accumulate((len(text) - end + start for start, end, text in self._changes), initial=0)
        ]
        self.size = edited_length(self._changes)

    def finding(self, shown: LocatedFinding) -> LocatedFinding:
        """Less the places that were edited."""
        spans = tuple(filter(None, (self._span(*span) for span in shown.sighting.spans)))
        return replace(shown, sighting=replace(shown.sighting, spans=spans))

    def _span(self, start: int, end: int) -> tuple[int, int] | None:
        before = bisect_right(self._ends, start)
        if before < len(self._changes) and self._changes[before][0] < end:
            return None
        return start + self._shifts[before], end + self._shifts[before]
