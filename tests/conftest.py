import os
import shutil
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

import pytest

import np_core
from tests.editing import Session
from tests.reports import hostile_reports
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, ROOT
from tests.warm import lasting_workers

# Fixtures, by the group that shares them. An import of TensorFlow costs as much as one.
COSTLY = {name: name for name in ("reports", "store", "forest_file", "hostile", "shared", "course", "local")}
COSTLY |= {name: name for name in ("hearing", "past", "upstream", "usual", "code_server", "some_authors")}
COSTLY |= {"contestants": "contestants", "with_copies": "hearing"}
COSTLY |= {"client": "local", "fitting": "tensorflow", "network_file": "tensorflow"}


def pytest_configure():
    """Each test process keeps to its share of the cores, so commands start no workers only to wait."""
    if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
        cores, count = sorted(os.sched_getaffinity(0)), int(os.environ["PYTEST_XDIST_WORKER_COUNT"])
        os.sched_setaffinity(0, cores[int(worker.removeprefix("gw")) :: count] or cores)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture run in one process, so that it is made once."""
    for item in items:
        if group := next((COSTLY[name] for name in item.fixturenames if name in COSTLY), None):
            item.add_marker(pytest.mark.xdist_group(group))
        groups = [mark.args[0] for mark in item.iter_markers("xdist_group")]
        if "tensorflow" in groups and find_spec("tensorflow") is None:
            item.add_marker(pytest.mark.skip(reason="TensorFlow, of the `lstm` extra, is not installed"))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    if os.environ.get("PYTEST_XDIST_WORKER"):  # the processes precompile each header once between them
        (headers := tmp_path_factory.getbasetemp().parent / "headers").mkdir(exist_ok=True)
        (cache / "headers").symlink_to(headers)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NP_CACHE_DIR", str(cache))
        patch.setenv("NP_LIBCLANG", os.environ.get("NP_LIBCLANG", "bundled"))  # whatever else is installed
        patch.setenv("NP_COMPILE", "0")  # `make test` has built the engine once, which takes minutes
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)  # the developer is not the user under test
        patch.setenv("NP_STATE_DIR", str(tmp_path_factory.mktemp("state")))
        for name in ("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_INDEX_FILE", "CI"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def outside_the_checkout(tmp_path_factory):
    """A scan without a model learns from the history around it, which here takes most of a minute."""
    with chdir(tmp_path_factory.mktemp("elsewhere")):
        yield


@pytest.fixture(scope="session", autouse=True)
def warm_workers(own_cache):
    with lasting_workers():
        yield


@pytest.fixture(scope="session")
def model(own_cache):
    return np_core.train(EXAMPLES / "corpus").model


@pytest.fixture(scope="session")
def model_file(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "examples.npz"
    np_core.save_model(model, path)
    return path


@pytest.fixture(scope="session")
def code_jam():
    folder = Path(os.environ.get("NP_CODE_JAM") or ROOT.parent / "shared" / "gcj2017")
    if not folder.is_dir():
        pytest.skip(f"the Code Jam data set is not in {folder}; NP_CODE_JAM names its folder")
    return folder


@pytest.fixture
def repository(tmp_path):
    """Each of the examples' styles has committed its files."""
    repository = Repository.create(tmp_path / "a répo")
    for style in sorted((EXAMPLES / "corpus").iterdir()):
        repository.commit(
            style.name, {f"src/{style.name}-{path.name}": path.read_text() for path in style.iterdir()}
        )
    return repository


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """This checkout as it stands, committed to a repository of its own."""
    project = Repository.create(tmp_path_factory.mktemp("project"))
    unwanted = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "build", "node_modules")
    shutil.copytree(ROOT, project.root, dirs_exist_ok=True, ignore=unwanted)
    project.commit("author-a")
    return project


@pytest.fixture
def workspace(tmp_path, model_file):
    """A folder whose settings name the examples' model."""
    files = {"np.toml": 'model = "model.npz"', "model.npz": model_file.read_bytes()}
    return write_files(tmp_path / "a répo", files)


@pytest.fixture
async def connect():
    """Starts language servers, and ends them after the test."""
    sessions = []

    async def start(*folders, **options):
        sessions.append(await Session.start(*folders, **options))
        return sessions[-1]

    yield start
    for session in sessions:
        await session.end()


@pytest.fixture(scope="session")
def reports(own_cache, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        return hostile_reports(tmp_path_factory.mktemp("class"), patch)
