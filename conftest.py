import compileall
import gc
import os

import pytest
from hypothesis import settings

from lib.course.launch import jupyter_environment
from lib.progress.record import FOLDER_VARIABLE
from lib.support.chapters import PACKAGE

# nbval's kernels inherit this, so they run on this Python whatever kernels the user has.
os.environ.update(jupyter_environment())

settings.register_profile(
    "course", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("course")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Each worker has one core, so NumPy's threads would only wait for each other."""
    os.environ["OMP_NUM_THREADS"] = "1"
    # Under PYTHONDONTWRITEBYTECODE, each kernel and server would compile it anew.
    compileall.compile_dir(PACKAGE, quiet=2)


@pytest.fixture(scope="module", autouse=True)
def small_heap():
    """Closing an explorer collects garbage, which would walk all that earlier tests have loaded."""
    gc.freeze()


@pytest.fixture
def progress_file(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return tmp_path / "progress.jsonl"
