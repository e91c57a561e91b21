"""The linear model's accuracy, clean and under the `matched` attack, as the `standard` rules are added."""

from dataclasses import dataclass, replace

import numpy as np

from benchmarks.rates import rate
from models.experiment import Figures, Study
from np_core.analysis.analyser import Source
from np_core.attacks.campaign import Plan, Task, parse_task, run_tasks
from np_core.attacks.goals import AuthorScores, Goal
from np_core.attacks.modes import Mode
from np_core.attacks.opponents import View
from np_core.cpp.flags import Flags
from np_core.cpp.parsed import Parsed
from np_core.cpp.tree import Node
from np_core.features.extraction import Features, Learner
from np_core.rewrite.forms import Form
from np_core.rewrite.normalizer import normalize_tree
from np_core.rewrite.rule_order import RULES
from np_core.system.errors import Unanalysable
from np_core.system.workers import run_isolated
from np_core.training.dataset import Dataset
from np_core.training.fold_attacks import drawn_goal, has_held, sampled_rows
from np_core.training.fold_fitting import fit_each, fold_training_sets

_RULE_COUNTS = (0, 5, 11, 16, len(RULES))  # from the start of the order in which they run


def _features(tree: Node, rule_count: int) -> Features:
    normal = normalize_tree(tree, rules=RULES[:rule_count]).tree
    return Learner.LINEAR.features(Form.STANDARD, normal, ())


def _features_by_count(source: Source) -> list[Features]:
    tree = parse_task((source, Flags())).tree
    return [_features(tree, count) for count in _RULE_COUNTS]


@dataclass(frozen=True)
class _PartialView(View):
    rule_count: int = 0

    def of_tree(self, tree: Node) -> AuthorScores:
        return self.scorer.score(_features(tree, self.rule_count)).by_author

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        return self.of_tree(parsed.tree)


def _point(dataset: Dataset, rule_count: int, study: Study) -> Figures:
    settings, sets = study.settings, fold_training_sets(dataset)
    scorers = list(fit_each(dataset, Form.STANDARD, sets, settings, None))
    files = zip(dataset.features[Form.STANDARD], dataset.folds, strict=True)
    is_right = (
        np.array([scorers[fold].score(file).by_author.argmax() for file, fold in files]) == dataset.labels
    )
    templates = [dataset.author_templates(rows) for rows in sets]

    def task(row: int) -> Task:
        fold, (targeted, seed) = dataset.folds[row], drawn_goal(dataset, row, settings.seed)
        plan = Plan(Goal(targeted.author), Mode.MATCHED, templates[fold], study.queries, seed=seed)
        view = _PartialView(Form.STANDARD, Learner.LINEAR, scorers[fold], rule_count)
        return Task(Source(dataset.samples[row].path), Flags(), view, plan)

    rows = sampled_rows(dataset, study.files, settings.seed)
    held = sum(map(has_held, run_tasks(map(task, rows), len(rows), study.queries, settings)))
    return {
        "rules": rule_count,
        "clean": rate(int(is_right.sum()), len(is_right)),
        "matched": {**rate(held, len(rows)), "queries": study.queries},
    }


def measure(study: Study) -> Figures:
    dataset, settings = study.dataset(Learner.LINEAR), study.settings
    sources = [Source(sample.path) for sample in dataset.samples]
    by_file = []
    for found in run_isolated(_features_by_count, sources, settings.workers, settings.timeout):
        if isinstance(found, Unanalysable):
            raise found
        by_file.append(found)
    points = (
        _point(replace(dataset, features={Form.STANDARD: list(features)}), count, study)
        for count, features in zip(_RULE_COUNTS, zip(*by_file, strict=True), strict=True)
    )
    return {"points": list(points)}
