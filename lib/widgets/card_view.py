"""An exercise's live card, which saves each answer, and how it was left."""

from contextlib import suppress
from typing import Any

from lib.marking import places, progress
from lib.marking.exercise import Exercise
from lib.marking.parts import Choice
from lib.marking.problem import Feedback, Problem
from lib.marking.wording import hint_text, question_text, solution_text
from lib.support.markup import to_html
from lib.widgets.view import View

LONGEST_DRAFT = 2000  # characters a box; far more than can be marked


class CardView(View):
    script = "card.js"
    _answer: list[str]
    _feedback: Feedback | None
    _hints: int
    _solved: bool

    def __init__(self, exercise: Exercise, function: Any, place: str) -> None:
        self._original, self._place = exercise, place
        self._version = 0
        self._trouble = ""
        self._open(exercise)
        self._restore(places.as_left(exercise, place))
        if function is not None:
            self._mark(function, answer=[])
        super().__init__(self._state())

    def respond(self, request: dict[str, Any]) -> None:
        before, self._trouble = self._left(), ""
        match request:
            case {"check": answer}:
                self._mark(answer, answer)
            case {"draft": answer, "version": self._version}:
                self._answer, self._feedback = [text[:LONGEST_DRAFT] for text in answer], None
            case {"hint": _}:
                self._hints = (self._hints + 1) % (len(self._exercise.problem.hints) + 1)
            case {"solution": _}:
                self._solved = not self._solved
            case {"step": step}:  # from a presentation, which has no room for hints as well
                self._solved, self._hints = bool(step), 0
            case {"another": _}:
                self._open(self._exercise.another())
            case {"original": _}:
                self._open(self._original)
                self._restore(places.as_left(self._original, self._place, self._original.numbers))
            case {"clear": _}:
                self._open(self._original)
        left = self._left()
        # Another page may have changed this card since, so Check and Clear count even as repeats.
        if left != before or ("check" in request and left.checked) or "clear" in request:
            self._save(left)
        self.show(self._state())

    def _open(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._version += 1
        self._answer = []
        self._feedback = None
        self._hints = 0
        self._solved = False

    def _left(self) -> progress.Left:
        exercise, answer = self._exercise, self._answer if any(self._answer) else []
        shown = (answer, bool(answer) and self._feedback is not None, self._hints, self._solved)
        return progress.Left(exercise.id, self._place, dict(exercise.numbers), *shown)

    def _restore(self, left: progress.Left | None) -> None:
        if left is None:
            return
        # Numbers damaged in the file can fail in any way. The card then opens blank.
        with suppress(Exception):
            exercise = self._original.with_numbers({**self._original.numbers, **left.numbers})
            hints = min(max(left.hints, 0), len(exercise.problem.hints))
            self._feedback = exercise.check(left.answer) if left.checked else None
            self._exercise, self._answer = exercise, left.answer
            self._hints, self._solved = hints, left.solution

    def _mark(self, attempt: Any, answer: list[str]) -> None:
        exercise = self._exercise
        self._answer, self._feedback = answer, exercise.check(attempt)
        if self._feedback.status in ("right", "wrong"):
            slip = self._feedback.slip
            made = (
                exercise.id,
                dict(exercise.numbers),
                answer,
                self._feedback.correct,
                self._place,
            )
            help = places.help_seen(exercise, self._place) or self._left().help
            self._save(progress.Attempt(*made, help=help, mistake=slip.name if slip else None))

    def _save(self, entry: progress.Attempt | progress.Left) -> None:
        if trouble := progress.try_to_record(entry):
            self._trouble = f" ({trouble})"

    def _state(self) -> dict[str, Any]:
        exercise, problem = self._exercise, self._exercise.problem
        parts = problem.parts if isinstance(problem, Problem) else []
        shown = [hint_text(exercise, number + 1) for number in range(self._hints)]
        shown += [solution_text(exercise)] * self._solved
        all_hints = self._hints == len(problem.hints)
        hint = "Hide hints" if all_hints else "Next hint" if self._hints else "Hint"
        buttons = {
            "check": parts and "Check",
            "hint": problem.hints and hint,
            "solution": "Hide solution" if self._solved else "Solution",
            "another": exercise.draw and "Another one",
            "original": exercise.numbers != self._original.numbers and "Original numbers",
            "clear": parts and "Clear",
        }
        return {
            "id": exercise.id,
            "title": exercise.title,
            "version": self._version,
            "question": to_html(question_text(exercise)),
            "parts": [{"label": x.label, "options": getattr(x, "options", None)} for x in parts],
            "answer": [
                part.formerly.get(text, text) if isinstance(part, Choice) else text
                for part, text in zip(parts, self._answer, strict=False)
            ],
            "status": "" if self._feedback is None else self._feedback.status,
            "message": ("" if self._feedback is None else self._feedback.message) + self._trouble,
            "help": to_html("\n\n".join(shown)),
            "solved": self._solved,
            "buttons": {name: label for name, label in buttons.items() if label},
        }
