"""What Windows needs, as far as another system can show it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from np_core.corpus.history import load_history
from np_core.system import atomic, programs
from np_core.system.paths import storable
from np_core.system.programs import find_program, join_command, split_command
from tests.repositories import Repository, code, write_files
from tests.support import QUESTIONED, cli

# The standard library may still use these, as it would take other paths on Windows.
WITHOUT_POSIX = """
import builtins, importlib, os, pkgutil, signal, sys

def guarded(name, scope=None, *rest, usual=builtins.__import__, **named):
    is_ours = (scope or {}).get("__name__", "").startswith("np_")
    if is_ours and name in ("fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"):
        raise ModuleNotFoundError(name)
    return usual(name, scope, *rest, **named)

builtins.__import__ = guarded
for name in "chown fork getpgid killpg mkfifo nice sched_getaffinity sched_setaffinity setsid".split():
    vars(os).pop(name, None)
for name in "alarm pthread_sigmask setitimer SIGALRM SIGHUP SIGXCPU".split():
    vars(signal).pop(name, None)
for package in map(importlib.import_module, ("np_core", "np_cli", "np_lsp")):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if module.name != "np_core.model.lstm.fitting":  # TensorFlow is slow, and may be absent
            importlib.import_module(module.name)
sys.modules["np_cli.main"].main()
"""


def test_every_module_loads_and_a_command_runs_without_what_only_posix_has(tmp_path):
    file = (
        write_files(tmp_path, {"a.cpp": (QUESTIONED / "modern.cpp").read_text() + "int uncached;\n"})
        / "a.cpp"
    )
    command = [sys.executable, "-c", WITHOUT_POSIX, "normalize", file]
    assert subprocess.check_output(command, encoding="utf-8") == cli("normalize", file).stdout


@pytest.mark.parametrize(("is_windows", "name"), [(True, "git.exe"), (False, "git")])
def test_program_is_never_found_in_the_working_folder(is_windows, name, tmp_path, monkeypatch):
    for folder in ("repository", "repository/bin", "system"):
        (write_files(tmp_path / folder, {name: ""}) / name).chmod(0o755)
    monkeypatch.setattr(programs, "IS_WINDOWS", is_windows)
    monkeypatch.chdir(tmp_path / "repository")
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", "bin"]))
    assert find_program("git") is None
    assert find_program("git", [str(tmp_path / "system")]) == str(tmp_path / "system" / name)


@pytest.mark.parametrize(
    ("is_windows", "command", "words"),
    [
        (True, r'C:\bin\g++.exe -I..\inc "-IC:\My Code"', [r"C:\bin\g++.exe", r"-I..\inc", r"-IC:\My Code"]),
        (True, r"cl -DA=\"b\" it's.cpp", ["cl", '-DA="b"', "it's.cpp"]),
        (False, r"g++ -Imy\ code '-DA=b c'", ["g++", "-Imy code", "-DA=b c"]),
    ],
)
def test_commands_are_split_and_joined_as_the_system_does(is_windows, command, words):
    assert split_command(command, is_windows) == words
    assert split_command(join_command(words, is_windows), is_windows) == words


def test_names_that_windows_refuses_are_respelled_only_there():
    kept = ["a.cpp", "auxiliary.h", "com10.cpp", "my con.h", "é.cpp"]
    respelled = {"aux.h": "%61ux.h", "CON": "%43ON", "a?:b.cpp": "a%3F%3Ab.cpp", "end.": "end%2E"}
    assert [storable(name, True) for name in (*kept, *respelled)] == [*kept, *respelled.values()]
    assert [storable(name, False) for name in respelled] == [*respelled]


def test_replacing_waits_for_a_reader(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def refusing(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(atomic, "IS_WINDOWS", True)
    monkeypatch.setattr(Path, "replace", refusing)
    with atomic.replacing(tmp_path / "file") as temporary:
        temporary.write_text("new")
    assert [it.read_text() for it in tmp_path.iterdir()] == ["new"] and not refusals


def test_history_may_hold_a_name_that_windows_refuses(tmp_path):
    repository = Repository.create(tmp_path)
    repository.git("config", "core.protectNTFS", "false")
    repository.commit("author-a", {"git~1/note": "", "a.cpp": code("a")})
    assert [sample.name for sample in load_history(tmp_path).samples] == ["a.cpp"]
