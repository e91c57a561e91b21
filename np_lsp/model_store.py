"""The models in use. Each is read or learned in the background, and again when its source changes."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from np_core.analysis.settings import Settings
from np_core.corpus.samples import TooLittleData
from np_core.model.model import Model
from np_core.system import git
from np_core.system.cache import stamp
from np_core.system.errors import NpError
from np_core.system.files import find_sources
from np_core.system.languages import is_code
from np_core.training.model_source import choose_model
from np_lsp import preferences
from np_lsp.editor import CannotAsk, Editor, in_thread
from np_lsp.jobs import Jobs, Stopped
from np_lsp.setups import Setup

_POLL_SECONDS = 1
_REST_PER_LISTING = 100  # so that watching a large folder takes a hundredth of a core
_LEARN = "Learn"
_DO_NOT = "Not here"

_Key = tuple[Path, object]  # a source, and all else that its model is made from


class Learning(Enum):
    IDLE = auto()
    POSSIBLE = auto()  # it was declined or cancelled
    RUNNING = auto()


class _TooLittleHistory(TooLittleData):
    """A repository gave no model."""


@dataclass
class _Slot:
    workspace: Path
    keeper: "asyncio.Task[None] | None" = None
    is_decided: asyncio.Event = field(default_factory=asyncio.Event)  # what is left to do takes long
    learning: Learning = Learning.IDLE
    model: Model | None = None


class ModelStore:
    """`home` is a file's repository, or else its workspace folder."""

    def __init__(
        self,
        editor: Editor,
        jobs: Jobs,
        on_change: Callable[[], None],
        in_use: Callable[[], Iterable[tuple[Setup, Path]]],
    ) -> None:
        self._editor = editor
        self._jobs = jobs
        self._on_change = on_change
        self._in_use = in_use
        self._slots: dict[_Key, _Slot] = {}
        self._questions: dict[Path, asyncio.Task[None]] = {}

    async def model_for(self, setup: Setup, home: Path) -> Model | None:
        """Learning is not waited for."""
        slot = self._slot(setup, home)
        if slot.keeper is None and not slot.is_decided.is_set():
            slot.keeper = asyncio.create_task(self._keep(slot, setup, home))
            slot.keeper.add_done_callback(lambda _: slot.is_decided.set())
        await slot.is_decided.wait()
        return slot.model

    def learning(self, setup: Setup, home: Path) -> Learning:
        slot = self._slots.get(_key(setup, home))
        return slot.learning if slot else Learning.IDLE

    async def train(self, setup: Setup, home: Path) -> Model:
        """The result stands in for the configured model, until that or the settings change."""
        source = setup.settings.train_on
        if source is None and not await in_thread(lambda: _has_history(home)):
            source = home  # its folders name the authors
        settings = replace(setup.settings.without_model(), train_on=source)
        slot = self._slot(setup, home)
        if slot.keeper:
            slot.keeper.cancel()
            await asyncio.wait([slot.keeper])
        slot.is_decided.set()
        model = await self._learn(slot, settings, home)
        if not setup.settings.model_sources:
            preferences.allow_learning(home, True)
        return model

    def drop(self, setup: Setup, home: Path) -> None:
        self._drop([_key(setup, home)])

    def drop_all(self, workspace: Path) -> None:
        self._drop([key for key, slot in self._slots.items() if slot.workspace == workspace])

    def _drop(self, keys: list[_Key]) -> None:
        for key in keys:
            if (slot := self._slots.pop(key, None)) and slot.keeper:
                slot.keeper.cancel()

    def _slot(self, setup: Setup, home: Path) -> _Slot:
        """Files with different settings may each need a model of the same source."""
        if (key := _key(setup, home)) not in self._slots:
            wanted = {_key(*place) for place in self._in_use()}
            self._drop([slot for slot in self._slots if slot[0] == key[0] and slot not in wanted])
            self._slots[key] = _Slot(setup.workspace)
        return self._slots[key]

    async def _keep(self, slot: _Slot, setup: Setup, home: Path) -> None:
        settings = setup.settings
        source = _source(setup, home)
        try:
            if source == settings.model:
                chosen = await in_thread(lambda: choose_model(home, settings, None))
                slot.model = chosen.model
                for warning in chosen.warnings:
                    self._editor.warn_once(warning)
            elif settings.model_sources:
                await self._follow(slot, source, settings, home)
            elif await in_thread(lambda: _has_history(home)):
                await self._learn_if_allowed(slot, setup, home)
        except Stopped:
            self._editor.log(f"Learning from {source} was cancelled.")
        except _TooLittleHistory as error:
            self._editor.warn_once(str(error))
        except (NpError, OSError) as error:
            self._warn(error)

    async def _follow(self, slot: _Slot, source: Path, settings: Settings, home: Path) -> None:
        """Files that are still being copied in are not learned until their list holds still."""
        listing = await in_thread(lambda: _listing(source))
        while True:
            try:
                await self._learn(slot, settings, home)
            except Stopped:
                raise
            except (NpError, OSError) as error:
                slot.learning = Learning.IDLE
                self._warn(error)
            learned = listing
            earlier = listing
            seconds = 0.0
            while listing == learned or listing != earlier:
                await asyncio.sleep(max(_POLL_SECONDS, _REST_PER_LISTING * seconds))
                earlier = listing
                (listing, seconds) = await in_thread(lambda: _timed_listing(source))

    async def _learn_if_allowed(self, slot: _Slot, setup: Setup, home: Path) -> None:
        slot.learning = Learning.POSSIBLE
        policy = setup.switches.learn
        answer = preferences.may_learn(home) if policy == "ask" else policy == "always"
        if answer is None:
            preferences.allow_learning(home, False)  # no answer is an answer too
            self._questions[home] = asyncio.create_task(self._ask(setup, home))
        elif answer:
            try:
                await self._learn(slot, setup.settings, home)
            except Stopped:
                preferences.allow_learning(home, False)
                raise

    async def _ask(self, setup: Setup, home: Path) -> None:
        question = (
            f"Learn who wrote what in {home.name} from its git history? N&P can then show how far a file's "
            "style gives its writer away. It may take minutes, and no code leaves this machine."
        )
        with suppress(CannotAsk):
            if await self._editor.ask(question, _LEARN, _DO_NOT) == _LEARN:
                preferences.allow_learning(home, True)
                if self.learning(setup, home) is Learning.POSSIBLE:
                    self.drop(setup, home)
                    self._on_change()

    async def _learn(self, slot: _Slot, settings: Settings, home: Path) -> Model:
        # One core is left to the editor.
        settings = replace(settings, jobs=settings.jobs or max(settings.workers - 1, 1))
        title = "Learning your other code" if settings.mine else "Learning authors"
        outcome = slot.learning
        slot.learning = Learning.RUNNING
        slot.is_decided.set()
        self._editor.refresh_lenses()
        try:
            chosen = await self._jobs.in_thread(
                title, home, lambda progress: choose_model(home, settings, progress, home)
            )
            slot.model = chosen.model
            outcome = Learning.IDLE
        except Stopped:
            outcome = Learning.IDLE if settings.mine else Learning.POSSIBLE
            raise
        finally:
            slot.learning = outcome
            self._editor.refresh_lenses()
        for warning in chosen.warnings:
            self._editor.log(warning)
        if chosen.model is None:
            raise _TooLittleHistory(f"{home.name} has too little history to learn its authors from.")
        self._on_change()
        return chosen.model

    def _warn(self, error: Exception) -> None:
        self._editor.warn_once(f"{error} Until that is put right, rare habits are marked with no exposure.")


def _source(setup: Setup, home: Path) -> Path:
    return (*setup.settings.model_sources, home)[0]


def _key(setup: Setup, home: Path) -> _Key:
    # These three change what is shown, not what is learned.
    settings = replace(setup.settings, author=None, ignore=(), max_findings=0)
    source = _source(setup, home)
    return source, setup.model_stamp if source == settings.model else (settings, setup.switches.learn)


def _has_history(home: Path) -> bool:
    """One file has nothing to be linked to."""
    head = git.head_commit(home) if git.repository_root(home) else None
    return head is not None and sum(is_code(Path(entry.path)) for entry in git.tree_entries(home, head)) > 1


def _listing(source: Path) -> object:
    """Of a folder, only the names, or each save of a file in it would start the learning again."""
    with suppress(NpError, OSError):
        return find_sources([source]) if source.is_dir() else stamp(source)
    return None


def _timed_listing(source: Path) -> tuple[object, float]:
    start = time.thread_time()
    return _listing(source), time.thread_time() - start
