"""The models in use. Each is read or learned in the background, and again when its source changes."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.settings import Settings
from np_core.model.model import Model
from np_core.system.errors import NpError
from np_core.training.model_source import choose_model
from np_lsp.editor import Editor, Stopped, in_thread
from np_lsp.setups import Setup


@dataclass
class _Slot:
    made_from: object
    loading: "asyncio.Task[None] | None" = None
    model: Model | None = None


class ModelStore:
    def __init__(self, editor: Editor, on_learned: Callable[[], None]) -> None:
        self._editor, self._on_learned = editor, on_learned
        self._slots: dict[Path, _Slot] = {}

    async def model_for(self, setup: Setup, home: Path) -> Model | None:
        """`home` is the file's repository, or else its workspace folder. Learning is not waited for."""
        slot = self._slot(setup, home)
        if slot.loading is None:
            slot.loading = asyncio.create_task(self._load(slot, setup.settings, home))
        if setup.settings.model and not setup.settings.mine:
            await asyncio.wait([slot.loading])
        return slot.model

    async def train(self, setup: Setup, home: Path) -> Model:
        """The result stands in for the configured model, until that or the settings change."""
        settings = replace(setup.settings.without_model(), train_on=setup.settings.train_on or home)
        slot = self._slot(setup, home)
        if slot.loading:
            slot.loading.cancel()
        slot.loading = slot.loading or asyncio.create_task(asyncio.sleep(0))
        slot.model = await self._learn(settings, home)
        assert slot.model, "learning from a named source gives a model or an error"
        self._on_learned()
        return slot.model

    def _slot(self, setup: Setup, home: Path) -> _Slot:
        # These three change what is shown, not what is learned.
        settings = replace(setup.settings, author=None, ignore=(), max_findings=0)
        source = (*settings.model_sources, home)[0]
        made_from = setup.model_stamp if source == settings.model else settings
        slot = self._slots.get(source)
        if slot is None or slot.made_from != made_from:
            if slot and slot.loading:
                slot.loading.cancel()
            slot = self._slots[source] = _Slot(made_from)
        return slot

    async def _load(self, slot: _Slot, settings: Settings, home: Path) -> None:
        try:
            if settings.model and not settings.mine:
                chosen = await in_thread(lambda: choose_model(home, settings, None))
                slot.model = chosen.model
                for warning in chosen.warnings:
                    self._editor.warn_once(warning)
            else:
                slot.model = await self._learn(settings, home)
                if slot.model:
                    self._on_learned()
        except Stopped:
            self._editor.log(f"Learning from {home} was cancelled. The command np.train starts it again.")
        except (NpError, OSError) as error:
            self._editor.warn_once(f"{error} Until then, habits are compared with the bundled background.")

    async def _learn(self, settings: Settings, home: Path) -> Model | None:
        # One core is left to the editor.
        settings = replace(settings, jobs=settings.jobs or max(settings.workers - 1, 1))
        chosen = await self._editor.long_job(
            "Learning authors", lambda progress: choose_model(home, settings, progress, home)
        )
        for warning in chosen.warnings:
            self._editor.log(warning)
        return chosen.model
