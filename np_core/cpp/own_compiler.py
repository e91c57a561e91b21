"""Asks the user's own compiler what it makes of a text. GCC warns of things that Clang passes over."""

import re
import subprocess
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from np_core.cpp.flags import FORCING_FLAGS, Flags
from np_core.cpp.toolchain import compiler_environment, find_toolchain
from np_core.system.languages import Language
from np_core.system.text import decode, encode

ERROR = "an error"

_WARNINGS = """-Wall -Wextra -Wpedantic -Wlogical-op -Wduplicated-branches -Wduplicated-cond -Wshadow
    -Wmissing-declarations -Wno-long-long -Wno-unused-parameter -Wno-variadic-macros -Wno-vla""".split()  # noqa: SIM905
_FIRST_TOKENS = {Language.CPP: 'extern "C++" {}\n', Language.C: "struct np_first;\n"}
_SECONDS = 30
_OPTION = re.compile(r"\[(-W[\w+-]+)=?\]$", re.MULTILINE)


def complaints(text: str, path: Path, flags: Flags) -> frozenset[str]:
    """The options of its warnings, and `ERROR` if it refuses the text. Clang is not asked."""
    toolchain = find_toolchain(flags.language)
    folder = path.absolute().parent
    if not toolchain.command or toolchain.is_clang or not folder.is_dir():
        return frozenset()
    # The repository is not trusted. After a first token GCC loads no precompiled header of it, and a forced
    # header's name could be taken for a file of further arguments.
    opening = _FIRST_TOKENS[flags.language] + "".join(
        f'#include "{header}"\n' for header in flags.forced_headers
    )
    arguments = [
        argument
        for previous, argument in pairwise(("", *flags.preprocessor))
        if previous not in FORCING_FLAGS and argument not in FORCING_FLAGS
    ]
    arguments += [*flags.dialect, f"-x{flags.language}"]
    try:
        # GCC judges indentation only in a file that it can read again.
        with TemporaryDirectory() as scratch:
            copy = Path(scratch, "np-draft")
            copy.write_bytes(encode(f"{opening}{text}\n"))
            result = subprocess.run(
                [*toolchain.command, "-fsyntax-only", *_WARNINGS, "-iquote", ".", *arguments, copy],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                cwd=folder,
                env=compiler_environment(),
                timeout=_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired:
        return frozenset([ERROR])
    options = frozenset(_OPTION.findall(decode(result.stderr)))
    return options | {ERROR} if result.returncode else options
