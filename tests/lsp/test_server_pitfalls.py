"""What ends or confuses other language servers."""

import asyncio
import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams, JsonRpcRequestCancelled

from tests.editing import SERVER, capabilities, until
from tests.lsp.test_server import CONTEST, MODERN, coded, titled
from tests.repositories import write_files
from tests.support import EXAMPLES


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_ranges_and_edits_are_right_after_an_emoji_and_a_form_feed(connect, tmp_path, encoding):
    session = await connect(tmp_path, abilities=capabilities(encoding=encoding))
    assert session.offers.position_encoding == encoding
    buffer = session.open(tmp_path / "a.cpp", "")
    assert (await buffer.pushed(), await buffer.lens()) == ([], "")
    buffer.change("\f\r\n// \u2028\r\nbool f(bool a) { return /* 😀é */ a or /* 😀 */ not a; }")
    where = coded(await buffer.pushed(), "operator-word").range
    assert buffer.under(where) == "or"
    assert "Few people write these words" in await buffer.hover(where.start)
    await buffer.apply(titled(await buffer.actions(where), "Write the operators"))
    assert buffer.text == "\f\r\n// \u2028\r\nbool f(bool a) { return /* 😀é */ a || /* 😀 */ !a; }"


async def test_stray_print_does_not_reach_the_protocol(connect, workspace):
    script = """import os, np_lsp.main, np_lsp.documents as documents
original = documents.find_setup
def noisy(*arguments):
    print("Content-Length: 5", end="\\r\\n\\r\\n", flush=True)
    os.system("echo Content-Length: 5")
    return original(*arguments)
documents.find_setup = noisy
np_lsp.main.main()"""
    session = await connect(workspace, command=[sys.executable, "-c", script])
    assert "Likely author: modern" in await session.open(workspace / "a.cpp", MODERN).lens()
    assert session.client.error is None


async def test_stale_work_is_dropped_and_hovers_answer_meanwhile(connect, workspace):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", CONTEST)
    where = coded(await buffer.pushed(), "macro").range.start
    (worker,) = session.workers()
    worker.suspend()
    for number in range(5):
        buffer.change(f"{CONTEST}int extra{number};")
        await asyncio.sleep(0.3)
    params = types.CodeLensParams(buffer.id)
    waiting = session.request(types.TEXT_DOCUMENT_CODE_LENS, params, "lens")
    assert "Macros for loops" in await buffer.hover(where)
    session.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams("lens"))
    with pytest.raises(JsonRpcRequestCancelled):
        await waiting
    worker.resume()
    await buffer.pushed()
    assert {published.version for published in session.published} == {1, 6}


@pytest.mark.parametrize("ending", ["input closes", "killed", "exit"])
async def test_server_and_workers_end_together(connect, workspace, ending):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", CONTEST)
    options = {"mode": "matched", "budget": 10**9}
    attack = session.command("np.attack", buffer.uri, options)
    steps = session.client.progress_reports[await session.progress_token("Attacking")]
    await until(lambda: len(steps) > 1)
    server = psutil.Process(session.process.pid)
    family = [server, *server.children(recursive=True)]
    assert len(session.workers()) == 2
    if ending == "exit":
        await session.client.shutdown_session()
        assert session.process.returncode == 0
    elif ending == "killed":
        server.kill()
    else:
        session.process.stdin.close()
    await until(lambda: all(map(has_ended, family)) and session.process.returncode is not None)
    await asyncio.gather(attack, return_exceptions=True)


async def test_exit_while_learning_is_quiet(connect, tmp_path, capfd):
    shutil.copytree(EXAMPLES / "corpus", tmp_path / "corpus")
    session = await connect(write_files(tmp_path, {"np.toml": 'train-on = "corpus"'}))
    session.open(tmp_path / "a.cpp", CONTEST)
    await session.progress_token("Learning")
    await session.end()
    assert session.process.returncode == 0
    assert capfd.readouterr().err.splitlines()[:1] == []


