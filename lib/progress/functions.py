"""The functions that a student writes. They are saved as text, so that they travel with the record.

Saved text is only ever shown. It runs when the student says so, since a record can be anyone's.
"""

import ast
import inspect
from typing import Any, NamedTuple

from lib.marking.problem import Feedback
from lib.progress import migrations, record
from lib.progress.entries import Attempt, Snapshot

EDITOR, CELL = "editor", "cell"  # the places: on the web, and in a notebook
VERDICTS = {
    True: Feedback("right", "Right, when you last ran it."),
    False: Feedback("wrong", "Not yet right, when you last ran it. Run it again to see why."),
}


class Saved(NamedTuple):
    code: str
    correct: bool | None  # None if it has not been marked


def newest(exercise: str) -> Saved | None:
    history = list(record.newest_first(exercise))
    at = next((i for i, x in enumerate(history) if x.place in (EDITOR, CELL)), None)
    if at is None:
        return None
    code = "".join(history[at].answer)
    tries = [x for x in history if isinstance(x, Attempt) and x.answer == [code]]
    tries += migrations.attempts_without_code(history[:at])
    return Saved(code, tries[0].correct if tries else None)


def keep_cell(exercise: str, code: str) -> None:
    """To run an old cell again is no new work, and must not hide what was written since elsewhere."""
    saved = newest(exercise)
    last = next((x for x in record.newest_first(exercise) if x.place == CELL), None)
    if [code] not in (saved and [saved.code], last and last.answer):
        record.save(Snapshot(exercise, CELL, {}, [code]))


def cell_of(function: Any) -> str:
    """The notebook cell that defines it, less the call that shows the card. Empty if there is none."""
    if getattr(function, "__module__", None) != "__main__":
        return ""
    try:
        lines, _ = inspect.findsource(function)
        last = ast.parse("".join(lines)).body[-1]
    except (OSError, TypeError, SyntaxError):
        return ""
    return "".join(lines[: last.lineno - 1] if isinstance(last, ast.Expr) else lines).rstrip()
