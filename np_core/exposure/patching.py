"""Makes one stage of a fix: as many of its patches as pass a check."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial

from np_core.cpp.tree import Kind, Node
from np_core.exposure.checks.checker import Checker, textual_objection
from np_core.exposure.steps import EditName, FixStep, Stage
from np_core.exposure.tidying import tidying
from np_core.habits.alignment import realignments
from np_core.habits.changes import changed, overlap
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch, Refusal
from np_core.habits.paragraphs import Sort
from np_core.rewrite.edits.edit import apply_edits
from np_core.system.diffs import ChangedLines
from np_core.system.errors import Unanalysable

_MAX_BATCHES = 1_000
_MOST_PARSES = 40  # of checks; after that a batch that fails is given up whole
_DRAFTS_KEPT = 16
OLD_LINES = "it would edit lines that were not changed; --whole-files allows that"
FAILS_THE_CHECK = "your --check command fails with it"

# Any other rule may regroup a statement, which only holds if no build adds to that statement.
_LEAVE_CODE_ALONE = ("comment", "identity", "indent")
_KEEP_EACH_TOKENS_PLACE = ("macro", "name", "variable-style", "operator-word", "include", "unused-include")

_Offers = list[tuple[FixStep, Patch]]


@dataclass
class PatchResult:
    draft: Draft
    made: defaultdict[FixStep, list[str]] = field(default_factory=lambda: defaultdict(list))
    refused: defaultdict[FixStep, list[Refusal]] = field(default_factory=lambda: defaultdict(list))


class Patcher:
    def __init__(
        self, original: Draft, checker: Checker, committed: str | None, barred: frozenset[EditName]
    ) -> None:
        """With `committed`, only the lines that differ from that text may be edited."""
        self._checker = checker
        self._committed = committed
        self._barred = barred
        self._draft = lru_cache(_DRAFTS_KEPT)(lambda content: Draft(content, original.place))
        # A patch that a comment stood in the way of is tried again once there are fewer.
        self._failed: dict[tuple[FixStep, str, int], str] = {}

    def make(self, stage: Stage, draft: Draft, is_careful: bool) -> PatchResult:
        """Unless it `is_careful`, the caller must check the result."""
        outcome = PatchResult(draft)
        self._exhaust(stage, outcome, is_careful)
        if outcome.made and stage[0].rule == "macro":
            outcome.draft = self._tidied(draft, outcome.draft, is_careful)
        return outcome

    def _tidied(self, earlier: Draft, draft: Draft, is_careful: bool) -> Draft:
        outcome = PatchResult(draft)
        self._exhaust([FixStep("construct", "", "", partial(tidying, earlier))], outcome, is_careful)
        return outcome.draft

    def _exhaust(self, stage: Stage, outcome: PatchResult, is_careful: bool) -> None:
        """Patches are tried together; if that fails, half as many, down to the one that is at fault."""
        most = _MAX_BATCHES
        for _ in range(_MAX_BATCHES):
            if not (batch := _apart(self._offers(stage, outcome))[:most]):
                return
            old = outcome.draft
            changes = [change for _, patch in batch for change in patch.changes]
            changes += realignments(old, changes)
            new = self._draft(changed(old.content, changes, keeps_blank_lines=self._committed is not None))
            if batch[0][0].rule in ("macro", "type-alias") and (gaps := [*_joined_brackets(old, new)]):
                new = self._draft(changed(new.content, gaps))
            if not (reason := self._objection(old, new, batch, is_careful)):
                outcome.draft = new
                most = _MAX_BATCHES
                for step, patch in batch:
                    outcome.made[step].append(patch.shown)
            elif len(batch) == 1 or self._checker.parses > _MOST_PARSES:
                self._failed |= {(step, patch.name, len(old.comments)): reason for step, patch in batch}
                most = _MAX_BATCHES
            else:
                most = len(batch) // 2
        raise Unanalysable(f"the fix for {batch[0][0].rule} does not settle on it; this is a bug")

    def _offers(self, stage: Stage, outcome: PatchResult) -> _Offers:
        draft = outcome.draft
        offers = []
        lines = None if self._committed is None else ChangedLines(self._committed, draft.text)
        for step in stage:
            outcome.refused[step] = []
            for patch in step.patches(draft):
                if isinstance(patch, Refusal):
                    outcome.refused[step].append(patch)
                elif EditName(step.rule, patch.shown or step.habit) in self._barred:
                    outcome.refused[step].append(Refusal(patch.shown, FAILS_THE_CHECK))
                elif reason := self._failed.get((step, patch.name, len(draft.comments))) or _out_of_reach(
                    draft, step, patch, lines
                ):
                    outcome.refused[step].append(Refusal(patch.shown, reason))
                else:
                    offers.append((step, patch))
        return offers

    def _objection(self, old: Draft, new: Draft, batch: _Offers, is_careful: bool) -> str | None:
        step = batch[0][0]
        if new.content == old.content:
            return "it would change nothing"
        if not step.edits_comments and [comment.text for comment in new.comments] != [
            comment.text for comment in old.comments
        ]:
            return "it would lose a comment"
        if step.rule != "identity" and _terms(old) - Counter(comment.text for comment in new.comments):
            return "it would lose a licence or a credit"
        if step.may_change:
            meant = apply_edits(old.tree, [patch.edit for _, patch in batch])[0]
            is_as_meant = not new.parsed.errors and _code(new.tree) == _code(meant)
            return self._checker.objection(old, new, may_differ=True) if is_as_meant else "a macro hides it"
        return self._checker.objection(old, new) if is_careful else textual_objection(old, new)


def _out_of_reach(draft: Draft, step: FixStep, patch: Patch, lines: ChangedLines | None) -> str | None:
    if lines is not None:
        everything = [*patch.changes, *realignments(draft, patch.changes)]
        if not all(lines.cover(change.start, change.end) for change in everything):
            return OLD_LINES
    if draft.blind_spots.fixes_all or step.rule in _LEAVE_CODE_ALONE:
        return draft.blind_spots.fixes_all
    if not step.edits_comments and any(_strands_a_comment(draft, change) for change in patch.changes):
        return "it would leave a comment without its subject"
    blind = draft.blind_spots
    if blind.is_shared and not all(draft.is_inside(change.start, change.end) for change in patch.changes):
        return blind.is_shared
    around = blind.touching if step.rule in _KEEP_EACH_TOKENS_PLACE else blind.near
    return next((spot.reason for change in patch.changes for spot in around(change[:2])), None)


def _strands_a_comment(draft: Draft, change: Change) -> bool:
    """Whether it takes all the code from a line that has a comment, or from under a doc comment."""
    text = draft.text
    line_start = text.rfind("\n", 0, change.start) + 1
    if (change.text and not change.text.startswith("#")) or text[line_start : change.start].strip():
        return False
    after = text[change.end :].partition("\n")[0].strip()
    above = text[:line_start].rstrip().rpartition("\n")[2]
    return after.startswith(("//", "/*")) or (not after and above.lstrip().startswith(("///", "//!", "/**")))


def _terms(draft: Draft) -> Counter[str]:
    return Counter(
        comment.text for each in draft.paragraphs if each.sort is Sort.TERMS for comment in each.comments
    )


def _joined_brackets(old: Draft, new: Draft) -> Iterator[Change]:
    """In C++98, two templates that end together need a blank between them."""
    if new.text.count(">>") > old.text.count(">>") and old.place.may_be_old:
        for start in new.joined_brackets:
            has_third = new.text.startswith(">>>", start)
            yield Change(start, start + 2, "> > " if has_third else "> >")


def _apart(offers: _Offers) -> _Offers:
    chosen: _Offers = []
    taken: list[Change] = []
    for step, patch in offers:
        if not overlap(patch.changes, taken):
            chosen.append((step, patch))
            taken += patch.changes
    return chosen


def _code(tree: Node) -> list[str]:
    return [token.text for token in tree.tokens() if token.kind is not Kind.DIRECTIVE]
