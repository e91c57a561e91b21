"""Each model of the tables: how it is trained, and what Wang et al. published for it."""

from dataclasses import dataclass, field

from np_core.attacks.modes import Mode
from np_core.features.extraction import Learner
from np_core.rewrite.forms import Form
from np_core.training.hardening import Defence


@dataclass(frozen=True)
class Recipe:
    name: str
    learner: Learner
    form: Form
    defence: Defence = field(default_factory=Defence)
    accuracy: tuple[float, ...] = ()  # published, in percent: clean, matched, full and adaptive
    perturbation: tuple[float, ...] = ()  # published: the vector's length, the change's, and their ratio
    is_control: bool = False
    is_default_view: bool = False  # whose accuracy is in docs/results.md, on a larger sample

    @property
    def has_one_fold(self) -> bool:
        """A defence is dear, and so is trained for the first fold only."""
        return self.is_control or self.defence != Defence()

    @property
    def control(self) -> "Recipe":
        """The same model without its defence, tested on the same files."""
        return Recipe(f"{self.name} control", self.learner, self.form, is_control=True)

    @property
    def modes(self) -> tuple[Mode, ...]:
        """The paper has no `wide` attack."""
        if self.is_default_view:
            return ()
        return (Mode.MATCHED, Mode.FULL, Mode.ADAPTIVE) + (Mode.WIDE,) * (not self.accuracy)


_PLAIN = Defence()
UNIFIED = (
    Recipe("Unified-Linear", Learner.LINEAR, Form.STANDARD, Defence(True)),
    Recipe("Unified-Strict", Learner.LINEAR, Form.STRICT, Defence(True)),
)
RECIPES = (
    Recipe("Vanilla-RF", Learner.FOREST, Form.RAW, _PLAIN, (90.4, 13.2, 0.8, 10.2), (48.5, 10.1, 21.4)),
    Recipe("Vanilla-LSTM", Learner.LSTM, Form.RAW, _PLAIN, (88.4, 21.1, 0.9, 21.1), (25.6, 16.0, 61.4)),
    Recipe("N&P-RF", Learner.FOREST, Form.STANDARD, _PLAIN, (76.1, 72.3, 70.2, 37.3), (56.8, 3.8, 6.8)),
    Recipe("N&P-LSTM", Learner.LSTM, Form.STANDARD, _PLAIN, (78.7, 73.7, 71.5, 49.9), (25.7, 3.9, 14.3)),
    Recipe("Adv-LSTM", Learner.LSTM, Form.RAW, Defence(True, mode=Mode.FULL), (76.7, 30.8, 25.1, 26.2)),
    Recipe("PGD-LSTM", Learner.LSTM, Form.STANDARD, Defence(pgd=0.1)),
    Recipe("N&P-Linear", Learner.LINEAR, Form.STANDARD, is_default_view=True),
    Recipe("Strict-Linear", Learner.LINEAR, Form.STRICT, is_default_view=True),
    *UNIFIED,
)
