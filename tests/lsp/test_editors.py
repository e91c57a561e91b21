"""The set-ups in editors/, against the real server."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from np_core import Settings
from np_lsp.command_names import TITLES
from np_lsp.preferences import Switches
from tests.editing import SERVER
from tests.support import EXAMPLES, ROOT

EDITORS = ROOT / "editors"
EXTENSION = json.loads((EDITORS / "vscode" / "package.json").read_text())["contributes"]


@pytest.fixture
def neovim():
    program = shutil.which(os.environ.get("NP_NVIM", "nvim"))
    version = program and re.search(r"v(\d+)\.(\d+)", subprocess.check_output([program, "-v"], text=True))
    if not version or tuple(map(int, version.groups())) < (0, 11):
        pytest.skip("Neovim 0.11 is not on the PATH; NP_NVIM names its program")
    return program


def test_neovim_gets_diagnostics_and_applies_a_fix(neovim, workspace, tmp_path):
    file = Path(shutil.copy(EXAMPLES / "corpus" / "contest" / "count_primes.cpp", workspace))
    before = file.read_text()
    path = os.pathsep.join([str(Path(SERVER).parent), os.environ["PATH"]])
    shown = subprocess.check_output(
        [neovim, "--clean", "--headless", "-l", EDITORS / "neovim" / "check.lua", file, "macro"],
        env=os.environ | {"PATH": path, "XDG_STATE_HOME": str(tmp_path), "NP_STATE_DIR": str(tmp_path)},
        stdin=subprocess.DEVNULL,
        text=True,
    )
    assert re.search(r"^3:9: Macros for loops \(rep\): .* toward contest\. .* \[macro\]$", shown, re.M)
    assert "rep(" in before and "rep(" not in file.read_text()
    assert "#define pb push_back\n" in file.read_text()


async def test_the_extension_names_the_servers_commands_and_settings(connect, workspace):
    session = await connect(workspace)
    titles = {it["command"]: it["title"] for it in EXTENSION["commands"] if it["command"].startswith("np.")}
    assert titles == TITLES
    assert set(titles) <= set(session.offers.execute_command_provider.commands)
    assert set(re.findall(r'Np\w+ = "(.*)"', (EDITORS / "neovim" / "np.lua").read_text())) == set(titles)
    settings = [name for name in EXTENSION["configuration"]["properties"] if name.startswith("np.")]
    known = {*vars(Settings()), *Switches.__struct_fields__}
    assert {name.removeprefix("np.").replace("-", "_") for name in settings} <= known
