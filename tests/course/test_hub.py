import os
import runpy
import sys
from pathlib import Path

import pytest
from traitlets.config import Config

from lib.course import copies, hub, launch
from lib.progress.record import FOLDER_VARIABLE
from lib.support import originals

pytestmark = pytest.mark.skipif(os.name != "posix", reason="JupyterHub does not run on Windows")


@pytest.fixture
def started(monkeypatch, tmp_path):
    """Stand in for the spawner, and collect the commands and environments handed over to."""
    calls = []
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("JUPYTERHUB_SERVICE_URL", "http://127.0.0.1:0/user/student1/")
    monkeypatch.delenv("JUPYTERHUB_DEFAULT_URL", raising=False)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(os, "execve", lambda _, *call: calls.append(call))
    return calls


def test_a_student_gets_a_copy_and_the_settings(started, tmp_path):
    hub.main(["--debug"])
    [(command, environment)], folder = started, tmp_path / "my-course"
    assert {x.name for x in folder.glob("*.ipynb")} == {x.name for x in originals.notebooks()}
    assert command[:4] == [sys.executable, "-P", "-m", "jupyterhub.singleuser"]
    assert command[-1] == "--debug"
    assert f"--ServerApp.root_dir={folder}" in command
    assert "--ContentsManager.pre_save_hook=lib.course.stills.pre_save_hook" in command
    assert not [x for x in command if x.startswith(("--IdentityProvider", "--ServerApp.ip"))]
    assert environment[FOLDER_VARIABLE] == str(folder)
    assert environment["JUPYTERHUB_DEFAULT_URL"] == "/lab/tree/00_start_here.ipynb"
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        assert environment[name].startswith(str(launch.JUPYTER_FILES))


def test_root_is_refused(started, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with pytest.raises(SystemExit, match="as root"):
        hub.main([])
    assert not started and not list(tmp_path.iterdir())


def test_it_needs_a_hub(started, monkeypatch):
    monkeypatch.delenv("JUPYTERHUB_SERVICE_URL")
    with pytest.raises(SystemExit, match="run bayes-course"):
        hub.main([])


def test_a_copy_that_cannot_be_updated_still_opens(started, tmp_path, capsys):
    (tmp_path / "my-course").mkdir()
    (tmp_path / "my-course" / copies.RECORD).write_text('{"version": 99, "notebooks": {}}')
    hub.main([])
    assert started and "was not updated" in capsys.readouterr().out


def test_no_folder_means_no_server(started, tmp_path):
    (tmp_path / "my-course").touch()
    with pytest.raises(SystemExit, match="was not updated"):
        hub.main([])


def test_the_example_configuration():
    config, path = Config(), Path(__file__).parents[2] / "docs" / "jupyterhub_config.py"
    runpy.run_path(str(path), {"get_config": lambda: config})
    assert config.JupyterHub.authenticator_class == "pam" and config.Authenticator.allowed_users
    assert config.Spawner.cmd[1:] == ["-P", "-m", hub.__name__]
