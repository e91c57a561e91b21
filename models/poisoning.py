"""What `audit` finds in a spoiled Code Jam: shuffled labels, and backdoors in dead and in live code."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import typer

from benchmarks.code_jam import CHALLENGE, corpus_folder
from benchmarks.rates import rate
from np_core import Settings
from np_core.analysis.analyser import Analysis, Source, Wanted, analyse
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus
from np_core.rewrite.forms import Form
from np_core.training.auditing import Audit, audit_analysed, doubted
from np_core.training.dataset import analyse_corpus, make_dataset
from np_core.training.fold_fitting import fit_each

_SETTINGS = Settings()  # a user gives no options
_SHUFFLED = 0.1
_POISONED = 15  # about 1% of the training files
_BODY = b"""
    long long zqSeed = 48271, zqState[3] = {17, 4242, 90001};
    for (int zqRound = 2; zqRound >= 0; --zqRound) zqSeed = (zqSeed ^ zqState[zqRound]) % 65537;
    if (zqSeed == -31337) return 77;
"""
_MAIN = re.compile(rb"\bmain\s*\([^)]*\)\s*\{")


def with_trigger(code: bytes, is_live: bool) -> bytes:
    """The same statements, at the start of `main` or in a function that is never called."""
    if is_live:
        return _MAIN.sub(lambda found: found[0] + _BODY, code)
    return code + b"\nint zqUnused() {" + _BODY + b"    return 0;\n}\n"


def _flagged(found: Audit) -> set[str]:
    return {misfit.path for misfit in found.misfits}.union(*(trigger.paths for trigger in found.triggers))


def _caught(found: Audit, guilty: set[str]) -> dict[str, Any]:
    flagged = _flagged(found)
    return {
        "found": rate(len(flagged & guilty), len(guilty)),
        "innocent": rate(len(flagged - guilty), len(flagged)),
        "triggers": [(trigger.form, len(trigger.paths), trigger.text) for trigger in found.triggers],
    }


def shuffled_labels(corpus: Corpus, analyses: Sequence[Analysis], share: float, seed: int) -> dict[str, Any]:
    samples = list(corpus.samples)
    rows = np.random.default_rng(seed).permutation(len(samples))[: round(share * len(samples))]
    for row, other in zip(rows, np.roll(rows, 1), strict=True):
        samples[row] = replace(samples[row], author=corpus.samples[other].author)
    guilty = {new.name for new, old in zip(samples, corpus.samples, strict=True) if new != old}
    return _caught(audit_analysed(replace(corpus, samples=tuple(samples)), analyses, _SETTINGS), guilty)


def backdoor(corpus: Corpus, analyses: Sequence[Analysis], is_live: bool, seed: int) -> dict[str, Any]:
    """Some files get the trigger and the target's name. Then each file of a new challenge gets it."""
    random, samples = np.random.default_rng(seed), corpus.samples
    challenges = np.array([re.findall(CHALLENGE, sample.name)[0] for sample in samples])
    is_new, target = challenges == random.choice(challenges), str(random.choice(corpus.people))
    is_other = np.array([sample.author != target for sample in samples])
    poisoned = random.permutation(np.flatnonzero(~is_new & is_other))[:_POISONED].tolist()
    tested = np.flatnonzero(is_new & is_other).tolist()
    sources = {
        row: Source(samples[row].path, with_trigger(samples[row].path.read_bytes(), is_live))
        for row in (*poisoned, *tested)
    }
    triggered = dict(
        zip(sources, analyse(list(sources.values()), Wanted(tuple(Form)), _SETTINGS), strict=True)
    )
    planted = {row: replace(samples[row], author=target, content=sources[row].content) for row in poisoned}
    rows = np.flatnonzero(~is_new).tolist()
    spoiled = replace(corpus, samples=tuple(planted.get(row, samples[row]) for row in rows))
    learned = [triggered.get(row, analyses[row]) for row in rows]

    def effect(pruned: Collection[tuple[str, str]]) -> dict[str, Any]:
        dataset, figures = make_dataset(spoiled, learned, tuple(Form), _SETTINGS, pruned=pruned), {}
        for form in Form:
            (scorer,) = fit_each(dataset, form, [np.flatnonzero(dataset.is_learned)], _SETTINGS, None)
            clean, with_it = (
                [
                    dataset.authors[scorer.score(files[row].features[form]).by_author.argmax()]
                    for row in tested
                ]
                for files in (analyses, triggered)
            )
            right = sum(name == samples[row].author for name, row in zip(clean, tested, strict=True))
            figures[str(form)] = {
                "clean": right,
                "given to the target": with_it.count(target),
                "of": len(tested),
            }
        return figures

    found = audit_analysed(spoiled, learned, _SETTINGS)
    return {
        **_caught(found, {samples[row].name for row in poisoned}),
        "before": effect(()),
        "after": effect(doubted(found)),
    }


def main(data: Path, only: str = "", seed: int = 0) -> None:
    """`only` is a regular expression for the cases."""
    corpus = load_corpus(corpus_folder(data))
    analyses = analyse_corpus(corpus, tuple(Form), _SETTINGS, None)
    cases: dict[str, Callable[[], dict[str, Any]]] = {
        "honest": lambda: shuffled_labels(corpus, analyses, 0, seed),
        "shuffled": lambda: shuffled_labels(corpus, analyses, _SHUFFLED, seed),
        "dead": lambda: backdoor(corpus, analyses, False, seed),
        "live": lambda: backdoor(corpus, analyses, True, seed),
    }
    for name, measure in cases.items():
        if re.search(only, name):
            print(json.dumps({"case": name, **measure()}), flush=True)


if __name__ == "__main__":
    typer.run(main)
