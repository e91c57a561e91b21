"""Chooses a libclang without loading one. The bundled one is older than today's standard libraries."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from glob import escape, iglob
from pathlib import Path

from np_core.cpp.toolchain import find_toolchain
from np_core.system.errors import NpError

VARIABLE = "NP_LIBCLANG"
BUNDLED = "bundled"
BUNDLED_RELEASE = 18

_LIBRARY = re.compile(r"libclang(?:-\d+)?\.(?:so[.\d]*|(?:\d+\.)*dylib|dll)")
_RELEASE = re.compile(r"(?:libclang(?:-cpp)?|libLLVM)(?:-|\.so\.|\.)(\d\d)\b")
_FROZEN_ABI = 13  # the number in the name of every release's libclang.so.13
_APPLE_LAG = 2  # Apple's Clang 17 is LLVM 19
_APPLE_FOLDERS = (
    "/Library/Developer/CommandLineTools/usr/lib",
    "/Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr/lib",
)
_USUAL_FOLDERS = {
    "linux": ("/usr/lib/llvm-*/lib", "/usr/lib64/llvm*/lib64", "/usr/lib64", "/usr/lib"),
    "darwin": (*_APPLE_FOLDERS, "/opt/homebrew/opt/llvm/lib", "/usr/local/opt/llvm/lib"),
    "win32": ("C:/Program Files/LLVM/bin",),
}


def named_library() -> str:
    return os.environ.get(VARIABLE, "")


def chosen_library() -> Path | None:
    """None for the bundled one."""
    compiler = find_toolchain().command[:1]
    prefixes = (
        *(Path(program).resolve().parent.parent for program in compiler),
        os.environ.get("CONDA_PREFIX", ""),
    )
    return _choose(named_library(), (*map(str, filter(None, prefixes)), sys.prefix))


@cache
def _choose(named: str, prefixes: tuple[str, ...]) -> Path | None:
    if named == BUNDLED:
        return None
    if named:
        path = Path(named).absolute()
        found = (
            [path]
            if path.is_file()
            else [*_libraries_in([escape(str(path))]), *_libraries_under([str(path)])]
        )
        if not found:
            raise NpError(
                f"{VARIABLE} names {named}, where there is no libclang. Name its file, or '{BUNDLED}'."
            )
        return max(found, key=_release_of)
    found = [*_libraries_under(prefixes), *_libraries_in(_USUAL_FOLDERS.get(sys.platform, ()))]
    return max(
        (candidate for candidate in found if _release_of(candidate) > BUNDLED_RELEASE),
        key=_release_of,
        default=None,
    )


def _libraries_under(prefixes: Iterable[str]) -> Iterator[Path]:
    below = ("bin", "Library/bin") if sys.platform == "win32" else ("lib",)
    return _libraries_in(
        f"{escape(prefix)}/{name}" for prefix in prefixes if Path(prefix).is_absolute() for name in below
    )


def _libraries_in(patterns: Iterable[str]) -> Iterator[Path]:
    paths = (Path(match) for pattern in patterns for match in sorted(iglob(f"{pattern}/libclang*")))  # noqa: PTH207
    return (path for path in paths if _LIBRARY.fullmatch(path.name) and path.is_file())


@cache
def _release_of(library: Path) -> int:
    """By its name, or else by what was installed with it."""
    own = _RELEASE.match(library.resolve().name)
    if own and int(own[1]) > _FROZEN_ABI:
        return int(own[1])
    beside = (found[1] for path in library.parent.glob("lib[cL]*") if (found := _RELEASE.match(path.name)))
    resources = (path.name.partition(".")[0] for path in library.parent.parent.glob("lib/clang/[0-9]*"))
    release = max((int(number) for number in (*beside, *resources) if number.isdigit()), default=0)
    is_apples = "CommandLineTools" in library.parts or "XcodeDefault.xctoolchain" in library.parts
    return release + _APPLE_LAG if is_apples else release
