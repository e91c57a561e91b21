"""Takes a report from a request to its outputs and the exit status."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import typer

from np_cli.commands.exit_status import FAILURE, FINDINGS
from np_cli.commands.preparation import check_output
from np_cli.formats import ReportFormat, emit
from np_cli.output import terminal
from np_core import NpError, Settings
from np_core.reporting.baseline import Baseline, against, load_baseline, save_baseline, updated
from np_core.reporting.gates import failures, idle_thresholds
from np_core.reporting.hook_words import weak_limit
from np_core.reporting.pseudonym_key import load_key
from np_core.reporting.reminders import not_yet_said
from np_core.scanning.pipeline import Request, make_report
from np_core.scanning.report import Concern, Report


class Output(NamedTuple):
    option: str
    format: ReportFormat
    file: Path | None


def outputs_of(main: ReportFormat, file: Path | None, also: Sequence[str] | None) -> list[Output]:
    outputs = [Output("--output", main, file)]
    for given in also or ():
        name, _, path = given.partition("=")
        if name not in tuple(ReportFormat) or not path:
            raise NpError(
                f"--also takes FORMAT=FILE, not {given!r}. The formats are: {', '.join(ReportFormat)}."
            )
        outputs.append(Output("--also", ReportFormat(name), Path(path).expanduser()))
    return outputs


@dataclass(frozen=True)
class Delivery:
    outputs: Sequence[Output]
    pseudonymize: bool
    pseudonym_key: Path | None
    new_baseline: Path | None

    @property
    def has_html(self) -> bool:
        return any(output.format is ReportFormat.HTML for output in self.outputs)

    def make(self, request: Request, settings: Settings) -> None:
        self._check_files(request, settings)
        baseline_file = self.new_baseline or settings.baseline
        is_first = self.new_baseline and not self.new_baseline.exists()
        baseline = load_baseline(baseline_file) if baseline_file and not is_first else None
        has_aliases = self.pseudonymize or self.pseudonym_key is not None
        if self.pseudonym_key:
            load_key(self.pseudonym_key)  # so that a wrong file fails before the long work
        with terminal.progress_bars() as progress:
            report = make_report(
                replace(request, exhibits=self.has_html, everyone=has_aliases), settings, progress
            )
        if baseline_file:
            report = self._compared(report, baseline, baseline_file)
        report = replace(report, warnings=report.warnings + idle_thresholds(report) + weak_limit(report))
        self._publish(self._pseudonymized(report) if has_aliases else report)

    def _pseudonymized(self, report: Report) -> Report:
        from np_cli.output.key_file import aliases_for  # few runs need these
        from np_core.reporting.pseudonyms import pseudonymized

        return pseudonymized(report, aliases_for(report, self.pseudonym_key))

    def _compared(self, report: Report, baseline: Baseline | None, file: Path) -> Report:
        if self.new_baseline or baseline is None:
            baseline = updated(report, baseline, file)
            save_baseline(baseline, file)
        return against(report, baseline, file)

    def _publish(self, report: Report) -> None:
        terminal.warn(*(not_yet_said(report.warnings) if report.for_hook else report.warnings))
        for output in self.outputs:
            emit(report, output.format, output.file)
        if failed := failures(report):
            for failure in failed:
                terminal.tell("failed", failure.message, "red")
            raise typer.Exit(
                FAILURE if any(reason.concern is Concern.UNCHECKED for reason in failed) else FINDINGS
            )

    def _check_files(self, request: Request, settings: Settings) -> None:
        """Before the long work rather than after it."""
        written: dict[Path, str] = {}
        for option, file in self._files():
            baseline = None if option == "--write-baseline" else settings.baseline
            check_output(
                file,
                *settings.model_sources,
                baseline,
                settings.roster,
                *request.selection.named,
                option=option,
            )
            if file.resolve() in written and not file.is_char_device():
                raise NpError(f"{written[file.resolve()]} and {option} both name {file}; name two files.")
            written[file.resolve()] = option

    def _files(self) -> Iterator[tuple[str, Path]]:
        named = [(output.option, output.file) for output in self.outputs]
        named += [("--pseudonym-key", self.pseudonym_key), ("--write-baseline", self.new_baseline)]
        return ((option, file) for option, file in named if file)
