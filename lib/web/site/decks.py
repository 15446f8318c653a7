"""A lecture as a page of the live edition. `lib/lectures/static/on_the_web.js` presents it."""

import re
from base64 import b64decode
from html import escape
from pathlib import Path
from typing import Any

import nbformat

from lib.cards.card import NOT_LIVE as CARD_ADVICE
from lib.lectures.votes import with_mathml
from lib.support.markup import mathml, to_html
from lib.web.site.live import Live
from lib.web.site.naming import digest
from lib.web.site.stills import without_footer
from lib.widgets.explorer import NOT_LIVE

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="../_static/reading.css">
{head}
</head>
<body>
<main>
{cells}
</main>
</body>
</html>
"""
PICTURE = re.compile(r"data:image/png;base64,([^\"]*)")


def title_of(path: Path) -> str:
    return str(nbformat.read(path, 4).cells[0].source.partition("\n")[0].lstrip("# "))


def deck_files(path: Path, live: Live) -> dict[str, bytes]:
    page, cells = f"lectures/{path.stem}", nbformat.read(path, 4).cells
    slots = iter(live.slots(page, [cell.source for cell in cells if cell.cell_type == "code"]))
    files: dict[str, bytes] = {}

    def stored(found: re.Match[str]) -> str:
        name = f"{digest(found[1].encode())}.png"
        files[f"lectures/{name}"] = b64decode(found[1])
        return f'{name}" loading="lazy'

    blocks = []
    for cell in cells:
        kind = escape(cell.metadata.get("slideshow", {}).get("slide_type", ""))
        if cell.cell_type == "code":
            slot = next(slots)
            body = "".join(map(_output, cell.outputs))
            place = 'data-kind="code"' + (f' id="{slot["id"]}"' if slot else "")
        else:
            body = _html(cell.source).replace(".ipynb", ".html")
            place = f'data-kind="text" data-source="{escape(cell.source[:60])}"'
        blocks.append(f'<div {place} data-slide-type="{kind}">{PICTURE.sub(stored, body)}</div>')
    html = PAGE.format(title=escape(title_of(path)), head=live.head(page), cells="\n".join(blocks))
    return {**files, f"{page}.html": html.encode()}


def _output(output: Any) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        alt = escape(data.get("text/plain", ""))
        return f'<img src="data:image/png;base64,{without_footer(data["image/png"])}" alt="{alt}">'
    if "text/html" in data:
        return with_mathml(data["text/html"].replace(f"<p><em>{NOT_LIVE}</em></p>", ""))
    if "text/markdown" in data:
        return _html(data["text/markdown"].removesuffix(CARD_ADVICE))
    return f"<pre>{escape(data.get('text/plain') or output.get('text', ''))}</pre>"


def _html(markdown: str) -> str:
    """With no formula that scrolls, since a slide shrinks to fit."""
    return to_html(markdown, trusted=True, typeset=mathml)
