"""The errors that users see."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class NpError(Exception):
    """Bad input or a broken set-up. The message names the cause and, where there is one, the cure."""


class Unanalysable(NpError):
    """One file cannot be analysed; a run lists it as skipped and goes on."""


def first_problem(error: "ValidationError") -> str:
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    return f"{place}: {problem['msg']}" if place else problem["msg"]
