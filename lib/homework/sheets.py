"""The students' sheets, to print or to fill in on screen, and the worked keys."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from lib.homework.answer_file import LONGEST_NAME
from lib.homework.pages import STATIC, asked, document, markdown
from lib.homework.record import Question, Sheet
from lib.homework.spreadsheets import workbook
from lib.marking import Choice, Numeric
from lib.marking.reading import LONGEST_ANSWER
from lib.marking.wording import solution_text
from lib.numerals import plain

ALL_SHEETS = "sheets/all_sheets.html"
SCRIPT = (STATIC / "sheet.js").read_text(encoding="utf-8")
PRECISION = (
    "Unless a question says otherwise, give each number as a fraction, or to at least three "
    "significant digits. Round only at the end, and never to tens or hundreds."
)
AT_A_TIE = "If two or more options tie for best, tick any one of them."
TYPING = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'
ON_SCREEN = """\
<p class="screen">You may type 3/8, 0.375 or 37.5%. When you finish, press <b>Save my answers</b>
at the bottom, and hand in the file that it gives you.</p>
<noscript><p class="screen warning">This viewer cannot save your answers. Open the file in a web
browser, or print it.</p></noscript>
<p class="screen warning" id="no-draft" hidden>This browser is not keeping a draft. Save your
answers before you close the page.</p>"""
BUTTONS = """\
<footer class="screen"><p id="count"></p>
<p><button type="button" id="save">Save my answers</button>
<button type="button" id="copy">Copy as text</button>
<button type="button" id="clear">Clear the sheet</button></p>
<textarea id="text" aria-label="Your answers as text" rows="4" readonly hidden></textarea>
<p id="saved" role="status"></p></footer>"""


def sheet_name(number: int) -> str:
    return f"sheets/sheet_{number:03}.html"


def sheet_files(title: str, sheets: Sequence[Sheet]) -> dict[str, bytes]:
    files = {
        sheet_name(x.number): document(
            f"{title}, sheet {x.number}", _sheet(title, x, ON_SCREEN, BUTTONS), SCRIPT
        )
        for x in sheets
    }
    notice = (
        '<p class="screen warning">This file is for printing. To answer on screen, each student '
        "needs the file of their own sheet.</p>"
    )
    together = notice + "\n".join(_sheet(title, x) for x in sheets)
    return files | {ALL_SHEETS: document(title, together)}


def key_files(title: str, sheets: Sequence[Sheet]) -> dict[str, bytes]:
    keys = {x.number: _key(title, x) for x in sheets}
    files = {f"keys/key_{n:03}.html": document(title, key) for n, key in keys.items()}
    return files | {
        "keys/all_keys.html": document(title, "\n".join(keys.values())),
        "keys/answers.xlsx": _answer_table(sheets),
    }


def _sheet(title: str, sheet: Sheet, advice: str = "", buttons: str = "") -> str:
    questions = "\n".join(
        _section(f"Sheet {sheet.number}", asked(i, x) + _spaces(i, x))
        for i, x in enumerate(sheet.questions, start=1)
    )
    return f"""\
<article><form data-title="{escape(title)}" data-sheet="{sheet.number}" data-code="{sheet.code}">
<h1>{escape(title)}, sheet {sheet.number}</h1>
<div class="who">
<label>Name <input name="student" autocomplete="name" maxlength="{LONGEST_NAME}" dir="auto"></label>
<label>Student number <input name="number" {TYPING} maxlength="{LONGEST_NAME}"></label>
</div>
<p><span class="paper">Show your working. </span>{PRECISION} Each answer is worth one mark.</p>
{advice}{questions}{buttons}</form></article>"""


def _spaces(number: int, question: Question) -> str:
    parts = question.problem.parts
    boxes = "".join(_box(f"q{number}-{i}", part) for i, part in enumerate(parts, start=1))
    return f'{_about_ties(question)}<div class="working"></div><div class="boxes">{boxes}</div>'


def _about_ties(question: Question) -> str:
    """It is said wherever numbers could bring a tie, so that saying it gives no tie away."""
    choices = [x for x in question.problem.parts if isinstance(x, Choice)]
    possible = any(question.varies or len(x.right_options) > 1 for x in choices)
    said = re.search(r"\btie[sd]?\b", question.problem.question, re.IGNORECASE)
    return f'<p class="quiet">{AT_A_TIE}</p>' if possible and not said else ""


def _box(name: str, part: Numeric | Choice) -> str:
    if isinstance(part, Numeric):
        return (
            f'<label class="box"><span>{escape(part.label)}</span> <input class="blank" '
            f'name="{name}" maxlength="{LONGEST_ANSWER}" {TYPING}></label>'
        )
    options = "".join(
        f'<label><input type="radio" name="{name}" value="{x}"> <span>{x}</span></label>'
        for x in map(escape, part.options)
    )
    return f'<fieldset class="box"><legend>{escape(part.label)}</legend>{options}</fieldset>'


def _key(title: str, sheet: Sheet) -> str:
    worked = "".join(
        _section(f"Key {sheet.number}", asked(i, x) + markdown(solution_text(x.exercise)))
        for i, x in enumerate(sheet.questions, start=1)
    )
    return f"<article><h1>{escape(title)}, key to sheet {sheet.number}</h1>{worked}</article>"


def _section(tag: str, body: str) -> str:
    """Pages break between sections, so with a tag in each, every page has one in any browser."""
    return f'<section><span class="paper tag">{tag}</span>{body}</section>'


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
