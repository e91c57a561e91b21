"""Tries fixes against the user's own check, and keeps those that leave it passing.

A build has absolute paths and its own idea of what is up to date, so a copy of the project could pass without
compiling any edit. The trials are therefore made in place.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from np_core.exposure.fixer import Proposal
from np_core.exposure.patching import FAILS_THE_CHECK
from np_core.exposure.steps import EditName
from np_core.exposure.user_check import UserCheck, passing_part
from np_core.exposure.writing import Writer
from np_core.system.errors import NpError, Unanalysable

Refix = Callable[[Proposal, frozenset[EditName]], Proposal]

_TRIES_FOR_A_FILE = 24


class Trials:
    def __init__(self, check: UserCheck, writer: Writer, refix: Refix, on_run: Callable[[], None]) -> None:
        """`refix` fixes a file anew, without some edits."""
        self._check = check
        self._writer = writer
        self._refix = refix
        self._on_run = on_run
        self._edited: list[Proposal] = []
        self._verdicts: dict[tuple[bytes, ...], bool] = {}

    def passing(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """Each proposal, less the edits that fail. The files are as they were when it returns."""
        self._edited = [proposal for proposal in proposals if proposal.changes_it]
        self._verdicts = {tuple(proposal.original for proposal in self._edited): True}
        try:
            accepted = passing_part(self._edited, self._passes, 2 * len(self._edited))
            for proposal in self._edited:
                if proposal not in accepted:
                    accepted.append(self._narrowed(proposal, accepted))
        finally:
            self._restore()
        by_source = {proposal.source: proposal for proposal in accepted}
        return [by_source.get(proposal.source, proposal) for proposal in proposals]

    def _narrowed(self, proposal: Proposal, accepted: list[Proposal]) -> Proposal:
        edits = list(dict.fromkeys(edit for made in proposal.result.fixes for edit in made.edits))
        best = proposal.declined(FAILS_THE_CHECK)

        def passes(kept: list[EditName]) -> bool:
            nonlocal best
            candidate = self._refix(proposal, frozenset(edits).difference(kept))
            is_passing = self._passes([*accepted, candidate])
            if is_passing and candidate.changes_it:
                best = candidate
            return is_passing

        passing_part(edits, passes, _TRIES_FOR_A_FILE)
        return best

    def _passes(self, proposals: Iterable[Proposal]) -> bool:
        """With these in place, and all other files as they were."""
        wanted = {proposal.source: proposal.content for proposal in proposals}
        contents = tuple(wanted.get(proposal.source, proposal.original) for proposal in self._edited)
        if contents not in self._verdicts:
            for proposal, content in zip(self._edited, contents, strict=True):
                self._put(proposal, content)
            self._verdicts[contents] = self._check.passes()
            self._on_run()
        return self._verdicts[contents]

    def _put(self, proposal: Proposal, content: bytes) -> None:
        try:
            self._writer.put(proposal.source.path, proposal.original, content)
        except Unanalysable as reason:
            raise NpError(f"{proposal.result.path} cannot be tried with --check, since {reason}.") from reason

    def _restore(self) -> None:
        for proposal in self._edited:
            with suppress(Unanalysable):  # someone has edited it meanwhile; its original stays kept
                self._writer.put(proposal.source.path, proposal.original, proposal.original)
