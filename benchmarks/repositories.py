"""A checkout as a corpus: whole files, each labelled with its owner by blame. Nothing in it is built."""

import random
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from np_core import Settings
from np_core.corpus.history import load_history
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus

_MOST_FILES = 400


def sampled_corpus(root: Path, only: Collection[Path] | None = None) -> tuple[Corpus, Settings]:
    corpus = load_corpus(root) if only is None else load_history(root, only=only, jobs=Settings().workers)
    names = sorted({sample.name for sample in corpus.samples})
    kept = set(random.Random(0).sample(names, _MOST_FILES) if len(names) > _MOST_FILES else names)
    folders = (root.resolve() / name for name in (".", "include", "src"))
    settings = Settings(extra_args=tuple(f"-I{folder}" for folder in folders if folder.is_dir()))
    owned = (replace(it, writers=()) for it in corpus.samples if it.is_owner and it.name in kept)
    return replace(corpus, samples=tuple(owned)), settings
