"""A write-the-function card with an editor above it, in place of the notebook's cell."""

import traceback
from typing import Any

from lib.cards.card_view import CardView
from lib.exercises import find
from lib.progress import functions, record
from lib.progress.entries import HOME, Snapshot
from lib.widgets.view import View

FILE, LONGEST = "<your code>", 20_000


class Editor(View):
    """`imports` run unseen before the student's code, which must define the function `name`."""

    script = "web/static/editor.js"

    def __init__(self, id: str, name: str, blank: str, imports: str) -> None:
        self._exercise, self._name, self._imports = find(id), name, imports
        self._blank = blank
        saved = functions.newest(id)
        self._code, self._fault = saved.code if saved else blank, ""
        self._card = CardView(self._exercise, None, HOME, self._code)
        super().__init__(self._state(), {"blank": blank})

    def respond(self, request: dict[str, Any]) -> None:
        fault = ""
        if "code" not in request:
            self._card.answer(request)
        elif len(request["code"]) > LONGEST:
            fault = f"This is over {LONGEST:,} characters, so it was neither saved nor run."
        else:
            self._code, saved = request["code"], functions.newest(self._exercise.id)
            if self._code != (saved.code if saved else self._blank):
                record.save(self._snapshot())
            if request.get("run"):
                self.tell({"progress": 0, "untrusted": True})  # the page stops it if it goes on
                fault = self._run()
        if fault or "code" not in request or request.get("run"):
            self._fault = fault
        self.show(self._state())

    def _snapshot(self) -> Snapshot:
        return Snapshot(self._exercise.id, functions.EDITOR, {}, [self._code])

    def _state(self) -> dict[str, Any]:
        said = {"status": "unclear", "message": self._fault} if self._fault else {}
        own = {"code": self._code, "codeSlot": record.slot(self._snapshot()), "elsewhere": ""}
        return {**self._card.state, **own, **said}

    def _run(self) -> str:
        names: dict[str, Any] = {}
        try:
            exec(self._imports, names)
            exec(compile(self._code, FILE, "exec"), names)
            if not callable(names.get(self._name)):
                return f"Your code must define a function named {self._name}."
            self._card = CardView(self._exercise, names[self._name], HOME, self._code)
        except SyntaxError as error:
            return f"Python cannot read line {error.lineno}: {error.msg}."
        except BaseException as error:  # exit() as well
            lines = [
                x.lineno for x in traceback.extract_tb(error.__traceback__) if x.filename == FILE
            ]
            return f"Line {(lines or [1])[-1]} stopped with {type(error).__name__}: {error}."
        return ""
