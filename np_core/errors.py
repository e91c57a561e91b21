"""The errors that users see."""


class NpError(Exception):
    """Bad input or a broken set-up. The message names the cause and, where there is one, the cure."""


class Unanalysable(NpError):
    """One file cannot be analysed; a run lists it as skipped and goes on."""
