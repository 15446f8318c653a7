"""The check that no page shows LaTeX to its reader."""

import re
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup

from lib.support.errors import CourseError
from lib.support.markup import formulas

# A command, a row's spacing such as [0.5em], a subscript, or a dollar that is plainly no price.
LATEX = re.compile(
    r"\\[a-zA-Z,;!%{}\\]|\[\s*[-−]?[\d.]+\s*(?:em|ex|pt|mm|cm|mu)\s*\]|[_^]\{|\$\$|\$[a-zA-Z{]|[a-z}]\$"
)
BLOCKS = "p, li, td, th, dt, dd, div, summary, h1, h2, h3, h4, h5, h6"
AROUND = 40  # characters


def require_no_latex(files: Mapping[str, bytes]) -> None:
    faults = [
        f"{name}: {text}"
        for name, html in files.items()
        if name.endswith(".html")
        for text in _leftovers(html)
    ]
    if faults:
        raise CourseError(
            "The site was not built, because LaTeX is left showing. Mend the formula, or if it is "
            "meant to show, put it between backticks.\n" + "\n".join(faults)
        )


def _leftovers(html: bytes) -> Iterator[str]:
    page = BeautifulSoup(html.decode(), "html.parser")
    for literal in page.select("script, style, pre, code"):
        literal.extract()
    for block in page.select(BLOCKS):
        block.append("\0")
    for block_text in page.get_text().split("\0"):
        text = " ".join(block_text.split())
        if found := LATEX.search(text):
            yield text[max(found.start() - AROUND, 0) : found.end() + AROUND]
        else:
            yield from (f"${latex}$" for latex, _ in formulas(text))
