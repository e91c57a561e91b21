"""The text of the results that open beside a file."""

from collections.abc import Iterable
from textwrap import fill

from np_core.attacks.attacking import Attack
from np_core.attacks.report_parts import NOT_NEEDED
from np_core.model.verdicts import Candidate
from np_core.reporting import words
from np_core.rewrite.forms import Form
from np_core.system.text import counted, printable

_WIDTH = 40  # what half a window of 1,400 pixels has beside the explorer, a diff's gutters and a minimap
_MOST_STEPS = 5
_EVENED_OUT = (
    "Comments are gone, and so is code that nothing uses. Macros and type aliases are written out. Loops, "
    "number types, input and output are put one fixed way, in one layout."
)
_FORMS = {
    Form.RAW: "This one is the file as it is written.",
    Form.STANDARD: f"{_EVENED_OUT} What is left, such as names, can still point to you.",
    Form.STRICT: f"{_EVENED_OUT} Names are replaced and helpers merged too, so only the structure is left.",
}


def page(paragraphs: Iterable[str]) -> str:
    """A paragraph that starts with blanks is a table, and stays as it is."""
    return (
        "\n\n".join(
            paragraph if paragraph.startswith(" ") else _filled(paragraph) for paragraph in paragraphs
        )
        + "\n"
    )


def as_comment(paragraphs: Iterable[str]) -> str:
    return "".join(f"// {line}".rstrip("\\ ") + "\n" for line in page(paragraphs).splitlines()) + "\n"


def normal_form_note(name: str, form: Form) -> list[str]:
    return [
        f"The {form} normal form of {name}: what is left to recognize an author by, once the habits that "
        "are easy to fake are evened out.",
        _FORMS[form],
        "It is only for reading, and may not behave like your file, which is unchanged.",
    ]


def attack_summary(attack: Attack, authors: int) -> str:
    tries = f"{attack.queries:,} {'try' if attack.queries == 1 else 'tries'}"
    if attack.ending == NOT_NEEDED:
        return f"No disguise is needed: as it is, the file {_pointing(attack.candidates_before[0], authors)}."
    named = attack.answer_after.author if attack.answer_after else None
    copy = _pointing(attack.candidates_after[0], authors)
    copy += f", which is {'' if named else 'not '}enough for a name"
    if attack.possibly_disguised:
        copy += ", and it looks disguised"
    if attack.success:
        return (
            f"A disguise was found in {tries}. The disguised copy {copy}. Your file is unchanged, and no "
            "disguise makes code anonymous."
        )
    return f"No disguise was found in {tries}. The best try still {copy}. A longer search may do better."


def _pointing(best: Candidate, authors: int) -> str:
    chance = words.percent(best.probability)
    return (
        f"is put down to {best.author} with a chance of {chance}"
        if authors == 1
        else f"is nearest to {best.author} ({chance})"
    )


def attack_note(attack: Attack, summary: str) -> list[str]:
    kinds = [*dict.fromkeys(printable(step.description) for step in attack.steps)]
    lines = [
        fill(kind, _WIDTH, initial_indent=" - ", subsequent_indent="   ") for kind in kinds[:_MOST_STEPS]
    ]
    if len(kinds) > _MOST_STEPS:
        lines.append(f" and {counted(len(kinds) - _MOST_STEPS, 'other kind')} of step")
    return [summary, *filter(None, ["\n".join(lines)])]


def _filled(paragraph: str) -> str:
    return fill(printable(paragraph), _WIDTH, break_on_hyphens=False)
