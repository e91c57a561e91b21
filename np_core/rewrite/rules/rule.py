"""What a normalizing rule is."""

from collections.abc import Callable
from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from np_core.rewrite.edits.rewriter import Rewriter
from np_core.rewrite.queries.program import Program


@dataclass(frozen=True)
class Example:
    """Code, and what the rule alone makes of it. `after` is None where it must be left alone."""

    before: str
    after: str | None = None
    refusal: str | None = None


@mypyc_attr(native_class=False)
@dataclass(frozen=True, eq=False, kw_only=True)
class Description:
    id: str
    habit: str  # what the programmer did, in their words
    explanation: str
    examples: tuple[Example, ...]
    lossy: bool = False

    @property
    def safety(self) -> str:
        return "lossy" if self.lossy else "safe"


@mypyc_attr(native_class=False)  # a native class has only one base
@dataclass(frozen=True, eq=False, kw_only=True)
class Rule(Description, Rewriter):
    measure: Callable[[Program], int] | None = None  # its term of the order function, if not the site count
