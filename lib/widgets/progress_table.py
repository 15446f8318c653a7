"""The student's progress. Only the live widget shows it, so no notebook stores it."""

from collections.abc import Mapping, Sequence
from typing import Any

from lib.marking import progress
from lib.marking.exercise import Exercise
from lib.widgets.view import MAKE_LIVE, View

STORED = f"Your progress shows here. To make it live, {MAKE_LIVE}."


class ProgressTable(View):
    script = "progress.js"

    def __init__(self, exercises: Mapping[str, Sequence[Exercise]]) -> None:
        self._exercises = exercises
        super().__init__(self._state())

    def respond(self, request: dict[str, Any]) -> None:
        self.show(self._state())

    def _state(self) -> dict[str, Any]:
        solved = {attempt.exercise for attempt in progress.attempts() if attempt.correct}
        rows = []
        for notebook, exercises in self._exercises.items():
            left = [exercise.title for exercise in exercises if exercise.id not in solved]
            done = len(exercises) - len(left)
            rows.append([notebook, f"{done} of {len(exercises)}", left[0] if left else "all done"])
        return {"rows": rows}

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return {**self.mimebundle(), "text/plain": STORED}
