"""Saved answers: lines of JSON, only ever appended. See `docs/files.md`.

Appending is what lets two notebooks share the file, and a killed kernel spoil one line at most.
"""

import json
import os
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

FILE_NAME = "progress.jsonl"
FOLDER_VARIABLE = "BAYES_COURSE_FOLDER"
FORGET_VARIABLE = "BAYES_COURSE_FORGET"  # set while presenting: nothing is saved, or read back


class Attempt(NamedTuple):
    exercise: str
    numbers: dict[str, Any]
    answer: list[str]
    correct: bool
    place: str | None = None  # the card that it was made in, if that is known


class Left(NamedTuple):
    """How a card was left."""

    exercise: str
    place: str
    numbers: dict[str, Any]
    answer: list[str]
    checked: bool = False
    hints: int = 0
    solution: bool = False


# A line's version -> its kind, and the type of each field.
KINDS: dict[int, tuple[Any, tuple[Any, ...]]] = {
    1: (Attempt, (str, dict, list, bool, str | None)),
    2: (Left, (str, str, dict, list, bool, int, bool)),
}


def progress_file() -> Path:
    """In the folder that `bayes-course` opened, or else beside the notebook."""
    if os.environ.get(FORGET_VARIABLE):
        return Path(os.devnull)
    return Path(os.environ.get(FOLDER_VARIABLE, ".")).absolute() / FILE_NAME


def record(entry: Attempt | Left) -> None:
    """Append a line. Raises OSError if the file cannot be written."""
    version = next(version for version, (kind, _) in KINDS.items() if isinstance(entry, kind))
    line = as_json({"version": version, **entry._asdict()}).encode() + b"\n"
    with progress_file().open("a+b", buffering=0) as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":  # the last writer was cut off
                line = b"\n" + line
        file.write(line)


def entries() -> Iterator[Attempt | Left]:
    """Every readable line, oldest first."""
    try:
        data = progress_file().read_bytes()
    except OSError:
        return
    # An editor may have saved it again as UTF-16. Our own lines are ASCII in any encoding.
    for line in data.replace(b"\0", b"").splitlines():
        try:
            fields = json.loads(line[line.index(b"{") :], object_hook=_decode)
            kind, types = KINDS[fields["version"]]
            entry = kind(*map(fields.get, kind._fields))
            if all(map(isinstance, entry, types)):
                yield entry._replace(answer=[str(text) for text in entry.answer])
        except (ValueError, KeyError, TypeError, ZeroDivisionError, RecursionError):
            continue


def attempts() -> Iterator[Attempt]:
    return (entry for entry in entries() if isinstance(entry, Attempt))


def latest(exercise: str, numbers: Mapping[str, Any] | None = None) -> Attempt | None:
    """The last attempt at an exercise, or at the version of it that has these numbers."""
    found = [x for x in attempts() if x.exercise == exercise and numbers in (None, x.numbers)]
    return found[-1] if found else None


def as_json(fields: Mapping[str, Any]) -> str:
    return json.dumps(fields, default=_encode)


def _encode(value: object) -> dict[str, list[int]]:
    if not isinstance(value, Fraction):
        raise TypeError(f"An exercise's numbers cannot hold {value!r}.")
    return {"fraction": [value.numerator, value.denominator]}


def _decode(fields: dict[str, Any]) -> Any:
    if fields.keys() == {"fraction"}:
        return Fraction(*fields["fraction"])
    return {name: _tuples(x) if name != "answer" else x for name, x in fields.items()}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
