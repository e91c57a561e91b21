"""A report as SARIF 2.1.0, within what GitHub's code scanning accepts."""

import json
import os
import re
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from np_cli.output.habit_reference import describe_habit, titles_of
from np_core.habits.catalog import HABITS
from np_core.reporting import attention
from np_core.reporting.alerts import EXPLANATIONS, Alert, Region, alerts
from np_core.scanning.report import Concern, Report, ScannedFile
from np_core.system.text import printable

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000
_WHOLE_FILE = Region(1, 1, 1, 1)  # GitHub wants a region

Json = dict[str, Any]


def render(report: Report) -> str:
    found = alerts(report)
    warnings = list(report.warnings)
    if len(found) > _MOST_RESULTS:
        warnings.append(f"Only the gravest {_MOST_RESULTS:,} of {len(found):,} results are listed.")
        del found[_MOST_RESULTS:]
    rules = list(dict.fromkeys(alert.rule for alert in found))
    driver = {"name": "np-cli", "version": version("normalize-and-predict"), "rules": list(map(_rule, rules))}
    notifications = [{"level": "warning", "message": _message(warning)} for warning in warnings]
    run = {
        "tool": {"driver": driver},
        "automationDetails": {"id": f"np-cli/{report.command}/"},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "artifacts": list({entry.location: _artifact(report, entry) for entry in report.entries}.values()),
        "results": [_result(alert, rules.index(alert.rule), report.has_baseline) for alert in found],
        "properties": {"summary": attention.summary(report)},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _rule(rule: str) -> Json:
    if habit := HABITS.get(rule):
        title = titles_of(habit)
        text = habit.advice
        page = {"markdown": describe_habit(habit)}
    else:
        (title, text) = EXPLANATIONS[Concern(rule)]
        page = {}
    descriptions = {"shortDescription": {"text": title}, "fullDescription": {"text": text}}
    return {"id": rule, **descriptions, "help": {"text": text, **page}}


def _artifact(report: Report, entry: ScannedFile) -> Json:
    file = entry.result
    verdict = {"status": file.status, "author": file.author, "claimed": file.claimed, "check": file.check}
    grounds = {"rests_on": file.rests_on, "shortlist": file.shortlist}
    outcome = {"outcome": attack.outcome} if (attack := report.verdict_attack(entry)) else {}
    return {"location": _location(entry.location), "properties": outcome | verdict | grounds}


def _result(alert: Alert, rule_index: int, has_baseline: bool) -> Json:
    corners = ("startLine", "startColumn", "endLine", "endColumn")
    region = dict(zip(corners, astuple(alert.region or _WHOLE_FILE), strict=True))
    return {
        "ruleId": alert.rule,
        "ruleIndex": rule_index,
        "level": alert.level,
        "message": _message(alert.message),
        "locations": [
            {"physicalLocation": {"artifactLocation": _location(alert.location), "region": region}}
        ],
        "partialFingerprints": {"npAlert/v1": alert.fingerprint},
        **({"baselineState": "unchanged" if alert.is_known else "new"} if has_baseline else {}),
    }


def _location(path: str) -> Json:
    if Path(path).is_absolute():
        return {"uri": Path(path).as_uri()}
    return {"uri": quote(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> Json:
    """In SARIF, braces make placeholders and `[text](target)` a link."""
    text = printable(text).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}
