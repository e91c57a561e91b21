"""A checkout as a corpus: whole files, each labelled with its owner by blame. Nothing in it is built."""

import random
from dataclasses import replace
from pathlib import Path

from np_core import Settings
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus

_MOST_FILES = 400


def sampled_corpus(root: Path) -> tuple[Corpus, Settings]:
    corpus = load_corpus(root)
    names = sorted({sample.name for sample in corpus.samples})
    kept = set(random.Random(0).sample(names, _MOST_FILES) if len(names) > _MOST_FILES else names)
    folders = (root.resolve() / name for name in (".", "include", "src"))
    settings = Settings(extra_args=tuple(f"-I{folder}" for folder in folders if folder.is_dir()))
    owned = (replace(it, writers=()) for it in corpus.samples if it.is_owner and it.name in kept)
    return replace(corpus, samples=tuple(owned)), settings
