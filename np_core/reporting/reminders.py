"""Lets the hooks give each warning once, and not at every commit."""

from collections.abc import Iterable
from pathlib import Path

from np_core.system import git
from np_core.system.cache import digest
from np_core.system.store import cached_results


def not_yet_said(warnings: Iterable[str]) -> list[str]:
    """Picks those that no hook has given in this repository yet, and notes them in the cache."""
    place = git.enclosing_top(Path.cwd()) or Path.cwd()
    new = []
    for warning in warnings:
        key = digest("said", place, warning)
        if not cached_results().get(key, bool):
            cached_results().put(key, True)
            new.append(warning)
    return new
