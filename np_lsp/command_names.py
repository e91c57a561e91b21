"""The server's commands."""

from collections.abc import Callable
from enum import StrEnum


class Command(StrEnum):
    EXPLAIN = "np.explain"
    COMPARE = "np.compare"
    STOP_COMPARING = "np.stopComparing"
    TRAIN = "np.train"
    FIX_ALL = "np.fixAll"
    HIDE = "np.hide"
    ATTACK = "np.attack"
    SHOW_NORMAL_FORM = "np.showNormalForm"
    TURN_OFF = "np.turnOff"
    TURN_ON = "np.turnOn"
    TOGGLE_LENS = "np.toggleLens"
    TOGGLE_FINDINGS = "np.toggleFindings"
    STOP_IGNORING = "np.stopIgnoring"
    IGNORE = "np.ignore"
    REPORT_FIX = "np.reportFix"


Naming = Callable[[Command], str]  # spells a command as the user would give it

# As VS Code's palette has them. The other commands are for code actions alone.
TITLES = {
    Command.EXPLAIN: "Explain This File's Exposure",
    Command.COMPARE: "Compare with My Other Code...",
    Command.STOP_COMPARING: "Stop Comparing with My Other Code",
    Command.TRAIN: "Learn Who Wrote This Workspace",
    Command.FIX_ALL: "Fix All Findings...",
    Command.HIDE: "Hide Who Wrote This File...",
    Command.ATTACK: "Attack This File: Try to Disguise It",
    Command.SHOW_NORMAL_FORM: "Show the Normal Form",
    Command.TURN_OFF: "Turn Off in This Workspace",
    Command.TURN_ON: "Turn On in This Workspace",
    Command.TOGGLE_LENS: "Toggle the Line Above the Code",
    Command.TOGGLE_FINDINGS: "Toggle the Findings",
    Command.STOP_IGNORING: "Stop Ignoring Findings in This Workspace",
}
