"""The section that teaches each exercise. `bayes-course refresh` writes the table."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from lib.support.chapters import CHAPTERS

TABLE = Path(__file__).with_name("sections.json")


def section_of(id: str) -> dict[str, str]:
    """The notebook's stem and title, and the heading, which is empty if the table has none."""
    stem = CHAPTERS[id.partition(".")[0]]
    notebook = _table().get(stem, {"title": stem, "sections": {}})
    return {"stem": stem, "title": notebook["title"], "heading": notebook["sections"].get(id, "")}


@cache
def _table() -> Any:
    return json.loads(TABLE.read_bytes())
