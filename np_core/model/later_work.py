"""How a repository's model did on work that came after all that it had learned."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

_Number = Annotated[int, Meta(ge=0)]
_LEAST_TESTED = 10


@dataclass(frozen=True)
class LaterWork:
    """Of the samples whose author had earlier ones."""

    tested: _Number
    right: _Number
    by_main_author: _Number

    @property
    def is_tested(self) -> bool:
        return self.tested >= _LEAST_TESTED

    @property
    def accuracy(self) -> float | None:
        return self.right / self.tested if self.is_tested else None

    @property
    def main_author_share(self) -> float:
        return self.by_main_author / max(self.tested, 1)

    @property
    def is_no_better_than_guessing(self) -> bool:
        return self.is_tested and self.right <= self.by_main_author
