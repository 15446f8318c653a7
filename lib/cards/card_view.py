"""An exercise's live card, which saves each answer, and how it was left."""

from contextlib import suppress
from typing import Any

from lib.marking.exercise import Exercise
from lib.marking.problem import Feedback, Problem
from lib.marking.wording import hint_text, question_text, solution_text
from lib.progress import functions, record, reopening
from lib.progress.entries import Attempt, Snapshot
from lib.support.markup import to_html
from lib.widgets.view import View

LONGEST_DRAFT = 2000  # characters a box; far more than can be marked


class CardView(View):
    script = "cards/static/card.js"
    _answer: list[str]
    _feedback: Feedback | None
    _hints: int
    _solved: bool

    def __init__(self, exercise: Exercise, function: Any, place: str, code: str = "") -> None:
        """`code` is the text of the function, where that is known."""
        self._original, self._place, self._code = exercise, place, code
        self._version = 0
        self._open(exercise)
        self._known = reopening.last_snapshot(exercise, place)
        self._restore(self._known)
        if function is not None:
            self._mark(function, answer=[])
        super().__init__(self._state())

    def respond(self, request: dict[str, Any]) -> None:
        record.recover(request.get("unsaved", []))
        if not {"check", "draft"} & request.keys():  # which are about the numbers on the screen
            self._catch_up()
        before = self._snapshot()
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
                self._restore(
                    reopening.last_snapshot(self._original, self._place, self._original.numbers)
                )
            case {"clear": _}:
                self._open(self._original)
        snapshot = self._snapshot()
        # Another page may have changed this card since, so Check and Clear count even as repeats.
        if snapshot != before or ("check" in request and snapshot.checked) or "clear" in request:
            record.save(snapshot)
        self._known = reopening.last_snapshot(self._original, self._place)
        self.show(self._state())

    def _catch_up(self) -> None:
        """Or a press of Hint here would save an old answer over one from another page."""
        if (snapshot := reopening.last_snapshot(self._original, self._place)) != self._known:
            numbers = self._exercise.numbers
            self._restore(snapshot)
            self._version += self._exercise.numbers != numbers

    def _open(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._version += 1
        self._answer = []
        self._feedback = None
        self._hints = 0
        self._solved = False

    def _snapshot(self) -> Snapshot:
        exercise, answer = self._exercise, self._answer if any(self._answer) else []
        shown = (answer, bool(answer) and self._feedback is not None, self._hints, self._solved)
        return Snapshot(exercise.id, self._place, dict(exercise.numbers), *shown)

    def _restore(self, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            return
        # Numbers damaged in the file can fail in any way. The card then opens blank.
        with suppress(Exception):
            exercise = self._original.with_numbers({**self._original.numbers, **snapshot.numbers})
            hints = min(max(snapshot.hints, 0), len(exercise.problem.hints))
            if isinstance(exercise.problem, Problem):
                self._feedback = exercise.check(snapshot.answer) if snapshot.checked else None
            self._exercise, self._answer = exercise, snapshot.answer
            self._hints, self._solved = hints, snapshot.solution

    def _mark(self, attempt: Any, answer: list[str]) -> None:
        exercise = self._exercise
        self._answer, self._feedback = answer, exercise.check(attempt)
        if self._code and self._feedback.status != "not tried":
            functions.keep_cell(exercise.id, self._code)
            answer = [self._code]
        if self._feedback.status in ("right", "wrong"):
            made = (exercise.id, dict(exercise.numbers), answer, self._feedback.correct)
            help = reopening.help_seen(exercise, self._place) or self._snapshot().help
            slip = self._feedback.slip
            record.save(Attempt(*made, self._place, help=help, mistake=slip.name if slip else None))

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
        feedback, trouble = self._feedback, record.trouble()
        saved = None if parts else functions.newest(exercise.id)
        untried = feedback is None or feedback.status == "not tried"
        if untried and saved and saved.correct is not None:
            feedback = functions.VERDICTS[saved.correct]
        return {
            "id": exercise.id,
            "title": exercise.title,
            "version": self._version,
            "question": to_html(question_text(exercise)),
            "parts": [{"label": x.label, "options": getattr(x, "options", None)} for x in parts],
            "answer": self._answer[: len(parts)],
            "status": "" if feedback is None else feedback.status,
            "message": f"{'' if feedback is None else feedback.message} {trouble}".strip(),
            "saved": not trouble,
            "slot": record.slot(self._snapshot()) if parts else None,
            "elsewhere": saved.code if saved and saved.code != self._code else "",
            "help": to_html("\n\n".join(shown)),
            "solved": self._solved,
            "buttons": {name: label for name, label in buttons.items() if label},
        }
