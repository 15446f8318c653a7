"""Where the course's own notebooks are."""

import json
from pathlib import Path

from lib.course import CourseError
from lib.course.links import links_past, mended
from lib.numerals import listed
from lib.support import chapters


def folder() -> Path:
    return chapters.notebook_folder()


def is_checkout() -> bool:
    return folder().parent != chapters.PACKAGE


def notebooks() -> list[Path]:
    found = sorted(folder().glob("[0-9][0-9]_*.ipynb"))
    if not found:
        raise CourseError(f"There are no notebooks in {folder()}. Keep at least one.")
    return found


def contents(path: Path) -> bytes:
    """An original as students get it: with no link to a notebook that has been deleted."""
    stored = path.read_bytes()
    if not links_past(stored.decode(errors="replace"), kept := notebooks()):
        return stored
    notebook = json.loads(stored)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = mended("".join(cell["source"]), kept).splitlines(keepends=True)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def lectures() -> list[Path]:
    return sorted(folder().glob("lectures/[0-9]_*.ipynb"))


def find(name: str) -> Path:
    """The original that is meant by 6, 06, 06_cancer_homework or a path to a file of that name."""
    wanted = Path(name).name.removesuffix(".ipynb").zfill(2)
    for path in notebooks():
        if wanted in (path.stem, path.stem[:2]):
            return path
    numbers = listed((path.stem[:2] for path in notebooks()), "or")
    raise CourseError(f"There is no notebook {name!r}. Choose from {numbers}.")
