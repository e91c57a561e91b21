"""Compiles the hot modules with mypyc, beside their sources in the current folder. Run it on a copy."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext

from wheel_build.modules import compiled_sources

_MOST_COMPILERS = 8  # each takes a few hundred megabytes
_MYPY_OPTIONS = (
    "--config-file=",
    "--follow-imports=silent",
    "--ignore-missing-imports",
    # mypyc checks all its modules as one import circle, so a catalog may come before its entries.
    "--disable-error-code=has-type",
)


class _ParallelBuild(build_ext):  # type: ignore[misc]  # setuptools has no types
    """The engine is one extension with many files, and setuptools gives each extension one core."""

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile

        def compile_apart(files: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_COMPILERS)) as pool:
                objects = pool.map(lambda file: compile_files([file], **options), files)
                return list(chain.from_iterable(objects))

        self.compiler.compile = compile_apart
        super().build_extensions()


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
    setup(
        name="engine",
        packages=[],
        ext_modules=extensions,
        cmdclass={"build_ext": _ParallelBuild},
        script_args=build,
    )


if __name__ == "__main__":
    main()
