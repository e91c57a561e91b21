"""Who is asking, and what they want to be shown."""

from dataclasses import dataclass
from pathlib import Path

from np_core.analysis.settings import MAX_FINDINGS, Settings
from np_core.corpus.authors import author_name
from np_core.habits.catalog import HABITS
from np_core.model.model import Model
from np_core.system.errors import NpError
from np_core.system.git import user_names


@dataclass(frozen=True)
class Viewer:
    names: tuple[str, ...] = ()
    author: str | None = None  # as the model spells them
    note: str | None = None  # says that the model lacks them
    ignore: frozenset[str] = frozenset()
    max_findings: int = MAX_FINDINGS


def check_ignored(settings: Settings) -> None:
    if unknown := [rule for rule in settings.ignore if rule not in HABITS]:
        raise NpError(f"There is no habit {unknown[0]!r} to ignore. The habits are: {', '.join(HABITS)}.")


def find_viewer(start: Path, model: Model | None, settings: Settings) -> Viewer:
    """The author in the settings, or else git's user."""
    given = (settings.author,) if settings.author else user_names(start)
    names = tuple(dict.fromkeys(filter(None, map(author_name, given))))
    authors = model.card.authors if model else ()
    known = {author.casefold(): author for author in authors}
    matches = (name if name in authors else known.get(name.casefold()) for name in names)
    author = next(filter(None, matches), None)
    if settings.mine and len(authors) == 1:
        author = authors[0]
    note = None
    if model and names and not author:
        who = names[0] if settings.author else f"Git's user, {names[0]},"
        note = f"{who} is not in the model, so exposure is toward the best candidate."
    return Viewer(names, author, note, frozenset(settings.ignore), settings.max_findings)
