"""Compiles and runs a program and its attacked version on one input, and compares what they print."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from np_core.cpp.flags import Flags
from np_core.cpp.toolchain import compiler_environment, find_toolchain
from np_core.system.errors import NpError
from np_core.system.programs import IS_WINDOWS
from np_core.system.text import encode

REDIRECT_FILES = Path(__file__).with_name("redirect_files.c")

_MAX_OUTPUT_BYTES = 64 << 20
_COMPILE_SECONDS = 300
_PROGRAM = "program.exe" if IS_WINDOWS else "program"


@dataclass(frozen=True)
class Comparison:
    same_output: bool | None  # None if the original is no yardstick
    detail: str


class _Failed(Exception):
    """The argument finishes a sentence about the program."""


@dataclass(frozen=True)
class ProgramRunner:
    source: Path  # its folder is searched for headers
    flags: Flags
    standard: str
    test_input: bytes
    seconds: float

    def compare(self, original: str, attacked: str) -> Comparison:
        try:
            expected = self._output(original)
        except _Failed as failure:
            return Comparison(None, f"The original {failure}, so there is nothing to compare with.")
        try:
            is_same = self._output(attacked) == expected
        except _Failed as failure:
            return Comparison(False, f"The attacked program {failure}.")
        if not is_same:
            return Comparison(
                False, "The attacked program prints something else, or ends with another status."
            )
        return Comparison(True, f"Both programs print the same {len(expected[1]):,} bytes.")

    def _output(self, text: str) -> tuple[int, bytes]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            self._compile(text, folder)
            (folder / "input").write_bytes(self.test_input)
            with (folder / "input").open("rb") as stdin, (folder / "output").open("ab") as output:
                try:
                    status = subprocess.run(
                        [folder / _PROGRAM],
                        stdin=stdin,
                        stdout=output,
                        stderr=subprocess.DEVNULL,
                        cwd=folder,
                        timeout=self.seconds,
                        preexec_fn=None if IS_WINDOWS else _limit_output,
                        check=False,
                    ).returncode
                except subprocess.TimeoutExpired:
                    raise _Failed(f"runs for more than {self.seconds:g} seconds") from None
            if status < 0:
                raise _Failed(f"is ended by signal {-status}")
            return status, (folder / "output").read_bytes()

    def _compile(self, text: str, folder: Path) -> None:
        toolchain = find_toolchain(self.flags.language)
        if not toolchain.command:
            raise NpError(f"The programs cannot be run: {toolchain.problem}.")
        (folder / "source").write_bytes(encode(text))
        headers = [*self.flags.preprocessor, "-iquote", str(self.source.absolute().parent)]
        flags = ["-pthread", *self.flags.dialect, f"-std={self.standard}", *headers]
        # A step of its own, since Clang refuses a C++ standard for a C file.
        _build([*toolchain.command, "-w", "-c", "-xc", str(REDIRECT_FILES), "-o", "redirect.o"], folder)
        linked = ["redirect.o", "-lm", "-static" if IS_WINDOWS else "-ldl"]  # a DLL would not call our fopen
        source = [f"-x{self.flags.language}", "source", "-xnone"]
        _build([*toolchain.command, "-w", *flags, *source, *linked, "-o", _PROGRAM], folder)


def _build(command: list[str], folder: Path) -> None:
    try:
        built = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
            env=compiler_environment(),
            timeout=_COMPILE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise _Failed(f"takes more than {_COMPILE_SECONDS} seconds to compile") from None
    if built.returncode:
        errors = (line for line in built.stderr.splitlines() if "error" in line or "undefined" in line)
        raise _Failed(f"does not compile ({next(errors, built.stderr.strip())})")


def _limit_output() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (_MAX_OUTPUT_BYTES, _MAX_OUTPUT_BYTES))
