"""Finished fits and attacks, kept so that a run can resume. Each is filed under all its inputs."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Generic, TypeVar

import joblib
import numpy as np

from np_core.attacks.campaign import Outcome
from np_core.attacks.search import Ending
from np_core.features.extraction import Learner
from np_core.model.learners import Scorer
from np_core.model.scorer_arrays import flatten, read_scorer
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.atomic import replacing
from np_core.system.errors import Unanalysable

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Checkpoints(Generic[_Result]):
    folder: Path | None  # None keeps nothing
    read: Callable[[Path], _Result]
    write: Callable[[_Result, Path], None]

    def resumed(
        self, count: int, inputs: Callable[[int], object], run: Callable[[Sequence[int]], Iterator[_Result]]
    ) -> Iterator[_Result]:
        """So many results in order. `run` is given the numbers of those that were not kept."""
        if self.folder is None:
            yield from run(range(count))
            return
        release = version("normalize-and-predict"), NORMALIZER_VERSION
        paths = [self.folder / joblib.hash((release, inputs(number))) for number in range(count)]
        kept: dict[int, _Result] = {}
        for number, path in enumerate(paths):
            with suppress(Exception):  # missing or damaged, which each library reports in its own way
                kept[number] = self.read(path)
        missing = [number for number in range(count) if number not in kept]
        fresh = run(missing) if missing else iter(())
        for number, path in enumerate(paths):
            if number in kept:
                yield kept.pop(number)
                continue
            result = next(fresh)
            if not isinstance(result, Unanalysable):  # a crash or a timeout may not come again
                with replacing(path) as temporary:
                    self.write(result, temporary)
            yield result


def kept_scorers(folder: Path | None, learner: Learner, author_count: int) -> Checkpoints[Scorer]:
    def read(path: Path) -> Scorer:
        with np.load(path, allow_pickle=False) as arrays:
            return read_scorer(learner, arrays, "scorer", author_count)

    def write(scorer: Scorer, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, allow_pickle=False, **flatten("scorer", scorer))

    return Checkpoints(folder and folder / "fits", read, write)


def kept_outcomes(folder: Path | None) -> Checkpoints[Outcome | Unanalysable]:
    def read(path: Path) -> Outcome:
        found = json.loads(path.read_bytes())
        found["ending"] = found["ending"] and Ending(found["ending"])
        found["moves"] = tuple(map(tuple, found["moves"]))
        return Outcome(**found | {name: np.array(found[name]) for name in ("before", "after")})

    def write(outcome: Outcome | Unanalysable, path: Path) -> None:
        assert isinstance(outcome, Outcome)
        path.write_text(json.dumps(asdict(outcome), default=np.ndarray.tolist))

    return Checkpoints(folder and folder / "attacks", read, write)
