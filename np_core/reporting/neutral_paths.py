"""Paths without anyone's name, which can still be told apart."""

import hmac
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath

from np_core.reporting.letters import words_of
from np_core.reporting.names import HIDDEN, NUMBER, NameFinder
from np_core.reporting.plain_words import WORK_WORDS
from np_core.system.languages import SUFFIXES
from np_core.system.text import encode

_KEPT_SUFFIXES = SUFFIXES | {".zip", ".rar", ".7z", ".pdf", ".doc", ".docx", ".txt", ".md"}
_BREAKS = r"\s(),;:'\""  # what ends a path in a sentence, unless the path is known to have it


class NeutralPaths:
    """A file's or folder's name is replaced by the same one wherever it stands."""

    def __init__(
        self,
        finder: NameFinder,
        aliases: Collection[str],
        paths: Iterable[str],
        owners: Mapping[str, str] | None,
        secret: bytes,
    ) -> None:
        """`owners` has the student for each of a class's paths. Elsewhere, only known names are replaced."""
        self._finder = finder
        self._masks = re.compile("|".join(map(re.escape, [*sorted(aliases, reverse=True), HIDDEN, NUMBER])))
        self._harmless = None if owners is None else WORK_WORDS | _shared_words(owners)
        self._names: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        folders = _contents_of_folders(paths)
        # In the order of the real names, the numbers would tell those names.
        for name in shuffled(set().union(*folders), secret):
            self._neutral(name)
        alike = {name for names in folders for name in self._masked_alike(names)}
        for name in filter(alike.__contains__, self._names):
            self._names[name] = self._numbered(*_stem_and_suffix(self._names[name]))

    def of(self, path: str) -> str:
        return "/".join(map(self._neutral, path.split("/")))

    def in_sentence(self, text: str) -> str:
        """Its files get the names that they have in the rest of the report."""
        spaced = [name for name in self._names if name in text and re.search(f"[{_BREAKS}]", name)]
        name = "|".join([*map(re.escape, sorted(spaced, key=len, reverse=True)), f"[^/{_BREAKS}]+"])
        parts = []
        done = 0
        for found in re.finditer(f"(?:(?:{name})/)*(?:{name})", text):
            path = found[0].removesuffix(".")
            file = path.rpartition("/")[2]
            is_missing_header = text.endswith("'", 0, found.start()) and file not in self._names
            if _stem_and_suffix(file)[1] and not is_missing_header:
                parts += [self._finder.in_sentence(text[done : found.start()]), self.of(path)]
                done = found.start() + len(path)
        return "".join([*parts, self._finder.in_sentence(text[done:])])

    def _neutral(self, name: str) -> str:
        if name not in self._names:
            masked = self._finder.in_path(name)
            stem, suffix = _stem_and_suffix(masked)
            if not self._is_harmless(stem):
                masked = self._numbered("file" if suffix else "folder", suffix)
            self._names[name] = masked
        return self._names[name]

    def _is_harmless(self, stem: str) -> bool:
        """A student may call a file by a nickname, so only the words that say nothing of anyone stay."""
        if self._harmless is None:
            return True
        words = words_of(self._masks.sub(" ", stem))
        return all(word in self._harmless or word.isdigit() or len(word.encode()) == 1 for word in words)

    def _numbered(self, stem: str, suffix: str) -> str:
        self._counts[stem] += 1
        return f"{stem}~{self._counts[stem]}{suffix}"

    def _masked_alike(self, names: Collection[str]) -> list[str]:
        counts = Counter(self._names[name] for name in names)
        return [name for name in names if counts[self._names[name]] > 1]


def shuffled(names: Iterable[str], secret: bytes) -> list[str]:
    """In an order that is always the same, and that only someone with the secret can work out."""
    return sorted(names, key=lambda name: hmac.digest(secret, encode(name), "sha256"))


def _stem_and_suffix(name: str) -> tuple[str, str]:
    suffix = PurePosixPath(name).suffix
    if suffix.lower() not in _KEPT_SUFFIXES:
        return name, ""
    return name.removesuffix(suffix), suffix


def _contents_of_folders(paths: Iterable[str]) -> list[set[str]]:
    contents = defaultdict(set)
    for path in paths:
        parts = path.split("/")
        for depth, name in enumerate(parts):
            contents[*parts[:depth]].add(name)
    return list(contents.values())


def _shared_words(owners: Mapping[str, str]) -> frozenset[str]:
    """Those in the paths of half of the class, such as the task's name."""
    users = defaultdict(set)
    for path, owner in owners.items():
        for word in words_of(path):
            users[word].add(owner)
    enough = max(len(set(owners.values())) / 2, 2)
    return frozenset(word for word, people in users.items() if len(people) >= enough)
