"""All that `scan` flags in Code Jam classes of 30: honest work, pasted functions, copies and outsiders."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import typer

from benchmarks.class_rounds import Round, rounds
from benchmarks.pasting import reindented, with_function
from benchmarks.rates import rate
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted
from np_core.attacks.modes import Mode
from np_core.exposure.viewer import Viewer
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.scanning.batch import Batch
from np_core.scanning.batch_judging import judge_batch
from np_core.scanning.claims import Check
from np_core.scanning.copies import find_copies
from np_core.scanning.results import Copy, FileResult
from np_core.scanning.setting_aside import without_starter_code
from np_core.system.arrays import union
from np_core.system.cache import digest
from np_core.system.store import Store
from np_core.system.text import decode, encode
from np_core.training.model_source import ModelChoice

COPIES = {0: Mode.WIDE, 2: Mode.FORGE}  # by the cheat, who copies from the next student

_SETTINGS = Settings()
_WANTED = Wanted(tuple(Form), findings=True, habits=True, template=True, landmarks=True)
_PASTES = [(donor, replaces) for donor in ("classmate", "outsider") for replaces in (False, True)]

Counts = dict[str, dict[str, int]]  # for each kind of file, how often each outcome came


@dataclass(frozen=True)
class Hand:
    """One class's files for one challenge, judged as `scan` does."""

    course: Round
    model: Model

    def scan(self, swapped: dict[int, Source]) -> tuple[list[FileResult], Sequence[Copy]]:
        own = self.course.handed_in
        sources = [swapped.get(number) or Source(sample.path) for number, sample in enumerate(own)]
        batch = without_starter_code(
            Batch(sources, [sample.author for sample in own], is_class=True), _SETTINGS
        )
        chosen = ModelChoice(self.model, self.model.identity)
        files = judge_batch(batch, _WANTED, chosen, Viewer(), _SETTINGS, None, uses_cohorts=True)
        return [file.result for file in files], find_copies(files, self.model, union([])).found

    def honest(self) -> Counter[str]:
        files, copies = self.scan({})
        counts: Counter[str] = Counter()
        for file in files:
            flags = {
                "mismatch": file.check is Check.MISMATCH,
                "passage": bool(file.passages),
                "copy": any(file.path in copy.paths for copy in copies),
                "possibly disguised": file.possibly_disguised,
            }
            counts.update(
                {
                    "all": 1,
                    "any flag": any(flags.values()),
                    "consistent": file.check is Check.CONSISTENT,
                    **flags,
                }
            )
        return counts

    def outsiders(self, chance: random.Random) -> Counter[str]:
        files, _ = self.scan(
            dict(enumerate(Source(it.path) for it in chance.sample(self.course.outsiders, 5)))
        )
        return Counter(["all"] * 5 + [str(file.check) for file in files[:5]])

    def pasted(self, chance: random.Random) -> Counts:
        """A fifth of the class pastes."""
        own, plans = self.course.handed_in, {}
        for number, (donor, replaces) in enumerate([*_PASTES, *_PASTES[2:]]):
            donors = own[10:] if donor == "classmate" else self.course.outsiders
            texts = (decode(it.path.read_bytes()) for it in chance.sample(donors, len(donors)))
            host = decode(own[number].path.read_bytes())
            if number >= len(_PASTES):
                texts = (reindented(text, like=host) for text in texts)
            if found := next(filter(None, (with_function(host, it, replaces, chance) for it in texts)), None):
                plans[number] = donor, found
        files, _ = self.scan({n: Source(own[n].path, encode(found.text)) for n, (_, found) in plans.items()})
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for number, (donor, found) in plans.items():
            file = files[number]
            is_marked = any(found.is_most_of(it.line, it.end_line) for it in file.passages)
            kind = f"{donor}'s function" if number < len(_PASTES) else "outsider's function, reindented"
            counts[kind].update({"all": 1, "marked": is_marked, "consistent": file.check is Check.CONSISTENT})
        return dict(counts)

    def copied(self, work_folder: Path) -> Counts:
        paths = {
            cheat: self.course.disguised_copy(cheat, mode, work_folder, _SETTINGS)
            for cheat, mode in COPIES.items()
        }
        files, copies = self.scan({cheat: Source(path) for cheat, path in paths.items()})
        pairs = [set(copy.paths) for copy in copies]
        return {
            f"copy after {mode}": {
                "all": 1,
                "found": int({files[cheat].path, files[cheat + 1].path} in pairs),
            }
            for cheat, mode in COPIES.items()
        }


def _counts(course: Round, work_folder: Path) -> Counts:
    chance = random.Random(course.name)
    much, little = (Hand(course, course.model(past, _SETTINGS)) for past in (7, 1))
    return {
        "honest": much.honest(),
        **much.pasted(chance),
        **much.copied(work_folder),
        "outsider": much.outsiders(chance),
        "honest, one past file": little.honest(),
        "outsider, one past file": little.outsiders(chance),
    }


def main(data: Path, work_folder: Path, first: int = 0, last: int = 7) -> None:
    """For the challenges from `first` to `last`."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for course in (it for it in rounds(data) if first <= it.challenge <= last):
        work = partial(_counts, course, work_folder)
        for kind, counts in (
            Store(work_folder / "classes").remembered(digest(data, course.name), Counts, work).items()
        ):
            totals[kind].update(counts)
    for kind, total in totals.items():
        rates = {
            outcome: rate(int(count), total["all"]) for outcome, count in total.items() if outcome != "all"
        }
        print(json.dumps({"files": kind, **rates}))


if __name__ == "__main__":
    typer.run(main)
