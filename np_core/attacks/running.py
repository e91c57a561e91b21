"""Compiles and runs a program and its attacked version on one input, and compares what they print."""

import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from np_core.cpp.flags import Flags
from np_core.cpp.toolchain import find_toolchain
from np_core.system.errors import NpError
from np_core.system.text import encode

REDIRECT_FILES = Path(__file__).with_name("redirect_files.c")

_MAX_OUTPUT_BYTES = 64 << 20
_COMPILE_SECONDS = 300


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
                        [folder / "program"],
                        stdin=stdin,
                        stdout=output,
                        stderr=subprocess.DEVNULL,
                        cwd=folder,
                        timeout=self.seconds,
                        preexec_fn=_limit_output,
                        check=False,
                    ).returncode
                except subprocess.TimeoutExpired:
                    raise _Failed(f"runs for more than {self.seconds:g} seconds") from None
            if status < 0:
                raise _Failed(f"is ended by signal {-status}")
            return status, (folder / "output").read_bytes()

    def _compile(self, text: str, folder: Path) -> None:
        toolchain = find_toolchain()
        if toolchain.compiler is None:
            raise NpError(f"The programs cannot be run: {toolchain.problem}.")
        (folder / "program.cpp").write_bytes(encode(text))
        headers = ["-iquote", str(self.source.absolute().parent)]
        flags = ["-w", "-pthread", f"-std={self.standard}", *self.flags.preprocessor, *headers]
        sources = ["program.cpp", "-xc", str(REDIRECT_FILES)]
        command = [toolchain.compiler, *flags, *sources, "-o", "program", "-ldl"]
        try:
            built = subprocess.run(
                command,
                cwd=folder,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_COMPILE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise _Failed(f"takes more than {_COMPILE_SECONDS} seconds to compile") from None
        if built.returncode:
            errors = (line for line in built.stderr.splitlines() if "error" in line or "undefined" in line)
            raise _Failed(f"does not compile ({next(errors, built.stderr.strip())})")


def _limit_output() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (_MAX_OUTPUT_BYTES, _MAX_OUTPUT_BYTES))
