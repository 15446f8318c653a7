"""Every explorer's opening picture, as a file."""

from collections.abc import Collection, Iterator

from lib import explorers
from lib.support.chapters import CHAPTERS
from lib.widgets.explorer import easel_of
from lib.widgets.explorer_view import file_stem


def opening_pictures(kind: str, notebooks: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """File names, such as 05_risk_lines.svg, with their contents."""
    for chapter, notebook in CHAPTERS.items():
        if notebook in notebooks:
            for explorer in explorers.in_chapter(chapter):
                yield (
                    f"{notebook[:2]}_{file_stem(explorer)}.{kind}",
                    easel_of(explorer()).export(kind),
                )
