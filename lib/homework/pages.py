"""What the pages share. Each is one file, and may fetch nothing."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from pathlib import Path

from lib.homework.record import Question
from lib.marking.wording import question_text
from lib.support.markup import FormulaError, to_html

STATIC = Path(__file__).with_name("static")
STYLE = (STATIC / "pages.css").read_text(encoding="utf-8")


@lru_cache(maxsize=10_000)
def markdown(text: str) -> str:
    """A faulty formula is refused when its exercise is chosen. A stored one must not stop marking."""
    try:
        return to_html(text)
    except FormulaError:
        return to_html(text, typeset=lambda latex, _: escape(f"${latex}$"))


def document(title: str, body: str, script: str = "") -> bytes:
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'"
    if script:
        signature = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{signature}'"
        script = f'<script type="module">{script}</script>'
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style></head>\n"
        f"<body><main>{body}</main>{script}</body></html>\n"
    ).encode()


def asked(number: int, question: Question) -> str:
    text = question_text(question.exercise).replace("**Exercise: ", f"**{number}. ", 1)
    return markdown(text).replace(" | ", "&nbsp;|&nbsp;")  # P(a | b) stays on one line


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{x}</td>' for x in row)}</tr>\n" for row in rows)
    return f'<table class="list {kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def theirs(text: str) -> str:
    """A student's own text, set apart so that its direction of writing stays its own."""
    return f"<bdi>{escape(text)}</bdi>"
