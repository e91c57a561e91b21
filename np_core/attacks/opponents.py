"""What an attack queries: one of our views, all of them, or someone else's model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from np_core.attacks.goals import AuthorScores
from np_core.attacks.new_lines import NewLines
from np_core.attacks.running_scores import RunningScores
from np_core.attacks.working_set import WorkingSet
from np_core.cpp.lexer import lex
from np_core.cpp.parsed import Parsed
from np_core.cpp.tree import Node
from np_core.features.channels import Channel, Lexical, lexical_features
from np_core.features.extraction import Features, Learner
from np_core.features.variants import lexical_features_of_text, raw_features, standard_features, token_texts
from np_core.model.learners import Scorer
from np_core.model.linear.machines import Machines
from np_core.model.linear.profiles import Profiles
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.costume import as_text, undressed
from np_core.rewrite.normalizer import normalize_tree, tree_in

_REMEMBERED = 16


@dataclass(frozen=True)
class View:
    """One of our models, on one form."""

    form: Form
    learner: Learner
    scorer: Scorer
    crowd: float | None = None  # the score of a last rival, for a model of one author
    _working_set: WorkingSet = field(default_factory=WorkingSet, init=False, repr=False, compare=False)
    # Most moves leave a normal form as it was, so its last few scores are kept.
    _recent: dict[tuple[str, ...], AuthorScores] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def of_tree(self, tree: Node) -> AuthorScores:
        if self.learner is Learner.LINEAR and self.form is Form.RAW:
            return self._scores(raw_features(as_text(tree), undressed(tree)))
        if self.learner.reads_layout(self.form):
            return self._scores(self.learner.features(self.form, undressed(tree), lex(as_text(tree))))
        tree = self._in_form(undressed(tree))
        key = token_texts(tree)
        scores = self._recent.pop(key, None)
        if scores is None:
            scores = self._scores(self._features_of_form(tree))
        self._recent[key] = scores
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]
        return scores

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        tree = tree_in(self.form, parsed.tree, remember=True)
        return self._scores(self.learner.features(self.form, tree, parsed.written))

    def _in_form(self, tree: Node) -> Node:
        if self.form is not Form.STANDARD:
            return tree_in(self.form, tree)
        met = self._working_set
        met.add(tree)
        normal = normalize_tree(tree, lambda _, rewritten: met.add(rewritten), remember=True).tree
        met.add(normal)
        met.end_query()
        return normal

    def _features_of_form(self, tree: Node) -> Features:
        if self.learner is Learner.LINEAR and self.form is Form.STANDARD:
            return standard_features(tree)
        return self.learner.features(self.form, tree, ())

    @cached_property
    def _by_author(self) -> Callable[[Features], AuthorScores]:
        return _scoring(self.scorer)

    def _scores(self, features: Features) -> AuthorScores:
        scores = self._by_author(features)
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
        rows = [self.views[Form.RAW].of_tree(tree), self.views[Form.STANDARD].of_tree(tree), self._strict[0]]
        if self.lexical:
            rows += self._lexical_rows(lexical_features_of_text(as_text(tree)))
        return np.stack(rows)

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        scores = {form: self.views[form].of_parsed(parsed) for form in Form}
        self._strict[:] = self._strict or [scores[Form.STRICT]]
        rows = list(scores.values())
        if self.lexical:
            rows += self._lexical_rows(lexical_features(parsed.written))
        return np.stack(rows)

    def _lexical_rows(self, shown: Mapping[Lexical, Features]) -> list[AuthorScores]:
        return [score(shown[name]) for name, score in self._lexical_scorings.items()]

    @cached_property
    def _lexical_scorings(self) -> dict[Lexical, Callable[[Features], AuthorScores]]:
        return {name: _scoring(scorer) for name, scorer in self.lexical.items()}


@dataclass(frozen=True)
class TextModel:
    """Someone else's model, which is given a program's text."""

    score: Callable[[str], AuthorScores]

    def of_tree(self, tree: Node) -> AuthorScores:
        return self.score(as_text(tree))

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        return self.score(parsed.text)


def _scoring(scorer: Scorer) -> Callable[[Features], AuthorScores]:
    """Gives the quickest way to the scores of one program after another."""
    if isinstance(scorer, Profiles):
        return RunningScores(scorer).of
    if isinstance(scorer, Machines):  # its evidence costs more than its scores
        return partial(_machines_scores, scorer)
    return partial(_plain_scores, scorer)


def _machines_scores(machines: Machines, features: Features) -> AuthorScores:
    return machines.by_author(*machines.amounts(features))


def _plain_scores(scorer: Scorer, features: Features) -> AuthorScores:
    return scorer.score(features).by_author


Opponent = View | AllViews | TextModel | NewLines
