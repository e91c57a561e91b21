"""A report's formats: a module for each, whose `render` gives the text."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path

from np_cli.formats.text import is_brief, renderables, width_of
from np_cli.output import terminal
from np_core.scanning.report import Report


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
    if output_format is ReportFormat.TEXT and not is_brief(report):
        terminal.show(*renderables(report), output=output, width=width_of(report))  # in colour, on a screen
    else:
        terminal.write(render(report, output_format), output)
