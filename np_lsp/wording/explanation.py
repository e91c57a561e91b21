"""The page that a click on the lens opens."""

from collections.abc import Callable, Iterator

from np_core.analysis.analyser import Status
from np_core.exposure.findings import Exposure
from np_core.model.model import Model
from np_core.reporting import words
from np_core.rewrite.forms import Form
from np_core.scanning.results import FileResult, summarize
from np_core.system.text import counted, printable
from np_lsp.buffer_state import BufferState
from np_lsp.command_names import Command
from np_lsp.model_store import Learning
from np_lsp.wording.findings import whom

_Naming = Callable[[Command], str]

_READINGS = {
    Form.RAW: "as it is written",
    Form.STANDARD: "with layout, macros and spellings evened out",
    Form.STRICT: "by its structure alone, without its names",
}


def explanation(state: BufferState, learning: Learning, named: _Naming) -> str:
    """Editors wrap Markdown to the window."""
    return (
        "\n\n".join(it if it.startswith(" ") else printable(it) for it in _paragraphs(state, learning, named))
        + "\n"
    )


def _paragraphs(state: BufferState, learning: Learning, named: _Naming) -> Iterator[str]:
    result, model = state.scanned.result, state.question.model
    yield f"What N&P finds in {state.name}."
    if state.analysis.status is Status.SKIPPED and not state.is_carried:
        yield f"This file was not analysed, so nothing is known of it: {state.analysis.reason}."
        return
    if state.analysis.status is not Status.OK:
        yield from _errors(state)
    for failure in state.analysis.view_failures:
        yield f"This file was analysed only in part: {failure}."
    if model and result.exposure:
        yield from _exposure(state, result.exposure, model)
        if len(model.card.authors) > 1:
            yield from _author(result, model)
        yield "# What you can do"
    else:
        yield from _no_exposure(state, learning, named)
        yield "# What works already"
    yield (
        "Dots in the code mark rare habits, and a warning marks a name or an address. Hover over one to see "
        "why. The light bulb there can fix it or ignore it."
    )
    yield f"{named(Command.FIX_ALL)} makes the safe fixes. {named(Command.HIDE)} goes much further."
    if result.exposure:
        yield f"{named(Command.ATTACK)} shows how little it takes to mislead the model, and edits nothing."
    yield f"{named(Command.TURN_OFF)} ends all this."
    yield "A style is evidence, not proof. No rewrite makes code anonymous, and no code leaves this machine."


def _errors(state: BufferState) -> Iterator[str]:
    outcome = (
        "Until it parses again, you see what was found before the error."
        if state.is_carried
        else "What follows is from the parts that could be read."
    )
    yield f"The file has errors ({state.analysis.reason}). {outcome} No fix is offered meanwhile."
    yield "If your compiler takes it, np-cli doctor FILE in a terminal shows which flags are missing."


def _exposure(state: BufferState, exposure: Exposure, model: Model) -> Iterator[str]:
    target, mine = whom(exposure), state.question.setup.settings.mine
    yield f"# Exposure: {words.score(exposure.score)} of 100 toward {target}"
    yield (
        f"Exposure is how strongly this file's style points to {target}. At 0 no link is found, and near 100 "
        "the link is almost certain."
    )
    if exposure.note:
        yield exposure.note
    if len(exposure.views) > 1:
        yield "The file is read in several ways. The highest counts, since an onlooker could use any of them:"
        yield "\n".join(f"  {words.score(it):>3}  {_READINGS[form]}" for form, it in exposure.views.items())
    if len(model.card.authors) == 1:
        source = f" in {mine}" if mine else ""
        yield (
            f"It is compared with {counted(model.card.files, 'file')} by {target}{source}, and with built-in "
            "statistics of other people's code. 50 means that this style is about a hundred times as likely "
            f"from {target} as from a stranger."
        )
    if state.scanned.result.seen_in_training:
        yield words.SEEN


def _author(result: FileResult, model: Model) -> Iterator[str]:
    yield f"# Likely author: {result.author}" if result.author else "# Author unknown"
    if model.card.is_no_better_than_guessing:
        yield words.USELESS_MODEL
    elif result.candidates:
        too_weak = " That is too little to name anyone." * (not result.author)
        yield (
            f"The nearest: {words.best_few(result.candidates)}.{too_weak} These shares weigh all the "
            "readings together, so they can be lower than the exposure, which takes the highest."
        )
    if result.possibly_disguised:
        yield "The readings point to different people, as they do when a file has been disguised."
    yield from words.grounds(result)
    yield words.model_line(summarize(model.card))


def _no_exposure(state: BufferState, learning: Learning, named: _Naming) -> Iterator[str]:
    yield "# No exposure yet"
    meaning = "Exposure is how strongly a file's style points to you, from 0 to 100."
    if learning is Learning.RUNNING:
        yield f"{meaning} It appears once the other code has been learned, which is under way."
        return
    lack = "This is the only known file of its author." if state.question.model else ""
    yield f"{meaning} Measuring it takes other code of yours. {lack}"
    yield f"Run {named(Command.COMPARE)} and pick a folder of it. One file is enough."
    if learning is Learning.POSSIBLE:
        yield f"Or run {named(Command.TRAIN)}, which also tells its authors apart."
