"""Quick fixes, Fix All, hiding and ignoring, through the real server."""

import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled

from np_core.system.languages import Language
from np_lsp import ignoring
from tests.editing import capabilities, until
from tests.exposure.test_fix import BEFORE
from tests.lsp.test_server import CONTEST, coded, titled
from tests.repositories import write_files
from tests.support import EXAMPLES

MINE = {"mine": str(EXAMPLES / "corpus" / "contest")}
LOOP = "#define rep(i, n) for (int i = 0; i < n; i++)\nstatic void f(int *a) { rep(k, 3) a[k] = 0; }\n"
PROGRAM = LOOP + "int main() { int a[3]; f(a); return a[0] or a[1]; }\n"
BANNER = "// Copyright 2020 The Example Authors.\n// Use of this code is governed by a BSD license.\n"


async def test_only_a_request_for_our_own_kind_gets_fix_all(connect, tmp_path):
    session = await connect(tmp_path)
    buffer = session.open(tmp_path / "a.cpp", PROGRAM)
    assert await buffer.actions(only=["source.fixAll"]) == await buffer.actions(only=["source"]) == []
    assert not any(action.kind.startswith("source") for action in await buffer.actions())
    (action,) = await buffer.actions(only=["source.fixAll.np"])
    await buffer.apply(action := await session.client.code_action_resolve_async(action))
    assert "rep" not in buffer.text and "a[0] || a[1]" in buffer.text
    await session.run(action)
    assert "changed 3 lines (macros for loops" in await session.told("In a.cpp")


@pytest.mark.parametrize("lazy", [True, False])
async def test_fix_all_makes_small_edits_that_keep_line_ends(connect, tmp_path, lazy):
    session = await connect(tmp_path, abilities=capabilities(lazy=lazy))
    buffer = session.open(tmp_path / "a.cpp", "\ufeff" + BEFORE.replace("\n", "\r\n"))
    edits = await buffer.apply(*await buffer.actions(only=["source.fixAll.np"]))
    assert buffer.text.startswith("\ufeff") and "\tfor (int k = 0; k < 3; k++) sum+=k;" in buffer.text
    assert buffer.text.count("\n") == buffer.text.count("\r\n")
    assert not any("main" in edit.new_text or "caf" in edit.new_text for edit in edits)


@pytest.mark.parametrize("most", [1, 8])
async def test_fix_all_does_just_what_the_quick_fixes_announce(connect, tmp_path, most):
    session = await connect(tmp_path, settings=MINE | {"max-findings": most})
    buffer = session.open(tmp_path / "a.cpp", CONTEST)
    await buffer.lens_with("Exposure")
    quick = {
        it.diagnostics[0].message.partition(" (")[0].partition(":")[0]
        for it in await buffer.actions()
        if it.is_preferred
    }
    result = await session.command("np.fixAll", buffer.uri, {"preview": False})
    assert result["fixes"] and {made["habit"] for made in result["fixes"]} <= quick
    assert (len(result["fixes"]) == 1) == (most == 1)


@pytest.mark.parametrize("title", ["Fix all", "Hide who"])
async def test_large_edits_are_previewed_and_then_summed_up(connect, tmp_path, title):
    session = await connect(tmp_path, settings=MINE)
    buffer = session.open(tmp_path / "a.cpp", CONTEST)
    await buffer.lens_with("Exposure")
    action = titled(await buffer.actions(coded(await buffer.pushed(), "macro").range), title)
    assert not action.edit and not action.data
    assert await session.run(action) is None
    assert buffer.text == CONTEST and "\n-#define rep" in session.shown().read_text()
    assert re.search(r"changes \d+ lines .* Exposure toward you would", session.questions[0])

    session.answer = "Apply"
    assert (await session.run(action))["text"] == buffer.text != CONTEST
    assert re.search(r"changed \d+ lines .* Exposure toward you (went|stays)", await session.told("In a.cpp"))


async def test_a_preview_is_not_applied_to_a_buffer_that_has_changed(connect, tmp_path):
    session = await connect(tmp_path)
    buffer = session.open(tmp_path / "a.cpp", PROGRAM)

    def type_then_accept(params):
        buffer.change("int typed;\n" + PROGRAM)
        return params.actions[0]

    session.client.protocol.fm.features[types.WINDOW_SHOW_MESSAGE_REQUEST] = type_then_accept
    assert "has changed meanwhile" in await session.refusal("np.fixAll", buffer.uri)
    assert buffer.text == "int typed;\n" + PROGRAM


async def test_a_quick_fix_names_its_result(connect, tmp_path):
    session = await connect(tmp_path, settings=MINE | {"max-findings": 40})
    buffer = session.open(tmp_path / "a.cpp", CONTEST)
    await buffer.lens_with("Exposure")
    actions = await buffer.actions()
    assert titled(actions, "`rep`").title == "Expand and delete the macro `rep`"
    old, new = re.match(r"Rename `(\w+)` to `(\w+)`", titled(actions, "Rename").title).groups()
    await buffer.apply(titled(actions, "Rename"))
    assert buffer.text != CONTEST
    assert re.sub(rf"\b{new}\b", old, buffer.text) == re.sub(rf"\b{new}\b", old, CONTEST)


