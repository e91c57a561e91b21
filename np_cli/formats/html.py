"""A report as one HTML file that needs nothing else."""

import base64
import hashlib
from datetime import date
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from np_cli.formats import charts, listings
from np_cli.formats.cases import Cases
from np_cli.formats.copy_views import CopyViews
from np_core.reporting import attack_words, attention, claim_words, disclosure_words, words
from np_core.reporting.gates import concerns, failures
from np_core.scanning.report import Report
from np_core.system.text import counted, listed, printable, readable


def render(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"words": words, "claim_words": claim_words, "attention": attention}
    environment.globals["attack_words"] = attack_words
    environment.globals |= {"listings": listings, "charts": charts, "concerns": concerns, "counted": counted}
    environment.globals["listed"] = listed
    copies = CopyViews(report)
    style, script = (
        files(__package__).joinpath("templates", f"report.{suffix}").read_text("utf-8")
        for suffix in ("css", "js")
    )
    # Should escaping ever fail, the browser still runs and fetches nothing.
    policy = f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; img-src data:"
    return environment.get_template("report.html").render(
        report=report,
        entries=report.by_urgency(),
        disclosure=disclosure_words.parts(report),
        copies=copies,
        cases=Cases(report, copies),
        failures=failures(report),
        version=version("normalize-and-predict"),
        today=date.today().isoformat(),
        style=Markup(style),
        script=Markup(script),
        policy=policy,
    )


def _shown(value: object) -> object:
    """A direction mark could make code read as something that it is not."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return "\t".join(map(printable, readable(value).split("\t")))
    return "" if value is None else value


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
