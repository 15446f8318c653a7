"""start.py, with real environments and the installers replaced by a recorder."""

import ast
import importlib.util
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in ("start.py", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installs, module.broken, run = [], (), module.succeeds

    def succeeds(*command, quiet=False):
        if "install" not in command and "ensurepip" not in command:
            return run(*command, quiet=quiet)
        module.installs.append(command)
        return "ensurepip" in command or command[2] not in module.broken

    monkeypatch.setattr(module, "succeeds", succeeds)
    monkeypatch.setattr(module, "hand_over", lambda arguments: 0)
    return module


def test_later_starts_install_nothing(start):
    assert start.main() == 0 and start.installs
    start.installs.clear()
    assert start.main() == 0 and not start.installs


def test_a_new_lock_installs_again_and_keeps_the_students_packages(start):
    start.main()
    (start.VENV / "mine").touch()
    start.LOCK.write_text(start.LOCK.read_text() + "six==1.17.0\n")
    start.installs.clear()
    start.main()
    assert start.installs and (start.VENV / "mine").exists()


def test_a_failed_install_gets_a_sentence_and_then_mends_itself(start):
    start.broken = ("pip", "uv")
    with pytest.raises(SystemExit, match="could not be installed.*network"):
        start.main()
    (start.VENV / "half a package").touch()
    start.broken = ()
    assert start.main() == 0 and start.python_works()
    assert not (start.VENV / "half a package").exists()


def test_pip_takes_over_from_uv(start):
    start.broken = ("uv",)
    assert start.main() == 0
    assert start.installs[-1][2] == "pip" and "--editable" in start.installs[-1]


def test_someone_elses_folder_is_not_deleted(start):
    start.VENV.mkdir()
    (start.VENV / "notes.txt").touch()
    with pytest.raises(SystemExit, match="was not made by this course"):
        start.main()
    assert (start.VENV / "notes.txt").exists()


def test_two_starts_do_not_install_at_once(start):
    with (start.ROOT / ".venv.lock").open("w") as first:
        start.take_turn(first)
        with pytest.raises(SystemExit, match="Another window"):
            start.main()


def test_an_old_python_gets_a_sentence(start):
    ast.parse((ROOT / "start.py").read_text(), feature_version=(3, 6))
    start.OLDEST_PYTHON = (99, 0)
    with pytest.raises(SystemExit, match="needs Python 3.11 or newer"):
        start.main()


def test_the_lock_holds_only_names_and_versions():
    for line in (ROOT / "requirements.lock").read_text().splitlines():
        assert re.fullmatch(r"[\w-]+==[\w.]+( ; [^/]+)?", line)
