"""Opening a repository that is hostile in every way at once runs nothing from it, and writes nothing."""

import io
import json
import os
import subprocess
import zipfile

import numpy as np
import pytest

from np_core.system.cache import cache_folder
from tests.classes import work
from tests.repositories import Repository, write_files
from tests.support import BIN, EXAMPLES, cli, example

GIT_COMMANDS = """core.fsmonitor core.pager core.editor core.sshCommand core.askPass core.alternateRefsCommand
    credential.helper gpg.program diff.external diff.x.textconv filter.x.clean filter.x.smudge
    filter.x.process pager.log pager.blame"""
PROGRAMS = ("git", "c++", "g++", "clang++", "ccache", ".git/hooks/post-index-change")
MODULES = ("sitecustomize", "dis", "joblib", "loky", "numpy", "typer")


class RunsWhenUnpickled:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return os.mkdir, (str(self.marker),)


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("hostile")
    repository, marker = Repository.create(tmp_path / "repository"), tmp_path / "marker"
    root = repository.root
    for style in ("contest", "modern"):
        files = sorted((EXAMPLES / "corpus" / style).iterdir())[:3]
        repository.commit(style, {f"{style}-{path.name}": path.read_text() for path in files})
    flags = [
        *("-MD", "-MF", marker, "-o", marker, "-serialize-diagnostics", marker, f"-ftime-trace={marker}"),
        *("-Xclang", "-dependency-file", "-Xclang", marker, f"-Wp,-MD,{marker}", "-save-temps"),
        *("-fmodules", f"-fmodules-cache-path={marker}", "-fplugin=./git", "-B.", "--config=./more"),
        *("@more", "-I@more"),
    ]
    entries = [
        {
            "directory": str(root),
            "file": name,
            "arguments": ["./ccache", "./c++", *map(str, flags + more), name],
        }
        for name, more in (("a.cpp", []), ("b.cpp", ["-include", "@more", "-D@more"]))
    ]
    files = {
        "a.cpp": example("disguised"),
        "b.cpp": '#include "modules.inc"\nint b;\n',
        "modules.inc": "#pragma clang module build m\nmodule m {}\n#pragma clang module endbuild\n",
        "compile_commands.json": json.dumps(entries),
        "more": f"-MD -MF {marker} -dependency-file {marker} -MT x",
        ".gitattributes": "* filter=x diff=x\n",
        **dict.fromkeys(PROGRAMS, f"#!/bin/sh\n: > '{marker}'\n"),
        **{f"{name}.py": f"import os\nos.link(__file__, {str(marker)!r})\n" for name in MODULES},
    }
    write_files(root, files)
    for name in PROGRAMS:
        (root / name).chmod(0o755)
    for setting in GIT_COMMANDS.split():
        repository.git("config", setting, root / "git")
    for folder in ("home", "temporary"):
        (tmp_path / folder).mkdir()
    return root


def environment(root):
    own = {"HOME": str(root.parent / "home"), "TMPDIR": str(root.parent / "temporary")}
    return {**own, "PATH": f".::{os.environ['PATH']}", "NP_CACHE_DIR": str(cache_folder())}


def state(root):
    return {path: path.is_file() and path.stat().st_mtime_ns for path in root.parent.rglob("*")}


@pytest.mark.parametrize(
    "arguments",
    [
        ["scan", "--format=json"],
        ["fix", "a.cpp", "b.cpp", "--diff", "--since=HEAD~1"],
        ["robustness", "a.cpp", "--budget=3"],
    ],
)
def test_commands(hostile, arguments):
    before = state(hostile)
    assert "a.cpp" in cli(*arguments, cwd=hostile, **environment(hostile)).stdout
    assert state(hostile) == before


async def test_the_language_server(hostile, connect, monkeypatch):
    before = state(hostile)
    monkeypatch.chdir(hostile)
    session = await connect(
        hostile, settings={"learn": "always"}, environment=os.environ | environment(hostile)
    )
    assert await session.open(hostile / "a.cpp", work("contest")).lens_with("contest")
    await session.end()
    assert state(hostile) == before


@pytest.mark.parametrize(
    "setting",
    [
        'extra-args = ["-Xclang", "-load", "-Xclang", "./git"]',
        'extra-args = ["-MD", "-MF", "../marker"]',
        'extra-args = ["@more"]',
        'std = "c++17 -MD"',
        'checkpoints = "../marker"',
        'output = "../marker"',
        'scheduler = "nowhere"',
        'model = "pickled.npz"',
    ],
)
def test_settings_and_models_are_refused(hostile, model_file, setting, request):
    request.addfinalizer((hostile / "np.toml").unlink)
    pickled = io.BytesIO()
    np.save(pickled, np.array([RunsWhenUnpickled(hostile.parent / "marker")]))
    with zipfile.ZipFile(model_file) as sound, zipfile.ZipFile(hostile / "pickled.npz", "w") as model:
        for name in sound.namelist():
            model.writestr(name, pickled.getvalue() if name == "folds.npy" else sound.read(name))
    write_files(hostile, {"np.toml": setting})
    before = state(hostile)
    assert cli("scan", "a.cpp", cwd=hostile, status=2).stderr.startswith("error")
    assert state(hostile) == before


def test_the_traps_are_live(hostile):
    for command in (["git", "status"], [BIN / "python", "-c", "import dis"], ["./c++"]):
        subprocess.run(command, cwd=hostile, capture_output=True, check=False)
        (hostile.parent / "marker").unlink()
