"""What `scan` answers for three of a person's files together, when five are known and all three are attacked.

The attacker takes the files in turn. Each search lifts whoever is best placed in the pooled answer, and
counts on leaving the files that are still to come with no more than `strict` has for anyone.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.rates import rate
from models.answers import FIRST, LISTED, MARKED, RIGHT, SILENT
from models.experiment import Figures, Study
from models.furthest import Furthest
from np_core import Settings
from np_core.analysis.analyser import Analysis, Source, analyse
from np_core.attacks.aims import opponent_for
from np_core.attacks.campaign import Outcome, Plan, Task, run_tasks
from np_core.attacks.imitated import MOST_IMITATED
from np_core.attacks.modes import Mode
from np_core.attacks.report_parts import VERDICT
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Sample
from np_core.cpp.flags import Flags
from np_core.model.common.odds import log_ratios_of
from np_core.model.model import Model, Prediction
from np_core.rewrite.forms import Form
from np_core.rewrite.queries.syntax import grouped
from np_core.scanning.claims import Evidence, pool
from np_core.system.arrays import Floats
from np_core.system.text import decode, encode
from np_core.training.dataset import analyse_corpus
from np_core.training.trainer import train_analysed

_QUESTIONED = 3  # challenges


@dataclass(frozen=True)
class _Split:
    model: Model
    known: dict[str, list[Sample]]  # by author
    questioned: dict[str, list[Sample]]


@dataclass
class _Case:
    """One person's questioned files, as far as they have been attacked."""

    writer: str
    target: str  # whom a forger imitates
    paths: list[Path]
    analyses: list[Analysis]
    predictions: list[Prediction]

    def beside(self, turn: int) -> Floats:
        done = [it.verdict for it in self.predictions[:turn]]
        to_come = [it.probabilities[Form.STRICT] for it in self.predictions[turn + 1 :]]
        total: Floats = np.sum([log_ratios_of(it) for it in (*done, *to_come)], axis=0)
        return total


@cache
def _split(folder: Path, settings: Settings) -> _Split:
    corpus = load_corpus(folder)
    challenge_of = {it.name: re.findall(settings.group or "", it.name)[0] for it in corpus.samples}
    held_out = Random(settings.seed).sample(sorted(set(challenge_of.values())), _QUESTIONED)
    known = [it for it in corpus.samples if challenge_of[it.name] not in held_out]
    questioned = [it for it in corpus.samples if challenge_of[it.name] in held_out]
    corpus = replace(corpus, samples=tuple(known))
    analyses = analyse_corpus(corpus, tuple(Form), settings, None)
    model = train_analysed(corpus, analyses, tuple(Form), settings).model
    return _Split(model, *(grouped((it.author, it) for it in files) for files in (known, questioned)))


def _cases(split: _Split, people: int, settings: Settings) -> list[_Case]:
    """A smaller sample is the start of a larger one."""
    model, draw = split.model, Random(settings.seed)
    cases = []
    for writer in draw.sample(model.card.authors, len(model.card.authors))[:people]:
        target = draw.choice([author for author in model.card.authors if author != writer])
        paths = [sample.path for sample in split.questioned[writer]]
        analyses = list(analyse([*map(Source, paths)], model.card.wanted, settings))
        cases.append(_Case(writer, target, paths, analyses, [model.predict(it, -1) for it in analyses]))
    return cases


def _task(split: _Split, case: _Case, turn: int, mode: Mode, queries: int) -> Task:
    model, is_forged = split.model, mode is Mode.FORGE
    assert model.card.weighing
    goal = Furthest(
        model.card.authors.index(case.writer),
        model.card.authors.index(case.target) if is_forged else None,
        weighing=model.card.weighing,
        beside=case.beside(turn),
    )
    theirs = split.known[case.target][:MOST_IMITATED] if is_forged else []
    imitated = tuple(decode(sample.path.read_bytes()) for sample in theirs)
    plan = Plan(goal, mode, model.templates, queries, seed=turn, imitated=imitated, shortens=False)
    return Task(Source(case.paths[turn]), Flags(), opponent_for(model, VERDICT, -1), plan)


def _attack(split: _Split, cases: Sequence[_Case], mode: Mode, study: Study) -> int:
    """Puts each attack's last program in its file's place, and gives how many could not be carried out."""
    failed = 0
    for turn in range(_QUESTIONED):
        tasks = (_task(split, case, turn, mode, study.queries) for case in cases)
        outcomes = list(run_tasks(tasks, len(cases), study.queries, study.settings))
        done = [(case, it) for case, it in zip(cases, outcomes, strict=True) if isinstance(it, Outcome)]
        sources = [Source(case.paths[turn], encode(outcome.text)) for case, outcome in done]
        analyses = analyse(sources, split.model.card.wanted, study.settings)
        for (case, _), analysis in zip(done, analyses, strict=True):
            case.analyses[turn] = analysis
            case.predictions[turn] = split.model.predict(analysis, -1)
        failed += len(cases) - len(done)
    return failed


def measure(study: Study, people: int, mode: Mode | None = None) -> Figures:
    """Without a mode, the files stay as they were written."""
    split = _split(study.corpus, study.settings)
    card = split.model.card
    cases = _cases(split, people, study.settings)
    failed = _attack(split, cases, mode, study) if mode else 0
    counts, names = Counter[str](), 0
    for case in cases:
        files = zip(case.predictions, case.analyses, strict=True)
        claim = pool(case.writer, [Evidence.of(case.writer, card, *file) for file in files], card)
        is_marked = any(prediction.possibly_disguised for prediction in case.predictions)
        names += len(claim.shortlist or ())
        counts[FIRST] += [candidate.author for candidate in claim.candidates[:1]] == [case.writer]
        counts[RIGHT] += claim.author == case.writer
        counts[MARKED] += is_marked
        counts[SILENT] += claim.author not in (case.writer, None) and not is_marked
        counts[LISTED] += case.writer in (claim.shortlist or ())
    figures = {name: rate(count, len(cases)) for name, count in counts.items()}
    extras = {"names on a shortlist": round(names / len(cases), 1), "not carried out": failed}
    return figures | figures[FIRST] | extras
