"""Shows results beside a file: read-only, and without taking the focus."""

import stat
from itertools import count
from pathlib import Path

from lsprotocol import types

from np_core.system.diffs import unified_diff
from np_core.system.text import encode
from np_lsp.buffers import Snapshot
from np_lsp.editor import CannotAsk, Editor
from np_lsp.markup import inert
from np_lsp.wording.pages import as_comment, page

_APPLY = "Apply"
_DISCARD = "Discard"


class Results:
    """They are files of our own, which last as long as the server. Each method gives the file's URI."""

    def __init__(self, editor: Editor, scratch: Path) -> None:
        self._editor = editor
        self._scratch = scratch
        self._numbers = count()

    def show(self, name: str, text: str) -> str:
        uri = self._file(name, text)
        if self._editor.has_views:
            self._editor.server.protocol.notify("np/show", {"uri": uri})
        else:
            self._open(uri)
        return uri

    def show_page(self, about: Snapshot, markdown: str, html: str) -> str:
        uri = self._file(f"{about.path.stem}.exposure.md", markdown)
        if self._editor.has_views:
            title = inert(f"{about.path.name} (exposure)")
            self._editor.server.protocol.notify("np/showPage", {"title": title, "html": html})
        else:
            self._open(uri)
        return uri

    def show_changes(self, about: Snapshot, label: str, before: str, after: str, note: list[str]) -> str:
        uri = self._diff(about, label, before, after, note)
        if self._editor.has_views:
            sides = self._sides(about, label, before, as_comment(note) + after)
            self._editor.server.protocol.notify("np/show", sides)
        else:
            self._open(uri)
        return uri

    async def is_accepted(self, about: Snapshot, after: str, question: str) -> bool:
        """Where no question can be put, the command that the user gave is answer enough."""
        before, after = (text.replace("\r\n", "\n").removeprefix("\ufeff") for text in (about.text, after))
        if self._editor.has_views:
            asked = {**self._sides(about, "preview", before, after), "question": inert(question)}
            return bool(await self._editor.server.protocol.send_request_async("np/preview", asked))
        self._open(self._diff(about, "preview", before, after, [question]))
        try:
            return await self._editor.ask(question, _APPLY, _DISCARD) == _APPLY
        except CannotAsk:
            return True

    def _diff(self, about: Snapshot, label: str, before: str, after: str, note: list[str]) -> str:
        diff = unified_diff(about.path.name, before, after, label)
        return self._file(f"{about.path.stem}.{label}.diff", f"{page(note)}\n{diff}")

    def _sides(self, about: Snapshot, label: str, before: str, after: str) -> dict[str, str]:
        name = about.path.name
        title = inert(f"{name} ({label})")
        return {"title": title, "original": self._file(name, before), "uri": self._file(name, after)}

    def _file(self, name: str, text: str) -> str:
        path = self._scratch / str(next(self._numbers)) / name
        path.parent.mkdir(parents=True)
        path.write_bytes(encode(text))
        path.chmod(stat.S_IREAD)
        return path.as_uri()

    def _open(self, uri: str) -> None:
        if self._editor.supports("window.show_document.support"):
            self._editor.server.window_show_document(types.ShowDocumentParams(uri, take_focus=False))
        else:
            self._editor.tell(f"The result is in {uri}")
