"""A Code Jam author's view of one of their files: a model of their seven others, as `--mine` makes it."""

from dataclasses import replace
from pathlib import Path

from np_core import Settings
from np_core.corpus.authors import YOU
from np_core.corpus.loading import load_own_files
from np_core.exposure.viewer import Viewer
from np_core.model.model import Model
from np_core.training.trainer import train_for_scan

AUTHOR = Viewer(author=YOU)


def model_of_other_files(path: Path) -> Model:
    corpus = load_own_files(path.parent, YOU)
    others = tuple(sample for sample in corpus.samples if sample.path.name != path.name)
    return train_for_scan(replace(corpus, samples=others), Settings(), None).model
