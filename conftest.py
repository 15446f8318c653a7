import os

import pytest
from hypothesis import settings

from lib.course.launch import jupyter_environment
from lib.progress.record import FOLDER_VARIABLE

# nbval's kernels inherit this, so they run on this Python whatever kernels the user has.
os.environ.update(jupyter_environment())

settings.register_profile(
    "course", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("course")


@pytest.fixture
def progress_file(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return tmp_path / "progress.jsonl"
