"""An exposure's reader and reasons, in the sentences that the terminal and the editor share.

They hold users' text as it is, and name no flag or command.
"""

from np_core.exposure.findings import Exposure
from np_core.exposure.reader_scores import Reader
from np_core.exposure.reasons import KnownLine, Reason, TellingLine, Trait
from np_core.reporting.words import score
from np_core.system.text import counted

READERS = {
    Reader.AS_WRITTEN: "a reader who compares the files as they are",
    Reader.FORMATS: "a reader who first formats both this file and the known ones",
    Reader.HIDES: "a reader who first hides the style of both this file and the known ones",
}
LOWER_BOUND = (
    f"This model cannot stand in for {READERS[Reader.HIDES]}. They may get far more, so a low number does "
    "not show that a file is safe."
)
CHANNEL_TITLES = {
    Trait.LAYOUT: "Layout",
    Trait.NAMES: "Names",
    Trait.COMMENTS: "Comments, macros and includes",
    Trait.STRUCTURE: "Structure",
}

_NEAR_THE_TOP = 85  # no other reader can get much more
_ADVICE = {
    Trait.LAYOUT: "To lower it, format the file in a common style.",
    Trait.NAMES: "To lower it, choose names that the known files do not use.",
    Trait.COMMENTS: "To lower it, delete or reword comments, write macros out and drop unused includes.",
    Trait.STRUCTURE: "To lower it, rewrite such lines by hand, with other calls, loops and constants.",
}


def reader_sentence(exposure: Exposure) -> str | None:
    """Says who gets the score, unless they take the files as they are; and who may get more."""
    sentences = []
    if exposure.reader is not Reader.AS_WRITTEN:
        as_written = score(exposure.readers[Reader.AS_WRITTEN])
        sentences.append(f"That is an estimate for {READERS[exposure.reader]}, which anyone can do.")
        sentences.append(f"{READERS[Reader.AS_WRITTEN].capitalize()} gets {as_written}.")
    if is_lower_bound(exposure):
        sentences.append(LOWER_BOUND)
    return " ".join(sentences) or None


def is_lower_bound(exposure: Exposure) -> bool:
    return Reader.HIDES not in exposure.readers and exposure.score < _NEAR_THE_TOP


def reader_lines(exposure: Exposure) -> list[str]:
    """Lists what each reader gets."""
    return [f"{score(value)} for {READERS[reader]}" for reader, value in exposure.readers.items()]


def hiding_sentence(before: Exposure, after: Exposure) -> str | None:
    """Says what an edit achieved against the plainest reader, and what the best one still gets."""
    if after.reader is Reader.AS_WRITTEN:
        return reader_sentence(after)
    old = score(before.readers[Reader.AS_WRITTEN])
    new = score(after.readers[Reader.AS_WRITTEN])
    change = f"stays at {new}" if old == new else f"goes from {old} to {new}"
    return (
        f"For {READERS[Reader.AS_WRITTEN]}, it {change}. "
        f"But {READERS[after.reader]} would get about {score(after.score)}."
    )


def reason_title(reason: Reason) -> str:
    return f"{CHANNEL_TITLES[reason.channel]}: {counted(round(reason.points), 'point')}"


def advice(reason: Reason) -> str:
    return _ADVICE[reason.channel]


def own_line(line: TellingLine) -> str:
    return f"Line {line.line}: {line.text}" if line.text else f"Line {line.line}"


def known_line(known: KnownLine) -> str:
    return f"Like {known.path}:{known.line}: {known.text}"


def mark_message(reason: Reason, line: TellingLine) -> str:
    """Says why a line is marked, for a diagnostic or a hover."""
    start = f"{reason_title(reason)} of the exposure, and this line is among the strongest."
    likeness = f" It is like {line.known.path}:{line.known.line}." if line.known else ""
    return f"{start}{likeness} {advice(reason)}"
