"""Adds the compiled modules to a wheel, where this machine can build them."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# One release of mypyc, since each compiles in its own way. It reads the types of the last two.
_TO_COMPILE = ["mypy~=2.5.0", "setuptools>=75", "msgspec>=0.19", "numpy>=2.2"]
_SHOWN_CHARACTERS = 2_000


class CompilingHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return _TO_COMPILE if _can_compile() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In an editable install, compiled modules would hide every edit of their sources.
        if version == "editable" or not _can_compile():
            return
        self._workplace = TemporaryDirectory()  # it must last until the wheel is written
        copy = Path(self._workplace.name)
        for folder in ("np_core", "wheel_build"):
            shutil.copytree(Path(self.root, folder), copy / folder)
        command = [sys.executable, "-m", "wheel_build.compile_modules"]
        run = subprocess.run(command, cwd=copy, capture_output=True, errors="replace")
        if run.returncode != 0:
            cause = (run.stdout + run.stderr)[-_SHOWN_CHARACTERS:]
            self.app.display_warning(f"{cause}\nCompiling failed, so the engine will run interpreted.")
            return
        for module in (copy / "np_core").rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(module)] = module.relative_to(copy).as_posix()
        build_data["pure_python"] = False
        build_data["infer_tag"] = True


def _can_compile() -> bool:
    if os.environ.get("NP_COMPILE") == "0" or sys.implementation.name != "cpython":
        return False
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        return False
    if sys.platform == "win32":
        return True  # only setuptools can find Microsoft's compiler
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return shutil.which(compiler.split()[0]) is not None
