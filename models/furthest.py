"""An attack on the verdict that does not stop at a success, and so shows how far its queries go."""

from dataclasses import dataclass

from np_core.attacks.goals import AuthorScores, Stage, Standing, VerdictGoal


@dataclass(frozen=True, kw_only=True)
class Furthest(VerdictGoal):
    beside: AuthorScores | float = 0  # each author's log-ratio from the files that are pooled with this one

    def is_reached(self, scores: AuthorScores) -> bool:
        return False

    def standing(self, scores: AuthorScores) -> Standing:
        pull = self.pull(scores, is_flipped=True) + self.beside
        return Standing(Stage.HELD, pull, self.shortfall(pull))
