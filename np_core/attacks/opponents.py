"""What an attack queries: one of our views, all of them, or someone else's model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from np_core.attacks.goals import AuthorScores
from np_core.attacks.new_lines import NewLines
from np_core.cpp.lexer import Token, lex
from np_core.cpp.parsed import Parsed
from np_core.cpp.tree import Node
from np_core.features.channels import Channel, Lexical, lexical_features
from np_core.features.extraction import Features, Learner
from np_core.model.learners import Scorer
from np_core.model.linear.machines import Machines
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.costume import as_text, undressed
from np_core.rewrite.normalizer import tree_in
from np_core.rewrite.queries.syntax import texts

_REMEMBERED = 16


@dataclass(frozen=True)
class View:
    """One of our models, on one form."""

    form: Form
    learner: Learner
    scorer: Scorer
    crowd: float | None = None  # the score of a last rival, for a model of one author
    # Most moves leave a normal form as it was, so its last few scores are kept.
    _recent: dict[tuple[str, ...], AuthorScores] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def of_tree(self, tree: Node) -> AuthorScores:
        if self.learner.reads_layout(self.form):
            written = lex(as_text(tree))
            return self._scores(self.learner.features(self.form, undressed(tree), written, remember=True))
        tree = tree_in(self.form, undressed(tree), remember=True)
        key = tuple(chain(*[item.fact(texts) for item in tree.items]))
        scores = self._recent.pop(key, None)
        if scores is None:
            scores = self._scores(self.learner.features(self.form, tree, (), remember=True))
        self._recent[key] = scores
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]
        return scores

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        tree = tree_in(self.form, parsed.tree, remember=True)
        return self._scores(self.learner.features(self.form, tree, parsed.written, remember=True))

    def _scores(self, features: Features) -> AuthorScores:
        if isinstance(self.scorer, Machines):  # its evidence costs more than its scores
            return self.scorer.by_author(*self.scorer.amounts(features))
        scores = self.scorer.score(features).by_author
        return scores if self.crowd is None else np.append(scores, self.crowd)


@dataclass(frozen=True)
class AllViews:
    """`strict` undoes the moves, so it is scored only for the programs that go through the front end."""

    views: Mapping[Form, View]
    lexical: Mapping[Lexical, Scorer]
    _strict: list[AuthorScores] = field(default_factory=list, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, scorers: Mapping[Channel, Scorer], weighing: Weighing) -> "AllViews":
        """A guarded verdict does not go by the lexical channels."""
        views = {form: View(form, Learner.LINEAR, scorers[form]) for form in Form}
        return cls(views, {name: scorers[name] for name in Lexical if name in scorers and not weighing.guard})

    def of_tree(self, tree: Node) -> AuthorScores:
        rows = [self._strict[0] if it is Form.STRICT else self.views[it].of_tree(tree) for it in Form]
        return np.stack([*rows, *self._lexical_rows(lex(as_text(tree)) if self.lexical else ())])

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        scores = {form: self.views[form].of_parsed(parsed) for form in Form}
        self._strict[:] = self._strict or [scores[Form.STRICT]]
        return np.stack([*scores.values(), *self._lexical_rows(parsed.written)])

    def _lexical_rows(self, written: Sequence[Token]) -> list[AuthorScores]:
        shown: Mapping[Lexical, Features] = lexical_features(written) if self.lexical else {}
        return [scorer.score(shown[name]).by_author for name, scorer in self.lexical.items()]


@dataclass(frozen=True)
class TextModel:
    """Someone else's model, which is given a program's text."""

    score: Callable[[str], AuthorScores]

    def of_tree(self, tree: Node) -> AuthorScores:
        return self.score(as_text(tree))

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        return self.score(parsed.text)


Opponent = View | AllViews | TextModel | NewLines
