"""The normal form on Code Jam: parse status, termination, stability, and each rule's sites."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import typer

from benchmarks.code_jam import source_files
from benchmarks.disguises import DISGUISES
from np_core import Settings
from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.printer import print_tree
from np_core.features.ngrams import features_of, normal_form_sequences
from np_core.rewrite.normalizer import normalize_tree, order, strict_tree
from np_core.rewrite.rule_order import RULES
from np_core.system.errors import Unanalysable
from np_core.system.text import encode
from np_core.system.workers import run_isolated


@dataclass(frozen=True)
class Checked:
    problem: str | None
    failures: list[str]
    rewritten: Counter[str]
    refused: Counter[tuple[str, str]]


def check_file(path: Path) -> Checked:
    content = path.read_bytes()
    parsed = parse(content, path, Flags())
    orders = [order(parsed.tree)]
    normal = normalize_tree(parsed.tree, lambda _, tree: orders.append(order(tree)))
    text = print_tree(normal.tree)
    reparsed = parse(encode(text), path, Flags())
    again = normalize_tree(reparsed.tree).tree
    strict = print_tree(strict_tree(parsed.tree))
    strict_reparsed = parse(encode(strict), path, Flags())
    holds = {
        "the strict form parses": parsed.problem is not None or strict_reparsed.problem is None,
        "normalizing twice, strict": print_tree(strict_tree(strict_reparsed.tree)) == strict,
        "the order function falls": all(after < before for before, after in pairwise(orders)),
        "the normal form parses": parsed.problem is not None or reparsed.problem is None,
        "normalizing twice": print_tree(again) == text,
        "features in memory": np.array_equal(
            features_of(normal_form_sequences(normal.tree)), features_of(normal_form_sequences(again))
        ),
    }
    for name, disguise in DISGUISES.items():
        holds[name] = print_tree(normalize_tree(parse(disguise(content), path, Flags()).tree).tree) == text
    failures = [name for name, held in holds.items() if not held]
    return Checked(parsed.problem, failures, normal.rewritten, normal.refused)


def main(data: Path, sample: int | None = None, seed: int = 0) -> None:
    files, settings = source_files(data, sample, seed), Settings()
    partial, skipped, failures = {}, {}, defaultdict(list)
    rewritten: Counter[str] = Counter()
    refused: Counter[tuple[str, str]] = Counter()
    for path, result in zip(files, run_isolated(check_file, files, settings.workers, 600), strict=True):
        if isinstance(result, Unanalysable):
            skipped[path.name] = str(result)
            continue
        if result.problem:
            partial[path.name] = result.problem
        for failure in result.failures:
            failures[failure].append(path.name)
        rewritten += result.rewritten
        refused += result.refused
    sites = {
        rule.id: {
            "rewritten": rewritten[rule.id],
            "refused": {reason: count for (name, reason), count in refused.most_common() if name == rule.id},
        }
        for rule in RULES
    }
    ok = len(files) - len(partial) - len(skipped)
    print(
        json.dumps(
            {"ok": ok, "partial": partial, "skipped": skipped, "failures": failures, "sites": sites}, indent=1
        )
    )


if __name__ == "__main__":
    # Workers find functions by module name, and cannot import `__main__`.
    from benchmarks import normal_form

    typer.run(normal_form.main)
