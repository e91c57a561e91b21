"""The language server's time from an edit to fresh diagnostics, beside a cold parse, and its memory."""

import asyncio
import json
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import psutil
import typer
from lsprotocol import types
from pygls.lsp.client import LanguageClient

import np_core
from benchmarks.code_jam import source_files
from benchmarks.timing import cold_parse, seconds
from np_core.analysis.analyser import Status
from np_core.system.text import decode
from np_lsp.documents import DEBOUNCE_SECONDS

_EDITS_OF_A_FILE = 6
_LONG_FILE_LINES = 2_000
_TYPED = ("int added{0}", "int added{0} = {0};", "int added{0} = {0}; // why")


class Typist:
    """An editor with one buffer open, to which diagnostics are pushed."""

    def __init__(self) -> None:
        self.client = LanguageClient("benchmark", "1")
        self._published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
        self._uri, self._version = "", 0
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda it: self._published.put_nowait(it)
        )
        self.client.feature(types.WINDOW_SHOW_MESSAGE)(lambda it: print(it.message, file=sys.stderr))

    async def start(self, model_file: Path) -> None:
        await self.client.start_io(sys.executable, "-c", "from np_lsp.main import main; main()")
        options = {"model": str(model_file.resolve())}
        await self.client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(), initialization_options=options)
        )

    async def open(self, path: Path) -> None:
        if self._uri:
            closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(self._uri))
            self.client.text_document_did_close(closed)
        self._uri, self._version = path.resolve().as_uri(), 0
        item = types.TextDocumentItem(self._uri, "cpp", self._version, decode(path.read_bytes()))
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self._diagnostics()

    async def edit(self, text: str) -> float:
        self._version += 1
        document = types.VersionedTextDocumentIdentifier(self._version, self._uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        start = time.perf_counter()
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await self._diagnostics()
        return time.perf_counter() - start - DEBOUNCE_SECONDS

    async def _diagnostics(self) -> None:
        while ((found := await self._published.get()).uri, found.version) != (self._uri, self._version):
            pass

    async def end(self) -> None:
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()  # type: ignore[no-untyped-call]


def edits(path: Path, random: Random) -> Iterator[str]:
    """A declaration typed at one place after another: unfinished, finished, and with a comment."""
    lines = decode(path.read_bytes()).split("\n")
    places = [number + 1 for number, line in enumerate(lines) if line.rstrip().endswith(";")] or [0]
    for count in range(sys.maxsize):
        place = random.choice(places)
        for typed in _TYPED:
            yield "\n".join([*lines[:place], typed.format(count), *lines[place:]])


def write_long_file(programs: list[Path], path: Path) -> None:
    """Whole programs, each in a namespace with its own macros. One that cannot live there is left out."""
    includes, body = dict[str, None](), ""
    for number, program in enumerate(programs):
        text = decode(program.read_bytes())
        own = dict.fromkeys(re.findall(r"(?m)^[ \t]*#[ \t]*include.*\n", text))
        text = "".join(line for line in text.splitlines(keepends=True) if line not in own)
        ends = "".join(f"#undef {name}\n" for name in re.findall(r"#[ \t]*define[ \t]+(\w+)", text))
        longer = f"{body}namespace part{number} {{\n{text}\n}}\n{ends}"
        path.write_text("".join(includes | own) + longer, errors="replace")
        if np_core.normalize(path, form="raw")[0].status is Status.OK:
            includes, body = includes | own, longer
            if len(includes) + body.count("\n") >= _LONG_FILE_LINES:
                return
    raise SystemExit("The sample is too small to make a long file of.")


async def latency(typist: Typist, paths: list[Path], count: int, random: Random) -> dict[str, float]:
    cold, waits = [], []
    for path in paths:
        await typist.open(path)
        cold.append(seconds(partial(cold_parse, path))[0])
        waits += [await typist.edit(text) for text in islice(edits(path, random), count)]
    unit, (median, high) = np.mean(cold), np.percentile(waits, [50, 95])
    return {
        "edits": len(waits),
        "cold parse, ms": round(unit * 1000),
        "median, ms": round(median * 1000),
        "95th percentile, ms": round(high * 1000),
        "95th percentile, cold parses": round(high / unit, 2),
    }


async def memory(typist: Typist, path: Path, count: int, random: Random) -> dict[int, int]:
    """Megabytes resident in the server and its workers, by the number of edits made."""
    await typist.open(path)
    sizes = {}
    for done, text in enumerate(islice(edits(path, random), count), 1):
        await typist.edit(text)
        if done % max(count // 10, 1) == 0:
            processes = psutil.Process().children(recursive=True)
            sizes[done] = round(sum(process.memory_info().rss for process in processes) / 1e6)
    return sizes


async def measure(files: list[Path], model_file: Path, long_file: Path, count: int, random: Random) -> None:
    typist = Typist()
    await typist.start(model_file)
    print(json.dumps({"Code Jam": await latency(typist, files, _EDITS_OF_A_FILE, random)}), flush=True)
    print(json.dumps({"a long file": await latency(typist, [long_file] * 4, _EDITS_OF_A_FILE, random)}))
    print(json.dumps({"memory, MB": await memory(typist, files[0], count, random)}))
    await typist.end()


def main(data: Path, model_file: Path, sample: int = 100, edit_count: int = 1_000, seed: int = 0) -> None:
    files = source_files(data, sample, seed)
    with tempfile.TemporaryDirectory() as folder:
        long_file = Path(folder) / "long.cpp"
        write_long_file(source_files(data, 100, seed), long_file)
        asyncio.run(measure(files, model_file, long_file, edit_count, Random(seed)))


if __name__ == "__main__":
    typer.run(main)
