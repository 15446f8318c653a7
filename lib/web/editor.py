"""A write-the-function card with an editor above it, in place of the notebook's cell."""

import traceback
from typing import Any

from lib.exercises import exercise
from lib.marking import progress
from lib.widgets.card_view import CardView
from lib.widgets.view import View

PLACE, FILE, LONGEST = "editor", "<your code>", 20_000


class Editor(View):
    """`imports` run unseen before the student's code, which must define the function `name`."""

    script = "editor.js"

    def __init__(self, id: str, name: str, blank: str, imports: str) -> None:
        self._id, self._name, self._imports = id, name, imports
        self._card: CardView = exercise(id).view
        kept = next((x for x in progress.newest_first(id, PLACE) if x.place), None)
        self._code = "".join(kept.answer) if kept else blank
        super().__init__({**self._card.state, "code": self._code}, {"blank": blank})

    def respond(self, request: dict[str, Any]) -> None:
        trouble = ""
        if "code" not in request:
            self._card.answer(request)
        elif len(request["code"]) > LONGEST:
            trouble = f"This is over {LONGEST:,} characters, so it was neither saved nor run."
        else:
            self._keep(request["code"])
            if not request.get("run"):
                return
            self.tell({"progress": 0, "untrusted": True})  # the page stops it if it goes on
            trouble = self._run()
        said = {"status": "unclear", "message": trouble} if trouble else {}
        self.show({**self._card.state, "code": self._code, **said})

    def _keep(self, code: str) -> None:
        if code != self._code:
            self._code = code
            progress.record(progress.Left(self._id, PLACE, {}, [code]))

    def _run(self) -> str:
        names: dict[str, Any] = {}
        try:
            exec(self._imports, names)
            exec(compile(self._code, FILE, "exec"), names)
            if not callable(names.get(self._name)):
                return f"Your code must define a function named {self._name}."
            self._card = exercise(self._id, names[self._name]).view
        except SyntaxError as error:
            return f"Python cannot read line {error.lineno}: {error.msg}."
        except BaseException as error:  # exit() as well
            lines = [
                x.lineno for x in traceback.extract_tb(error.__traceback__) if x.filename == FILE
            ]
            return f"Line {(lines or [1])[-1]} stopped with {type(error).__name__}: {error}."
        return ""
