"""Homework: a sheet of fresh numbers for each student, and apart from them the keys."""

import datetime
import html
import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.writer.excel import ExcelWriter

from lib import exercises
from lib.course import CourseError
from lib.marking import Choice, Numeric, Problem
from lib.marking.exercise import Exercise
from lib.marking.wording import question_text, solution_text, to_html
from lib.numerals import plain
from lib.support.chapters import CHAPTERS

STYLE = (Path(__file__).parent / "homework.css").read_text(encoding="utf-8")
NO_DATE = datetime.datetime(2000, 1, 1)  # so that the same seed gives the same bytes


def homework_files(notebook: str, students: int, seed: int) -> dict[str, bytes]:
    """File name -> contents. A student's numbers depend on the seed and their number alone."""
    chapter = next(name for name, stem in CHAPTERS.items() if stem == notebook)
    originals = [exercise for exercise in exercises.in_chapter(chapter) if exercise.draw]
    if not originals:
        raise CourseError(f"{notebook} has no exercises with numbers to vary.")
    title = f"Homework for notebook {notebook[:2]}"
    sets = {n: [x.another(f"{seed} {n}") for x in originals] for n in range(1, students + 1)}
    files = {"keys/answers.xlsx": _answer_table(sets)}
    for folder, write in (("sheets", _sheet), ("keys", _key)):
        pages = {n: write(title, n, problems) for n, problems in sets.items()}
        kind = folder.removesuffix("s")
        files |= {
            f"{folder}/{kind}_{n:03}.html": _document(title, [page]) for n, page in pages.items()
        }
        files[f"{folder}/all_{folder}.html"] = _document(title, pages.values())
    return files


def _parts(exercise: Exercise) -> Sequence[Numeric | Choice]:
    assert isinstance(exercise.problem, Problem)
    return exercise.problem.parts


def _question(number: int, exercise: Exercise) -> str:
    return to_html(question_text(exercise).replace("**Exercise: ", f"**{number}. ", 1))


def _blank(part: Numeric | Choice) -> str:
    if isinstance(part, Choice):
        space = "".join(
            f'<span class="option">{html.escape(option)}</span> ' for option in part.options
        )
    else:
        space = '<span class="blank"></span>'
    return f"<p>{html.escape(part.label)}: {space}</p>"


def _sheet(title: str, student: int, problems: Sequence[Exercise]) -> str:
    head = (
        f'<h1>{title}, sheet {student}</h1><p>Name: <span class="blank wide"></span></p>'
        "<p>Show your working. Give each number as a fraction, or to three significant digits.</p>"
    )
    return head + "".join(
        f'<section>{_question(i, x)}<div class="working"></div>'
        f"{''.join(map(_blank, _parts(x)))}</section>"
        for i, x in enumerate(problems, start=1)
    )


def _key(title: str, student: int, problems: Sequence[Exercise]) -> str:
    return f"<h1>{title}, key to sheet {student}</h1>" + "".join(
        f"<section>{_question(i, x)}{to_html(solution_text(x))}</section>"
        for i, x in enumerate(problems, start=1)
    )


def _document(title: str, pages: Iterable[str]) -> bytes:
    body = "\n".join(f"<article>{page}</article>" for page in pages)
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        f"<style>{STYLE}</style></head>\n<body><main>{body}</main></body></html>\n"
    ).encode()


def _answer_table(sets: dict[int, list[Exercise]]) -> bytes:
    """A workbook, since its cells have types. From CSV, a spreadsheet reads 1/9 or 7.2 as a date."""
    book = openpyxl.Workbook()
    page: Any = book.active
    page.title, page.freeze_panes = "Answers", "A2"
    page.append(["sheet", "question", "exercise", "part", "answer", "as a decimal"])
    for student, problems in sets.items():
        for number, exercise in enumerate(problems, start=1):
            for part in _parts(exercise):
                answer = (
                    [plain(part.right), float(part.right)]
                    if isinstance(part, Numeric)
                    else [part.answer]
                )
                page.append([student, number, exercise.id, part.label, *answer])
    for column, width in zip("CDEF", (26, 32, 20, 14), strict=True):
        page.column_dimensions[column].width = width
    for cell in (*page["D"], *page["E"]):
        cell.data_type, cell.number_format = "s", "@"

    book.properties.created = book.properties.modified = NO_DATE
    draft, final = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()
    with zipfile.ZipFile(draft) as dated, zipfile.ZipFile(final, "w") as undated:
        for name in dated.namelist():
            undated.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)
    return final.getvalue()
