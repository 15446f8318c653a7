"""The students' sheets, to print or to fill in on screen, and the worked keys."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from lib.homework.pages import page
from lib.homework.record import Question, Sheet
from lib.homework.spreadsheets import workbook
from lib.marking import Choice, Numeric
from lib.numerals import plain

ALL_SHEETS = "sheets/all_sheets.html"


def sheet_name(number: int) -> str:
    return f"sheets/sheet_{number:03}.html"


def sheet_files(title: str, sheets: Sequence[Sheet]) -> dict[str, bytes]:
    filled = partial(page, title=title, needs_word_on_ties=_needs_word_on_ties)
    files = {sheet_name(x.number): filled("sheet.html", sheets=[x]) for x in sheets}
    return files | {ALL_SHEETS: filled("all_sheets.html", sheets=sheets)}


def key_files(title: str, sheets: Sequence[Sheet]) -> dict[str, bytes]:
    groups = {f"keys/key_{x.number:03}.html": [x] for x in sheets} | {"keys/all_keys.html": sheets}
    files = {name: page("keys.html", title=title, sheets=x) for name, x in groups.items()}
    return files | {"keys/answers.xlsx": _answer_table(sheets)}


def _needs_word_on_ties(question: Question) -> bool:
    """It is said wherever numbers could bring a tie, so that saying it gives no tie away."""
    choices = [x for x in question.problem.parts if isinstance(x, Choice)]
    possible = any(question.varies or len(x.right_options) > 1 for x in choices)
    return possible and not re.search(r"\btie[sd]?\b", question.problem.question, re.IGNORECASE)


def _answer_table(sheets: Sequence[Sheet]) -> bytes:
    rows: list[list[Any]] = [["sheet", "question", "exercise", "part", "answer", "as a decimal"]]
    for sheet in sheets:
        for number, question in enumerate(sheet.questions, start=1):
            for part in question.problem.parts:
                answer = (
                    [plain(part.right), float(part.right)]
                    if isinstance(part, Numeric)
                    else [part.answer]
                )
                rows.append([sheet.number, number, question.id, part.label, *answer])
    return workbook({"Answers": rows})
