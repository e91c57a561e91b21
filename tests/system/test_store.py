"""What is kept between runs: it saves the work, and never changes a result."""

import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import np_core
from np_core import Settings
from np_core.analysis import analyser
from np_core.corpus import history
from np_core.cpp import precompiled
from np_core.cpp.flags import Flags
from np_core.features.extraction import Learner
from np_core.model.model_file import open_model
from np_core.model.profile_arrays import StoredProfiles
from np_core.rewrite.forms import Form
from np_core.scanning import batch_judging, copies, proposals
from np_core.system import store
from np_core.system.cache import cache_folder
from np_core.system.store import Store, cached_results
from tests.repositories import write_files
from tests.support import QUESTIONED, ROOT, cli, example, forget_results, parsed

PROGRAM = '#include "outer.h"\nint main() {\n#if CHOICE == 1\nreturn 11;\n#else\nreturn 22;\n#endif\n}\n'
READ_FOR_SCAN = ["Reading history", "Reading commits", "Reading added code"]
LEARNED_FOR_SCAN = [
    f"Learning {channel}"
    for channel in ("the standard form", "the strict form", "layout", "comments", "names")
]
PROJECT = {
    "a.cpp": PROGRAM,
    "second/inner.h": "#define CHOICE 1\n",
    "compile_flags.txt": "-Ifirst\n-Isecond\n",
}


def entries():
    return [path for path in (cache_folder() / "results").rglob("*") if path.is_file()]


def forbid_work(monkeypatch):
    monkeypatch.setattr(analyser, "run_isolated", lambda *_: pytest.fail("analysed again"))
    monkeypatch.setattr(history, "open_history", lambda *_: pytest.fail("labelled again"))
    monkeypatch.setattr(proposals, "open_history", lambda *_: pytest.fail("read the log again"))
    monkeypatch.setattr(copies, "alike_pairs", lambda *_: pytest.fail("compared again"))
    monkeypatch.setattr(batch_judging, "judge", lambda *_: pytest.fail("judged again"))


def test_rescan_of_a_repository_repeats_no_work(repository, monkeypatch):
    first = np_core.scan(repository.root)
    forbid_work(monkeypatch)
    assert first.model and np_core.scan(repository.root) == first


def test_rescan_of_marked_and_unknown_files_repeats_no_work(model, monkeypatch):
    first = np_core.scan(QUESTIONED, model=model)
    forbid_work(monkeypatch)
    assert np_core.scan(QUESTIONED, model=model) == first


def test_another_model_or_reader_gets_its_own_result(model):
    path = QUESTIONED / "modern.cpp"
    (first,) = np_core.scan(path, model=model).files
    (fewer,) = np_core.scan(path, model=model, settings=Settings(max_findings=1)).files
    assert len(fewer.findings) == 1 < len(first.findings)
    turned = dict(model.scorers)
    for form in Form:
        turned[form] = tuple(replace(scorer, absences=scorer.absences[::-1] * 9) for scorer in turned[form])
    assert np_core.scan(path, model=replace(model, scorers=turned)).files[0].candidates != first.candidates


@pytest.mark.parametrize(
    "change",
    [
        {"a.cpp": PROGRAM.replace("== 1", "== 2")},
        {"second/inner.h": "#define CHOICE 2\n"},
        {"first/inner.h": "#define CHOICE 2\n"},
        {"compile_flags.txt": "-Ifirst\n"},
    ],
    ids=["the file", "a nested header", "a new header in front", "the flags"],
)
@pytest.mark.parametrize("include", ["#include <inner.h>", "#define NAME <inner.h>\n#include NAME"])
def test_a_change_is_noticed_though_its_date_is_set_back(tmp_path, change, include):
    for files, status in ((PROJECT | {"outer.h": include}, 11), (change, 22)):
        write_files(tmp_path, files)
        for name in files:
            os.utime(tmp_path / name, (0, 0))
        assert f"return {status};" in cli("normalize", tmp_path / "a.cpp").stdout


def test_a_header_that_was_missing_is_found_once_it_is_generated(tmp_path):
    write_files(tmp_path, {"a.cpp": '#include "build/config.h"\nint main() { return SIZE; }\n'})
    assert np_core.scan(tmp_path / "a.cpp").files[0].status == "partial"
    write_files(tmp_path, {"build/config.h": '#pragma once\n#include "../build/config.h"\n#define SIZE 0\n'})
    assert np_core.scan(tmp_path / "a.cpp").files[0].status == "ok"


def test_damage_costs_only_time(model):
    forget_results()
    expected, chance = np_core.scan(QUESTIONED, model=model), random.Random(0)
    kept = {path: path.read_bytes() for path in entries()}
    for number, (path, whole) in enumerate(kept.items()):
        at = chance.randrange(len(whole))
        flipped = whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :]
        path.write_bytes([whole[:at], flipped, [*kept.values()][number - 1]][number % 3])
    assert len(kept) >= 3 and np_core.scan(QUESTIONED, model=model) == expected


