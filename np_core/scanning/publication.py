"""Adds to a scan's report what the scanned project gives away."""

from dataclasses import replace

from np_core.analysis.analyser import Wanted
from np_core.analysis.selection import Selection
from np_core.analysis.settings import Settings
from np_core.exposure.findings import as_a_copy
from np_core.publishing.results import Disclosure, SharedCode, Sharing
from np_core.scanning.report import Command, Report, ScannedFile
from np_core.system.progress import Progress

_LIBRARY_NOTE = (
    "Your other projects have this file too. It seems to be someone else's, so that is not counted."
)


def with_disclosure(
    report: Report, selection: Selection, wanted: Wanted, settings: Settings, progress: Progress | None
) -> Report:
    """`wanted` is what the scan asked of each file, so asking it again costs no second analysis."""
    if report.command is not Command.SCAN or report.is_class:
        return report
    is_whole = selection.may_be_class  # which only a hook's files and a change are not
    folders = [path for path in selection.named if path.is_dir()]
    if not settings.mine and not (is_whole and folders):
        return report
    set_aside = {entry.file for entry in report.entries if entry.result.seen_in_training}
    if not is_whole and not set_aside:
        return report
    from np_core.publishing.disclosure import OwnProjects, names_in  # a hook need not wait for these

    warnings: tuple[str, ...] = ()
    if not settings.mine:
        disclosure, warnings = names_in(folders, settings)
    elif is_whole:
        disclosure, warnings = OwnProjects(settings.mine, selection, wanted, settings, progress).disclosure()
    else:
        suspects = [source for source in selection.sources if source.shown in set_aside]
        disclosure = OwnProjects(settings.mine, selection, wanted, settings, progress).copies_among(suspects)
    return replace(
        report,
        entries=_with_copies_exposed(report.entries, disclosure),
        warnings=(*report.warnings, *warnings),
        disclosure=disclosure,
    )


def _with_copies_exposed(entries: tuple[ScannedFile, ...], disclosure: Disclosure) -> tuple[ScannedFile, ...]:
    copies = {found.path: found for found in disclosure.shared_code if found.kind is not Sharing.PASSAGE}
    return tuple(_exposed(entry, copies.get(entry.result.path)) for entry in entries)


def _exposed(entry: ScannedFile, copy: SharedCode | None) -> ScannedFile:
    exposure = entry.result.exposure
    if copy is None or exposure is None:
        return entry
    exposure = replace(exposure, note=_LIBRARY_NOTE) if copy.is_third_party else as_a_copy(exposure)
    return replace(entry, result=replace(entry.result, exposure=exposure))
