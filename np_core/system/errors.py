"""The errors that users see."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class NpError(Exception):
    """Bad input or a broken set-up. The message names the cause and, where there is one, the cure."""


class Unanalysable(NpError):
    """One file cannot be analysed; a run lists it as skipped and goes on."""


def require_extra(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise NpError(f"{purpose} needs the `{extra}` extra: pip install 'normalize-and-predict[{extra}]'")


def first_problem(error: "ValidationError") -> str:
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    return f"{place}: {problem['msg']}" if place else problem["msg"]
