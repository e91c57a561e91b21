"""What shows that two files belong to one project: its namespaces, and the headers that it includes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Kind
from np_core.features.ngrams import NgramSequence, features_of
from np_core.system.arrays import Hashes

_FOLDER = re.compile(r"^<(?!bits/)(\w+)/")


def project_marks(written: Sequence[Token]) -> Hashes:
    return features_of([NgramSequence("project", list(_marks(written)), [1])])


def _marks(written: Sequence[Token]) -> Iterator[str]:
    for place, (first, second) in enumerate(pairwise(written)):
        if first.text == "namespace" and second.kind is Kind.WORD:
            yield second.text
        elif first.text == "include" and second.kind is Kind.STRING:
            yield from second.text.strip('"').split("/")
        elif first.text == "include":  # a library includes its own headers as its users do
            name = "".join(token.text for token in written[place + 1 : place + 4])
            yield from _FOLDER.findall(name)
