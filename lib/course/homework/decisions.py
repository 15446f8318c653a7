"""The table of unclear answers, which the lecturer fills in and gives back."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import openpyxl

from lib.course import CourseError
from lib.course.homework.marks import Decisions, Results
from lib.course.homework.tables import as_cell, workbook
from lib.marking.reading import Unreadable, read_number

NAME = "to_decide.xlsx"
MARK, KEY = "mark (0 to 1)", "key"
HEADINGS = [MARK, "typed", "right answer", "question", "box", "name", "sheet", "why unclear", KEY]


def decision_table(results: Results) -> dict[str, bytes]:
    """Decisions already made are kept in it, so that it can be filled in over several sittings."""
    rows = [
        [
            None if box.mark is None else as_cell(box.mark),
            *(box.typed, box.part.answer, marked.number, box.part.label),
            *(paper.who, paper.sheet.number, box.reason, box.key),
        ]
        for paper, marked, box in results.unclear
    ]
    return {NAME: workbook({"To decide": [HEADINGS, *rows]})} if rows else {}


def read_decisions(path: Path) -> Decisions:
    try:
        with path.open("rb") as file:
            page = openpyxl.load_workbook(file, data_only=True).worksheets[0]
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise CourseError(f"{path} cannot be read as a workbook. Save it as .xlsx.") from None
    rows = enumerate(page.values, start=1)
    head = next((row for _, row in rows if MARK in row and KEY in row), None)
    if head is None:
        raise CourseError(
            f"{path} has no columns “{MARK}” and “{KEY}”. --decisions takes the {NAME} that "
            "`mark` wrote, with your marks in it."
        )
    cells = [(number, row[head.index(KEY)], row[head.index(MARK)]) for number, row in rows]
    return {
        str(key).strip(): _mark(mark, f"{path.name}, row {number}")
        for number, key, mark in cells
        if key and mark is not None and str(mark).strip()
    }


def _mark(cell: Any, place: str) -> Fraction:
    with suppress(Unreadable):
        if 0 <= (mark := read_number(str(cell)).value) <= 1:
            return round(mark, 4)
    raise CourseError(f"{place}: a mark is a number from 0 to 1, such as 0.5, not “{cell}”.")
