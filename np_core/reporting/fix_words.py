"""What a fix did and left, in sentences."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from np_core.exposure.fixer import FileFix, Reach
from np_core.exposure.fixing import Destination
from np_core.exposure.patching import FAILS_THE_CHECK, OLD_LINES
from np_core.habits.first_draft import IN_A_PROJECT
from np_core.reporting.exposure_words import hiding_sentence
from np_core.reporting.words import score
from np_core.rewrite.queries.syntax import grouped
from np_core.system.programs import join_command
from np_core.system.text import counted, first_few

NOT_ANONYMOUS = "No rewrite makes code anonymous: another model, or a reader, may still know its author."
NO_EXPOSURE = "There is no exposure to measure without other files of yours (--mine)."
STRUCTURE = (
    "The structure, which only you can change: how the work is split into functions and loops, which "
    "containers and library calls do it, the way of reading and printing, and the values of constants and "
    "messages."
)

_MOST_NAMES = 6
_MOST_PATHS = 3
_LONGEST_QUOTE = 80


def listed(names: Sequence[str]) -> str:
    return f" ({first_few(names, _MOST_NAMES)})" if names else ""


def made_lines(file: FileFix) -> Iterator[tuple[str, str | None]]:
    """Each with what it may change."""
    for made in file.fixes:
        yield f"{made.habit}{listed(made.changes)}. {made.description}.", made.may_change


def left_lines(file: FileFix, every: bool) -> Iterator[str]:
    """Unless `every` is asked for, only what a reader would miss: a finding, or the rest of a fix."""
    noticed = {finding.rule for finding in file.findings} | {made.rule for made in file.fixes}
    for left in file.not_fixed:
        if left.reason != OLD_LINES and (every or left.rule in noticed or left.reason == FAILS_THE_CHECK):
            yield f"{left.habit}{listed(left.names)}: {left.reason}."
    if any(left.reason == OLD_LINES for left in file.not_fixed):
        yield "Habits on lines that were not changed. --whole-files fixes those too."


def comments_line(file: FileFix) -> str:
    return f"Deleted {counted(file.comments_deleted, 'comment')}."


def kept_lines(file: FileFix) -> Iterator[str]:
    """Each reason, with the start of the comments that it holds for."""
    for reason, comments in grouped((kept.reason, kept) for kept in file.comments_kept).items():
        yield f"Kept since {reason}:"
        for kept in comments:
            quote = " ".join(kept.text.split())
            if len(quote) > _LONGEST_QUOTE:
                quote = quote[: _LONGEST_QUOTE - 3] + "..."
            yield f"  Line {kept.line}: {quote}"


def tally_line(files: Sequence[FileFix], destination: Destination, named: Sequence[Path]) -> str:
    fixed = sum(bool(file.fixes) for file in files)
    if not destination.write:
        return f"Would fix {counted(fixed, 'file')}."
    if destination.folder:
        copied = counted(sum(not file.reason for file in files), "file")
        return f"Wrote {copied} to {destination.folder}, {fixed} with fixes. The originals are unchanged."
    if not fixed:
        return "Fixed 0 files."
    paths = [str(path) for path in named] if len(named) <= _MOST_PATHS else ["PATH..."]
    return (
        f"Fixed {counted(fixed, 'file')}. To undo that: {join_command(['np-cli', 'fix', *paths, '--undo'])}"
    )


def project_line(files: Sequence[FileFix], reach: Reach) -> str | None:
    """Says how to get the fixes that only a build can vouch for, if any were held back."""
    held_back = (file for file in files if any(left.reason == IN_A_PROJECT for left in file.not_fixed))
    file = next(held_back, None)
    if file is None or reach.check is not None:
        return None
    return (
        f"Macros, includes and all else outside functions stay in {file.path}, since {file.project}. "
        "To change those too, give --check with a command that builds or tests the code."
    )


def exposure_lines(file: FileFix) -> Iterator[str]:
    if not (file.before and file.after):
        return
    before = file.before
    after = file.after
    yield f"Exposure toward {before.author}, before and after: {score(before.score)} -> {score(after.score)}."
    if sentence := hiding_sentence(before, after):
        yield sentence
    views = (f"{form} {score(old)} -> {score(after.views[form])}" for form, old in before.views.items())
    yield f"By view, as written: {', '.join(views)}."
