import json
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from jupyterlab_server.workspaces_handler import WorkspacesManager
from nbformat.v4 import new_code_cell, new_notebook

from lib.course import copies, launch
from lib.course.cli import main
from lib.course.refresh import refresh_notebook
from lib.support import originals
from lib.support.errors import CourseError

ROOT = Path(__file__).parents[2]
NAME = "06_cancer_homework.ipynb"


def write(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)


@pytest.fixture
def original(tmp_path, monkeypatch):
    (tmp_path / "originals").mkdir()
    monkeypatch.setattr(originals, "folder", lambda: tmp_path / "originals")
    write(tmp_path / "originals" / NAME, "first = 1")
    return tmp_path / "originals" / NAME


@pytest.fixture
def copy(tmp_path, original):
    copies.update(tmp_path / "mine")
    return tmp_path / "mine" / NAME


def test_a_copy_that_was_only_run_and_saved_is_renewed(original, copy):
    write(copy, "first = 1", "", "  \n")
    saved = copy.read_bytes()
    assert copies.update(copy.parent) == [] and copy.read_bytes() == saved
    write(original, "second = 2")
    assert "Renewed" in copies.update(copy.parent)[0]
    assert copy.read_bytes() == original.read_bytes()


@pytest.mark.parametrize("record", [None, b"", b"[]", b'{"version": 1}', b"\xff"])
def test_a_changed_copy_stays_as_it_is_until_the_course_changes(original, copy, record):
    write(copy, "first = 1  # my note")
    mine = copy.read_bytes()
    if record is not None:
        (copy.parent / copies.RECORD).write_bytes(record)
    assert copies.update(copy.parent) == [] and copy.read_bytes() == mine
    write(original, "second = 2")
    assert "kept your 1 cell" in copies.update(copy.parent)[0]
    assert "# my note" in copy.read_text() and "second = 2" in copy.read_text()
    assert [x.read_bytes() for x in (copy.parent / copies.EARLIER).iterdir()] == [mine]


def test_a_lecturers_own_files_are_copied_and_renewed_but_never_their_answers(original, copy):
    given = ["mine.py", "data/rain.csv"]
    private = ["lectures/1_deck.ipynb", "week3/keys/marking.json", "week3/keys/key_001.html"]
    for name in [*given, *private, "progress.jsonl", "marked/gradebook.csv", ".secret"]:
        (original.parent / name).parent.mkdir(exist_ok=True, parents=True)
        (original.parent / name).write_text("one")
    copies.update(copy.parent)
    found = {x.relative_to(copy.parent).as_posix() for x in copy.parent.rglob("*") if x.is_file()}
    assert found == {NAME, copies.RECORD, *given}
    (copy.parent / "mine.py").write_text("the student's")
    assert copies.update(copy.parent) == []
    for name in given:
        (original.parent / name).write_text("two")
    assert len(copies.update(copy.parent)) == 2 and copies.update(copy.parent) == []
    texts = [(copy.parent / name).read_text() for name in [*given, "mine_fresh.py"]]
    assert texts == ["the student's", "two", "two"]


def test_version_1_of_the_record_is_read(original, copy):
    # The SHA-256 of the text [["code", "first = 1"]]
    record = {
        "version": 1,
        "notebooks": {NAME: "6730b090fbd2955f25f2d5a1eb5cb8d725db67857d608c4e4e55561ced4c2dbb"},
    }
    (copy.parent / copies.RECORD).write_text(json.dumps(record))
    write(original, "second = 2")
    assert "Renewed" in copies.update(copy.parent)[0]


def test_a_damaged_copy_is_left_alone(copy):
    copy.write_text("{half a note")
    assert "cannot be read" in copies.update(copy.parent)[0]
    assert copy.read_text() == "{half a note"


def test_the_originals_folder_is_left_alone(original):
    copies.update(original.parent)
    assert list(original.parent.iterdir()) == [original]


