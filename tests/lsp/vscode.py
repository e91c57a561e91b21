"""The packaged extension in code-server, driven through a browser as a user would."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.async_api import Page, expect

from tests.browsers import installed
from tests.editing import SERVER
from tests.repositories import write_files
from tests.support import ROOT

EXTENSION = ROOT / "editors" / "vscode"

_PATIENCE_MILLISECONDS = 120_000  # only so that a test that hangs ends
_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "workbench.reduceMotion": "on",  # with no GPU, each frame costs processor time
    "editor.cursorBlinking": "solid",
    "editor.quickSuggestions": {"other": "off"},
    "git.enabled": False,
    "files.autoSave": "off",
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
}
# clangd's own extension is only in a marketplace. This one starts clangd as that does.
_CLANGD = {
    "package.json": json.dumps(
        {"name": "clangd", "publisher": "test", "version": "1.0.0", "engines": {"vscode": "^1.91.0"}}
        | {"main": "main.js", "activationEvents": ["workspaceContains:.clangd"]}
    ),
    "main.js": """const { LanguageClient } = require("vscode-languageclient/node");
exports.activate = () =>
  new LanguageClient("clangd", { command: process.env.NP_CLANGD || "clangd" }, { documentSelector: ["cpp"] })
    .start();
""",
}

expect.set_options(timeout=_PATIENCE_MILLISECONDS)


@dataclass
class CodeServer:
    url: str
    password: str
    home: Path


def _package():
    sources = max(it.stat().st_mtime for it in EXTENSION.glob("*.js*"))
    package = next((it for it in EXTENSION.glob("*.vsix") if it.stat().st_mtime >= sources), None)
    return package or pytest.skip("the extension is not packaged as it stands; run `make extension`")


@contextmanager
def running_code_server(home):
    """np-lsp is not on its PATH."""
    program, package, password = installed("NP_CODE_SERVER", "code-server"), _package(), secrets.token_hex()
    folders = [it for it in os.environ["PATH"].split(os.pathsep) if not shutil.which("np-lsp", path=it)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment |= {"HOME": str(home), "PASSWORD": password, "EXTENSIONS_GALLERY": "{}"}
    environment["PATH"] = os.pathsep.join([str(Path(program).parent), *folders])
    command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    write_files(home, {"data/User/settings.json": json.dumps(_SETTINGS)})
    (write_files(home / "extensions" / "test.clangd-1.0.0", _CLANGD) / "node_modules").symlink_to(
        EXTENSION / "node_modules"
    )
    subprocess.run(
        [*command, "--install-extension", package], env=environment, check=True, capture_output=True
    )
    quiet = [f"--disable-{it}" for it in ("telemetry", "update-check", "workspace-trust", "proxy")]
    log = home / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--bind-addr", "127.0.0.1:0", *quiet],
            env=environment,
            stdout=output,
            start_new_session=True,
        )
    try:
        while not (found := re.search(r"listening on (http://\S+)", log.read_text())):
            with pytest.raises(subprocess.TimeoutExpired):
                server.wait(0.1)
        yield CodeServer(found[1], password, home)
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def install_server(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "np-lsp").symlink_to(SERVER)


@dataclass
class Window:
    page: Page
    server: CodeServer

    async def open(self, file):
        self.page.set_default_timeout(_PATIENCE_MILLISECONDS)
        await self.page.request.post(f"{self.server.url}login", form={"password": self.server.password})
        await self.page.goto(f"{self.server.url}?{urlencode({'folder': file.parent})}")
        await self.page.add_style_tag(content="* { animation: none !important; }")
        await self.page.locator(".explorer-item", has_text=file.name).dblclick()
        await expect(self.code.locator(".view-line").first).to_be_visible()

    @property
    def code(self):
        return self.page.locator(".editor-group-container").first

    @property
    def beside(self):
        return self.page.locator(".editor-group-container").nth(1)

    @property
    def explanation(self):
        return self.page.frame_locator("iframe.webview").frame_locator("#active-frame")

    def lens(self, words=""):
        return self.code.locator(".codelens-decoration a", has_text=words).first

    def notice(self, words=""):
        return self.page.locator(".notification-toast", has_text=words)

    async def press(self, button, words=""):
        await self.notice(words).get_by_role("button", name=button, exact=True).click()

    async def command(self, title):
        await self.page.keyboard.press("F1")
        await self.page.locator(".quick-input-box input").fill(f">{title}")
        await self.page.locator(".quick-input-list-entry", has_text=title).first.click()

    async def pick_folder(self, folder, button):
        """The dialog drops what is typed or pressed while it reads a folder."""
        dialog = self.page.locator(".quick-input-widget")
        entries, path = dialog.locator(".quick-input-list-entry"), dialog.locator("input[type=text]")
        accept = dialog.get_by_role("button", name=button, exact=True)
        await expect(entries.filter(has_text="..")).to_be_visible()
        await path.fill(f"{folder.parent}/")
        await entries.filter(has_text=folder.name).click()
        await expect(path).to_have_value(f"{folder}/")
        await expect(entries).to_have_count(1)
        await expect(dialog.locator(".monaco-progress-container.active")).to_have_count(0)
        await accept.click()

    async def go_to(self, line, column=1):
        # Not a click on the tab. That focuses the editor from a timer, which a busy browser runs after the
        # next keys, and so it would close the box.
        await self.page.keyboard.press("Control+1")
        await self.page.keyboard.press("Control+g")
        await self.page.locator(".quick-input-box input").fill(f":{line}:{column}")
        await self.page.keyboard.press("Enter")

    async def save(self):
        await expect(self.code.locator(".tab.dirty")).to_be_visible()
        await self.page.keyboard.press("Control+s")
        await expect(self.code.locator(".tab.dirty")).to_be_hidden()
