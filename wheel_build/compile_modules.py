"""Compiles the hot modules with mypyc, beside their sources in the current folder. Run it on a copy."""

import os
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

from wheel_build.modules import compiled_sources

_MYPY_OPTIONS = (
    "--config-file=",
    "--follow-imports=silent",
    "--ignore-missing-imports",
    # mypyc checks all its modules as one import circle, so a catalog may come before its entries.
    "--disable-error-code=has-type",
)


def main() -> None:
    sources = [str(path) for path in compiled_sources(Path())]
    extensions = mypycify(
        [*_MYPY_OPTIONS, *sources],
        opt_level="1",
        debug_level="0",
        multi_file=True,  # as one file, the C compiler would need gigabytes
        group_name="np_core.engine",
    )
    for extension in extensions:
        # A warning that a later compiler adds is no reason to give up.
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
    build = ["build_ext", "--inplace", f"--parallel={os.cpu_count() or 1}"]
    build.append("--include-dirs=build/np_core")  # mypyc writes the group's headers there, and forgets it
    setup(name="engine", packages=[], ext_modules=extensions, script_args=build)


if __name__ == "__main__":
    main()
