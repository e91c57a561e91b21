"""What a project gives away, in words."""

from np_core.scanning.report import Report


def summary(report: Report) -> str:
    """Says in one sentence what was found, or nothing."""
    return ""
