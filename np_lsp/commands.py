"""The commands: show a buffer's normal form, attack it, hide its author, and train on the workspace."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any

from lsprotocol import types
from msgspec import Meta, Struct
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled

import np_core
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.attacks.attacking import Attack
from np_core.attacks.modes import Mode
from np_core.attacks.steps import NOT_NEEDED
from np_core.reporting.fix_words import fix_summary
from np_core.reporting.words import attack_answer, model_line
from np_core.rewrite.forms import Form
from np_core.scanning.results import summarize
from np_core.system.cache import digest
from np_core.system.diffs import unified_diff
from np_core.system.errors import NpError
from np_core.system.serialization import InvalidData, from_plain, to_plain
from np_core.system.text import encode
from np_lsp.actions import Actions
from np_lsp.buffer_state import BufferState
from np_lsp.documents import Documents
from np_lsp.editor import Editor, Stopped, in_thread
from np_lsp.presentation import ATTACK, HIDE, SHOW_NORMAL_FORM, TRAIN, inert, percent

_REQUEST_FAILED = -32803


class _Options(Struct, forbid_unknown_fields=True):
    form: Form | None = None
    mode: Mode = Mode.WIDE
    budget: Annotated[int, Meta(ge=1)] = 500
    target: str | None = None
    imitate: str | None = None


_Command = Callable[[str | None, _Options], Awaitable[dict[str, Any]]]


class Commands:
    def __init__(self, editor: Editor, documents: Documents, actions: Actions, scratch: Path) -> None:
        self._actions = actions
        self._editor, self._documents, self._scratch = editor, documents, scratch
        self.by_name: dict[str, _Command] = {
            SHOW_NORMAL_FORM: self._show_normal_form,
            ATTACK: self._attack,
            TRAIN: self._train,
            HIDE: self._hide,
        }

    async def run(self, name: str, *arguments: object) -> dict[str, Any]:
        """The arguments are a document's URI, then options."""
        try:
            given = (*arguments, *(None, {})[len(arguments) :])
            uri, options = from_plain(given, tuple[str | None, _Options])
            return await self.by_name[name](uri, options)
        except InvalidData as error:
            message = f"{name} takes a document's URI, then options: {error}."
        except Stopped:
            raise JsonRpcRequestCancelled from None
        except (NpError, OSError) as error:
            message = str(error)
        raise JsonRpcException(inert(message), _REQUEST_FAILED)

    async def _state(self, uri: str | None) -> BufferState:
        state = await self._documents.fresh(uri) if uri else None
        if state is None:
            raise NpError("Open a C++ file first: this command works on an open buffer.")
        return state

    async def _hide(self, uri: str | None, _: _Options) -> dict[str, Any]:
        fixed = await self._actions.hide(await self._state(uri))
        self._editor.tell(fix_summary(fixed))
        return {**to_plain(fixed)}

    async def _show_normal_form(self, uri: str | None, options: _Options) -> dict[str, Any]:
        question, form = (await self._state(uri)).question, options.form or Form.STANDARD
        path, wanted = question.snapshot.path, Wanted(texts=(form,))
        sources = [Source(path, question.snapshot.content)]
        (analysis,) = await in_thread(lambda: list(analyse(sources, wanted, question.setup.settings)))
        if form not in analysis.texts:
            raise NpError(f"{path.name} has no normal form: {analysis.reason}.")
        shown = self._show(path, f"{path.stem}.{form}{path.suffix}", analysis.texts[form])
        return {"form": form, "text": analysis.texts[form], "uri": shown}

    async def _attack(self, uri: str | None, options: _Options) -> dict[str, Any]:
        question = (await self._state(uri)).question
        snapshot, model = question.snapshot, question.model
        if model is None:
            raise NpError(
                "There is no model to attack. Train on the workspace, or set mine or model in np.toml."
            )
        attack = await self._editor.long_job(
            f"Attacking {inert(snapshot.path.name)}",
            lambda progress: np_core.attack(
                snapshot.path,
                model=model,
                text=snapshot.text,
                target=options.target,
                mode=options.mode,
                budget=options.budget,
                form=options.form,
                imitate=options.imitate,
                settings=question.setup.settings,
                progress=progress,
            ),
        )
        summary = _summary(attack)
        self._editor.tell(summary)
        steps = "".join(f"{number}. {step.description}\n" for number, step in enumerate(attack.steps, 1))
        diff = unified_diff(snapshot.path.name, attack.original, attack.text, "attacked")
        shown = self._show(
            snapshot.path, f"{snapshot.path.stem}.attack.diff", f"{summary}\n\n{steps}\n{diff}"
        )
        return {**to_plain(attack), "uri": shown}

    async def _train(self, uri: str | None, _: _Options) -> dict[str, Any]:
        documents = self._documents
        path = documents.path_of(uri or "")
        model = await documents.models.train(*await documents.place_of(path))
        summary = summarize(model.card)
        self._editor.tell(f"Learned. {model_line(summary)}")
        return {**to_plain(summary)}

    def _show(self, about: Path, name: str, text: str) -> str:
        """In a file of our own, which lasts as long as the server."""
        path = self._scratch / digest(str(about)) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(text))
        if self._editor.supports("window.show_document.support"):
            self._editor.server.window_show_document(types.ShowDocumentParams(path.as_uri(), take_focus=True))
        else:
            self._editor.tell(f"The result is in {path}")
        return path.as_uri()


def _summary(attack: Attack) -> str:
    before, after = (
        f"{found[0].author} {percent(found[0].probability)}"
        for found in (attack.candidates_before, attack.candidates_after)
    )
    if attack.ending == NOT_NEEDED:
        return f"No attack was needed: the best candidate is {before} already."
    if attack.success:
        moved = f"The attack moved the best candidate from {before} to {after} in {attack.queries} queries."
        return f"{attack_answer(attack)} {moved} That does not make the code anonymous."
    held = f"The best candidate held at {after} for {attack.queries} queries."
    return f"{attack_answer(attack)} {held} A longer search may do better."
