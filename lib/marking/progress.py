"""Saved answers: lines of JSON, only ever appended. See `docs/files.md`.

Appending is what lets two notebooks share the file, and a killed kernel spoil one line at most.
"""

import json
import os
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from time import time
from typing import Any, NamedTuple

FILE_NAME = "progress.jsonl"
FOLDER_VARIABLE = "BAYES_COURSE_FOLDER"
FORGET_VARIABLE = "BAYES_COURSE_FORGET"  # set while presenting: nothing is saved, or read back
BLOCK = 1 << 18  # bytes read at a time
DAY = 24 * 60 * 60


class Attempt(NamedTuple):
    exercise: str
    numbers: dict[str, Any]
    answer: list[str]
    correct: bool
    place: str | None = None  # the card that it was made in, if that is known
    time: int | None = None  # seconds since 1970
    help: str | None = None  # "hint" or "solution", if one had been seen for these numbers
    mistake: str | None = None  # the name of the slip


class Left(NamedTuple):
    """How a card was left."""

    exercise: str
    place: str
    numbers: dict[str, Any]
    answer: list[str]
    checked: bool = False
    hints: int = 0
    solution: bool = False
    time: int | None = None

    @property
    def help(self) -> str | None:
        return "solution" if self.solution else "hint" if self.hints > 0 else None


# A line's version -> its kind, and the type of each field.
KINDS: dict[int, tuple[Any, tuple[Any, ...]]] = {
    1: (Attempt, (str, dict, list, bool, str | None, int | None, str | None, str | None)),
    2: (Left, (str, str, dict, list, bool, int, bool, int | None)),
}


def progress_file() -> Path:
    """In the folder that `bayes-course` opened, or else beside the notebook."""
    if os.environ.get(FORGET_VARIABLE):
        return Path(os.devnull)
    return Path(os.environ.get(FOLDER_VARIABLE, ".")).absolute() / FILE_NAME


def now() -> int:
    return int(time())


def record(entry: Attempt | Left) -> None:
    """Append a line, with the time if it has none. Raises OSError if the file cannot be written."""
    entry = entry._replace(time=entry.time or now())
    version = next(version for version, (kind, _) in KINDS.items() if isinstance(entry, kind))
    line = as_json({"version": version, **entry._asdict()}).encode() + b"\n"
    with progress_file().open("a+b", buffering=0) as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":  # the last writer was cut off
                line = b"\n" + line
        file.write(line)


def try_to_record(*entries: Attempt | Left) -> str:
    """What to tell the student if that failed, and otherwise nothing."""
    try:
        for entry in entries:
            record(entry)
    except OSError as error:
        return f"This answer could not be saved in {FILE_NAME}: {error.strerror}."
    return ""


class Follower:
    """Reads the file from the top, and after that only what has been appended."""

    def __init__(self) -> None:
        self._offset, self._last = 0, b""
        self.unreadable = 0  # lines

    def is_lost(self) -> bool:
        """Whether the file has been deleted or replaced, so that what was read no longer holds."""
        return _read(self._offset - len(self._last), len(self._last)) != self._last

    def new_entries(self) -> Iterator[Attempt | Left]:
        """Cards that were left with no help on show are half of the file, and may be passed over."""
        lines = _read(self._offset).splitlines(keepends=True)
        if lines and not lines[-1].endswith(b"\n") and _parsed(lines[-1]) is None:
            lines.pop()  # its writer may not have finished
        for line in lines:
            self._offset += len(line)
            if b'"hints": 0, "solution": false' in line:
                continue
            if entry := _parsed(line):
                yield entry
            elif line.strip():
                self.unreadable += 1
        self._last = b"".join([self._last, *lines[-20:]])[-4000:]


def attempts() -> Iterator[Attempt]:
    """Every readable attempt, oldest first."""
    return (entry for entry in Follower().new_entries() if isinstance(entry, Attempt))


def newest_first(exercise: str, place: str | None = None) -> Iterator[Attempt | Left]:
    """One exercise's lines: all, or those in one place and those with no place.

    A card wants only its last, so the file is read from the end, and other lines are not parsed.
    """
    named, placed = json.dumps(exercise).encode(), json.dumps(place).encode()
    for block in _blocks_from_the_end():
        for line in reversed(block.splitlines()) if named in block else ():
            if named not in line or (place and placed not in line and b'"place": "' in line):
                continue
            entry = _parsed(line)
            if entry and entry.exercise == exercise and (not place or entry.place in (place, None)):
                yield entry


def latest(exercise: str, numbers: Mapping[str, Any] | None = None) -> Attempt | None:
    """The last attempt at an exercise, or at the version of it that has these numbers."""
    found = (x for x in newest_first(exercise) if isinstance(x, Attempt))
    return next((x for x in found if numbers in (None, x.numbers)), None)


def _read(start: int, size: int = -1) -> bytes:
    try:
        with progress_file().open("rb") as file:
            file.seek(start)
            return file.read(size)
    except OSError:
        return b""


def _blocks_from_the_end() -> Iterator[bytes]:
    """Each holds whole lines."""
    try:
        end = progress_file().stat().st_size
    except OSError:
        return
    rest = b""  # of a line that starts in the block before
    while end:
        start = max(end - BLOCK, 0)
        block, end = _read(start, end - start) + rest, start
        if start:
            rest, _, block = block.partition(b"\n")
        yield block


def _parsed(line: bytes) -> Attempt | Left | None:
    try:
        fields = json.loads(line[line.index(b"{") :].decode())
        kind, types = KINDS[fields["version"]]
        if not all(map(isinstance, map(fields.get, kind._fields), types)):
            return None
        fields["numbers"] = {name: _decode(x) for name, x in fields["numbers"].items()}
        fields["answer"] = list(map(str, fields["answer"]))
        entry: Attempt | Left = kind._make(map(fields.get, kind._fields))
    except (ValueError, KeyError, TypeError, ZeroDivisionError, RecursionError):
        return None
    return entry


def as_json(fields: Mapping[str, Any]) -> str:
    return json.dumps(fields, default=_encode)


def _encode(value: object) -> dict[str, list[int]]:
    if not isinstance(value, Fraction):
        raise TypeError(f"An exercise's numbers cannot hold {value!r}.")
    return {"fraction": [value.numerator, value.denominator]}


def _decode(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_decode, value))
    if not isinstance(value, dict):
        return value
    if value.keys() == {"fraction"}:
        return Fraction(*value["fraction"])
    return {name: _decode(x) for name, x in value.items()}
