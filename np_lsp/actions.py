"""The light bulb: quick fixes, Fix All, hiding, and ignoring a finding."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from np_core.analysis.analyser import Status
from np_core.exposure.findings import LocatedFinding
from np_core.exposure.fixer import FileFix
from np_lsp import ignoring
from np_lsp.buffer_state import BufferState
from np_lsp.buffers import Snapshot
from np_lsp.command_names import EditorCommand
from np_lsp.documents import Documents
from np_lsp.editor import Editor
from np_lsp.fixes import FixActions
from np_lsp.markup import inert
from np_lsp.wording.findings import diagnostic, shown_at
from np_lsp.wording.fixes import quick_fix_title, summary

# Hiding is no source action, since editors can be set to run those on every save.
QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.np"
HIDING = "refactor.rewrite.np"

_OFFERS_KEPT = 256


class _Offer(NamedTuple):
    snapshot: Snapshot
    edit: types.WorkspaceEdit
    report: str | None  # for the user, once the edit is made


class Actions:
    def __init__(self, editor: Editor, documents: Documents, fixes: FixActions) -> None:
        self._editor = editor
        self._documents = documents
        self._fixes = fixes
        self._offers: OrderedDict[str, _Offer] = OrderedDict()

    async def offer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        only = params.context.only or ()
        quick, hiding = (
            not only or any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)
            for kind in (QUICK_FIX, HIDING)
        )
        # People ask for source.fixAll on every save, and mean their linters by it. That must not even wait.
        if not (quick or hiding or FIX_ALL in only):
            return []
        if (state := await self._documents.exact(params.text_document.uri)) is None:
            return []
        here = shown_at(state, params.range)
        is_sound = state.analysis.status is Status.OK
        # Editors ask at every move of the cursor, and a light bulb on every line would be noise.
        is_wanted = bool(here or only) or params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
        actions = [await self._fix_all(state)] if FIX_ALL in only else []
        if quick and is_sound:
            actions += [await self._quick_fix(state, shown) for shown, _ in here]
        if (
            quick
            and is_sound
            and is_wanted
            and any(finding.finding.fix == "safe" for finding in state.marked)
        ):
            title = "Fix all findings that have a safe fix..."
            actions.append(_command_action(title, QUICK_FIX, EditorCommand.FIX_ALL, state))
        if hiding and is_sound and is_wanted:
            title = "Hide who wrote this file: reformat, rename and delete comments..."
            actions.append(_command_action(title, HIDING, EditorCommand.HIDE, state))
        if quick:
            for rule, span in {shown.finding.rule: span for shown, span in here}.items():
                actions += self._ways_to_ignore(state, rule, span)
        return [*filter(None, actions)]

    def resolve(self, action: types.CodeAction) -> types.CodeAction:
        """Editors apply an action's edit whatever its version, so it is held back until it is chosen."""
        if action.edit or action.data is None:
            return action
        offer = self._offers.get(str(action.data))
        if offer is None or not self._documents.is_current(offer.snapshot):
            raise JsonRpcContentModified("The buffer has changed since this fix was offered.")
        action.edit = offer.edit
        if offer.report:
            arguments = [offer.snapshot.uri, {"text": offer.report}]
            action.command = types.Command(action.title, EditorCommand.REPORT_FIX, arguments=arguments)
        return action

    async def _quick_fix(self, state: BufferState, shown: LocatedFinding) -> types.CodeAction | None:
        if (fixed := await self._fixes.of_finding(state, shown)) is None:
            return None
        about = [diagnostic(shown, state.snapshot, shown.sighting.spans[0])]
        if fixed.fixes:
            made = fixed.fixes[0]
            title = inert(quick_fix_title(made))
            return self._with_fix(
                types.CodeAction(title, QUICK_FIX, about, is_preferred=not made.may_change), state, fixed
            )
        if fixed.not_fixed and self._editor.supports("text_document.code_action.disabled_support"):
            reason = inert(f"Not fixed, since {fixed.not_fixed[0].reason}")
            return types.CodeAction(reason, QUICK_FIX, about, disabled=types.CodeActionDisabled(reason))
        return None

    async def _fix_all(self, state: BufferState) -> types.CodeAction | None:
        """This has no preview, so it edits nothing that no mark has announced."""
        if not ((fixed := await self._fixes.of_all(state, state.marked)) and fixed.fixes):
            return None
        action = types.CodeAction("Fix all N&P findings that have a safe fix", FIX_ALL)
        return self._with_fix(action, state, fixed, summary(state, fixed))

    def _ways_to_ignore(
        self, state: BufferState, rule: str, span: tuple[int, int]
    ) -> Iterator[types.CodeAction]:
        snapshot = state.snapshot
        language = state.question.setup.flags.language
        text = snapshot.analysed_text
        places = {
            "on this line": ignoring.on_line(text, rule, span[0], language),
            "in this file": ignoring.in_file(text, rule, language),
        }
        for place, insertion in places.items():
            if insertion:
                action = types.CodeAction(f"Ignore {rule} findings {place}", QUICK_FIX)
                yield self._with_edits(action, snapshot, [snapshot.insertion(*insertion)])
        title = f"Ignore {rule} findings in this workspace"
        yield _command_action(title, QUICK_FIX, EditorCommand.IGNORE, state, {"habit": rule})

    def _with_fix(
        self, action: types.CodeAction, state: BufferState, fixed: FileFix, report: str | None = None
    ) -> types.CodeAction:
        assert fixed.text is not None, "it has fixes"
        return self._with_edits(action, state.snapshot, state.snapshot.edits_to(fixed.text), report)

    def _with_edits(
        self,
        action: types.CodeAction,
        snapshot: Snapshot,
        edits: Iterable[types.TextEdit],
        report: str | None = None,
    ) -> types.CodeAction:
        edit = self._editor.edit_of(snapshot, edits)
        if "edit" not in (
            self._editor.capability("text_document.code_action.resolve_support.properties") or ()
        ):
            action.edit = edit
            return action
        action.data = ticket = uuid4().hex
        self._offers[ticket] = _Offer(snapshot, edit, report)
        if len(self._offers) > _OFFERS_KEPT:
            self._offers.popitem(last=False)
        return action


def _command_action(
    title: str, kind: str, command: EditorCommand, state: BufferState, *options: object
) -> types.CodeAction:
    arguments = [state.snapshot.uri, *options]
    return types.CodeAction(title, kind, command=types.Command(title, command, arguments=arguments))
