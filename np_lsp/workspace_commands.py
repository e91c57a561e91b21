"""The commands that change what a workspace learns and shows."""

from functools import partial
from pathlib import Path

from np_core.corpus.samples import TooLittleData
from np_core.habits.catalog import HABITS
from np_core.reporting.words import model_line
from np_core.scanning.results import summarize
from np_core.system.errors import NpError
from np_core.system.files import find_sources
from np_core.system.git import repository_root
from np_core.system.text import counted
from np_lsp import preferences
from np_lsp.command_names import EditorCommand
from np_lsp.commands import Handler, Options
from np_lsp.documents import Documents
from np_lsp.editor import Editor, in_thread
from np_lsp.setups import Setup


class WorkspaceCommands:
    def __init__(self, editor: Editor, documents: Documents) -> None:
        self._editor = editor
        self._documents = documents
        self.handlers: dict[EditorCommand, Handler] = {
            EditorCommand.TRAIN: self._train,
            EditorCommand.COMPARE: self._compare,
            EditorCommand.STOP_COMPARING: self._stop_comparing,
            EditorCommand.IGNORE: self._ignore,
            EditorCommand.STOP_IGNORING: self._stop_ignoring,
            EditorCommand.TURN_OFF: self._turn_off,
            EditorCommand.TURN_ON: self._turn_on,
            EditorCommand.TOGGLE_LENS: partial(self._toggle, "lens", "The line above the code is"),
            EditorCommand.TOGGLE_FINDINGS: partial(self._toggle, "findings", "The findings are"),
        }

    async def _place(self, uri: str | None) -> tuple[Setup, Path]:
        return await self._documents.place_of(self._documents.path_of(uri or ""))

    async def _train(self, uri: str | None, _: Options) -> object:
        setup, home = await self._place(uri)
        if setup.settings.mine:
            stop = self._editor.named(EditorCommand.STOP_COMPARING)
            raise NpError(f"This workspace is compared with your other code: run {stop} first.")
        source = setup.settings.train_on or home
        refusal = NpError(
            f"{source.name} has too little code of known authors to learn from: run "
            f"{self._editor.named(EditorCommand.COMPARE)} instead."
        )
        if source.is_dir() and len(await in_thread(lambda: find_sources([source]))) < 2:
            raise refusal
        try:
            model = await self._documents.models.train(setup, home)
        except TooLittleData as error:
            self._editor.log(str(error))
            raise refusal from error
        summary = summarize(model.card)
        self._editor.tell(f"Learned. {model_line(summary)}")
        return summary

    async def _compare(self, uri: str | None, options: Options) -> object:
        if not options.mine:
            raise NpError(
                'Name a folder of your other code: give it to np.compare, or put mine = "PATH" in np.toml.'
            )
        setup, _ = await self._place(uri)
        mine = setup.folder / Path(options.mine).expanduser()
        if not (files := await in_thread(lambda: find_sources([mine]) if mine.exists() else [])):
            raise NpError(f"There are no C or C++ files in {mine}: pick a folder of code that you wrote.")
        await self._set(setup, "mine", str(mine))
        self._documents.models.drop(*await self._place(uri))  # its learning may have been cancelled before
        self._documents.renew_all()
        self._editor.tell(
            f"Reading your {counted(len(files), 'file')} in {mine.name}, to compare this workspace with "
            f"until you run {self._editor.named(EditorCommand.STOP_COMPARING)}."
        )
        return {"mine": mine, "files": len(files)}

    async def _stop_comparing(self, uri: str | None, _: Options) -> None:
        setup, home = await self._place(uri)
        if not setup.settings.mine:
            raise NpError(f"No comparison is set up: {self._editor.named(EditorCommand.COMPARE)} starts one.")
        await self._set(setup, "mine", "")
        if (await self._place(uri))[0].settings.mine:
            raise NpError("The project's settings name your other code: remove mine from np.toml.")
        self._documents.models.drop(setup, home)

    async def _ignore(self, uri: str | None, options: Options) -> None:
        if options.habit not in HABITS:
            raise NpError(f"Name the habit to ignore, one of: {', '.join(HABITS)}.")
        setup, _ = await self._place(uri)
        await self._set(setup, "ignore", [*dict.fromkeys((*setup.settings.ignore, options.habit))])
        undo = self._editor.named(EditorCommand.STOP_IGNORING)
        self._editor.tell(f"This workspace ignores {options.habit} findings, until you run {undo}.")

    async def _stop_ignoring(self, uri: str | None, _: Options) -> None:
        await self._set((await self._place(uri))[0], "ignore", [])
        if ignored := (await self._place(uri))[0].settings.ignore:
            self._editor.tell(f"The project's np.toml still ignores {', '.join(ignored)}.")

    async def _turn_off(self, uri: str | None, _: Options) -> None:
        await self._set((await self._place(uri))[0], "enable", False)
        self._editor.tell(
            f"N&P is off in this workspace, until you run {self._editor.named(EditorCommand.TURN_ON)}."
        )

    async def _turn_on(self, uri: str | None, _: Options) -> None:
        setup, _home = await self._place(uri)
        if not setup.switches.enable:
            await self._set(setup, "enable", True)
        if not (setup.switches.lens or setup.switches.findings):
            lens = self._editor.named(EditorCommand.TOGGLE_LENS)
            findings = self._editor.named(EditorCommand.TOGGLE_FINDINGS)
            self._editor.tell(f"N&P is on, but shows nothing until you run {lens} or {findings}.")

    async def _toggle(self, key: str, subject: str, uri: str | None, _: Options) -> None:
        setup, _home = await self._place(uri)
        await self._set(setup, key, is_on := not getattr(setup.switches, key))
        self._editor.tell(f"{subject} {'on' if is_on else 'off'} in this workspace.")

    async def _set(self, setup: Setup, key: str, value: object) -> None:
        """In the editor's settings where it lets us. A path to private code must not get into a commit."""
        settings = self._documents.editor_settings
        is_private = key == "mine" and await in_thread(lambda: bool(repository_root(setup.workspace)))
        if not is_private and await self._editor.saves_setting(key, value):
            preferences.forget(setup.workspace, key)
            self._documents.editor_settings = settings | {key: value}
        else:
            preferences.choose(setup.workspace, key, value, over=settings.get(key))
        self._documents.settings_changed()
