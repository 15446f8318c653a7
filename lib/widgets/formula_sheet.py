"""The formula sheet: HTML when live, so that it prints alone, and Markdown when stored."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any, TypeAlias

from lib.widgets import scripts
from lib.widgets.view import View

Formulas: TypeAlias = Mapping[str, Mapping[str, str]]  # topic -> name -> formula

# The little of LaTeX that the sheet uses, since a page outside Jupyter may have no typesetter.
WORDS = {
    "sum": "<big>Σ</big>", "prod": "<big>Π</big>", "mid": "|", "quad": "\N{EM SPACE}",
    ",": "\N{THIN SPACE}", "ln": "ln", "exp": "exp", "min": "min", "max": "max", "arg": "arg ",
}  # fmt: skip
GROUP = r"\{([^{}]*)\}"
SHAPES = {
    rf"\\frac{GROUP}{GROUP}": r'<span class="bc-fraction"><span>\1</span><span>\2</span></span>',
    rf"\\sqrt{GROUP}": r'√<span class="bc-root">\1</span>',
    rf"\\text{GROUP}": r"\1",
    rf"_(?:{GROUP}|(\w))": r"<sub>\1\2</sub>",
    rf"\^(?:{GROUP}|(\w))": r"<sup>\1\2</sup>",
}


def typeset(latex: str) -> str:
    html = re.sub(r"\\([a-z]+|,)", lambda x: WORDS.get(x[1], x[0]), escape(latex, quote=False))
    html, before = html.replace("-", "−"), ""
    while html != before:  # from the innermost braces outwards
        before = html
        for pattern, shape in SHAPES.items():
            html = re.sub(pattern, shape, html)
    return html


class FormulaSheet(View):
    script = "formulas.js"

    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        topics = [
            [topic, [[name, typeset(latex)] for name, latex in rows.items()]]
            for topic, rows in formulas.items()
        ]
        super().__init__({}, fixed={"topics": topics, "styles": scripts.read("review.css")})

    def respond(self, request: dict[str, Any]) -> None:
        """The sheet never changes."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        stored = "\n\n".join(
            f"**{topic}**\n\n" + "\n".join(f"- {name}: ${latex}$" for name, latex in rows.items())
            for topic, rows in self._formulas.items()
        )
        return {**self.mimebundle(), "text/markdown": stored, "text/plain": "The formula sheet"}
