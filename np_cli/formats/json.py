"""A report as JSON."""

from np_cli.output.results import as_json
from np_core.reporting.gates import failures
from np_core.scanning.report import Command, Report
from np_core.system.serialization import to_plain


def render(report: Report) -> str:
    result = report.as_scan() if report.command is Command.SCAN else report.as_robustness()
    return as_json(to_plain(result) | {"failures": failures(report)})
