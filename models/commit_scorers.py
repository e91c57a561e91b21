"""Whether the ridge earns its place in the check of commits, beside the profiles that score files."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from benchmarks.rates import rate
from np_core.model.background.crowd import background
from np_core.model.background.rates import Mixture
from np_core.model.commits.committers import Committers
from np_core.model.linear.fitting import Prior, fit_profiles
from np_core.rewrite.forms import Form
from np_core.system import git
from np_core.system.git_history import open_history
from np_core.system.languages import Language
from np_core.training.commit_learning import learn_commits

_STEP = 20  # commits that one fit is tested on


def _top_1(model: Committers) -> Counter[str]:
    """Both learn from the same earlier commits."""
    entries, labels = model.ridge.entries, model.labels
    samples, features = entries.astype(np.uint32), (entries >> 32).astype(np.uint32)
    commits = [features[samples == number] for number in range(len(labels))]
    prior = Prior(Form.RAW, background(Language.CPP).views[Form.RAW], Mixture(project=1), is_history=True)
    counts = Counter[str]()
    for end in range(_STEP, len(labels), _STEP):
        known = labels[:end]
        profiles = fit_profiles(prior, commits[:end], np.arange(end), known, known.max() + 1)
        for commit, writer in zip(commits[end:][:_STEP], labels[end:], strict=False):
            if writer in known:
                counts["commits"] += 1
                counts["ridge"] += int(model.ridge.scores(commit, known).argmax() == writer)
                counts["profiles"] += int(profiles.score(commit).by_author.argmax() == writer)
    return counts


def main(repositories: list[Path]) -> None:
    for root in map(Path.resolve, repositories):
        with open_history(root, str(git.head_commit(root))) as history:
            counts = _top_1(learn_commits(history, root, None).committers)
        rates = {name: rate(counts[name], counts["commits"]) for name in ("ridge", "profiles")}
        print(json.dumps({"repository": root.name, **rates}), flush=True)


if __name__ == "__main__":
    typer.run(main)
