"""What only the real extension can show."""

import json

import pytest
from playwright.async_api import async_playwright, expect

from tests.browsers import installed, launch_chromium
from tests.lsp.test_server import CONTEST, MODERN
from tests.lsp.vscode import Window, install_server, running_code_server
from tests.repositories import write_files
from tests.support import EXAMPLES


@pytest.fixture(scope="module")
def code_server(tmp_path_factory):
    with running_code_server(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
async def window(code_server):
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        page = await browser.new_page(viewport={"width": 1200, "height": 600})
        yield Window(page, code_server)
        await page.close(run_before_unload=True)  # so that its extensions end
        await browser.close()


async def opened(window, folder, text, **settings):
    write_files(folder, {"a.cpp": text, ".vscode/settings.json": json.dumps(settings)})
    install_server(folder / ".venv" / "bin")
    await window.open(folder / "a.cpp")
    await expect(window.lens()).to_be_visible()
    return folder / "a.cpp"


async def test_from_no_server_and_one_file_to_an_exposure_and_off(window, tmp_path):
    await window.open(write_files(tmp_path, {"a.cpp": CONTEST + "// mine\n"}) / "a.cpp")
    await expect(window.notice("pipx install .")).to_be_visible()
    install_server(programs := window.server.home / ".local" / "bin")
    await window.press("Look Again")
    await expect(window.lens("clues to the author")).to_be_visible()
    (programs / "np-lsp").unlink()

    await window.command("N&P: Attack This File")
    await expect(
        window.notice("not linked to anyone yet").get_by_role("button", name="Compare with")
    ).to_be_visible()
    await window.lens("Compare with my other code").click()
    await window.pick_folder(EXAMPLES / "corpus" / "contest", "Compare")
    await window.lens("of 100 against your other code").click()
    await expect(window.explanation.locator("body")).to_contain_text("Exposure is how strongly")
    await window.go_to(1)
    await expect(window.page.locator(".quick-input-widget")).to_be_hidden()
    await window.page.keyboard.press("Enter")  # the link must follow the line that this moves
    await expect(window.page.locator(".statusbar")).to_contain_text("Ln 2, Col 1")
    macro = window.explanation.get_by_role("listitem").filter(has_text="Macros for loops")
    await macro.get_by_role("link", name="Line 3", exact=True).click()
    await expect(window.page.locator(".statusbar")).to_contain_text("Ln 4, Col 1")
    await window.save()

    await expect(window.code.locator(".squiggly-hint").first).to_be_attached()
    await window.command("N&P: Turn Off")
    await expect(window.lens()).to_be_hidden()
    await expect(window.code.locator(".squiggly-hint")).to_have_count(0)
    saved = json.loads((tmp_path / ".vscode" / "settings.json").read_text())
    assert saved == {"np.mine": str(EXAMPLES / "corpus" / "contest"), "np.enable": False}
    await expect(window.notice("failed")).to_have_count(0)


async def test_saving_edits_nothing_unasked_and_fix_all_has_a_preview(window, workspace):
    on_save = {"source.fixAll": "explicit"}
    file = await opened(window, workspace, CONTEST, **{"editor.codeActionsOnSave": on_save})
    await window.go_to(2, 99)
    await window.page.keyboard.type(" // typed")
    await window.save()
    assert file.read_text() == CONTEST.replace("std;", "std; // typed")

    await window.go_to(3, 10)
    await expect(
        window.code.locator(
            ".lightBulbWidget, .codicon-gutter-lightbulb, .codicon-gutter-lightbulb-auto-fix"
        ).first
    ).to_be_visible()
    await window.page.keyboard.press("Control+.")
    await expect(window.page.locator(".action-widget").first).to_contain_text("Hide who wrote this file")
    await window.page.keyboard.press("Escape")
    await window.command("N&P: Fix All")
    await expect(window.notice("Apply this to a.cpp?").get_by_text("Apply the edit")).to_be_visible()
    await window.beside.locator(".tab").click(button="middle")
    await expect(window.notice("Apply this to a.cpp?")).to_have_count(0)
    await window.command("N&P: Fix All")
    await expect(window.beside.locator(".monaco-diff-editor")).to_be_visible()
    await expect(window.notice("Apply this to a.cpp?")).to_be_visible()
    await expect(window.code.locator(".tab.dirty")).to_be_hidden()
    await expect(window.code.get_by_label("Apply the Previewed Edit")).to_be_visible()
    await window.notice().get_by_text("Apply the edit").click()
    await expect(window.notice("In a.cpp, changed")).to_be_visible()
    await expect(window.notice("Apply this to a.cpp?")).to_have_count(0)
    await window.save()
    assert "#define rep" not in file.read_text()

    settings = {"editor.codeActionsOnSave": on_save | {"source.fixAll.np": "explicit"}, "np.lens": False}
    write_files(workspace, {".vscode/settings.json": json.dumps(settings)})
    await expect(window.lens()).to_be_hidden()
    await window.go_to(2)
    await window.page.keyboard.press("Control+z")
    await window.go_to(2, 99)
    await window.page.keyboard.type(" // again")
    await window.save()
    assert "// again" in file.read_text() and "#define rep" not in file.read_text()


async def test_an_attack_leaves_the_keys_to_the_file_and_cancels_quietly(window, workspace):
    file = await opened(window, workspace, MODERN)
    await window.lens("Try a disguise").dblclick()
    await expect(window.notice("Attacking a.cpp")).to_have_count(1)
    await window.press("Cancel")
    await expect(window.notice()).to_have_count(0)

    await window.lens("Try a disguise").click()
    await window.go_to(1)
    await expect(window.beside.locator(".monaco-diff-editor")).to_be_visible()
    await window.page.keyboard.press("End")
    await window.page.keyboard.type(" // typed")
    await window.save()
    assert file.read_text() == MODERN.replace("\n", " // typed\n", 1)
    await window.beside.locator(".tab").click()
    await window.page.keyboard.type("x")
    await expect(window.page.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")
    await expect(window.page.locator(".monaco-dialog-box")).to_have_count(0)


async def test_beside_clangd_only_errors_and_addresses_are_problems(window, workspace):
    installed("NP_CLANGD", "clangd")
    text = "// someone@example.org\n" + CONTEST.replace("int T;", "int T; missing();")
    file = await opened(window, write_files(workspace, {".clangd": "{}"}), text)
    await window.command("View: Focus Problems")
    problems = window.page.locator(".markers-panel .marker-message-details-container")
    await expect(problems.filter(has_text="undeclared identifier 'missing'")).to_have_count(1)
    await expect(problems.filter(has_text="An e-mail address")).to_have_count(1)
    await expect(problems).to_have_count(2)
    await expect(window.code.locator(".squiggly-hint").first).to_be_attached()
    assert file.read_text() == text
