"""Evaluation on a real Dask cluster, and runs that are interrupted."""

import os
import signal
import socket
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster

import np_core
from np_core.system import cluster
from np_core.system.cluster import on_cluster
from np_core.system.workers import run_isolated
from tests.support import EXAMPLES, cli
from tests.system.test_workers import misbehave

CORPUS = EXAMPLES / "corpus"
SETTINGS = np_core.Settings(group="/(g?)")


def evaluated(progress=None, budget=10, **settings):
    return np_core.evaluate(
        CORPUS,
        form="raw",
        attack="full",
        budget=budget,
        sample=8,
        settings=replace(SETTINGS, **settings),
        progress=progress,
    )


@pytest.fixture(scope="module")
def local():
    return evaluated()


@pytest.fixture(scope="module")
def client():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as local, Client(local, set_as_default=False) as client:
        yield client


def test_a_crash_costs_one_task_on_a_cluster_too(client):
    with on_cluster(client.scheduler.address, CORPUS):
        results = list(map(str, run_isolated(misbehave, ["a", "crash", "b"], 1, 60)))
    assert results == ["a", "libclang crashed on it", "b"]


def test_cluster_that_loses_a_worker_gives_the_local_result(client, local):
    workers, lost = client.run(os.getpid), []

    def lose_one(stage, done, _):
        if (stage, done) == ("Attacking", 1):
            lost.append(next(iter(workers)))
            os.kill(workers[lost[0]], signal.SIGKILL)

    assert evaluated(lose_one, scheduler=client.scheduler.address) == local
    assert len(lost) == 1 and lost[0] not in client.run(os.getpid)
    assert 0 < local.views["raw"].attack.accuracy < 1


def test_missing_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert (
            f"Cannot reach a Dask scheduler at {address}"
            in cli("audit", CORPUS, "--scheduler", address, status=2).stderr
        )


def test_a_settings_file_cannot_send_code_away(tmp_path):
    (tmp_path / "np.toml").write_text('scheduler = "somewhere"')
    with pytest.raises(np_core.NpError, match="scheduler"):
        np_core.load_settings(tmp_path)


def test_interrupted_run_resumes_without_redoing_finished_work(local, tmp_path):
    def kept():
        return {path: path.stat().st_ino for path in tmp_path.glob("*/*/*")}

    def interrupt(stage, done, _):
        if (stage, done) == ("Attacking", 4):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evaluated(interrupt, checkpoints=tmp_path)
    before, totals = kept(), {}
    assert sorted(path.parts[-3] for path in before) == ["attacks"] * 3 + ["fits"] * len(
        local.views["raw"].folds
    )
    assert evaluated(lambda stage, _, total: totals.update({stage: total}), checkpoints=tmp_path) == local
    assert totals["Attacking"] == 8 * local.views["raw"].attack.clean_accuracy - 3
    assert before.items() <= kept().items()

    for path in before:
        path.write_bytes(path.read_bytes()[:100])
    assert evaluated(checkpoints=tmp_path) == local
    count = len(kept())
    evaluated(budget=2, checkpoints=tmp_path)
    assert len(kept()) > count
