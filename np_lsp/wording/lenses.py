"""The line above a buffer's code. It holds one number at most, and a click on it explains the rest."""

from collections.abc import Iterator

from lsprotocol import types

from np_core.analysis.analyser import NO_CODE, Status
from np_core.exposure.findings import Exposure
from np_core.model.verdicts import Basis
from np_core.reporting import words
from np_core.scanning.results import FileResult
from np_core.system.text import counted
from np_lsp.buffer_state import BufferState
from np_lsp.command_names import EditorCommand
from np_lsp.markup import inert
from np_lsp.model_store import Learning
from np_lsp.wording.findings import whom

_Entry = tuple[str, EditorCommand]

_TOP = types.Range(types.Position(0, 0), types.Position(0, 0))
_LONGEST_NAME = 20
_LONGEST_REASON = 60
_BASES = {Basis.STRUCTURE: "by structure", Basis.SURFACE: "by names and layout"}
_COMPARE = "Compare with my other code...", EditorCommand.COMPARE


def lenses(state: BufferState | None, learning: Learning) -> list[types.CodeLens]:
    if state is None or not state.question.setup.switches.lens:
        return []
    return [
        types.CodeLens(_TOP, types.Command(inert(title), command, arguments=[state.snapshot.uri]))
        for title, command in _entries(state, learning)
    ]


def _entries(state: BufferState, learning: Learning) -> list[_Entry]:
    analysis = (state.carried_from or state).analysis
    if analysis.reason == NO_CODE or not state.snapshot.text.strip():
        return []
    if analysis.status is Status.SKIPPED:
        return [
            (f"N&P skips this file: {_cut(str(analysis.reason), _LONGEST_REASON)}", EditorCommand.EXPLAIN)
        ]
    exposure = state.scanned.result.exposure
    entries = [*(_scored(state, exposure) if exposure else _unscored(state, learning))]
    if state.analysis.status is not Status.OK:
        entries.append(("As before the error" if state.is_carried else "Has errors", EditorCommand.EXPLAIN))
    elif analysis.failed_views:
        entries.append(("A view is missing", EditorCommand.EXPLAIN))
    elif state.may_be_attacked:
        entries.append(("Try a disguise", EditorCommand.ATTACK))
    return entries


def _unscored(state: BufferState, learning: Learning) -> Iterator[_Entry]:
    setup = state.question.setup
    count = len(state.marked)
    if learning is Learning.RUNNING:
        yield (
            f"N&P: learning {'your other code' if setup.settings.mine else 'who wrote what'}...",
            EditorCommand.EXPLAIN,
        )
        return
    if state.is_authors_only_file:
        yield "N&P: no other file of this author to link it to", EditorCommand.EXPLAIN
    elif count:
        yield f"N&P: {counted(count, 'clue')} to the author marked", EditorCommand.EXPLAIN
    elif state.question.model:
        yield "N&P: no author can be named", EditorCommand.EXPLAIN
    else:
        yield "N&P: not compared yet", EditorCommand.EXPLAIN
    yield _COMPARE
    if learning is Learning.POSSIBLE:
        yield "Learn the authors", EditorCommand.TRAIN


def _scored(state: BufferState, exposure: Exposure) -> Iterator[_Entry]:
    result = state.scanned.result
    model = state.question.model
    score = f"Exposure {words.score(exposure.score)} of 100"
    if exposure.is_user and (state.names_no_one or (model and len(model.card.authors) == 1)):
        yield f"{score} against your other code", EditorCommand.EXPLAIN
    else:
        yield _author(result, exposure), EditorCommand.EXPLAIN
        if exposure.author != result.author:
            score += f" toward {_cut(whom(exposure), _LONGEST_NAME)}"
        yield score, EditorCommand.EXPLAIN


def _author(result: FileResult, exposure: Exposure) -> str:
    author = whom(exposure) if result.author == exposure.author else result.author
    mark = "possibly disguised" if result.possibly_disguised else result.rests_on and _BASES[result.rests_on]
    name = f"Likely author: {_cut(author, _LONGEST_NAME)}" if author else "Author unknown"
    return f"{name} ({mark})" if mark else name


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
