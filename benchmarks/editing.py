"""The language server's time from an edit to fresh diagnostics and for quick fixes, and its memory."""

import asyncio
import json
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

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
_FIXES_OF_A_FILE = 3
_LONG_FILE_LINES = 2_000
_LONG_FILE_ROUNDS = 4
_TYPED = ("int added{0}", "int added{0} = {0};", "int added{0} = {0}; // why")
_CHANGES_TOKENS = (True, True, False)
_OWN_SERVER = (sys.executable, "-c", "from np_lsp.main import main; main()")


class Installation(NamedTuple):
    name: str
    command: Sequence[str]
    model_file: Path
    debounce: float  # the seconds that its server lets pass after an edit


class Typist:
    """An editor with one buffer open, to which diagnostics are pushed."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self._client = LanguageClient("benchmark", "1")
        self._published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
        self._document = types.TextDocumentIdentifier("")
        self._version = 0
        self._client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda published: self._published.put_nowait(published)
        )
        self._client.feature(types.WINDOW_SHOW_MESSAGE)(lambda shown: print(shown.message, file=sys.stderr))

    async def start(self) -> None:
        others = psutil.Process().children()
        await self._client.start_io(*self.installation.command)
        (self._server,) = set(psutil.Process().children()).difference(others)
        options = {"model": str(self.installation.model_file.resolve())}
        await self._client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(), initialization_options=options)
        )

    async def open(self, path: Path) -> Sequence[types.Diagnostic]:
        self._document = types.TextDocumentIdentifier(path.resolve().as_uri())
        self._version += 1
        item = types.TextDocumentItem(self._document.uri, "cpp", self._version, decode(path.read_bytes()))
        self._client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self._diagnostics()

    def close(self) -> None:
        self._client.text_document_did_close(types.DidCloseTextDocumentParams(self._document))

    async def edit(self, text: str) -> float:
        """Returns the seconds until the new text's diagnostics come."""
        self._version += 1
        document = types.VersionedTextDocumentIdentifier(self._version, self._document.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        start = time.perf_counter()
        self._client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await self._diagnostics()
        return time.perf_counter() - start

    async def quick_fix(self, diagnostic: types.Diagnostic) -> float | None:
        """Returns the seconds until the actions at a finding come, or None if no fix is among them."""
        context = types.CodeActionContext([diagnostic], [types.CodeActionKind.QuickFix])
        cursor = types.Range(diagnostic.range.start, diagnostic.range.start)
        start = time.perf_counter()
        actions = await self._client.text_document_code_action_async(
            types.CodeActionParams(self._document, cursor, context)
        )
        wait = time.perf_counter() - start
        has_fix = any(isinstance(action, types.CodeAction) and action.diagnostics for action in actions or ())
        return wait if has_fix else None

    async def _diagnostics(self) -> Sequence[types.Diagnostic]:
        while True:
            published = await self._published.get()
            if published.uri == self._document.uri and published.version == self._version:
                return published.diagnostics

    def megabytes(self) -> int:
        """Returns what is resident in the server and its workers."""
        processes = [self._server, *self._server.children(recursive=True)]
        return round(sum(process.memory_info().rss for process in processes) / 1e6)

    async def end(self) -> None:
        await self._client.shutdown_async(None)
        self._client.exit(None)
        await self._client.stop()  # type: ignore[no-untyped-call]


@dataclass
class Waits:
    """One server's, in seconds."""

    edits: list[float] = field(default_factory=list)
    quick_fixes: list[float] = field(default_factory=list)


class Edit(NamedTuple):
    text: str
    changes_tokens: bool


def edits(path: Path, random: Random) -> Iterator[Edit]:
    """Yields a declaration typed at one place after another: unfinished, finished, and with a comment."""
    lines = decode(path.read_bytes()).split("\n")
    places = [number + 1 for number, line in enumerate(lines) if line.rstrip().endswith(";")] or [0]
    for count in range(sys.maxsize):
        place = random.choice(places)
        for typed, changes_tokens in zip(_TYPED, _CHANGES_TOKENS, strict=True):
            yield Edit("\n".join([*lines[:place], typed.format(count), *lines[place:]]), changes_tokens)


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


async def work_on(typist: Typist, path: Path, typed: list[Edit], fixes: slice, waits: Waits) -> None:
    """Asks for the quick fixes at some of the file's findings, and then types."""
    diagnostics = await typist.open(path)
    places = {(found.range.start.line, found.range.start.character): found for found in diagnostics}
    for diagnostic in list(places.values())[fixes]:
        if (wait := await typist.quick_fix(diagnostic)) is not None:
            waits.quick_fixes.append(wait)
    for edit in typed:
        wait = await typist.edit(edit.text)
        if edit.changes_tokens:
            waits.edits.append(wait)
    typist.close()


def summary(waits: Sequence[float], unit: float) -> dict[str, float]:
    if not waits:
        return {"count": 0}
    median, high = np.percentile(waits, [50, 95])
    return {
        "count": len(waits),
        "median, ms": round(median * 1000),
        "95th percentile, ms": round(high * 1000),
        "95th percentile, cold parses": round(high / unit, 2),
    }


async def latency(title: str, typists: list[Typist], paths: list[Path], random: Random) -> None:
    """The servers take turns on each file, so that a slow spell of the machine falls on both."""
    cold = []
    waits: defaultdict[Typist, Waits] = defaultdict(Waits)
    for number, path in enumerate(paths):
        cold.append(seconds(partial(cold_parse, path))[0])
        typed = list(islice(edits(path, random), _EDITS_OF_A_FILE))
        # A file that comes again is asked about its next findings.
        first_fix = paths[:number].count(path) * _FIXES_OF_A_FILE
        fixes = slice(first_fix, first_fix + _FIXES_OF_A_FILE)
        for typist in typists:
            await work_on(typist, path, typed, fixes, waits[typist])
    unit = float(np.mean(cold))
    for typist, own in waits.items():
        debounce = typist.installation.debounce
        figures = {
            "cold parse, ms": round(unit * 1000),
            "edits that change tokens": summary(own.edits, unit),
            "the same, less the debounce": summary([wait - debounce for wait in own.edits], unit),
            "quick fixes": summary(own.quick_fixes, unit),
        }
        print(json.dumps({f"{title}, {typist.installation.name}": figures}), flush=True)


async def memory(typist: Typist, path: Path, count: int, random: Random) -> dict[int, int]:
    """Returns the server's megabytes, by the number of edits made."""
    await typist.open(path)
    sizes = {}
    for done, edit in enumerate(islice(edits(path, random), count), 1):
        await typist.edit(edit.text)
        if done % max(count // 10, 1) == 0:
            sizes[done] = typist.megabytes()
    return sizes


async def measure(
    installations: list[Installation], files: list[Path], long_file: Path, count: int, random: Random
) -> None:
    typists = [Typist(installation) for installation in installations]
    for typist in typists:
        await typist.start()
    await latency("Code Jam", typists, files, random)
    await latency("a long file", typists, [long_file] * _LONG_FILE_ROUNDS, random)
    print(json.dumps({"memory, MB": await memory(typists[0], files[0], count, random)}))
    for typist in typists:
        await typist.end()


def main(
    data: Path,
    model_file: Path,
    sample: int = 100,
    edit_count: Annotated[int, typer.Option(help="How many edits the memory is watched for.")] = 1_000,
    seed: int = 0,
    beside: Annotated[Path | None, typer.Option(help="Another installation's np-lsp, to time too.")] = None,
    beside_model: Annotated[Path | None, typer.Option(help="Its model, if it needs its own.")] = None,
    beside_debounce: Annotated[float, typer.Option(help="Its DEBOUNCE_SECONDS.")] = 0.2,
) -> None:
    installations = [Installation("ours", _OWN_SERVER, model_file, DEBOUNCE_SECONDS)]
    if beside:
        command = [str(beside.absolute())]
        installations.append(Installation("beside", command, beside_model or model_file, beside_debounce))
    files = source_files(data, sample, seed)
    with tempfile.TemporaryDirectory() as folder:
        long_file = Path(folder) / "long.cpp"
        write_long_file(source_files(data, 100, seed), long_file)
        asyncio.run(measure(installations, files, long_file, edit_count, Random(seed)))


if __name__ == "__main__":
    typer.run(main)
