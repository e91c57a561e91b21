"""A record of what is wrong today, so that a check fails only on what gets worse."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import Struct, field, structs

from np_core.exposure.findings import DRIFT
from np_core.reporting.gates import concerns
from np_core.scanning.report import Command, Concern, Report, ScannedFile
from np_core.system.atomic import replacing
from np_core.system.cache import digest
from np_core.system.errors import NpError
from np_core.system.paths import path_from
from np_core.system.serialization import InvalidData, from_json, from_plain, to_plain
from np_core.system.text import encode, read_text

FORMAT_VERSION = 1


class Record(Struct, omit_defaults=True):
    content: str  # a digest, by which a renamed file is found
    scan: tuple[str, ...] = ()  # the ids of concerns and habits
    robustness: tuple[str, ...] = ()
    exposure: dict[str, float] = field(default_factory=dict)  # by a digest of the author's name


class Baseline(Struct, omit_defaults=True):
    np_baseline: int
    attack: str | None = None  # its mode and budget
    files: dict[str, Record] = field(default_factory=dict)  # by the path from the baseline's folder


def load_baseline(path: Path) -> Baseline:
    if not path.is_file():
        raise NpError(f"There is no baseline at {path}. Make one with --write-baseline.")
    try:
        document = from_json(read_text(path), dict[str, Any])
        version = document.get("np_baseline")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise NpError(f"{path} is a baseline of format {version}, from a later release. Upgrade np-cli.")
        return from_plain(document, Baseline)
    except InvalidData as error:
        raise NpError(f"{path} is not a baseline: {error}.") from error


def against(report: Report, baseline: Baseline, path: Path) -> Report:
    """The report, with what the baseline has already marked as known."""
    moved = _gone(baseline, path)

    def marked(entry: ScannedFile) -> ScannedFile:
        record = baseline.files.get(_name(entry, path)) or moved.get(entry.content)
        if record is None:
            return entry
        known = {*record.scan, *record.robustness}
        exposure = entry.result.exposure
        earlier = record.exposure.get(digest(exposure.author)) if exposure else None
        if exposure and earlier is not None and exposure.score <= earlier + DRIFT:
            known.add(Concern.EXPOSED)
        return replace(entry, known=frozenset(known))

    warnings = report.warnings
    if report.command is Command.ROBUSTNESS and baseline.attack not in (None, _attack(report)):
        warnings += (f"The baseline's attack had {baseline.attack}, and this one has {_attack(report)}.",)
    return replace(report, entries=tuple(map(marked, report.entries)), warnings=warnings, has_baseline=True)


def updated(report: Report, earlier: Baseline | None, path: Path) -> Baseline:
    """Keeps what this run did not look at: other files, other authors' exposure, the other command."""
    earlier = earlier or Baseline(np_baseline=FORMAT_VERSION)
    moved = _gone(earlier, path)
    files = {name: record for name, record in earlier.files.items() if (path.parent / name).exists()}
    for entry in report.entries:
        name = _name(entry, path)
        file = entry.result
        record = earlier.files.get(name) or moved.get(entry.content) or Record(content=entry.content)
        ids = {str(concern) for concern in concerns(report, entry) if concern is not Concern.EXPOSED}
        changes: dict[str, object] = {"content": entry.content}
        if report.command is Command.SCAN:
            ids |= {finding.rule for finding in file.findings}
            if file.exposure:
                changes["exposure"] = record.exposure | {digest(file.exposure.author): file.exposure.score}
        files[name] = structs.replace(record, **changes, **{str(report.command): tuple(sorted(ids))})
    attack = _attack(report) if report.command is Command.ROBUSTNESS else earlier.attack
    return Baseline(np_baseline=FORMAT_VERSION, attack=attack, files=files)


def save_baseline(baseline: Baseline, path: Path) -> None:
    with replacing(path) as temporary:
        document = to_plain(baseline)
        temporary.write_bytes(encode(json.dumps(document, indent=1, sort_keys=True) + "\n"))


def _gone(baseline: Baseline, path: Path) -> dict[str, Record]:
    """By their content, the records of files that are no longer where they were."""
    return {
        record.content: record for name, record in baseline.files.items() if not (path.parent / name).exists()
    }


def _name(entry: ScannedFile, baseline: Path) -> str:
    file = entry.file.parent.resolve() / entry.file.name
    return path_from(baseline.parent.resolve(), file).as_posix()


def _attack(report: Report) -> str | None:
    return f"{report.effort.budget} queries in {report.effort.mode} mode" if report.effort else None
