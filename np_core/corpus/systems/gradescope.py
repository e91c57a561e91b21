"""Gradescope's export: folders `submission_NUMBER`, whose students are in `submission_metadata.yml`."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from np_core.corpus.authors import author_name
from np_core.corpus.course_systems import GRADESCOPE
from np_core.corpus.listing import Entry
from np_core.corpus.systems.labels import Label, Submitter, matches_in
from np_core.system.errors import NpError
from np_core.system.files import on_disk
from np_core.system.text import decode

_METADATA = ("submission_metadata.yml", "submission_metadata.yaml")
_DEEPEST = 200  # levels of YAML; an autograder's results have a few


def read(entries: Sequence[Entry]) -> dict[Entry, Label]:
    found = list(matches_in(entries, GRADESCOPE))
    folders = {entry.parts[:depth] for entry, depth, _ in found}
    # A student could put such a file among their own, and must not name the class with it.
    labelled = sum(entry.may_be_work for entry, _, _ in found)
    if 2 * labelled <= sum(entry.may_be_work for entry in entries):
        return {}
    submitters = {
        entry.parts[:-1]: _submitters(entry.name, entry.stored)
        for entry in entries
        if entry.parts[-1] in _METADATA and entry.parts[:-1] in folders and entry.stored
    }
    labels = {}
    for entry, depth, match in found:
        folder = entry.parts[:depth]
        if folder in submitters:
            unnamed = Submitter(match["folder"], match["folder"])
            own = submitters[folder].get(match["folder"]) or (unnamed,)
            labels[entry] = Label("Gradescope", own, depth, folder)
    return labels


def _submitters(name: str, metadata: Path) -> dict[str, tuple[Submitter, ...]]:
    """By folder. A team's submission has several."""
    fields: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for path, value in _scalars(name, on_disk(metadata)):
        match path:
            case [folder, "submitters", place, key]:
                fields[folder, place][key] = author_name(value)
    submitters: defaultdict[str, tuple[Submitter, ...]] = defaultdict(tuple)
    for (folder, _), own in fields.items():
        # Every account has an address, and a student's number is optional.
        ids = tuple(own[key] for key in ("email", "sid") if own.get(key))
        if shown := own.get("name") or next(iter(ids), ""):
            submitters[folder] += (Submitter(shown, ids[0] if ids else folder, bool(ids), ids),)
    return submitters


def _scalars(name: str, document: bytes) -> Iterator[tuple[list[str], str]]:
    """Each value with the keys and places that lead to it. Nothing is built, so Ruby's tags do no harm."""
    import yaml  # only this system needs it

    path: list[str] = []
    counts: list[int] = []  # of the nodes so far in each open collection
    is_mapping: list[bool] = []
    try:
        for event in yaml.parse(decode(document, "replace"), getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionEndEvent):
                del path[-1], counts[-1], is_mapping[-1]
            if not isinstance(event, yaml.NodeEvent):
                continue
            text = _text(event.tag, event.value) if isinstance(event, yaml.ScalarEvent) else ""
            if path:
                if not is_mapping[-1]:
                    path[-1] = str(counts[-1])
                elif counts[-1] % 2 == 0:
                    path[-1] = text.removeprefix(":")  # Ruby's symbols
                else:
                    yield path, text
                counts[-1] += 1
            if isinstance(event, yaml.CollectionStartEvent):
                path.append("")
                counts.append(0)
                is_mapping.append(isinstance(event, yaml.MappingStartEvent))
            if len(path) > _DEEPEST:
                raise ValueError("it nests too deeply")
    except (yaml.YAMLError, ValueError) as error:
        cause = " ".join(str(error).split())
        raise NpError(f"Cannot read {name} ({cause}). Export the submissions again.") from error


def _text(tag: str | None, value: str) -> str:
    if tag and tag.endswith("binary"):
        return decode(base64.b64decode(value), "replace")
    return "" if value in ("~", "null") else value
