"""Changes files so that they show fewer of their author's habits."""

import os
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.analyser import AnalysisTask, Source, Status, Wanted, analyse_task, read_source
from np_core.analysis.selection import Selection, select
from np_core.analysis.settings import Settings
from np_core.cpp.flags import Flags
from np_core.exposure.findings import Assessment, Exposure
from np_core.exposure.patching import FixTask, apply_fixes
from np_core.exposure.viewer import Viewer, check_ignored, find_viewer
from np_core.habits.catalog import HABITS
from np_core.habits.habit import FixRequest
from np_core.model.model import Model
from np_core.system.atomic import replacing
from np_core.system.diffs import exact_patch
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import decode, printable
from np_core.system.workers import Call, isolated
from np_core.training.model_source import model_for

_MAX_ROUNDS = 20
_NO_MODEL_FOR_HOOK = "Without a model the hook edits nothing. Run np-cli fix to go by the background."


@dataclass(frozen=True)
class FixMade:
    rule: str
    habit: str
    description: str
    safety: str


@dataclass(frozen=True)
class FileFix:
    path: str
    status: Status
    reason: str | None = None  # why it was left alone
    fixes: tuple[FixMade, ...] = ()
    before: Exposure | None = None  # both are toward the same author, and None without a model
    after: Exposure | None = None
    original: str | None = None
    text: str | None = None
    patch: str = ""


@dataclass(frozen=True)
class Fixes:
    files: tuple[FileFix, ...]
    warnings: tuple[str, ...]


def fix(
    paths: Iterable[Path | str] | Path | str,
    *,
    model: Model | None = None,
    unsafe: bool = False,
    write: bool = True,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Fixes:
    """Make the safe fixes, and with `unsafe` the lossy ones. Each file is replaced whole or not at all."""
    return fix_selected(select(paths), model, unsafe, write, settings or Settings(), progress)


def fix_selected(
    selection: Selection,
    model: Model | None,
    unsafe: bool,
    write: bool,
    settings: Settings,
    progress: Progress | None,
) -> Fixes:
    check_ignored(settings)
    named, files = selection.named, [source.path for source in selection.sources]
    chosen = model_for(selection, settings, progress, model)
    if selection.for_hook and files and chosen.model is None:
        return Fixes((), (*chosen.warnings, _NO_MODEL_FOR_HOOK))
    finder, workers = settings.flag_finder(), max(min(settings.workers, len(files)), 1)
    flags = [finder.flags_for(file) for file in files]
    results = []
    with ThreadPoolExecutor(workers) as threads, isolated(settings.timeout, workers) as call:
        fixer = Fixer(call, chosen.model, find_viewer(named[0], chosen.model, settings), unsafe)
        for result in threads.map(lambda file, own: fixer.fix_file(file, own, write), files, flags):
            results.append(result)
            if progress:
                progress("Fixing", len(results), len(files))
    return Fixes(tuple(results), selection.warnings + chosen.warnings)


@dataclass(frozen=True)
class Fixer:
    call: Call
    model: Model | None
    viewer: Viewer
    unsafe: bool = False

    def fix_file(self, path: Path, flags: Flags, write: bool) -> FileFix:
        try:
            original = read_source(path)
            result, content = self.fix_content(path, original, flags)
            if write and content != original:
                _replace(path, original, content)
        except Unanalysable as reason:
            return FileFix(path.as_posix(), Status.SKIPPED, str(reason))
        return result

    def fix_content(self, path: Path, original: bytes, flags: Flags) -> tuple[FileFix, bytes]:
        """Goes on until nothing is left to fix, even if the fixes bring another author to the front."""
        content, made = original, list[FixRequest]()
        wanted = replace(self.model.card.wanted if self.model else Wanted(), findings=True)
        before, fold = None, None
        for _ in range(_MAX_ROUNDS):
            analysis = self.call(analyse_task, AnalysisTask(Source(path, content), flags, wanted))
            if isinstance(analysis, Unanalysable):
                raise analysis
            prediction = self.model.predict(analysis) if self.model else None
            assessment = Assessment(analysis, self.model, prediction, self.viewer)
            if content is original:
                before, fold = assessment.exposure, prediction.scorer if prediction else None
            if analysis.status is Status.PARTIAL:
                reason = f"a fix cannot be checked while it has errors ({analysis.reason})"
                return FileFix(path.as_posix(), Status.PARTIAL, reason, (), before, before), original
            patched = self.call(
                apply_fixes, FixTask(path, content, flags, assessment.fix_requests(self.unsafe))
            )
            if isinstance(patched, Unanalysable):
                raise patched
            if not patched.made:
                break
            content, made = patched.content, [*made, *patched.made]
        else:
            raise Unanalysable(f"its fixes for {made[-1].key.rule} do not settle; this is a bug")
        after = None
        if self.model and before:
            # The scorer that was fair to the original must judge the result too.
            viewer = replace(self.viewer, author=before.author)
            found = Assessment(analysis, self.model, self.model.predict(analysis, fold), viewer).exposure
            after = found and replace(found, is_user=before.is_user)
        fixes = tuple(dict.fromkeys(map(_described, made)))
        texts = decode(original), decode(content), exact_patch(printable(path.as_posix()), original, content)
        return FileFix(path.as_posix(), Status.OK, None, fixes, before, after, *texts), content


def _described(request: FixRequest) -> FixMade:
    habit = HABITS[request.key.rule]
    assert habit.remedy
    return FixMade(habit.id, habit.title(request.key.variant), habit.remedy.description, habit.remedy.safety)


def _replace(path: Path, original: bytes, content: bytes) -> None:
    try:
        status = path.stat()
        if not os.access(path, os.W_OK) or not status.st_mode & 0o222:
            raise Unanalysable("it is read-only")
        with replacing(path) as temporary:
            temporary.write_bytes(content)
            shutil.copymode(path, temporary)
            if (status.st_uid, status.st_gid) != (temporary.stat().st_uid, temporary.stat().st_gid):
                shutil.chown(temporary, status.st_uid, status.st_gid)
            if path.read_bytes() != original:
                raise Unanalysable("it changed while it was being fixed")
    except OSError as error:
        raise Unanalysable(f"it cannot be written: {error.strerror}") from error
