"""Who is asking, and what they want to be shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.analyser import Analysis
from np_core.analysis.settings import MAX_FINDINGS, Labels, Settings
from np_core.corpus.authors import author_name
from np_core.corpus.people import label_inputs, read_log
from np_core.habits.catalog import HABITS
from np_core.model.model import Model, Prediction
from np_core.model.verdicts import answer
from np_core.system import git
from np_core.system.cache import digest
from np_core.system.errors import NpError
from np_core.system.git_history import open_history
from np_core.system.store import cached_results


@dataclass(frozen=True)
class Viewer:
    names: tuple[str, ...] = ()
    author: str | None = None  # as the model spells them
    note: str | None = None  # says that the model lacks them
    ignore: frozenset[str] = frozenset()
    max_findings: int = MAX_FINDINGS
    mine: Path | None = None  # their other files, if the model is of those
    is_apart: bool = False  # whether the file in view is not among those

    def looking_at(self, file: Path) -> "Viewer":
        return replace(self, is_apart=self.mine is not None and not file.resolve().is_relative_to(self.mine))

    @property
    def user(self) -> str | None:
        return self.author or next(iter(self.names), None)


def check_ignored(settings: Settings) -> None:
    if unknown := [rule for rule in settings.ignore if rule not in HABITS]:
        raise NpError(f"There is no habit {unknown[0]!r} to ignore. The habits are: {', '.join(HABITS)}.")


def may_be_exposed(model: Model, prediction: Prediction, analysis: Analysis, viewer: Viewer) -> bool:
    """In a repository someone always comes nearest, so only the user and a named author get a number."""
    if viewer.author or model.card.labels is not Labels.GIT:
        return True
    return answer(model.card, prediction, analysis).author is not None


def find_viewer(start: Path, model: Model | None, settings: Settings) -> Viewer:
    """The author in the settings, or else git's user."""
    given = (settings.author,) if settings.author else git.user_names(start)
    names = tuple(dict.fromkeys(filter(None, map(author_name, given))))
    authors = model.card.authors if model else ()
    known = {author.casefold(): author for author in authors}
    matches = (name if name in authors else known.get(name.casefold()) for name in names)
    author = next(filter(None, matches), None)
    if author is None and names and model and model.card.labels is Labels.GIT:
        author = _under_another_name(start, names, authors, settings)
    if settings.mine and len(authors) == 1:
        author = authors[0]
    note = None
    if model and names and not author:
        who = names[0] if settings.author else f"Git's user, {names[0]},"
        rest = "exposure is toward the best candidate"
        if model.card.labels is Labels.GIT:
            rest = "only a file whose author is named has an exposure"
        note = f"{who} is not in the model, so {rest}."
    mine = settings.mine.resolve() if settings.mine and len(authors) == 1 else None
    return Viewer(names, author, note, frozenset(settings.ignore), settings.max_findings, mine)


def _under_another_name(
    start: Path, names: Sequence[str], authors: Sequence[str], settings: Settings
) -> str | None:
    """Finds the author whom the history shows to be the user, by an address or another spelling."""
    root = git.repository_root(start)
    head = git.head_commit(root) if root else None
    if root is None or head is None:
        return None
    address = "" if settings.author else git.user_address(start)

    def own_names() -> list[str]:
        with open_history(root, head) as history:
            people = read_log(history, root, git.tree_entries(root, head)).people
        own = {people.name_of((name, address)) for name in names} - {None}
        return [author for author in authors if people.name_of((author, "")) in own]

    try:
        key = digest("user", root, head, label_inputs(root), names, address, authors)
        return next(iter(cached_results().remembered(key, list[str], own_names)), None)
    except git.GitFailed:
        return None
