"""The errors that users see."""

from importlib.util import find_spec


class NpError(Exception):
    """Bad input or a broken set-up. The message names the cause and, where there is one, the cure."""


class Unanalysable(NpError):
    """One file cannot be analysed; a run lists it as skipped and goes on."""


def require_extra(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise NpError(f"{purpose} needs the `{extra}` extra: pip install 'normalize-and-predict[{extra}]'")
