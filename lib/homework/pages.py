"""Filling in the templates. Whatever is not `Markup` is escaped."""

import base64
import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from lib.homework.answer_file import LONGEST_NAME
from lib.homework.record import Question
from lib.marking.reading import LONGEST_ANSWER
from lib.marking.wording import question_text, solution_text, steps_text
from lib.numerals import counted, percent, plain
from lib.support.markup import FormulaError, to_html

HERE = Path(__file__).parent
STYLE = (HERE / "static/pages.css").read_text(encoding="utf-8")
SCRIPT = (HERE / "static/sheet.js").read_text(encoding="utf-8")


def page(template: str, **values: Any) -> bytes:
    return _templates.get_template(template).render(values).encode()


@lru_cache(maxsize=10_000)
def _markdown(text: str) -> Markup:
    """A faulty formula is refused when its exercise is chosen. A stored one must not stop marking."""
    try:
        return Markup(to_html(text))
    except FormulaError:
        return Markup(to_html(text, typeset=lambda latex, _: str(escape(f"${latex}$"))))


def _asked(number: int, question: Question) -> Markup:
    html = _markdown(question_text(question.exercise, label=f"{number}."))
    return html.replace(" | ", "\xa0|\xa0")  # P(a | b) stays on one line


_templates = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(markdown=_markdown, counted=counted, percent=percent, plain=plain)
_templates.globals.update(
    STYLE=Markup(STYLE),
    SCRIPT=Markup(SCRIPT),
    SCRIPT_HASH=base64.b64encode(hashlib.sha256(SCRIPT.encode()).digest()).decode(),
    LONGEST_NAME=LONGEST_NAME,
    LONGEST_ANSWER=LONGEST_ANSWER,
    asked=_asked,
    solution_text=solution_text,
    steps_text=steps_text,
)
