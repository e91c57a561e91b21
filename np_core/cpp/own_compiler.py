"""Asks the user's own compiler what it makes of a text. GCC warns of things that Clang passes over."""

import os
import re
import subprocess
from itertools import pairwise
from pathlib import Path

from np_core.cpp.flags import Flags
from np_core.cpp.toolchain import find_toolchain
from np_core.system.programs import absolute_folders
from np_core.system.text import decode, encode

ERROR = "an error"

_WARNINGS = """-Wall -Wextra -Wpedantic -Wlogical-op -Wduplicated-branches -Wduplicated-cond -Wno-long-long
    -Wno-unused-parameter -Wno-variadic-macros -Wno-vla""".split()  # noqa: SIM905
_SECONDS = 30
_OPTION = re.compile(r"\[(-W[\w+-]+)=?\]$", re.MULTILINE)


def complaints(text: str, path: Path, flags: Flags) -> frozenset[str]:
    """The options of its warnings, and `ERROR` if it refuses the text. Clang is not asked."""
    toolchain, folder = find_toolchain(), path.absolute().parent
    if (
        not toolchain.compiler
        or any("clang" in it for it in toolchain.include_folders)
        or not folder.is_dir()
    ):
        return frozenset()
    # The repository is not trusted. After a first token GCC loads no precompiled header of it, and a forced
    # header's name could be taken for a file of further arguments.
    opening = 'extern "C++" {}\n' + "".join(f'#include "{header}"\n' for header in flags.forced_headers)
    arguments = [
        it for pair in pairwise(("", *flags.preprocessor)) if "-include" not in pair for it in pair[1:]
    ]
    programs = os.pathsep.join(absolute_folders(os.environ.get("PATH", "")))
    try:
        result = subprocess.run(
            [toolchain.compiler, "-fsyntax-only", *_WARNINGS, *flags.language, *arguments, "-xc++", "-"],
            input=encode(f"{opening}{text}\n"),
            capture_output=True,
            cwd=folder,
            env={**os.environ, "LC_ALL": "C", "PATH": programs},
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return frozenset([ERROR])
    return frozenset([*_OPTION.findall(decode(result.stderr)), *[ERROR] * bool(result.returncode)])
