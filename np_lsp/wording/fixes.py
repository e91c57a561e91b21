"""What a fix will do, and what it did."""

from np_core.exposure.fixer import FileFix
from np_core.exposure.steps import FixMade
from np_core.habits.first_draft import IN_A_PROJECT
from np_core.reporting import words
from np_core.reporting.exposure_words import hiding_sentence
from np_core.system.diffs import changed_line_count
from np_core.system.text import counted, listed
from np_lsp.buffer_state import BufferState
from np_lsp.wording.findings import whom

_MOST_LISTED = 3
_VERBS = {"name": "Rename", "variable-style": "Rename", "increment": "Change"}
_WITH_NAMES = {
    "macro": "Expand and delete the macro{s} {names}",
    "type-alias": "Write out the type{s} behind {names}",
    "unused-include": "Remove the unused include{s} {names}",
}


def quick_fix_title(made: FixMade) -> str:
    title = made.description
    if made.changes and made.rule in _VERBS:
        pairs = [pair for each in made.changes for pair in each.split(", ")]
        quoted = [f"`{pair.replace(' to ', '` to `', 1)}`" for pair in pairs]
        title = f"{_VERBS[made.rule]} {listed(quoted, _MOST_LISTED)}"
    elif made.changes and made.rule in _WITH_NAMES:
        names = listed([f"`{name}`" for name in made.changes], _MOST_LISTED)
        title = _WITH_NAMES[made.rule].format(s="s" if len(made.changes) > 1 else "", names=names)
    return f"{title} (may change {made.may_change})" if made.may_change else title


def question(state: BufferState, fixed: FileFix) -> str:
    exposure = _exposure(state, fixed, "would go", "would stay")
    return f"Apply this to {state.name}? It changes {_changes(fixed)}.{exposure}"


def summary(state: BufferState, fixed: FileFix) -> str:
    exposure = _exposure(state, fixed, "went", "stays")
    if not exposure:
        exposure = " Without other code of yours, no exposure is measured."
    elif fixed.before and fixed.after and (achieved := hiding_sentence(fixed.before, fixed.after)):
        exposure += f" {achieved}"
    left = (
        f" Still showing: {_habits([finding.habit for finding in fixed.findings])}." if fixed.findings else ""
    )
    if fixed.comments_kept:
        lines = listed([str(kept.line) for kept in fixed.comments_kept], _MOST_LISTED)
        left += f" Read the comments that were kept, at line {lines}."
    if any(unfixed.reason == IN_A_PROJECT for unfixed in fixed.not_fixed):
        left += " What lies outside functions changes only in a terminal, with np-cli fix --check."
    return f"In {state.name}, changed {_changes(fixed)}.{exposure}{left} No rewrite makes code anonymous."


def _changes(fixed: FileFix) -> str:
    lines = counted(changed_line_count(fixed.original or "", fixed.text or ""), "line")
    deleted = f", and {counted(fixed.comments_deleted, 'comment')} deleted" if fixed.comments_deleted else ""
    return f"{lines} ({_habits([made.habit for made in fixed.fixes])}{deleted})"


def _habits(titles: list[str]) -> str:
    return listed(
        [title[0].lower() + title[1:] if title[1:2] != "-" else title for title in dict.fromkeys(titles)], 5
    )


def _exposure(state: BufferState, fixed: FileFix, goes: str, stays: str) -> str:
    if not (state.scanned.result.exposure and fixed.before and fixed.after):
        return ""
    before = words.score(fixed.before.score)
    after = words.score(fixed.after.score)
    change = f"{stays} at {after}" if before == after else f"{goes} from {before} to {after}"
    return f" Exposure toward {whom(fixed.before)} {change} of 100."
