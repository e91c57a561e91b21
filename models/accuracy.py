"""Accuracy of the default model on Code Jam: closed set, with strangers, and as a check of claims."""

import json
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import typer

from benchmarks.code_jam import CHALLENGE, corpus_folder
from np_core import Settings
from np_core.analysis.analyser import Analysis, Source
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check
from np_core.scanning.judging import judge
from np_core.training.dataset import Dataset, analyse_corpus, make_dataset
from np_core.training.evaluation import evaluate_views
from np_core.training.trainer import train_analysed

_QUARTERS = 4


def open_set(
    corpus: Corpus, analyses: list[Analysis], dataset: Dataset, settings: Settings
) -> dict[str, Any]:
    """For each challenge, train as a user would on the other seven, without a quarter of the authors."""
    assert dataset.samples == corpus.samples, "every file must be usable"
    random = np.random.default_rng(settings.seed)
    quarters = (random.permutation(len(dataset.authors)) % _QUARTERS)[dataset.labels]
    counts: Counter[str] = Counter()
    trials: Counter[str] = Counter()
    confidences = []

    def record(name: str, happened: bool) -> None:
        counts[name] += happened
        trials[name] += 1

    for fold in range(len(dataset.fold_names)):
        is_stranger, is_new_task = quarters == fold % _QUARTERS, dataset.folds == fold
        rows = np.flatnonzero(~is_stranger & ~is_new_task)
        part = replace(corpus, samples=tuple(corpus.samples[row] for row in rows))
        model = train_analysed(part, [analyses[row] for row in rows], tuple(Form), settings).model
        for row in np.flatnonzero(is_stranger | is_new_task):
            author, source = corpus.samples[row].author, Source(corpus.samples[row].path)
            result = judge(source, analyses[row], model, author).result
            other = str(random.choice([name for name in model.card.authors if name != author]))
            is_flagged = judge(source, analyses[row], model, other).result.check is Check.MISMATCH
            if is_stranger[row]:
                task = "the new task" if is_new_task[row] else "trained tasks"
                record(f"strangers named, on {task}", result.author is not None)
                record("strangers' files flagged under a known name", is_flagged)
                continue
            record("known authors named rightly", result.author == author)
            record("known authors named wrongly", result.author not in (author, None))
            record("honest claims flagged", result.check is Check.MISMATCH)
            record("false claims flagged", is_flagged)
            record("new files taken for copies of training files", result.seen_in_training)
            confidences.append((result.candidates[0].probability, result.candidates[0].author == author))
    rates = {
        name: {"count": counts[name], "of": total, "rate": counts[name] / total}
        for name, total in trials.items()
    }
    return {**dict(sorted(rates.items())), "calibration error": _calibration_error(np.array(confidences))}


def _calibration_error(confidences: Any) -> float:
    """The mean gap between stated probability and accuracy, over ten bins of equal width."""
    bins = np.minimum(confidences[:, 0] * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidences[:, 0] - confidences[:, 1])).sum() / len(bins))


def main(data: Path, seed: int = 0) -> None:
    settings = Settings(seed=seed)
    corpus = load_corpus(corpus_folder(data))
    analyses = analyse_corpus(corpus, tuple(Form), settings, None)
    dataset = make_dataset(corpus, analyses, tuple(Form), replace(settings, group=CHALLENGE))
    views, joint = evaluate_views(dataset, settings)
    closed = {str(form): asdict(found) for form, found in views.items()}
    closed["verdict"] = asdict(joint) if joint else {}
    print(
        json.dumps(
            {"eight folds": closed, "open set": open_set(corpus, analyses, dataset, settings)}, indent=1
        )
    )


if __name__ == "__main__":
    typer.run(main)
