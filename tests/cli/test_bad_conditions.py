"""Ctrl-C, a full disk, a read-only folder and loops of links: a clear message, and nothing lost or left."""

import os
import resource
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from tests.repositories import write_files
from tests.support import BIN, EXAMPLES, QUESTIONED, cli, cli_json, example


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def work(tmp_path, model_file):
    files = {"a.cpp": example("disguised"), "model.npz": model_file.read_bytes()}
    return write_files(tmp_path / "work", files)


def failure(command, folder, preexec_fn=None, **variables):
    # With little room, Python would leave half-written bytecode for all later runs.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | variables
    result = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=environment, preexec_fn=preexec_fn
    )
    assert result.returncode == 2 and "Traceback" not in result.stderr, result.stderr
    return result.stderr


def test_ctrl_c_ends_the_workers_even_as_they_start(work):
    before = contents(work)
    process = psutil.Popen(
        [
            BIN / "np-cli",
            "robustness",
            "a.cpp",
            "--model=model.npz",
            "--budget=100000",
            "--output=report.txt",
        ],
        cwd=work,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not any("robustness" in line or "popen_loky" in " ".join(line) for line in command_lines(process)):
        assert process.poll() is None
        time.sleep(0.01)
    time.sleep(0.1)
    children = process.children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    message = process.communicate(timeout=120)[1]
    assert (process.returncode, message.splitlines()[-1].split(":")[0]) == (130, "interrupted")
    assert "Traceback" not in message and contents(work) == before
    _, alive = psutil.wait_procs(children, timeout=20)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def command_lines(process):
    return [
        found.info["cmdline"] or []
        for found in psutil.process_iter(["ppid", "cmdline"])
        if found.info["ppid"] == process.pid
    ]


def little_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (8_000, 8_000))


def test_a_full_disk_keeps_the_earlier_model(work):
    before = contents(work)
    command = [BIN / "np-cli", "train", EXAMPLES / "corpus", "--form=raw", "--output=model.npz"]
    assert "model.npz: File too large" in failure(command, work, preexec_fn=little_room)
    assert contents(work) == before


def test_a_full_disk_under_the_cache_is_not_blamed_on_the_code(work, tmp_path):
    command = [BIN / "np-cli", "normalize", "a.cpp"]
    message = failure(command, work, preexec_fn=little_room, NP_CACHE_DIR=str(tmp_path / "cache"))
    assert "Cannot use the cache" in message and "File too large" in message
    assert not [*tmp_path.rglob("*.tmp"), *tmp_path.rglob("*.pch")]


def test_a_read_only_folder_is_named(work):
    as_user = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    if as_user and not (shutil.which("setpriv") and subprocess.run([*as_user, "true"]).returncode == 0):
        pytest.skip("root may write anywhere, and cannot give that up here")
    before = contents(work)
    work.chmod(0o555)
    message = failure([*as_user, BIN / "np-cli", "fix", "a.cpp", "--model=model.npz"], work)
    assert "Permission denied" in message and contents(work) == before


@pytest.mark.parametrize(
    "arguments",
    [
        ["scan", "loop"],
        ["fix", "loop"],
        ["train", EXAMPLES / "corpus", "--output=loop"],
        ["normalize", QUESTIONED, "--output-dir=loop"],
    ],
)
def test_a_loop_of_links_is_named(tmp_path, arguments):
    (tmp_path / "loop").symlink_to("loop")
    assert "Too many levels of symbolic links" in cli(*arguments, cwd=tmp_path, status=2).stderr


def test_empty_files_and_include_cycles_are_listed(tmp_path, model_file):
    write_files(
        tmp_path, {"empty.cpp": "", "cycle.cpp": '#include "a.inc"\nint x;', "a.inc": '#include "a.inc"'}
    )
    (tmp_path / "again").symlink_to(".")
    cycle, empty = cli_json("scan", tmp_path, "--model", model_file)["files"]
    assert (cycle["status"], empty["status"], empty["reason"]) == ("partial", "skipped", "it holds no code")
    assert "nested too deeply" in cycle["reason"]


def test_a_scan_is_the_same_however_the_file_was_saved(tmp_path, model_file):
    text = example("textbook") + "// caf\n"
    saved = {
        "clean.cpp": text,
        "crlf.cpp": text.replace("\n", "\r\n"),
        "mark.cpp": text.encode("utf-8-sig"),
        "latin.cpp": text.replace("// caf", "// caf\xe9").encode("latin-1"),
        "open end.cpp": text.rstrip("\n"),
        "un dossier/é.cpp": text,
    }
    clean, *others = cli_json("scan", write_files(tmp_path, saved), "--model", model_file)["files"]
    assert clean["author"] == "textbook" and len(others) == len(saved) - 1
    for other in others:
        assert other | {"path": ""} == clean | {"path": ""}, other["path"]


def test_ctrl_c_during_the_first_imports_gives_no_traceback(tmp_path):
    # A suite that was started in the background inherits that Ctrl-C is ignored.
    interrupt = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    write_files(tmp_path, {"typer.py": interrupt + "signal.raise_signal(signal.SIGINT)\n"})
    assert cli("--help", status=130, PYTHONPATH=str(tmp_path)).stderr == ""
