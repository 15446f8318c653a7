"""Finding the heading that each exercise stands under, for the links of `review` and `progress`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from lib.exercises._sections import TABLE
from lib.support.atomic import write_if_changed

OWN_CARD = re.compile(r'exercise\("([\w.]+)"[^)]*\)(?!\.another)')


def headings(markdown: str) -> Iterator[str]:
    """As a reader sees them, without marks of emphasis."""
    tokens = MarkdownIt().parse(markdown)
    for opening, inline in zip(tokens, tokens[1:], strict=False):
        if opening.type == "heading_open":
            yield "".join(x.content for x in inline.children or [])


def outline(notebook: Path) -> dict[str, Any]:
    seen: list[str] = []
    sections: dict[str, str] = {}
    for cell in json.loads(notebook.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            seen += headings(source)
        elif seen:
            heading = cell.get("metadata", {}).get("taught_in", seen[-1])
            sections.update(dict.fromkeys(OWN_CARD.findall(source), heading))
    return {"title": seen[0] if seen else notebook.stem, "sections": sections}


def remember(notebook: Path) -> None:
    table = {**json.loads(TABLE.read_bytes()), notebook.stem: outline(notebook)}
    text = json.dumps(dict(sorted(table.items())), indent=1, ensure_ascii=False)
    write_if_changed(TABLE, f"{text}\n".encode())
