"""Runs commands. A refusal is a message and a cancellation is silent, since editors show errors as faults."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated

from msgspec import Meta, Struct
from pygls.exceptions import JsonRpcException

from np_core.attacks.modes import Mode
from np_core.rewrite.forms import Form
from np_core.system.errors import NpError
from np_core.system.serialization import InvalidData, from_plain, to_plain
from np_lsp.command_names import EditorCommand
from np_lsp.documents import Documents
from np_lsp.editor import Editor
from np_lsp.jobs import Stopped
from np_lsp.markup import inert

_REQUEST_FAILED = -32803
_LONG = (EditorCommand.ATTACK, EditorCommand.TRAIN)
_WORK_WHILE_OFF = (EditorCommand.TURN_ON, EditorCommand.TURN_OFF)


class Options(Struct, forbid_unknown_fields=True, frozen=True):
    form: Form | None = None
    mode: Mode = Mode.WIDE
    budget: Annotated[int, Meta(ge=1)] = 500
    target: str | None = None
    imitate: str | None = None
    preview: bool = True
    mine: str | None = None
    habit: str | None = None
    text: str = ""


Handler = Callable[[str | None, Options], Awaitable[object]]


class Commands:
    def __init__(self, editor: Editor, documents: Documents, handlers: dict[EditorCommand, Handler]) -> None:
        self._editor = editor
        self._documents = documents
        self._handlers = handlers
        self._running: dict[tuple[EditorCommand, str | None, Options], asyncio.Future[object]] = {}

    async def run(self, name: EditorCommand, *arguments: object) -> object:
        """The arguments are a document's URI, then options. The result is None if nothing was done."""
        try:
            # Some editors can give a command no arguments.
            given = (*arguments, *(self._documents.last_used(), {})[len(arguments) :])
            uri, options = from_plain(given, tuple[str | None, Options])
        except InvalidData as error:
            message = f"{name} takes a document's URI, then options: {error}."
            raise JsonRpcException(inert(message), _REQUEST_FAILED) from error
        if name not in _LONG:
            return await self._answered(name, uri, options)
        if running := self._running.get(key := (name, uri, options)):  # a double click
            return await asyncio.shield(running)
        self._running[key] = running = asyncio.ensure_future(self._answered(name, uri, options))
        running.add_done_callback(lambda _: self._running.pop(key))
        return await running

    async def _answered(self, name: EditorCommand, uri: str | None, options: Options) -> object:
        try:
            setup, _ = await self._documents.place_of(self._documents.path_of(uri or ""))
            if not setup.switches.enable and name not in _WORK_WHILE_OFF:
                raise NpError(
                    f"N&P is off in this workspace: run {self._editor.named(EditorCommand.TURN_ON)} first."
                )
            return to_plain(await self._handlers[name](uri, options))
        except Stopped:
            return None
        except (NpError, OSError) as error:
            self._editor.warn(str(error))
            return None
