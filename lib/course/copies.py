"""The student's copies of the notebooks. One that the student has changed is never overwritten."""

import hashlib
import json
from itertools import count
from pathlib import Path

from lib.course import CourseError, originals
from lib.support.atomic import write_if_changed

RECORD = ".copies.json"
VERSION = 1


def fingerprint(path: Path) -> str | None:
    """A hash of the non-empty cells' types and sources, which running and saving leave alone.

    None for a file that cannot be read as a notebook, which therefore counts as changed.
    """
    try:
        return _fingerprint(path.read_bytes())
    except OSError:
        return None


def _fingerprint(notebook: bytes) -> str | None:
    try:
        cells = json.loads(notebook)["cells"]
        content = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    except (ValueError, KeyError, TypeError):
        return None
    kept = [(kind, source) for kind, source in content if source.strip()]
    return hashlib.sha256(json.dumps(kept).encode()).hexdigest()


def update(folder: Path) -> list[str]:
    """Copy the missing notebooks and renew the unchanged ones. Returns what to tell the student."""
    folder.mkdir(parents=True, exist_ok=True)
    if folder.samefile(originals.folder()):
        return ["These are the course's originals, not a student's copies."]
    record = _read_record(folder)
    copied, news = 0, []
    for original in originals.notebooks():
        name, number = original.name, original.name[:2]
        copy, fresh = folder / name, originals.contents(original)
        theirs, newest = fingerprint(copy), _fingerprint(fresh)
        if not (copy.exists() or copy.is_symlink()):
            write_if_changed(copy, fresh)
            copied += 1
        elif theirs != newest and theirs is not None and theirs == record.get(name):
            write_if_changed(copy, fresh)
            news.append(f"Renewed {name}, which you had not changed.")
        elif theirs != newest:
            advice = (
                f"Start with the arguments `restore {number}` to put a fresh copy beside yours."
            )
            if theirs is None:
                news.append(f"{name} cannot be read as a notebook, and was left alone. {advice}")
            elif record.get(name) != newest:
                news.append(f"You have changed {name}, and the course has a newer one. {advice}")
            continue
        record[name] = newest
    contents = json.dumps({"version": VERSION, "notebooks": record}, indent=1) + "\n"
    write_if_changed(folder / RECORD, contents.encode())
    return [f"Your copy of the notebooks is in {folder}."] * bool(copied) + news


def restore(name: str, folder: Path) -> Path:
    """Put a fresh copy of a notebook in the folder, under a name that is free."""
    original = originals.find(name)
    folder.mkdir(parents=True, exist_ok=True)
    if folder.samefile(originals.folder()):
        raise CourseError("That folder holds the originals. To undo changes there, use git.")
    for attempt in count():
        suffix = "" if attempt == 0 else "_fresh" if attempt == 1 else f"_fresh_{attempt}"
        target = folder / f"{original.stem}{suffix}.ipynb"
        try:
            with target.open("xb") as file:
                file.write(originals.contents(original))
        except FileExistsError:
            continue
        break
    return target


def _read_record(folder: Path) -> dict[str, str | None]:
    """Notebook -> its fingerprint when it was copied. If that is lost, every copy counts as changed."""
    try:
        fields = json.loads((folder / RECORD).read_bytes())
        version, record = int(fields["version"]), dict(fields["notebooks"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    if version > VERSION:
        raise CourseError(
            f"{folder} was set up by a newer bayes-course. Update this one, or use another --folder."
        )
    return record
