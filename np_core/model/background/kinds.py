"""The kind of code that some known files are, and so what to expect of their writers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from np_core.model.background.crowd import background
from np_core.model.background.experience import Experience
from np_core.model.background.rates import Mixture
from np_core.system.arrays import Hashes
from np_core.system.languages import Language

_SAMPLE = 1_000  # files
_FOLLOWING_A_GUIDE = 0.5  # the least at which a collection of such programs gives next to no false "same"


@dataclass(frozen=True)
class KindOfWork:
    language: Language  # of most files
    mixture: Mixture
    program_share: float

    @classmethod
    def of(
        cls, languages: Sequence[Language], habits: Sequence[Hashes], is_program: Sequence[bool]
    ) -> "KindOfWork":
        rows = range(0, len(habits), 1 + len(habits) // _SAMPLE)
        mixtures = [background(languages[row]).mixture_of(habits[row], is_program[row]) for row in rows]
        return cls(main_language(languages), Mixture.mean_of(mixtures), float(np.mean(is_program)))

    def experience(self, are_colleagues: bool) -> Experience:
        """Whole programs in a project's manner often follow a style guide, as colleagues do."""
        colleague_share = 1 if are_colleagues else _FOLLOWING_A_GUIDE * self.program_share
        return background(self.language).card.experience_with(self.mixture, colleague_share)


def main_language(languages: Sequence[Language]) -> Language:
    return max(Language, key=languages.count)
