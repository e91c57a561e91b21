"""The editor at the other end: what it supports, and how to tell it things."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcMethodNotFound
from pygls.lsp.server import LanguageServer

from np_core.system.errors import NpError
from np_lsp.buffers import Snapshot
from np_lsp.command_names import TITLES, EditorCommand
from np_lsp.markup import inert

_Result = TypeVar("_Result")

# Not the loop's own threads, for which it would wait at the end.
_THREADS = ThreadPoolExecutor(64)


class CannotAsk(NpError):
    """The editor has no way to put a question."""


def in_thread(work: Callable[[], _Result]) -> "asyncio.Future[_Result]":
    return asyncio.get_running_loop().run_in_executor(_THREADS, work)


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.name = ""
        self._told: set[str] = set()

    def capability(self, name: str) -> Any:
        found: object = self.server.client_capabilities
        for part in name.split("."):
            found = getattr(found, part, None)
        return found

    def supports(self, name: str) -> bool:
        return bool(self.capability(name))

    @property
    def pulls(self) -> bool:
        """One that cannot be asked to pull again would miss a model that comes later, so it is pushed to."""
        return self.supports("text_document.diagnostic") and self.supports(
            "workspace.diagnostics.refresh_support"
        )

    @property
    def has_views(self) -> bool:
        """Whether it is our own extension, which has a palette, views for results, and settings to write."""
        extras = self.capability("experimental")
        return isinstance(extras, dict) and bool(extras.get("npExtension"))

    def named(self, command: EditorCommand) -> str:
        """As the user would give it."""
        if self.has_views:
            return f'"N&P: {TITLES[command]}"'
        name = command.removeprefix("np.")
        return f":Np{name[0].upper()}{name[1:]}" if self.name == "Neovim" else command

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, inert(message)))

    def warn(self, message: str) -> None:
        self.tell(message, types.MessageType.Warning)

    def warn_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.warn(message)

    async def ask(self, question: str, *answers: str) -> str | None:
        items = [types.MessageActionItem(answer) for answer in answers]
        params = types.ShowMessageRequestParams(types.MessageType.Info, inert(question), items)
        try:
            chosen = await self.server.window_show_message_request_async(params)
        except JsonRpcException as error:
            if error.code == JsonRpcMethodNotFound.CODE:
                raise CannotAsk from error
            return None
        return chosen.title if chosen else None

    async def saves_setting(self, key: str, value: object) -> bool:
        """Whether it has stored the value for the workspace."""
        request = {"key": key, "value": value}
        return self.has_views and bool(
            await self.server.protocol.send_request_async("np/saveSetting", request)
        )

    def edit_of(self, snapshot: Snapshot, edits: Iterable[types.TextEdit]) -> types.WorkspaceEdit:
        if not self.supports("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={snapshot.uri: list(edits)})
        document = types.OptionalVersionedTextDocumentIdentifier(uri=snapshot.uri, version=snapshot.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, list(edits))])

    def log(self, message: str) -> None:
        self.server.window_log_message(types.LogMessageParams(types.MessageType.Info, message))

    def refresh_diagnostics(self) -> None:
        """For results that changed without an edit."""
        if self.pulls:
            self.server.workspace_diagnostic_refresh(None)

    def refresh_lenses(self) -> None:
        if self.supports("workspace.code_lens.refresh_support"):
            self.server.workspace_code_lens_refresh(None)
