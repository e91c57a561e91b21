"""Connects the protocol's requests and notifications to the parts that answer them."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from np_core.system.files import is_header
from np_lsp import presentation
from np_lsp.actions import FIX_ALL, HIDING, QUICK_FIX, Actions
from np_lsp.commands import Commands
from np_lsp.documents import Documents
from np_lsp.editor import Editor

_LARGEST_POSITION = 2**31 - 1


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls never answers a request that it cannot read. For some editors the end is a huge number."""
        if data.keys() == {"line", "character"}:
            return {
                key: min(it, _LARGEST_POSITION) if isinstance(it, int) else it for key, it in data.items()
            }
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                refusal = JsonRpcInvalidParams(f"The parameters of {data['method']} are not valid.")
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
        self.is_shut_down = False
        self.editor = Editor(self)
        self.documents = Documents(self.editor)
        self.actions = Actions(self.editor, self.documents)
        self.commands = Commands(self.editor, self.documents, self.actions, Path(self.scratch.name))
        for method, handler, options in _FEATURES:
            self.feature(method, options)(handler)
        for name in self.commands.by_name:
            self.command(name)(_command(name))

    def configure(self, settings: Any) -> None:
        """The editor's settings are those of np.toml, alone or under "np". An empty value is no value."""
        table = settings.get("np", settings) if isinstance(settings, dict) else settings
        if isinstance(table, dict):
            table = {name: value for name, value in table.items() if value not in (None, "", [])}
        self.documents.editor_settings = table or {}


def _command(name: str) -> Callable[..., Awaitable[object]]:
    async def run(ls: Server, *arguments: object) -> object:
        return await ls.commands.run(name, *arguments)

    return run


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.configure(params.initialization_options)
    if ls.editor.supports("text_document.diagnostic") and not ls.editor.pulls:
        ls.protocol.fm.feature_options[types.TEXT_DOCUMENT_DIAGNOSTIC] = None  # it would show each one twice


def _shut_down(ls: Server, _: None) -> None:
    ls.is_shut_down = True


def _configured(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "np" in params.settings:
        ls.configure(params.settings)
        ls.documents.renew_all()


def _workspace_changed(ls: Server, _: object) -> None:
    ls.documents.renew_all()


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    if not ls.documents.path_of(document.uri).resolve().is_relative_to(Path(ls.scratch.name).resolve()):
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
    return types.RelatedFullDocumentDiagnosticReport(presentation.diagnostics(state) if state else [])


async def _lenses(ls: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    state = await ls.documents.fresh(params.text_document.uri)
    return presentation.lenses(state) if state else []


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    """It never waits: the last report serves for any line that is still as it was."""
    if not (latest := ls.documents.latest(params.text_document.uri)):
        return None
    state, now = latest
    line = slice(params.position.line, params.position.line + 1)
    if state.snapshot.lines[line] != now.lines[line]:
        return None
    formats = ls.editor.capability("text_document.hover.content_format") or ()
    return presentation.hover(state, params.position, types.MarkupKind.Markdown in formats)


async def _offer(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    return await ls.actions.offer(params)


async def _resolve(ls: Server, action: types.CodeAction) -> types.CodeAction:
    return await ls.actions.resolve(action)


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
        types.DiagnosticOptions(False, False, presentation.SOURCE),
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
