"""A report as JSON."""

from dataclasses import asdict

from np_cli.output.json_format import as_json
from np_core.reporting.gates import failures
from np_core.scanning.report import Command, Report


def render(report: Report) -> str:
    result = report.as_scan() if report.command is Command.SCAN else report.as_robustness()
    return as_json(asdict(result) | {"failures": [asdict(failure) for failure in failures(report)]})
