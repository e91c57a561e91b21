"""The server's commands."""

from collections.abc import Callable
from enum import StrEnum


class EditorCommand(StrEnum):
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


Naming = Callable[[EditorCommand], str]  # spells a command as the user would give it

# As VS Code's palette has them. The other commands are for code actions alone.
TITLES = {
    EditorCommand.EXPLAIN: "Explain This File's Exposure",
    EditorCommand.COMPARE: "Compare with My Other Code...",
    EditorCommand.STOP_COMPARING: "Stop Comparing with My Other Code",
    EditorCommand.TRAIN: "Learn Who Wrote This Workspace",
    EditorCommand.FIX_ALL: "Fix All Findings...",
    EditorCommand.HIDE: "Hide Who Wrote This File...",
    EditorCommand.ATTACK: "Attack This File: Try to Disguise It",
    EditorCommand.SHOW_NORMAL_FORM: "Show the Normal Form",
    EditorCommand.TURN_OFF: "Turn Off in This Workspace",
    EditorCommand.TURN_ON: "Turn On in This Workspace",
    EditorCommand.TOGGLE_LENS: "Toggle the Line Above the Code",
    EditorCommand.TOGGLE_FINDINGS: "Toggle the Findings",
    EditorCommand.STOP_IGNORING: "Stop Ignoring Findings in This Workspace",
}
