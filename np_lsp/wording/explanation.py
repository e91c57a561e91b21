"""The page that a click on the lens opens. Its names and numbers all come from the file's result."""

from collections.abc import Callable, Iterable, Iterator

from np_core.analysis.analyser import Status
from np_core.exposure.findings import Exposure
from np_core.model.model import Model
from np_core.reporting import exposure_words, words
from np_core.rewrite.forms import Form
from np_core.scanning.results import FileResult, summarize
from np_core.system.text import counted
from np_lsp.buffer_state import BufferState
from np_lsp.command_names import EditorCommand, Naming
from np_lsp.model_store import Learning
from np_lsp.wording.blocks import Block, Heading, ListItem, as_markdown
from np_lsp.wording.findings import whom
from np_lsp.wording.reasons import marks, reasons

_READINGS = {
    Form.RAW: "as it is written",
    Form.STANDARD: "with layout, macros and spellings evened out",
    Form.STRICT: "by its structure alone, without its names",
}


def explanation(
    state: BufferState,
    learning: Learning,
    named: Naming,
    spelled: Callable[[Iterable[Block]], str] = as_markdown,
) -> str:
    return spelled(_blocks(state, learning, named))


def _blocks(state: BufferState, learning: Learning, named: Naming) -> Iterator[Block]:
    result = state.scanned.result
    model = state.question.model
    yield f"What N&P finds in {state.name}."
    if state.analysis.status is Status.SKIPPED and not state.is_carried:
        yield f"This file was not analysed, so nothing is known of it: {state.analysis.reason}."
        return
    if state.analysis.status is not Status.OK:
        yield from _errors(state)
    for failure in state.analysis.view_failures:
        yield f"This file was analysed only in part: {failure}."
    if model and result.exposure:
        yield from _exposure(result.exposure)
        yield from reasons(state, result.exposure)
        yield from marks(state, named)
        yield from _method(state, result.exposure, model)
    else:
        yield from _no_exposure(state, learning, named)
        yield from marks(state, named)
    if model and len(model.card.authors) > 1:
        yield from _author(result, model)
    yield Heading("What you can do" if result.exposure else "What works already")
    yield (
        f"{named(EditorCommand.FIX_ALL)} makes the safe fixes. {named(EditorCommand.HIDE)} goes much further."
    )
    if state.may_be_attacked:
        attack = named(EditorCommand.ATTACK)
        yield f"{attack} shows how little it takes to mislead the model, and edits nothing."
    yield f"{named(EditorCommand.TURN_OFF)} ends all this."
    yield "A style is evidence, not proof. No rewrite makes code anonymous, and no code leaves this machine."


def _errors(state: BufferState) -> Iterator[str]:
    outcome = (
        "Until it parses again, you see what was found before the error."
        if state.is_carried
        else "What follows is from the parts that could be read."
    )
    yield f"The file has errors ({state.analysis.reason}). {outcome} No fix is offered meanwhile."
    yield "If your compiler takes it, np-cli doctor FILE in a terminal shows which flags are missing."


def _exposure(exposure: Exposure) -> Iterator[Block]:
    target = whom(exposure)
    yield Heading(f"Exposure: {words.score(exposure.score)} of 100 toward {target}")
    yield (
        f"Exposure is how strongly this file's style points to {target}. At 0 no link is found, and near 100 "
        "the link is almost certain."
    )
    if reader := exposure_words.reader_sentence(exposure):
        yield reader
    if exposure.note:
        yield exposure.note


def _method(state: BufferState, exposure: Exposure, model: Model) -> Iterator[Block]:
    target = whom(exposure)
    mine = state.question.setup.settings.mine
    yield Heading("How it is measured")
    if len(exposure.readers) > 1:
        yield "The highest of these counts, since an onlooker could be any of them:"
        yield [ListItem(line) for line in exposure_words.reader_lines(exposure)]
    if len(exposure.views) > 1:
        yield "The file as it stands is read in several ways, of which the highest counts:"
        yield [ListItem(f"{words.score(score)} {_READINGS[form]}") for form, score in exposure.views.items()]
    if len(model.card.authors) == 1:
        source = f" in {mine}" if mine else ""
        yield (
            f"It is compared with {counted(model.card.files, 'file')} by {target}{source}, and with built-in "
            "statistics of other people's code. 50 means that this style is about a hundred times as likely "
            f"from {target} as from a stranger."
        )
    else:
        yield f"It is compared with the known code of {counted(len(model.card.authors), 'author')}."
    if state.scanned.result.seen_in_training:
        yield words.SEEN


def _author(result: FileResult, model: Model) -> Iterator[Block]:
    yield Heading(f"Likely author: {result.author}" if result.author else "Author unknown")
    if model.card.is_no_better_than_guessing:
        yield words.USELESS_MODEL
    elif result.candidates:
        sentences = [f"The nearest: {words.best_few(result.candidates)}."]
        if not result.author:
            sentences.append("That is too little to name anyone.")
        if result.exposure:
            sentences.append(
                "These shares weigh all the evidence together, so they can be lower than the exposure, "
                "which takes the strongest reading."
            )
        yield " ".join(sentences)
    else:
        yield "This model cannot tell its authors apart well enough to name one."
    if result.candidates:
        if result.possibly_disguised:
            yield "The readings point to different people, as they do when a file has been disguised."
        yield from words.grounds(result)
    yield words.model_line(summarize(model.card))


def _no_exposure(state: BufferState, learning: Learning, named: Naming) -> Iterator[Block]:
    yield Heading("No exposure yet")
    meaning = "Exposure is how strongly a file's style points to you, from 0 to 100."
    if learning is Learning.RUNNING:
        yield f"{meaning} It appears once the other code has been learned, which is under way."
        return
    sentences = [meaning, "Measuring it takes other code of yours."]
    if state.is_authors_only_file:
        sentences.append("This is the only known file of its author.")
    elif state.question.model:
        sentences.append("The model has none under your name.")
    yield " ".join(sentences)
    yield f"Run {named(EditorCommand.COMPARE)} and pick a folder of it. One file is enough."
    if learning is Learning.POSSIBLE:
        yield f"Or run {named(EditorCommand.TRAIN)}, to learn from the code that is here."
