"""Saved answers: one line of JSON per attempt, only ever appended. See `docs/files.md`.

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
VERSION = 1


class Attempt(NamedTuple):
    exercise: str
    numbers: dict[str, Any]
    answer: list[str]
    correct: bool


def progress_file() -> Path:
    """In the folder that `bayes-course` opened, or else beside the notebook."""
    return Path(os.environ.get(FOLDER_VARIABLE, ".")).absolute() / FILE_NAME


def record(attempt: Attempt) -> None:
    """Append an attempt. Raises OSError if the file cannot be written."""
    line = json.dumps({"version": VERSION, **attempt._asdict()}, default=_encode).encode() + b"\n"
    with progress_file().open("a+b", buffering=0) as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":  # the last writer was cut off
                line = b"\n" + line
        file.write(line)


def attempts() -> Iterator[Attempt]:
    """Every readable attempt, oldest first."""
    try:
        data = progress_file().read_bytes()
    except OSError:
        return
    # An editor may have saved it again as UTF-16. Our own lines are ASCII in any encoding.
    for line in data.replace(b"\0", b"").splitlines():
        try:
            fields = json.loads(line[line.index(b"{") :], object_hook=_decode)
            attempt = Attempt(*(fields[name] for name in Attempt._fields))
            sound = all(map(isinstance, attempt, (str, dict, list, bool)))
            if fields["version"] == VERSION and sound:
                yield attempt._replace(answer=[str(text) for text in attempt.answer])
        except (ValueError, KeyError, TypeError, ZeroDivisionError, RecursionError):
            continue


def latest(exercise: str, numbers: Mapping[str, Any] | None = None) -> Attempt | None:
    """The last attempt at an exercise, or at the version of it that has these numbers."""
    found = [x for x in attempts() if x.exercise == exercise and numbers in (None, x.numbers)]
    return found[-1] if found else None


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
