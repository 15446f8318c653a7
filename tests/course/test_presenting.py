import os
import tempfile

import nbformat
import pytest
from click.testing import CliRunner

from lib import lectures
from lib.course import presenting
from lib.course.cli import main
from lib.support import originals


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command, with something else in the place of the hours that JupyterLab is open."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def run(*arguments, meanwhile=lambda path: None):
        monkeypatch.setattr(
            presenting, "open_lab", lambda folder, *_, notebook, **__: meanwhile(folder / notebook)
        )
        return CliRunner().invoke(main, ["present", *arguments])

    return run


def test_an_original_is_shown_from_a_copy_that_stays_only_if_edited(run, tmp_path):
    def edit(path):
        assert not path.is_relative_to(originals.folder())
        notebook = nbformat.read(path, 4)
        notebook.cells[0].source = "Mine"
        nbformat.write(notebook, path)

    assert run("06").exit_code == 0 and not list(tmp_path.iterdir())
    said = run("06", meanwhile=edit).output
    (kept,) = tmp_path.glob("*/06_*.ipynb")
    assert str(kept.parent) in said and nbformat.read(kept, 4).cells[0].source == "Mine"


def test_a_copy_overwrites_nothing_and_is_shown_where_it_is(run, tmp_path):
    assert "Your copy is mine.ipynb" in run("06", "--copy", "mine").output
    assert "already there" in run("05", "--copy", "mine.ipynb").output
    assert (tmp_path / "mine.ipynb").read_bytes() == originals.find("06").read_bytes()
    shown = []
    run("mine.ipynb", meanwhile=shown.append)
    assert shown == [tmp_path.resolve() / "mine.ipynb"]


def test_what_cannot_be_presented_is_named(run, tmp_path):
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    assert "cut.ipynb cannot be read as a notebook" in run("cut.ipynb").output
    assert "no lecture or file '3'" in run("3").output


@pytest.mark.parametrize("number", ["1", "2"])
def test_a_copied_deck_has_imported_all_that_a_lecture_calls(run, tmp_path, number):
    run(number, "--copy", "mine")
    cells, names = nbformat.read(tmp_path / "mine.ipynb", 4).cells, {}
    exec(next(cell.source for cell in cells if cell.cell_type == "code"), names)
    assert {"exercise", *lectures.__all__} <= names.keys()
