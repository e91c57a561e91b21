"""The layout of AI-SOCO, the Codeforces programs of the PAN task at FIRE 2020. Only `train` is read."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path

from np_core.analysis.settings import Labels
from np_core.corpus.samples import Corpus, Sample

IN_BACKGROUND = range(800)
FOR_TESTING = range(800, 900)

_SIGN_OF_CPP = re.compile(rb"#\s*include\s*<(?:bits/|\w+>)|namespace|::")


def files_by_author(data: Path) -> dict[int, list[Path]]:
    """`data` holds train.csv. Each author's files come in one fixed, random order."""
    found = defaultdict(list)
    with (data / "train.csv").open(newline="") as table:
        for row in csv.DictReader(table):
            found[int(row["uid"])].append(row["pid"])
    return {
        uid: [data.resolve() / "train" / pid for pid in random.Random(uid).sample(sorted(pids), len(pids))]
        for uid, pids in sorted(found.items())
    }


def corpus_of(data: Path, authors: range, each: int) -> Corpus:
    files = files_by_author(data)
    samples = (Sample(path, path.name, str(uid)) for uid in authors for path in files.get(uid, [])[:each])
    return Corpus(data, Labels.CSV, tuple(samples), (), ())


def corpus_in_c(data: Path, authors: range, each: int) -> Corpus:
    """The programs that show no sign of C++, named as C. Not all of them compile as that."""
    files, samples = files_by_author(data), []
    for uid in authors:
        contents = ((path, path.read_bytes()) for path in files.get(uid, []))
        own = [(path, content) for path, content in contents if not _SIGN_OF_CPP.search(content)][:each]
        samples += [Sample(path.with_suffix(".c"), path.name, str(uid), content) for path, content in own]
    return Corpus(data, Labels.CSV, tuple(samples), (), ())
