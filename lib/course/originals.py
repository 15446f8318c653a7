"""Where the course's own notebooks are."""

from pathlib import Path

from lib.course import CourseError
from lib.numerals import listed

PACKAGE = Path(__file__).resolve().parent.parent


def folder() -> Path:
    """Inside the package when it came from a wheel, and beside it in a checkout."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def is_checkout() -> bool:
    return folder().parent != PACKAGE


def notebooks() -> list[Path]:
    return sorted(folder().glob("[0-9][0-9]_*.ipynb"))


def find(name: str) -> Path:
    """The original that is meant by 6, 06, 06_cancer_homework or a path to a file of that name."""
    wanted = Path(name).name.removesuffix(".ipynb").zfill(2)
    for path in notebooks():
        if wanted in (path.stem, path.stem[:2]):
            return path
    numbers = listed((path.stem[:2] for path in notebooks()), "or")
    raise CourseError(f"There is no notebook {name!r}. Choose from {numbers}.")
