"""The one analysis call: files in; normal forms, features and habits out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import numpy as np

from np_core.cache import cache_folder
from np_core.cpp.flags import Flags
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind, Node
from np_core.errors import NpError, Unanalysable
from np_core.findings import Finding, find_habits
from np_core.forms import Form
from np_core.learn.features import Hashes, normal_form_features, shingles, written_features
from np_core.learn.samples import Progress
from np_core.rewrite.engine import normalize_tree, run_rules
from np_core.rewrite.idioms import RULES, unused
from np_core.settings import Settings
from np_core.workers import run_isolated

NO_CODE = "it holds no code"


class Status(StrEnum):
    OK = "ok"
    PARTIAL = "partial"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Source:
    path: Path
    content: bytes | None = None  # stands in for what is on disk


@dataclass(frozen=True)
class Wanted:
    features: tuple[Form, ...] = ()
    texts: tuple[Form, ...] = ()
    findings: bool = False
    as_base_code: bool = False  # starter code is often unused until someone adds to it


@dataclass(frozen=True)
class Analysis:
    status: Status
    reason: str | None = None
    features: dict[Form, Hashes] = field(default_factory=dict)
    shingles: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))
    texts: dict[Form, str] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    has_standard_library: bool = True


def analyse(
    sources: Sequence[Source], wanted: Wanted, settings: Settings, progress: Progress | None = None
) -> Iterator[Analysis]:
    """An analysis for each source, in order. One that cannot be analysed is `skipped`, with the reason."""
    if not sources:
        return
    finder = settings.flag_finder()
    tasks = ((source, finder.flags_for(source.path), wanted) for source in sources)
    results = run_isolated(_run_task, tasks, min(settings.workers, len(sources)), settings.timeout)
    for done, result in enumerate(results, 1):
        if progress:
            progress("Analysing", done, len(sources))
        yield Analysis(Status.SKIPPED, str(result)) if isinstance(result, Unanalysable) else result


def _run_task(task: tuple[Source, Flags, Wanted]) -> Analysis:
    try:
        return analyse_here(*task)
    except NpError:
        raise
    except OSError as error:
        raise NpError(
            f"Cannot use the cache in {cache_folder()} ({error}). NP_CACHE_DIR moves it."
        ) from error
    except RecursionError as error:
        raise Unanalysable("its code or macros nest too deeply") from error
    except Exception as error:
        raise Unanalysable(f"it met a bug in the analysis: {error!r}") from error


def analyse_here(source: Source, flags: Flags, wanted: Wanted) -> Analysis:
    """Analyse in this process, which libclang may crash."""
    from np_core.cpp.frontend import MAX_BYTES, parse  # only workers load libclang

    parsed = parse(_read(source, MAX_BYTES + 1), source.path, flags)
    if wanted.features and not any(item.kind is not Kind.DIRECTIVE for item in parsed.tree.items):
        raise Unanalysable(NO_CODE)
    normal = normalize_tree(parsed.tree).tree
    trees = [normal, _with_unused_code(parsed.tree)] if wanted.as_base_code else [normal]
    features = {
        form: written_features(parsed.written, parsed.tree)
        if form is Form.RAW
        else _merged([normal_form_features(tree) for tree in trees])
        for form in wanted.features
    }
    return Analysis(
        Status.PARTIAL if parsed.problem else Status.OK,
        parsed.problem,
        features,
        _merged([shingles(tree) for tree in trees]),
        {form: parsed.text if form is Form.RAW else print_tree(normal) for form in wanted.texts},
        find_habits(parsed.text, parsed.tree) if wanted.findings else (),
        parsed.has_standard_library,
    )


def _read(source: Source, limit: int) -> bytes:
    if source.content is not None:
        return source.content
    try:
        if not source.path.is_file():
            raise Unanalysable("it is not a regular file")
        with source.path.open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise Unanalysable(f"it cannot be read: {error.strerror}") from error


def _with_unused_code(tree: Node) -> Node:
    return run_rules(tree, [rule for rule in RULES if rule is not unused.RULE]).tree


def _merged(sets: list[Hashes]) -> Hashes:
    return sets[0] if len(sets) == 1 else np.unique(np.concatenate(sets))
