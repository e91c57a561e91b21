"""The teacher's case on Code Jam: one challenge is handed in, and the others are past work."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from benchmarks.code_jam import CHALLENGE, corpus_folder
from benchmarks.rates import rate
from np_core import Settings
from np_core.analysis.analyser import Analysis, Source, Wanted, analyse
from np_core.attacks.aims import goal_for, opponent_for
from np_core.attacks.campaign import Outcome, Plan, Task, run_tasks
from np_core.attacks.goals import Goal
from np_core.attacks.modes import Mode
from np_core.attacks.report_parts import VERDICT
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus
from np_core.cpp.flags import Flags
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check
from np_core.scanning.judging import judge, pooled
from np_core.scanning.report import ScannedFile
from np_core.system.cache import digest
from np_core.system.store import Store
from np_core.system.text import encode
from np_core.training.dataset import analyse_corpus
from np_core.training.trainer import train_analysed

_SWAPPED = 0.1
_QUERIES = 500
_SETTINGS = Settings()  # a teacher gives no options

Counts = dict[str, dict[str, int]]  # for each kind of file, how often each outcome came


@dataclass(frozen=True)
class Case:
    name: str
    disguises: tuple[Mode, ...] = (Mode.MATCHED,)
    past_files: int = 7
    handed_in: int = 1  # files by each student
    has_outsiders: bool = False  # the swapped files' writers are not in the class


CASES = (
    Case("classmates", (Mode.MATCHED, Mode.FULL, Mode.WIDE)),
    Case("outsiders", has_outsiders=True),
    Case("three-past-files", past_files=3),
    Case("three-files-pooled", (), past_files=5, handed_in=3),
)


@dataclass(frozen=True)
class Course:
    corpus: Corpus
    analyses: Sequence[Analysis]
    rows: NDArray[np.intp]  # a line for each author, a column for each challenge

    def hand_in(self, case: Case, challenge: int, seed: int) -> Counts:
        random = np.random.default_rng([seed, challenge])
        people, challenges = self.rows.shape
        order = (challenge + np.arange(challenges)) % challenges
        new, past = order[: case.handed_in], order[case.handed_in :][: case.past_files]
        shuffled, swaps = random.permutation(people), round(_SWAPPED * people)
        cheats = shuffled[:swaps]
        writers = shuffled[-swaps:] if case.has_outsiders else np.roll(cheats, 1)
        students = shuffled[:-swaps] if case.has_outsiders else shuffled
        model = self._model(np.sort(self.rows[students][:, past].ravel()))
        honest = [
            (row, self._name(student)) for student in students[swaps:] for row in self.rows[student, new]
        ]
        swapped = [
            (row, self._name(cheat))
            for cheat, writer in zip(cheats, writers, strict=True)
            for row in self.rows[writer, new]
        ]
        judged = {
            kind: [judge(self._source(row), self.analyses[row], model, claimed) for row, claimed in files]
            for kind, files in (("honest", honest), ("swapped", swapped))
        }
        for mode in case.disguises:
            judged[f"swapped, {mode}"] = self._disguised(swapped, model, mode, seed)
        counts: Counts = {kind: _outcomes(files) for kind, files in judged.items()}
        if case.handed_in > 1:
            for kind, files in judged.items():
                claims = pooled(files, model.card)
                counts[f"{kind}, pooled"] = Counter(["all"] * len(claims) + [claim.check for claim in claims])
        return counts

    def _name(self, person: int) -> str:
        return self.corpus.samples[int(self.rows[person, 0])].author

    def _source(self, row: int) -> Source:
        return Source(self.corpus.samples[row].path)

    def _model(self, rows: NDArray[np.intp]) -> Model:
        past = replace(self.corpus, samples=tuple(self.corpus.samples[row] for row in rows))
        return train_analysed(past, [self.analyses[row] for row in rows], tuple(Form), _SETTINGS).model

    def _disguised(
        self, files: Sequence[tuple[int, str]], model: Model, mode: Mode, seed: int
    ) -> list[ScannedFile]:
        """The worst case: the cheat may query the teacher's own model, and aims at their own name."""
        card = model.card
        tasks = []
        for row, claimed in files:
            goal = goal_for(Goal(card.authors.index(claimed), card.authors.index(claimed)), card.weighing)
            opponent = opponent_for(model, VERDICT, model.predict(self.analyses[row]).scorer)
            plan = Plan(goal, mode, model.templates, _QUERIES, seed=seed + int(row), shortens=False)
            tasks.append(Task(self._source(row), Flags(), opponent, plan))
        sources = []
        for task, outcome in zip(tasks, run_tasks(tasks, len(tasks), _QUERIES, _SETTINGS), strict=True):
            assert isinstance(outcome, Outcome), f"{task.source.path} could not be disguised: {outcome}"
            sources.append(Source(task.source.path, encode(outcome.text)))
        analyses = analyse(sources, Wanted(tuple(Form)), _SETTINGS)
        return [
            judge(source, analysis, model, claimed)
            for source, analysis, (_, claimed) in zip(sources, analyses, files, strict=True)
        ]


def _outcomes(files: Sequence[ScannedFile]) -> Counter[str]:
    results = [file.result for file in files]
    counts: Counter[str] = Counter(str(result.check) for result in results)
    marked = sum(result.check is Check.MISMATCH or result.possibly_disguised for result in results)
    return counts + Counter({"all": len(results), "mismatch or possibly disguised": marked})


def load_course(folder: Path) -> Course:
    corpus = load_corpus(folder)
    challenges = [re.findall(CHALLENGE, sample.name)[0] for sample in corpus.samples]
    order = np.lexsort((challenges, [sample.author for sample in corpus.samples]))
    analyses = analyse_corpus(corpus, tuple(Form), _SETTINGS, None)
    return Course(corpus, analyses, order.reshape(len(corpus.people), -1))


def main(data: Path, work_folder: Path, only: str = "", challenges: int = 8, seed: int = 0) -> None:
    """Each challenge takes its turn at being handed in. `only` is a regular expression for the cases."""
    course = load_course(corpus_folder(data))
    store = Store(work_folder / "classroom")
    for case in (case for case in CASES if re.search(only, case.name)):
        turns: defaultdict[str, list[Counter[str]]] = defaultdict(list)
        for challenge in range(challenges):
            key, work = digest(data, case, challenge, seed), partial(course.hand_in, case, challenge, seed)
            for kind, outcomes in store.remembered(key, Counts, work).items():
                turns[kind].append(Counter(outcomes))
        for kind, each in turns.items():
            total = sum(each, Counter[str]())
            rates = {
                outcome: rate(count, total["all"]) for outcome, count in total.items() if outcome != "all"
            }
            by_challenge = [turn[Check.MISMATCH] for turn in each]
            print(
                json.dumps({"case": case.name, "files": kind, **rates, "mismatches": by_challenge}),
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
