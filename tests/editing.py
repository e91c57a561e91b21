"""An editor's side of a session with the real language server."""

import asyncio
import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from lsprotocol import converters, types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, LanguageClient

SERVER = str(Path(sys.executable).with_name("np-lsp"))
WHOLE = types.Range(types.Position(0, 0), types.Position(10_000, 0))

_PATIENCE_SECONDS = 180  # only so that a test that hangs ends
_CONVERTER = converters.get_converter()
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def capabilities(pull=False, lazy=True, encoding="utf-16"):
    resolve = types.ClientCodeActionResolveOptions(["edit"]) if lazy else None
    return types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        workspace=types.WorkspaceClientCapabilities(
            workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=lazy),
            diagnostics=types.DiagnosticWorkspaceClientCapabilities(refresh_support=pull),
            workspace_folders=True,
        ),
        text_document=types.TextDocumentClientCapabilities(
            diagnostic=types.DiagnosticClientCapabilities() if pull else None,
            hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
            code_action=types.CodeActionClientCapabilities(data_support=lazy, resolve_support=resolve),
        ),
        window=types.WindowClientCapabilities(
            work_done_progress=True, show_document=types.ShowDocumentClientCapabilities(True)
        ),
    )


async def until(condition):
    """The condition's value, once it has one. It may be a coroutine function."""
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not (value := await found if asyncio.iscoroutine(found := condition()) else found):
            await asyncio.sleep(0.02)
    return value


def _is_worker(process):
    try:
        return "popen_loky" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False


@dataclass
class Session:
    client: LanguageClient
    offers: types.ServerCapabilities
    published: list = field(default_factory=list)
    questions: list = field(default_factory=list)
    answer: str | None = None  # the button that the user presses
    buffers: dict = field(default_factory=dict)

    @classmethod
    async def start(cls, *folders, abilities=None, settings=None, command=(SERVER,), environment=None):
        client = await ClientServerConfig(list(command), server_env=environment or dict(os.environ)).start()
        published = []
        # lsprotocol would take a code action that has a command for a bare command.
        client.protocol._converter.register_structure_hook(
            types.Command | types.CodeAction, lambda it, _: _CONVERTER.structure(it, types.CodeAction)
        )
        client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = published.append
        client.protocol.fm.features[types.WORKSPACE_CODE_LENS_REFRESH] = lambda _: None
        result = await client.initialize_session(
            types.InitializeParams(
                abilities or capabilities(),
                workspace_folders=[types.WorkspaceFolder(it.as_uri(), it.name) for it in folders],
                initialization_options=settings,
            )
        )
        session = cls(client, result.capabilities, published)
        client.protocol.fm.features[types.WINDOW_SHOW_MESSAGE_REQUEST] = session._answered
        client.protocol.fm.features[types.WORKSPACE_APPLY_EDIT] = session._applied
        return session

    def _answered(self, params):
        self.questions.append(params.message)
        return next((it for it in params.actions if it.title == self.answer), None)

    def _applied(self, params):
        (uri,) = params.edit.changes or [it.text_document.uri for it in params.edit.document_changes]
        self.buffers[uri].edit(params.edit)
        return types.ApplyWorkspaceEditResult(True)

    def configure(self, **settings):
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"np": settings}))

    async def run(self, offered):
        """The command of a lens or a code action."""
        return await self.command(offered.command.command, *offered.command.arguments)

    async def refusal(self, name, *arguments):
        count = len(self.messages)
        assert await self.command(name, *arguments) is None
        (message,) = self.messages[count:]
        return message

    def shown(self):
        return Path(to_fs_path(self.client.shown_documents[-1].uri))

    @property
    def process(self):
        return self.client._server

    def workers(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        return list(filter(_is_worker, children))

    @property
    def messages(self):
        return [shown.message for shown in self.client.messages]

    async def told(self, words):
        return await until(lambda: next((message for message in self.messages if words in message), None))

    def open(self, path, text):
        uri = path if isinstance(path, str) else path.as_uri()
        item = types.TextDocumentItem(uri, "cpp", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.buffers[uri] = Buffer(self, uri, text)
        return self.buffers[uri]

    def request(self, method, params, request_id=None):
        """Sent whether or not it is awaited."""
        return asyncio.ensure_future(self.client.protocol.send_request_async(method, params, request_id))

    def command(self, name, *arguments, request_id=None):
        params = types.ExecuteCommandParams(name, arguments=arguments)
        return self.request(types.WORKSPACE_EXECUTE_COMMAND, params, request_id)

    async def progress_token(self, title):
        reports = self.client.progress_reports

        def running():
            found = ((token, steps) for token, steps in reports.items() if steps and steps[-1].kind != "end")
            return next((token for token, steps in found if steps[0].title.startswith(title)), None)

        return await until(running)

    async def end(self):
        if self.process.returncode is None:
            await self.client.shutdown_session()
        await self.client.stop()


@dataclass
class Buffer:
    session: Session
    uri: str
    text: str
    version: int = 1

    @property
    def id(self):
        return types.TextDocumentIdentifier(self.uri)

    def change(self, text):
        self.text, self.version = text, self.version + 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.session.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def pushed(self):
        def latest():
            found = reversed(self.session.published)
            return next((it for it in found if (it.uri, it.version) == (self.uri, self.version)), None)

        return list((await until(latest)).diagnostics)

    async def pulled(self):
        params = types.DocumentDiagnosticParams(self.id)
        return list((await self.session.client.text_document_diagnostic_async(params)).items)

    async def lenses(self):
        found = await self.session.client.text_document_code_lens_async(types.CodeLensParams(self.id))
        return {lens.command.title: lens for lens in found}

    async def lens(self):
        return " | ".join(await self.lenses())

    async def click(self, words):
        return await self.session.run(
            next(it for title, it in (await self.lenses()).items() if words in title)
        )

    async def explained(self):
        return " ".join((await self.session.command("np.explain", self.uri))["text"].split())

    async def lens_with(self, words):
        async def shown():
            return words in (lens := await self.lens()) and lens

        return await until(shown)

    async def hover(self, position):
        found = await self.session.client.text_document_hover_async(types.HoverParams(self.id, position))
        return found and found.contents.value

    async def actions(self, where=WHOLE, only=None):
        params = types.CodeActionParams(self.id, where, types.CodeActionContext([], only))
        return list(await self.session.client.text_document_code_action_async(params))

    async def apply(self, action):
        """Gives the edits that were made."""
        assert action.edit or self.session.offers.code_action_provider.resolve_provider
        return self.edit(action.edit or (await self.session.client.code_action_resolve_async(action)).edit)

    def edit(self, edit):
        if edit.document_changes:
            assert edit.document_changes[0].text_document.version == self.version
        edits = edit.document_changes[0].edits if edit.document_changes else edit.changes[self.uri]
        text = self.text
        for each in sorted(edits, key=lambda it: it.range.start, reverse=True):
            text = (
                text[: self._offset(each.range.start)] + each.new_text + text[self._offset(each.range.end) :]
            )
        self.change(text)
        return edits

    def under(self, where):
        return self.text[self._offset(where.start) : self._offset(where.end)]

    def _offset(self, position):
        start = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", self.text))][position.line]
        codec, width = _UNITS[self.session.offers.position_encoding]
        return start + len(self.text[start:].encode(codec)[: position.character * width].decode(codec))
