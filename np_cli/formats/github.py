"""A report as workflow commands, which GitHub Actions shows as annotations."""

from np_core.reporting import attention, claim_words
from np_core.reporting.alerts import Alert, Level, alerts
from np_core.reporting.gates import failures
from np_core.scanning.claims import Check
from np_core.scanning.report import Report
from np_core.system.text import printable

_COMMANDS = {Level.ERROR: "error", Level.WARNING: "warning", Level.NOTE: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    title = f"np-cli {report.command}"
    lines = [_command(Level.ERROR, failure.message, title=title) for failure in failures(report)]
    lines += [_command(Level.WARNING, warning, title=title) for warning in report.warnings]
    doubted = (commit for commit in report.commits if commit.check is Check.MISMATCH or commit.is_doubted)
    lines += [_command(Level.WARNING, claim_words.commit(commit), title=title) for commit in doubted]
    lines.append(_command(Level.NOTE, attention.summary(report), title=title))
    return "".join([*lines, *(_annotation(alert) for alert in alerts(report) if not alert.is_known)])


def _annotation(alert: Alert) -> str:
    region = alert.region
    place = {"line": 1}
    if region:
        place = {"line": region.line, "endLine": region.end_line}
    if region and region.line == region.end_line:  # GitHub refuses columns on a span of several lines
        place |= {"col": region.column, "endColumn": region.end_column}
    return _command(alert.level, alert.message, file=alert.location, **place, title=alert.title)


def _command(level: Level, message: str, /, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return printable(f"::{_COMMANDS[level]} {listed}::{message.translate(_IN_MESSAGE)}") + "\n"
