import os
from pathlib import Path

import pytest

import np_core
from tests.support import EXAMPLES, ROOT


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NP_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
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
