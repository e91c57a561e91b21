"""GitHub Classroom's clones: `SLUG-LOGIN` or `SLUG-TEAM`, which `gh` puts in `SLUG-submissions`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from np_core.corpus.authors import folder_author
from np_core.corpus.class_list import ClassList
from np_core.corpus.listing import Entry
from np_core.corpus.systems.labels import Label, Submitter

_CLONES = re.compile(r"(?P<slug>.+-)submissions(?:\.zip)?")
_REPEATED = re.compile(r"(?P<login>.+)-\d")  # the name of a repository that was made again


def read(entries: Sequence[Entry], top: str, known: ClassList) -> dict[Entry, Label]:
    """`top` is the name of the folder that holds the entries."""
    children = defaultdict(set)
    for entry in entries:
        if entry.is_folder:
            children[entry.parts[:-1]].add(entry.parts[-1])
    slugs = {folder: _slug(folder[-1] if folder else top, names, known) for folder, names in children.items()}
    labels = {}
    for entry in entries:
        for depth, part in enumerate(entry.parts if entry.is_folder else entry.parts[:-1]):
            slug = slugs.get(entry.parts[:depth])
            if slug and part.startswith(slug):
                login = _login(part, slug, known)
                submitter = Submitter(login, login, ids=(login,))
                labels[entry] = Label("GitHub Classroom", (submitter,), depth, entry.parts[:depth])
                break
    return labels


def _slug(folder: str, names: Collection[str], known: ClassList) -> str | None:
    """With its hyphen. In a folder of another name, only known logins show where it ends."""
    clones = _CLONES.fullmatch(folder)
    if clones and 2 * sum(name.startswith(clones["slug"]) for name in names) > len(names):
        return clones["slug"]

    def known_logins(slug: str) -> int:
        logins = (_login(name, slug, known) for name in names)
        # A bare number, as in part-1, is more likely a task's than a student's.
        return sum(bool(known.find_id(login) or known.team(login)) for login in logins if not login.isdigit())

    starts = Counter(name[: hyphen.end()] for name in sorted(names) for hyphen in re.finditer("-", name))
    slugs = [start for start, count in starts.items() if 2 * count > len(names)]
    if len(names) < 2 or not slugs:
        return None
    best = max(slugs, key=known_logins)
    is_better = known_logins(best) > max(len(names) / 2, known_logins(""))
    return best if is_better else None


def _login(repository: str, slug: str, known: ClassList) -> str:
    login = folder_author(repository.removeprefix(slug).removesuffix(".zip"))
    repeated = _REPEATED.fullmatch(login)
    # Only a roster can tell that no student's login ends so.
    if repeated and not known.find_id(login) and known.find_id(repeated["login"]) in known.enrolled:
        return repeated["login"]
    return login
