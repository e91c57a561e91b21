"""Models that were learned on the way to a check, kept until what they were learned from changes."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from np_core.analysis.settings import Settings
from np_core.corpus.samples import Corpus, Sample
from np_core.features.ngrams import FEATURE_VERSION
from np_core.habits.catalog import HABITS
from np_core.model.model import Model
from np_core.model.model_file import load_model, save_model
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system import git
from np_core.system.atomic import replacing
from np_core.system.cache import beyond_room, cache_folder, digest
from np_core.system.errors import NpError
from np_core.system.files import find_sources, is_cpp, on_disk
from np_core.system.text import encode, printable

MAX_MODEL_BYTES = 1_000_000_000

_LEARNING_VERSION = 3  # raised when the same files would give a better model
_LABEL_FILES = (".mailmap", ".git-blame-ignore-revs")


class Lesson(BaseModel):
    """What came of the last attempt to learn from a source."""

    options: str
    key: str = Field(pattern=r"^[0-9a-f]+$")
    has_model: bool
    warnings: tuple[str, ...]
    people: tuple[str, ...]  # those with too few files too
    blobs: frozenset[str]  # of a repository's C++ files at the time


class Shelf:
    """The cache's place for one source."""

    def __init__(self, source: Path, settings: Settings, is_history: bool) -> None:
        self._folder = cache_folder() / "models" / digest(str(source.resolve()), is_history)
        self._settings = settings
        self._root = git.work_tree(source) if is_history else None
        versions = (_LEARNING_VERSION, NORMALIZER_VERSION, FEATURE_VERSION, tuple(HABITS))
        base_code = [on_disk(path) for path in find_sources(settings.base_code)]
        labelling = self._root and (
            git.shallow_boundary(self._root),
            [on_disk(self._root / name) for name in _LABEL_FILES],
        )
        self._options = digest(*versions, settings.group, settings.seed, base_code, labelling)

    def key_of(self, corpus: Corpus) -> str:
        finder = self._settings.flag_finder()

        def identity(sample: Sample) -> tuple[object, ...]:
            content = on_disk(sample.path) if sample.content is None else sample.content
            labels = sample.name, sample.author, sample.writers
            return *labels, hashlib.sha256(content).digest(), finder.flags_for(sample.path)

        return digest(self._options, *map(identity, corpus.samples))

    def blobs(self) -> frozenset[str]:
        if self._root is None or (head := git.head_commit(self._root)) is None:
            return frozenset()
        entries = git.tree_entries(self._root, head)
        return frozenset(entry.object_id for entry in entries if is_cpp(Path(entry.path)))

    def last_lesson(self) -> Lesson | None:
        """None if it is missing, damaged, or was under other options."""
        with suppress(OSError, ValidationError):
            lesson = Lesson.model_validate_json((self._folder / "lesson.json").read_bytes())
            return lesson if lesson.options == self._options else None
        return None

    def model_of(self, lesson: Lesson) -> Model | None:
        with suppress(NpError):  # missing or damaged
            model = load_model(path := self._folder / f"{lesson.key}.npz")
            with suppress(OSError):
                os.utime(path)
            return model
        return None

    def keep(self, corpus: Corpus, model: Model | None, warnings: tuple[str, ...]) -> None:
        key = self.key_of(corpus)
        for outdated in self._folder.glob("*.npz"):
            outdated.unlink(missing_ok=True)
        if model:
            save_model(model, self._folder / f"{key}.npz")
            for unused in beyond_room(self._folder.parent.glob("*/*.npz"), MAX_MODEL_BYTES):
                if unused.parent != self._folder:
                    shutil.rmtree(unused.parent, ignore_errors=True)
        self.note(
            Lesson(
                options=self._options,
                key=key,
                has_model=model is not None,
                warnings=tuple(map(printable, warnings)),
                people=corpus.people,
                blobs=self.blobs(),
            )
        )

    def note(self, lesson: Lesson) -> None:
        with replacing(self._folder / "lesson.json") as temporary:
            temporary.write_bytes(encode(lesson.model_dump_json()))
