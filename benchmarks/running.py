"""Compiles and runs C++ programs, to compare what they print. Results are kept, so a run can resume."""

import hashlib
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from np_core.attacks.running import REDIRECT_FILES
from np_core.system.atomic import replacing
from np_core.system.cache import digest
from np_core.system.store import Store

_COMPILE = ("g++", "-std=gnu++14", "-w", "-O0", "-pthread")
# Output is capped at 64 MiB and memory at 8 GiB; contest programs count on a large stack.
_LIMITED = """ulimit -f 65536 -v 8388608 -s 1048576 -c 0; ulimit -St $1
LD_PRELOAD=$0 exec ./program <input >stdout 2>/dev/null"""


@dataclass(frozen=True)
class RunResult:
    compiled: bool
    failure: str | None  # the compiler's first error, or how the run ended
    output_digest: str | None = None


class Runner:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._shim = self._folder / "redirect_files.so"
        header = self._folder / "bits" / "stdc++.h.gch"
        header.parent.mkdir(parents=True, exist_ok=True)
        if not header.exists():
            subprocess.run(
                ["g++", "-xc", "-shared", "-fPIC", REDIRECT_FILES, "-o", self._shim, "-ldl"], check=True
            )
            everything = self._folder / "everything.h"
            everything.write_text("#include <bits/stdc++.h>\n")
            with replacing(header) as temporary:
                subprocess.run([*_COMPILE, "-xc++-header", everything, "-o", temporary], check=True)

    def outcome(self, source: bytes, test_input: bytes, seconds: int, runs: int = 1) -> RunResult:
        def run() -> RunResult:
            with tempfile.TemporaryDirectory() as scratch:
                return self._build_and_run(Path(scratch), source, test_input, seconds, runs)

        return Store(self._folder / "runs").remembered(
            digest(source, test_input, seconds, runs), RunResult, run
        )

    def _build_and_run(
        self, scratch: Path, source: bytes, test_input: bytes, seconds: int, runs: int
    ) -> RunResult:
        (scratch / "program.cpp").write_bytes(source)
        linker = ["-fuse-ld=gold"] if shutil.which("ld.gold") else []
        command = [*_COMPILE, *linker, "-I", str(self._folder), "program.cpp", "-o", "program"]
        built = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace", check=False
        )
        if built.returncode:
            errors = [line for line in built.stderr.splitlines() if "error" in line]
            return RunResult(False, (errors or [built.stderr])[0].partition("error: ")[2][:200])
        first = self._run(scratch, test_input, seconds)
        if not first.failure and any(
            self._run(scratch, test_input, seconds) != first for _ in range(runs - 1)
        ):
            return RunResult(True, "prints something else each time")
        return first

    def _run(self, scratch: Path, test_input: bytes, seconds: int) -> RunResult:
        (scratch / "input").write_bytes(test_input)
        (scratch / "output").write_bytes(b"")
        try:
            command = ["bash", "-c", _LIMITED, str(self._shim), str(seconds)]
            status = subprocess.run(command, cwd=scratch, timeout=seconds * 30, check=False).returncode
        except subprocess.TimeoutExpired:
            status = -signal.SIGXCPU
        if status == -signal.SIGXCPU:
            return RunResult(True, f"needs more than {seconds} s of processor time")
        if status < 0:
            return RunResult(True, f"killed by signal {-status}")
        printed = (scratch / "output").read_bytes() or (scratch / "stdout").read_bytes()
        return (
            RunResult(True, None, hashlib.sha256(printed).hexdigest())
            if printed
            else RunResult(True, "prints nothing")
        )
