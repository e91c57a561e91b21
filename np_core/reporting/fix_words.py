"""What a fix did and left, in sentences."""

from collections.abc import Iterator, Sequence

from np_core.exposure.fixing import FileFix
from np_core.exposure.patching import OLD_LINES
from np_core.reporting.words import score
from np_core.rewrite.forms import Form
from np_core.system.text import counted

NOT_ANONYMOUS = "No rewrite makes code anonymous: another model, or a reader, may still know its author."
NO_EXPOSURE = "There is no exposure to measure without other files of yours (--mine)."

_MOST_NAMES = 6
_STRUCTURE = (
    "how the work is split into functions and loops, which containers and library calls do it, the way of "
    "reading and printing, and the values of constants and messages"
)


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
    return f" ({', '.join(names[:_MOST_NAMES])}{more})" if names else ""


def made_lines(file: FileFix) -> Iterator[tuple[str, str | None]]:
    """Each with what it may change."""
    for made in file.fixes:
        yield f"{made.habit}{listed(made.changes)}. {made.description}.", made.may_change


def left_lines(file: FileFix, every: bool) -> Iterator[str]:
    """Unless `every` is asked for, only what a reader would miss: a finding, or the rest of a fix."""
    noticed = {it.rule for it in file.findings} | {it.rule for it in file.fixes}
    for left in file.not_fixed:
        if left.reason != OLD_LINES and (every or left.rule in noticed):
            yield f"{left.habit}{listed(left.names)}: {left.reason}."
    if any(left.reason == OLD_LINES for left in file.not_fixed):
        yield "Habits on lines that were not changed. --whole-files fixes those too."


def comments_line(file: FileFix) -> str:
    return f"Deleted {counted(file.comments_deleted, 'comment')}."


def exposure_line(file: FileFix) -> str | None:
    if not (file.before and file.after):
        return None
    views = (
        f"{form} {score(it)} -> {score(file.after.views[form])}" for form, it in file.before.views.items()
    )
    return f"Exposure toward {file.before.author}, before and after: {', '.join(views)}"


def structure_line(file: FileFix) -> str:
    strict = file.after.views.get(Form.STRICT) if file.after else None
    start = "The strict view" + ("" if strict is None else f", at {score(strict)},")
    return f"{start} goes by structure, which only you can change: {_STRUCTURE}."
