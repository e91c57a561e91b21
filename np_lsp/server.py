"""Connects the protocol's requests and notifications to the parts that answer them."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from np_core.system.languages import DIALECT_SUFFIXES, is_header
from np_lsp.actions import FIX_ALL, HIDING, QUICK_FIX, Actions
from np_lsp.command_names import EditorCommand
from np_lsp.commands import Commands
from np_lsp.documents import Documents
from np_lsp.editor import Editor
from np_lsp.file_commands import FileCommands
from np_lsp.fixes import FixActions
from np_lsp.jobs import Jobs
from np_lsp.results import Results
from np_lsp.setups import forget_sources
from np_lsp.wording import findings
from np_lsp.wording.lenses import lenses
from np_lsp.workspace_commands import WorkspaceCommands

_LARGEST_POSITION = 2**31 - 1


class _Protocol(LanguageServerProtocol):
    _server: "Server"

    def handle_message(self, message: Any) -> None:
        """A request that comes out of turn is refused, and such a notification is dropped."""
        refusal = self._out_of_turn(message.method) if hasattr(message, "method") else None
        if refusal is None:
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._send_response(message.id, error=refusal.to_response_error())

    def _out_of_turn(self, method: str) -> JsonRpcException | None:
        if method == types.EXIT:
            return None
        if self._server.is_shut_down:
            return JsonRpcInvalidRequest("The server has been shut down.")
        if self._server.is_initialized and method == types.INITIALIZE:
            return JsonRpcInvalidRequest("The server is initialized already.")
        if not self._server.is_initialized and method != types.INITIALIZE:
            return JsonRpcServerNotInitialized("The first request must be initialize.")
        return None

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls never answers a request that it cannot read. For some editors the end is a huge number."""
        if data.keys() == {"line", "character"}:
            return {
                key: min(value, _LARGEST_POSITION) if isinstance(value, int) else value
                for key, value in data.items()
            }
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                invalid = JsonRpcInvalidParams(f"The parameters of {data['method']} are not valid.")
                refusal = self._out_of_turn(data["method"]) or invalid
                self._send_response(data["id"], error=refusal.to_response_error())
            raise

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> object:
        """pygls would run the command in a task of its own, which cancelling the request does not reach."""
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams(f"There is no command {params.command!r}.")
        return await self.fm.commands[params.command](*params.arguments or ())


class Server(LanguageServer):
    def __init__(self) -> None:
        # Incremental changes would go through pygls's idea of a line, which a form feed upsets.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("np-lsp", version("normalize-and-predict"), sync, protocol_cls=_Protocol)
        self.scratch = TemporaryDirectory(prefix="np-lsp-", ignore_cleanup_errors=True)
        self.is_initialized = False
        self.is_shut_down = False
        self.editor = editor = Editor(self)
        jobs = Jobs(editor)
        fixes = FixActions(editor)
        results = Results(editor, Path(self.scratch.name))
        self.documents = documents = Documents(editor, jobs, fixes.worker)
        self.actions = Actions(editor, documents, fixes)
        handlers = FileCommands(editor, jobs, documents, fixes, results).handlers
        self.commands = Commands(editor, documents, handlers | WorkspaceCommands(editor, documents).handlers)
        for method, handler, options in _FEATURES:
            self.feature(method, options)(handler)
        for name in EditorCommand:
            self.command(name.value)(_command(name))

    def configure(self, settings: Any) -> None:
        """The editor's settings are a table, alone or under "np"."""
        table = settings.get("np", settings) if isinstance(settings, dict) else settings
        if table and not isinstance(table, dict):
            self.editor.warn_once("The editor's np settings are not a table, so they are not used.")
        self.documents.editor_settings = table if isinstance(table, dict) else {}


def _command(name: EditorCommand) -> Callable[..., Awaitable[object]]:
    async def run(ls: Server, *arguments: object) -> object:
        return await ls.commands.run(name, *arguments)

    return run


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.is_initialized = True
    ls.editor.name = params.client_info.name if params.client_info else ""
    ls.configure(params.initialization_options)
    if ls.editor.supports("text_document.diagnostic") and not ls.editor.pulls:
        ls.protocol.fm.feature_options[types.TEXT_DOCUMENT_DIAGNOSTIC] = None  # it would show each one twice


def _shut_down(ls: Server, _: None) -> None:
    ls.is_shut_down = True


def _configured(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "np" in params.settings:
        ls.configure(params.settings)
        ls.documents.settings_changed()


def _workspace_changed(ls: Server, _: object) -> None:
    ls.documents.renew_all()


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    path = ls.documents.path_of(document.uri)
    if path.suffix.lower() in DIALECT_SUFFIXES:  # editors take some of these for C++
        message = f"{path.name} is passed over for its suffix: only C and C++ are analysed."
        ls.window_log_message(types.LogMessageParams(types.MessageType.Info, message))
    elif not path.resolve().is_relative_to(Path(ls.scratch.name).resolve()):
        forget_sources()
        ls.documents.open(document.uri, document.version, document.text)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    ls.documents.change(document.uri, document.version, ls.workspace.get_text_document(document.uri).source)


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    if is_header(ls.documents.path_of(params.text_document.uri)):
        ls.documents.renew_all()


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.documents.close(params.text_document.uri)


async def _diagnostics(ls: Server, params: types.DocumentDiagnosticParams) -> types.DocumentDiagnosticReport:
    state = await ls.documents.fresh(params.text_document.uri)
    return types.RelatedFullDocumentDiagnosticReport(findings.diagnostics(state))


async def _lenses(ls: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    uri = params.text_document.uri
    return lenses(await ls.documents.exact(uri), ls.documents.learning(uri))


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    """It never waits: the last report serves for any line that is still as it was."""
    if not (latest := ls.documents.latest(params.text_document.uri)):
        return None
    state, now = latest
    line = slice(params.position.line, params.position.line + 1)
    if state.snapshot.lines[line] != now.lines[line]:
        return None
    formats = ls.editor.capability("text_document.hover.content_format") or ()
    in_markdown = types.MarkupKind.Markdown in formats
    return findings.hover(state, params.position, in_markdown, ls.editor.has_views, ls.editor.named)


async def _offer(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    return await ls.actions.offer(params)


def _resolve(ls: Server, action: types.CodeAction) -> types.CodeAction:
    return ls.actions.resolve(action)


_FEATURES: tuple[tuple[str, Callable[..., object], object], ...] = (
    (types.INITIALIZE, _initialize, None),
    (types.SHUTDOWN, _shut_down, None),
    (types.WORKSPACE_DID_CHANGE_CONFIGURATION, _configured, None),
    (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, _workspace_changed, None),
    (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, _workspace_changed, None),
    (types.TEXT_DOCUMENT_DID_OPEN, _opened, None),
    (types.TEXT_DOCUMENT_DID_CHANGE, _changed, None),
    (types.TEXT_DOCUMENT_DID_SAVE, _saved, None),
    (types.TEXT_DOCUMENT_DID_CLOSE, _closed, None),
    (
        types.TEXT_DOCUMENT_DIAGNOSTIC,
        _diagnostics,
        types.DiagnosticOptions(False, False, findings.SOURCE),
    ),
    (types.TEXT_DOCUMENT_CODE_LENS, _lenses, None),
    (types.TEXT_DOCUMENT_HOVER, _hover, None),
    (
        types.TEXT_DOCUMENT_CODE_ACTION,
        _offer,
        types.CodeActionOptions([QUICK_FIX, FIX_ALL, HIDING], resolve_provider=True),
    ),
    (types.CODE_ACTION_RESOLVE, _resolve, None),
)
