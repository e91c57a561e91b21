"""What a normalizing rule is."""

from collections.abc import Callable
from dataclasses import dataclass

from np_core.cpp.tree import Kind
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site


@dataclass(frozen=True)
class Example:
    """Code, and what the rule alone makes of it. `after` is None where it must be left alone."""

    before: str
    after: str | None = None
    refusal: str | None = None


@dataclass(frozen=True)
class Rule:
    id: str
    habit: str  # what the programmer did, in their words
    explanation: str
    triggers: tuple[Kind | str, ...]  # the kinds and tokens that `rewrite` is shown
    rewrite: Callable[[Site, Program], Edit | None]  # None where the idiom is absent
    examples: tuple[Example, ...]
    lossy: bool = False
    measure: Callable[[Program], int] | None = None  # its term of the order function, if not the site count

    @property
    def safety(self) -> str:
        return "lossy" if self.lossy else "safe"

    def survey(self, program: Program) -> list[tuple[Site, Edit | str]]:
        """Every site of the idiom, with its edit or the name of its refusal."""
        found: list[tuple[Site, Edit | str]] = []
        for site in program.find(*self.triggers):
            try:
                if edit := self.rewrite(site, program):
                    found.append((site, edit))
            except Refused as refusal:
                found.append((site, str(refusal)))
        return found
