"""A report as a GitLab code quality report."""

import json

from np_core.reporting.alerts import Level, alerts
from np_core.scanning.report import Report
from np_core.system.text import printable

_SEVERITIES = {Level.ERROR: "major", Level.WARNING: "minor", Level.NOTE: "info"}


def render(report: Report) -> str:
    # Known alerts stay: GitLab compares with the target branch itself, and would take them as fixed.
    issues = [
        {
            "description": printable(alert.message),
            "check_name": alert.rule,
            "fingerprint": alert.fingerprint,
            "severity": _SEVERITIES[alert.level],
            "location": {
                "path": alert.location,
                "lines": {"begin": alert.region.line if alert.region else 1},
            },
        }
        for alert in alerts(report)
    ]
    return json.dumps(issues, indent=1) + "\n"
