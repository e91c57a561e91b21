"""Checks that this machine can analyse C++."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.settings import Settings, load_settings
from np_core.cpp.toolchain import find_toolchain
from np_core.model.model_file import load_model
from np_core.system.cache import cache_folder
from np_core.system.errors import NpError
from np_core.system.programs import find_program

_TRIAL = b"#include <iostream>\n#include <vector>\nint main() { std::cout << std::vector<int>(1)[0]; }"


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    ok: bool
    detail: str


def diagnose() -> list[Diagnosis]:
    checks: dict[str, Callable[[], str]] = {
        "libclang": _libclang,
        "compiler": _compiler,
        "cache": _cache,
        "parsing": _parsing,
        "git": lambda: find_program("git") or "not found; only learning from history needs it",
        "settings": _settings,
    }
    results = []
    for subject, check in checks.items():
        try:
            results.append(Diagnosis(subject, True, check()))
        except (NpError, OSError) as error:
            results.append(Diagnosis(subject, False, str(error)))
    return results


def _libclang() -> str:
    from np_core.cpp import libclang  # the import itself may fail

    return libclang.version()


def _compiler() -> str:
    toolchain = find_toolchain()
    if toolchain.problem:
        raise NpError(toolchain.problem)
    return f"{toolchain.compiler}, with headers in {', '.join(toolchain.include_folders)}"


def _cache() -> str:
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder):
        size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    return f"{folder}, {size / 1e6:.0f} MB"


def _parsing() -> str:
    (analysis,) = analyse(
        [Source(Path(tempfile.gettempdir(), "np-doctor", "trial.cpp"), _TRIAL)], Wanted(), Settings()
    )
    if analysis.reason:
        raise NpError(f"a small program is {analysis.status}: {analysis.reason}")
    return "a small program that uses the standard library parses without errors"


def _settings() -> str:
    path = load_settings().model
    if path is None:
        return "valid; they name no model"
    return " ".join([f"valid; the model {path} opens.", *load_model(path).card.warnings(path)])