@pytest.mark.parametrize("learner", list(Learner))
def test_an_analysis_comes_back_as_it_was_made(learner, monkeypatch):
    source = analyser.Source(
        QUESTIONED / "disguised.cpp", example("disguised").encode() + b"// caf\xe9 a@b.org"
    )
    wanted = analyser.Wanted(tuple(Form), learner, tuple(Form), findings=True, template=True)
    forget_results()
    (fresh,) = analyser.analyse([source], wanted, Settings())
    forbid_work(monkeypatch)
    (kept,) = analyser.analyse([source], wanted, Settings())
    with np.printoptions(threshold=sys.maxsize):
        assert repr(kept) == repr(fresh)


def test_writers_at_once_keep_it_whole_and_within_its_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("NP_CACHE_DIR", str(tmp_path))
    cache = Store(tmp_path / "results", 1_000_000, shards=16)

    def value(number):
        return random.Random(number).randbytes(4_500).hex()

    def use(number):
        return cache.remembered(str(number), str, lambda: value(number)) == value(number)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(use, [number // 2 for number in range(1_200)]))
    assert 500_000 < sum(path.stat().st_size for path in entries()) <= 1_000_000
    assert cache.get("599", str) == value(599)


def test_small_entries_stay_within_the_limit_though_few_writes_list_them(tmp_path):
    cache = Store(tmp_path, 2_000_000, shards=2)
    for number in range(1_000):
        cache.put(str(number), "x" * 5_000)
    assert 1_700_000 < sum(path.stat().st_size for path in tmp_path.glob("*/*")) <= 2_100_000


def test_a_named_model_is_unpacked_only_once(model_file, tmp_path, monkeypatch):
    copy = shutil.copy(model_file, tmp_path / "model.npz")
    checked, unpacked = (open_model(copy)[0].identity for _ in range(2))
    monkeypatch.setattr(StoredProfiles, "read", lambda *_: pytest.fail("unpacked again"))
    assert open_model(copy)[0].identity == unpacked == checked


def test_a_rescan_finds_a_name_that_an_edit_added(tmp_path):
    def named(readme):
        write_files(tmp_path, {"a.cpp": "int main() {}\n", "README": readme})
        return [identity.text for identity in np_core.scan(tmp_path).identities]

    assert named("A ring buffer.\n") == []
    for _ in range(2):
        assert named("A ring buffer.\nWrite to ring@mail.test.org\n") == ["ring@mail.test.org"]


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setenv("NP_CACHE_DIR", str(write_files(tmp_path, {"results": "not a folder"})))
    assert cached_results().remembered("key", int, lambda: 7) == 7


def test_headers_stay_within_their_limit_and_may_vanish_during_a_run(tmp_path, monkeypatch):
    monkeypatch.setenv("NP_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(precompiled, "MAX_HEADER_BYTES", 100_000_000)
    old = write_files(cache_folder() / "headers", {"earlier/big.pch": bytes(95_000_000)}) / "earlier/big.pch"
    for _ in range(2):
        assert parsed("std::vector<int> v;", flags=Flags(("-std=c++98",))).problem is None
        assert len(list(cache_folder().rglob("*.pch"))) == 1 and not old.exists()
        shutil.rmtree(cache_folder())


def test_what_was_used_longest_ago_makes_room_but_never_the_newest(tmp_path):
    models = Store(tmp_path, 25_000)
    for key in "abc":
        models.put(key, key * 10_000)
        time.sleep(0.02)  # a file's date is no finer
        assert models.get("a", str)
    assert [models.get(key, str) is not None for key in "abc"] == [True, False, True]
    models.put("large", "x" * 30_000)
    assert [models.get(key, str) is not None for key in ("a", "c", "large")] == [False, False, True]


def test_nothing_that_other_code_made_is_used(repository, tmp_path, monkeypatch):
    """Analyses, labels, learned models, fits and attacks all go stale by one rule."""

    def stages():
        seen, settings = set(), Settings(checkpoints=tmp_path / "kept", group="(g?)[a-z_]*.cpp")
        options = {"settings": settings, "progress": lambda stage, *_: seen.add(stage)}
        np_core.scan(repository.root / "src" / "modern-brackets.cpp", **options)
        np_core.evaluate(repository.root, form="raw", attack="full", budget=2, sample=2, **options)
        return seen, len([*(tmp_path / "kept").glob("*/*/*")])

    first, kept = stages()
    assert stages() == (first - {*READ_FOR_SCAN, "Attacking", *LEARNED_FOR_SCAN}, kept)
    monkeypatch.setattr(store, "code_digest", lambda: "other code")
    assert stages() == (first, 2 * kept)


def test_the_code_s_digest_follows_its_text(tmp_path):
    shutil.copytree(ROOT / "np_core", tmp_path / "np_core")
    command = [sys.executable, "-c", "from np_core.system.store import code_digest; print(code_digest())"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == store.code_digest()
    with (tmp_path / "np_core" / "attacks" / "search.py").open("a") as module:
        module.write("_EXPLORATION = 0.4\n")
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() != store.code_digest()


def test_a_folder_of_checkpoints_that_cannot_be_written_is_an_error(tmp_path):
    with pytest.raises(OSError, match="kept"):
        Store(write_files(tmp_path, {"kept": "not a folder"}) / "kept").put("key", 7)
