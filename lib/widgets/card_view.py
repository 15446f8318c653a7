"""An exercise's live card. This is the only place that saves a student's answers."""

from contextlib import suppress
from typing import Any

from lib.marking import progress
from lib.marking.exercise import Exercise
from lib.marking.problem import Feedback, Problem
from lib.marking.wording import hint_text, question_text, solution_text, to_html
from lib.widgets.view import View, static


class CardView(View):
    _esm = static("shared.js", "card.js")
    _hints: int
    _solved: bool

    def __init__(self, exercise: Exercise, function: Any, restore: bool) -> None:
        self._original = exercise
        self._version = 0
        self._open(exercise)
        if function is not None:
            self._mark(function, answer=[])
        elif isinstance(exercise.problem, Problem):
            self._restore(progress.latest(exercise.id, None if restore else exercise.numbers))
        super().__init__(state=self._state())

    def respond(self, request: dict[str, Any]) -> None:
        match request:
            case {"check": answer}:
                self._mark(answer, answer)
            case {"hint": _}:
                self._hints = (self._hints + 1) % (len(self._exercise.problem.hints) + 1)
            case {"solution": _}:
                self._solved = not self._solved
            case {"another": _}:
                self._open(self._exercise.another())
            case {"original": _}:
                self._open(self._original)
                self._restore(progress.latest(self._original.id, self._original.numbers))
        self.state = self._state()

    def _open(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._version += 1
        self._answer: list[str] = []
        self._feedback: Feedback | None = None
        self._hints = 0
        self._solved = False

    def _restore(self, attempt: progress.Attempt | None) -> None:
        if attempt is None:
            return
        # Numbers damaged in the file can fail in any way. The card then opens blank.
        with suppress(Exception):
            exercise = self._original.with_numbers({**self._original.numbers, **attempt.numbers})
            feedback = exercise.check(attempt.answer)
            self._exercise, self._answer, self._feedback = exercise, attempt.answer, feedback

    def _mark(self, attempt: Any, answer: list[str]) -> None:
        exercise = self._exercise
        self._answer, self._feedback = answer, exercise.check(attempt)
        if self._feedback.status not in ("right", "wrong"):
            return
        numbers = dict(exercise.numbers)
        try:
            progress.record(progress.Attempt(exercise.id, numbers, answer, self._feedback.correct))
        except OSError as error:
            note = f" (This answer could not be saved in {progress.FILE_NAME}: {error.strerror}.)"
            self._feedback = Feedback(self._feedback.status, self._feedback.message + note)

    def _state(self) -> dict[str, Any]:
        exercise, problem = self._exercise, self._exercise.problem
        parts = problem.parts if isinstance(problem, Problem) else []
        shown = [hint_text(exercise, number + 1) for number in range(self._hints)]
        shown += [solution_text(exercise)] * self._solved
        all_hints = self._hints == len(problem.hints)
        buttons = {
            "check": parts and "Check",
            "hint": "Hide hints" if all_hints else "Next hint" if self._hints else "Hint",
            "solution": "Hide solution" if self._solved else "Solution",
            "another": exercise.draw and "Another one",
            "original": exercise.numbers != self._original.numbers and "Original numbers",
        }
        return {
            "id": exercise.id,
            "title": exercise.title,
            "version": self._version,
            "question": to_html(question_text(exercise)),
            "parts": [{"label": x.label, "options": getattr(x, "options", None)} for x in parts],
            "answer": self._answer,
            "status": "" if self._feedback is None else self._feedback.status,
            "message": "" if self._feedback is None else self._feedback.message,
            "help": to_html("\n\n".join(shown)),
            "buttons": {name: label for name, label in buttons.items() if label},
        }
