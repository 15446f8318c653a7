"""A student's notebook takes the course's updates, and nothing that they typed is lost."""

import hashlib
import json
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lib.course import copies, updating
from lib.support import originals

NAME = "06_cancer_homework.ipynb"
INTRO = "A threshold is where the two risks are equal, and so it moves with the costs."
BLANK = 'def f(x):\n    return ...\n\n\nexercise("cancer.code", f)'


def cell(source):
    is_code = "(" in source
    return (new_code_cell if is_code else new_markdown_cell)(source)


def sources(path):
    notebook = nbformat.read(path, 4)
    assert len({x["id"] for x in json.loads(path.read_bytes())["cells"]}) == len(notebook.cells)
    nbformat.validate(notebook)
    return [x.source for x in notebook.cells]


class Course:
    def __init__(self, folder):
        (folder / "originals").mkdir()
        self.original, self.copy = folder / "originals" / NAME, folder / "mine" / NAME

    def release(self, texts):
        """Its ids go by position, as some of the course's do. Then the student starts it."""
        cells = [{**cell(text), "id": f"c{i}"} for i, text in enumerate(texts)]
        self.original.write_text(json.dumps({**new_notebook(), "cells": cells}))
        return self.start()

    def start(self):
        with patch.object(originals, "folder", lambda: self.original.parent):
            return copies.update(self.copy.parent)

    def work(self, change):
        notebook = nbformat.read(self.copy, 4)
        change(notebook.cells)
        nbformat.write(notebook, self.copy)


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def test_a_note_stays_by_its_text_though_that_is_corrected_and_moved(course):
    course.release(["# Title", INTRO, "Other words.", "Last."])
    course.work(lambda cells: cells.insert(2, cell("My note")))
    corrected = INTRO.replace("moves", "shifts")
    (said,) = course.release(["# Title", "New.", "Other words.", corrected, "Last."])
    assert sources(course.copy) == [
        "# Title",
        "New.",
        "Other words.",
        corrected,
        "My note",
        "Last.",
    ]
    assert said.startswith(f"Updated {NAME}, and kept your 1 cell. The earlier file is in")


def test_an_edited_cell_is_marked_only_if_the_course_has_changed_it_too(course):
    def solve(cells):
        cells[1].source += " So it is 1/9."
        cells[2].source = BLANK.replace("...", "x")
        cells[2].outputs = [new_output("stream", text="mine")]

    course.release(["# Title", INTRO, BLANK])
    course.work(solve)
    corrected, solved = INTRO.replace("moves", "shifts"), BLANK.replace("...", "x")
    course.release(["# Title", "New.", corrected, BLANK])
    edited = [updating.EDITED, INTRO + " So it is 1/9."]
    assert sources(course.copy) == ["# Title", "New.", corrected, *edited, solved]
    assert nbformat.read(course.copy, 4).cells[-1].outputs[0].text == "mine"
    clearer = BLANK.replace("(x)", "(cost)")
    course.release(["# Title", corrected, clearer])
    assert sources(course.copy) == ["# Title", corrected, *edited, clearer, updating.EDITED, solved]


def test_notes_whose_text_has_gone_gather_under_one_heading(course):
    course.release(["# Title", INTRO, "Kept.", "Goes later", "Last."])
    course.work(lambda cells: [cells.insert(4, cell("Two")), cells.insert(2, cell("One"))])
    (said,) = course.release(["# Title", "Kept.", "Goes later", "Last."])
    assert "(1 under a heading at the end)" in said
    course.release(["# Title", "Kept.", "Last.", "Added."])
    *ours, heading, after_two, two, after_one, one = sources(course.copy)
    assert ours == ["# Title", "Kept.", "Last.", "Added."]
    assert (heading, one, two) == (updating.HEADING, "One", "Two")
    assert "A threshold is where" in after_one and "Goes later" in after_two


def test_nothing_changes_until_the_earlier_file_can_be_kept(course):
    course.release(["# Title", INTRO])
    course.work(lambda cells: cells.append(cell("My note")))
    (in_the_way := course.copy.with_name(copies.EARLIER)).touch()
    (said,) = course.release(["# Title", INTRO, "New."])
    assert "was left as it was" in said and sources(course.copy) == ["# Title", INTRO, "My note"]
    in_the_way.unlink()
    course.start()
    assert sources(course.copy) == ["# Title", INTRO, "My note", "New."]


