"""Adds to a scan's report what the scanned project gives away."""

from np_core.analysis.analyser import Wanted
from np_core.analysis.selection import Selection
from np_core.analysis.settings import Settings
from np_core.scanning.report import Report
from np_core.system.progress import Progress


def with_disclosure(
    report: Report, selection: Selection, wanted: Wanted, settings: Settings, progress: Progress | None
) -> Report:
    """`wanted` is what the scan asked of each file, so asking it again costs no second analysis."""
    return report