async def test_bare_path_still_finds_the_headers(connect, workspace):
    bare = {"PATH": "", "NP_CACHE_DIR": os.environ["NP_CACHE_DIR"]}
    session = await connect(workspace, environment=bare)
    assert "(by structure)" in await session.open(workspace / "a.cpp", MODERN).lens_with(
        "Likely author: modern"
    )
    assert session.messages == []


async def test_missing_compiler_is_named(connect, workspace):
    session = await connect(workspace, environment=os.environ | {"CXX": "absent-compiler"})
    assert "Author unknown" in await session.open(workspace / "a.cpp", MODERN).lens()
    assert "install g++ or set CXX" in await session.told("No one can be named")


async def test_code_in_mid_edit_gets_habits_and_no_compiler_errors(connect, workspace):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", CONTEST)
    for end in range(len(CONTEST) // 3, len(CONTEST) - 9, 37):
        buffer.change(CONTEST[:end])
        diagnostics = await buffer.pushed()
        assert {found.severity for found in diagnostics} == {types.DiagnosticSeverity.Hint}
    assert all(action.title.startswith("Ignore") for action in await buffer.actions())
    buffer.change("\0")
    assert await buffer.lens() == "N&P skips this file: it is binary, not text"
    assert session.messages == []


async def test_crashed_worker_is_replaced(connect, workspace):
    session = await connect(workspace)
    buffer = session.open(workspace / "a.cpp", CONTEST)
    await buffer.pushed()
    (worker,) = session.workers()
    worker.kill()
    buffer.change(MODERN)
    assert "Likely author: modern" in await buffer.lens()
    buffer.change("#pragma clang __debug crash\n" + CONTEST)
    await buffer.pushed()
    buffer.change(CONTEST)
    assert "Likely author: contest" in await buffer.lens()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("model.npz", "not a model", "damaged"), ("np.toml", "model = ", "not valid TOML")],
)
async def test_bad_file_is_named_and_its_repair_is_noticed(connect, workspace, name, content, cause):
    good = (workspace / name).read_bytes()
    session = await connect(write_files(workspace, {name: content}))
    buffer = session.open(workspace / "a.cpp", CONTEST)
    assert "toward" not in (await buffer.pushed())[0].message
    assert name in await session.told(cause)
    write_files(workspace, {name: good})
    await buffer.lens_with("Likely author: contest")


async def test_a_position_that_is_negative_or_huge_is_answered(connect, tmp_path):
    session = await connect(tmp_path)
    buffer = session.open(tmp_path / "a.cpp", "bool f(bool a) { return a or a; }\n")

    def hover(line, character):
        position = types.Position(0, 0)
        object.__setattr__(position, "line", line)  # past the checks of the client's own types
        object.__setattr__(position, "character", character)
        return session.request(types.TEXT_DOCUMENT_HOVER, types.HoverParams(buffer.id, position))

    assert await hover(2**31, 10**30) is None
    with pytest.raises(JsonRpcInvalidParams):
        await hover(-1, 0)
    assert titled(await buffer.actions(), "Write the operators")


def test_requests_out_of_turn_are_refused_and_such_notifications_dropped():
    hover = {"textDocument": {"uri": "untitled:a"}, "position": {"line": 0, "character": 0}}
    opened = {"textDocument": {"uri": "untitled:a", "languageId": "cpp", "version": 1, "text": ""}}
    start = {"processId": None, "capabilities": {}}
    with subprocess.Popen([SERVER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def send(**message):
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def error_of(method, params=None):
            send(id=1, method=method, params=params)
            headers = dict(line.split(b":") for line in iter(server.stdout.readline, b"\r\n"))
            answer = json.loads(server.stdout.read(int(headers[b"Content-Length"])))
            assert answer["id"] == 1
            return answer.get("error", {}).get("code")

        send(method="textDocument/didOpen", params=opened)
        assert error_of("textDocument/hover", hover) == error_of("shutdown") == -32002
        assert error_of("initialize", start) is None
        assert error_of("initialize", start) == -32600
        assert error_of("textDocument/hover", hover) is error_of("shutdown") is None
        assert error_of("textDocument/hover", hover) == error_of("shutdown") == -32600
        send(method="exit")
        assert server.wait() == 0
