"""A Sphinx extension: formulas as MathML, and wide blocks that a keyboard can scroll."""

import re
from typing import Any
from xml.etree import ElementTree

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

SCROLLING = re.compile(r'<(pre|div class="table-wrapper[^"]*")(?=[ >])')
# What the converter does not know, in terms that it does.
SPELLINGS = {
    r"\begin{aligned}": r"\begin{array}{rlrl}",
    r"\end{aligned}": r"\end{array}",
    r"\arg": r"\operatorname{arg}",
}
UNKNOWN = re.compile("|".join(map(re.escape, SPELLINGS)))
# The converter drops an array's last row if that ends in an empty cell.
EMPTY_LAST_CELLS = re.compile(r"(?<!\\)&[\s&]*(?=\\end\{array\})")


def mathml(latex: str, display: str) -> str:
    source = UNKNOWN.sub(lambda match: SPELLINGS[match[0]], latex)
    markup = convert(EMPTY_LAST_CELLS.sub("", source), display=display)
    if "\\" in "".join(ElementTree.fromstring(markup).itertext()):
        logging.getLogger(__name__).warning("This formula has an unknown command: %s", latex)
    if r"\begin{aligned}" in latex:
        markup = markup.replace("<mtable", '<mtable class="aligned" displaystyle="true"')
    return markup


def visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(f'<span class="formula">{mathml(node.astext(), "inline")}</span>')
    raise nodes.SkipNode


def visit_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="formula" tabindex="0">{mathml(node.astext(), "block")}</div>')
    raise nodes.SkipNode


def focus_wide_blocks(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if "body" in context:
        context["body"] = SCROLLING.sub(r'<\1 tabindex="0"', context["body"])


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_block, None))
    app.connect("html-page-context", focus_wide_blocks)