def test_a_lecturers_own_edition_is_updated_from_a_record_with_no_cells(course):
    course.release(["# Title", INTRO, "Last."])
    course.work(lambda cells: cells.append(cell("My note")))
    file = course.copy.with_name(copies.RECORD)
    file.write_text(
        json.dumps({"version": 1, "notebooks": json.loads(file.read_text())["notebooks"]})
    )
    course.release(["# Title", corrected := INTRO.replace("moves", "shifts"), "Last."])
    assert sources(course.copy) == [
        "# Title",
        corrected,
        updating.EDITED,
        INTRO,
        "Last.",
        "My note",
    ]


WORDS = st.lists(st.sampled_from(["risk", "loss", "prior", "f(x)"]), min_size=1, max_size=4)
TEXTS = WORDS.map(" ".join)
CHANGES = st.lists(
    st.tuples(
        st.sampled_from(["add", "edit", "paste", "move", "delete"]), st.integers(0, 9), TEXTS
    ),
    max_size=5,
)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.lists(TEXTS, min_size=1, max_size=6), CHANGES, st.booleans()), max_size=4)
)
def test_nothing_that_the_student_typed_is_lost(rounds):
    def work(cells):
        for n, (kind, place, words) in enumerate(changes):
            at, typed = place % max(len(cells), 1), f"{words} mine {i} {n}"
            if kind == "add" or not cells:
                cells.insert(at, cell(typed))
            elif kind == "edit":
                cells[at].source += typed
            elif kind == "paste":
                cells.append(cell(cells[at].source))
            elif kind == "move":
                cells.append(cells.pop(at))
            else:
                del cells[at]

    with tempfile.TemporaryDirectory() as folder:
        course, mine, last = Course(Path(folder)), Counter(), None
        for i, (texts, changes, loses_the_record) in enumerate(rounds):  # noqa: B007
            news = course.release(texts)
            now = sources(course.copy)
            assert Counter(x for x in now if "mine" in x and "stood after" not in x) == mine
            if news and not mine:
                assert Counter(texts) <= Counter(now)
            if last not in (None, texts):
                assert news
                rest = iter(now)
                assert all(any(x.startswith(text) for x in rest) for text in texts)
            before = course.copy.read_bytes()
            assert course.start() == [] and course.copy.read_bytes() == before
            course.work(work)
            mine = Counter(x for x in sources(course.copy) if "mine" in x and "stood" not in x)
            last = None if loses_the_record else texts
            if loses_the_record:
                (course.copy.parent / copies.RECORD).unlink()


@pytest.mark.parametrize("with_record", [True, False])
@pytest.mark.parametrize("release", ["5339a61", "3d44e88"])
def test_an_annotated_copy_from_each_release_comes_through(tmp_path, release, with_record):
    stored = Path(__file__).parents[1] / "released" / "copies" / f"06_{release}.json"
    notebook = nbformat.read(stored, 4)
    if with_record:
        cells = json.dumps([(x.cell_type, x.source) for x in notebook.cells])
        record = {"version": 1, "notebooks": {NAME: hashlib.sha256(cells.encode()).hexdigest()}}
        (tmp_path / copies.RECORD).write_text(json.dumps(record))
    card = next(i for i, x in enumerate(notebook.cells) if x.source == 'exercise("cancer.band")')
    notebook.cells.insert(card + 1, cell("My note"))
    (function,) = (x for x in notebook.cells if "return ..." in x.source)
    function.source = function.source.replace("...", "0, 1")
    nbformat.write(notebook, tmp_path / NAME)

    today = nbformat.reads(originals.contents(originals.find("06")).decode(), 4)
    today.cells[0].source += "\n\nA correction."
    (tmp_path / "originals").mkdir()
    for path in originals.notebooks():  # so that no link is mended
        (tmp_path / "originals" / path.name).write_text("{}")
    nbformat.write(today, tmp_path / "originals" / NAME)
    with patch.object(originals, "folder", lambda: tmp_path / "originals"):
        copies.update(tmp_path)
    expected = [x.source.replace("return ...", "return 0, 1") for x in today.cells]
    expected.insert(expected.index('exercise("cancer.band")') + 1, "My note")
    assert sources(tmp_path / NAME) == expected
