"""Code Jam as classes of 30, in which each challenge is handed in once and the others are past work."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.code_jam import CHALLENGE, corpus_folder
from np_core import Settings
from np_core.analysis.analyser import Source
from np_core.attacks.aims import goal_for, opponent_for
from np_core.attacks.campaign import Outcome, Plan, Task, run_tasks
from np_core.attacks.goals import Goal
from np_core.attacks.modes import Mode
from np_core.attacks.report_parts import VERDICT
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus, Sample
from np_core.cpp.flags import Flags
from np_core.model.model import Model
from np_core.system.text import decode, encode
from np_core.training.trainer import train_for_scan

STUDENTS = 30

_QUERIES = 500


@dataclass(frozen=True)
class Round:
    name: str
    challenge: int
    corpus: Corpus
    students: Sequence[Sequence[Sample]]  # each one's files: the new one, then the past ones
    outsiders: Sequence[Sample]  # their files for the same challenge

    @property
    def handed_in(self) -> list[Sample]:
        return [files[0] for files in self.students]

    def model(self, past_files: int, settings: Settings) -> Model:
        past = tuple(it for files in self.students for it in files[1 : 1 + past_files])
        return train_for_scan(replace(self.corpus, samples=past), settings, None).model

    def disguised_copy(self, cheat: int, mode: Mode, work_folder: Path, settings: Settings) -> Path:
        """Of the next student's file. The cheat may query the teacher's model, and aims at their own name."""
        kept = work_folder / "copies" / f"{self.name}-{cheat}-{mode}.cpp"
        if not kept.exists():
            model, (own, *past) = self.model(len(self.students[0]) - 1, settings), self.students[cheat]
            target = model.card.authors.index(own.author)
            imitated = tuple(decode(it.path.read_bytes()) for it in past) if mode is Mode.FORGE else ()
            goal = goal_for(Goal(target, target), model.card.weighing)
            plan = Plan(goal, mode, model.templates, _QUERIES, shortens=False, imitated=imitated)
            original = Source(self.students[cheat + 1][0].path)
            task = Task(original, Flags(), opponent_for(model, VERDICT, -1), plan)
            (outcome,) = run_tasks([task], 1, _QUERIES, settings)
            assert isinstance(outcome, Outcome), f"{original.path} could not be disguised: {outcome}"
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(encode(outcome.text))
        return kept


def rounds(data: Path, seed: int = 0) -> Iterator[Round]:
    """Those who are left over from the last whole class are the outsiders."""
    corpus = load_corpus(corpus_folder(data))
    by_challenge = sorted(corpus.samples, key=lambda it: re.findall(CHALLENGE, it.name))
    people = [[it for it in by_challenge if it.author == person] for person in corpus.people]
    random.Random(seed).shuffle(people)
    classes = len(people) // STUDENTS
    for challenge in range(len(people[0])):
        turned = [[*files[challenge:], *files[:challenge]] for files in people]
        outsiders = [files[0] for files in turned[classes * STUDENTS :]]
        for number in range(classes):
            students = turned[number * STUDENTS :][:STUDENTS]
            random.Random(seed + challenge).shuffle(students)
            yield Round(f"{seed}-{challenge}-{number}", challenge, corpus, students, outsiders)
