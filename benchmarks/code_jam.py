"""The layout of the Code Jam 2017 data set (Quiring, Maier and Rieck, USENIX Security 2019)."""

import random
from pathlib import Path

CHALLENGE = r"/\d+_(\d+)_"


def corpus_folder(root: Path) -> Path:
    return root / "dataset_2017_8"


def source_files(root: Path, sample: int | None = None, seed: int = 0) -> list[Path]:
    files = sorted(corpus_folder(root).glob("*/*.cpp"))
    if not files:
        raise SystemExit(f"{corpus_folder(root)} holds no <author>/*.cpp files")
    return sorted(random.Random(seed).sample(files, sample)) if sample else files


def inputs_for(root: Path, source: Path) -> list[bytes]:
    """The challenge's test input, then the reduced one for programs that fail on it, if there is one."""
    contest_round, challenge = source.name.split("_")[:2]
    found = sorted((root / "test_inputs" / contest_round).glob(f"{challenge}*.in"))
    return [path.read_bytes() for path in found]
