"""Checks that this machine can analyse C and C++, and shows how it reads a file."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from pathlib import Path

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.settings import Settings, load_settings
from np_core.cpp import tree
from np_core.cpp.libclang_choice import VARIABLE, chosen_library
from np_core.cpp.toolchain import find_toolchain
from np_core.model.model_file import load_model
from np_core.system.cache import cache_folder
from np_core.system.errors import NpError
from np_core.system.files import require_existing
from np_core.system.git import require_git
from np_core.system.languages import Language
from np_core.system.programs import find_program, join_command

_TRIALS = {Language.CPP: "trial.cpp", Language.C: "trial.c"}
_NEWER_LIBCLANG = (
    "If the standard library is newer than libclang, install a newer libclang (Xcode or Homebrew's llvm, "
    f"your distribution's libclang package, or conda-forge's libclang13), or name one in {VARIABLE}. "
    "Or set CXX and CC to an older compiler."
)


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    ok: bool
    detail: str


def diagnose(file: Path | None = None, settings: Settings | None = None) -> list[Diagnosis]:
    checks: dict[str, Callable[[], str]] = {
        "libclang": _libclang,
        "engine": _engine,
        "compiler": partial(_compiler, Language.CPP),
        "C compiler": partial(_compiler, Language.C),
        "cache": _cache,
        "parsing": partial(_parsing, Language.CPP),
        "parsing C": partial(_parsing, Language.C),
        "git": lambda: require_git() if find_program("git") else "not found; only history needs it",
        "settings": partial(_settings, file or Path()),
    }
    if file:
        require_existing(file)
        checks |= _of_file(file, settings or load_settings(file))
    results = []
    for subject, check in checks.items():
        try:
            results.append(Diagnosis(subject, True, check()))
        except (NpError, OSError) as error:
            results.append(Diagnosis(subject, False, str(error)))
    return results


def is_compiled() -> bool:
    """Whether the engine runs as the C extension that mypyc made of it."""
    return not tree.__file__.endswith(".py")


def _libclang() -> str:
    from np_core.cpp import libclang  # the import itself may fail

    version = libclang.version()
    used = libclang.file()
    chosen = chosen_library()
    if chosen is None:
        return f"{version}, the bundled one"
    return (
        f"{version}, in {used}"
        if used == chosen
        else f"{version}, the bundled one, as {chosen} does not load"
    )


def _engine() -> str:
    if is_compiled():
        return "compiled"
    return (
        "interpreted, which is slower but gives the same results. pip compiles it where a C compiler and "
        "Python's headers exist, except in an editable install."
    )


def _compiler(language: Language) -> str:
    toolchain = find_toolchain(language)
    if toolchain.problem:
        raise NpError(toolchain.problem)
    return f"{join_command(toolchain.command)}, with headers in {', '.join(toolchain.include_folders)}"


def _cache() -> str:
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder):
        size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    return f"{folder}, {size / 1e6:.0f} MB"


def _parsing(language: Language) -> str:
    trial = files("np_core.cpp") / "trials" / _TRIALS[language]
    source = Source(Path(tempfile.gettempdir(), "np-doctor", trial.name), trial.read_bytes())
    (analysis,) = analyse([source], Wanted(), Settings())
    if analysis.reason:
        cure = "" if find_toolchain(language).problem else f" {_NEWER_LIBCLANG}"
        raise NpError(f"a small program is {analysis.status}: {analysis.reason}.{cure}")
    return f"a program that uses much of the {language.label} library parses without errors"


def _settings(start: Path) -> str:
    path = load_settings(start).model
    if path is None:
        return "valid; they name no model"
    return " ".join([f"valid; the model {path} opens.", *load_model(path).card.warnings(path)])


def _of_file(file: Path, settings: Settings) -> dict[str, Callable[[], str]]:
    if file.is_dir():
        raise NpError(f"{file} is a folder; name one of its files.")
    finder = settings.flag_finder()
    command = finder.command_for(file)
    database = finder.database_for(file)
    flags = command.flags
    also = ", though C includes it too" if flags.is_also_c else ""
    entry = ""
    if command.written_for not in (None, file.resolve()):
        entry = f", which lacks the file, so the entry for {command.written_for}"

    def status() -> str:
        (analysis,) = analyse([Source(file)], Wanted(), replace(settings, jobs=1))
        if analysis.reason:
            raise NpError(f"{file} is {analysis.status}: {analysis.reason}")
        return f"{file} is ok"

    return {
        "language": lambda: flags.language.label + also,
        "database": lambda: f"{database}{entry}" if database else "none was found; -p names one",
        "flags kept": lambda: join_command(flags.dialect + flags.preprocessor) or "none",
        "flags dropped": lambda: join_command(command.dropped) or "none",
        "file": status,
    }
