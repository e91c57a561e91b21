"""The forms in which a model can see a file."""

from collections.abc import Sequence
from enum import StrEnum

from np_core.system.errors import NpError


class Form(StrEnum):
    RAW = "raw"
    STANDARD = "standard"
    STRICT = "strict"


def chosen_forms(form: Form | str | None) -> tuple[Form, ...]:
    """The form that was asked for, or all of them."""
    if form is not None and form not in tuple(Form):
        raise NpError(f"{form!r} is not a form; choose from {', '.join(Form)}.")
    return tuple(Form) if form is None else (Form(form),)


def verdict_form(forms: Sequence[Form]) -> Form:
    return Form.STANDARD if Form.STANDARD in forms else forms[0]