def test_restore_overwrites_nothing(original, copy):
    write(copy, "mine")
    folder = ["--folder", str(copy.parent)]
    assert CliRunner().invoke(main, ["restore", "6", *folder]).exit_code == 0
    assert CliRunner().invoke(main, [*folder, "restore", NAME]).exit_code == 0
    fresh = sorted(copy.parent.glob("*_fresh*"))
    assert [path.read_bytes() for path in fresh] == [original.read_bytes()] * 2
    assert "mine" in copy.read_text()
    write(original, "second = 2")
    copies.update(copy.parent)
    assert [path.read_bytes() for path in fresh] == [original.read_bytes()] * 2


def test_an_unknown_notebook_is_a_sentence(original):
    result = CliRunner().invoke(main, ["restore", "99"])
    assert (result.exit_code, result.output) == (
        1,
        "Error: There is no notebook '99'. Choose from 06.\n",
    )


def test_refresh_stores_stills_and_then_changes_no_byte(tmp_path, monkeypatch):
    theirs = tmp_path / "jupyter" / "kernels" / "python3"  # a user's own kernel, which must not run
    theirs.mkdir(parents=True)
    (theirs / "kernel.json").write_text(
        '{"argv": ["false"], "display_name": "", "language": "python"}'
    )
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    path = tmp_path / NAME
    write(path, "from lib.explorers.start import Umbrella\nUmbrella()")
    assert refresh_notebook(path) is True
    assert set(nbformat.read(path, 4).cells[0].outputs[0].data) == {"text/html", "text/plain"}
    assert refresh_notebook(path) is False


FAILS_COVERED = """from lib.explorers.start import Umbrella
type("Own", (Umbrella,), {"draw": lambda self: 1 / 0})(predict=True)"""
FAILS_TO_SHOW = 'type("Own", (), {"_repr_html_": lambda self: 1 / 0})()'


@pytest.mark.parametrize(
    "source", ["1 / 0", FAILS_COVERED, FAILS_TO_SHOW], ids=["cell", "explorer", "display"]
)
def test_a_notebook_that_fails_is_left_as_it_was(original, source):
    write(original, source)
    before = original.read_bytes()
    with pytest.raises(CourseError, match="(?s)left as it was.*ZeroDivisionError"):
        refresh_notebook(original)
    assert original.read_bytes() == before


def test_the_wheel_holds_a_working_course(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    shipped = {path.relative_to(site) for path in site.rglob("*")}
    sources = [path for path in (ROOT / "lib").rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.relative_to(ROOT) for path in sources if path.name[0] != "."} <= shipped
    (site / "lib" / "notebooks" / NAME).write_text(text := '{"cells": [], "from": "the wheel"}')
    subprocess.run([sys.executable, "-m", "lib.course", "restore", "06"], cwd=site, check=True)
    assert (site / "my-course" / NAME).read_text() == text


def test_a_folder_that_the_terminal_cannot_spell_is_still_named(original, tmp_path):
    arguments = ["restore", "06", "--folder", str(tmp_path / "Işık")]
    result = CliRunner(charset="cp1252").invoke(main, arguments)
    assert result.exit_code == 0 and r"I\u015f\u0131k" in result.output


@pytest.mark.parametrize(
    ("current", "length", "opened"),
    [
        ("notebook:my notes.ipynb", None, "my notes.ipynb"),
        ("notebook:deleted.ipynb", None, ""),
        ("editor:my notes.ipynb", None, ""),
        ("notebook:my notes.ipynb", 20, ""),
    ],
)
def test_the_notebook_last_in_front_is_opened(tmp_path, current, length, opened):
    (tmp_path / "my notes.ipynb").touch()
    assert launch.last_open(tmp_path) == ""
    layout = {"layout-restorer:data": {"main": {"current": current}}}
    text = json.dumps({"data": layout, "metadata": {"id": "default"}})
    file = WorkspacesManager(str(tmp_path / launch.WORKSPACES)).save("default", text)
    file.write_text(text[:length])
    assert launch.last_open(tmp_path) == opened