async def test_a_fix_for_an_older_version_is_refused(connect, tmp_path):
    buffer = (await connect(tmp_path)).open(tmp_path / "a.cpp", PROGRAM)
    action = titled(await buffer.actions(), "Expand")
    buffer.change("\n" + PROGRAM)
    with pytest.raises(JsonRpcException, match="buffer has changed"):
        await buffer.apply(action)


async def test_no_fix_all_is_offered_that_would_edit_nothing(connect, tmp_path):
    write_files(tmp_path, {"main.cpp": '#include "a.cpp"\n', "a.cpp": LOOP})
    session = await connect(tmp_path)
    buffer = session.open(tmp_path / "a.cpp", LOOP)
    assert not await buffer.actions(only=["source.fixAll.np"])
    assert "No finding in a.cpp has a safe fix" in await session.refusal("np.fixAll", buffer.uri)


async def test_a_finding_is_ignored_on_its_line_in_the_file_or_in_the_workspace(connect, tmp_path):
    session, text = await connect(tmp_path), (BANNER + "\n" + PROGRAM).replace("\n", "\r\n")
    buffer = session.open(tmp_path / "a.cpp", text)
    actions = await buffer.actions(coded(await buffer.pushed(), "macro").range)
    await buffer.apply(titled(actions, "Ignore macro findings on this line"))
    assert buffer.text == text.replace("i++)\r", "i++)  // np: ignore[macro]\r")
    assert "macro" not in [it.code for it in await buffer.pushed()]

    buffer.change(text)
    await buffer.apply(titled(await buffer.actions(), "Ignore macro findings in this file"))
    assert buffer.text == text.replace("#define", "// np: ignore[macro]\r\n\r\n#define")
    assert "macro" not in [it.code for it in await buffer.pushed()]

    buffer.change(text)
    await session.run(titled(await buffer.actions(), "Ignore macro findings in this workspace"))
    await until(lambda: [it.code for it in session.published[-1].diagnostics].count("macro") == 0)
    later = (await connect(tmp_path)).open(tmp_path / "b.cpp", text)
    assert {"macro", "operator-word"} & {it.code for it in await later.pushed()} == {"operator-word"}
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("#define @A 1 \\\n + 2\n", Language.CPP, "#define A 1 /* np: ignore[r] */ \\\n + 2\n"),
        ("int @a;", Language.C, "int a;  /* np: ignore[r] */"),
        ("int @a; // why\n", Language.CPP, "int a;  /* np: ignore[r] */ // why\n"),
        ("#define @F\\\n(x) x\n", Language.CPP, None),
        ('auto @a = R"(\n)";\n', Language.CPP, None),
        ("int @a; /* why\n*/\n", Language.C, None),
        ("// @someone\nint a;\n", Language.CPP, None),
    ],
)
def test_a_comment_on_a_line_never_changes_the_code(text, language, expected):
    offset, text = text.index("@"), text.replace("@", "")
    insertion = ignoring.on_line(text, "r", offset, language)
    assert (insertion and text[: insertion[0]] + insertion[1] + text[insertion[0] :]) == expected


@pytest.mark.parametrize(
    "top",
    [
        "//===-- a.h ---===//\n//\n// Under the Apache License.\n//\n//===----------===//",
        "// Copyright 2020 X\n\n// This program is distributed in the hope that it is useful.",
        "/* MIT License */",
        "#!/usr/bin/tcc -run",
    ],
)
def test_a_comment_for_the_file_goes_below_its_head(top):
    assert ignoring.in_file(f"{top}\n\n/// Counts.\nint a;\n", "r", Language.CPP)[0] == len(top)


async def test_each_address_is_marked_and_ignored_by_itself(connect, tmp_path):
    text = 'auto a = "bugs@example.org";\n// one@example.org\nint b; // two@example.org\n'
    buffer = (await connect(tmp_path)).open(tmp_path / "a.cpp", text)
    for left in (["bugs", "one", "two"], ["one", "two"]):
        found = [it for it in await buffer.pushed() if it.code == "identity"]
        assert [buffer.under(it.range).partition("@")[0] for it in found] == left
        place = found[0 if len(left) == 3 else -1].range
        await buffer.apply(titled(await buffer.actions(place), "Ignore identity findings on this line"))
    assert buffer.under(coded(await buffer.pushed(), "identity").range) == "one@example.org"


async def test_nothing_is_edited_on_an_error_for_an_answer_or_without_findings(connect, tmp_path):
    session = await connect(tmp_path)
    buffer = session.open(tmp_path / "a.cpp", PROGRAM)

    def cancel(_):
        raise JsonRpcRequestCancelled

    session.client.protocol.fm.features[types.WINDOW_SHOW_MESSAGE_REQUEST] = cancel
    session.client.report_server_error = lambda *_: None
    assert await session.command("np.fixAll", buffer.uri) is None and buffer.text == PROGRAM
    session.configure(findings=False)
    assert await buffer.actions(only=["source.fixAll.np"]) == []
