"""A report's formats: a module for each, whose `render` gives the text."""

from __future__ import annotations

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from np_cli.output import terminal

if TYPE_CHECKING:
    from np_core.scanning.report import Report  # every command lists the formats, and few make a report


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    SARIF = "sarif"
    GITHUB = "github"
    GITLAB = "gitlab"
    HTML = "html"


def render(report: Report, output_format: ReportFormat) -> str:
    text: str = import_module(f"{__name__}.{output_format}").render(report)  # a hook need not load Jinja
    return text


def emit(report: Report, output_format: ReportFormat, output: Path | None) -> None:
    from np_cli.formats.text import is_brief, renderables, width_of

    if output_format is ReportFormat.TEXT and not is_brief(report):
        terminal.show(*renderables(report), output=output, width=width_of(report))  # in colour, on a screen
    else:
        terminal.write(render(report, output_format), output)
