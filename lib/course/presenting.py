"""The `present` command: a notebook as slides, live, with nothing kept as progress."""

import os
import secrets
import shutil
import tempfile
from pathlib import Path

from lib.course import copies
from lib.course.launch import PRESENT_VARIABLE, WORKSPACES, open_lab
from lib.progress.record import FORGET_VARIABLE
from lib.support import methods, originals
from lib.support.errors import CourseError


def find(name: str) -> Path:
    """A lecture by its number, a notebook of the course by its two digits, or any notebook's path."""
    for path in [*originals.lectures(), *originals.notebooks()]:
        if name in (path.stem, path.stem.partition("_")[0]):
            return path
    path = Path(name)
    if not path.is_file():
        raise CourseError(
            f"There is no lecture or file {name!r}. Give a lecture's number such as 1, two digits "
            "such as 06 for a notebook of the course, or the path of a notebook."
        )
    if path.suffix != ".ipynb" or copies.fingerprint(path.read_bytes()) is None:
        raise CourseError(f"{name} cannot be read as a notebook.")
    return path.resolve()


def present(path: Path, port: int | None, browser: bool) -> None:
    """One of the course's originals is shown from a copy, which is kept only if it was edited."""
    scratch = Path(tempfile.mkdtemp(prefix="bayes-course-"))
    is_original = path.is_relative_to(originals.folder())
    shown = Path(shutil.copyfile(path, scratch / path.name)) if is_original else path
    if is_original:  # for its links to lead somewhere
        for other in originals.notebooks():
            (scratch / other.name).write_bytes(originals.contents(other))
        for name, code in methods.linked(originals.notebooks()).items():
            copy = scratch / methods.in_a_copy(name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(code)
    before = _contents(scratch)
    os.environ.update(
        {
            PRESENT_VARIABLE: f"{secrets.token_hex(8)}/{shown.name}",
            FORGET_VARIABLE: "1",
        }
    )
    workspaces = scratch / WORKSPACES  # so no other tab reopens
    try:
        open_lab(shown.parent, port, browser, notebook=shown.name, workspaces=workspaces)
    finally:
        if _contents(scratch) == before:
            shutil.rmtree(scratch, ignore_errors=True)
        else:
            print(f"Your edits were made in a copy, which is kept in {scratch}")


def _contents(folder: Path) -> dict[Path, str | bytes]:
    shown = (x for x in folder.rglob("*") if "/." not in f"/{x.relative_to(folder).as_posix()}")
    files = {x: x.read_bytes() if x.is_file() else b"" for x in shown}
    return {x: copies.fingerprint(contents) or contents for x, contents in files.items()}
