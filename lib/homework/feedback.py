"""A page for each student: their marks, each mistake explained, and the worked solutions."""

import sys
import unicodedata

from lib.homework.pages import page
from lib.homework.papers import Paper
from lib.homework.results import Results
from lib.support.chapters import taught

LONGEST_FILE_NAME = 40


def feedback_pages(results: Results) -> dict[str, bytes]:
    notebooks = taught()
    return {
        name: page("feedback.html", title=results.title, paper=paper, notebooks=notebooks)
        for name, paper in by_page_name(results.papers).items()
    }


def by_page_name(papers: list[Paper]) -> dict[str, Paper]:
    """Such as feedback/007_Name.html: of letters and digits only, and distinct in any case."""
    named, taken = {}, set()
    for paper in papers:
        name = stem = f"{paper.sheet.number:03}_{_file_words(paper.name)}".removesuffix("_")
        copy = 1
        while name.upper().casefold() in taken:
            copy += 1
            name = f"{stem}-{copy}"
        taken.add(name.upper().casefold())
        named[f"feedback/{name}.html"] = paper
    return named


def _file_words(name: str) -> str:
    letters = "".join(x if unicodedata.category(x)[0] in "LMN" else " " for x in name)
    encoding = sys.getfilesystemencoding()
    return "_".join(letters.encode(encoding, "ignore").decode(encoding).split())[:LONGEST_FILE_NAME]
